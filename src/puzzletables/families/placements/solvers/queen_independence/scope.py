"""What this solver supports."""

from puzzletables.core.boards import SQUARE
from puzzletables.core.pieces import QUEEN
from puzzletables.core.problems import INDEPENDENCE
from puzzletables.families.placements.solvers.interface import Instance
from puzzletables.families.placements.solvers.scope import Scope, Sides

NAME = "search over rows"
LIMIT = Sides(2000, 32)  # a row is a 32-bit mask


def scopes_for(_: Instance) -> list[Scope]:
    return [Scope(SQUARE, QUEEN, (INDEPENDENCE,), LIMIT, Sides(2000, 15), Sides(10, 10))]
