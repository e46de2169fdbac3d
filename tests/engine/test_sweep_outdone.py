import math
import random
from itertools import permutations

import numpy as np
import pytest

from brute_force import is_valid
from puzzletables.core.geometry import cell_count, cells
from puzzletables.engine.instance import instance_named
from puzzletables.engine.search.contract import Start
from puzzletables.engine.sweep import front, kernels, outdone, parts, solver, steps, sweep, trail, weights
from solver_runs import run_solver

pytestmark = pytest.mark.usefixtures("weighted_sweeps")

CASES = [
    ("triangle", "king", "domination", 12),
    ("triangle", "king", "total_domination", 9),
    ("hexagon", "king", "domination", 5),
    ("3xn", "knight", "domination", 12),
    ("5xn", "leaper_0_1", "domination", 9),
]


@pytest.fixture(autouse=True)
def _on_every_part(monkeypatch):
    monkeypatch.setattr(steps, "FEWEST_SITES", 0)


def plan_for(case):
    instance = instance_named(*case)
    return sweep.plan_of(parts.parts_of(instance, range(cell_count(instance.board, instance.n)))[0], front.Allowance())


def from_a_full_board(case, **options):
    start = Start(tuple(cells(instance_named(*case).board, case[3])), 1)
    return run_solver(solver, *case, start=start, **options)


@pytest.mark.parametrize("words", [1, 2, 3])
def test_the_kernel_drops_what_comparing_all_pairs_drops(words):
    chance = random.Random(words)
    bits = [0, 63, *chance.sample(range(1, 63), 3), *chance.sample(range(64 * words - 62, 64 * words), 3)]
    near, weight = set(bits[1:-1]), [chance.randrange(3) for _ in range(64 * words)]
    states = sorted({tuple(sorted({bit for bit in bits if chance.random() < 0.5})) for _ in range(150)}, key=hash)
    pieces = {state: chance.randrange(20, 24) for state in states}
    beaten = {
        other
        for one, other in permutations(states, 2)
        if set(other) <= set(one) <= near.union(other) and pieces[one] <= pieces[other]
    }

    def mask(chosen):
        return np.frombuffer(sum(1 << bit for bit in chosen).to_bytes(8 * words, "little"), "<i8").astype(np.int64)

    rows = np.array([[pieces[one] - sum(weight[bit] for bit in one), 0, *mask(one), 1] for one in states])
    step = plan_for(CASES[0]).steps[0]._replace(near=mask(near), bit_weights=np.array(weight))
    links = np.full(2 * len(rows), -1, np.int32)
    for first in range(0, len(rows), 40):
        outdone.drop_outdone(rows, first, min(first + 40, len(rows)), step, links)
    assert {one for one, row in zip(states, rows, strict=True) if row[0] == kernels.REPLACED} == beaten
    assert 0 < len(beaten) < len(states)


@pytest.mark.parametrize("case", CASES)
def test_some_state_keeps_up_with_a_planted_placement(monkeypatch, case):
    monkeypatch.setattr(steps, "WIDEST_RULED", 0)  # so that a state is just what its pieces reach
    plan, chance = plan_for(case), random.Random(3)
    reach = [set(sites) for sites in plan.part.reach]
    best = next(found for limit in range(99) if (found := sweep.sweep(plan, limit, listed=10**6)))
    chosen = chance.choices(best.placements, k=6)
    planted = [{*(plan.part.sites.index((cell,)) for cell in one), chance.randrange(len(reach))} for one in chosen]
    slack = (len(chosen[0]) + 1) * weights.UNIT - plan.weight
    pruned, whole = (front.Front(plan.part, plan.steps, plan.allowance, 0, counts) for counts in (False, True))
    dropped = 0
    for step in plan.steps:
        assert pruned.step(slack)
        assert whole.step(slack)
        kept = [row for row in pruned.rows.tolist() if row[0] != kernels.REPLACED]
        dropped += (whole.rows[:, 0] != kernels.REPLACED).sum() - len(kept)
        if step.site % 5 == 0:
            held = [next(trail.paths(pruned.trail, row[1])) for row in kept]
            held = [(len(one), set().union(*(reach[site] for site in one))) for one in held]
            for placed in planted:
                decided = [reach[site] for site in placed if site <= step.site]
                assert any(size <= len(decided) and reached >= set().union(*decided) for size, reached in held)
    assert dropped > 0


@pytest.mark.parametrize("wide", [0, math.inf])
@pytest.mark.parametrize("case", [*CASES, ("triangle", "king", "independent_domination", 11)])
def test_values_and_counts_are_those_of_the_whole_sweep(monkeypatch, case, wide):
    monkeypatch.setattr(sweep, "WIDE_SLACK", wide)
    monkeypatch.setattr("puzzletables.engine.sweep.counting.guess", lambda *_: None)
    found, counted = from_a_full_board(case), from_a_full_board(case, count=True)
    monkeypatch.setattr(steps, "FEWEST_SITES", math.inf)
    assert counted == from_a_full_board(case, count=True)
    assert found.lower == found.upper == len(found.witness) == counted.lower
    assert is_valid(*case, found.witness)


def test_no_weights_change_the_witness(monkeypatch):
    case, chance = ("triangle", "king", "domination", 10), random.Random(1)
    monkeypatch.setattr("puzzletables.engine.sweep.counting.guess", lambda *_: None)
    expected = from_a_full_board(case)
    for values in ([0.0], [0.1, 0.3, 0.6], [0.0, 0.0, 1.0]):
        monkeypatch.setattr(
            weights, "suggestion", lambda _, groups, *__, values=values: np.array(chance.choices(values, k=groups))
        )
        assert from_a_full_board(case) == expected
