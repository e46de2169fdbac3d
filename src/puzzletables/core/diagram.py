"""A board as `solve` prints it, read back. A line is a row, a dot an empty cell, a letter a piece, and # a hole.

    . . # #      ..##        Q
    . Q . .      .Q..       . .      The last is of hexagons: its cells stand a space apart, and the indents of
    . . . .      ....      . # .     neighbouring rows differ by an odd number.

All that lies past the ends of a row is a hole too. On squares the columns are counted from the left edge of the whole
drawing, so that they stand under one another. On hexagons they are counted from the first mark of their own row.
"""

import re
from collections.abc import Callable, Iterable
from itertools import pairwise
from textwrap import dedent
from typing import NamedTuple

from puzzletables.core.errors import InputError
from puzzletables.core.geometry import Placement
from puzzletables.core.lattices import HEXAGONS, SQUARES, Lattice
from puzzletables.core.own_boards import OwnBoard, drawn_board, require_few_cells
from puzzletables.core.user_files import within

EMPTY, HOLE = ".", "#"
UNCOVERED, ATTACKED, UNLINKED = FAULTS = "x", "!", "?"
"""What `judge` marks."""
PIECE = r"[^\W\d_]|[♔-♟★]"
MOST_PLACES = 250_000
"""Of the rectangle round a drawing, holes included."""

HEADING = re.compile(r"\s*([\w+]{2,} [\w+ ]+(, .*)?: |(cells|placements|method): |It (is|does|dominates)|Whether it )")
_NO_MARK = re.compile(rf"(?!{PIECE})[^.# ]")


class _Row(NamedTuple):
    line: int
    indent: int
    text: str


class Diagram(NamedTuple):
    lattice: Lattice
    rows: tuple[range, ...]
    """The columns of the lattice that each row holds, as `Board.rows` gives them."""
    marks: list[str]
    """For each row, a character for each of those columns."""

    def places(self, wanted: Callable[[str], bool]) -> Placement:
        """Those whose mark is wanted."""
        return tuple((r, c) for r, marks in enumerate(self.marks) for c, mark in enumerate(marks) if wanted(mark))

    @property
    def cells(self) -> Placement:
        return self.places(lambda mark: mark != HOLE)

    @property
    def pieces(self) -> Placement:
        return self.places(lambda mark: mark not in (EMPTY, HOLE))


def is_diagram(text: str) -> bool:
    """Whether it is meant as one. Every other way to write cells has digits, and no row of dots."""
    if HEADING.match(text) or ("\n" in text.strip() and re.search(r"[.#] ?[.#]", text)):
        return True
    is_full = re.fullmatch(rf"\s*({PIECE})(?:\s|\1)*", text)
    return bool(is_full or (re.search("[.#]", text) and not re.search(r"\d", text)))


def require_one_kind(letters: Iterable[str]) -> None:
    """Any letter may stand for the piece, but two might mean two armies, or pieces and empty cells."""
    if len(kinds := sorted({letter.upper() for letter in letters})) > 1:
        raise InputError(f"it has both {kinds[0]} and {kinds[1]} as pieces; use one letter for them all")


def _require_marks(text: str) -> None:
    if not text:
        raise InputError(f"it is blank, between two rows; delete it, or write a row of {HOLE} for a gap")
    if fault := next((mark for mark in text if mark in FAULTS), None):
        raise InputError(f"{fault!r} is how `judge` marks a fault; write {EMPTY} for a cell, or a capital for a piece")
    if other := _NO_MARK.search(text):
        raise InputError(f"cannot read {other[0]!r}; write {EMPTY} for a cell, a letter for a piece, {HOLE} for a hole")


def _rows(text: str, is_own: bool) -> list[_Row]:
    lines = [line.rstrip() for line in text.removeprefix("\ufeff").replace("\xa0", " ").splitlines()]
    first = next((i for i, line in enumerate(lines) if line and not HEADING.match(line)), len(lines))
    if second := next((i for i in range(first, len(lines)) if HEADING.match(lines[i])), None):
        raise InputError(f"line {second + 1}: a second board begins here; keep one")
    rows, letters, cells = [], set(), 0
    for number, line in enumerate(dedent("\n".join(lines[first:])).rstrip().splitlines(), start=first + 1):
        with within(f"line {number}"):
            _require_marks(line)
            letters |= set(line) - {EMPTY, HOLE, " "}
            require_one_kind(letters)
            if is_own:
                require_few_cells(cells := cells + len(line) - line.count(" ") - line.count(HOLE), "cells")
        rows.append(_Row(number, len(line) - len(line.lstrip()), line.lstrip()))
    return rows


def _pitch(rows: list[_Row]) -> int:
    """How many characters it is from one cell to the next."""
    longer = [row for row in rows if len(row.text) > 1]
    if not longer and (indented := [row for row in rows if row.indent]):
        raise InputError(
            f"line {indented[0].line}: with one mark a row, an indent is ambiguous; write {HOLE} for holes"
        )
    is_spaced = bool(longer) and longer[0].text[1] == " "
    for row in longer:
        if not re.fullmatch(r"\S( \S)+" if is_spaced else r"\S+", row.text):
            raise InputError(
                f"line {row.line}: the spacing is mixed; part all cells by one space or by none, with {HOLE} for a hole"
            )
    return 1 + is_spaced


def read_diagram(text: str, is_own: bool = False) -> Diagram:
    """A board of one's own has a limit that a placement on a named board has not."""
    if not (rows := _rows(text, is_own)):
        raise InputError(f"no board is drawn; write a line for each row, with {EMPTY} for each cell")
    pitch = _pitch(rows)
    width = max(-(-(row.indent + len(row.text)) // pitch) for row in rows)
    if width * len(rows) > MOST_PLACES:
        raise InputError(f"it is {len(rows):,} by {width:,}, past the limit of {MOST_PLACES:,} cells and holes")
    offsets = [(below.indent - above.indent) % pitch for above, below in pairwise(rows)]
    if len(set(offsets)) > 1:
        raise InputError(
            f"line {rows[offsets.index(1 - offsets[0]) + 1].line}: the spacing is mixed; "
            "from row to row the indent changes by an even number on squares, and by an odd one on hexagons"
        )
    marks = [row.text[::pitch] for row in rows]
    if any(offsets):
        starts = [(row.indent + r) // 2 for r, row in enumerate(rows)]
        return Diagram(HEXAGONS, tuple(range(at, at + len(row)) for at, row in zip(starts, marks, strict=True)), marks)
    marks = [(HOLE * (row.indent // pitch) + held).ljust(width, HOLE) for row, held in zip(rows, marks, strict=True)]
    return Diagram(SQUARES, (range(width),) * len(rows), marks)


def read_board(text: str) -> OwnBoard:
    diagram = read_diagram(text, is_own=True)
    if not diagram.cells:
        raise InputError("the drawing has only holes")
    board = drawn_board(diagram.lattice, diagram.rows, frozenset(diagram.places(lambda mark: mark == HOLE)))
    return OwnBoard(board, diagram.pieces)
