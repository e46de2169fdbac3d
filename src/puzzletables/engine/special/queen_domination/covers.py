"""Stage 2: complete a grid to a cover.

A line is *occupied* if a queen stands on it, *free* if none does, and *open* while that is undecided. A cell is *bare*
while it lies on no occupied line. A *cover* decides enough lines of the box to leave no cell bare. Each branching
splits on whether one line is occupied, so a dominating set agrees with exactly one cover.
"""

from collections.abc import Iterator

import numpy as np

from puzzletables.compiled.bits import highest_bit, lowest_bit, popcount
from puzzletables.compiled.jit import helper, in_place, inlined
from puzzletables.engine.special.queen_domination.cases import Case
from puzzletables.engine.special.queen_domination.lines import (
    ANTIDIAGONAL,
    COLUMN,
    DIAGONAL,
    FREE,
    NODE_WORDS,
    OCCUPIED,
    ROW,
    Words,
    first,
)

_ALL_DIAGONALS = 4
"""The entry of the quotas, after those of the families, that is for diagonals of both kinds."""
_LOWER_BLOCKS = tuple((2**64 - 1) // (2**2**step + 1) for step in range(6))
_BATCH_STEPS = 50_000
_BATCH_COVERS = 256


@inlined
def _mirrored(mask: int, length: int) -> int:
    """The lowest `length` ≤ 63 bits in reverse order."""
    for step in range(6):  # exchange neighbouring blocks of 1, 2, 4, … bits
        mask = (mask >> (1 << step) & _LOWER_BLOCKS[step]) | (mask & _LOWER_BLOCKS[step]) << (1 << step)
    return mask >> (64 - length) & first(length)


@inlined
def _occupy_forced(node: Words, height: int, width: int) -> bool:
    """Where three free lines meet, the fourth is occupied. False if four meet."""
    free_rows, free_columns = node[FREE + ROW], node[FREE + COLUMN]
    free_antidiagonals, free_diagonals = node[FREE + ANTIDIAGONAL], node[FREE + DIAGONAL]
    rows = columns = antidiagonals = diagonals = 0
    for r in range(height):
        rising, falling = free_antidiagonals >> r, free_diagonals >> (height - 1 - r)
        if_free = -(free_rows >> r & 1)
        rows |= (free_columns & rising & falling != 0) << r
        columns |= rising & falling & if_free
        antidiagonals |= (free_columns & falling & if_free) << r
        diagonals |= (free_columns & rising & if_free) << (height - 1 - r)
    node[OCCUPIED + ROW] |= rows
    node[OCCUPIED + COLUMN] |= columns & first(width)
    node[OCCUPIED + ANTIDIAGONAL] |= antidiagonals
    node[OCCUPIED + DIAGONAL] |= diagonals
    return rows & free_rows == 0


@inlined
def _outermost(lines: int, size: int) -> int:
    low, high = lowest_bit(lines), highest_bit(lines)
    return low if low <= size - 1 - high else high


@helper
def _settle(node: Words, height: int, width: int, quota: Words, every: Words) -> bool:
    """Draw the consequences of a node's decisions; False if they rule it out."""
    while True:
        if not _occupy_forced(node, height, width):
            return False

        # Bishops on bare crossings of free rows and columns, no two on a diagonal, each need one more diagonal.
        rising, falling = node[OCCUPIED + ANTIDIAGONAL], node[OCCUPIED + DIAGONAL]
        rows = node[FREE + ROW]
        while rows:
            r = _outermost(rows, height)
            rows &= ~(1 << r)
            bishops = node[FREE + COLUMN] & ~(rising >> r | falling >> (height - 1 - r))
            rising |= bishops << r
            falling |= bishops << (height - 1 - r)
        needed = popcount(rising) + popcount(node[OCCUPIED + DIAGONAL])
        slack = quota[_ALL_DIAGONALS] - needed
        if slack < 0:
            return False

        # An open line is free if its family has its quota, or if it is a diagonal and the bishops need all that remain.
        freed = 0
        for family, affordable in enumerate((-1, -1, -1 if slack else rising, -1 if slack else falling)):
            left = quota[family] - popcount(node[OCCUPIED + family])
            if left < 0:
                return False
            undecided = every[family] & ~(node[OCCUPIED + family] | node[FREE + family])
            too_dear = undecided & ~affordable if left else undecided
            node[FREE + family] |= too_dear
            freed |= too_dear
        if not freed:
            return True


@inlined
def _has_smaller_image(node: Words, height: int, width: int, square: bool) -> bool:
    """Whether a symmetry lowers (free columns, free rows), read as two numbers, however the open lines turn out."""
    least_rows, least_columns = node[FREE + ROW], node[FREE + COLUMN]
    most_rows, most_columns = first(height) & ~node[OCCUPIED + ROW], first(width) & ~node[OCCUPIED + COLUMN]
    mirrored_rows, mirrored_columns = _mirrored(most_rows, height), _mirrored(most_columns, width)
    if least_columns > mirrored_columns or least_rows > mirrored_rows:
        return True
    return square and least_columns > min(most_rows, mirrored_rows)


@helper
def _branching_line(node: Words, height: int, width: int) -> tuple[int, int]:
    """An open (family, line) through a bare cell; family −1 if no cell is bare.

    Crossings of free rows and columns come first, from the outside in, and there the longer diagonal.
    """
    family = line = -1
    rows = first(height) & ~node[OCCUPIED + ROW]
    while rows:
        r = _outermost(rows, height)
        rows &= ~(1 << r)
        up = height - 1 - r
        covered = node[OCCUPIED + COLUMN] | node[OCCUPIED + ANTIDIAGONAL] >> r | node[OCCUPIED + DIAGONAL] >> up
        bare = first(width) & ~covered
        if not bare:
            continue
        if not node[FREE + ROW] >> r & 1:
            family, line = ROW, r
        elif not bare & node[FREE + COLUMN]:
            family, line = COLUMN, lowest_bit(bare)
        else:
            # Neither diagonal is free, or the other would have been forced.
            c = _outermost(bare & node[FREE + COLUMN], width)
            middle = height + width - 2
            if abs(2 * (r + c) - middle) < abs(2 * (up + c) - middle):
                return ANTIDIAGONAL, r + c
            return DIAGONAL, up + c
    return family, line


@inlined
def _copy(source: Words, target: Words) -> None:
    for word in range(NODE_WORDS):
        target[word] = source[word]


@in_place
def _advance(
    stack: Words,
    pending: int,
    height: int,
    width: int,
    quota: Words,
    every: Words,
    symmetry: bool,
    square: bool,
    covers: Words,
) -> tuple[int, int, int]:
    """Search depth first for one more batch. Returns (nodes pending, covers found, steps taken)."""
    found = steps = 0
    while pending and found < len(covers) and steps < _BATCH_STEPS:
        steps += 1
        pending -= 1
        node = stack[pending]
        if symmetry and _has_smaller_image(node, height, width, square):
            continue
        if not _settle(node, height, width, quota, every):
            continue
        family, line = _branching_line(node, height, width)
        if family < 0:
            _copy(node, covers[found])
            found += 1
        else:
            _copy(node, stack[pending + 1])
            stack[pending + 1, OCCUPIED + family] |= 1 << line
            node[FREE + family] |= 1 << line
            pending += 2
    return pending, found, steps


def cover_batches(case: Case, grids: Words, *, symmetry: bool) -> Iterator[tuple[Words, int]]:
    """The covers of each grid in turn that the queens can afford, as pairs (some nodes, steps spent on them)."""
    goal, k, height, width = case.goal, case.goal.k, case.box.height, case.box.width
    sizes = (height, width, height + width - 1, height + width - 1)
    # The lines beside the box are occupied.
    quota = np.array([k - (goal.height - height), k - (goal.width - width), k, k, case.diagonals], np.int64)
    every = np.array([(1 << size) - 1 for size in sizes], np.int64)
    pending = len(grids)
    stack = np.empty((pending + sum(sizes), NODE_WORDS), np.int64)  # each branching decides a line and adds a node
    stack[:pending] = grids[::-1]
    while pending:
        covers = np.empty((_BATCH_COVERS, NODE_WORDS), np.int64)
        pending, found, steps = _advance(stack, pending, height, width, quota, every, symmetry, goal.is_square, covers)
        yield covers[:found], steps
