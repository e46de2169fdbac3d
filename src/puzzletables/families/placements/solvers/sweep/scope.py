"""What this solver supports."""

from collections.abc import Iterator
from math import gcd

from puzzletables.core.boards import SQUARE, TRIANGLE, Board
from puzzletables.core.lattices import SQUARES
from puzzletables.core.pieces import BISHOP, KING, KNIGHT, ROOK, Piece, steps
from puzzletables.core.problems import DOMINATION, INDEPENDENCE, INDEPENDENT_DOMINATION, TOTAL_DOMINATION, Problem
from puzzletables.families.placements.solvers.general.scope import narrower
from puzzletables.families.placements.solvers.interface import Instance
from puzzletables.families.placements.solvers.scope import Scope, Sides

NAME = "dynamic programme"
_ALL = (DOMINATION, INDEPENDENT_DOMINATION, INDEPENDENCE)
_NARROW, _MOST_LEAPS = 6, 12

# Constructions settle every value on the square. The other limits keep the sweep to 4,096 cells.
_NAMED = (
    Scope(SQUARE, ROOK, _ALL, Sides(200, 100), Sides(200, 30), Sides(6, 6), mem_mb=2000),
    Scope(SQUARE, BISHOP, _ALL, Sides(200, 100), Sides(200, 24), Sides(7, 7), mem_mb=2000),
    Scope(SQUARE, KING, _ALL, Sides(200, 64), Sides(200, 15), Sides(7, 7), mem_mb=2000),
    Scope(SQUARE, KNIGHT, (INDEPENDENCE,), Sides(200, 64), Sides(200, 24), Sides(7, 7), mem_mb=2000),
    Scope(TRIANGLE, BISHOP, _ALL, Sides(90, 90), Sides(24, 24), Sides(9, 9), mem_mb=2000),
    Scope(TRIANGLE, KING, _ALL, Sides(90, 90), Sides(28, 20), Sides(9, 9), mem_mb=2000),
    Scope(TRIANGLE, KNIGHT, (INDEPENDENCE,), Sides(90, 90), Sides(20, 20), Sides(9, 9), mem_mb=2000),
)


def _problems(board: Board, piece: Piece) -> tuple[Problem, ...]:
    """Those in which the frontier stays short, or its states few. Where leaps wrap, it would run along two cuts."""
    if piece is BISHOP:
        return *_ALL, TOTAL_DOMINATION
    if piece is ROOK and board.lattice is SQUARES:
        return _ALL
    leaps, sizes = (
        len(steps(piece, board.lattice, slides=False)),
        [one for move in piece.moves for one in (move.p, move.q)],
    )
    if board.wraps or any(move.slides for move in piece.moves) or leaps > _MOST_LEAPS:
        return ()
    longest = max(sizes) // gcd(*sizes)  # a common factor only cuts the board into smaller ones
    is_strip = len(board.rows(1)) == len(board.rows(2)) <= _NARROW
    return (*_ALL, TOTAL_DOMINATION) if (longest <= 2 if is_strip else longest == 1 and leaps <= 8) else (INDEPENDENCE,)


def scopes_for(instance: Instance) -> Iterator[Scope]:
    yield from _NAMED
    if instance.problem in (problems := _problems(instance.board, instance.piece)):
        yield narrower(instance.board, instance.piece, problems, mem_mb=2000)
