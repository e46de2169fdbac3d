"""Counting magic series, the sets of n numbers from 1..n² with the magic sum, and the ways to stack them as rows."""

from collections import Counter
from collections.abc import Iterator
from math import factorial, perm

import numpy as np
from numpy.typing import NDArray

from puzzletables.families.magic.lines import list_series, magic_constant

Polynomial = NDArray[np.object_]
"""Coefficients as Python integers, the constant term first."""


def _next_binomials(binomials: list[Polynomial]) -> list[Polynomial]:
    """From the Gaussian binomials [n − 1, k] to [n, k] = [n − 1, k − 1] + q^k [n − 1, k]."""
    n = len(binomials)
    row = [np.zeros(k * (n - k) + 1, object) for k in range(n + 1)]
    for k, binomial in enumerate(binomials):
        row[k][k : k + len(binomial)] += binomial
        row[k + 1][: len(binomial)] += binomial
    return row


def count_series(most: int) -> dict[int, int]:
    """The counts for the orders 1 to `most`, with no series listed.

    Taking 1, 2, …, n off the sorted members leaves a partition of n·m/2 into at most n parts of at most m = n² − n.
    So the count is that coefficient of [n², n] = ∏ (1 − q^(m + i)) / ∏ (1 − q^i), for i = 1..n. The reciprocal of the
    denominator counts the partitions with no part above n, and grows from one order to the next. The numerator is
    Σ (−1)^k q^(km + k(k + 1)/2) [n, k] by the q-binomial theorem, and so has few terms.
    """
    partitions = np.zeros(most * most * (most - 1) // 2 + 1, object)
    partitions[0] = 1
    binomials, counts = [np.ones(1, object)], {}
    for n in range(1, most + 1):
        for residue in range(n):
            partitions[residue::n] = np.cumsum(partitions[residue::n])
        binomials, m = _next_binomials(binomials), n * n - n
        counts[n] = 0
        for k, binomial in enumerate(binomials):
            degree = n * m // 2 - k * m - k * (k + 1) // 2
            if degree >= 0:
                terms = binomial[: degree + 1]
                counts[n] += (-1) ** k * np.dot(terms, partitions[degree::-1][: len(terms)])
    return counts


def count_series_modulo_word(n: int) -> int:
    """The count modulo 2⁶⁴ by a second method: take or leave each number, keeping the sets by size and sum."""
    ways = np.zeros((n + 1, magic_constant(n) + 1), np.uint64)
    ways[0, 0] = 1
    for number in range(1, n * n + 1):
        ways[1:, number:] += ways[:-1, :-number].copy()
    return int(ways[n, -1])


def search_spaces(n: int) -> Iterator[dict[str, int]]:
    """The rows of `magic_search_space`: the ways to fill the first row of a square, the first two, and so on."""
    series = [frozenset(one) for one in list_series(n)]
    ordered_rows = len(series) * factorial(n)
    ways = Counter({frozenset[int](): 1})  # by the numbers used
    for rows in range(1, n + 1):
        before, ways = ways, Counter()
        for used, count in before.items():
            for one in filter(used.isdisjoint, series):
                ways[used | one] += count * factorial(n)
        arrangements, candidates = perm(n * n, n * rows), perm(ordered_rows, rows)
        row = {"n": n, "rows": rows, "series": len(series), "ordered_rows": ordered_rows}
        yield row | {"arrangements": arrangements, "candidates": candidates, "disjoint": ways.total()}
