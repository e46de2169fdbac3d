"""What this solver supports."""

from puzzletables.core.boards import TRIANGLE
from puzzletables.core.pieces import ROOK
from puzzletables.core.problems import INDEPENDENCE
from puzzletables.families.placements.solvers.interface import Instance
from puzzletables.families.placements.solvers.scope import Scope, Sides

NAME = "construction"
LIMIT = Sides(2000, 37)  # past this the sweep needs tens of gigabytes


def scopes_for(_: Instance) -> list[Scope]:
    return [Scope(TRIANGLE, ROOK, (INDEPENDENCE,), LIMIT, Sides(2000, 25), Sides(12, 11), mem_mb=2500)]
