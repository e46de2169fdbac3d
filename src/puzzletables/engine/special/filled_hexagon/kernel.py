"""Put one queen on each of up to 32 lines in each of three directions.

state      a vector for each direction. Lane i holds the free cells of line i, as the bits of the lines of the next
           direction that cross it there. A line that has its queen has no free cell
line       line i of direction d has the number 3i + d
batch      some states with equally many queens, each in a *slot*. The search is depth first over batches, so that the
           CPU can work on several states at once, with no branch to mispredict
"""

from typing import NamedTuple

import numpy as np

from puzzletables.compiled.bits import is_past, lowest_bit, popcount, without_lowest
from puzzletables.compiled.jit import helper, in_place, inlined
from puzzletables.compiled.vectors import Lanes, Vector, accessors, aligned_zeros, bit_counts, larger, largest
from puzzletables.core.giving_up import GaveUp

LINES, SLOTS = 32, 64
_BATCHES_PER_CLOCK_CHECK = 1 << 15
_load, _store = accessors(Vector(np.uint32, LINES))


class Board(NamedTuple):
    spared: np.ndarray
    """[cell]: the state that a queen there leaves."""
    cell_at: np.ndarray
    """[line, bit]"""
    numbers: np.ndarray
    """[direction, lane]: the line."""


class Stack(NamedTuple):
    """Each array has a row for the batch with so many queens."""

    states: np.ndarray
    parent: np.ndarray
    """[slot]: the slot in the batch before."""
    cell: np.ndarray
    """[slot]: that of the last queen."""
    line: np.ndarray
    """[slot]: the one to branch on. It gets exactly one queen, so each filling is met once."""
    untried: np.ndarray
    """[slot]: the bits of that line that are still to be tried."""
    waiting: np.ndarray
    """A ring of the slots that have some."""
    ends: np.ndarray
    """How many slots have left the ring, and how many have entered it."""


@inlined
def _scarcest(board: Board, x: Lanes, y: Lanes, z: Lanes) -> int:
    """The highest of the lines that have fewest free cells, but not none: only those wrap round to a large number."""
    first, second = _load(board.numbers, 0) - (bit_counts(x) << 8), _load(board.numbers, 1) - (bit_counts(y) << 8)
    return largest(larger(larger(first, second), _load(board.numbers, 2) - (bit_counts(z) << 8))) & 0xFF


@inlined
def _open(stack: Stack, depth: int, size: int) -> None:
    for slot in range(size):
        line = stack.line[depth, slot]
        stack.untried[depth, slot], stack.waiting[depth, slot] = stack.states[depth, slot, line % 3, line // 3], slot
    stack.ends[depth, 0], stack.ends[depth, 1] = 0, size


@helper
def _branch(board: Board, stack: Stack, depth: int) -> int:
    """Fill the next batch with children of this one, until it is full or this one is used up. Returns its size."""
    left, entered, size, missing = stack.ends[depth, 0], stack.ends[depth, 1], 0, len(stack.ends) - depth - 2
    while left < entered and size < SLOTS:
        slot = stack.waiting[depth, left % SLOTS]
        untried = stack.untried[depth, slot]
        cell = board.cell_at[stack.line[depth, slot], lowest_bit(untried)]
        stack.untried[depth, slot], stack.waiting[depth, entered % SLOTS] = without_lowest(untried), slot
        left, entered = left + 1, entered + (without_lowest(untried) != 0)
        old, new = 3 * (depth * SLOTS + slot), 3 * ((depth + 1) * SLOTS + size)
        x = _load(stack.states, old) & _load(board.spared, 3 * cell)
        y = _load(stack.states, old + 1) & _load(board.spared, 3 * cell + 1)
        z = _load(stack.states, old + 2) & _load(board.spared, 3 * cell + 2)
        _store(stack.states, new, x)
        _store(stack.states, new + 1, y)
        _store(stack.states, new + 2, z)
        stack.parent[depth + 1, size], stack.cell[depth + 1, size] = slot, cell
        stack.line[depth + 1, size] = _scarcest(board, x, y, z)
        # The child is kept only if each line without a queen has a free cell.
        size += popcount(x != 0) + popcount(y != 0) + popcount(z != 0) == 3 * missing
    stack.ends[depth, 0], stack.ends[depth, 1] = left, entered
    return size


@in_place
def _advance(board: Board, stack: Stack, depth: int, deadline: float) -> int:
    """Search on from a depth, or from the start if it is −1.

    Returns how many fillings it has left in the last batch, or 0 at the end, or −1 past the deadline.
    """
    if depth < 0:
        stack.line[0, 0] = _scarcest(board, _load(stack.states, 0), _load(stack.states, 1), _load(stack.states, 2))
        _open(stack, 0, 1)
    depth, batches = max(depth, 0), 0
    while depth >= 0:
        batches += 1
        if batches % _BATCHES_PER_CLOCK_CHECK == 0 and is_past(deadline):
            return -1
        size = _branch(board, stack, depth)
        if size and depth + 2 == len(stack.ends):
            return size
        depth += 1 if size else -1
        if size:
            _open(stack, depth, size)
    return 0


def fillings(spared: np.ndarray, cell_at: np.ndarray, free: np.ndarray, queens: int, deadline: float) -> list[list]:
    """The cells of each way to fill the `queens` lines of each direction, from a state with some free cell."""
    board = Board(spared, cell_at, np.arange(3 * LINES, dtype=np.uint32).reshape(LINES, 3).T.copy())
    parent, cell, line, untried, waiting = np.zeros((5, queens + 1, SLOTS), np.uint32)
    states, ends = aligned_zeros((queens + 1, SLOTS, 3, LINES), np.uint32), np.zeros((queens + 1, 2), np.int64)
    stack = Stack(states, parent, cell, line, untried, waiting, ends)
    states[0, 0], found, depth = free, [], -1
    while size := _advance(board, stack, depth, deadline):
        if size < 0:
            raise GaveUp("time")
        slots, cells, depth = np.arange(size), [], queens - 1
        for row in range(queens, 0, -1):
            cells.append(cell[row, slots])
            slots = parent[row, slots]
        found += np.transpose(cells).tolist()
    return found
