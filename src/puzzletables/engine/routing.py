"""Which solver takes an instance, how far, and which confirms it. Nothing else chooses a solver.

An instance has the row of `TABLE` for its board, piece, problem and side; no two rows overlap. If it has none,
`_by_shape` makes one. No kernel is imported here, so a config is judged quickly, and no shard depends on this file.
"""

import math
from bisect import bisect
from collections.abc import Collection, Container
from dataclasses import dataclass, replace
from functools import cache
from typing import Any, NamedTuple

from puzzletables.core.boards import HEXAGON, SQUARE, TORUS, TRIANGLE, Board, rectangle
from puzzletables.core.errors import InputError, spelt
from puzzletables.core.geometry import cell_count
from puzzletables.core.pieces import BISHOP, KING, KNIGHT, QUEEN, ROOK, Piece, steps
from puzzletables.core.problems import (
    CONNECTED_DOMINATION,
    DOMINATION,
    INDEPENDENCE,
    INDEPENDENT_DOMINATION,
    TOTAL_DOMINATION,
    Problem,
)
from puzzletables.core.sequence import FIRST_TERMS
from puzzletables.engine.instance import AnyInstance, Instance
from puzzletables.engine.special.queen_domination import WORD_SIDE
from puzzletables.engine.special.rook_domination import LARGEST_COUNTED, LARGEST_SEARCHED

MOST_CELLS = 4096
"""Of a solver that takes a graph."""
MOST_CELLS_OF_SECOND = 2500
LARGEST_SIDE = 2000
_LAST_TESTED = 100
_CHEAP_CELLS = 64


class Solver(NamedTuple):
    name: str
    """As `solve --solver` takes it."""
    path: str
    method: str
    """As a row's `method` gives it."""
    mem_mb: int = 600

    @property
    def module(self) -> str:
        return f"{__package__}.{self.path}"


GENERAL = Solver("general", "general.solver", "branch and bound over cells")
SWEEP = Solver("sweep", "sweep.solver", "dynamic programme", 2000)
CONSTRAINED = Solver("constrained", "constrained.solver", GENERAL.method)
CONSTRUCTIONS = Solver("constructions", "special.constructions.solver", SWEEP.method, 2000)
LEAPERS = Solver("leapers", "special.leaper_domination.solver", "branch and bound on a linear program")
QUEEN_LINES = Solver("queen_lines", "special.queen_domination.solver", "search over queen lines")
QUEEN_ROWS = Solver("queen_rows", "special.queen_independence.solver", "search over rows")
LINE_SETS = Solver("line_sets", "special.hexagonal_queen_independence.solver", "search over line sets")
FILLED_HEXAGON = Solver("filled_hexagon", "special.filled_hexagon.solver", "search over the free cells of each line")
TORUS_QUEENS = Solver("torus_queens", "special.torus_queens.solver", "search over patterns of rows and columns")
ROOK_LINES = Solver("rook_lines", "special.rook_domination.solver", "search over rook lines")
ROOK_FORMULA = Solver("rook_formula", "special.rook_domination.construction", "construction")
SHARED_LINES = Solver("shared_lines", "special.total_rook_domination.solver", "search over shared rook lines")
MOST_ROOKS = Solver("most_rooks", "special.rook_independence.solver", "construction", 2500)
HEXAGON_ROOKS = Solver("hexagon_rooks", "special.hexagon_rooks", "rooks on the middle lines")

# These only confirm. Each starts from the witness of the row's own solver.
SECOND = Solver("second", "second.solver", "breadth-first search in batches", 1500)
SECOND_SYMMETRIC = Solver("second_symmetric", "second.symmetric", "count of the symmetric placements", 1500)
SECOND_ROOKS = Solver(
    "second_rooks", "special.rook_independence.recount", "breadth-first search over rook lines", 11000
)
SECOND_QUEENS = Solver("second_queens", "special.queen_domination.tight.recount", "search from the rim inwards", 1500)
SECOND_LINE_SETS = Solver("second_line_sets", "special.hexagonal_queen_independence.recount", LINE_SETS.method, 1500)
HINTED = SECOND, SECOND_SYMMETRIC, SECOND_ROOKS, SECOND_QUEENS, SECOND_LINE_SETS

HEAD_START = f"{__package__}.head_start"
_HEAD_START_CELLS = {GENERAL: 65, SWEEP: 101, LEAPERS: 101}
"""On a smaller board the solver needs less time than the other methods take to compile."""

_FOR_QUEENS = QUEEN_LINES, QUEEN_ROWS, LINE_SETS, FILLED_HEXAGON, TORUS_QUEENS
_FOR_ROOKS = ROOK_LINES, ROOK_FORMULA, SHARED_LINES, MOST_ROOKS, HEXAGON_ROOKS
SOLVERS = GENERAL, SWEEP, CONSTRAINED, CONSTRUCTIONS, LEAPERS, *_FOR_QUEENS, *_FOR_ROOKS, *HINTED
BY_MODULE = {solver.module: solver for solver in SOLVERS}


@dataclass(frozen=True)
class Sides:
    """A largest side for finding the value, and one for counting too."""

    value: int
    count: int

    def admits(self, n: int, count: bool) -> bool:
        return n <= (self.count if count else self.value)


_NO_SIDES = Sides(0, 0)


@dataclass(frozen=True)
class Route:
    solver: Solver
    limit: Sides
    """Past this a mask would overflow, or memory run out."""
    cheap: Sides
    """Up to here a side takes less time than starting a job, so such sides share one."""
    by_general: Sides = _NO_SIDES
    """Up to here every run has the general solver repeat the work."""
    by_second: Sides | None = None
    """The same for the second solver. No side takes it more than seconds. None: the first terms, on small boards."""
    symmetric: int = 0
    """If given, the second solver counts only the symmetric placements, and every run has it do so up to this side."""
    asked: tuple[Solver, Container[int]] = SECOND, ()
    """What confirms these sides when the config asks, as it reaches further than the second solver."""
    counts: bool = True
    """If not, the general solver counts, within its own limit, from this solver's value."""
    theorem: Solver | None = None
    """What gives the value at once on any side. `solver` then counts, and searches where `searcher_of` names it."""
    head_start: float = math.inf
    """From this many cells on, every method that takes a graph gets a fixed amount of work before the solver."""


class Row(NamedTuple):
    board: Board
    piece: Piece
    problems: Collection[Problem]
    route: Route
    sides: Container[int]


Pair = tuple[int, int]
"""`Sides`, as the table writes them."""
_EVERY = range(1, 1 << 63)


def _row(
    board: Board,
    piece: Piece,
    problems: Collection[Problem],
    solver: Solver,
    limit: Pair,
    cheap: Pair,
    by_general: Pair = (0, 0),
    by_second: Pair | None = None,
    sides: Container[int] = _EVERY,
    **more: Any,
) -> Row:
    route = Route(solver, Sides(*limit), Sides(*cheap), Sides(*by_general), by_second and Sides(*by_second), **more)
    return Row(board, piece, problems, route, sides)


_D, _ID, _I, _T = (DOMINATION,), (INDEPENDENT_DOMINATION,), (INDEPENDENCE,), (TOTAL_DOMINATION,)
_LINKED = TOTAL_DOMINATION, CONNECTED_DOMINATION
_FIVE = _D + _ID + _I + _LINKED
"""What the solvers for any graph take."""
FILLED_EDGES = range(12, 19)
"""Smaller hexagons are quick without it. On larger ones a unit leaves more than 32 lines in a direction."""
_QUEENS = 128, WORD_SIDE  # the rows of the tight search fill a mask
_ROOKS = LARGEST_SEARCHED, LARGEST_COUNTED

# fmt: off
TABLE = (
    # board, piece, problems, solver, limit, cheap, repeated by the general solver, and by the second
    _row(SQUARE, ROOK, _D + _ID + _I, CONSTRUCTIONS, (200, 100), (200, 30), (6, 6)),
    _row(SQUARE, BISHOP, _D, CONSTRUCTIONS, (200, 100), (200, 24), (7, 7), (12, 12)),
    _row(SQUARE, BISHOP, _ID + _I, CONSTRUCTIONS, (200, 100), (200, 24), (7, 7)),
    _row(SQUARE, KING, _D + _ID, CONSTRUCTIONS, (200, 64), (200, 15), (7, 7), (12, 12)),
    _row(SQUARE, KING, _I, CONSTRUCTIONS, (200, 64), (200, 15), (7, 7), (0, 0), symmetric=11),
    _row(SQUARE, KNIGHT, _D, LEAPERS, (64, 64), (16, 14), (9, 9)),
    _row(SQUARE, KNIGHT, _ID, LEAPERS, (64, 64), (16, 14), (9, 9), (10, 10)),
    _row(SQUARE, KNIGHT, _I, CONSTRUCTIONS, (200, 64), (200, 24), (7, 7), (10, 10)),
    # From side 28 the first solver may use the search from the rim too.
    _row(SQUARE, QUEEN, _D, QUEEN_LINES, _QUEENS, (25, 13), (11, 10), asked=(SECOND_QUEENS, range(4, 28))),
    _row(SQUARE, QUEEN, _ID, QUEEN_LINES, _QUEENS, (25, 13), (11, 10), (0, 0), symmetric=17),
    _row(SQUARE, QUEEN, _I, QUEEN_ROWS, (2000, 32), (2000, 15), (10, 10)),  # a row is a 32-bit mask

    _row(TRIANGLE, ROOK, _D, ROOK_LINES, _ROOKS, (64, 17), (16, 16), theorem=ROOK_FORMULA),
    # A count may be asked for wherever the general solver takes one. Past LARGEST_COUNTED it stays open.
    _row(TRIANGLE, ROOK, _ID, ROOK_LINES, (LARGEST_SEARCHED, 90), (64, 17), (14, 13), theorem=ROOK_FORMULA),
    # Past side 37 a count needs tens of gigabytes. The second count holds a direction's lines in half a word.
    _row(TRIANGLE, ROOK, _I, MOST_ROOKS, (2000, 37), (2000, 25), (12, 11), (0, 0), symmetric=31,
         asked=(SECOND_ROOKS, range(1, 33))),
    # The room of n rooks fits 16 bits.
    _row(TRIANGLE, ROOK, _T, SHARED_LINES, (62, 62), (30, 16), (12, 12), asked=(GENERAL, _EVERY)),
    _row(TRIANGLE, BISHOP, _D, SWEEP, (90, 90), (24, 24), (9, 9), (18, 18), head_start=254),
    _row(TRIANGLE, BISHOP, _ID + _I, SWEEP, (90, 90), (24, 24), (9, 9), (18, 18)),
    _row(TRIANGLE, KING, _D, SWEEP, (90, 90), (28, 20), (9, 9), (15, 15)),
    _row(TRIANGLE, KING, _ID, SWEEP, (90, 90), (28, 20), (9, 9), (18, 18)),
    _row(TRIANGLE, KING, _I, CONSTRUCTIONS, (90, 90), (28, 20), (9, 9), (15, 15)),
    _row(TRIANGLE, KNIGHT, _D + _ID, LEAPERS, (90, 90), (22, 18), (11, 11)),
    _row(TRIANGLE, KNIGHT, _I, CONSTRUCTIONS, (90, 90), (20, 20), (9, 9), (14, 14), head_start=254),
    _row(TRIANGLE, QUEEN, _D, GENERAL, (90, 90), (20, 18), (0, 0), (20, 13)),
    _row(TRIANGLE, QUEEN, _ID, GENERAL, (90, 90), (20, 18), (0, 0), (18, 15)),
    _row(TRIANGLE, QUEEN, _LINKED, GENERAL, (90, 90), (20, 18)),
    _row(TRIANGLE, QUEEN, _I, LINE_SETS, (200, 200), (65, 18), (13, 12), (31, 15)),

    # The theorem has no limit, but checking and drawing a witness visit all 3n² cells.
    _row(HEXAGON, ROOK, _D + _ID, HEXAGON_ROOKS, (200, 0), (200, 0), (9, 0), counts=False),
    _row(HEXAGON, QUEEN, _D + _ID + _LINKED, GENERAL, (37, 37), (10, 6)),
    _row(HEXAGON, QUEEN, _I, LINE_SETS, (67, 67), (11, 8), (5, 5), sides=range(1, FILLED_EDGES.start)),
    _row(HEXAGON, QUEEN, _I, FILLED_HEXAGON, (18, 18), (0, 0), sides=FILLED_EDGES, asked=(SECOND_LINE_SETS, _EVERY)),
    _row(HEXAGON, QUEEN, _I, LINE_SETS, (67, 67), (0, 0), sides=_EVERY[FILLED_EDGES.stop - 1 :]),

    # The patterns are sifted from 2ⁿ⁻² masks. The general solver can still bound larger sides.
    _row(TORUS, QUEEN, _D + _ID, TORUS_QUEENS, (27, 27), (18, 15), (10, 9), sides=range(1, 28)),
)
# fmt: on


@cache
def _last_side(board: Board, cells: int) -> int:
    """The largest side with at most so many cells, or 0."""
    return bisect(range(1, cells + 1), cells, key=lambda n: cell_count(board, n))


def _on_graph(solver: Solver, instance: AnyInstance) -> Route:
    """The route of a solver that needs the whole graph. Where there is no side, every side is 0."""
    if instance.problem not in _FIVE:
        raise InputError(f"no solver takes the problem {instance.problem}")
    head_start = _HEAD_START_CELLS.get(solver, math.inf)
    if not isinstance(instance, Instance) or not instance.n:
        limit, cheap = (Sides(0, 0) if instance.cells <= most else Sides(-1, -1) for most in (MOST_CELLS, _CHEAP_CELLS))
        return Route(solver, limit, cheap, head_start=head_start)
    is_general = solver in (GENERAL, CONSTRAINED)
    cells = MOST_CELLS, _CHEAP_CELLS * (1 if is_general else 2), 0 if is_general else _CHEAP_CELLS // 2
    limit, cheap, repeated = (Sides(*[_last_side(instance.board, most)] * 2) for most in cells)
    return Route(solver, limit, cheap, repeated, head_start=head_start)


def _queens_on_rectangle(instance: Instance) -> Route | None:
    """Linked queens on the tiniest boards, and rectangles that are too large to search, are the general solver's."""
    n, height, problem = instance.n, len(instance.board.rows(instance.n)), instance.problem
    (short, long), fits_word = sorted((height, n)), height + n <= 2 * WORD_SIDE
    if height == n and problem in _D + _ID:
        return Route(QUEEN_LINES, Sides(*_QUEENS), Sides(25, 13), Sides(11, 10))
    if not (fits_word or long > 3 * short) or (problem not in _D + _ID and (short == 1 or long == 2)):
        return None
    # The general solver lists all placements of a cheap side, and on most long boards those run into the billions.
    cheap = Sides(n * (long <= 16 or short <= 4), n * (long <= 10)) if fits_word else Sides(0, 0)
    repeated, asked = Sides(n * (long <= 9), n * (long <= 7)), (GENERAL, _EVERY if height == n else ())
    limit = Sides(LARGEST_SIDE, LARGEST_SIDE)
    return Route(QUEEN_LINES, limit, cheap, repeated, asked=asked, counts=fits_word or problem is DOMINATION)


def _suits_the_sweep(instance: Instance) -> bool:
    """Whether the frontier stays short, or its states few. Where leaps wrap, it would run along two cuts."""
    board, piece, rows = instance.board, instance.piece, instance.board.rows
    if instance.problem.connected and (piece is BISHOP or instance.cells <= 40):
        return False  # on the smallest boards, compiling the sweep of connected pieces would take longest
    if piece is BISHOP:
        return True
    leaps = len(steps(piece, board.lattice, slides=False))
    if board.wraps or any(move.slides for move in piece.moves) or leaps > 12:
        return False
    sizes = [size for move in piece.moves for size in (move.p, move.q)]
    longest = max(sizes) // math.gcd(*sizes)  # a common factor only cuts the board into smaller ones
    if instance.problem.total and longest <= 2 and leaps <= 8:  # each colour of a knight is a part of its own
        return True
    is_strip = len(rows(1)) == len(rows(2)) <= 6
    return instance.problem is INDEPENDENCE or (longest <= 2 if is_strip else longest == 1 and leaps <= 8)


def _by_shape(instance: AnyInstance) -> Route:
    if isinstance(instance, Instance):
        board, piece, problem, n = instance.board, instance.piece, instance.problem, instance.n
        is_rectangle = n and board in (SQUARE, rectangle(len(board.rows(n))))
        if (
            is_rectangle
            and piece is QUEEN
            and problem in (*_D, *_ID, *_LINKED)
            and (route := _queens_on_rectangle(instance))
        ):
            return route
        if (is_rectangle or board is TORUS) and piece is ROOK and problem in _D + _ID + _I:
            return _on_graph(CONSTRUCTIONS, instance)
        if _suits_the_sweep(instance):
            return _on_graph(SWEEP, instance)
        if _suits_the_leapers(instance):
            return _on_graph(LEAPERS, instance)
    return _on_graph(SWEEP if not instance.n and _is_narrow(instance) else GENERAL, instance)


def _is_narrow(instance: AnyInstance) -> bool:
    """Whether the sweep would have few states. That takes the whole graph, so only boards with no side are asked."""
    if not _CHEAP_CELLS // 2 < instance.cells <= MOST_CELLS:
        return False
    from puzzletables.engine.sweep.solver import log_states

    return log_states(instance) <= 20


def _suits_the_leapers(instance: Instance) -> bool:
    """That solver lays a whole board out in the plane."""
    is_leaper = not any(move.slides for move in instance.piece.moves)
    return is_leaper and instance.problem in _D + _ID and instance.n > 0 and not instance.board.wraps


def route_of(instance: AnyInstance) -> Route:
    """The route whatever the limits. A piece that moves like a named one has its route."""
    if isinstance(plain := instance.plain, Instance) and not instance.is_constrained:
        for board, piece, problems, route, sides in TABLE:
            if (board, piece) == (plain.board, plain.piece) and plain.problem in problems and plain.n in sides:
                return route
    return general_route(instance) if instance.is_constrained else _by_shape(plain)


def general_route(instance: AnyInstance) -> Route:
    return _on_graph(CONSTRAINED if instance.is_constrained else GENERAL, instance)


def _usual(instance: AnyInstance, count: bool) -> Route:
    route, every = route_of(instance), Sides(LARGEST_SIDE, 0)
    if route.theorem and not count:
        return replace(route, solver=route.theorem, limit=every, cheap=every)
    return route if route.counts or not count else replace(general_route(instance), by_second=route.by_second)


def guide_of(instance: AnyInstance, count: bool) -> str | None:
    """The module that goes before the route's solver, if any."""
    route = route_of(instance)
    if count and not route.counts:
        return route.solver.module
    return HEAD_START if instance.cells >= route.head_start else None


def _admits(route: Route, instance: AnyInstance, count: bool) -> bool:
    return route.limit.admits(instance.n, count)


def routes_for(instance: AnyInstance, count: bool) -> dict[str, Route]:
    """Every solver that takes the instance, by name. The usual one comes first."""
    routes = [_usual(instance, count)]
    routes += [route_of(instance)] * bool(routes[0].theorem)
    if instance.problem in _FIVE and not instance.is_constrained:
        routes += [_on_graph(GENERAL, instance)]
        routes += [_on_graph(SWEEP, instance)]
        routes += [_on_graph(LEAPERS, instance)] * (isinstance(instance, Instance) and _suits_the_leapers(instance))
        routes += [_on_graph(SECOND, instance)] * (instance.cells <= MOST_CELLS_OF_SECOND)
    taken: dict[str, Route] = {}
    for route in routes if _admits(routes[0], instance, count) else ():
        if _admits(route, instance, count):
            taken.setdefault(route.solver.name, route)
    return taken


def route_for(instance: AnyInstance, count: bool, solver: str | None = None) -> Route:
    """The route of an instance, or that of the solver so named. Refuses an instance that is past its limit."""
    if not _admits(route := _usual(instance, count), instance, count):
        raise InputError(_past_the_limit(instance, count))
    if solver is not None and spelt(solver) not in (routes := routes_for(instance, count)):
        raise InputError(f"no solver named {solver!r} takes {instance}; choose from: {', '.join(routes)}")
    return route if solver is None else routes[spelt(solver)]


def searcher_of(instance: Instance, insisted: bool = False) -> str | None:
    """The solver that makes a table's row in place of a theorem, so that the table tests the theorem."""
    route = route_of(instance)
    last = route.limit.value if insisted else _LAST_TESTED
    return route.solver.name if route.theorem and instance.n <= last else None


def _past_the_limit(instance: AnyInstance, count: bool) -> str:
    if not isinstance(instance, Instance) or not instance.n:
        return f"{instance.cells:,} cells are past the limit of {MOST_CELLS:,}"
    smaller = (replace(instance, n=n) for n in range(min(instance.n, MOST_CELLS + 1) - 1, 0, -1))
    most = next((one.n for one in smaller if _admits(_usual(one, count), one, count)), 0)
    what = f"{'counting' if count else 'solving'} {instance.board} {instance.piece} {instance.problem}"
    what += " with given or forbidden cells" * instance.is_constrained
    cause = "a larger board does not fit the solver's masks or memory" + "; count fewer sides" * count
    return f"side {instance.n} is past the limit of {most} for {what}: {cause}"


@dataclass(frozen=True)
class Confirmation:
    solver: Solver
    count: bool
    cheap: bool
    """Whether every run has it. Otherwise it takes a job of its own."""


def confirmation(instance: Instance, counted: bool, asked: bool) -> Confirmation | None:
    """What repeats a row: as much as every run can afford or, if the config has `asked`, all of it."""
    n, route = instance.n, _usual(instance, counted)
    if route.by_general.admits(n, counted):
        return Confirmation(GENERAL, counted, cheap=True)
    further = route.asked[0] if asked and n in route.asked[1] else None
    if further is GENERAL or (further and counted):
        return Confirmation(further, counted, cheap=False)
    by_second = route.by_second or _first_terms(instance)
    is_usual = n <= (route.symmetric or by_second.count)
    if counted and (is_usual or asked):
        return Confirmation(SECOND_SYMMETRIC if route.symmetric else SECOND, True, cheap=is_usual)
    if n <= route.by_general.value:
        return Confirmation(GENERAL, False, cheap=True)
    return Confirmation(SECOND, False, cheap=n <= by_second.value) if asked or n <= by_second.value else None


def _first_terms(instance: Instance) -> Sides:
    last = min(FIRST_TERMS, _last_side(instance.board, 40 if instance.problem.connected else _CHEAP_CELLS))
    return Sides(last, last)


def require_confirmable(instance: Instance) -> None:
    if (cells := instance.cells) > MOST_CELLS_OF_SECOND:
        raise InputError(
            f"side {instance.n} has {cells} cells, past the second solver's limit of {MOST_CELLS_OF_SECOND}"
        )
