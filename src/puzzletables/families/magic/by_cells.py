"""Listing the squares of a kind cell by cell, one from each class. It shares no search with the series method.

The conditions are linear, so a few free cells force the others. Elimination finds how; a search tries the free ones.
"""

from collections import Counter
from fractions import Fraction
from math import lcm

import numpy as np
from numpy.typing import NDArray

from puzzletables.compiled.bits import lowest_bit, without_lowest
from puzzletables.compiled.jit import kernel
from puzzletables.core.errors import InputError
from puzzletables.families.magic.lines import conditions

Integers = NDArray[np.int64]
Form = dict[int, Fraction]
"""A linear form without its zero terms. Key c ≥ 0 is an unknown, `_ONE` the constant, and −2 − c the free cell c."""

MOST_ORDER = {"magic": 4, "semi_magic": 4, "pandiagonal": 5, "associative": 5}
_ONE = -1


def _plus(form: Form, factor: Fraction | int, other: Form) -> Form:
    terms = {key: form.get(key, 0) + factor * other.get(key, Fraction(0)) for key in form | other}
    return {key: value for key, value in terms.items() if value}


def _impose(cells: list[Form], zero: Form) -> list[Form]:
    """Eliminate an unknown. A form without one is 0 already, since the constant square meets every condition."""
    unknown = max(zero, default=_ONE)
    if unknown < 0:
        return cells
    return [_plus(form, -form[unknown] / zero[unknown], zero) if unknown in form else form for form in cells]


def _direction(form: Form) -> frozenset[tuple[int, Fraction]]:
    """The unknown part up to a factor. Cells of one direction force each other, and those of none are forced."""
    return frozenset((key, value / form[max(form)]) for key, value in form.items() if key >= 0)


def _steps(n: int, kind: str) -> dict[int, Form]:
    """The cells in the order of filling, each with the form that forces it. That of a free cell is empty.

    Each free cell is the one that forces most others.
    """
    cells: list[Form] = [{cell: Fraction(1)} for cell in range(n * n)]
    for condition in conditions(n, kind):
        excess = {_ONE: Fraction(-condition.total)}
        for cell in condition.cells:
            excess = _plus(excess, 1, cells[cell])
        cells = _impose(cells, excess)
    steps: dict[int, Form] = {}
    while empty := [cell for cell in range(n * n) if cell not in steps]:
        directions = {cell: _direction(cells[cell]) for cell in empty}
        sizes = Counter(directions.values())
        cell = min(empty, key=lambda one: (bool(directions[one]), -sizes[directions[one]]))
        steps[cell] = {} if directions[cell] else cells[cell]
        if directions[cell]:
            cells = _impose(cells, _plus(cells[cell], -1, {-2 - cell: Fraction(1)}))
    return steps


@kernel
def _fill(cells: Integers, divisors: Integers, terms: Integers, bounds: Integers, squares: Integers) -> int:
    """Count the squares, and store as many as fit. Number x is bit x of a mask, and cell n² always holds 1.

    A step with a divisor is forced to the sum of its `terms` (factor, cell) over that divisor. Its `bounds`
    (side, cell) name earlier cells that it must exceed (side 1) or stay under (side −1). Both lists end with a 0.
    """
    size = len(cells)
    square, untried, unused = np.empty(size + 1, np.int64), np.empty(size, np.int64), np.empty(size + 1, np.int64)
    square[size], unused[0] = 1, (2 << size) - 2
    count = step = 0
    while True:
        choices = unused[step]
        if step == size:
            if count < len(squares):
                for cell in range(size):
                    squares[count, cell] = square[cell]
            count += 1
        else:
            if divisors[step]:
                total = term = 0
                while terms[step, term, 0]:
                    total += terms[step, term, 0] * square[terms[step, term, 1]]
                    term += 1
                number = total if divisors[step] == 1 else total // divisors[step]
                choices &= 1 << number if 0 < number <= size and number * divisors[step] == total else 0
            bound = 0
            while bounds[step, bound, 0]:
                smaller = (1 << square[bounds[step, bound, 1]]) - 1
                choices &= ~smaller if bounds[step, bound, 0] > 0 else smaller
                bound += 1
        while not choices:
            step -= 1
            if step < 0:
                return count
            choices = untried[step]
        square[cells[step]] = number = lowest_bit(choices)
        untried[step], unused[step + 1] = without_lowest(choices), unused[step] ^ 1 << number
        step += 1


def _program(n: int, kind: str) -> tuple[Integers, Integers, Integers, Integers]:
    """The steps as arrays, with Frénicle's standard form: the least corner first, and cell (0, 1) under cell (1, 0)."""
    if not 1 <= n <= MOST_ORDER[kind]:
        raise InputError(f"{kind} squares are listed for orders 1 to {MOST_ORDER[kind]}, not {n}")
    size, steps = n * n, _steps(n, kind)
    cells, divisors = list(steps), np.zeros(size, np.int64)
    terms, bounds = np.zeros((size, size + 1, 2), np.int64), np.zeros((size, 5, 2), np.int64)
    ascending = [(0, n - 1), (0, size - n), (0, size - 1), (1, n)] if n > 1 else []
    for place, (cell, forced) in enumerate(steps.items()):
        if forced:
            divisors[place] = divisor = lcm(*(factor.denominator for factor in forced.values()))
            for term, (key, factor) in enumerate(forced.items()):
                terms[place, term] = int(factor * divisor), size if key == _ONE else -2 - key
        sides = [(1, low) for low, high in ascending if high == cell and low in cells[:place]]
        sides += [(-1, high) for low, high in ascending if low == cell and high in cells[:place]]
        for bound, side in enumerate(sides):
            bounds[place, bound] = side
    return np.array(cells, np.int64), divisors, terms, bounds


def count_by_cells(n: int, kind: str) -> int:
    """The number of classes."""
    return _fill(*_program(n, kind), np.empty((0, n * n), np.int64))


def list_squares(n: int, kind: str) -> list[tuple[int, ...]]:
    """Each class in Frénicle's standard form, in lexicographic order."""
    program = _program(n, kind)
    squares = np.empty((_fill(*program, np.empty((0, n * n), np.int64)), n * n), np.int64)
    _fill(*program, squares)
    return sorted(map(tuple, squares.tolist()))
