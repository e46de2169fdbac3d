"""Seat queens so that each line holds as many as a demand says.

Each possible seat has a *weight*, and the *floor* is the product of the weights of any placement that meets the demand.
Multiplying the weights on a line of demand d by x multiplies every such product by x^d, so the floor stays known. Once
the weights on each line of a family add up to its demand, no placement's product exceeds 1, by the inequality of the
means. So a floor above 1 leaves no placement. Scaling the families in turn raises the floor, and brings the weights
near to the chances that a seat is taken.

Only sums, products and quotients are taken, in a fixed order, so every machine gets the same numbers.
"""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from puzzletables.compiled.jit import helper, in_place, inlined
from puzzletables.engine.special.queen_domination.lines import COLUMN, ROW, Words
from puzzletables.engine.special.queen_domination.seating import Batch

Reals = NDArray[np.float64]

_SURELY_ABOVE_ONE = 1.001
_ABOVE_E = 3.0
_WORTH_ANOTHER_ROUND = 1.1
_BATCH_STEPS = 50  # on the largest board a step takes milliseconds, and the clock is read between batches


@inlined
def _scale(seats: Words, weights: Reals, through: Words, demand: Words, factors: Reals, floor: float) -> float:
    """Make the weights on each line of one family add up to its demand. Returns the floor."""
    factors[:] = 0
    for i in range(len(seats)):
        factors[through[seats[i]]] += weights[i]
    for line in range(len(demand)):
        if demand[line]:
            if factors[line] == 0:
                return np.inf
            factors[line] = demand[line] / factors[line]
            for _ in range(demand[line]):
                floor *= factors[line]
    for i in range(len(seats)):
        weights[i] *= factors[through[seats[i]]]
    return floor


@helper
def _balance(
    seats: Words, weights: Reals, count: int, through: Words, demand: Words, factors: Reals, floor: float
) -> tuple[int, float]:
    """Scale until the floor hardly rises. Returns how many seats are left, or 0 if no placement is, and the floor."""
    before = 0.0
    while max(floor, before) > _WORTH_ANOTHER_ROUND * min(floor, before):  # only the very first round lowers it
        before = floor
        for family in range(4):
            floor = _scale(seats[:count], weights, through[family], demand[family], factors, floor)
            if floor > _SURELY_ABOVE_ONE:
                return 0, floor
        kept = 0
        for i in range(count):  # the other queens' weights multiply to less than e, so a light seat stays empty
            seats[kept], weights[kept] = seats[i], weights[i]
            kept += weights[i] * _ABOVE_E >= floor
        count = kept
    return count, floor


@in_place
def _advance(
    seated: int,
    seats: Words,
    weights: Reals,
    counts: Words,
    floors: Reals,
    queens: Words,
    through: Words,
    demand: Words,
    factors: Reals,
) -> tuple[int, int]:
    """Search until a batch is over, all queens are seated, or none is left to move (−1). Returns (seated, steps).

    Row i of the first four arrays is the state with i queens seated; `demand` is what the others must still meet.
    """
    for step in range(_BATCH_STEPS):
        own, weight = seats[seated], weights[seated]
        count, floor = counts[seated], floors[seated]
        if count:
            count, floor = _balance(own, weight, count, through, demand, factors, floor)
        if count == 0:
            seated -= 1
            if seated < 0:
                return seated, step + 1
            for family in range(4):
                demand[family, through[family, queens[seated]]] += 1
            continue

        # Seat a queen on the heaviest seat now; on coming back to this state, it stays empty.
        best = 0
        for i in range(count):
            best = i if weight[i] > weight[best] else best
        queens[seated], floors[seated + 1] = own[best], floor / weight[best]
        count -= 1
        own[best], weight[best], counts[seated], floors[seated] = own[count], weight[count], count, floor
        for family in range(4):
            demand[family, through[family, queens[seated]]] -= 1
        seated += 1
        kept = 0
        for i in range(count):
            seats[seated, kept], weights[seated, kept] = own[i], weight[i]
            is_wanted = True
            for family in range(4):
                is_wanted &= demand[family, through[family, own[i]]] > 0
            kept += is_wanted
        counts[seated] = kept
        if seated == len(queens):
            return seated, step + 1
    return seated, _BATCH_STEPS


def placement_batches(n: int, demand: Words) -> Iterator[Batch]:
    """Every placement that meets a demand, whose four families ask for the same number of queens."""
    r, c = np.divmod(np.arange(n * n), n)
    through = np.array([r, c, r + c, n - 1 - r + c])
    through = np.ascontiguousarray(through[:, np.take_along_axis(demand, through, axis=1).all(axis=0)])
    k, count = int(demand[ROW].sum()), through.shape[1]
    seats, weights = np.empty((k + 1, count), np.int64), np.empty((k + 1, count))
    counts, floors, queens = np.zeros(k + 1, np.int64), np.ones(k + 1), np.zeros(k, np.int64)
    seats[0], weights[0], counts[0] = np.arange(count), 1, count
    seated, left, factors = 0, demand.copy(), np.empty(2 * n - 1)
    while seated >= 0:
        seated, steps = _advance(seated, seats, weights, counts, floors, queens, through, left, factors)
        cells = zip(through[ROW, queens].tolist(), through[COLUMN, queens].tolist(), strict=True) if seated == k else ()
        yield [tuple(sorted(cells))] if seated == k else [], steps
