"""Stored tables as plain rows, and failures that name them."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

import polars as pl

from puzzletables.core.errors import InputError
from puzzletables.families.index import TABLES
from puzzletables.families.results import read_table
from puzzletables.verify.geometry.board import Board, Cell, Piece
from puzzletables.verify.geometry.definitions import BOARDS, PIECES, PROBLEMS, named
from puzzletables.verify.geometry.positions import Problem

Row = dict[str, Any]
Tables = dict[str, list[Row]]
Term = tuple[str, int]
"""A sequence's name, and n."""
Terms = Mapping[Term, int]


class Restated(NamedTuple):
    """A term as a table other than `sequences` has it."""

    term: Term
    value: int | None
    table: str
    row: Row
    """At least the columns that identify it."""

    @property
    def where(self) -> str:
        return f"{self.table} {key_of(self.table, self.row)}"


class Recomputed(NamedTuple):
    """A term that `sequences` must have, as the checker's own code finds it."""

    term: Term
    value: int


def sides_of(terms: Terms, name: str) -> list[int]:
    return sorted(n for its, n in terms if its == name)


def read_frame(results: Path, name: str) -> pl.DataFrame:
    """A table's content, whichever library wrote it. pandas, for one, turns integers with nulls into floats."""
    frame, table = read_table(results, name), TABLES[name]
    if missing := set(table.schema) - set(frame.columns):
        raise InputError(f"the columns {', '.join(sorted(missing))} are missing")
    for column in (one for one in table.columns if one.type == pl.Int64 and frame[one.name].dtype.is_float()):
        stored = frame[column.name].fill_nan(None)
        # Floats round large numbers. A derived column is held against what the rest of its row says.
        whole = stored if column.derived is None else frame.select(column.derived).to_series()
        whole = whole.cast(pl.Int64, strict=False).alias(column.name)
        if not whole.cast(pl.Float64).equals(stored):
            raise InputError(f"the column {column.name} holds numbers that are not whole, or not its row's")
        frame = frame.with_columns(whole)
    if empty := [column for column in table.key if frame[column].has_nulls()]:
        raise InputError(f"the column {empty[0]} is part of the key, and has a null")
    repeated = frame.filter(frame.select(table.key).is_duplicated())
    if repeated.height:
        raise InputError(f"the row {key_of(name, repeated.row(0, named=True))} is repeated")
    return frame.select(table.schema.names())


def read_rows(results: Path, name: str) -> list[Row]:
    return read_frame(results, name).to_dicts()


def key_of(table: str, row: Row) -> str:
    return "[" + ", ".join(f"{column}={row[column]}" for column in TABLES[table].key if column in row) + "]"


def restated(name: str, table: str, row: Row, column: str) -> Restated:
    value = None if row[column] is None else int(row[column])
    return Restated((name, row["n"]), value, table, row)


def judge(table: str, rows: Iterable[Row], faults: Callable[[Row], Iterable[str]]) -> Iterator[str]:
    """Each row's faults, after the table's name and the row's key. A null or a wrong type is a fault too."""
    for row in rows:
        try:
            causes = list(faults(row))
        except InputError as error:
            causes = [str(error)]
        except (TypeError, KeyError, ValueError, IndexError, ZeroDivisionError) as error:
            causes = [f"the row is malformed ({type(error).__name__}: {error})"]
        yield from (f"{table} {key_of(table, row)}: {cause}" for cause in causes)


def against(table: str, rows: Iterable[Row], derived: Iterable[Row]) -> Iterator[str]:
    """The rows must be just those that the checker derived, in every column that it derived."""
    stored = {key_of(table, row): row for row in rows}
    for right in derived:
        row = stored.pop(key := key_of(table, right), None)
        if row is None:
            yield f"{table} {key}: the row is missing"
        else:
            yield from (f"{table} {key}: {c} is {row[c]}, not {right[c]}" for c in right if row[c] != right[c])
    yield from (f"{table} {key}: there should be no such row" for key in stored)


def misnumbered(table: str, rows: Iterable[Row], order: Callable[[Row], Any]) -> Iterator[str]:
    """The column `number` ranks the rows that agree in the rest of the key."""
    ranks: Counter[tuple] = Counter()
    for row in sorted(rows, key=order):
        ranks[group := tuple(row[column] for column in TABLES[table].key if column != "number")] += 1
        if row["number"] != ranks[group]:
            yield f"{table} {key_of(table, row)}: its rank is {ranks[group]}"


def cells_of(stored: Iterable[Row]) -> list[Cell]:
    placement = [(cell["row"], cell["column"]) for cell in stored]
    if any(row != int(row) or column != int(column) for row, column in placement):
        raise ValueError("a cell's coordinates are not whole")
    return [(int(row), int(column)) for row, column in placement]


def instance_of(row: Row) -> tuple[str, str, str, int]:
    return row["board"], row["piece"], row["problem"], row["n"]


def defined(row: Row) -> tuple[Board, Piece, Problem, int]:
    """The records of what a row names."""
    return named(BOARDS, row["board"]), named(PIECES, row["piece"]), named(PROBLEMS, row["problem"]), row["n"]
