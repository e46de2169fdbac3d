"""What this solver supports."""

from puzzletables.core.boards import HEXAGON
from puzzletables.core.pieces import ROOK
from puzzletables.core.problems import DOMINATION, INDEPENDENT_DOMINATION
from puzzletables.families.placements.solvers.interface import Instance
from puzzletables.families.placements.solvers.scope import Scope, Sides

NAME = "rooks on the middle lines"
LIMIT = Sides(200, 0)  # the theorem has no limit, but checking and drawing a witness visit all 3n² cells


def scopes_for(_: Instance) -> list[Scope]:
    return [Scope(HEXAGON, ROOK, (DOMINATION, INDEPENDENT_DOMINATION), LIMIT, LIMIT, Sides(9, 0), counts=False)]
