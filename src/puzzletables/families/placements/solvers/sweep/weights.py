"""Weights on a part's groups that bound its number of pieces. A linear program suggests them; integers confirm them.

A piece is worth UNIT. For domination, the sites that a site reaches weigh at most its worth, so the pieces are worth
at least the total weight. For independence, the cliques that hold a site weigh at least its worth, and no clique
holds two pieces, so they are worth at most the total weight.
"""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import highspy
import numpy as np

from puzzletables.core.giving_up import seconds_left
from puzzletables.families.placements.solvers.sweep.parts import Part

UNIT = 1 << 24
HEAVIEST = 8.0
"""In pieces. It keeps the program bounded when no allowed site reaches a group."""
Row = tuple[list[int], int]
"""The groups that bear on a site, with repeats, and the site's number of pieces."""


def weights_of(part: Part, deadline: float) -> list[int]:
    """One weight for each group."""
    touched: list[list[int]] = [[] for _ in part.sites]
    for number, group in enumerate(part.groups):
        for site in group if part.sign < 0 else part.reach[group[0]]:
            touched[site].append(number)
    rows = {site: (touched[site], len(cells)) for site, cells in enumerate(part.sites) if part.allowed[site]}
    suggested = np.nan_to_num(_symmetric_suggestion(part, rows, deadline))
    weights = [round(weight * UNIT) for weight in np.clip(suggested, 0, HEAVIEST).tolist()]
    for groups, pieces in rows.values():  # each repair moves weights in the direction that is safe for all other sites
        excess = sum([weights[group] for group in groups]) - pieces * UNIT
        while part.sign * excess > 0:
            heaviest = max(groups, key=weights.__getitem__)
            change = min(excess, weights[heaviest])
            weights[heaviest] -= change
            excess -= change
    return weights


def _symmetric_suggestion(part: Part, rows: dict[int, Row], deadline: float) -> np.ndarray:
    """The mean of an optimum's images is an optimum, so groups of one kind share a weight, and sites a row."""
    if len(rows) < 2:
        return np.zeros(len(part.groups))
    kinds, seen = part.kinds or range(len(part.sites)), dict[tuple[int, ...], int]()
    shared = [seen.setdefault(tuple(sorted([kinds[site] for site in group])), len(seen)) for group in part.groups]
    distinct = {kinds[site]: row for site, row in rows.items()}.values()
    folded = [([shared[group] for group in groups], pieces) for groups, pieces in distinct]
    return suggestion(folded, len(seen), part.sign, deadline, np.bincount(shared))[shared]


def suggestion(rows: list[Row], groups: int, sign: int, deadline: float, copies: np.ndarray | int = 1) -> np.ndarray:
    """An optimum from the interior of the optimal face: it gives weight to every group that can have any.

    Each group counts `copies` times in the total weight.
    """
    if not rows:
        return np.zeros(groups)
    solver = highspy.Highs()
    options = {"output_flag": False, "solver": "ipm", "run_crossover": "off", "presolve": "off"}
    for name, value in options.items():
        solver.setOptionValue(name, value)
    solver.addVars(groups, np.zeros(groups), np.full(groups, HEAVIEST))
    solver.changeColsCost(groups, np.arange(groups, dtype=np.int32), np.full(groups, -float(sign)) * copies)
    pieces = np.array([pieces for _, pieces in rows], float)
    unbounded = np.full(len(rows), -sign * highspy.kHighsInf)
    counted = [Counter(touched) for touched, _ in rows]
    starts = np.cumsum([0, *map(len, counted[:-1])], dtype=np.int32)
    columns = np.array([group for row in counted for group in row], np.int32)
    times = np.array([count for row in counted for count in row.values()], float)
    lower, upper = (unbounded, pieces) if sign > 0 else (pieces, unbounded)
    solver.addRows(len(rows), lower, upper, len(columns), starts, columns, times)
    _run(solver, deadline)
    values = np.array(solver.getSolution().col_value)
    return values if len(values) == groups else np.zeros(groups)


def _run(solver: highspy.Highs, deadline: float) -> None:
    """HiGHS would swallow a Ctrl-C raised in its callback, so it runs in a thread while this one listens."""
    stopped = Event()
    solver.cbIpmInterrupt += lambda event: event.interrupt(stopped.is_set() or seconds_left(deadline) < 0)
    with ThreadPoolExecutor(1) as pool:
        try:
            running = pool.submit(solver.run)
        except RuntimeError as refusal:  # no room for the thread's stack
            raise MemoryError from refusal
        try:
            running.result()
        finally:
            stopped.set()
