"""Given the occupied rows and columns: whether diagonals can cover the rest, and where the queens then stand.

The cell (r, c) lies on the antidiagonal r + c and the diagonal c − r, modulo n. A *crossing* is a cell whose row and
column are free. A set of crossings is a vector: lane s is the mask of the diagonals of those on antidiagonal s.
"""

import numpy as np

from puzzletables.compiled.bits import is_past, lowest_bit, popcount, without_lowest
from puzzletables.compiled.jit import helper, inlined, kernel
from puzzletables.compiled.vectors import Lanes, Vector, accessors, bit_counts, convert, largest, only

LANES = 32
CROSSINGS = Vector(np.uint32, LANES)
load, store = accessors(CROSSINGS)

EVEN_LINES = 0x55555555
STEPS_PER_CLOCK = 4096
OUT_OF_TIME = -1


def crossings_by_column(n: int, rows: int) -> np.ndarray:
    """For each column, the crossings that it has if it is free."""
    column, row = np.ix_(range(n), [row for row in range(n) if not rows >> row & 1])
    table = np.zeros((n, LANES), np.uint32)
    table[column, (row + column) % n] = 1 << (column - row) % n
    return table


@inlined
def _crossings(by_column: np.ndarray, columns: int) -> Lanes:
    crossings, free = convert(CROSSINGS, 0), ~columns & ((1 << len(by_column)) - 1)
    while free:
        crossings = crossings | load(by_column, lowest_bit(free))
        free = without_lowest(free)
    return crossings


@helper
def _lines_cover(crossings: Lanes, antidiagonals: int, most: int, stack: np.ndarray) -> bool:
    """Whether `most` antidiagonals and `most` diagonals can cover the crossings on these antidiagonals.

    An antidiagonal is either taken, or else all the diagonals of its crossings are. A node has the antidiagonals
    still undecided, how many more may be taken, and the diagonals taken.
    """
    undecided, spare, diagonals, depth = antidiagonals, most, 0, 0
    while True:
        needs = bit_counts(crossings & ~diagonals)
        undecided &= needs > 0
        forced = undecided & (needs > most - popcount(diagonals))  # leaving one would take too many diagonals
        undecided, spare = undecided ^ forced, spare - popcount(forced)
        if popcount(undecided) <= spare:
            return True
        if spare >= 0:
            needs = only(needs, undecided)
            line = 1 << lowest_bit(needs > largest(needs) - 1)
            undecided ^= line
            if spare:  # taking it comes second
                stack[depth, 0], stack[depth, 1], stack[depth, 2] = undecided, spare - 1, diagonals
                depth += 1
            diagonals |= largest(only(crossings, line))
        elif depth:
            depth -= 1
            undecided, spare, diagonals = stack[depth, 0], stack[depth, 1], stack[depth, 2]
        else:
            return False


@helper
def _may_cover(n: int, crossings: Lanes, queens: int, stack: np.ndarray) -> bool:
    """False only if the diagonals and antidiagonals of so many queens cannot cover the crossings.

    For even n a cell's two lines have one parity, its *colour*, and a queen covers crossings of her own colour only.
    One colour has at most half the queens, and the other has the rest.
    """
    if n & 1:
        return _lines_cover(crossings, crossings > 0, queens, stack)
    for colour in (EVEN_LINES, ~EVEN_LINES):
        few = queens // 2
        while few >= 0 and _lines_cover(crossings, colour, few, stack):
            if _lines_cover(crossings, ~colour, queens - few, stack):
                return True
            few -= 1
    return False


@kernel
def next_hopeful(by_column: np.ndarray, patterns: np.ndarray, first: int, queens: int, deadline: float) -> int:
    """The index of the next pattern of columns whose crossings the queens may cover, or else the end."""
    stack = np.empty((LANES, 3), np.int64)
    for i in range(first, len(patterns)):
        if _may_cover(len(by_column), _crossings(by_column, patterns[i]), queens, stack):
            return i
        if i % STEPS_PER_CLOCK == 0 and is_past(deadline):
            return OUT_OF_TIME
    return len(patterns)


@kernel
def seat(by_column: np.ndarray, rows: int, columns: int, independent: bool, found: np.ndarray, deadline: float) -> int:
    """Fill `found` with dominating placements that occupy exactly these rows and columns. Returns how many it filled.

    The queens are seated in the order of their cells' indices. Independent ones need as many rows, and columns, as
    there are queens: then no two share one.
    """
    n, queens = len(by_column), found.shape[1]
    stack, uncovered = np.empty((LANES, 3), np.int64), np.empty((queens + 1, LANES), np.uint32)
    cells, lines = np.empty(queens + 1, np.int64), np.empty((queens + 1, 4), np.int64)
    store(uncovered, 0, _crossings(by_column, columns))
    lines[0, 0], lines[0, 1], lines[0, 2], lines[0, 3] = rows, columns, 0, 0
    cells[0], seated, count, steps = -1, 0, 0, 0
    while seated >= 0 and count < len(found):
        steps += 1
        if steps % STEPS_PER_CLOCK == 0 and is_past(deadline):
            return OUT_OF_TIME
        # The rows and columns that still lack a queen, and the antidiagonals and diagonals that have one.
        lacking_rows, lacking_columns = lines[seated, 0], lines[seated, 1]
        antidiagonals, diagonals = lines[seated, 2], lines[seated, 3]
        cells[seated] += 1
        row, column = divmod(cells[seated], n)
        if row == n or row > lowest_bit(lacking_rows):  # no later queen could go back to that row
            seated -= 1
            continue
        left = queens - seated - 1
        lacking_rows, lacking_columns = lacking_rows & ~(1 << row), lacking_columns & ~(1 << column)
        if not rows >> row & columns >> column & 1 or max(popcount(lacking_rows), popcount(lacking_columns)) > left:
            continue
        antidiagonal, diagonal = 1 << (row + column) % n, 1 << (n + column - row) % n
        if independent and (antidiagonals & antidiagonal or diagonals & diagonal):
            continue
        crossings = only(load(uncovered, seated), ~antidiagonal) & ~diagonal
        if not _may_cover(n, crossings, left, stack):
            continue
        if left:
            seated += 1
            store(uncovered, seated, crossings)
            lines[seated, 0], lines[seated, 1] = lacking_rows, lacking_columns
            lines[seated, 2], lines[seated, 3] = antidiagonals | antidiagonal, diagonals | diagonal
            cells[seated] = cells[seated - 1]
        else:
            for i in range(queens):
                found[count, i] = cells[i]
            count += 1
    return count
