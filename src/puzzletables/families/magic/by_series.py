"""Counting magic and semi-magic squares by choosing whole lines, as sets, and never arranging them.

- A *series* is a set of n numbers with the magic sum. Number x is bit x − 1 of its mask.
- The *rows* are n series that partition 1..n². A *transversal* is a series that meets every row once.
- The *columns* are n disjoint transversals. Rows and columns make a *grid*, which stands for n!² semi-magic squares.
- A *diagonal* is a transversal that also meets every column once, and so is a permutation from columns to rows.
- The *pivot* is the middle number. Each row through it is a separate piece of work.
"""

from collections import Counter
from itertools import permutations
from math import factorial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from puzzletables.compiled.bits import lowest_bit, popcount, without_lowest
from puzzletables.compiled.jit import helper, inlined, kernel
from puzzletables.core.errors import InputError
from puzzletables.families.magic.lines import list_series

Integers = NDArray[np.int64]
_Space = tuple[Integers, ...]

MOST_ORDER = 5
# A transversal is fixed by its numbers in all rows but one, so there are at most 5⁴ = 625.
_MOST_WORDS, _INDEX_BITS = 10, 10
_WEIGHT, _BITSETS = 4, 5  # where a node keeps them, after its four columns
_NO_NUMBER = 64  # the lowest bit of an empty mask; it lets smaller orders run through loops of constant length
_MOST_CHOICES = 1 << 17


class _Rows(NamedTuple):
    """One choice of rows. The last three fields hold bitsets of its transversals, one after another."""

    crossing: Integers  # the table of `_crossings`
    row_of: Integers
    transversals: Integers
    weights: Integers
    holding: Integers  # by number, those that hold it
    apart: Integers  # by transversal, those that miss it
    once: Integers  # by transversal, those that meet it once


@inlined
def _fill_holding(words: int, rows: _Rows, count: int) -> None:
    for place in range(MOST_ORDER * MOST_ORDER * words):
        rows.holding[place] = 0
    for one in range(count):
        numbers = rows.transversals[one]
        for _ in range(MOST_ORDER):
            rows.holding[lowest_bit(numbers) * words + (one >> 6)] |= (numbers != 0) << (one & 63)
            numbers = without_lowest(numbers)


@inlined
def _relate(words: int, rows: _Rows, one: int) -> None:
    """Fill `apart` and `once` for a transversal."""
    transversal = rows.transversals[one]
    for word in range(words):
        numbers, met, met_again = transversal, 0, 0
        for _ in range(MOST_ORDER):
            holders = rows.holding[lowest_bit(numbers) * words + word]
            met_again |= met & holders
            met |= holders
            numbers = without_lowest(numbers)
        rows.apart[one * words + word], rows.once[one * words + word] = ~met, met & ~met_again


@inlined
def _offer(choices: Integers, count: int, node: int, word: int, members: int) -> int:
    """Append the choice (node, transversal) for each member of one word of a bitset, and return the new count.

    They are written four at a time, the surplus to be overwritten, because the CPU cannot predict how many there are.
    """
    end, first = count + popcount(members), (node << _INDEX_BITS) + 64 * word
    if end > _MOST_CHOICES:
        raise AssertionError("more partial grids than any rows of order 5 have")
    while True:
        for _ in range(4):
            choices[np.uint64(count)] = first + lowest_bit(members)
            members = without_lowest(members)
            count += 1
        if not members:
            return int(end)


@inlined
def _chosen(choice: int) -> tuple[int, int]:
    """The node and the transversal. The masks also tell the compiler that neither is negative."""
    return choice >> _INDEX_BITS & _MOST_CHOICES - 1, choice & (1 << _INDEX_BITS) - 1


@inlined
def _extend(
    rows: _Rows, parents: Integers, nodes: Integers, size: int, level: int, node: int, choice: int
) -> tuple[int, int, int]:
    """Give a node its weight and columns. Returns where its parent and itself begin, and its new column."""
    parent, column = _chosen(choice)
    old, new = parent * size, (node & _MOST_CHOICES - 1) * size
    for field in range(_BITSETS):
        nodes[new + field] = parents[old + field]
    nodes[new + (level & 3)] = rows.transversals[column]
    if level == 0:
        nodes[new + _WEIGHT] = rows.weights[column]
    return old, new, column


@inlined
def _crossing_pairs(rows: _Rows, grids: Integers, size: int, diagonals: Integers, count: int) -> int:
    """The diagonals come grid after grid. Each is held against the permutations seen so far in its grid."""
    pairs = seen_low = seen_high = previous = 0
    for place in range(count):
        grid, diagonal = _chosen(diagonals[place])
        numbers, code = rows.transversals[diagonal], 0
        for column in range(MOST_ORDER - 1):
            code = MOST_ORDER * code + rows.row_of[lowest_bit(numbers & grids[grid * size + column])]
        entry, same, previous = 4 * (code & 1023), -int(grid == previous), grid
        seen_low, seen_high = seen_low & same | rows.crossing[entry], seen_high & same | rows.crossing[entry + 1]
        crossed = popcount(seen_low & rows.crossing[entry + 2]) + popcount(seen_high & rows.crossing[entry + 3])
        pairs += grids[grid * size + _WEIGHT] * crossed
    return pairs


@inlined
def _grids(
    words: int, inner_words: int, rows: _Rows, count: int, inner: int, anchors: Integers, space: _Space
) -> tuple[int, int]:
    """Grids on given rows, and their pairs of crossing diagonals. Column j is the one that holds `anchors[j]`.

    The search is breadth first. A node is a partial grid: its weight, its columns, the transversals that meet each of
    them once, and the inner ones that miss them all. What n − 1 columns leave is a transversal too, which their
    diagonals meet once, so the last column is never chosen. The `inner` transversals, the candidates for the columns
    between the first and the last, come first, and so fill fewer words.
    """
    parents, nodes, choices, offered = space
    diagonals, free, size = _BITSETS, _BITSETS + words, _BITSETS + words + inner_words
    _fill_holding(words, rows, count)
    for one in range(inner):
        _relate(words, rows, one)
    first_columns = 0
    for one in range(inner, count):
        if rows.weights[one]:
            _relate(words, rows, one)
            choices[first_columns] = one
            first_columns += 1
    for field in range(size):
        parents[field] = 0 if field < _BITSETS else -1

    grids, count, last = 0, first_columns, max(len(anchors) - 2, 0)
    for level in range(last):
        more, holders = 0, (anchors[level + 1] & 31) * words
        for node in range(count):
            old, new, column = _extend(rows, parents, nodes, size, level, node, choices[node])
            for word in range(words):
                nodes[new + diagonals + word] = parents[old + diagonals + word] & rows.once[column * words + word]
            for word in range(inner_words):
                nodes[new + free + word] = members = parents[old + free + word] & rows.apart[column * words + word]
                more = _offer(offered, more, node, word, members & rows.holding[holders + word])
        parents, nodes, choices, offered, count = nodes, parents, offered, choices, more
    more = 0
    for node in range(count):
        old, new, column = _extend(rows, parents, nodes, size, last, node, choices[node])
        grids += nodes[new + _WEIGHT]
        for word in range(words):
            more = _offer(offered, more, node, word, parents[old + diagonals + word] & rows.once[column * words + word])
    return grids, _crossing_pairs(rows, nodes, size, offered, more)


@helper
def _grids_of_any_width(rows: _Rows, count: int, inner: int, anchors: Integers, space: _Space) -> tuple[int, int]:
    """Nearly all rows take the first branch, whose constants let the compiler unroll the loops over words."""
    if count <= 128 and inner <= 64:
        return _grids(2, 1, rows, count, inner, anchors, space)
    return _grids((count + 63) >> 6, (inner + 63) >> 6, rows, count, inner, anchors, space)


@kernel
def _count(
    n: int,
    series: Integers,
    weights: Integers,
    anchors: Integers,
    rows: _Rows,
    space: _Space,
    stack: Integers,
) -> tuple[int, int]:
    """Grids and crossing pairs whose row through the pivot is `anchors`, each weighted by its column through it."""
    # By level, the series that miss the rows so far, and the indices of those that meet each of them once.
    free, meeting = stack[0], stack[1]
    free_count, meeting_count, tried, covered = stack[2, 0], stack[2, 1], stack[2, 2], stack[2, 3]
    for one in range(len(series)):
        free[0, one], meeting[0, one] = series[one], one
    free_count[0] = meeting_count[0] = len(series)
    covered[0] = tried[0] = first_row = 0
    for number in anchors:
        first_row |= 1 << number
    inner_anchors = first_row & ~(1 << anchors[0] | 1 << anchors[n - 1])

    zero: Any = np.int64(0)  # a literal 0 would have the helpers compiled twice
    grids = pairs = level = 0
    while level >= 0:
        if tried[level] == free_count[level]:
            level -= 1
            continue
        row = free[level, tried[level]]
        tried[level] += 1
        # Each further row holds the least number not yet covered, so that a partition comes up once.
        if not (row >> lowest_bit(~covered[level]) & 1 if level else row == first_row):
            continue
        numbers = row
        while numbers:
            rows.row_of[lowest_bit(numbers)] = level
            numbers = without_lowest(numbers)
        count = zero
        for place in range(meeting_count[level]):
            meeting[level + 1, np.uint64(count)] = one = meeting[level, place]
            count += popcount(series[np.uint64(one)] & row) == 1
        if level < n - 2:
            kept = 0
            for place in range(free_count[level]):
                free[level + 1, kept] = other = free[level, place]
                kept += other & row == 0
            level += 1
            free_count[level], meeting_count[level] = kept, count
            covered[level], tried[level] = covered[level - 1] | row, 0
            continue

        numbers = (1 << n * n) - 1 & ~(covered[level] | row)  # the last row
        while numbers:
            rows.row_of[lowest_bit(numbers)] = n - 1
            numbers = without_lowest(numbers)
        inner = zero
        for place in range(count):
            one = meeting[level + 1, place]
            rows.transversals[place], rows.weights[place] = series[np.uint64(one)], weights[np.uint64(one)]
            inner += rows.transversals[place] & inner_anchors != 0
        more_grids, more_pairs = _grids_of_any_width(rows, count, inner, anchors, space)
        grids += more_grids
        pairs += more_pairs
    return grids, pairs


def _crossings(n: int) -> tuple[Integers, int]:
    """Which diagonals cross, and how many magic squares each crossing pair stands for.

    The order of the columns fixes that of the rows once p is the main diagonal. Then q is the other one if p⁻¹q
    reverses that order. Every possible reversal belongs to equally many orders, and p and q may change places.
    The table has four words for the code of each permutation: a bitset of itself, and one of those that it crosses.
    """
    orders = list(permutations(range(n)))
    bit = {order: 1 << rank for rank, order in enumerate(orders)}
    reversals = {tuple(order[n - 1 - order.index(column)] for column in range(n)) for order in orders}
    table = np.zeros((MOST_ORDER ** (MOST_ORDER - 1), 4), np.uint64)
    for p in orders:
        code = sum(row * MOST_ORDER ** (MOST_ORDER - 2 - column) for column, row in enumerate(p[:-1]))
        crossed = sum(bit[tuple(p[column] for column in reversal)] for reversal in reversals)
        table[code] = *divmod(bit[p], 1 << 64)[::-1], *divmod(crossed, 1 << 64)[::-1]
    return table.ravel().view(np.int64), min(n, 2) * len(orders) // len(reversals)


def _workspace(series: int, crossing: Integers) -> tuple[_Rows, _Space, Integers]:
    most = 64 * _MOST_WORDS
    sizes = _NO_NUMBER + 1, most, most, (_NO_NUMBER + 1) * _MOST_WORDS, most * _MOST_WORDS, most * _MOST_WORDS
    nodes, choices = _MOST_CHOICES * (MOST_ORDER + 2 * _MOST_WORDS), _MOST_CHOICES + 4
    rows = _Rows(crossing, *(np.zeros(size, np.int64) for size in sizes))
    space = tuple(np.zeros(size, np.int64) for size in (nodes, nodes, choices, choices))
    return rows, space, np.zeros((3, MOST_ORDER, series + MOST_ORDER), np.int64)


def _mask(numbers: tuple[int, ...]) -> int:
    return sum(1 << number - 1 for number in numbers)


def count_by_series(n: int, share: int = 0, shares: int = 1) -> dict[str, int]:
    """One share's part of the number of squares, by kind. The parts add up to the same, however many there are.

    Two symmetries save work. At odd orders x → n² + 1 − x fixes the pivot, so a row through it stands for its
    complement too, and the two form a family. Transposition swaps the row and the column through the pivot, so the
    column is taken from no earlier family than the row, and counts twice if from a later one.
    """
    if not 1 <= n <= MOST_ORDER:
        raise InputError(f"exact counting takes orders 1 to {MOST_ORDER}, not {n}; use the estimates beyond")
    pivot, series = (n * n + 1) // 2, list_series(n)
    family = {
        one: min(one, tuple(n * n + 1 - x for x in reversed(one))) if n % 2 else one for one in series if pivot in one
    }
    crossing, squares_per_pair = _crossings(n)
    workspace = _workspace(len(series), crossing)
    masks = np.array([_mask(one) for one in series], np.int64)
    grids = pairs = 0
    for row, members in sorted(Counter(family.values()).items())[share::shares]:
        weights = np.array([(family[one] >= row) + (family[one] > row) if pivot in one else 0 for one in series])
        anchors = (pivot, *(x for x in row if x != pivot))
        inner_first = np.argsort(masks & _mask(anchors[1:-1]) == 0, kind="stable")
        more_grids, more_pairs = _count(n, masks[inner_first], weights[inner_first], np.array(anchors) - 1, *workspace)
        grids += members * more_grids
        pairs += members * more_pairs
    return {"semi_magic": grids * factorial(n) ** 2, "magic": pairs * squares_per_pair}
