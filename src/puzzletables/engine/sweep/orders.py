"""The order in which to sweep a connected graph. No value or count depends on it.

After some steps a vertex is *split* if both decided and undecided ones reach it. Two decided ones that the same
undecided ones reach need one bit of a state between them, and so do two undecided ones that the same decided ones
reach. The number of bits that are needed is the *width*, and the states grow exponentially with it. A witness depends
on the order, so `quick_order` uses only whole numbers.
"""

from collections.abc import Iterator, Sequence
from itertools import chain, combinations

import numpy as np

from puzzletables.core.giving_up import check_time

Reach = Sequence[Sequence[int]]
"""For each vertex its neighbours and itself."""
CUTS = 48
"""An order is measured after this many of its steps."""
NARROW = 32
"""An order of the graph's own is not worth improving if it is no wider than this, or has at most twice as many
vertices. Without one, the order of the numbers must do four times as well."""


def _labels(count: int) -> np.ndarray:
    """A sum of these, which wraps round, stands for a set of vertices. A clash would cost only time."""
    return np.random.PCG64(0).random_raw(count)


def _width(later: np.ndarray, whole: np.ndarray, undecided: np.ndarray) -> np.ndarray:
    """The last axis has, for each vertex, the labels of the undecided ones that reach it; `whole` has those of all."""
    undecided = undecided.take(range(len(whole)), axis=-1, mode="clip")  # the other colour has nearly the same order
    split = np.sort(np.where(undecided, whole - later, later) * ((later != whole) & (later != 0)))
    return (split[..., 1:] != split[..., :-1]).sum(axis=-1) + (split[..., 0] != 0)


def widths(reach: Reach, orders: Sequence[Sequence[int]]) -> list[list[int]]:
    """For each order, its widths at even intervals. `reach` may also lead to other things than vertices."""
    sources, targets = np.repeat(range(len(reach)), list(map(len, reach))), np.fromiter(chain(*reach), np.int64)
    labels, columns, found = _labels(len(reach))[sources], targets.max() + 1, []
    for order in orders:
        cut, sums = np.argsort(order) * CUTS // len(reach), np.zeros(CUTS * columns, np.uint64)
        np.add.at(sums, (CUTS - 1 - cut[sources]) * columns + targets, labels)
        later = sums.reshape(CUTS, -1).cumsum(axis=0)
        found.append(_width(later, later[-1], cut >= np.arange(CUTS)[::-1, None]).tolist())
    return found


def _cost(its: list[int]) -> int:
    """About the sum of √2 to the power of each width."""
    return sum(2 + width % 2 << width // 2 for width in its)


def _spread(reach: Reach, seeds: Sequence[int]) -> dict[int, int]:
    """Breadth first from the seeds: each vertex in turn, with the one that led to it."""
    parents, queue = {seed: seed for seed in seeds}, list(seeds)
    for vertex in queue:
        if len(parents) == len(reach):  # on a dense graph that is soon
            break
        queue += (fresh := [other for other in reach[vertex] if other not in parents])
        parents |= dict.fromkeys(fresh, vertex)
    return parents


def _greedy(reach: Reach, first: int) -> list[int]:
    """Next to what is decided, take the vertex that splits the fewest more. Of equals, take the one met last."""
    size, around, degrees = len(reach), [np.array(its) for its in reach], np.array([len(its) for its in reach])
    growth, undecided = degrees.copy(), degrees.copy()
    met, order, far = np.full(size, 4 * size**2), [first], 8 * size**2
    for step in range(1, size):
        met[order[-1]], near = far, around[order[-1]]
        for vertex in near[undecided[near] == degrees[near]]:
            growth[around[vertex]] -= 1
        undecided[near] -= 1
        for vertex in near[undecided[near] == 1]:
            growth[around[vertex]] -= 1
        met[near[met[near] < far]] = -step
        order.append(int((growth * size + met).argmin()))
    return order


def _by_branches(parents: dict[int, int]) -> list[int]:
    """Depth first through a spanning tree, the smaller branches first. On a tree the width is then logarithmic."""
    (root, *others), sizes = parents, dict.fromkeys(parents, 1)
    for vertex in others[::-1]:
        sizes[parents[vertex]] += sizes[vertex]
    place, free = {root: 0}, {root: sizes[root]}
    for vertex in sorted(others, key=lambda one: -sizes[one]):
        free[vertex] = free[parents[vertex]]
        place[vertex] = free[parents[vertex]] = free[vertex] - sizes[vertex]
    return sorted(place, key=place.__getitem__)


def _candidates(reach: Reach) -> Iterator[list[int]]:
    """A *corner* is far from the corners before it. A shortest path between two often runs along a side of a board."""
    corners, trees, nearest = [], [], np.zeros(len(reach), np.int64)
    for _ in range(3):
        corners.append(min(range(len(reach)), key=lambda one: (-nearest[one], len(reach[one]))))
        trees.append(parents := _spread(reach, corners[-1:]))
        distance = np.zeros_like(nearest)
        for vertex, parent in parents.items():
            distance[vertex] = distance[parent] + 1
        nearest = np.minimum(nearest, distance) if nearest.any() else distance
    yield from (list(trees[1]), _by_branches(trees[1]), _greedy(reach, corners[1]))
    for one, other in combinations(range(3), 2):
        path = [corners[other]]
        while path[-1] != corners[one]:
            path.append(trees[one][path[-1]])
        yield list(_spread(reach, path))


def quick_order(reach: Reach, is_own: bool) -> list[int]:
    """The best of a few orders. If the vertices come in the graph's own order, another must be clearly better.

    The maker of a graph knows what the width does not show, such as where the weights of the sweep prune most.
    """
    own, narrow = list(range(len(reach))), NARROW if is_own else NARROW // 4
    if len(own) <= 2 * narrow or max(widths(reach, [own])[0]) <= narrow:
        return own
    orders = [own, *_candidates(reach)]
    costs = list(map(_cost, widths(reach, orders)))
    is_clear = not is_own or 5 * costs[0].bit_length() > 6 * min(costs).bit_length()
    return orders[costs.index(min(costs))] if is_clear else own


def beamed_order(reach: Reach, beam: int, deadline: float) -> list[int] | None:
    """An order that is clearly better than the one given, if a search that keeps `beam` beginnings finds one."""
    size, labels = len(reach), _labels(len(reach))
    given = np.zeros((size, max(map(max, reach)) + 1), np.uint64)
    for one, its in enumerate(reach):
        given[one, list(its)] = labels[one]
    whole = given.sum(axis=0)
    later, costs, begun = whole[None], np.zeros(1), np.zeros((1, 0), np.int64)
    for _ in reach:
        check_time(deadline)
        kept, vertex = np.nonzero(undecided := (begun[:, :, None] != np.arange(size)).all(axis=1))
        undecided = undecided[kept] & (vertex[:, None] != np.arange(size))
        longer = costs[kept] + 1.5 ** _width(later[kept] - given[vertex], whole, undecided)
        best = longer.argsort(kind="stable")
        decided = labels[begun].sum(axis=1)[kept] + labels[vertex]
        best = best[np.sort(np.unique(decided[best], return_index=True)[1])[:beam]]
        later, costs = later[kept[best]] - given[vertex[best]], longer[best]
        begun = np.column_stack([begun[kept[best]], vertex[best]])
    before, after = map(_cost, widths(reach, [range(size), begun[0].tolist()]))
    return begun[0].tolist() if 3 * after < 2 * before else None
