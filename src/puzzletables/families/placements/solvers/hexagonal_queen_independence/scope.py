"""What this solver supports."""

from puzzletables.core.boards import HEXAGON, TRIANGLE
from puzzletables.core.pieces import QUEEN
from puzzletables.core.problems import INDEPENDENCE
from puzzletables.families.placements.solvers.interface import Instance
from puzzletables.families.placements.solvers.scope import Scope, Sides

NAME = "search over line sets"


def scopes_for(_: Instance) -> list[Scope]:
    return [
        Scope(TRIANGLE, QUEEN, (INDEPENDENCE,), Sides(200, 200), Sides(65, 18), Sides(13, 12)),
        Scope(HEXAGON, QUEEN, (INDEPENDENCE,), Sides(67, 67), Sides(11, 8), Sides(5, 5)),
    ]
