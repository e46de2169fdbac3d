"""Count the placements of one leaf, by a memoised descent over the lines of one direction.

Here that direction is called the first, and cell (x, y) lies on line x of the first and line y of the second. Rooks are
placed in descending order of x, then of y, so each placement is met once. A set of lines of one direction is an int64,
which limits the side. Sets of the third direction are mirrored: bit x + y is the line through cell (x, y).
A line is *empty* while it is occupied but lacks a rook. A frame keeps the *open* lines, on which a rook changes what
may follow: the empty ones, and for independent rooks every allowed line that has no rook yet.
`room` is as in `line_search`, for the rooks left and empty lines.
"""

from typing import Any, NamedTuple, TypeAlias

import numpy as np

from puzzletables.compiled.bits import highest_bit, is_past, lowest_bit, popcount, scatter, without_lowest
from puzzletables.compiled.jit import in_place, inlined
from puzzletables.compiled.vectors import Lanes, minus
from puzzletables.engine.special.rook_domination.weights import is_overdrawn, lanes_at, put_lanes

MOST_PLACEMENTS = 1 << 51  # a node adds fewer than 2¹¹ counts of this size, so nothing wraps
LATE, TOO_MANY = -1, -2

Frame: TypeAlias = Any
FRAME = np.dtype([(field, np.int64) for field in ("first", "second", "third", "x", "y", "untried", "subtotal")])
"""A node: the open lines of each direction, the cell of its next rook, the y still to try on line x, and the
placements counted below it so far."""
ENTRY = np.dtype([(field, np.int64) for field in ("tag", "second", "third", "subtotal")])
"""What the memo keeps of a finished node."""


class Descent(NamedTuple):
    n: int
    direction: int
    """The one that is called the first. The second and third follow it, modulo 3."""
    occupied: tuple[int, int, int]
    shared: tuple[int, int, int]
    """The lines of each direction that may take any number of rooks: the allowed ones, or none."""
    weight: np.ndarray
    frames: np.ndarray
    rooms: np.ndarray
    """A frame and a room for each number of rooks placed, from none to all. The caller fills in those for none."""
    memo: np.ndarray
    """A power of two of entries, and more than one."""
    stamp: int
    """Positive and new to the memo, which then need not be cleared."""
    kept: np.ndarray
    """No rows, or one for every placement, which gets the (x, y) of its rooks."""


@inlined
def _usable(descent: Descent, d: int, open_lines: int, left: int) -> int:
    """A direction with as many empty lines as there are rooks left needs every rook on one of them."""
    empty = open_lines & descent.occupied[d]
    return empty if popcount(empty) == left else open_lines | descent.shared[d]


@inlined
def _cells_on_line(descent: Descent, frame: Frame, left: int) -> int:
    """The y of each cell of the frame's line x whose other two lines are usable."""
    return _usable(descent, 1, frame.second, left) & _usable(descent, 2, frame.third, left) >> frame.x


@inlined
def _next_line(descent: Descent, frame: Frame, left: int) -> bool:
    """Move down to the next usable line, if any. Never leave an empty one behind: later rooks go no higher."""
    lines = _usable(descent, 0, frame.first, left) & (1 << frame.x) - 1
    if not lines or (frame.first & descent.occupied[0]) >> frame.x:
        return False
    frame.x = highest_bit(lines)
    frame.untried = _cells_on_line(descent, frame, left)
    return True


@inlined
def _place_rook(descent: Descent, depth: int) -> Lanes:
    """Give the child the lines that the frame's rook leaves open, and return its room.

    What the empty lines that a rook serves fall short of a weighting's capacity is lost to the rooks that remain.
    """
    n, d, frame, child = descent.n, descent.direction, descent.frames[depth], descent.frames[depth + 1]
    x, y, waste = frame.x, frame.y, lanes_at(descent.weight, 3 * n)
    child.first = frame.first & ~(1 << x)
    child.second = frame.second & ~(1 << y)
    child.third = frame.third & ~(1 << (x + y))
    if (child.first ^ frame.first) & descent.occupied[0]:
        waste = minus(waste, lanes_at(descent.weight, d * n + x))
    if (child.second ^ frame.second) & descent.occupied[1]:
        waste = minus(waste, lanes_at(descent.weight, (d + 1) % 3 * n + y))
    if (child.third ^ frame.third) & descent.occupied[2]:
        waste = minus(waste, lanes_at(descent.weight, (d + 2) % 3 * n + n - 1 - x - y))
    return minus(lanes_at(descent.rooms, depth), waste)


@inlined
def _open_child(descent: Descent, frame: Frame, child: Frame, left: int) -> None:
    """Start below the frame's rook on its own line, if another may stand there."""
    child.x, child.untried, child.subtotal = frame.x, 0, 0
    if _usable(descent, 0, child.first, left) >> child.x & 1:
        child.untried = _cells_on_line(descent, child, left) & (1 << frame.y) - 1


@inlined
def _look_up(descent: Descent, depth: int, left: int) -> tuple[int, int]:
    """A frame's place in the memo, and the tag that identifies it there beside its second and third sets.

    The last cell fixes the lines of the first direction that still matter, and its y matters only if its line can be
    shared. If the empty ones need every rook left, their number fixes them.
    """
    frame, parent = descent.frames[depth], descent.frames[depth - 1]
    last_cell = 1 + 64 * parent.x + (parent.y if descent.shared[0] else 0)
    if popcount(frame.first & descent.occupied[0]) == left:
        last_cell = 0
    tag = (descent.stamp << 6 | depth) << 12 | last_cell
    hashed, entries = scatter(scatter(scatter(0, tag), frame.second), frame.third), len(descent.memo)
    return hashed >> (64 - highest_bit(entries)) & (entries - 1), tag


@inlined
def _recall(descent: Descent, depth: int, left: int) -> int:
    """The count below a frame, or −1 if the memo does not hold it."""
    place, tag = _look_up(descent, depth, left)
    frame, entry = descent.frames[depth], descent.memo[place]
    return entry.subtotal if entry.tag == tag and entry.second == frame.second and entry.third == frame.third else -1


@inlined
def _remember(descent: Descent, depth: int, left: int) -> None:
    """A listing must visit every placement, so it remembers only the frames that have none."""
    frame = descent.frames[depth]
    if not (len(descent.kept) and frame.subtotal):
        place, tag = _look_up(descent, depth, left)
        entry = descent.memo[place]
        entry.tag, entry.second, entry.third, entry.subtotal = tag, frame.second, frame.third, frame.subtotal


@inlined
def _keep(frames: np.ndarray, placement: np.ndarray) -> None:
    for i in range(len(placement)):
        placement[i, 0], placement[i, 1] = frames[i].x, frames[i].y


@in_place
def count_leaf(descent: Descent, deadline: float) -> int:
    """The number of placements, LATE or TOO_MANY."""
    frames, rooks = descent.frames, len(descent.frames) - 1
    depth = steps = listed = 0
    while steps % 65536 or not is_past(deadline):
        steps += 1
        frame, left = frames[depth], rooks - depth
        if frame.untried:
            frame.y, frame.untried = lowest_bit(frame.untried), without_lowest(frame.untried)
            if left == 1:
                frame.subtotal += 1
                if listed < len(descent.kept):
                    _keep(frames, descent.kept[listed])
                    listed += 1
                continue
            room = _place_rook(descent, depth)
            if is_overdrawn(room):
                continue
            known = _recall(descent, depth + 1, left - 1)
            if known >= 0:
                frame.subtotal += known
            else:
                depth += 1
                put_lanes(descent.rooms, depth, room)
                _open_child(descent, frame, frames[depth], left - 1)
        elif not _next_line(descent, frame, left):
            if frame.subtotal > MOST_PLACEMENTS:
                return TOO_MANY
            if depth == 0:
                return frame.subtotal
            _remember(descent, depth, left)
            depth -= 1
            frames[depth].subtotal += frame.subtotal
    return LATE
