"""The second methods for rooks. They take the a lines in turn, know nothing of corners, and give only the sum.

Here the mask of c lines is *mirrored*: line c is its bit n − 1 − c, so the cell on lines a and b is on its bit a + b.
"""

from collections import Counter
from itertools import combinations, groupby, product
from operator import itemgetter
from typing import NamedTuple

import numpy as np

from puzzletables.compiled.bits import highest_bit, is_past, lowest_bit, popcount, without_lowest
from puzzletables.compiled.jit import helper, inlined, kernel
from puzzletables.core.giving_up import check_time
from puzzletables.families.sets.kinds import Kind

_LARGEST_TIP = 14  # its table takes 1 GiB
_BASE_ROWS = 6  # each one more makes the table over ten times as large
_SEARCHED_ROWS = 4  # at least, or a table would serve too few sets of lines to pay for itself


@kernel
def _add_row(tip: np.ndarray, side: int, row: int) -> None:
    """Let the placements that avoid the b lines i and the c lines j, at [i, j], use one more row of the triangle."""
    for b in range(len(tip)):
        for c in range(len(tip)):  # the entries with more lines come later, and so are still as they were
            free = ~b & ~c >> row & (1 << side - row) - 1
            while free:
                tip[b, c] += tip[b | free & -free, c | (free & -free) << row]
                free = without_lowest(free)


@kernel
def _independent(n: int, tip: np.ndarray, rows: int, deadline: float) -> int:
    """Try every way to fill the longest rows, and look up the rest."""
    b, c, untried = np.zeros(rows + 1, np.int64), np.zeros(rows + 1, np.int64), np.zeros(rows + 1, np.int64)
    row, found, steps, low = 0, 0, 0, len(tip) - 1
    while row >= 0:
        free = ~b[row] & ~c[row] >> row & (1 << n - row) - 1
        if row < rows - 1:  # leave this row empty first
            untried[row], b[row + 1], c[row + 1] = free, b[row], c[row]
            row += 1
            continue
        found += tip[b[row] & low, c[row] >> rows]
        while free:
            found += tip[(b[row] | free & -free) & low, (c[row] | (free & -free) << row) >> rows]
            free = without_lowest(free)
        while row >= 0 and not untried[row]:
            row -= 1
        steps += 1
        if row < 0 or (steps % 2**20 == 0 and is_past(deadline)):
            break
        cell, untried[row] = untried[row] & -untried[row], without_lowest(untried[row])
        b[row + 1], c[row + 1] = b[row] | cell, c[row] | cell << row
        row += 1
    return found


class _Base(NamedTuple):
    """The placements on the a lines `rows`, as their c lines and the `ways` to take just those.

    The placements on the b lines i are the entries from `starts[i]` to the next start.
    """

    rows: int
    starts: np.ndarray
    c: np.ndarray
    ways: np.ndarray


def _base(n: int, rows: tuple[int, ...]) -> _Base:
    """Add a rook in each row, and merge the placements whose `lines` agree: b in the high n bits, c in the low."""
    lines, ways = np.zeros(1, np.int64), np.ones(1, np.int32)
    for row in reversed(rows):
        cells = (1 << n | 1 << row) << np.arange(n - row)
        old, cell = np.nonzero(lines[:, None] & cells == 0)
        lines, same = np.unique(lines[old] | cells[cell], return_inverse=True)
        ways = np.bincount(same, ways[old]).astype(np.int32)
    starts = np.bincount((lines >> n) + 1, minlength=(1 << n) + 1).cumsum(dtype=np.int32)
    return _Base(sum(1 << row for row in rows), starts, (lines & (1 << n) - 1).astype(np.int32), ways)


@inlined
def _completions(base: _Base, b: int, taken: int, missing: int) -> int:
    """The base's placements on the lines b that avoid the c lines `taken`, and occupy those `missing`."""
    c, ways = base.c[base.starts[b] : base.starts[b + 1]], base.ways[base.starts[b] : base.starts[b + 1]]
    found, asked, wanted = np.int32(0), np.int32(taken | missing), np.int32(missing)
    for at in range(len(c)):  # in 32 bits, which hold the 6! placements on given lines a and b, and vectorise
        found = np.int32(found + ways[at] * (np.int32(c[at] & asked) == wanted))
    return int(found)


@helper
def _seatings(a: int, b: int, needed: int, n: int, base: _Base, taken: np.ndarray) -> int:
    """The placements on just the lines a and b that occupy the c lines `needed`. Look up those on the base's rows."""
    c, depth, found = 0, 0, 0
    untried = b & (1 << n - highest_bit(a)) - 1
    while untried or depth:
        if untried:
            row, cell = highest_bit(a), untried & -untried
            taken[depth, 0], taken[depth, 1], taken[depth, 2] = row, cell, untried ^ cell
            a, b, c, depth, untried = a ^ 1 << row, b ^ cell, c | cell << row, depth + 1, 0
            missing = needed & ~c
            # Each rook to come takes one c line, and none lies past the highest a and b lines together.
            if popcount(missing) <= popcount(a):
                if a == base.rows:
                    found += _completions(base, b, c, missing)
                elif missing >> highest_bit(a) + highest_bit(b) <= 1:
                    untried = b & ~c >> highest_bit(a) & (1 << n - highest_bit(a)) - 1
        else:
            depth -= 1
            row, cell, untried = taken[depth, 0], taken[depth, 1], taken[depth, 2]
            a, b, c = a | 1 << row, b | cell, c ^ cell << row
    return found


@kernel
def _maximal(n: int, a: int, a_sum: int, sets: np.ndarray, sums: np.ndarray, base: _Base, deadline: float) -> int:
    """Those on the lines a, with any of `sets` as b lines. By symmetry, let the sums of a, b and c rise."""
    found, taken = 0, np.empty((n, 3), np.int64)
    for at in range(len(sets)):
        b, c_sum, needed = sets[at], popcount(a) * (n - 1) - a_sum - sums[at], 0
        if a_sum <= sums[at] <= c_sum:
            for row in range(n):
                needed |= 0 if a >> row & 1 else ~b << row & (1 << n) - 1
            if popcount(needed) <= popcount(a):
                orders = 1 if a_sum == c_sum else 3 if sums[at] in (a_sum, c_sum) else 6
                found += orders * _seatings(a, b, needed, n, base, taken)
        if at % 256 == 0 and is_past(deadline):
            break
    return found


def _all_maximal(n: int, deadline: float) -> int:
    found = 0
    for k in range(1, n + 1):
        most = k * (n - 1) - k * (k - 1)  # the other two directions take at least their k lowest lines
        chosen = [one for one in combinations(range(n), k) if sum(one) <= most]
        sums = np.array([sum(one) for one in chosen], np.int64)
        sets = np.array([sum(1 << line for line in one) for one in chosen], np.int64)
        firsts = [one for one in chosen if 3 * sum(one) <= k * (n - 1)]
        longest = itemgetter(slice(min(max(0, k - _SEARCHED_ROWS), _BASE_ROWS)))
        for rows, group in groupby(firsts, longest):
            base = _base(n, rows)
            for one in group:
                found += _maximal(n, sum(1 << line for line in one), sum(one), sets, sums, base, deadline)
                check_time(deadline)
    return found


@helper
def _add_cell(table: np.ndarray, mask: int) -> None:
    """Let W take a cell or not. Where W met both of the cell's lines already, the two choices cancel."""
    c = mask & -mask
    b = mask ^ c
    for block in range(b, len(table), 2 * b):
        for at in range(block, block + b, 2 * c):
            both, only_b, only_c, neither = table[at + c :], table[at:], table[at - b + c :], table[at - b :]
            for other in range(c):
                both[other] = -(only_b[other] + only_c[other] + neither[other])


@kernel
def _signed_by_spared(cells: np.ndarray, c_lines: int, deadline: float) -> np.ndarray:
    """At m, the sum of (−1)^|W| over the sets W of cells that leave m cells off their lines.

    `cells[a, b]` is the c line of a cell, or −1, and the short a lines come first. For each set of a lines that W
    meets, a table holds that sum by the b and c lines that it meets. No entry passes twice the table's length.
    """
    lines, b_lines = cells.shape
    size, found = 1 << b_lines + c_lines, np.zeros((4, cells.size + 1), np.int64)
    signed, spared = np.zeros((lines + 1, size), np.int32), np.zeros((lines + 1, size), np.uint8)
    on_line, masks = np.zeros((lines, size), np.uint8), np.zeros(cells.shape, np.int64)
    for a in range(lines):
        for b in range(b_lines):
            if cells[a, b] >= 0:
                masks[a, b] = 1 << c_lines + b | 1 << cells[a, b]
                for met in range(size):
                    on_line[a, met] += met & masks[a, b] == 0
                    spared[0, met] += met & masks[a, b] == 0
    signed[0, 0] = 1
    for chosen in range(1 << lines):
        depth = popcount(chosen)  # the table of `chosen` without its lowest line is the last one made at depth − 1
        table, left = signed[depth], spared[depth]
        if chosen:
            a, before = lowest_bit(chosen), signed[depth - 1]
            np.subtract(spared[depth - 1], on_line[a], left)
            for met in range(size):
                table[met] = before[met]
            for mask in masks[a][masks[a] > 0]:
                _add_cell(table, mask)
            for met in range(size):  # but some cell of the line must
                table[met] -= before[met]
        for met in range(size):
            found[met & 3, left[met]] += table[met]  # in four rows, so that no addition waits for the last
        if lines > 7 and is_past(deadline):
            break
    return found.sum(axis=0)


def _dominating(n: int, gone: tuple[int, ...], deadline: float) -> int:
    """The dominating sets of the board without some lines. A line that has no cell left goes too."""
    kept = ([line for line in range(n) if not mask >> line & 1] for mask in gone)
    left = [cell for cell in product(*kept) if sum(cell) == n - 1]
    a, b, c = (sorted({cell[direction] for cell in left}, reverse=True) for direction in range(3))
    cells = [[c.index(n - 1 - i - j) if n - 1 - i - j in c else -1 for j in b] for i in a]
    signed = _signed_by_spared(np.array(cells, np.int64).reshape(len(a), len(b)), len(c), deadline)
    check_time(deadline)
    return sum(ways << spared for spared, ways in enumerate(signed.tolist()))


def _lone_rooks(n: int, deadline: float) -> Counter[tuple[int, ...]]:
    """The sum of (−1)^k over the sets of k independent rooks, by the lines that they take, in any order."""
    signed: Counter[tuple[int, ...]] = Counter({(0, 0, 0): 1})
    for i, j in [(first, second) for first in range(n) for second in range(n - first)]:
        check_time(deadline)
        for (a, b, c), ways in list(signed.items()):
            if not (a >> i | b >> j | c >> n - 1 - i - j) & 1:
                signed[a | 1 << i, b | 1 << j, c | 1 << n - 1 - i - j] -= ways
    merged: Counter[tuple[int, ...]] = Counter()
    for lines, ways in signed.items():
        merged[tuple(sorted(lines))] += ways
    return merged


def total(n: int, kind: Kind, deadline: float) -> int:
    if not kind.independent:
        boards = _lone_rooks(n, deadline) if kind.total else {(0, 0, 0): 1}
        return sum(ways * _dominating(n, gone, deadline) for gone, ways in boards.items())
    if kind.dominating:
        return _all_maximal(n, deadline)
    side = min(2 * n // 3, _LARGEST_TIP)
    tip = np.ones((1 << side, 1 << side), np.int32)
    for row in range(side):
        _add_row(tip, side, row)
        check_time(deadline)
    found = _independent(n, tip, n - side, deadline)
    check_time(deadline)
    return found
