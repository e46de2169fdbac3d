"""Count the minimum placements, leaf by leaf, and those among them that have a symmetry."""

from collections.abc import Iterator
from functools import partial
from itertools import count, permutations
from operator import itemgetter

import numpy as np

from puzzletables.core.boards import triangle_cell
from puzzletables.core.geometry import Placement
from puzzletables.core.giving_up import GaveUp, check_time
from puzzletables.engine.instance import Instance
from puzzletables.engine.search.tally import Tally
from puzzletables.engine.special.rook_domination import LARGEST_COUNTED
from puzzletables.engine.special.rook_domination.leaf_count import (
    ENTRY,
    FRAME,
    LATE,
    TOO_MANY,
    Descent,
    count_leaf,
)
from puzzletables.engine.special.rook_domination.leaves import Leaf, wanted_leaves
from puzzletables.engine.special.rook_domination.weights import Pool, lane_rows

Coordinates = tuple[int, ...]
_, *SYMMETRIES = permutations(range(3))
MEMO_BITS = 22  # 128 MiB


class LeafCounter:
    """The arrays that `count_leaf` works in, kept from one leaf to the next."""

    def __init__(self, pool: Pool, rooks: int, deadline: float) -> None:
        if pool.n > LARGEST_COUNTED:
            raise GaveUp("memory")
        self.pool, self.rooks, self.deadline = pool, rooks, float(deadline)
        self.frames, self.rooms = np.zeros(rooks + 1, FRAME), lane_rows(rooks + 1)
        self.memo, self.stamps = np.zeros(1 << min(rooks + 9, MEMO_BITS), ENTRY), count(1)
        bits = 1 << np.arange(pool.n, dtype=np.int64)
        self.bits = np.array([bits, bits, bits[::-1]])

    def _descend(self, leaf: Leaf, kept: np.ndarray) -> tuple[int, int]:
        """Descend the direction with the most occupied lines. Return it, and the number of placements."""
        n, weight = self.pool.n, self.pool.weight
        lines = np.array([leaf.occupied, leaf.allowed]).reshape(2, 3, n)
        first = int(lines[0].sum(axis=1).argmax())
        order = [first, (first + 1) % 3, (first + 2) % 3]
        occupied, allowed = map(tuple, (lines[:, order] * self.bits).sum(axis=2).tolist())
        open_lines, shared = (allowed, (0, 0, 0)) if leaf.independent else (occupied, allowed)
        self.frames[0] = (*open_lines, n, 0, 0, 0)  # above every line
        self.rooms[0] = np.maximum(self.rooks * weight[-1] - leaf.occupied @ weight[:-1], -1)
        stamp = next(self.stamps)
        descent = Descent(n, first, occupied, shared, weight, self.frames, self.rooms, self.memo, stamp, kept)
        found = count_leaf(descent, self.deadline)
        if found in (LATE, TOO_MANY):
            raise GaveUp("time" if found == LATE else "memory")
        return first, found

    def count(self, leaf: Leaf) -> int:
        return self._descend(leaf, np.zeros((0, self.rooks, 2), np.int64))[1]

    def placements(self, leaf: Leaf) -> Iterator[Placement]:
        kept = np.zeros((self.count(leaf), self.rooks, 2), np.int64)
        first, _ = self._descend(leaf, kept)
        cells = np.roll(np.dstack([kept, self.pool.n - 1 - kept.sum(axis=2)]), first, axis=2)
        return (tuple(triangle_cell(a, b) for a, b, _ in rooks.tolist()) for rooks in cells)


def count_symmetric(n: int, leaf: Leaf, rooks: int, symmetry: Coordinates, deadline: float) -> int:
    """How many of the leaf's placements a permutation of the directions maps to themselves.

    Such a placement is a union of orbits of cells. As `rooks` is the minimum, it needs them all for the leaf's lines.
    """
    turn = list(symmetry)
    occupied, allowed = leaf.occupied.reshape(3, n), leaf.allowed.reshape(3, n)
    occupied, allowed = occupied | occupied[turn] | occupied[turn][turn], allowed & allowed[turn] & allowed[turn][turn]
    if (occupied & ~allowed).any():
        return 0
    image = itemgetter(*symmetry)

    def extend(empty: list[set[int]], usable: list[set[int]], left: int, tried: frozenset[Coordinates]) -> int:
        # The rooks left have `left` coordinates in each direction, and these add up to left × (n − 1).
        spares, index_sum = 3 * left - sum(map(len, empty)), left * (n - 1) - sum(map(sum, empty))
        if max(map(len, empty)) > left or not 0 <= index_sum <= spares * (n - 1):
            return 0
        if not any(empty):
            return int(left == 0)
        check_time(deadline)
        # The lines that a reflection keeps in place are the hardest to serve: a pair of rooks takes only one.
        d = max((d for d in range(3) if empty[d]), key=lambda d: (symmetry[d] == d, max(empty[d])))
        second, third = (empty[e] if len(empty[e]) == left else usable[e] for e in ((d + 1) % 3, (d + 2) % 3))
        x, found = max(empty[d]), 0
        for y in second:
            if n - 1 - x - y in third and (cell := ((x, y, n - 1 - x - y) * 2)[3 - d : 6 - d]) not in tried:
                cells = {cell, image(cell), image(image(cell))}
                tried |= cells  # this branch counts every placement that has this orbit
                served = list(map(set, zip(*cells, strict=True)))
                if leaf.independent and any(len(lines) < len(cells) for lines in served):
                    continue
                rest = list(map(set.difference, usable, served)) if leaf.independent else usable
                found += extend(list(map(set.difference, empty, served)), rest, left - len(cells), tried)
        return found

    empty, usable = ([set(np.flatnonzero(lines).tolist()) for lines in kind] for kind in (occupied, allowed))
    return extend(empty, usable, rooks, frozenset())


def count_placements(pool: Pool, tally: Tally[Instance]) -> None:
    """The share's part of the placements of the tally's size. No smaller size may have any."""
    n, rooks, request = pool.n, tally.size, tally.request
    counter = None
    for leaf in wanted_leaves(pool, tally):
        counter = counter or LeafCounter(pool, rooks, request.deadline)
        if found := counter.count(leaf):
            symmetric = sum(
                count_symmetric(n, leaf, rooks, symmetry, request.deadline)
                for symmetry in SYMMETRIES
                if tuple(leaf.unit[d] for d in symmetry) == leaf.unit
            )
            copies = len(set(permutations(leaf.unit))) if request.symmetry else 1
            tally.add(copies * found, copies * (found + symmetric), partial(counter.placements, leaf))
