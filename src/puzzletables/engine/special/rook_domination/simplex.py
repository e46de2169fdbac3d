"""The covering LP: the fewest rooks, in fractions, that give each line as many rooks as it demands.

Its dual prices the lines so that no cell's three lines cost more than 1. The prices are only suggestions, which
`weights` turns into integers and checks. The LPs are tiny and come by the thousand, so a solver library's set-up
would cost more than the pivots do.
"""

import numpy as np

from puzzletables.compiled.jit import in_place

TOLERANCE = 1e-7
PIVOTS_PER_LINE = 40


@in_place
def price_lines(
    n: int, lines: np.ndarray, demand: np.ndarray, inverse: np.ndarray, vectors: np.ndarray, price: np.ndarray
) -> None:
    """Write the dual to `price`, which must come zeroed. Line (d, x) has number d × n + x; `lines` are those in demand.

    This is the revised simplex method. A column is a rook credited with some of its lines, every demand is met
    exactly, and the first basis credits each rook with one line. `inverse` comes as the identity; `vectors` is scratch.
    """
    size = len(lines)
    amount, dual, column = vectors[0], vectors[1], vectors[2]
    for i in range(size):
        amount[i] = demand[lines[i]] + 1e-9 * (i * i * 7919 % 1009)  # perturbed against cycling
        dual[i] = 1.0
    for _ in range(PIVOTS_PER_LINE * size):
        for i in range(size):
            price[lines[i]] = dual[i] if dual[i] > 0 else 0.0
        dearest, a, b = 0.0, 0, 0
        for x in range(n):
            for y in range(n - x):
                total = price[x] + price[n + y] + price[3 * n - 1 - x - y]
                if total > dearest:
                    dearest, a, b = total, x, y
        if dearest < 1 + TOLERANCE:
            return

        for i in range(size):
            column[i] = 0.0
        for j in range(size):
            if dual[j] > 0 and (lines[j] == a or lines[j] == n + b or lines[j] == 3 * n - 1 - a - b):
                for i in range(size):
                    column[i] += inverse[i, j]
        leaving, step = -1, np.inf
        for i in range(size):
            if column[i] > TOLERANCE and amount[i] < step * column[i]:
                leaving, step = i, amount[i] / column[i]
        if leaving < 0:
            return

        pivot, scale = vectors[3], 1 / column[leaving]
        for j in range(size):
            pivot[j] = inverse[leaving, j] * scale
            dual[j] -= (dearest - 1) * pivot[j]
        column[leaving] -= 1
        for i in range(size):
            factor = column[i]
            if factor != 0:
                amount[i] -= step * factor
                for j in range(size):
                    inverse[i, j] -= factor * pivot[j]
