"""Counting labellings: symmetry fixes one corner or side, and `count_paths` fills in the rest."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations

import numpy as np

from puzzletables.families.polygons.paths import Integers, count_paths
from puzzletables.families.polygons.progressions import Progression, complement_sum, progressions
from puzzletables.families.polygons.searches import Search

_CAPACITY = 1 << 25  # half paths held at a time, which take 1 GiB with their table

Anchor = tuple[int, ...]
"""The labels fixed beforehand: one corner, or all three of side 0."""


def _first_sides(progression: Progression) -> Iterator[Anchor]:
    """The ways to label a side with the first sum, up to reflection."""
    labels = range(2 * progression.n)
    for low, high in combinations(labels, 2):
        middle = progression.first - low - high
        if middle in labels and middle not in (low, high):
            yield low, middle, high


def _anchors(kind: str, progression: Progression) -> list[tuple[Anchor, int]]:
    """Each with the labellings that a completion stands for. Labels all differ, so every class has 2n members."""
    n = progression.n
    if kind == "in_order":  # the marked side leaves no symmetry
        return [((corner,), 1) for corner in range(2 * n)]
    if kind == "any_order":  # turn the side of least sum to the front
        return [(side, 2 * n) for side in _first_sides(progression)]
    # All sides are alike, so turn the label 0 to the front. At a corner, both mirror images are found.
    return [((0,), n), *((side, 2 * n) for side in _first_sides(progression) if side[1] == 0)]


def _completions(kind: str, progression: Progression, anchor: Anchor, leftovers: Integers) -> int:
    n = progression.n
    sides = range(0 if len(anchor) == 1 else 1, n)
    own_sums = [1 << side for side in sides]
    choices = [sum(own_sums)] * len(sides) if kind == "any_order" else own_sums
    stock = (sum(own_sums) << 2 * n) | sum(1 << label for label in range(2 * n) if label not in anchor)
    half = len(sides) // 2
    sums, outward, inward = (
        np.array(values, dtype=np.int64) for values in (progression.sums, choices[:half], choices[half:][::-1])
    )
    return count_paths(anchor[-1], anchor[0], stock, sums, outward, inward, leftovers)


def count_labellings(search: Search) -> list[tuple[int, int, int]]:
    """This share's part of the totals, as (sum of sides, difference, labellings).

    Replacing each label x by 2n − 1 − x and reflecting the polygon keeps the difference and pairs off the sums of
    sides, so only the lesser sum of each pair is searched.
    """
    n = search.n
    tasks = [
        (progression, anchor, weight)
        for progression in progressions(n, "any_order")
        if (progression.difference == 0) == (search.kind == "magic")
        and progression.sum_of_sides <= complement_sum(n, progression.sum_of_sides)
        for anchor, weight in _anchors(search.kind, progression)
    ]
    tasks.sort(key=lambda task: len(task[1]))  # the costly anchors are dealt out first
    totals: Counter[tuple[int, int]] = Counter()
    leftovers = np.empty(_CAPACITY, dtype=np.int64)  # only the part that is used takes memory
    for progression, anchor, weight in tasks[search.share :: search.shares]:
        labellings = weight * _completions(search.kind, progression, anchor, leftovers)
        for sum_of_sides in {progression.sum_of_sides, complement_sum(n, progression.sum_of_sides)}:
            totals[sum_of_sides, progression.difference] += labellings
    return [(*key, total) for key, total in sorted(totals.items()) if total]
