"""Exact cover on bitsets: choose options, no two in conflict, so that each required line holds one.

A set of options is a row of 64-bit words. The search keeps its whole stack in arrays, so it can pause and resume.
"""

import numpy as np
from numpy.typing import NDArray

from puzzletables.compiled.bits import lowest_bit, popcount, without_lowest
from puzzletables.compiled.jit import in_place

Words = NDArray[np.int64]

FOUND, PAUSED, EXHAUSTED = range(3)
OPEN, UNTRIED = range(2)  # the two sets of options in a level of the stack
CHOSEN, LINE_COUNT, LINES = range(3)  # a level's option, how many lines are still empty before it, and which


@in_place
def advance(
    on_line: Words, conflicts: Words, options: Words, stack: Words, depth: int, nodes: int
) -> tuple[int, int, int]:
    """Search on for at most `nodes` nodes. Returns why it stopped, the depth to resume at and the nodes left.

    Begin at depth −1, with options[0, OPEN] and the lines of stack[0] set. On FOUND the cover is
    stack[: depth + 1, CHOSEN]. Options that share a line must conflict, and each conflicts with itself.
    """
    words = on_line.shape[1]
    fresh = depth < 0
    depth = max(depth, 0)
    while True:
        if fresh:
            # Every cover has exactly one option on each line, so branching on one line meets each cover once.
            scarcest, fewest = 0, 64 * words + 1
            for i in range(stack[depth, LINE_COUNT]):
                line, choices = stack[depth, LINES + i], 0
                for word in range(words):
                    choices += popcount(on_line[line, word] & options[depth, OPEN, word])
                scarcest, fewest = line if choices < fewest else scarcest, min(choices, fewest)
                if choices == 0:
                    break
            for word in range(words):
                options[depth, UNTRIED, word] = on_line[scarcest, word] & options[depth, OPEN, word]
            fresh = False
        word = 0
        while word < words and options[depth, UNTRIED, word] == 0:
            word += 1
        if word == words:
            depth -= 1
            if depth < 0:
                return EXHAUSTED, depth, nodes
            continue
        if nodes == 0:
            return PAUSED, depth, nodes
        nodes -= 1
        bit = lowest_bit(options[depth, UNTRIED, word])
        options[depth, UNTRIED, word] = without_lowest(options[depth, UNTRIED, word])
        option = stack[depth, CHOSEN] = 64 * word + bit
        empty = 0
        for i in range(stack[depth, LINE_COUNT]):
            line = stack[depth + 1, LINES + empty] = stack[depth, LINES + i]
            empty += ~on_line[line, word] >> bit & 1
        if empty == 0:
            return FOUND, depth, nodes
        stack[depth + 1, LINE_COUNT] = empty
        for word in range(words):
            options[depth + 1, OPEN, word] = options[depth, OPEN, word] & ~conflicts[option, word]
        depth += 1
        fresh = True
