"""Records in the shape of a run: its tables, and its findings.

The record of a family that is kept whole names a folder laid out like a results folder. In memory it has that `path`.
"""

import json
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

from puzzletables.core.errors import InputError
from puzzletables.core.sequence import Sequence
from puzzletables.core.table import count_or_null
from puzzletables.families.findings import Comparison, Findings
from puzzletables.families.index import FAMILIES, declared_sequences
from puzzletables.families.magic.schema import MAGIC_ESTIMATES, MAGIC_SERIES
from puzzletables.families.magic.sequences import CONSTANT, SERIES
from puzzletables.families.placements.schema import PLACEMENTS, SLICES
from puzzletables.families.placements.sequences import terms_of
from puzzletables.families.results import read_table
from puzzletables.families.sets import schema as sets
from puzzletables.families.sets import sequences as set_sequences
from puzzletables.reference.records import Record, Records, counted_sets, key_of
from puzzletables.storage.files import write_file
from puzzletables.storage.parquet import table_path

PROVENANCE = "provenance.json"
TABLES_OF = {
    "distances": ("distances", "repeated_distances", "triple_distances"),
    "first_moves": ("first_moves", "openings"),
    "magic": ("magic_counts", "magic_search_space", "magic_squares"),
}
"""The cheap families, of which the records keep one run's tables as that run wrote them."""
GATHERED = ("sequences", "checks")
"""The folder also has the family's rows of these, but for the terms that are recorded one by one."""


def _provenance(results: Path) -> dict[str, Any]:
    with suppress(OSError, ValueError, TypeError):
        return dict(json.loads((results / PROVENANCE).read_bytes()))
    return {}


def is_of_records(results: Path) -> bool:
    """Whether a results folder was made from the records, and not by a run."""
    return _provenance(results).get("source") == "records"


def left_out_as_empty(results: Path) -> set[str]:
    """The tables for which a copy of the records has no file."""
    return set(_provenance(results).get("empty", ())) if is_of_records(results) else set()


def _magic_constant(n: int) -> int:
    """The checker imports this module, and so it imports none of a family's computations."""
    return n * (n * n + 1) // 2


def _placement(record: Record) -> Record:
    witness = [{"row": row, "column": column} for row, column in record["witness"] or ()] or None
    counts = {column: count_or_null(record[column]) for column in ("total", "classes")}
    return {column: record[column] for column in PLACEMENTS.schema} | counts | {"witness": witness}


def tables_of(records: Records) -> dict[str, list[Record]]:
    """The rows of the families' tables that the records can fill, but for the families that are kept whole."""
    rows = list(map(_placement, records["placements"]))
    series = (one for one in records["sequences"] if one["name"] == SERIES.name)
    return {
        PLACEMENTS.name: rows,
        **{one.name: [row for row in rows if key_of("placements", row)[:3] in held] for one, held in SLICES.items()},
        MAGIC_SERIES.name: [
            {"n": one["n"], "magic_constant": _magic_constant(one["n"]), "count": str(one["value"])} for one in series
        ],
        MAGIC_ESTIMATES.name: [
            {column: one[column] for column in MAGIC_ESTIMATES.schema} for one in records["magic_estimates"]
        ],
        sets.SETS_BY_SIZE.name: list(sets.rows_of(counted_sets(records["sets"]))),
    }


def sequences_of(family: str) -> dict[str, Sequence]:
    return {one.name: one for its in FAMILIES if its.name == family for one in its.sequences() if not one.recorded}


def copy_tables(source: Path, target: Path, names: Iterable[str]) -> None:
    for name in names:
        write_file(table_path(target, name), table_path(source, name).read_bytes())


def terms_in(path: Path) -> dict[tuple[str, int], int]:
    return {(name, n): int(value) for name, n, value in read_table(path, "sequences")["name", "n", "value"].rows()}


def _findings_in(record: Record) -> Findings:
    declared = sequences_of(record["family"])
    terms: dict[Any, Any] = {}
    for (name, n), value in terms_in(record["path"]).items():
        if name not in declared:
            raise InputError(f"{record['path']} holds terms of {name!r}, which is no sequence of its family")
        terms.setdefault(declared[name], {})[n] = value
    checks = read_table(record["path"], "checks").filter(kind="method")
    return Findings(terms, [Comparison(**row) for row in checks.to_dicts()])


def findings_of(records: Records) -> Findings:
    """The recorded terms, each held against the second methods that were recorded for it."""
    declared, terms = declared_sequences(), terms_of(records["placements"])
    terms |= set_sequences.terms_of(counted_sets(records["sets"]))
    for one in records["sequences"]:
        if one["name"] not in declared or not declared[one["name"]].recorded:
            raise InputError(f"the records hold terms of {one['name']!r}, which is no recorded sequence")
        terms.setdefault(declared[one["name"]], {})[one["n"]] = one["value"]
    if SERIES in terms:
        terms[CONSTANT] = {n: _magic_constant(n) for n in terms[SERIES]}
    found = Findings(dict(terms))
    for whole in map(_findings_in, records["families"]):
        found.terms.update({one: {**terms.get(one, {}), **its} for one, its in whole.terms.items()})
        found.comparisons.extend(whole.comparisons)
    for one in records["confirmations"]:
        sequence = Sequence(one["name"], "")
        if (ours := terms.get(sequence, {}).get(one["n"])) is not None:
            found.compare("recorded second method", sequence, one["n"], ours, one["value"], one["source"])
    return found
