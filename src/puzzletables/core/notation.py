"""Cells as people write them.

3,17,40         numbers from 1, row by row, which skip holes
(0,2) (2,0)     pairs (row,column) from 0, with columns counted from the row's left end, holes included
c8 a6, Qc8 Qa6  on squares, a file and a rank, with a1 at the bottom left and aa after z

`cell_lists.py` splits a list of these, and reads a diagram, FEN and our own JSON.
"""

import operator
import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from functools import lru_cache
from itertools import accumulate
from os import PathLike
from typing import Any

from puzzletables.core.boards import Board, Cell
from puzzletables.core.cell_lists import items_of, place_of, shortened
from puzzletables.core.diagram import require_one_kind
from puzzletables.core.errors import InputError
from puzzletables.core.geometry import Placement, cells, on_board
from puzzletables.core.lattices import SQUARES
from puzzletables.core.user_files import File, read_file, within

Cells = str | PathLike[str] | File | Iterable[Any]
"""Text, a file of it, or any mixture of texts, numbers, pairs, and the `{"row": …, "column": …}` of a table."""

_WHOLE = r"\s*(-?[0-9]{1,18})\s*"
_NUMBER = re.compile(_WHOLE)
_PAIR = re.compile(rf"[(\[{{]{_WHOLE},{_WHOLE}[)\]}}]")
_SQUARE = re.compile(r"([a-zA-Z]{1,9})([0-9]{1,18})")
_WITH_PIECE = re.compile(r"([A-Z♔-♟])([a-z]{1,9}[0-9]{1,18})")
_SPELLING = "write numbers from 1 such as 3,17, pairs (row,column) from 0, or on squares names such as d4"


@lru_cache(maxsize=16)
def _cells_above(board: Board, n: int) -> list[int]:
    """For each row the number of places above it, and last that of all the places."""
    return [0, *accumulate(map(len, board.rows(n)))]


@lru_cache(maxsize=4)
def _listed(board: Board) -> list[Cell]:
    return cells(board, 0)


def cell_numbers(board: Board, n: int, cells: Iterable[Cell]) -> list[int]:
    """The number of each cell, in the order given."""
    if board.holes:
        return [bisect_right(_listed(board), cell) for cell in cells]
    above = _cells_above(board, n)
    return [above[row] + column + 1 for row, column in cells]


def _whole(number: Any) -> int:
    if isinstance(number, bool):
        raise TypeError
    return operator.index(number)


def _square(board: Board, n: int, word: str) -> Cell:
    if not (square := _SQUARE.fullmatch(word)):
        raise ValueError
    if board.lattice is not SQUARES:
        raise InputError(f"{shortened(word)} names a square, not a hexagon; write numbers or (row,column)")
    file = 0
    for letter in square[1].lower():
        file = 26 * file + ord(letter) - ord("a") + 1
    return len(_cells_above(board, n)) - 1 - int(square[2]), file - 1


def _read_word(board: Board, n: int, word: str) -> int | Cell:
    if _NUMBER.fullmatch(word):
        return int(word)
    if pair := _PAIR.fullmatch(word):
        return int(pair[1]), int(pair[2])
    if not (named := _WITH_PIECE.fullmatch(word)):
        return _square(board, n, word)
    if word.isascii() and on_board(board, n, _square(board, n, word)):
        raise InputError(f"{word!r} may be {word.lower()}, or a piece on {named[2]}; write one of those")
    return _square(board, n, named[2])


def _read(board: Board, n: int, item: Any) -> int | Cell:
    """The number or the pair that an item stands for."""
    try:
        if board.edges:
            return _whole(int(item) if isinstance(item, str) and _NUMBER.fullmatch(item) else item)
        if isinstance(item, str):
            return _read_word(board, n, item)
        if not isinstance(item, Iterable):
            return _whole(item)
        row, column = (item["row"], item["column"]) if isinstance(item, Mapping) else item
        return _whole(row), _whole(column)
    except InputError:
        raise
    except (TypeError, ValueError, KeyError):
        advice = "write the numbers of vertices, such as 3,17" if board.edges else _SPELLING
        raise InputError(f"cannot read {shortened(item)} as a cell; {advice}") from None


def _cell(board: Board, n: int, item: Any) -> Cell:
    read, above = _read(board, n, item), _cells_above(board, n)
    if isinstance(read, int):
        if (last := above[-1] - len(board.holes)) >= read >= 1:
            row = bisect_right(above, read - 1) - 1
            return _listed(board)[read - 1] if board.holes else (row, read - 1 - above[row])
        extent = f"numbered from 1 to {last}"
    elif on_board(board, n, read):
        return read
    elif read in board.holes:
        raise InputError(f"{shortened(item)} is a hole, not a cell")
    else:
        extent = f"(0,0) to ({len(above) - 2},{above[-1] - above[-2] - 1})"
        extent += ", with a1 at the bottom left" if board.lattice is SQUARES else ""
    raise InputError(f"the cell {shortened(item)} is not on the {place_of(board, n)}, whose cells are {extent}")


def rereadable(given: Cells) -> Cells:
    """In a form that can be read again, which a pipe or an iterator cannot."""
    if isinstance(given, PathLike):
        return read_file(given)
    return list(given) if isinstance(given, Iterator) else given


def parse_cells(board: Board, n: int, given: Cells) -> Placement:
    """The distinct cells of the board that `given` lists, sorted."""
    if isinstance(given := rereadable(given), File):
        with within(given.name):
            return parse_cells(board, n, given.text)
    items, written = items_of(board, n, given), dict[Cell, Any]()
    for item in items:
        if (cell := _cell(board, n, item)) in written:
            first = shortened(written[cell])
            also = "" if first == shortened(item) else f", also as {first}"
            raise InputError(f"the cell {shortened(item)} is given twice{also}")
        written[cell] = item
    require_one_kind(named[1] for item in items if isinstance(item, str) and (named := _WITH_PIECE.fullmatch(item)))
    return tuple(sorted(written))


def other_readings(board: Board, n: int, given: Cells) -> Iterator[tuple[str, Placement]]:
    """What else the writer may have meant, each with words that follow "read as"."""
    text = given.text if isinstance(given, File) else given
    readings: dict[str, list[Cell]] = {}
    with suppress(InputError):
        items = items_of(board, n, text)
        read = [_read(board, n, item) for item in items]
        numbers = [one for one in read if isinstance(one, int)]
        pairs = [one for one in read if not isinstance(one, int)]
        if not pairs and len(numbers) == len(board.rows(n)) > 1:
            for first in (1, 0):
                columns = [(row, column - first) for row, column in enumerate(numbers)]
                readings[f"a column for each row, counted from {first}"] = columns
        if pairs and not numbers and all(not isinstance(item, str) or _PAIR.fullmatch(item) for item in items):
            readings["pairs counted from 1"] = [(row - 1, column - 1) for row, column in pairs]
    for words, placement in readings.items():
        with suppress(InputError):
            yield words, parse_cells(board, n, placement)
