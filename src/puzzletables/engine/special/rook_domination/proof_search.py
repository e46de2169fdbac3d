"""The search over lines, in the form that a certificate states. docs/methods/certificates.md defines a chain.

A node holds only its splits and what they force, as a case does. What the look-ahead adds is found again at each
node, one weighting at a time, and those weightings are the chain that closes it.

The node at height h has h free lines. The first three are the lowest free lines of a, b and c, in ascending order.
"""

import numpy as np

from puzzletables.compiled.bits import lowest_bit
from puzzletables.compiled.jit import helper, in_place
from puzzletables.compiled.vectors import largest, minus, only
from puzzletables.engine.special.rook_domination.line_search import (
    DECIDED,
    UNDECIDED,
    Stack,
    branch,
    charge_pairs,
    copy_up,
    count_rooms,
    drop_decided_pairs,
    list_undecided,
    lowest_undecided,
    most_promising,
    occupy,
    suppose_free,
)
from puzzletables.engine.special.rook_domination.weights import LANES, is_overdrawn, lanes_at

LONGEST_CHAIN = 63
# A step is a lane, the end of a chain, or a split. A split adds its line to SPLIT, and 3n for each image of the line.
CLOSED, SPLIT = LANES, LANES + 1


@helper
def _chain(stack: Stack, node: int, steps: np.ndarray) -> tuple[int, bool]:
    """Look ahead with the lane that occupies most lines, again and again. Returns the length, and if it is refuted."""
    for length in range(LONGEST_CHAIN):
        lines = stack.undecided[: list_undecided(stack, node)]
        drop_decided_pairs(stack, node)
        room = charge_pairs(stack, node, lines)
        gained = room - room
        one = gained + 1
        if not is_overdrawn(room):
            suppose_free(stack, node, lines, room)
            for line in lines:
                lanes = lanes_at(stack.room_if_free, line) < 0
                if lanes:
                    room = minus(room, only(lanes_at(stack.residual, line), lanes))
                    gained = gained + only(one, lanes)
        if is_overdrawn(room):
            steps[length] = lowest_bit(room < 0)
            return length + 1, True
        most = largest(gained)
        if not most:
            return length, False
        steps[length] = lowest_bit(gained > most - 1)
        for line in lines:
            if stack.room_if_free[line, steps[length]] < 0:
                occupy(stack, node, line)
    return LONGEST_CHAIN, False


@helper
def _line_to_split(stack: Stack, node: int) -> int:
    """Or DECIDED. The node above holds this one with its look-ahead, which is not used while symmetry is."""
    n, ahead = stack.n, node + 1
    if node < 3:
        for line in range(node * n, node * n + n):
            if stack.states[node if node < 2 else ahead, line] == UNDECIDED:
                return line
    if stack.pair_counts[ahead]:
        return most_promising(stack, ahead)
    return lowest_undecided(n, stack.states[ahead])


@in_place
def next_steps(stack: Stack, limit: np.ndarray, height: int, steps: np.ndarray) -> tuple[int, int, int]:
    """Write steps until the stack is empty, `steps` is full, or no lane refutes a node that is DECIDED.

    Returns the height and the number of steps. For such a node, its chain follows them and the length of that chain
    is returned too; otherwise −1.
    """
    n, written = stack.n, 0
    count_rooms(stack, limit, height)
    while height and written + LONGEST_CHAIN < len(steps):
        node = height - 1
        drop_decided_pairs(stack, node)
        copy_up(stack, node)
        length, refuted = _chain(stack, node + 1, steps[written:])
        if refuted:
            steps[written + length] = CLOSED
            height, written = node, written + length + 1
            continue
        line = _line_to_split(stack, node)
        if line == DECIDED:
            return height, written, length
        branch(stack, node, line)
        images = max(2 - node, 0)  # the directions without a free line are still alike
        for image in range(images):
            occupy(stack, node, line + n + image * n)
        steps[written] = SPLIT + line + 3 * n * images
        height, written = height + 1, written + 1
    return height, written, -1
