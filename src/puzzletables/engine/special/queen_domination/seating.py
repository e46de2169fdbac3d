"""Stage 3: seat k queens so that they stand on every occupied line of a cover, and on none of its free ones.

A line is *wanted* while it is to be occupied and has no queen yet. The queens still to come have one line each in every
family; those that do not serve a wanted line are the *spares*.
"""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from puzzletables.compiled.bits import lowest_bit, popcount
from puzzletables.compiled.jit import helper, in_place, inlined
from puzzletables.core.geometry import Placement
from puzzletables.engine.special.queen_domination.bare import attacked, attacker
from puzzletables.engine.special.queen_domination.cases import Case
from puzzletables.engine.special.queen_domination.covers import cover_batches
from puzzletables.engine.special.queen_domination.lines import (
    ANTIDIAGONAL,
    COLUMN,
    DIAGONAL,
    FREE,
    OCCUPIED,
    ROW,
    Signatures,
    Words,
    cancellable_sums,
    first,
    may_cancel,
    signature_sum,
    signatures,
)

Batch = tuple[list[Placement], int]
"""Some placements, perhaps none, and the steps spent on finding them."""

# The state after some queens are seated is a row of words: for each family the wanted lines, the allowed ones and those
# that are wanted or have a queen, the sum of the wanted lines' signatures, the rows that have bare cells, the cell of
# the next queen, for each row of the board the cells not yet ruled out and the bare ones, and for each seated queen
# her group.
_WANTED, _ALLOWED, _USED, _SIGNATURE, _BARE_ROWS, _CELL, _SEATS = 0, 4, 8, 12, 13, 14, 15
_WORD = 64
"""A cell is _WORD × row + column."""
_BARE, _GROUPS = _SEATS + _WORD, _SEATS + 2 * _WORD
# Between batches the cursor keeps the cover, how many of its positions are left, and the queens seated (−1 at the end).
_COVER, _UNTRIED, _SEATED = range(3)
_BATCH_STEPS = 200_000
_BATCH_PLACEMENTS = 1024

Sizes = tuple[int, int]
"""A height and a width."""


@inlined
def _lay_cover(state: Words, cover: Words, board: Sizes, box: Sizes, position: int, shifted: Signatures) -> None:
    """Put the box on the board with its first cell at `position`. The rows and columns beside it are wanted."""
    top, left = position // _WORD, position % _WORD
    shifts = (top, left, top + left, board[ROW] - box[ROW] - top + left)
    for r in range(board[ROW]):
        state[_SEATS + r] = first(board[COLUMN])
    total = np.uint64(0)
    for family in range(4):
        total += shifted[family, shifts[family]]
        wanted = cover[OCCUPIED + family] << shifts[family]
        if family < ANTIDIAGONAL:
            wanted |= first(board[family]) & ~(first(box[family]) << shifts[family])
        state[_WANTED + family] = state[_USED + family] = wanted
        state[_ALLOWED + family] = ~(cover[FREE + family] << shifts[family])
    state[_SIGNATURE] = np.int64(total)


@helper
def _shifted_signatures(shifted: Signatures, cover: Words, board: Sizes, box: Sizes, signature: Signatures) -> None:
    """For each [family, shift], the sum of the signatures of the wanted lines when the box is moved that far."""
    for family in range(4):
        if family < ANTIDIAGONAL:  # all lines of the board are wanted but those of the box that are not occupied
            whole = signature_sum(signature, family, first(board[family]))
            lines = first(box[family]) & ~cover[OCCUPIED + family]
            for shift in range(board[family] - box[family] + 1):
                shifted[family, shift] = whole - signature_sum(signature, family, lines << shift)
        else:
            for shift in range(board[ROW] - box[ROW] + board[COLUMN] - box[COLUMN] + 1):
                shifted[family, shift] = signature_sum(signature, family, cover[OCCUPIED + family] << shift)


@helper
def _balanced_positions(
    positions: Words, cover: Words, k: int, board: Sizes, box: Sizes, shifted: Signatures, cancellable: Words
) -> int:
    """List the cells at which the box may begin for the spares to cancel the wanted lines, and return their number."""
    down, across = board[ROW] - box[ROW], board[COLUMN] - box[COLUMN]
    spares = 4 * k - down - across
    for family in range(4):
        spares -= popcount(cover[OCCUPIED + family])
    count = 0
    for top in range(down + 1):
        for left in range(across + 1):
            total = shifted[ROW, top] + shifted[COLUMN, left]
            total += shifted[ANTIDIAGONAL, top + left] + shifted[DIAGONAL, down - top + left]
            positions[count] = top * _WORD + left
            count += may_cancel(cancellable, total, spares)
    return count


@inlined
def _spares(state: Words, queens: int) -> int:
    spares = 4 * queens
    for family in range(4):
        spares -= popcount(state[_WANTED + family])
    return spares


@inlined
def _attack_bare(state: Words, child: Words, r: int, c: int) -> int:
    """Give the child the bare cells that a queen on (r, c) leaves, and return their rows."""
    rows = left = state[_BARE_ROWS]
    while rows:
        row = lowest_bit(rows)
        rows &= rows - 1
        child[_BARE + row] = state[_BARE + row] & ~attacked(1 << c, abs(row - r))
        left ^= (child[_BARE + row] == 0) << row
    child[_BARE_ROWS] = left
    return left


@helper
def _join(states: Words, seated: int) -> None:
    """Give the next state its groups, each a mask of the queens that attacks link, when one more queen is seated."""
    state, child = states[seated], states[seated + 1]
    r, c = state[_CELL] // _WORD, state[_CELL] % _WORD
    joined = 1 << seated
    for i in range(seated):
        down, right = states[i, _CELL] // _WORD - r, states[i, _CELL] % _WORD - c
        if down == 0 or right == 0 or abs(down) == abs(right):
            joined |= state[_GROUPS + i]
    for i in range(seated + 1):
        child[_GROUPS + i] = joined if joined >> i & 1 else state[_GROUPS + i]


@helper
def _can_link(state: Words, seated: int, queens: int, connected: bool) -> bool:
    """Whether the spares of the `queens` to come suffice for their repeats. If only just, none may be a new line.

    A repeat joins two groups at best. It gives an attacker to at most two queens, of whom one is still to come.
    """
    groups = lonely = 0
    for i in range(seated):
        groups += lowest_bit(state[_GROUPS + i]) == i
        lonely += state[_GROUPS + i] == 1 << i
    repeats = groups + queens - 1 if connected else max(lonely, (lonely + queens + 1) // 2)
    left = _spares(state, queens) - repeats
    if left == 0:
        for family in range(4):
            state[_ALLOWED + family] &= state[_USED + family]
    # Each bare cell of a row needs a new line of its own. A node with bare cells wants no diagonal, so that line is a
    # spare unless it is a wanted column.
    if state[_BARE_ROWS]:
        left -= popcount(state[_BARE + lowest_bit(state[_BARE_ROWS])] & ~state[_WANTED + COLUMN])
    return left >= 0


@helper
def _next_cell(state: Words, height: int, width: int, queens: int) -> int:
    """The cell to decide next, with `queens` still to seat; −1 if a wanted line, or the board, has no seat left."""
    for family in range(4):
        if popcount(state[_WANTED + family]) == queens:  # no spare: every queen must serve a wanted line
            state[_ALLOWED + family] &= state[_WANTED + family]
    columns = antidiagonals = diagonals = 0
    columns_twice = antidiagonals_twice = diagonals_twice = 0
    fewest, row = 2 * _WORD, -1
    rows = state[_ALLOWED + ROW] & first(height)
    if state[_WANTED + ROW] & ~rows:
        return -1
    remaining = rows
    while remaining:
        r = lowest_bit(remaining)
        remaining &= remaining - 1
        up = height - 1 - r
        seats = state[_SEATS + r] & state[_ALLOWED + COLUMN]
        seats &= state[_ALLOWED + ANTIDIAGONAL] >> r & state[_ALLOWED + DIAGONAL] >> up
        state[_SEATS + r] = seats
        choices = popcount(seats)
        if not state[_WANTED + ROW] >> r & 1:
            choices += _WORD if seats else 2 * _WORD
        if choices < fewest:
            fewest, row = choices, r
        columns_twice |= columns & seats
        antidiagonals_twice |= antidiagonals & seats << r
        diagonals_twice |= diagonals & seats << up
        columns |= seats
        antidiagonals |= seats << r
        diagonals |= seats << up
    wanted_columns = state[_WANTED + COLUMN]
    wanted_antidiagonals, wanted_diagonals = state[_WANTED + ANTIDIAGONAL], state[_WANTED + DIAGONAL]
    if row < 0 or fewest == 0:
        return -1
    if wanted_columns & ~columns or wanted_antidiagonals & ~antidiagonals or wanted_diagonals & ~diagonals:
        return -1

    if state[_BARE_ROWS]:
        r, seats = attacker(state[_BARE:], state[_SEATS:], state[_BARE_ROWS], rows, state[_WANTED + ROW], queens, width)
        return r * _WORD + lowest_bit(seats) if seats else -1

    # Prefer a wanted line with a single seat.
    wanted_columns &= ~columns_twice
    wanted_antidiagonals &= ~antidiagonals_twice
    wanted_diagonals &= ~diagonals_twice
    if fewest > 1 and wanted_columns | wanted_antidiagonals | wanted_diagonals:
        while rows:
            r = lowest_bit(rows)
            rows &= rows - 1
            up = height - 1 - r
            seats = state[_SEATS + r] & (wanted_columns | wanted_antidiagonals >> r | wanted_diagonals >> up)
            if seats:
                return r * _WORD + lowest_bit(seats)
    return row * _WORD + lowest_bit(state[_SEATS + row])


@in_place
def _advance(
    cursor: Words,
    states: Words,
    positions: Words,
    shifted: Signatures,
    covers: Words,
    board: Sizes,
    box: Sizes,
    bare: bool,
    rules: tuple[bool, bool, bool],
    signature: Signatures,
    cancellable: Words,
    placements: Words,
) -> tuple[int, int, bool]:
    """Try each cover in each position of the box, for one more batch. Returns (placements found, steps taken, done)."""
    k, height, (independent, linked, connected) = len(states) - 1, board[ROW], rules
    cover, untried, seated = cursor[_COVER], cursor[_UNTRIED], cursor[_SEATED]
    found = steps = 0
    while found < len(placements) and steps < _BATCH_STEPS:
        if seated < 0 and untried == 0:
            cover += 1
            if cover == len(covers):
                return found, steps, True
            steps += 1
            _shifted_signatures(shifted, covers[cover], board, box, signature)
            untried = _balanced_positions(positions, covers[cover], k, board, box, shifted, cancellable)
            continue
        if seated < 0:
            untried -= 1
            _lay_cover(states[0], covers[cover], board, box, positions[untried], shifted)
            seated, states[0, _BARE_ROWS] = 0, covers[cover, FREE + ROW] * bare

        steps += 1
        state = states[seated]
        if seated == k:
            for i in range(k):
                placements[found, i] = states[i, _CELL]
            found += 1
            seated -= 1
            continue
        cell = _next_cell(state, height, board[COLUMN], k - seated)
        if cell < 0:
            seated -= 1
            continue

        # Seat a queen there now; on coming back to this state, the cell stays empty.
        r, c = cell // _WORD, cell % _WORD
        state[_CELL] = cell
        state[_SEATS + r] &= ~(1 << c)
        child = states[seated + 1]
        total = np.uint64(state[_SIGNATURE])
        for family, line in enumerate((r, c, r + c, height - 1 - r + c)):
            total -= signature[family, line] * np.uint64(state[_WANTED + family] >> line & 1)
            child[_WANTED + family] = state[_WANTED + family] & ~(1 << line)
            child[_ALLOWED + family] = state[_ALLOWED + family] & ~(independent << line)
            child[_USED + family] = state[_USED + family] | 1 << line
        # The signatures of the lines through each queen add up to 0, so the spares must cancel the wanted lines.
        queens = k - seated - 1
        if not may_cancel(cancellable, total, _spares(child, queens)):
            continue
        if _attack_bare(state, child, r, c) and not queens:
            continue
        if linked:
            _join(states, seated)
            if not _can_link(child, seated + 1, queens, connected):
                continue
        child[_SIGNATURE] = np.int64(total)
        for r in range(height):
            child[_SEATS + r] = state[_SEATS + r]
        seated += 1
    cursor[_COVER], cursor[_UNTRIED], cursor[_SEATED] = cover, untried, seated
    return found, steps, False


@lru_cache(maxsize=2)
def _tables(height: int, width: int) -> tuple[Signatures, Words]:
    signature = signatures(height, width)
    return signature, cancellable_sums(height, width, signature)


def cell_batches(case: Case, covers: Words) -> Iterator[tuple[Words, int]]:
    """Every placement that agrees with a cover, as pairs (an array of [placement, queen, coordinate], steps spent).

    If the case asks for no free column, the covers have left their free rows bare, and the queens must attack them.
    """
    goal, box = case.goal, (case.box.height, case.box.width)
    board, rules = (goal.height, goal.width), (goal.problem.independent, goal.is_linked, goal.problem.connected)
    bare = not case.free_columns
    states = np.zeros((goal.k + 1, _GROUPS + goal.k), np.int64)
    states[0, _BARE:_GROUPS] = (1 << goal.width) - 1
    placements = np.empty((_BATCH_PLACEMENTS, goal.k), np.int64)
    cursor = np.array([-1, 0, -1], np.int64)
    positions, shifted = np.empty(goal.height * goal.width, np.int64), np.empty((4, _WORD), np.uint64)
    done = False
    while not done:
        found, steps, done = _advance(
            cursor, states, positions, shifted, covers, board, box, bare, rules, *_tables(*board), placements
        )
        yield np.dstack(np.divmod(placements[:found], _WORD)) if found else placements[:0], steps


def placement_batches(case: Case, covers: Words) -> Iterator[Batch]:
    for found, steps in cell_batches(case, covers):
        yield [tuple(sorted(map(tuple, cells))) for cells in found.tolist()], steps


def completions(case: Case, grids: Words, *, symmetry: bool) -> Iterator[Batch]:
    """Stages 2 and 3 together: the placements that agree with each grid in turn."""
    for covers, steps in cover_batches(case, grids, symmetry=symmetry):
        yield [], steps
        if len(covers):
            yield from placement_batches(case, covers)
