"""Rook domination on the triangle: refute k = 1, 2, … rooks, deciding lines first, until the construction is met."""

from functools import partial

from puzzletables.engine.instance import Instance
from puzzletables.engine.search.contract import Outcome, Request, Start
from puzzletables.engine.search.tally import Tally, by_sizes
from puzzletables.engine.special.rook_domination.construction import construction
from puzzletables.engine.special.rook_domination.counting import count_placements
from puzzletables.engine.special.rook_domination.weights import Pool, new_pool


def start(instance: Instance, deadline: float) -> Start:
    """The bound holds because a rook dominates exactly 2n − 1 of the n(n + 1)/2 cells."""
    n = instance.n
    return Start(construction(n), -(-n * (n + 1) // (4 * n - 2)), "counting bound")


def _visit(pool: Pool, tally: Tally[Instance]) -> None:
    """A size below the construction's is refuted by counting its placements, which tests the theorem."""
    known = construction(pool.n)
    if tally.size == len(known):
        tally.meet(known, copies=0)
    if tally.size < len(known) or tally.request.count:
        count_placements(pool, tally)
    if tally.size < len(known) and tally.total:
        raise AssertionError(f"{tally.instance}: {tally.size} rooks dominate, fewer than the theorem allows")


def search(instance: Instance, start: Start, request: Request) -> Outcome:
    return by_sizes(instance, start, request, partial(_visit, new_pool(instance.n)))
