"""The sequences of distances, and the boards that the family supports."""

from collections.abc import Iterator
from typing import NamedTuple

from puzzletables.core.boards import HEXAGON, SQUARE, TRIANGLE, Board
from puzzletables.core.lattices import HEXAGONS, SQUARES
from puzzletables.core.sequence import Sequence

BOARDS = (SQUARE, TRIANGLE, HEXAGON)
LATTICE_BOARDS = (SQUARE, TRIANGLE)
"""The boards after which the lists of each unbounded lattice are named."""

_FORM = {SQUARES: "a² + b²", HEXAGONS: "a² + ab + b²"}
_ANGLE = {SQUARES: "90°", HEXAGONS: "120°"}


class OfBoard(NamedTuple):
    distinct: Sequence
    distinct_with_zero: Sequence
    repeated_side: Sequence
    squared: Sequence
    whole: Sequence
    all_squared: Sequence
    exactly: Sequence
    at_least: Sequence
    exactly_with_axis: Sequence


def of_board(board: Board) -> OfBoard:
    form, angle = _FORM[board.lattice], _ANGLE[board.lattice]
    distinct = f"Different distances between cells of the {board.title}"
    repeated = f"The least side of a {board} on which one distance has n off-axis offsets"
    whole, least = f"The longest sides of integer triangles with an angle of {angle}", f"The least value of {form} with"
    return OfBoard(
        Sequence(f"distinct_distances_{board}", distinct),
        Sequence(f"distinct_distances_with_zero_{board}", f"{distinct}, zero included"),
        Sequence(f"repeated_distance_side_{board}", repeated, first=2),
        Sequence(f"squared_distances_{board}", f"The values of {form} with a ≥ b ≥ 1", is_list=True),
        Sequence(f"whole_distances_{board}", whole, is_list=True),
        Sequence(f"all_squared_distances_{board}", f"The values of {form} with a ≥ b ≥ 0", is_list=True),
        Sequence(f"exactly_n_offsets_{board}", f"{least} exactly n offsets a ≥ b ≥ 1"),
        Sequence(f"at_least_n_offsets_{board}", f"{least} n or more offsets a ≥ b ≥ 1"),
        Sequence(f"exactly_n_offsets_with_axis_{board}", f"{least} exactly n offsets a ≥ b ≥ 0"),
    )


def declared() -> Iterator[Sequence]:
    for board in BOARDS:
        own = of_board(board)
        yield from own if board in LATTICE_BOARDS else (own.distinct, own.distinct_with_zero, own.repeated_side)
