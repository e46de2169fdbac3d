"""What this solver supports."""

from puzzletables.core.boards import TRIANGLE
from puzzletables.core.pieces import ROOK
from puzzletables.core.problems import DOMINATION, INDEPENDENT_DOMINATION
from puzzletables.families.placements.solvers.interface import Instance
from puzzletables.families.placements.solvers.scope import Scope, Sides

NAME = "search over rook lines"
LIMIT = Sides(180, 62)  # the room of a learnt weighting is 16 bits, and a count holds a direction's lines in an int64


def scopes_for(_: Instance) -> list[Scope]:
    return [
        Scope(TRIANGLE, ROOK, (DOMINATION,), LIMIT, Sides(64, 17), Sides(16, 16)),
        # A count may be asked for wherever the general solver takes one. Past the limit above it stays open.
        Scope(TRIANGLE, ROOK, (INDEPENDENT_DOMINATION,), Sides(LIMIT.value, 90), Sides(64, 17), Sides(14, 13)),
    ]
