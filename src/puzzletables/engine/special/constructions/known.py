"""Placements that need no search. docs/methods/constructions.md proves that those on the square are optimal."""

from collections.abc import Callable, Iterable, Sequence
from itertools import product

from puzzletables.core.boards import SQUARE, TRIANGLE, Board, Cell
from puzzletables.core.geometry import Placement, cells, on_board
from puzzletables.core.lattices import SQUARES, Lattice
from puzzletables.core.pieces import BISHOP, KING, KNIGHT, ROOK, Piece
from puzzletables.core.problems import INDEPENDENCE
from puzzletables.engine.instance import Instance
from puzzletables.engine.search.contract import Start


def _grid(lines: Sequence[int]) -> Iterable[Cell]:
    return product(lines, lines)


_FEWEST, _MOST = False, True  # `Problem.maximising`. The dominating constructions are independent too.

_OPTIMAL: dict[tuple[Board | Lattice, Piece, bool], tuple[str, Callable[[int], Iterable[Cell]]]] = {
    (SQUARES, ROOK, _FEWEST): ("counting lines", lambda n: [(i, i) for i in range(n)]),
    (SQUARES, ROOK, _MOST): ("counting lines", lambda n: [(i, i) for i in range(n)]),
    (SQUARE, BISHOP, _FEWEST): ("counting lines", lambda n: product(range(n), [n // 2])),
    (SQUARE, BISHOP, _MOST): (
        "counting lines",
        lambda n: [*product([0], range(n)), *product([n - 1], range(1, n - 1))],
    ),
    (SQUARE, KING, _FEWEST): ("packing", lambda n: _grid([min(i + 1, n - 1) for i in range(0, n, 3)])),
    (SQUARE, KING, _MOST): ("clique cover", lambda n: _grid(range(0, n, 2))),
    (SQUARE, KNIGHT, _MOST): (
        "matching",
        lambda n: [cell for cell in cells(SQUARE, n) if n == 2 or sum(cell) % 2 == 0],
    ),
}
"""The theorem that nothing is better, and the placement on side n. A lattice stands for all its boards."""

_COLOURS = {(TRIANGLE, KING, INDEPENDENCE): 3, (TRIANGLE, KNIGHT, INDEPENDENCE): 3}
"""Each move changes row + column modulo this number, so the cells of one colour are independent."""


def known_start(instance: Instance) -> Start | None:
    """A start whose bound meets its witness, if a construction gives one."""
    board, case = instance.board, (instance.piece, instance.problem.maximising)
    if instance.problem.total or not (known := _OPTIMAL.get((board, *case)) or _OPTIMAL.get((board.lattice, *case))):
        return None
    theorem, construction = known
    placed = tuple(cell for cell in construction(instance.n) if on_board(board, instance.n, cell))
    return Start(placed, len(placed), theorem)


def colours(instance: Instance) -> list[Placement]:
    """Independent placements that may be larger than what a local search finds. Most instances have none."""
    count, board = (
        _COLOURS.get((instance.board, instance.piece, instance.problem), 0),
        cells(instance.board, instance.n),
    )
    return [tuple(cell for cell in board if sum(cell) % count == colour) for colour in range(count)]
