"""The few results that open the report, each with a picture. docs/reference/report.md says how they are chosen."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, zip_longest

from puzzletables.core.boards import board_named
from puzzletables.core.geometry import cell_count
from puzzletables.core.main_tables import MAIN
from puzzletables.core.pieces import piece_named
from puzzletables.families.placements.sequences import SHORT_NAMES
from puzzletables.publish.figures.board import placement_panel
from puzzletables.publish.figures.growth import growth
from puzzletables.publish.figures.sheet import Drawing, encode, house_style, sheet
from puzzletables.publish.positions import cells_of
from puzzletables.publish.report.sequences import Listed

Choice = tuple[str, Listed, list[int]]

_KINDS = ("past", "formula", "correction", "unlisted", "plain")
_MOST_HEADLINES = 4
_MOST_CELLS = 19 * 19  # with more, a piece is too small on a phone
_LONGEST_FORMULA = 60


@dataclass(frozen=True)
class Headline:
    kind: str
    sequence: Listed
    sides: Sequence[int]
    """The n that it speaks of."""
    side: int | None
    """The n of the board in its picture. Without one the picture is a plot."""
    picture: bytes
    caption: str

    @property
    def subject(self) -> str:
        title = self.sequence.column.title
        return re.sub(r"\bn\b", str(self.side), title) if self.side else title


def _news(one: Listed) -> dict[str, list[int]]:
    """For each kind of headline, the n at which a sequence makes one."""
    # Where no published list is continued, a formula that fits is usually a known one.
    has_new_formula = one.conjecture and one.past and len(one.conjecture["formula"]) <= _LONGEST_FORMULA
    disputed = (entry.step * index + entry.shift for entry in one.entries for index in entry.disputed)
    # A sequence that a formula fits is too simple to be news for want of an entry.
    is_unlisted = not (one.entries or one.candidates or one.conjecture or one.table)
    return {
        "past": one.past if one.entries else [],
        "formula": list(one.terms) if has_new_formula and one.is_optimum else [],
        "correction": [n for n in disputed if n in one.terms],
        "unlisted": (one.past or list(one.terms)) if is_unlisted else [],
        "plain": list(one.terms),
    }


def _weight(choice: Choice) -> tuple[int, ...]:
    """The main tables come first, and their counts. Then optima, boards, proofs and length."""
    _, one, sides = choice
    certified = sum(one.grades[n] == "certified" for n in sides)
    return one.column.name in MAIN, one.case in SHORT_NAMES, one.is_optimum, bool(one.case), certified, len(sides)


def _chosen(listed: Sequence[Listed]) -> Iterator[Choice]:
    """The best of each kind in turn, and then whatever else there is. Only a formula may repeat a subject."""
    choices = [(kind, one, sides) for one in listed for kind, sides in _news(one).items() if sides]
    choices.sort(key=_weight, reverse=True)
    *news, plain = ([choice for choice in choices if choice[0] == kind] for kind in _KINDS)
    subjects = set()
    for kind, one, sides in filter(None, chain(*zip_longest(*news), plain)):
        if (subject := one.case or one.column.name) not in subjects or kind == "formula":
            subjects.add(subject)
            yield kind, one, sides


def _board(one: Listed, sides: Sequence[int]) -> tuple[int, Drawing] | None:
    """The largest of these sides that is small enough to see, and a certified one if there is any."""
    solved = (row for n in sides if (row := one.rows.get(n)) and row["value"] and row["witness"])
    small = [row for row in solved if cell_count(board_named(row["board"]), row["n"]) <= _MOST_CELLS]
    if not small:
        return None
    row = max(small, key=lambda row: (one.grades[row["n"]] == "certified", row["n"]))
    panel = placement_panel(board_named(row["board"]), row["n"], {piece_named(row["piece"]): cells_of(row["witness"])})
    return row["n"], Drawing(sheet([panel], unit=28), f"One optimal placement for n = {row['n']}.")


def headlines(listed: Sequence[Listed]) -> list[Headline]:
    found: list[Headline] = []
    with house_style():
        for kind, one, sides in _chosen(listed):
            side, drawing = (None if kind == "formula" else _board(one, sides)) or (None, growth(one.column))
            if drawing:
                found.append(Headline(kind, one, sides, side, encode(drawing.figure, "svg"), drawing.caption))
            if len(found) == _MOST_HEADLINES:
                break
    return found
