"""Stage 1: choose the free rows and columns.

With k queens, all rows but k at most are *free*: they hold no queen. So are the columns. The *box* is the rectangle
that the free lines span. A *grid* is as many of its free rows and columns as the case asks for, counted from the
outside in: first, last, second, second to last, and so on. A line's place in that order is its *turn*.

Only diagonals can cover the crossings of a grid. So a grid is impossible if more bishops than the queens have diagonals
can stand on its crossings with no two on a diagonal. The bishops are placed greedily.
"""

from collections.abc import Iterator
from math import comb

import numpy as np

from puzzletables.compiled.bits import highest_bit, lowest_bit, popcount, without_lowest
from puzzletables.compiled.jit import in_place, inlined
from puzzletables.engine.special.queen_domination.cases import Case
from puzzletables.engine.special.queen_domination.lines import (
    COLUMN,
    FREE,
    NODE_WORDS,
    OCCUPIED,
    ROW,
    Words,
    first,
)

# A level of the search is a row of words: the turns of the rows chosen and of those that may follow, the bishops'
# antidiagonals and diagonals, and how many more bishops would do no harm.
_CHOSEN, _CANDIDATES, _RISING, _FALLING, _ROOM = range(5)
# Between batches the cursor keeps the turns of the inner free columns, and the level.
_INNER_COLUMNS, _LEVEL = range(2)
_OUTERMOST = 0b11
_EVEN_TURNS = 0x5555555555555555
_BATCH_STEPS = 200_000
_BATCH_GRIDS = 256


@inlined
def _line(turn: int, size: int) -> int:
    return size - 1 - (turn >> 1) if turn & 1 else turn >> 1


@inlined
def _lines(turns: int, size: int) -> int:
    lines = 0
    while turns:
        lines |= 1 << _line(lowest_bit(turns), size)
        turns = without_lowest(turns)
    return lines


@inlined
def _mirror_is_smaller(turns: int) -> bool:
    """Whether, in the outermost pair of opposite lines of which just one is chosen, it is the later one."""
    unequal = (turns ^ turns >> 1) & _EVEN_TURNS
    return unequal & -unequal & ~turns != 0


@inlined
def _next_subset(subset: int) -> int:
    """The next larger number with as many bits set (Gosper's hack). Nothing follows the empty set."""
    if subset == 0:
        return 1 << 62
    carried = subset + (subset & -subset)
    return carried | (subset ^ carried) >> (lowest_bit(subset) + 2)


@inlined
def _add_row(level: Words, child: Words, r: int, height: int, columns: int) -> None:
    """Put a bishop on every crossing of row r that none attacks. Those of one row never attack each other."""
    up = height - 1 - r
    bishops = columns & ~(level[_RISING] >> r | level[_FALLING] >> up)
    child[_RISING] = level[_RISING] | bishops << r
    child[_FALLING] = level[_FALLING] | bishops << up
    child[_ROOM] = level[_ROOM] - popcount(bishops)


@inlined
def _harmless(level: Words, candidates: int, height: int, columns: int) -> int:
    """The candidate rows that would not, by themselves, bring too many bishops."""
    rising, falling, room = level[_RISING], level[_FALLING], level[_ROOM]
    kept = 0
    while candidates:
        turn = lowest_bit(candidates)
        candidates = without_lowest(candidates)
        r = _line(turn, height)
        kept |= (popcount(columns & ~(rising >> r | falling >> (height - 1 - r))) <= room) << turn
    return kept


@inlined
def _bishops_by_columns(rows: int, column_turns: int, width: int) -> int:
    """A second greedy placement, column by column."""
    rising = falling = 0
    while column_turns:
        c = _line(lowest_bit(column_turns), width)
        column_turns = without_lowest(column_turns)
        bishops = rows & ~(rising >> c | falling >> (width - 1 - c))
        rising |= bishops << c
        falling |= bishops << (width - 1 - c)
    return popcount(rising)


@inlined
def _decide(node: Words, family: int, turns: int, size: int) -> None:
    """The chosen lines are free, those passed over are occupied, and those further in stay open."""
    node[FREE + family] = _lines(turns, size)
    node[OCCUPIED + family] = _lines(first(highest_bit(turns)) & ~turns, size)


@in_place
def _advance(
    cursor: Words,
    levels: Words,
    diagonals: int,
    height: int,
    width: int,
    symmetry: bool,
    alike: bool,
    least: int,
    end: int,
    grids: Words,
) -> tuple[int, int, bool]:
    """For each set of columns, add rows depth first, for one more batch. Returns (grids found, steps taken, done)."""
    inner, depth = cursor[_INNER_COLUMNS], cursor[_LEVEL]
    inner_rows = len(levels) - 1
    column_turns = inner << 2 | _OUTERMOST
    columns = _lines(column_turns, width) if depth >= 0 else 0  # between two sets of columns there are none
    found = steps = 0
    while found < len(grids) and steps < _BATCH_STEPS:
        steps += 1
        if depth < 0:
            inner = least if inner < 0 else _next_subset(inner)
            if inner >= end:
                return found, steps, True
            column_turns = inner << 2 | _OUTERMOST
            if symmetry and _mirror_is_smaller(column_turns):
                continue
            columns = _lines(column_turns, width)
            level = levels[0]
            level[_CHOSEN], level[_RISING], level[_FALLING], level[_ROOM] = _OUTERMOST, 0, 0, diagonals
            _add_row(level, level, 0, height, columns)
            _add_row(level, level, height - 1, height, columns)
            candidates = (column_turns if alike else first(height)) & ~_OUTERMOST
            level[_CANDIDATES] = _harmless(level, candidates, height, columns)
            depth = 0

        level = levels[depth]
        if depth == inner_rows:
            depth -= 1
            if _bishops_by_columns(_lines(level[_CHOSEN], height), column_turns, width) <= diagonals:
                _decide(grids[found], ROW, level[_CHOSEN], height)
                _decide(grids[found], COLUMN, column_turns, width)
                found += 1
            continue
        candidates = level[_CANDIDATES]
        if popcount(candidates) < inner_rows - depth:
            depth -= 1
            continue
        turn = lowest_bit(candidates)
        candidates = level[_CANDIDATES] = without_lowest(candidates)
        child = levels[depth + 1]
        child[_CHOSEN] = level[_CHOSEN] | 1 << turn
        if symmetry and _mirror_is_smaller(child[_CHOSEN]):
            continue
        _add_row(level, child, _line(turn, height), height, columns)
        depth += 1
        if depth < inner_rows:
            child[_CANDIDATES] = _harmless(child, candidates, height, columns)
    cursor[_INNER_COLUMNS], cursor[_LEVEL] = inner, depth
    return found, steps, False


def _turns(case: Case) -> tuple[int, int, int]:
    """How many inner columns there are, how many of them are free, and how many vary within a run."""
    turns = max(case.box.width - 2, 0)
    return turns, max(case.free_columns - 2, 0), min(turns, turns // 2 + 3)


def run_count(case: Case) -> int:
    turns, needed, varying = _turns(case)
    return sum(comb(turns - varying, fixed) for fixed in range(max(needed - varying, 0), needed + 1))


def column_runs(case: Case) -> list[range]:
    """The sets of inner columns, as masks of turns, in runs that agree on the last turns. Each begins with a set."""
    turns, needed, varying = _turns(case)
    heads = ((head, needed - head.bit_count()) for head in range(0, 1 << turns, 1 << varying))
    return [range(head | (1 << rest) - 1, head + (1 << varying)) for head, rest in heads if 0 <= rest <= varying]


def grid_batches(
    case: Case, *, symmetry: bool, alike: bool = False, run: range | None = None
) -> Iterator[tuple[Words, int]]:
    """The grids of a case, or of one run of columns, that survive the bishops, as (some nodes, steps spent on them).

    With `alike`, for a square box, the rows copy the columns, and the search is no longer exhaustive.
    """
    height, width = case.box.height, case.box.width
    run = run or range((1 << max(case.free_columns - 2, 0)) - 1, 1 << max(width - 2, 0))
    cursor = np.array([-1, -1], np.int64)
    levels = np.zeros((max(case.free_rows - 1, 1), _ROOM + 1), np.int64)
    done = False
    while not done:
        grids = np.zeros((_BATCH_GRIDS, NODE_WORDS), np.int64)
        found, steps, done = _advance(
            cursor, levels, case.diagonals, height, width, symmetry, alike, run.start, run.stop, grids
        )
        if found and case.goal.is_linked:  # no further line is free
            for family, size in ((ROW, height), (COLUMN, width)):
                grids[:, OCCUPIED + family] = grids[:, FREE + family] ^ (1 << size) - 1
        yield grids[:found], steps
