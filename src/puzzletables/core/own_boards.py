"""Boards that a user brings: a drawing, or a graph. They have no side, so n is 0 wherever one is asked for."""

from functools import lru_cache
from typing import Any, NamedTuple

from puzzletables.core.boards import Board, Cell
from puzzletables.core.errors import InputError
from puzzletables.core.geometry import Placement
from puzzletables.core.lattices import Lattice, Step

MOST_CELLS = 4096


class DrawnBoard(Board):
    """Unlike a board that has a name, it must be spelt out in a checkpoint's name and for another process."""

    def __repr__(self) -> str:
        return f"drawn_board({self.lattice.name}, {self.rows(0)}, {sorted(self.holes)})"

    def __reduce__(self) -> tuple[Any, ...]:
        return drawn_board, (self.lattice, tuple(self.rows(0)), self.holes)


class OwnBoard(NamedTuple):
    """A drawn board with the pieces that are drawn on it, or a graph, which has none."""

    board: Board
    pieces: Placement = ()


def _images(lattice: Lattice, cell_at: dict[Step, Cell]) -> dict[Cell, list[Cell]]:
    """Where each cell goes under the turns of the lattice that, with a shift, map the cells onto themselves.

    A shift keeps the order of points, so it can only be the one that brings the least point back.
    """
    (top, left), symmetries = min(cell_at), []
    for turned in zip(*map(lattice.turns, cell_at), strict=True):
        first_row, first_column = min(turned)
        images = tuple(cell_at.get((row - first_row + top, column - first_column + left)) for row, column in turned)
        if all(images) and images not in symmetries:  # two turns act alike on a board that is one line
            symmetries.append(images)
    return {cell: images for cell, *images in zip(cell_at.values(), *symmetries, strict=True)}


@lru_cache(maxsize=64)
def drawn_board(lattice: Lattice, rows: tuple[range, ...], holes: frozenset[Cell]) -> Board:
    points = (((r, column), (r, c)) for r, held in enumerate(rows) for c, column in enumerate(held))
    images = _images(lattice, {point: cell for point, cell in points if cell not in holes})
    return DrawnBoard(
        "drawn", lattice, lambda n: list(rows), lambda n, cell: images[cell], title="drawn board", holes=holes
    )


def require_few_cells(count: int, what: str) -> None:
    if count > MOST_CELLS:
        raise InputError(f"it has more than {MOST_CELLS:,} {what}, which is the limit")
