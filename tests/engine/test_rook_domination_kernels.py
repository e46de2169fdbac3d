"""Each stage of the solver against a slow, obvious one."""

import math
import random
from itertools import combinations, permutations, product

import highspy
import numpy as np
import pytest

from puzzletables.core.giving_up import GaveUp
from puzzletables.engine.instance import instance_named
from puzzletables.engine.special.rook_domination import LARGEST_COUNTED, LARGEST_SEARCHED, solver
from puzzletables.engine.special.rook_domination.counting import LeafCounter
from puzzletables.engine.special.rook_domination.leaves import Leaf, leaves, list_units
from puzzletables.engine.special.rook_domination.line_search import (
    EXHAUSTED,
    FOUND,
    FREE,
    OCCUPIED,
    _pair,
    new_stack,
    next_leaf,
)
from puzzletables.engine.special.rook_domination.weights import (
    LANES,
    lane_rows,
    learn,
    new_pool,
    refutation,
)

NO_UNITS = np.zeros((0, 3), np.int64)


def cells_of(n):
    """Each cell as the numbers of its three lines."""
    return [(a, n + b, 3 * n - 1 - a - b) for a in range(n) for b in range(n - a)]


def lines_of(n, placement):
    return {line for row, column in placement for line in (column, n + row - column, 3 * n - 1 - row)}


def indicator(n, lines):
    return np.array([line in lines for line in range(3 * n)], np.int64)


def raw_leaves(n, weight, limits, units, root=None):
    """The kernel's leaves as (free, occupied), without the LP."""
    stack, cursor = new_stack(n, weight), np.array([0, bool(root)])
    if root:
        free, decided = set(root[0]), {*root[0], *root[1]}
        stack.states[0, list(root[0])], stack.states[0, list(root[1])] = FREE, OCCUPIED
        pairs = [set(cell) - decided for cell in cells_of(n) if not free.isdisjoint(cell)]
        pairs = [sorted(pair, key=lambda line: line % n) for pair in pairs if len(pair) == 2]
        stack.pair_counts[0] = len(pairs)
        stack.pairs[0, : len(pairs)] = sorted(_pair.py_func(low, high, low % n, high % n) for low, high in pairs)
    while (status := next_leaf(stack, limits.astype(np.int16), units, cursor)) != EXHAUSTED:
        if status == FOUND:
            yield tuple(set(np.flatnonzero(stack.states[cursor[1]] == state).tolist()) for state in (FREE, OCCUPIED))


@pytest.mark.parametrize("seed", range(8))
def test_pruning_loses_no_light_set_of_lines(seed):
    n, rng = 5, np.random.default_rng(seed)
    sets = np.array(list(product((0, 1), repeat=3 * n)))
    sets = sets[sets[:, cells_of(n)].any(axis=2).all(axis=1)]
    weight = lane_rows(3 * n + 1)
    weight[:-1, :3] = rng.integers(0, 9, (3 * n, 3))
    weight[:] = np.roll(weight, 3 * seed, axis=1)
    loads = sets @ weight[:-1]
    limits = loads[rng.choice(np.argsort(loads.sum(axis=1), kind="stable")[:100])]
    light = [set(np.flatnonzero(lines).tolist()) for lines in sets[(loads <= limits).all(axis=1)]]
    units = list_units(n, n, symmetry=False)

    fast = list(raw_leaves(n, weight, limits, units))
    assert all(occupied in light for _, occupied in fast)
    for lines in light:
        assert sum(occupied <= lines and not free & lines for free, occupied in fast) == 1


@pytest.mark.parametrize("n", [4, 5])
def test_every_set_of_lines_that_holds_all_cells_has_its_unit(n):
    sets = np.array(list(product((False, True), repeat=3 * n)))
    sets = sets[sets[:, cells_of(n)].any(axis=2).all(axis=1)].reshape(-1, 3, n)
    for rooks in range(n // 2, n):
        lowest_free = sets[sets.sum(axis=2).max(axis=1) <= rooks].argmin(axis=2)
        assert set(map(tuple, lowest_free)) <= set(map(tuple, list_units(n, rooks, symmetry=False)))
        assert set(map(tuple, np.sort(lowest_free))) <= set(map(tuple, list_units(n, rooks)))


@pytest.mark.parametrize("n", [31, 44, 65, 129, LARGEST_SEARCHED])
def test_a_planted_placement_survives(n):
    rng, pool, cells = random.Random(n), new_pool(n), cells_of(n)
    witness = solver.start(instance_named("triangle", "rook", "domination", n), math.inf if n < 100 else 0).witness
    for turn in permutations(range(3)):
        lines = {turn[line // n] * n + line % n for line in lines_of(n, witness)}
        free = {line for line in range(3 * n) if line not in lines and line % n < n - 2 and rng.random() < 0.7}
        forced = {line for cell in cells if len(set(cell) - free) == 1 for line in set(cell) - free}
        root = free, forced | {line for line in lines if rng.random() < 0.5}
        found = list(raw_leaves(n, pool.weight, len(witness) * pool.weight[-1], NO_UNITS, root))
        assert sum(occupied <= lines and not free & lines for free, occupied in found) == 1
        assert all(not occupied.isdisjoint(cell) for _, occupied in found[:5] for cell in cells)


@pytest.mark.parametrize("n", [20, 65, *(pytest.param(n, marks=pytest.mark.slow) for n in (92, LARGEST_SEARCHED))])
def test_a_planted_set_survives_with_no_room_to_spare(n):
    """Every lane's limit is the set's own weight, so a rule that charges one unit too much loses it."""
    rng, cells = np.random.default_rng(n), np.array(cells_of(n))
    for lane in range(0, LANES, 4):
        d = lane % 3
        free = (rng.random(3 * n) < 0.08) | (np.arange(3 * n) // n == d)
        free[cells[free[cells].all(axis=1), d]] = False
        known_free = free.copy()
        known_free[rng.choice(np.flatnonzero(free), 8)] = False
        forced = np.isin(np.arange(3 * n), cells[known_free[cells].sum(axis=1) == 2])
        undecided = set(rng.permutation(np.flatnonzero(~free & ~forced))[:6].tolist())
        planted = set(np.flatnonzero(~free).tolist())
        root = np.flatnonzero(known_free).tolist(), planted - undecided

        weight = lane_rows(3 * n + 1)
        weight[:-1] = rng.integers(0, 60, (3 * n, LANES))
        limits = indicator(n, planted) @ weight[:-1]
        found = raw_leaves(n, weight, limits, NO_UNITS, root)
        assert sum(occupied <= planted and not free & planted for free, occupied in found) == 1
        limits[lane] -= 1
        for _, occupied in raw_leaves(n, weight, limits, NO_UNITS, root):
            assert (indicator(n, occupied) @ weight[:-1] <= limits).all()


@pytest.mark.parametrize("seed", range(8))
def test_the_lp_refutes_exactly_what_highs_does(seed):
    rng = np.random.default_rng(seed)
    n = int(rng.integers(4, 20))
    cells, demand = cells_of(n), rng.choice(3, 3 * n, p=(0.6, 0.35, 0.05))
    model = highspy.Highs()
    model.silent()
    amounts = model.addVariables(len(cells))
    for line in np.flatnonzero(demand):
        model.addConstr(sum(amounts[i] for i, cell in enumerate(cells) if line in cell) >= int(demand[line]))
    model.minimize(sum(amounts))
    rooks = math.ceil(model.getObjectiveValue() - 1e-6)
    assert refutation(n, demand, rooks) is None
    weighting = refutation(n, demand, rooks - 1)
    assert weighting.min() >= 0
    assert weighting @ demand > (rooks - 1) * max(weighting[list(cell)].sum() for cell in cells)


@pytest.mark.parametrize("n", [1, 2, 17, 128, LARGEST_SEARCHED])
def test_every_lane_of_the_pool_keeps_to_its_capacity(n):
    pool, rng = new_pool(n), np.random.default_rng(n)
    for _ in range(LANES):
        learn(pool, rng.integers(0, 1 << 26, 3 * n))
    assert pool.weight.min() >= 0
    assert (pool.weight[cells_of(n), :].sum(axis=1).max(axis=0) == pool.weight[-1]).all()
    assert int(pool.weight.max()) * ((n + 1) // 2) < 1 << 15


@pytest.mark.parametrize("independent", [False, True])
@pytest.mark.parametrize("n", [7, 9, 33, LARGEST_COUNTED])
def test_a_leaf_is_counted_and_listed_as_by_trying_all_sets(n, independent):
    rng, rooks, cells = random.Random(n), 4, cells_of(n)
    counter, corners = LeafCounter(new_pool(n), rooks, math.inf), [cells[0], cells[n - 1], cells[-1]]
    counts = []

    def is_kind(chosen):
        return not independent or len(set().union(*chosen)) == 3 * rooks

    for _ in range(25):
        draws = ([rng.choice(corners), *rng.sample(cells, rooks - 1)] for _ in range(9999))
        planted = next(draw for draw in draws if is_kind(draw))
        occupied = {line for cell in planted for line in cell if rng.random() < 0.85}
        if rng.random() < 0.4:
            line = rng.choice(sorted(occupied))
            occupied ^= {line} | {line // n * n + rng.randrange(n)} - occupied
        allowed = occupied | set(rng.sample(range(3 * n), 3)) | set(planted[0] + planted[1])
        usable = [cell for cell in cells if allowed.issuperset(cell)]
        expected = {
            tuple(sorted((a + b - n, a) for a, b, _ in chosen))
            for chosen in combinations(usable, rooks)
            if occupied <= set().union(*chosen) and is_kind(chosen)
        }
        leaf = Leaf((0, 0, 0), indicator(n, occupied), indicator(n, allowed) > 0, independent)
        assert counter.count(leaf) == len(expected)
        assert {tuple(sorted(placement)) for placement in counter.placements(leaf)} == expected
        counts.append(len(expected))
    assert 0 in counts
    assert max(counts) > 0


@pytest.mark.parametrize("n", [24, pytest.param(LARGEST_COUNTED, marks=pytest.mark.slow)])
def test_a_leaf_that_asks_nothing_holds_every_set_of_cells_until_they_are_too_many_or_time_is_up(n):
    pool, leaf = new_pool(n), Leaf((0, 0, 0), np.zeros(3 * n, np.int64), np.ones(3 * n, bool))
    assert LeafCounter(pool, 3, math.inf).count(leaf) == math.comb(len(cells_of(n)), 3)
    with pytest.raises(GaveUp, match="memory"):
        LeafCounter(pool, 12, math.inf).count(leaf)
    with pytest.raises(GaveUp, match="time"):
        LeafCounter(pool, 3, 0).count(leaf)


def test_the_search_over_lines_stops_at_the_deadline():
    with pytest.raises(GaveUp, match="time"):
        next(leaves(new_pool(20), 9, list_units(20, 9), deadline=0))
