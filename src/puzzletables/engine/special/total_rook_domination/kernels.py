"""The placements of one leaf in which every rook shares a line with another.

lonely   a placed rook that shares no line yet
empty    a line that the leaf calls occupied, and that has no rook yet
credit   for each weighting, the weight of a cell's empty lines, less half of the lightest if all three are empty
room     for each weighting, the rooks left × the capacity, less the weight of the empty lines
"""

from typing import Any, NamedTuple

import numpy as np

from puzzletables.compiled.bits import is_past
from puzzletables.compiled.jit import helper, in_place, inlined
from puzzletables.compiled.vectors import Lanes, minus, smaller
from puzzletables.engine.special.rook_domination.weights import is_overdrawn, lanes_at, put_lanes

EXHAUSTED = UNOPENED = -1
STEPS_PER_CLOCK = 4096
SIZE, BRANCHES, TRIED = range(3)
"""A node's counters: its candidates, its branches, and those tried."""


class Search(NamedTuple):
    lines: np.ndarray
    """The three lines of each cell."""
    occupied: np.ndarray
    """0 or 1 for each line."""
    weight: np.ndarray
    """A row for each line, zero unless it is occupied, and a last row of capacities."""
    unmet: np.ndarray
    """The same, with zero on the lines that have a rook."""
    rooks_on: np.ndarray
    options: np.ndarray
    """For each line, its rooks and, as scratch, its candidates."""
    rooms: np.ndarray
    candidates: np.ndarray
    counters: np.ndarray
    """These three have a row for each node. Its candidates are the cells that may take a rook, with its branches first.
    A child inherits those after its own, so no placement is met twice."""
    placed: np.ndarray
    found: np.ndarray
    """A row for each placement met since the last pause."""


@inlined
def _room_after(search: Search, depth: int, cell: int) -> tuple[Lanes, Lanes]:
    """The room once a rook stands on a cell, and half of the lightest of its lines, which it must still share."""
    a, b, c = (
        lanes_at(search.unmet, search.lines[cell, 0]),
        lanes_at(search.unmet, search.lines[cell, 1]),
        lanes_at(search.unmet, search.lines[cell, 2]),
    )
    waste = minus(minus(minus(lanes_at(search.weight, len(search.occupied)), a), b), c)
    return minus(lanes_at(search.rooms, depth), waste), smaller(smaller(a, b), c) >> 1


@inlined
def _change(search: Search, cell: int, rooks: int) -> None:
    for d in range(3):
        line = search.lines[cell, d]
        search.rooks_on[line] += rooks
        weight = lanes_at(search.weight, line)
        put_lanes(search.unmet, line, minus(weight, weight) if search.rooks_on[line] else weight)


@inlined
def _lonely(search: Search, depth: int) -> int:
    """The cell of the last rook, if it is lonely, or −1. No other is: the next rook always joins a lonely one."""
    if depth == 0:
        return -1
    cell, on = search.placed[depth - 1], search.rooks_on
    lines = search.lines[cell]
    return cell if on[lines[0]] + on[lines[1]] + on[lines[2]] == 3 else -1


@helper
def _open(search: Search, depth: int, inherited: np.ndarray) -> None:
    """Keep the candidates whose credit leaves room. Branch on the lines of a lonely rook, or else on an empty line.

    Share out each empty line's weight among the rooks that come to it. Each shares some line, so it gets its credit
    at most, and none gets more than the capacity.
    """
    kept, options, size = search.candidates[depth], search.options, 0
    for line in range(len(options)):
        options[line] = 0
    for cell in inherited:
        room, shared = _room_after(search, depth, cell)
        if not is_overdrawn(minus(room, shared)):
            kept[size] = cell
            size += 1
            for d in range(3):
                options[search.lines[cell, d]] += 1
    scarcest = -1
    for line in range(len(options)):
        if search.occupied[line] and not search.rooks_on[line] and (scarcest < 0 or options[line] < options[scarcest]):
            scarcest = line
    lonely, branches = _lonely(search, depth), 0
    for i in range(size if scarcest < 0 or options[scarcest] else 0):
        cell, is_branch = kept[i], False
        for d in range(3):
            is_branch |= search.lines[cell, d] == (scarcest if lonely < 0 else search.lines[lonely, d])
        if is_branch:
            kept[i], kept[branches] = kept[branches], cell
            branches += 1
    search.counters[depth, SIZE], search.counters[depth, BRANCHES], search.counters[depth, TRIED] = size, branches, 0


@in_place
def descend(search: Search, depth: int, deadline: float) -> tuple[int, int]:
    """Go on from a depth until `found` is full or the time is past. Returns the depth, and the rows that are filled."""
    rooks, counters, found, steps = len(search.placed), search.counters, 0, 1
    if counters[0, BRANCHES] == UNOPENED:
        root: Any = np.int64(0)  # a literal 0 would have the helpers compiled twice
        _open(search, root, search.candidates[0, : counters[0, SIZE]])
    while depth >= 0 and found < len(search.found) and (steps % STEPS_PER_CLOCK or not is_past(deadline)):
        steps += 1
        tried = counters[depth, TRIED]
        if tried == counters[depth, BRANCHES]:
            depth -= 1
            if depth >= 0:
                _change(search, search.placed[depth], -1)
            continue
        search.placed[depth] = cell = search.candidates[depth, tried]
        counters[depth, TRIED] += 1
        put_lanes(search.rooms, depth + 1, _room_after(search, depth, cell)[0])
        _change(search, cell, 1)
        depth += 1
        if depth < rooks:
            _open(search, depth, search.candidates[depth - 1, tried + 1 : counters[depth - 1, SIZE]])
        elif _lonely(search, depth) < 0:  # the weighting that counts lines has left room only if none is empty
            for i in range(rooks):
                search.found[found, i] = search.placed[i]
            found += 1
    return depth, found
