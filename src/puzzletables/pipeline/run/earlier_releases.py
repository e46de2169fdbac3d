"""Recognising what a run made in a folder without a list of that, as those of format versions 1 and 2 are."""

import json
import math
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import reduce
from operator import getitem
from pathlib import Path
from typing import Any

from puzzletables.pipeline.run.jobs import RESULTS
from puzzletables.pipeline.run.made import Hashes
from puzzletables.storage.files import content_hash

_PARQUET = "tables/*.parquet", rb"(?s).*puzzletables\.format_version"
_SIGNS = {
    _PARQUET[0]: _PARQUET[1],
    "findings/*.json": rb'\{"sha256": "',
    "findings/certificates.json": rb"\[",
    "findings/unchecked.json": rb"\[",
    "findings/*.passed": rb"All \d+ checks passed",
    "findings/certificates.written": rb"\Z",
    "logs/**/*.tsv": rb"s\th:m:s\t",
    ".stamp": rb"[0-9a-f]{32}\Z",
    "**/.snakemake_timestamp": rb"\Z",
    "records/certificates/*.txt": rb"certificate \d: ",
    "records/*.json": rb'(?s)\[\s*\]|\[.*"commit":',
    "bfiles/*.txt": rb".*\n# Computed by puzzletables as ",
    "bfiles/summary.md": rb"# Terms for the OEIS\n",
    "article/audit.md": rb"# Audit of the sources\n",
    "article/numbers.t*": rb"(?s).{0,60}puzzlenumber",
    "article/figures/captions.json": rb"\{",
    "article/figures/left_out.txt": rb".* is left out: ",
    "report.html": rb"(?s).{0,300}<title>puzzletables: ",
    "datapackage.json": rb'\{\s*"name": "puzzletables"',
    "provenance.json": rb'(?s)\{\s*"version": .*"cpu_seconds"',
}
"""How the content of each kind of output begins."""
_TABLE_SIGNS = {"md": rb"Table: ", "tex": rb"% Needs \\usepackage", "typ": rb"#show figure: set block", "csv": rb'"'}
_SLACK = 2  # seconds by which a copy of a folder may date one file later than another


def _matching(pattern: str, sign: bytes = b"") -> list[Path]:
    return [path for path in RESULTS.glob(pattern) if path.is_file() and re.match(sign, path.read_bytes())]


def _stored(file: str, *keys: str) -> Any:
    with suppress(OSError, ValueError, LookupError, TypeError):
        return reduce(getitem, keys, json.loads((RESULTS / file).read_bytes()))
    return None


def _recognised() -> Iterator[Path]:
    """By their content, or by the lists that a run leaves."""
    from puzzletables.families.index import declared_sequences  # Polars, only once the preloading has begun

    for pattern, sign in _SIGNS.items():
        yield from _matching(pattern, sign)
    for folder, suffixes, names in (
        ("article/figures", ("svg", "pdf", "png", "tex", "typ"), _stored("article/figures/captions.json")),
        ("article/tables", _TABLE_SIGNS, _stored("provenance.json", "config", "article", "tables")),
    ):
        yield from (
            path for path in _matching(f"{folder}/*") if path.suffix[1:] in suffixes and path.stem in (names or ())
        )
    sequences, checked = declared_sequences(), _stored("findings/certificates.json")
    yield from (path for path in _matching("bfiles/*.txt", rb"# \S+: ") if path.stem in sequences)
    for path in _matching("certificates/*.txt", rb"certificate \d: "):
        if checked is None or any(one["file"] == path.name for one in checked):
            yield path


def made_earlier() -> Hashes:
    """A file gets no hash, and so is set aside, if it may be an edited output or only looks like one."""
    stamps = _matching("**/.snakemake_timestamp")
    traces = [*stamps, *_matching("logs/**/*.log", rb"(?s).* kernels\n\Z"), *_matching(*_PARQUET)]
    last = max((path.stat().st_mtime + _SLACK for path in traces), default=-math.inf)
    tables = [path for suffix, sign in _TABLE_SIGNS.items() for path in _matching(f"article/tables/*.{suffix}", sign)]
    doubtful = {str(path): "" for path in tables if path.stat().st_mtime <= last}
    found = _recognised() if traces else ()
    return doubtful | {str(path): content_hash(path) if path.stat().st_mtime <= last else "" for path in found}
