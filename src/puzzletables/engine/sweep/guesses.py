"""A good placement for one part, so that the sweep need only refute. Guesses prove nothing, and may find nothing."""

import math
from collections.abc import Iterator, Sequence
from itertools import islice

import numpy as np

from puzzletables.core.giving_up import seconds_left
from puzzletables.engine.search.highs import packing
from puzzletables.engine.search.local_search import large_independent_set, small_dominating_set
from puzzletables.engine.search.symmetric import MOST_SYMMETRIES, symmetric_placements
from puzzletables.engine.sweep.front import Front
from puzzletables.engine.sweep.layer import WASTE
from puzzletables.engine.sweep.steps import steps_of
from puzzletables.engine.sweep.sweep import Plan, best_of
from puzzletables.engine.sweep.weights import UNIT

STATES_PER_SITE = 4
EFFORT_PER_PAIR, MAX_EFFORT = 300, 100_000_000
"""The local search visits this many cells per pair of cells, and this many at most."""
LARGE_PART = 200
"""In sites. On smaller parts the plain local search, or else the sweep, soon finds the best."""


def guess(plan: Plan, slides: bool, group: Sequence[Sequence[int]], deadline: float) -> tuple[int, ...] | None:
    """As cell indices. The plan's bound only ends a search that could find nothing better, so it decides nothing."""
    part, found = plan.part, []
    if not part.problem.maximising and (not slides or part.half or part.problem.connected):
        return _narrow_sweep(plan)
    if plan.allowance.states < math.inf:  # whoever limits the work has a local search of their own
        return None
    for sites in _searches(plan, slides and len(part.sites) >= LARGE_PART, group, deadline):
        found.append(tuple(cell for site in sites for cell in part.sites[site]))
        if part.sign * len(sites) == plan.bound or seconds_left(deadline) <= 0:
            break
    return min(filter(None, found), key=lambda placed: part.sign * len(placed), default=None)


def _searches(plan: Plan, is_hard: bool, group: Sequence[Sequence[int]], deadline: float) -> Iterator[list[int]]:
    """Sets of sites: from the local search, and on a hard part from its symmetric form before it and HiGHS after it."""
    part, problem = plan.part, plan.part.problem
    reach = [sorted(reached, key=site.__ne__) for site, reached in enumerate(part.reach)]
    graph, every = (np.concatenate(reach), np.cumsum([0, *map(len, reach)])), np.ones(len(reach), bool)
    bound, effort = part.sign * plan.bound, min(EFFORT_PER_PAIR * len(reach) ** 2, MAX_EFFORT)
    if is_hard:
        site_of = {cell: site for site, (cell,) in enumerate(part.sites)}
        own = islice((one for one in group if one[part.sites[0][0]] in site_of), MOST_SYMMETRIES)
        images = np.array([[site_of[one[cell]] for cell in site_of] for one in own])
        yield from symmetric_placements(graph, images, problem, bound, effort // 4, float(deadline))
    if problem.maximising:
        occupied = large_independent_set(*graph, every.astype(np.int64), bound, effort, float(deadline))
    else:
        occupied = small_dominating_set(*graph, every, every, problem.independent, bound, effort, float(deadline))
    yield np.flatnonzero(occupied).tolist()
    if is_hard and problem.maximising:
        packed = set(packing(part.groups, len(reach), deadline))
        yield [site for site in packed if packed.isdisjoint(reach[site][1:])]


def _narrow_sweep(plan: Plan) -> tuple[int, ...] | None:
    """Keep only the states of least waste. All targets weigh the same, so no linear program affects the result."""
    part, allowance = plan.part, plan.allowance
    steps = steps_of(part, [UNIT // max(map(len, part.reach))] * len(part.groups), allowance.deadline, ruled=False)
    front, width = (
        Front(part, steps, allowance),
        int(min(STATES_PER_SITE * len(steps), allowance.states / len(steps) / 4)),
    )
    while front.steps_left:
        if not front.step():
            return None
        if len(front.rows) > width:
            front.rows = front.rows[np.argsort(front.rows[:, WASTE], kind="stable")[: max(width, 1)]]
    return best_of(front).placements[0]
