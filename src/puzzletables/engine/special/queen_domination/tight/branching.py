"""Find the covers of a box, by deciding its lines from the rim inwards.

Here a *cover* decides every row and column, and enough diagonals to leave no cell bare. Each branching splits on
whether one line is occupied, so a dominating set agrees with exactly one cover.
"""

from collections.abc import Iterator

import numpy as np

from puzzletables.compiled.bits import lowest_bit, without_lowest
from puzzletables.compiled.jit import helper, in_place, inlined
from puzzletables.compiled.vectors import MASK_BITS, Mask, backwards
from puzzletables.engine.special.queen_domination.cases import Box
from puzzletables.engine.special.queen_domination.lines import (
    ANTIDIAGONAL,
    COLUMN,
    DIAGONAL,
    FREE,
    OCCUPIED,
    ROW,
    Words,
)
from puzzletables.engine.special.queen_domination.tight.nodes import (
    MAIN_DIAGONAL,
    NODE_WORDS,
    Node,
    add,
    bare,
    bit,
    first,
    lines,
    node_of,
    outermost,
    size,
    undecided,
)
from puzzletables.engine.special.queen_domination.tight.rules import settle

_BATCH_STEPS = 20_000
_BATCH_COVERS = 64
_MOST_LINES = 6 * MASK_BITS
_NONE = -1


def root(box: Box, occupied_rows: int = 0, occupied_columns: int = 0) -> Node:
    rim = {FREE + ROW: 1 | 1 << box.height - 1, FREE + COLUMN: 1 | 1 << box.width - 1}
    return node_of(rim | {OCCUPIED + ROW: occupied_rows, OCCUPIED + COLUMN: occupied_columns})


@inlined
def _comes_later(free: Mask, occupied: Mask, other_free: Mask, other_occupied: Mask, length: int) -> bool:
    """Whether two patterns agree from the outside in, up to a line that the first occupies and the second frees."""
    unlike = first(length) & ~(free & other_free | occupied & other_occupied)
    return bool(unlike) and bool(occupied & other_free & bit(outermost(unlike, length)))


@helper
def _has_earlier_image(node: Node) -> bool:
    for family in range(2):
        free, occupied, length = lines(node, FREE + family), lines(node, OCCUPIED + family), size(node, family)
        unused = MASK_BITS - length
        if _comes_later(free, occupied, backwards(free) >> unused, backwards(occupied) >> unused, length):
            return True
    rows = lines(node, FREE + ROW), lines(node, OCCUPIED + ROW)
    return length == size(node, ROW) and _comes_later(free, occupied, rows[0], rows[1], length)


@inlined
def _depth(line: int, length: int) -> int:
    return min(line, length - 1 - line)


@inlined
def _diagonal_across(node: Node, height: int, width: int) -> tuple[int, int]:
    """An open diagonal from the first column to the last. Until it is decided, their count must allow for it."""
    starts = first(height) >> (width - 1)
    rising = undecided(node, ANTIDIAGONAL, MASK_BITS) & starts << (width - 1)
    if rising:
        return ANTIDIAGONAL, lowest_bit(rising)
    falling = undecided(node, DIAGONAL, MASK_BITS) & backwards(starts)
    return DIAGONAL if falling else _NONE, lowest_bit(falling)


@inlined
def _covering_diagonal(node: Node, height: int, width: int) -> tuple[int, int]:
    """The longer diagonal through the bare crossing nearest a corner. Were either free, the other would be occupied."""
    nearest, row, column = height + width, _NONE, _NONE
    rows = lines(node, FREE + ROW)
    while rows:
        r = lowest_bit(rows)
        rows = without_lowest(rows)
        crossings = bare(node, r) & lines(node, FREE + COLUMN)
        if crossings:
            c = outermost(crossings, width)
            distance = _depth(r, height) + _depth(c, width)
            if distance < nearest:
                nearest, row, column = distance, r, c
    if row == _NONE:
        return _NONE, 0
    if _depth(row + column, height + width - 1) > _depth(height - 1 - row + column, height + width - 1):
        return ANTIDIAGONAL, row + column
    return DIAGONAL, MAIN_DIAGONAL - row + column


@inlined
def _outermost_line(node: Node, height: int, width: int) -> tuple[int, int]:
    """Rows go ahead of columns by the box's excess height, since the rim's diagonals tie them together so."""
    rows, columns = undecided(node, ROW, height), undecided(node, COLUMN, width)
    r, c = outermost(rows, height), outermost(columns, width)
    if rows and (not columns or _depth(r, height) < _depth(c, width) + height - width):
        return ROW, r
    return COLUMN if columns else _NONE, c


@helper
def _branching_line(node: Node) -> tuple[int, int]:
    """An open (family, line) of a settled node, or no family if it is a cover. The order matters for speed alone."""
    height, width = size(node, ROW), size(node, COLUMN)
    choice = _diagonal_across(node, height, width)
    if choice[0] == _NONE:
        choice = _covering_diagonal(node, height, width)
    return _outermost_line(node, height, width) if choice[0] == _NONE else choice


@inlined
def _copy(source: Node, target: Node) -> None:
    for word in range(NODE_WORDS):
        target[word] = source[word]


@in_place
def _advance(
    stack: Node, levels: Words, pending: int, k: int, m: int, independent: bool, symmetry: bool, leaves: Node
) -> tuple[int, int, int]:
    """Search depth first for one more batch. Returns (nodes pending, leaves found, steps taken).

    `levels` says how often each pending node may still branch.
    """
    found = steps = 0
    while pending and found < len(leaves) and steps < _BATCH_STEPS:
        steps += 1
        pending -= 1
        node = stack[pending]
        if not settle(node, k, m, independent) or (symmetry and _has_earlier_image(node)):
            continue
        family, line = _branching_line(node)
        if family == _NONE or levels[pending] == 0:
            _copy(node, leaves[found])
            found += 1
            continue
        _copy(node, stack[pending + 1])
        add(node, FREE + family, bit(line % MASK_BITS), line // MASK_BITS)
        add(stack[pending + 1], OCCUPIED + family, bit(line % MASK_BITS), line // MASK_BITS)
        levels[pending + 1] = levels[pending] = levels[pending] - 1
        pending += 2
    return pending, found, steps


def leaf_batches(
    node: Node, k: int, m: int, *, independent: bool, symmetry: bool, depth: int = _MOST_LINES
) -> Iterator[tuple[Node, int]]:
    """The covers below a node, as pairs (some nodes, steps spent). With a depth, also the nodes at that depth."""
    stack, levels = np.empty((depth + 1, NODE_WORDS), np.uint64), np.empty(depth + 1, np.int64)
    stack[0], levels[0], pending = node, depth, 1
    while pending:
        leaves = np.empty((_BATCH_COVERS, NODE_WORDS), np.uint64)
        pending, found, steps = _advance(stack, levels, pending, k, m, independent, symmetry, leaves)
        yield leaves[:found], steps
