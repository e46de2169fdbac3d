"""What the report says of each sequence: its terms, their grades, and how they stand to the published ones."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from pathlib import Path

from puzzletables.core.main_tables import MAIN, reading_order, standing
from puzzletables.families.placements.schema import has_no_placement
from puzzletables.families.placements.sequences import COLUMNS, SHORT_NAMES, sequence_name
from puzzletables.families.results import read_table
from puzzletables.publish.oeis.bfiles import correction, printed_elsewhere
from puzzletables.publish.oeis.rectangles import Rectangles, read_rectangles
from puzzletables.publish.tables.columns import Column
from puzzletables.publish.wording import remarks, theorems
from puzzletables.reference.published import Entry, is_past, read_refreshed
from puzzletables.verify.tables.grades import GRADES, grades_of_this_run
from puzzletables.verify.tables.rows import Row

Case = tuple[str, str, str]
"""A board, a piece and a problem."""

_MOST_TERMS = 100
_MOST_DIGITS = 200


def case_of(row: Row) -> Case:
    return row["board"], row["piece"], row["problem"]


@dataclass(frozen=True)
class Listed:
    column: Column
    terms: Mapping[int, str]
    grades: Mapping[int, str]
    conjecture: Row | None
    """A row of `conjectures`, unless a source has a formula."""
    rows: Mapping[int, Row]
    """The rows of `placements` that it is read from, if any."""
    is_optimum: bool
    """Whether its terms are the values of those rows, and not their counts."""
    candidates: Sequence[str] | None = None
    """The A-numbers in which `oeis refresh` found its terms, if we hold no entry. None if it has not looked."""
    table: Rectangles | None = None
    """The table of rectangles that it is shown in, if any."""

    @property
    def case(self) -> Case | None:
        return next(map(case_of, self.rows.values()), None)

    @cached_property
    def entries(self) -> list[Entry]:
        return [entry for entry in self.column.published if entry.cites_oeis]

    @cached_property
    def past(self) -> list[int]:
        """The n that continue a published list, and that no source of ours has."""
        return [n for n in self.terms if is_past(self.column.published, n)]

    @property
    def is_past(self) -> bool:
        """Whether its item on the page goes past the published terms."""
        return bool(self.table.new if self.table else self.past)

    @property
    def is_new(self) -> bool:
        """A term is new only against a dated copy of an entry."""
        return bool(self.past and self.entries) and all(entry.revised for entry in self.entries)

    @property
    def elsewhere(self) -> list[str]:
        """The sources outside the OEIS that have terms which it lacks."""
        if len(self.entries) == len(self.column.published):
            return []
        unlisted = [n for n in self.terms if not any(entry.covers(n) for entry in self.entries)]
        return printed_elsewhere(self.column.published, unlisted)

    @property
    def remarks(self) -> list[str]:
        return list(remarks(self.column.published, self.terms))

    @property
    def theorem(self) -> str:
        return "".join(theorems(self.column.name))

    @property
    def corrections(self) -> list[str]:
        return [f"{one.edition}: {correction(one, index)}" for one in self.column.published for index in one.disputed]

    @property
    def open_rows(self) -> list[Row]:
        return [
            row for row in self.rows.values() if self.is_optimum and row["value"] is None and not has_no_placement(row)
        ]

    @property
    def impossible(self) -> list[int]:
        return [n for n, row in self.rows.items() if self.is_optimum and has_no_placement(row)]

    def first(self, indices: Sequence[int]) -> Sequence[int]:
        """As many of these n as have their terms fit a few lines, and at least one."""
        digits = accumulate(len(self.terms[n]) for n in indices[:_MOST_TERMS])
        return indices[: max(1, sum(total <= _MOST_DIGITS for total in digits))]

    def by_grade(self, indices: Sequence[int]) -> dict[str, list[int]]:
        return {grade: held for grade in GRADES if (held := [n for n in indices if self.grades[n] == grade])}


def list_sequences(results: Path, resources: Path, columns: Mapping[str, Column]) -> list[Listed]:
    """The main tables come first, and then those that go past the published terms."""
    guessed = read_table(results, "conjectures").to_dicts()
    conjectures = {row["name"]: row for row in guessed if not any(e.formula for e in columns[row["name"]].published)}
    grades = grades_of_this_run(results, resources)

    rows: dict[str, dict[int, Row]] = defaultdict(dict)
    optima = set()
    for row in read_table(results, "placements").to_dicts():
        optima.add(sequence_name(*case_of(row)))
        for column in COLUMNS:
            rows[sequence_name(*case_of(row), column)][row["n"]] = row

    candidates, tables = read_refreshed().candidates, read_rectangles(results, resources, grades).values()
    table_of = {row: table for table in tables if table.copy or len(table.rows) > 1 for row in table.rows}
    listed = [
        Listed(
            columns[name],
            {n: str(columns[name].values[n]) for n in grades.get(name, ())},
            grades.get(name, {}),
            conjectures.get(name),
            rows[name],
            name in optima,
            candidates.get(name),
            table_of.get(name),
        )
        for name in columns
        if name in grades or (name in optima and columns[name].values)  # its rows may all be open
    ]
    return sorted(listed, key=_rank)


def _rank(one: Listed) -> tuple[object, ...]:
    name = one.column.name
    first = standing(name) if name in MAIN else len(MAIN)
    return first, not one.is_past, one.case not in SHORT_NAMES, not one.is_optimum, reading_order(name)


def cards_of(listed: Sequence[Listed]) -> dict[str, list[Listed]]:
    """The items of the page's list. The rows of a table of rectangles share one."""
    cards = defaultdict(list)
    for one in listed:
        cards[one.table.name if one.table else one.column.name].append(one)
    return cards
