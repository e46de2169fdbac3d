"""What this solver supports."""

from collections.abc import Iterator

from puzzletables.core.boards import SQUARE, TRIANGLE
from puzzletables.core.pieces import KNIGHT
from puzzletables.core.problems import DOMINATION, INDEPENDENT_DOMINATION
from puzzletables.families.placements.solvers.general.scope import narrower
from puzzletables.families.placements.solvers.interface import Instance
from puzzletables.families.placements.solvers.scope import Scope, Sides

NAME = "branch and bound on a linear program"
_BOTH = (DOMINATION, INDEPENDENT_DOMINATION)

# The limits are the 4,096 cells of the general solver, whose local search gives the start.
_NAMED = (
    Scope(SQUARE, KNIGHT, _BOTH, Sides(64, 64), Sides(16, 14), Sides(9, 9)),
    Scope(TRIANGLE, KNIGHT, _BOTH, Sides(90, 90), Sides(22, 18), Sides(11, 11)),
)


def scopes_for(instance: Instance) -> Iterator[Scope]:
    """Any leaper that the sweep has not taken, on a board that lies in the plane."""
    yield from _NAMED
    if not instance.board.wraps and not any(move.slides for move in instance.piece.moves):
        yield narrower(instance.board, instance.piece, _BOTH)
