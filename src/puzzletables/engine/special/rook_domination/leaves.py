"""Run the search over lines, and teach its pool with the LP at each leaf."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from puzzletables.core.giving_up import check_time
from puzzletables.engine.instance import Instance
from puzzletables.engine.search.tally import Tally
from puzzletables.engine.special.rook_domination.line_search import (
    EXHAUSTED,
    FOUND,
    FREE,
    OCCUPIED,
    new_stack,
    next_leaf,
)
from puzzletables.engine.special.rook_domination.weights import Pool, learn, refutation


@dataclass(frozen=True)
class Leaf:
    """Stands for the placements that have a rook on every occupied line, and rooks on allowed lines only."""

    unit: tuple[int, int, int]
    occupied: np.ndarray
    """0 or 1, by line number."""
    allowed: np.ndarray
    """True or False, by line number."""
    independent: bool = False
    """Whether it stands only for those with no two rooks on one line."""


def list_units(n: int, rooks: int, symmetry: bool = True) -> np.ndarray:
    """The lowest free line of each direction, a row per unit.

    k rooks cannot occupy all of the lines 0..k. Each of the n − x cells of a free line x needs an occupied line of its
    own in another direction, so n − x ≤ 2k. The symmetries permute the directions, so every placement has an image in
    which the three lowest free lines are in ascending order.
    """
    lines = np.arange(max(n - 2 * rooks, 0), rooks + 1)
    a, b, c = np.ix_(lines, lines, lines)
    return np.ascontiguousarray(lines[np.argwhere((a <= b) & (b <= c) | (not symmetry))])


def leaves(
    pool: Pool,
    rooks: int,
    units: np.ndarray,
    deadline: float,
    independent: bool = False,
    reach: Callable[[int], None] | None = None,
) -> Iterator[Leaf]:
    """The leaves that no weighting refutes. Every dominating placement of the units belongs to exactly one.

    `reach` is told the row of a unit when all the leaves before it have been yielded, and none of its own.
    """
    n = pool.n
    stack, cursor = new_stack(n, pool.weight), np.zeros(2, np.int64)
    while True:
        check_time(deadline)
        opened = cursor[0]
        status = next_leaf(stack, rooks * pool.weight[-1], units, cursor)
        if status == EXHAUSTED:
            return
        if reach and cursor[0] > opened:
            reach(int(cursor[0]) - 1)
        if status == FOUND:
            states = stack.states[cursor[1]]
            occupied = (states == OCCUPIED).astype(np.int64)
            if (weighting := refutation(n, occupied, rooks)) is None:
                yield Leaf(tuple(units[cursor[0] - 1].tolist()), occupied, states != FREE, independent)
            else:
                learn(pool, weighting)


def wanted_leaves(pool: Pool, tally: Tally[Instance]) -> Iterator[Leaf]:
    """The leaves of the units that a tally wants. It is told how far they have come."""
    units = list_units(pool.n, tally.size, tally.request.symmetry)
    wanted = list(filter(tally.wants, range(len(units))))

    def reach(row: int) -> None:
        tally.reach(wanted[row], wanted[row] / len(units))

    return leaves(
        pool, tally.size, units[wanted], tally.request.deadline, tally.instance.problem.independent, reach=reach
    )
