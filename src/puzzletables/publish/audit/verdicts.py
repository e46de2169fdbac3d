"""What the judges share: the run that they consult, their verdicts, and the wording of numbers."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from typing import Any, Literal

import polars as pl

from puzzletables.families.index import TABLES
from puzzletables.families.results import scan_table
from puzzletables.reference.published import Entry
from puzzletables.verify.tables.rows import Row

Verdict = Literal["wrong", "qualified", "not_reproduced", "holds", "not_computed"]

_MOST_SHOWN = 8


class NotComputed(Exception):
    """The run lacks what would decide a claim. The message names it."""


@dataclass(frozen=True)
class Run:
    results: Path
    published: Mapping[str, Entry]

    def scan(self, table: str, **where: Any) -> pl.LazyFrame:
        """Tables are filtered as they are read, since some outgrow the memory.

        Another library may have shuffled the rows, and turned integers with nulls into floats.
        """
        frame, declared = scan_table(self.results, table), TABLES[table]
        whole = (pl.col(name).cast(kind, strict=False) for name, kind in declared.schema.items() if kind == pl.Int64)
        return (frame.filter(**where) if where else frame).with_columns(whole).sort(declared.key)

    def rows(self, table: str, **where: Any) -> list[Row]:
        """The matching rows, of which there must be one or more."""
        if rows := self.scan(table, **where).collect().to_dicts():
            return rows
        raise NotComputed(f"{table} with " + ", ".join(f"{column} = {value}" for column, value in where.items()))

    def row(self, table: str, **where: Any) -> Row:
        return self.rows(table, **where)[0]

    def by_n(self, table: str, column: str, **where: Any) -> dict[int, int]:
        """A column by rising n, without the open rows."""
        return dict(self.scan(table, **where).select("n", column).drop_nulls().sort("n").collect().iter_rows())

    def sequence(self, name: str) -> dict[int, int]:
        return {n: int(value) for n, value in self.by_n("sequences", "value", name=name).items()}


@dataclass(frozen=True)
class Ruling:
    verdict: Verdict
    computed: str
    note: str = ""


def holds_if(true: bool, otherwise: Verdict = "wrong") -> Verdict:
    return "holds" if true else otherwise


def require(computed: Mapping[int, int], needed: Iterable[int], what: str) -> None:
    if missing := [n for n in needed if n not in computed]:
        raise NotComputed(f"{what} at n = {spans(missing)}")


def exceptions(stated: Mapping[int, int], computed: Mapping[int, int], what: str) -> list[int]:
    """Where stated and computed terms differ. One exception decides a claim, but agreement needs every term."""
    differing = [n for n in stated if n in computed and computed[n] != stated[n]]
    if not differing:
        require(computed, stated, what)
    return differing


def listed(items: Iterable[object]) -> str:
    return ", ".join(map(str, items)) or "none"


def some(items: Iterable[object]) -> str:
    """A list, cut short if it is long."""
    every = list(items)
    return listed(every[:_MOST_SHOWN]) + (" and more" if len(every) > _MOST_SHOWN else "")


def spans(numbers: Iterable[int]) -> str:
    """Numbers in rising order, with runs of three or more closed up: 2–5, 7."""
    runs = ([n for _, n in run] for _, run in groupby(enumerate(sorted(numbers)), key=lambda pair: pair[1] - pair[0]))
    return some(f"{run[0]}–{run[-1]}" if len(run) > 2 else listed(run) for run in runs)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}" + "s" * (number != 1)


def in_classes(total: int, classes: int) -> str:
    return f"{counted(total, 'placement')} ({classes:,} up to symmetry)"
