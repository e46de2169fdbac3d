"""A second count of the most independent rooks on the triangle, whose states are the occupied lines.

It uses no symmetry, and stores every state. docs/methods/second-solver.md has the argument.
"""

from collections import defaultdict
from dataclasses import replace

import numpy as np

from puzzletables.core.giving_up import GaveUp, check_time
from puzzletables.families.placements.solvers.batches import solver
from puzzletables.families.placements.solvers.interface import Instance, Outcome, Request, Start

Group = tuple[int, int, int]
"""The sum of the occupied b lines, that of the c lines, and the number of rooks."""
States = tuple[np.ndarray, np.ndarray]
"""Sorted words, with the b lines in the lower half and the c lines in the upper, and the number of ways to each."""

_HALF = 32
_BIT_SUMS = (np.arange(1 << 16)[:, None] >> np.arange(16) & 1) @ np.arange(16, dtype=np.int16)

start = solver.start


def _least_sums(words: np.ndarray, missing: int) -> np.ndarray:
    """What the b and c lines add up to if the missing rooks take the lowest free ones."""
    halves = words.view(np.uint32).copy()
    for _ in range(missing):
        halves |= halves + 1
    upper = halves >> 16
    sums = _BIT_SUMS[halves & 0xFFFF] + _BIT_SUMS[upper] + 16 * np.bitwise_count(upper).astype(np.int64)
    return sums[::2] + sums[1::2]


def _merged(sources: list[tuple[States, int]]) -> States:
    """Each source gains some lines, where it has none of them."""
    parts = []
    for (words, ways), lines in sources:
        is_free = words & np.uint64(lines) == 0
        parts.append((words[is_free] | np.uint64(lines), ways[is_free]))
    words, ways = map(np.concatenate, zip(*parts, strict=True))
    if int(ways.max(initial=0)) * len(sources) >= 1 << 64:
        raise GaveUp("memory")
    order = words.argsort(kind="stable")
    words, ways = words[order], ways[order]
    firsts = np.flatnonzero(np.concatenate([[True], words[1:] != words[:-1]])[: len(words)])
    return words[firsts], np.add.reduceat(ways, firsts)


def _past_line(layer: dict[Group, States], n: int, k: int, a: int, deadline: float) -> dict[Group, States]:
    """The next layer, in which line a is empty or has a rook. It empties the old one."""
    steps: dict[Group, list[tuple[Group, int]]] = defaultdict(list)
    for group in layer:
        sum_b, sum_c, rooks = group
        steps[group].append((group, 0))
        for b in range(n - a) if rooks < k else ():
            c = n - 1 - a - b
            steps[sum_b + b, sum_c + c, rooks + 1].append((group, 1 << b | 1 << _HALF + c))
    following = {}
    for group in sorted(steps, reverse=True):  # no step lowers a group, so an old one can go after its own turn
        check_time(deadline)
        sum_b, sum_c, rooks = group
        if (missing := k - rooks) <= a:
            words, ways = _merged([(layer[source], lines) for source, lines in steps[group]])
            least_a = rooks * (n - 1) - sum_b - sum_c + sum(range(missing))
            if (kept := least_a + _least_sums(words, missing) <= k * (n - 1)).any():
                following[group] = words[kept], ways[kept]
        layer.pop(group, None)
    return following


def total(n: int, k: int, deadline: float = np.inf) -> int:
    """The placements of k independent rooks on the triangle of side n ≤ 32."""
    layer = {(0, 0, 0): (np.zeros(1, np.uint64), np.ones(1, np.uint64))}
    for a in reversed(range(n)):
        layer = _past_line(layer, n, k, a, deadline)
    return sum(sum(ways.tolist()) for _, ways in layer.values())


def search(instance: Instance, start: Start, request: Request) -> Outcome:
    """If the witness is not optimal, the search over cells finds a better one."""
    n, k = instance.n, len(start.witness)
    try:
        if request.share or total(n, k + 1, request.deadline):
            return solver.search(instance, start, request)
        counted = total(n, k, request.deadline)
    except GaveUp as stop:
        return Outcome(gave_up=stop.cause)
    except MemoryError:
        return Outcome(gave_up="memory")
    symmetric = solver.search(instance, start, request, whole=False)
    return replace(symmetric, total=counted, stabilisers=counted + symmetric.stabilisers)
