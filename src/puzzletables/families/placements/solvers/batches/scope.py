"""What this solver supports, what every run has it repeat, and what stands in for it where it cannot reach."""

from dataclasses import dataclass

from puzzletables.core.boards import HEXAGON, SQUARE, TRIANGLE
from puzzletables.core.errors import InputError
from puzzletables.core.geometry import cell_count
from puzzletables.core.pieces import BISHOP, KING, KNIGHT, QUEEN, ROOK
from puzzletables.core.problems import DOMINATION, INDEPENDENCE, INDEPENDENT_DOMINATION
from puzzletables.core.sequence import FIRST_TERMS
from puzzletables.families.placements.sequences import FROM_THE_TOTAL
from puzzletables.families.placements.solvers.filled_hexagon import scope as filled_hexagon
from puzzletables.families.placements.solvers.hexagonal_queen_independence import scope as line_sets
from puzzletables.families.placements.solvers.interface import Instance

_MEM_MB = 1500
_MAX_CELLS = 2500
_SMALL, _SMALL_IF_CONNECTED = 64, 40  # cells


@dataclass(frozen=True)
class Second:
    module: str
    name: str
    mem_mb: int = _MEM_MB


WHOLE = Second(f"{__package__}.solver", "breadth-first search in batches")
SYMMETRIC = Second(f"{__package__}.symmetric", FROM_THE_TOTAL)
"""It counts only the placements that have a symmetry."""
ROOK_LINES = Second(f"{__package__}.rook_lines", "breadth-first search over rook lines", mem_mb=11_000)
FROM_THE_RIM = Second(f"{__package__.rpartition('.')[0]}.queen_domination.tight.recount", "search from the rim inwards")
LINE_SETS = Second(f"{line_sets.__package__}.recount", line_sets.NAME)
SECONDS = {second.module: second for second in (WHOLE, SYMMETRIC, ROOK_LINES, FROM_THE_RIM, LINE_SETS)}

_STAND_INS = {
    (TRIANGLE, ROOK, INDEPENDENCE): (ROOK_LINES, range(1, 33)),  # the lines of a direction fill half a word
    (SQUARE, QUEEN, DOMINATION): (FROM_THE_RIM, range(4, 28)),  # from side 28 the first solver may use it too
    (HEXAGON, QUEEN, INDEPENDENCE): (LINE_SETS, filled_hexagon.EDGES),
}


@dataclass(frozen=True)
class Repeated:
    """Largest sides."""

    value: int
    count: int
    symmetric: int = 0
    """If given, any count is only of the symmetric placements, which with the total give the classes."""


_REPEATED = {
    (SQUARE, BISHOP, DOMINATION): Repeated(12, 12),
    (SQUARE, KING, DOMINATION): Repeated(12, 12),
    (SQUARE, KING, INDEPENDENCE): Repeated(0, 0, symmetric=11),
    (SQUARE, KING, INDEPENDENT_DOMINATION): Repeated(12, 12),
    (SQUARE, KNIGHT, INDEPENDENCE): Repeated(10, 10),
    (SQUARE, KNIGHT, INDEPENDENT_DOMINATION): Repeated(10, 10),
    (SQUARE, QUEEN, INDEPENDENT_DOMINATION): Repeated(0, 0, symmetric=17),
    (TRIANGLE, BISHOP, DOMINATION): Repeated(18, 18),
    (TRIANGLE, BISHOP, INDEPENDENCE): Repeated(18, 18),
    (TRIANGLE, BISHOP, INDEPENDENT_DOMINATION): Repeated(18, 18),
    (TRIANGLE, KING, DOMINATION): Repeated(15, 15),
    (TRIANGLE, KING, INDEPENDENCE): Repeated(15, 15),
    (TRIANGLE, KING, INDEPENDENT_DOMINATION): Repeated(18, 18),
    (TRIANGLE, KNIGHT, INDEPENDENCE): Repeated(14, 14),
    (TRIANGLE, QUEEN, DOMINATION): Repeated(20, 13),
    (TRIANGLE, QUEEN, INDEPENDENCE): Repeated(31, 15),
    (TRIANGLE, QUEEN, INDEPENDENT_DOMINATION): Repeated(18, 15),
    (TRIANGLE, ROOK, INDEPENDENCE): Repeated(0, 0, symmetric=31),
}
"""No side takes more than a few seconds."""


def repeated(instance: Instance) -> Repeated:
    """Of any other combination, the first terms, while the board is small."""
    most = _SMALL_IF_CONNECTED if instance.problem.connected else _SMALL
    first = sum(cell_count(instance.board, n) <= most for n in range(1, FIRST_TERMS + 1))
    return _REPEATED.get((instance.board, instance.piece, instance.problem), Repeated(first, first))


def recounter(instance: Instance, asked: bool) -> Second:
    """What repeats the counts of a row, which the config may have asked for."""
    plain = instance.plain
    stand_in, sides = _STAND_INS.get((plain.board, plain.piece, plain.problem), (WHOLE, ()))
    if asked and instance.n in sides:
        return stand_in
    return SYMMETRIC if repeated(instance).symmetric else WHOLE


def require_taken(instance: Instance) -> None:
    if (count := cell_count(instance.board, instance.n)) > _MAX_CELLS:
        raise InputError(f"side {instance.n} has {count} cells, past the second solver's limit of {_MAX_CELLS}")
