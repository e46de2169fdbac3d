"""The report as one file of bounded size, with its style, scripts and pictures inside it."""

import json
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from importlib.metadata import version
from pathlib import Path
from typing import Any

import polars as pl

from puzzletables.families.results import read_table
from puzzletables.publish.audit.claims import citations
from puzzletables.publish.audit.page import INTRODUCTION, tally
from puzzletables.publish.language import speaking
from puzzletables.publish.report.templating import templates
from puzzletables.publish.settings import ArticleSettings
from puzzletables.publish.tables.columns import Column
from puzzletables.publish.tables.layout import lay_out
from puzzletables.publish.tables.model import build_table, with_source
from puzzletables.publish.tables.reading import read_columns
from puzzletables.reference.published import LICENCE
from puzzletables.storage.files import write_file

MOST_BYTES = 3_000_000

_FRAME_BYTES = 100_000  # kept for what is in no part: the style, the scripts, the fixed text and the notes of omissions
_MOST_ROWS = 300
_SCREENS = {"wide": 84, "narrow": 41}  # digits to a line; each table is laid out for both, and the style shows one
_VERDICTS = ("wrong", "not_reproduced", "qualified", "holds", "not_computed")

Item = tuple[str, str | None]
"""A name, and its HTML unless it cannot be shown."""


@dataclass
class Part:
    """A list on the page, and the names of the items that it has no room for."""

    shown: list[str] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)


def _fitted(lists: Mapping[str, Iterable[Item]]) -> dict[str, Part]:
    """Each list in turn may take half of the room that is left, and the last all of it."""
    parts, room = {name: Part() for name in lists}, MOST_BYTES - _FRAME_BYTES
    for later, (name, items) in zip(reversed(range(len(lists))), lists.items(), strict=True):
        reserved = room // 2 if later else 0
        for label, html in items:
            if html is None or room - len(html.encode()) < reserved:
                parts[name].left_out.append(label)
            else:
                parts[name].shown.append(html)
                room -= len(html.encode())
    return parts


def _tables(results: Path, settings: ArticleSettings, columns: Mapping[str, Column], items: Any) -> Iterator[Item]:
    for name, entry in settings.tables.items():
        with speaking(settings.language):
            table = with_source(build_table(name, entry, columns, _MOST_ROWS), results)
        if table.rows:
            yield name, items.table(table, {screen: lay_out(table, width) for screen, width in _SCREENS.items()})


def _figures(folder: Path, items: Any) -> Iterator[Item]:
    for name, caption in json.loads((folder / "captions.json").read_text(encoding="utf-8")).items():
        yield name, items.figure(name, caption, (folder / f"{name}.svg").read_bytes())


def write_report(
    results: Path, resources: Path, settings: ArticleSettings, catalogue: Mapping[str, Any], figures: Path, report: Path
) -> None:
    environment, columns = templates(results), read_columns(results, resources)
    items: Any = environment.get_template("items.html").module
    lists, checks = catalogue["lists"], read_table(results, "checks")
    claims = read_table(results, "claims").sort(
        pl.col("kind") == "task", pl.col("verdict").cast(pl.Enum(_VERDICTS)), maintain_order=True, nulls_last=True
    )
    faulted = (pl.col("kind") != "task") & pl.col("verdict").is_in(_VERDICTS[:3])
    gaps = results / "findings" / "unchecked.json"
    unchecked = json.loads(gaps.read_bytes()) if gaps.exists() else []
    parts = _fitted(
        {
            "headlines": lists["headlines"],
            "corrections": ((row["id"], items.claim(row)) for row in claims.filter(faulted).to_dicts()),
            "claims": ((row["id"], items.claim(row)) for row in claims.remove(faulted).to_dicts()),
            "unchecked": ((line.partition(":")[0], items.line(line)) for line in unchecked),
            "sequences": lists["sequences"],
            "boards": lists["boards"],
            "tables": _tables(results, settings, columns, items),
            "figures": _figures(figures, items),
        }
    )
    page = environment.get_template("report.html").render(
        parts=parts,
        catalogue=catalogue,
        checks=checks.group_by("kind").agg(made=pl.len(), passed=pl.col("passed").sum()).sort("kind").to_dicts(),
        grades=dict(read_table(results, "grades")["grade"].value_counts().iter_rows()),
        audit={"introduction": INTRODUCTION, "citations": citations(resources), "tally": tally(claims.to_dicts())},
        language=settings.language,
        licence=LICENCE,
        version=version("puzzletables"),
    )
    write_file(report, page)
