"""The depth-first search. A node either puts a piece on one candidate, or strikes that candidate out."""

from typing import NamedTuple

import numpy as np

from puzzletables.compiled.bits import is_past, lowest_bit, popcount
from puzzletables.compiled.jit import helper, in_place, inlined
from puzzletables.compiled.vectors import only
from puzzletables.engine.special.leaper_domination.plane import Plane
from puzzletables.engine.special.leaper_domination.relaxation import (
    CANDIDATE,
    FINE_WEIGHT,
    NEEDS,
    NEEDY,
    ONE,
    OPTIONS,
    PART,
    PLACED,
    PROFIT,
    Walls,
    load,
    reached,
    slack_after,
    store,
)

NODES_PER_CLOCK = 64
EXHAUSTED, LATE = -1, -2
DEAD, DOMINATED, OPEN = range(3)


class Search(NamedTuple):
    plane: Plane
    walls: Walls
    urgency: np.ndarray
    """For each position, how much sooner than others it should be decided."""
    independent: bool
    size: int
    rounds: int
    """Of steps, for each node's bound."""
    deadline: float


@inlined
def _strike(node: np.ndarray, cell: int) -> None:
    node[CANDIDATE, cell] = 0
    node[PART, cell] = node[PLACED, cell] * ONE


@helper
def _place(search: Search, node: np.ndarray, cell: int) -> None:
    node[PLACED, cell], node[NEEDY, cell], node[FINE_WEIGHT, cell] = 1, 0, 0
    _strike(node, cell)
    for leap in search.plane.leaps:
        for target in (cell - leap, cell + leap):
            node[NEEDY, target] = node[FINE_WEIGHT, target] = 0
            if search.independent:
                _strike(node, target)


@inlined
def _only_option(plane: Plane, node: np.ndarray, cell: int) -> int:
    for leap in plane.leaps:
        for source in (cell - leap, cell + leap):
            if node[CANDIDATE, source]:
                return source
    return cell


@inlined
def _place_forced(search: Search, node: np.ndarray, notes: np.ndarray) -> int:
    """A needy cell with one candidate forces a piece, and with none ends the node. Notes OPTIONS and NEEDS."""
    plane, block = search.plane, 0
    while block < len(plane.blocks):
        first = plane.blocks[block]
        store(notes[OPTIONS], first, reached(plane, node[CANDIDATE], first))
        scarce = (load(notes[OPTIONS], first) < 2) & (load(node[NEEDY], first) > 0)
        block += 1
        if scarce:
            cell, block = first + lowest_bit(scarce), 0
            if notes[OPTIONS, cell] == 0:
                return DEAD
            _place(search, node, _only_option(plane, node, cell))
    pieces = needy = 0
    for first in plane.blocks:
        store(notes[NEEDS], first, reached(plane, node[NEEDY], first))
        pieces += popcount(load(node[PLACED], first) > 0)
        needy |= load(node[NEEDY], first) > 0
    return DEAD if pieces + (needy != 0) > search.size else OPEN if needy else DOMINATED


@inlined
def _strike_losers(plane: Plane, node: np.ndarray, notes: np.ndarray, slack: int) -> None:
    """A piece with a negative profit raises the bound by its loss. So it cannot lose more than the slack."""
    for block in plane.blocks:
        kept = only(load(node[CANDIDATE], block), load(notes[PROFIT], block) > -min(slack, 32766) - 1)
        store(node[CANDIDATE], block, kept)
        store(node[PART], block, load(node[PART], block) * (kept | load(node[PLACED], block)))


@inlined
def _branch_cell(search: Search, node: np.ndarray, notes: np.ndarray) -> int:
    """An urgent candidate that has about half a piece and reaches many needy cells; −1 if none reaches any."""
    best = 0
    for cell in search.plane.positions:
        part = np.int64(node[PART, cell])
        doubt = part * (ONE + ONE // 64 - part) + 1
        best = max(best, node[CANDIDATE, cell] * notes[NEEDS, cell] * doubt * search.urgency[cell] << 20 | cell)
    return best & (1 << 20) - 1 if best >> 20 else -1


@in_place
def explore(search: Search, stack: np.ndarray, notes: np.ndarray, depth: int, small: int) -> tuple[int, int]:
    """Search the nodes stack[:depth + 1], the last first, until one dominates or has a slack from 0 to `small`.

    Returns that node's depth and slack, or EXHAUSTED or LATE. To go on past the node, call again one level up.
    """
    nodes = 0
    while depth >= 0:
        node, nodes = stack[depth], nodes + 1
        if nodes % NODES_PER_CLOCK == 0 and is_past(search.deadline):
            return LATE, 0
        state = _place_forced(search, node, notes)
        if state == DOMINATED:
            return depth, 0
        slack = slack_after(search.plane, search.walls, node, notes, search.size, search.rounds) if state else -1
        if 0 <= slack <= small:
            return depth, slack
        cell = -1
        if slack >= 0:
            _strike_losers(search.plane, node, notes, slack)
            cell = _branch_cell(search, node, notes)
        if cell < 0:
            depth -= 1
            continue
        depth += 1
        for row in range(len(node)):
            for position in range(node.shape[1]):
                stack[depth, row, position] = node[row, position]
        _strike(node, cell)
        _place(search, stack[depth], cell)
    return EXHAUSTED, 0
