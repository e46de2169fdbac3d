"""The stages put together: the units of an exact search, the placements in one, and a probe of regular boxes."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from math import inf

import numpy as np

from puzzletables.core.geometry import Placement
from puzzletables.core.giving_up import GaveUp, check_time
from puzzletables.engine.special.queen_domination.cases import Box
from puzzletables.engine.special.queen_domination.lines import ANTIDIAGONAL, DIAGONAL, OCCUPIED
from puzzletables.engine.special.queen_domination.tight.branching import leaf_batches, root
from puzzletables.engine.special.queen_domination.tight.nodes import MAIN_DIAGONAL, Flags, Node, flags
from puzzletables.engine.special.queen_domination.tight.spares import demands
from puzzletables.engine.special.queen_domination.tight.weights import placement_batches

_UNIT_DEPTH = 6
_PROBE_SPARES = 6
_PROBE_BATCHES = 30


def units(n: int, k: int, box: Box, *, independent: bool, symmetry: bool, deadline: float = inf) -> list[Node]:
    """The nodes a few branchings below the box. A search with more queens is larger, and is cut finer."""
    depth = _UNIT_DEPTH if 2 * k <= n else 2 * _UNIT_DEPTH
    found: list[Node] = []
    for nodes, _ in leaf_batches(root(box), k, n - k, independent=independent, symmetry=symmetry, depth=depth):
        check_time(deadline)
        found += list(nodes.copy())
    return found


def placements(
    n: int, k: int, node: Node, *, independent: bool, symmetry: bool, deadline: float = inf
) -> Iterator[list[Placement]]:
    """The dominating sets of k queens that agree with a node, in batches that may be empty."""
    for covers, _ in leaf_batches(node, k, n - k, independent=independent, symmetry=symmetry):
        yield []
        for cover in flags(covers):
            yield []
            for demand in demands(n, k, cover, independent, deadline=deadline):
                yield from (found for found, _ in placement_batches(n, demand))


def precedence(n: int, placement: Placement) -> tuple[bool, list[bool], list[bool], Placement]:
    """The order within a class. Symmetry reduction never discards the least member."""
    rows, columns = (_outside_in(n, set(lines)) for lines in zip(*placement, strict=True))
    return len(columns) > len(rows), columns, rows, placement


def _outside_in(n: int, occupied: set[int]) -> list[bool]:
    """Whether each row, or column, of the box is occupied: the first, the last, the second, and so on."""
    free = [line for line in range(n) if line not in occupied]
    span = range(free[0], free[-1] + 1)
    return [line in occupied for line in sorted(span, key=lambda line: min(line - span[0], span[-1] - line))]


def _spaced_covers(n: int, k: int, deadline: float) -> Iterator[tuple[int, Flags]]:
    """The covers of square grids of every second line, one of each class, each after its number of spares."""
    for free in range(max(n - k, 2), (n + 1) // 2 + 1):
        side, seen = 2 * free - 1, set()
        between = sum(1 << line for line in range(1, side, 2))
        for nodes, _ in leaf_batches(
            root(Box(side, side), between, between), k, free, independent=False, symmetry=False
        ):
            check_time(deadline)
            for cover in flags(nodes):
                rising = np.flatnonzero(cover[OCCUPIED + ANTIDIAGONAL]) - (side - 1)
                falling = np.flatnonzero(cover[OCCUPIED + DIAGONAL]) - MAIN_DIAGONAL
                # The symmetries of the grid mirror either kind of diagonal about the centre, and exchange the kinds.
                shape = frozenset(min(tuple(kind), tuple(-kind[::-1])) for kind in (rising, falling))
                if shape not in seen:
                    seen.add(shape)
                    yield 4 * k - 2 * (n - free) - len(rising) - len(falling), cover


def spaced_placement(n: int, k: int, independent: bool, deadline: float) -> Placement | None:
    """A dominating set that occupies all rows and columns outside a square grid of every second line, if one is met.

    The cells left are of one colour, so their covers are few. Those with the fewest spares are the quickest to try.
    """
    with suppress(GaveUp):
        covers = (pair for pair in _spaced_covers(n, k, deadline) if pair[0] <= _PROBE_SPARES)
        for _, cover in sorted(covers, key=lambda pair: pair[0]):
            check_time(deadline)
            for demand in demands(n, k, cover, independent, keep_free=False, deadline=deadline):
                for found, _ in islice(placement_batches(n, demand), _PROBE_BATCHES):
                    if found:
                        return found[0]
                    check_time(deadline)
    return None
