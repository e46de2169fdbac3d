"""Exact search for independent sets of a given size, bounded by covering the free cells with cliques."""

import numpy as np

from puzzletables.compiled.bits import highest_bit, lowest_bit
from puzzletables.compiled.jit import in_place
from puzzletables.engine.general.walk import BEATEN, Walk, enters, must_pause, record


@in_place
def search_independent(reach: np.ndarray, walk: Walk, placed: int) -> int:
    """Go on recording independent sets, from the node with `placed` pieces."""
    words, size = reach.shape[1], len(walk.pieces)
    free, untried, joinable = walk.candidates, walk.branches, walk.branches[size + 1]
    while placed >= 0 and not must_pause(walk, placed):
        w = words - 1
        while w >= 0 and untried[placed, w] == 0:
            w -= 1
        if w < 0:
            placed -= 1
            continue
        bit = highest_bit(untried[placed, w])
        untried[placed, w] ^= 1 << bit
        piece = 64 * w + bit
        if not enters(walk, placed, piece):
            continue
        placed += 1
        any_free = 0
        for w in range(words):
            untried[placed, w] = free[placed, w] = free[placed - 1, w] & ~reach[piece, w]
            any_free |= free[placed, w]
        if placed == size:
            if any_free:
                return BEATEN
            record(walk)
        # A clique holds one piece at most. So take away one clique fewer than there are pieces to place:
        # some piece must stand on a cell that remains.
        for _ in range(size - placed - 1):
            for w in range(words):
                joinable[w] = untried[placed, w]
            for w in range(words):
                while joinable[w]:
                    bit = lowest_bit(joinable[w])
                    untried[placed, w] ^= 1 << bit
                    joinable[w] ^= 1 << bit
                    for v in range(w, words):
                        joinable[v] &= reach[64 * w + bit, v]
    return placed
