"""What this solver supports."""

from puzzletables.core.boards import HEXAGON
from puzzletables.core.pieces import QUEEN
from puzzletables.core.problems import INDEPENDENCE
from puzzletables.families.placements.solvers.interface import Instance
from puzzletables.families.placements.solvers.scope import Scope, Sides

NAME = "search over the free cells of each line"
EDGES = range(12, 19)
"""Smaller boards are quick without it. On larger ones a unit leaves more than 32 lines in a direction."""


def scopes_for(instance: Instance) -> list[Scope]:
    scope = Scope(HEXAGON, QUEEN, (INDEPENDENCE,), Sides(EDGES[-1], EDGES[-1]), Sides(0, 0))
    return [scope] if instance.n in EDGES else []
