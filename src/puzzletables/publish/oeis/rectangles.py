"""The boards `1xn`, `2xn`, … of one piece and problem, as the one symmetric table that the OEIS makes of them."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import polars as pl

from puzzletables.core.ranges import format_range
from puzzletables.families.placements.sequences import LONG_NAMES
from puzzletables.families.results import read_table
from puzzletables.publish.wording import remarks
from puzzletables.reference.published import Entry, read_copies, read_published
from puzzletables.verify.tables.grades import GRADES, Grades

Size = tuple[int, int]
"""The sides m ≤ n of a board."""

_MOST_SHOWN = 40  # the longest side in a grid


class Term(NamedTuple):
    """The board m×n may have been solved as n×m too, or as a square. This is the one with the best grade."""

    value: int
    grade: str
    name: str
    n: int
    sources: list[Entry]
    """Those that have the term, in any of these forms."""


@dataclass(frozen=True)
class Rectangles:
    name: str
    title: str
    rows: Sequence[str]
    """The sequences that it is made of."""
    terms: Mapping[Size, Term]
    copy: Entry | None
    """The entry that has the table, if only as a part."""
    remarks: Sequence[str]

    @property
    def entry(self) -> Entry | None:
        return self.copy if self.copy and self.copy.in_oeis else None

    @property
    def further(self) -> list[Size]:
        """What the entry's list lacks. Some other source may have it."""
        entry = self.entry
        return [size for size in self.terms if entry and not entry.formula and entry.index_of(*size) > entry.last]

    @property
    def new(self) -> list[Size]:
        return [size for size in self.further if not self.terms[size].sources]

    @property
    def notes(self) -> list[str]:
        known = defaultdict(list)
        for size in self.further:
            for source in self.terms[size].sources[:1]:
                known[source.edition].append(size)
        return [*(f"Not new at {spans(sizes)}: see {edition}." for edition, sizes in known.items()), *self.remarks]

    def by_grade(self, sizes: Sequence[Size]) -> dict[str, list[Size]]:
        return {grade: held for grade in GRADES if (held := [one for one in sizes if self.terms[one].grade == grade])}

    def grid(self) -> tuple[list[int], list[int]]:
        """The m of each column and the n of each line, as A274138 prints its triangle."""
        shown = [size for size in self.terms if size[1] <= _MOST_SHOWN]
        return sorted({m for m, _ in shown}), sorted({n for _, n in shown})

    def by_index(self) -> dict[int, Term]:
        """As the entry lists them. Antidiagonals have each term off the diagonal twice."""
        if not self.entry:
            return {}
        terms = {self.entry.index_of(*size): term for size, term in self.terms.items()}
        if self.entry.layout == "antidiagonals":
            terms |= {self.entry.index_of(m, n) + n - m: term for (m, n), term in self.terms.items()}
        return dict(sorted(terms.items()))


def spans(sizes: Iterable[Size]) -> str:
    """Such as `7×19-30; 8×19, 22-30`."""
    return "; ".join(f"{m}×{format_range(n for _, n in row)}" for m, row in groupby(sizes, key=lambda size: size[0]))


def read_rectangles(results: Path, resources: Path, grades: Grades) -> dict[str, Rectangles]:
    """Each table by its name, such as `Mxn_queen_domination`. Squares fill the diagonal beside the rectangles."""
    is_of_a_board = pl.col("name").str.contains("^(square|[0-9]+xn)_") | pl.col("name").is_in([*LONG_NAMES.values()])
    sequences = read_table(results, "sequences").filter(is_of_a_board)
    copies, entries, tables = read_copies(resources), read_published(resources), {}
    titles = dict(sequences.select("name", "title").unique("name").sort("name").iter_rows())
    values = {(name, n): value for name, n, value in sequences.select("name", "n", "value").iter_rows()}
    held: dict[str, set[Size]] = defaultdict(set)
    of_strips = {name: re.fullmatch("([0-9]+)xn(_.+)", name) for name in titles}
    for name, n in values:
        if row := of_strips[name]:
            held[row[2]].add((min(int(row[1]), n), max(int(row[1]), n)))
    for ending, sizes in held.items():
        square, terms = LONG_NAMES.get(f"square{ending}", f"square{ending}"), {}
        sizes |= {(side, side) for m, n in sizes if n == m + 1 for side in (m, n) if (square, side) in values}
        its = [one for one in entries if one.sequence == square or one.sequence.endswith(f"xn{ending}")]
        for m, n in sorted(sizes):
            forms = [(f"{m}xn{ending}", n), (f"{n}xn{ending}", m), *[(square, n)] * (m == n)]
            graded = {(name, side): grades[name][side] for name, side in forms if (name, side) in values}
            best, grade = min(graded.items(), key=lambda one: GRADES.index(one[1]))
            sources = [one for name, side in forms for one in its if one.sequence == name and one.covers(side)]
            terms[m, n] = Term(int(values[best]), grade, *best, sources)
        rows = [name for name in titles if re.fullmatch(f"[0-9]+xn{re.escape(ending)}", name)]
        name, title = f"Mxn{ending}", re.sub("[0-9]+×n", "m×n", titles[rows[0]])
        said = remarks([one for one in its if one.sequence == square], (m for m, n in sizes if m == n))
        copy = next((one for one in copies if one.sequence == name), None)
        tables[name] = Rectangles(name, title, rows, terms, copy, [f"On the diagonal: {one}" for one in said])
    return tables
