"""What this solver supports."""

from puzzletables.core.boards import TRIANGLE
from puzzletables.core.pieces import ROOK
from puzzletables.core.problems import TOTAL_DOMINATION
from puzzletables.families.placements.solvers.interface import Instance
from puzzletables.families.placements.solvers.scope import Scope, Sides

NAME = "search over shared rook lines"
LIMIT = Sides(62, 62)  # the room of n rooks fits 16 bits


def scopes_for(_: Instance) -> list[Scope]:
    return [Scope(TRIANGLE, ROOK, (TOTAL_DOMINATION,), LIMIT, Sides(30, 16), Sides(12, 12), confirmed_on_request=True)]
