"""Solve the parts of a board one by one, and put their placements and counts together."""

import math
from collections.abc import Container, Sequence
from itertools import chain, product

import numpy as np

from puzzletables.core.giving_up import GaveUp, check_time
from puzzletables.engine.search.contract import Cell, Outcome, Placement, Question, Request, Start
from puzzletables.engine.search.folding import other_symmetries
from puzzletables.engine.search.symmetric import some_symmetries
from puzzletables.engine.sweep.front import Allowance
from puzzletables.engine.sweep.guesses import guess
from puzzletables.engine.sweep.parts import Part, parts_of
from puzzletables.engine.sweep.steps import is_compared
from puzzletables.engine.sweep.sweep import Best, plan_of, sweep, unweighted_best

MAX_LISTED = 1 << 40
"""More placements than any memory could list, and few enough for the kernel's integers."""


def swept_outcome(instance: Question, start: Start, request: Request, most_states: float = math.inf) -> Outcome:
    """A wide part tries one limit after another, from the bound of its weights to what the witness has there."""
    graph, board, group = instance.graph, instance.graph.names, some_symmetries(instance.graph).tolist()
    given = set(graph.vertices(start.witness))
    listed = min(request.listed * instance.symmetry_count, MAX_LISTED) if request.count else 0
    parts = parts_of(instance, group[0])
    sign, chosen = parts[0].sign, [Best(0, (_within(part, given),)) for part in parts]
    part_of = {cell: i for i, part in enumerate(parts) for (cell,) in part.sites}
    originals = _originals(parts, part_of, group if request.symmetry else group[:1])
    slides, allowance = bool(graph.lines), Allowance(request.deadline, request.most_bytes, most_states)
    bounds: dict[int, int] = {}
    try:
        plans, sizes = {}, {}
        for i in sorted({i for i, _ in originals}):
            if best := unweighted_best(parts[i], allowance, listed):
                chosen[i], sizes[i] = best, sign * len(best.placements[0])
            else:
                plans[i] = plan_of(parts[i], allowance)
        bounds = sizes | {i: plan.bound for i, plan in plans.items()}
        for i, plan in plans.items():
            held = chosen[i].placements[0]
            if plan.bound < sign * len(held) and (guessed := guess(plan, slides, group, request.deadline)):
                chosen[i] = Best(0, (min(held, guessed, key=lambda placed: sign * len(placed)),))
        counted = set()
        for i, plan in plans.items():
            counts = request.count and not is_compared(plan.part)  # then it costs nothing more
            while bounds[i] < sign * len(chosen[i].placements[0]):
                if best := sweep(plan, bounds[i], listed * counts, counts=counts):
                    chosen[i] = best
                    counted |= {i} if counts else set()
                    break
                bounds[i] += 1
        for i in sorted(plans.keys() - counted) if request.count else ():  # last, so that a budget loses only the count
            chosen[i] = sweep(plans[i], bounds[i], listed) or chosen[i]
        chosen = [_image(chosen[i], symmetry) for i, symmetry in originals]
        total = math.prod(best.total for best in chosen)
        others = other_symmetries(graph, request.symmetry, request.deadline) if request.count else ()
        stabilisers = total + sum(times * _fixed(instance, one, part_of, chosen, request) for one, times in others)
        solutions = _classes(instance, chosen, request.deadline) if request.count and stabilisers <= listed else None
    except (GaveUp, MemoryError) as stop:
        bound = sign * sum(bounds[i] for i, _ in originals) if bounds else None
        pairs = zip(chosen, (_image(chosen[i], symmetry) for i, symmetry in originals), strict=True)
        chosen = [min(pair, key=lambda best: sign * len(best.placements[0])) for pair in pairs]
        return Outcome(
            gave_up=stop.cause if isinstance(stop, GaveUp) else "memory", witness=_witness(board, chosen), bound=bound
        )
    witness = _witness(board, chosen)
    if not request.count:
        return Outcome(witness=witness if len(witness) != len(start.witness) else None)
    return Outcome(witness=witness, total=total, stabilisers=stabilisers, solutions=solutions)


def _classes(instance: Question, chosen: list[Best], deadline: float) -> tuple[Placement, ...]:
    graph, least = instance.graph, set()
    for by_part in product(*(best.placements for best in chosen)):
        check_time(deadline)
        least.add(min(map(tuple, np.sort(graph.symmetries[:, list(chain(*by_part))]).tolist())))
    return tuple(map(graph.placement, sorted(least)))


def _within(part: Part, placement: Container[int]) -> tuple[int, ...]:
    return tuple(cell for site in part.sites for cell in site if cell in placement)


def _witness(board: Sequence[Cell], chosen: list[Best]) -> Placement:
    return tuple(sorted(board[index] for best in chosen for index in best.placements[0]))


def _originals(
    parts: list[Part], part_of: dict[int, int], group: Sequence[Sequence[int]]
) -> list[tuple[int, Sequence[int]]]:
    """For each part, the first that a symmetry carries onto it, and that symmetry."""
    found: dict[int, tuple[int, Sequence[int]]] = {}
    for (i, part), one in product(enumerate(parts), group):
        found.setdefault(part_of[one[part.sites[0][0]]], (i, one))
    return [found[i] for i in range(len(parts))]


def _image(best: Best, symmetry: Sequence[int]) -> Best:
    return Best(best.total, tuple(tuple(symmetry[cell] for cell in placed) for placed in best.placements))


def _fixed(
    instance: Question, symmetry: Sequence[int], part_of: dict[int, int], chosen: list[Best], request: Request
) -> int:
    """A folded part is a union of unfolded ones, so every optimal placement has equally many pieces on it."""
    fixed = 1
    for folded in parts_of(instance, symmetry):
        held = [chosen[i] for i in sorted({part_of[cell] for cell in folded.sites[0]})]
        if request.symmetry and all(len(site) == len(held) for site in folded.sites):
            fixed *= held[0].total  # each site has one cell in each part, so any placement on one part fixes the rest
            continue
        pieces = sum(len(best.placements[0]) for best in held)
        allowance = Allowance(request.deadline, request.most_bytes)
        best = unweighted_best(folded, allowance) or sweep(plan_of(folded, allowance), folded.sign * pieces)
        if best is None or len(best.placements[0]) != pieces:
            return 0
        fixed *= best.total
    return fixed
