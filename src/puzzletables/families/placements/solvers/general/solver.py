"""The general solver. It tries one size at a time, from the proved bound towards the start's witness."""

import math

import numpy as np

from puzzletables.core.errors import InputError
from puzzletables.core.geometry import Placement
from puzzletables.core.giving_up import check_time, seconds_left
from puzzletables.families.placements.solvers.general.bounds import clique_bound, counting_bound, packing_bound
from puzzletables.families.placements.solvers.general.classes import standing
from puzzletables.families.placements.solvers.general.local_search import large_independent_set, small_dominating_set
from puzzletables.families.placements.solvers.general.passes import Beaten, batches
from puzzletables.families.placements.solvers.general.programme import Undecided
from puzzletables.families.placements.solvers.general.rest import Rest, groups_of, indices, members, reached_by, rest_of
from puzzletables.families.placements.solvers.general.scope import scope_of
from puzzletables.families.placements.solvers.general.shortcuts import (
    HOPEFUL_PROGRESS,
    by_lines,
    listed_placements,
    narrowed,
    placement_of_size,
    probed,
)
from puzzletables.families.placements.solvers.general.symmetric import symmetric_placements
from puzzletables.families.placements.solvers.interface import Instance, Outcome, Request, Start
from puzzletables.families.placements.solvers.methods import special_method
from puzzletables.families.placements.solvers.tally import Tally, by_sizes

EFFORT_PER_PAIR = 1000
MAX_EFFORT = 200_000_000
"""The local search visits this many cells per pair of cells, and this many at most."""
SYMMETRIC_FROM_CELLS = 350
"""On smaller boards the exact search soon mends a poor start."""


def start(instance: Instance, deadline: float, patience: int = 1) -> Start:
    """A placement from a seeded local search and a bound from a greedy argument, narrowed if cells are constrained.

    `patience` multiplies the effort of the plain search for a dominating placement.
    """
    rest = rest_of(instance)
    graph, allowed, deadline = rest.graph, rest.flags(rest.allowed), float(deadline)
    if not rest.demands:
        return Start(rest.placement([]), len(rest.given))
    effort = min(EFFORT_PER_PAIR * rest.needy.bit_count() * len(graph.masks), MAX_EFFORT)
    if instance.problem.maximising:
        bound, theorem = clique_bound(rest), "clique cover"
        occupied = large_independent_set(graph.targets, graph.offsets, allowed, bound, effort, deadline)
    else:
        bound, theorem = max((counting_bound(rest), "counting"), (packing_bound(rest), "packing"))
        needy, independent = rest.flags(rest.needy), instance.problem.independent
        occupied = small_dominating_set(
            graph.targets, graph.offsets, allowed, needy, independent, bound, patience * effort, deadline
        )
    bound += len(rest.given)
    further = np.flatnonzero(occupied).tolist()
    if instance.problem.connected:
        further = _linked(rest, further)
    elif len(further) > bound and _may_try_symmetries(rest, deadline):
        reach, limits = (graph.targets, graph.offsets), (bound, effort // 4, deadline)
        further = min([further, *symmetric_placements(reach, rest.symmetries, instance.problem, *limits)], key=len)
    witness = (
        rest.placement(further) if further or instance.problem.maximising else _any_placement(rest, bound, deadline)
    )
    first = Start(witness, bound, theorem)
    return narrowed(rest, first, deadline) if instance.is_constrained else first


def _may_try_symmetries(rest: Rest, deadline: float) -> bool:
    is_plain = rest.instance.problem.dominating and not rest.instance.is_constrained
    return is_plain and len(rest.graph.masks) >= SYMMETRIC_FROM_CELLS and seconds_left(deadline) > 0


def _linked(rest: Rest, further: list[int]) -> list[int]:
    """Join the groups of a dominating placement by shortest chains, and then lift the pieces that can be spared."""
    graph, pieces = rest.graph, rest.held | sum(1 << cell for cell in further)
    while (group := next(groups_of(graph, pieces))) != pieces:
        layers, seen = [group], group
        while not (ends := (around := reached_by(graph, layers[-1]) & ~seen) & pieces):
            layers.append(around & rest.allowed)
            seen |= around
        cell = next(members(ends))
        for layer in layers[:0:-1]:
            cell = next(members(graph.masks[cell] & layer))
            pieces |= 1 << cell
    for cell in members(pieces & ~rest.held):
        others = pieces ^ 1 << cell
        is_spare = all(graph.masks[one] & others for one in members(graph.masks[cell]))
        if is_spare and next(groups_of(graph, others)) == others:
            pieces = others
    return list(members(pieces & ~rest.held))


def _any_placement(rest: Rest, fewest: int, deadline: float) -> Placement:
    """An independent placement that dominates. Forbidden cells can make one hard to find, or leave none."""
    most = len(rest.given) + clique_bound(rest)
    try:
        found = by_lines(rest, most, deadline)
    except Undecided:
        found = next(filter(None, (placement_of_size(rest, size, deadline) for size in range(fewest, most + 1))), None)
    if found is None:
        instance, given = rest.instance, ", ".join(str(cell + 1) for cell in rest.given)
        forbidden = ", ".join(str(cell + 1) for cell in indices(instance, instance.forbidden))
        raise InputError(
            f"no independent {instance.pieces} dominate the board with cells {forbidden} forbidden"
            + f" and {given} given" * bool(given)
        )
    return found


def search(instance: Instance, start: Start, request: Request) -> Outcome:
    """The share's part of the best size at which it has any placement."""
    if instance.n > scope_of(instance.board, instance.piece).limit.value:
        raise AssertionError(f"{instance}: the general solver's weights would overflow")
    try:
        return by_sizes(instance, start, request, _visit)
    except Beaten:  # an earlier pass of another share has the optimum
        return Outcome()


def _visit(tally: Tally) -> None:
    request, rest = tally.request, rest_of(tally.instance)
    if request.count and tally.instance.is_constrained and _count_at_once(tally, rest):
        return
    for batch in batches(rest, tally.size, request, tally.outcome("time").done):
        if len(batch.units):
            tally.meet(rest.placement(batch.placements[0]), int(batch.units[0]), copies=0)
            if not request.count:
                return
            _count(tally, rest, batch.placements)
        if batch.finished is not None:
            if tally.ends_at(batch.finished):
                return
            tally.reach(batch.finished, batch.progress)
        check_time(request.deadline)


def _count(tally: Tally, rest: Rest, placements: np.ndarray) -> None:
    least, fixing = standing(placements, rest.symmetries)
    copies = least * len(rest.symmetries) // fixing if tally.request.symmetry else np.ones_like(fixing)
    tally.add(int(copies.sum()), int(copies @ fixing), lambda: rest.placements(rest.completed(placements[copies > 0])))


def _count_at_once(tally: Tally, rest: Rest) -> bool:
    """Count the whole size as unit 0, if a pass would be long and there is a better way. Says whether that was so."""
    request, special = tally.request, special_method(rest.instance)
    if not special:
        return False
    can_sweep, progress = special.package == "sweep", probed(rest, tally.size, request.deadline, math.inf).progress
    if progress >= (1 if can_sweep and rest.instance.n <= special.scope.cheap.count else HOPEFUL_PROGRESS):
        return False
    if can_sweep:
        from puzzletables.families.placements.solvers.general.swept import swept_count

        witness, total = swept_count(rest, request.deadline)
        if total <= request.listed:
            return False
        if len(witness) == tally.size and tally.wants(0):
            tally.meet(witness, copies=0)
            tally.add(total, total, list)
        return True
    if (rows := listed_placements(rest, tally.size, request.deadline)) is not None and len(rows) and tally.wants(0):
        tally.meet(next(rest.placements(rows[:1])), copies=0)
        tally.add(len(rows), len(rows), lambda: rest.placements(rows))
    return rows is not None
