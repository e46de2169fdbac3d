"""Decide each line free (no rook on it) or occupied, so that every cell lies on an occupied line.

node      a state for each line, and its list of pairs. The nodes from a unit's root to the current one form a stack
pair      two undecided lines that cross on a free line. They are *partners*, and one of them will be occupied
room      for each weighting of the pool, rooks × capacity less the weight known to be occupied
residual  for each weighting, the part of a line's weight that no pair has been charged for
unit      the part of the search in which the lowest free line of each direction is given

The counters of the inner loops are unsigned, which spares Numba's test for a negative index.
"""

from typing import Any, NamedTuple

import numpy as np

from puzzletables.compiled.jit import helper, in_place, inlined
from puzzletables.compiled.vectors import Lanes, minus, smaller
from puzzletables.engine.special.rook_domination.weights import (
    is_overdrawn,
    lane_rows,
    lanes_at,
    put_lanes,
)

UNDECIDED, OCCUPIED, FREE = 0, 1, 3  # the sum of two states tells which they are
REFUTED, DECIDED = -1, -2
EXHAUSTED, FOUND, PAUSED = 0, 1, 2
STEPS_PER_CALL = 4096
FIELD = 0xFFFF  # holds any index or line number


class Stack(NamedTuple):
    n: int
    weight: np.ndarray
    states: np.ndarray
    rooms: np.ndarray
    pairs: np.ndarray
    pair_counts: np.ndarray
    """These four have a row for each node. The rest is scratch for the current one."""
    residual: np.ndarray
    room_if_free: np.ndarray
    undecided: np.ndarray
    scratch: np.ndarray


def new_stack(n: int, weight: np.ndarray) -> Stack:
    """Each node has one more free line than its parent, and each pair has a cell of its own."""
    lines, nodes = 3 * n, 3 * n + 1
    states, pairs = np.zeros((nodes, lines), np.uint8), np.empty((nodes, n * (n + 1) // 2), np.int64)
    scratch = lane_rows(lines), lane_rows(lines), np.zeros(lines, np.uint16), np.zeros(lines, np.int64)
    return Stack(n, weight, states, lane_rows(nodes), pairs, np.zeros(nodes, np.int64), *scratch)


@inlined
def _pair(low: int, high: int, x: int, y: int) -> int:
    """Two lines with indices x ≤ y, as one number. Low lines sort first, each with its highest partner first."""
    return x << 48 | (FIELD - y) << 32 | low << 16 | high


@inlined
def _lines_of(pair: int) -> tuple[int, int]:
    return pair >> 16 & FIELD, pair & FIELD


@inlined
def occupy(stack: Stack, node: int, line: int) -> None:
    stack.states[node, line] = OCCUPIED
    put_lanes(stack.rooms, node, minus(lanes_at(stack.rooms, node), lanes_at(stack.weight, line)))


@helper
def _set_free(stack: Stack, node: int, line: int) -> None:
    """Make an undecided line free, and add the pairs that cross on it to the node's, keeping their order.

    Where two free lines cross, the third line through that cell must be occupied.
    """
    n, states, pairs, new = stack.n, stack.states[node], stack.pairs[node], stack.scratch
    first, second, rest = n if line >= 2 * n else 2 * n, n if line < n else 0, n - 1 - line % n
    states[line], added = FREE, 0
    for cell in range(rest + 1):  # from both ends of the line towards its middle
        x, first, second = cell >> 1, second, first
        low, high = first + x, second + rest - x
        both = states[low] + states[high]
        new[added] = _pair(low, high, x, rest - x)
        added += both == UNDECIDED + UNDECIDED
        if both == FREE + UNDECIDED:
            occupy(stack, node, high if states[low] == FREE else low)
    old = stack.pair_counts[node]
    stack.pair_counts[node] += added
    while added:  # merge, from the back
        is_old = old > 0 and pairs[old - 1] > new[added - 1]
        pairs[old + added - 1] = pairs[old - 1] if is_old else new[added - 1]
        old, added = old - is_old, added - (not is_old)


@inlined
def list_undecided(stack: Stack, node: int) -> np.int64:
    """Write the undecided lines to `undecided`, and return their number."""
    n, states, listed = stack.n, stack.states[node], np.uint64(0)
    for line in range(3 * n):
        stack.undecided[listed] = line
        listed += np.uint64(states[line] == UNDECIDED)
    return np.int64(listed)


@inlined
def charge_pairs(stack: Stack, node: int, lines: np.ndarray) -> Lanes:
    """Take the smaller residual of two partners from both of them, and once from the room, which is returned.

    One of the two will be occupied, so the amount is certain to be spent, and what a line costs beyond that is
    its residual. Any order is sound. That of `_pair` charges nearly the most.
    """
    residual, room = stack.residual, lanes_at(stack.rooms, node)
    for line in lines:
        put_lanes(residual, line, lanes_at(stack.weight, line))
    for pair in stack.pairs[node, : stack.pair_counts[node]]:
        low, high = _lines_of(pair)
        one, other = lanes_at(residual, low), lanes_at(residual, high)
        charge = smaller(one, other)
        put_lanes(residual, low, one - charge)
        put_lanes(residual, high, other - charge)
        room = minus(room, charge)
    return room


@inlined
def drop_decided_pairs(stack: Stack, node: int) -> None:
    """If one partner is free the other has been occupied, so such a pair asks for nothing more."""
    states, pairs, kept = stack.states[node], stack.pairs[node], np.uint64(0)
    for pair in pairs[: stack.pair_counts[node]]:
        low, high = _lines_of(pair)
        pairs[kept] = pair
        kept += np.uint64(states[low] + states[high] == UNDECIDED + UNDECIDED)
    stack.pair_counts[node] = kept


@inlined
def suppose_free(stack: Stack, node: int, lines: np.ndarray, room: Lanes) -> None:
    """Were a line free, all its partners would be occupied, and their residuals spent too."""
    residual, if_free = stack.residual, stack.room_if_free
    for line in lines:
        put_lanes(if_free, line, room)
    for pair in stack.pairs[node, : stack.pair_counts[node]]:
        low, high = _lines_of(pair)
        put_lanes(if_free, low, minus(lanes_at(if_free, low), lanes_at(residual, high)))
        put_lanes(if_free, high, minus(lanes_at(if_free, high), lanes_at(residual, low)))


@inlined
def _look_ahead(stack: Stack, node: int, lines: np.ndarray, room: Lanes) -> tuple[np.int64, Lanes]:
    """Occupy the lines that cannot be free. Move the others to the front, and return their number and the room left."""
    residual, if_free, kept = stack.residual, stack.room_if_free, np.uint64(0)
    suppose_free(stack, node, lines, room)
    for line in lines:
        if is_overdrawn(lanes_at(if_free, line)):
            occupy(stack, node, line)
            room = minus(room, lanes_at(residual, line))
        else:
            lines[kept] = line
            kept += np.uint64(1)
    return np.int64(kept), room


@inlined
def most_promising(stack: Stack, node: int) -> int:
    """A line with many partners above it, in an early direction and with a low index. The factors are from trials."""
    partners, best, choice = stack.scratch, -FIELD, 0
    for line in range(3 * stack.n):
        partners[line] = 0
    for pair in stack.pairs[node, : stack.pair_counts[node]]:
        low, x = _lines_of(pair)[0], pair >> 48
        partners[low] += 1
        promise = 8 * partners[low] - 16 * ((low >= stack.n) + (low >= 2 * stack.n)) - x
        if promise > best:
            best, choice = promise, low
    return choice


@helper
def lowest_undecided(n: int, states: np.ndarray) -> int:
    """In a node without pairs, a line is *idle* unless some cell of it has three undecided lines.

    The cells of an idle line all lie on occupied lines, so it can stay undecided.
    """
    for x in range(n):
        for d in range(3):
            if states[d * n + x] == UNDECIDED:
                first, second = (d + 1) % 3 * n, (d + 2) % 3 * n + n - 1 - x
                for y in range(n - x):
                    if states[first + y] == states[second - y] == UNDECIDED:
                        return d * n + x
    return DECIDED


@helper
def _examine(stack: Stack, node: int) -> int:
    """Return a line to branch on, REFUTED, or DECIDED if the occupied lines hold every cell."""
    undecided = list_undecided(stack, node)
    while True:
        lines = stack.undecided[:undecided]
        drop_decided_pairs(stack, node)
        room = charge_pairs(stack, node, lines)
        if is_overdrawn(room):
            return REFUTED
        undecided, room = _look_ahead(stack, node, lines, room)
        if is_overdrawn(room):
            return REFUTED
        if undecided == len(lines):
            break
    if not stack.pair_counts[node]:
        return lowest_undecided(stack.n, stack.states[node])
    return most_promising(stack, node)


@helper
def _open_unit(stack: Stack, unit: np.ndarray) -> bool:
    """Write the unit's root. False if its free lines leave a cell undominated."""
    root: Any = np.int64(0)  # a literal 0 would have the helpers compiled twice
    n, states = stack.n, stack.states[root]
    stack.pair_counts[root] = 0
    for d in range(3):
        for x in range(n):
            states[d * n + x] = UNDECIDED
        for x in range(min(unit[d], n)):
            occupy(stack, root, d * n + x)
    for d in range(3):
        if unit[d] < n:
            if states[d * n + unit[d]] == OCCUPIED:
                return False
            _set_free(stack, root, d * n + unit[d])
    return True


@helper
def copy_up(stack: Stack, node: int) -> None:
    states, pairs, child = stack.states, stack.pairs, node + 1
    for other in range(3 * stack.n):
        states[child, other] = states[node, other]
    for i in range(stack.pair_counts[node]):
        pairs[child, i] = pairs[node, i]
    stack.pair_counts[child] = stack.pair_counts[node]
    put_lanes(stack.rooms, child, lanes_at(stack.rooms, node))


@helper
def branch(stack: Stack, node: int, line: int) -> None:
    """A child in which the line is free goes on top of the node, which goes on with the line occupied."""
    copy_up(stack, node)
    _set_free(stack, node + 1, line)
    occupy(stack, node, line)


@helper
def count_rooms(stack: Stack, limit: np.ndarray, height: int) -> None:
    """Work out the rooms afresh, since the pool may have learnt."""
    for node in range(height):
        put_lanes(stack.rooms, node, lanes_at(limit, 0))
        for line in range(3 * stack.n):
            if stack.states[node, line] == OCCUPIED:
                occupy(stack, node, line)


@in_place
def next_leaf(stack: Stack, limit: np.ndarray, units: np.ndarray, cursor: np.ndarray) -> int:
    """Resume the search of the units until some node's occupied lines hold every cell, or for some steps.

    `cursor` holds the number of units opened and the height of the stack; after FOUND the node lies just above
    the top. `limit` is rooks × capacity.
    """
    opened, height, status = cursor[0], cursor[1], PAUSED
    count_rooms(stack, limit, height)
    for _ in range(STEPS_PER_CALL):
        if not height:
            if opened == len(units):
                status = EXHAUSTED
                break
            put_lanes(stack.rooms, 0, lanes_at(limit, 0))
            height = 1 if _open_unit(stack, units[opened]) else 0
            opened += 1
            continue
        line = _examine(stack, height - 1)
        if line >= 0:
            branch(stack, height - 1, line)
            height += 1
        else:
            height -= 1
            if line == DECIDED:
                status = FOUND
                break
    cursor[0], cursor[1] = opened, height
    return status
