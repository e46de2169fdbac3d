"""Counting the ways to label a path of sides between two labelled corners, by meeting in the middle.

A *stock* is a bit mask of what is still to be used: bit x for the label x, and above the labels one bit for each side
sum. Two half paths that end in the same corner make a whole one exactly when each uses what the other leaves.
A stock's *mirror* has its labels in reverse order, so that one shift finds all pairs of labels with a given sum.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from puzzletables.compiled.bits import lowest_bit, popcount, scatter, without_lowest
from puzzletables.compiled.jit import helper, inlined, kernel

Integers = NDArray[np.int64]

_STOCK, _MIRROR, _CORNER, _SIDE = range(4)  # the columns of the stack of unfinished half paths
_BATCH = 1 << 15  # halves are looked up in batches, so that cache misses overlap; one step adds at most 2n³


@inlined
def _partners(stock: int, mirror: int, labels: int, pair_sum: int) -> int:
    """The labels x in stock for which pair_sum − x is in stock too."""
    shift = labels - 1 - pair_sum
    if abs(shift) >= labels:
        return 0
    return stock & ((1 << labels) - 1) & (mirror >> shift if shift >= 0 else mirror << -shift)


@inlined
def _push(stack: Integers, height: int, stock: int, mirror: int, corner: int, side: int) -> int:
    stack[height, _STOCK], stack[height, _MIRROR] = stock, mirror
    stack[height, _CORNER], stack[height, _SIDE] = corner, side
    return height + 1


@helper
def _walk(
    stack: Integers, height: int, goal: int, sums: Integers, choices: Integers, leftovers: Integers, found: int
) -> tuple[int, int]:
    """Extend the stacked paths to the corner `goal`, and append the stock that each leaves to `leftovers`.

    Side i may take the sums whose bits are in `choices[i]`. The walk pauses when `leftovers` is nearly full.
    It returns the new height of the stack, and the new number found.
    """
    labels, last = 2 * len(sums), len(choices) - 1
    room = len(leftovers) - labels * len(sums) ** 2
    while height > 0 and found < room:
        height -= 1
        stock, mirror = stack[height, _STOCK], stack[height, _MIRROR]
        corner, side = stack[height, _CORNER], stack[height, _SIDE]
        open_sums = choices[side] & (stock >> labels)
        while open_sums:
            chosen = lowest_bit(open_sums)
            open_sums = without_lowest(open_sums)
            rest, pair_sum = stock ^ (1 << (labels + chosen)), sums[chosen] - corner
            if side == last:  # only a half of a single side comes here
                middle = pair_sum - goal
                if 0 <= middle < labels and (stock >> middle) & 1:
                    leftovers[found] = rest ^ (1 << middle)
                    found += 1
                continue
            next_corners = _partners(stock, mirror, labels, pair_sum)
            if side < last - 1:
                while next_corners:
                    following = lowest_bit(next_corners)
                    next_corners = without_lowest(next_corners)
                    middle = pair_sum - following
                    if middle != following:
                        taken = (1 << following) | (1 << middle)
                        mirrored = (1 << (labels - 1 - following)) | (1 << (labels - 1 - middle))
                        height = _push(stack, height, rest ^ taken, mirror ^ mirrored, following, side + 1)
                continue
            # The corner before the goal settles two midpoints, so both sides are tested at once.
            closing_sums = choices[last] & (rest >> labels)
            while closing_sums:
                closing = lowest_bit(closing_sums)
                closing_sums = without_lowest(closing_sums)
                closing_pair_sum = sums[closing] - goal
                fitting = next_corners & _partners(stock, mirror, labels, closing_pair_sum)
                while fitting:
                    following = lowest_bit(fitting)
                    fitting = without_lowest(fitting)
                    taken = (1 << following) | (1 << (pair_sum - following)) | (1 << (closing_pair_sum - following))
                    leftovers[found] = rest ^ taken ^ (1 << (labels + closing))
                    found += popcount(taken) == 3  # kept only if the three labels differ
    return height, found


@inlined
def _slot(table: Integers, stock: int) -> int:
    """Where a stock is, or belongs, in an open-addressed table whose size is a power of two. Zero marks a gap."""
    size = len(table)
    slot = (scatter(0, stock) >> (64 - lowest_bit(size))) & (size - 1)
    while (table[slot] != 0) & (table[slot] != stock):
        slot = (slot + 1) & (size - 1)
    return slot


@helper
def _tally(table: Integers, ways: NDArray[np.int32], leftovers: Integers, stored: int) -> None:
    for i in range(stored):
        slot = _slot(table, leftovers[i])
        table[slot] = leftovers[i]
        ways[slot] += 1


@helper
def _matches(table: Integers, ways: NDArray[np.int32], shared: int, leftovers: Integers, found: int) -> int:
    """How many pairs of a tallied half and one of these halves use up the shared stock between them."""
    pairs = 0
    for i in range(found):
        slot = _slot(table, shared ^ leftovers[i])
        if table[slot]:
            pairs += ways[slot]
    return pairs


@kernel
def count_paths(
    start: int, end: int, stock: int, sums: Integers, outward: Integers, inward: Integers, leftovers: Integers
) -> int:
    """The labellings of a path from the corner `start` to the corner `end` that use up the stock.

    `outward` has the choices of sums for the first sides, counted from `start`, and `inward` those of the other
    sides, counted from `end`. Neither may be empty. The outward halves are held in `leftovers`, as many at a time as
    fit, and the inward halves are walked once for each such load. It must be no shorter than a batch.
    """
    labels = 2 * len(sums)
    outward_stack = np.empty((labels * len(sums) ** 2, 4), dtype=np.int64)
    inward_stack = np.empty((labels * len(sums) ** 2, 4), dtype=np.int64)
    batch = np.empty(_BATCH, dtype=np.int64)
    zero: Any = np.int64(0)  # a literal 0 would have the helpers compiled twice
    paths = 0
    for meeting in range(labels):
        if not (stock >> meeting) & 1:
            continue
        shared, mirror = stock ^ (1 << meeting), zero
        for label in range(labels):
            mirror |= ((shared >> label) & 1) << (labels - 1 - label)

        waiting, stored = _push(outward_stack, zero, shared, mirror, start, zero), zero
        while waiting:
            waiting, stored = _walk(outward_stack, waiting, meeting, sums, outward, leftovers, stored)
            if stored:
                size = 2
                while size < (4 if stored < 1 << 21 else 2) * stored:  # sparse, unless memory matters
                    size *= 2
                table, ways = np.zeros(size, dtype=np.int64), np.zeros(size, dtype=np.int32)
                _tally(table, ways, leftovers, stored)
                stored = zero
                height = _push(inward_stack, zero, shared, mirror, end, zero)
                while height:
                    height, found = _walk(inward_stack, height, meeting, sums, inward, batch, zero)
                    paths += _matches(table, ways, shared, batch, found)
    return paths
