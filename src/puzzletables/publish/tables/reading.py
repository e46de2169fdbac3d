"""The columns of a results folder, with their values."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import polars as pl

from puzzletables.families.index import TABLES, declared_sequences
from puzzletables.families.placements.sequences import sequence_name
from puzzletables.families.results import read_table
from puzzletables.publish.tables.columns import (
    COMPANIONS,
    PENTAGON_COUNTS,
    W_MAX_FORMULAS,
    Column,
    Estimate,
    Impossible,
    Interval,
    Value,
    declared_column,
)
from puzzletables.reference.published import Entry, read_published
from puzzletables.storage.parquet import table_path
from puzzletables.verify.tables.grades import read_grades

_PENTAGON = {"n": 5, "sum_of_sides": 55}


def _at_hand(results: Path, name: str) -> pl.DataFrame:
    """A run that is asked for one file computes only some families."""
    return read_table(results, name) if table_path(results, name).exists() else pl.DataFrame(schema=TABLES[name].schema)


def _exact(rows: pl.DataFrame, index: str, column: str) -> dict[int, Value]:
    return dict(rows.select(index, pl.col(column).cast(pl.String)).drop_nulls().iter_rows())


def _estimates(results: Path, table: str) -> dict[int, Value]:
    rows = _at_hand(results, table).select("n", "log10_classes", "log10_error")
    return {n: Estimate(log10, error) for n, log10, error in rows.iter_rows()}


def _companion_values(results: Path, placements: pl.DataFrame) -> Iterator[tuple[str, dict[int, Value]]]:
    yield "magic_squares_estimate", _estimates(results, "magic_estimates")

    moves = _at_hand(results, "first_moves").filter(board="triangle")
    for name in ("partitions_article", "partitions_true"):
        yield name, _exact(moves, "n", name)

    sides = placements.filter(board="triangle", piece="rook", problem="independence")["n"]
    for name, formula in W_MAX_FORMULAS.items():
        yield name, {n: str(formula(n)) for n in sides}

    pentagon = _at_hand(results, "polygons").filter(**_PENTAGON)
    for name, (reading, column, _words) in PENTAGON_COUNTS.items():
        yield name, _exact(pentagon.filter(reading=reading), "difference", column)


def read_columns(results: Path, resources: Path, graded: bool = False) -> dict[str, Column]:
    """Every column by name. A known sequence that this run did not compute is there too, with no values."""
    titles: dict[str, str] = {}
    values: dict[str, dict[int, Value]] = {}
    by_name = read_table(results, "sequences").group_by("name").agg(pl.first("title"), "n", "value")
    for name, title, sides, terms in by_name.iter_rows():
        titles[name], values[name] = title, dict(zip(sides, terms, strict=True))
    placements = _at_hand(results, "placements")
    for row in placements.filter(pl.col("value").is_null()).iter_rows(named=True):
        unsolved = values.setdefault(sequence_name(row["board"], row["piece"], row["problem"]), {})
        unsolved[row["n"]] = Impossible() if row["total"] == 0 else Interval(row["lower"], row["upper"])
    entries: dict[str, list[Entry]] = {}
    for entry in read_published(resources):
        entries.setdefault(entry.sequence, []).append(entry)
    grades = read_grades(results, resources) if graded else {}

    declared, columns = declared_sequences([*values, *entries]), {}
    for name in {*declared, *values, *entries}:
        one = declared.get(name)
        column = declared_column(one) if one else Column(name, entries[name][-1].title if name in entries else "")
        columns[name] = replace(
            column,
            title=titles.get(name, column.title),
            values=values.get(name, {}),
            published=entries.get(name, ()),
            grades=grades.get(name, {}),
            estimates=_estimates(results, one.estimated_in) if one and one.estimated_in else {},
        )
    for name, found in _companion_values(results, placements):
        columns[name] = replace(COMPANIONS[name], values=found)
    return dict(sorted(columns.items()))
