"""Offsets between cells, the distances that one board holds, and those that several offsets share.

An offset (a, b), with a ≥ b ≥ 0, is a steps along one line of cells and b along the next, which turns by 90° on the
square and by 60° on hexagons. It stands for all its rotations and reflections. It is on the axis if b = 0.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
import polars as pl
from numpy.typing import NDArray

from puzzletables.core.boards import HEXAGON, SQUARE, TRIANGLE, Board
from puzzletables.core.lattices import Lattice

Integers = NDArray[np.int64]


class Fit(NamedTuple):
    """How offsets fit on one kind of board."""

    least_side: Callable[[Integers, Integers], Integers]
    """Of the smallest board with two cells at the offset (a, b)."""
    pairs: Callable[[int, Integers, Integers], Integers]
    """Its directions, times the cells from which it stays on the board, if it is not its own mirror image."""
    complete_to: Callable[[int], int]
    """Every offset up to this squared length fits on side n."""


def _hexagon_pairs(n: int, a: Integers, b: Integers) -> Integers:
    across = 2 * n - 1
    return 6 * np.where(a < n, (across - a) * (across - b) - n * (n - 1), (across - a) * (across - a - b))


FITS = {
    # An offset that does not fit has a ≥ n, so d² ≥ n².
    SQUARE: Fit(lambda a, b: a + 1, lambda n, a, b: 4 * (n - a) * (n - b), lambda n: n * n - 1),
    # An offset that does not fit has a + b ≥ n, so 4d² ≥ 3n².
    TRIANGLE: Fit(
        lambda a, b: a + b + 1, lambda n, a, b: 3 * (n - a - b) * (n - a - b + 1), lambda n: (3 * n * n - 1) // 4
    ),
    # The same offsets fit as on the triangle of side 2n − 1.
    HEXAGON: Fit(lambda a, b: (a + b + 3) // 2, _hexagon_pairs, lambda n: (3 * (2 * n - 1) ** 2 - 1) // 4),
}


def squared_length(lattice: Lattice, a: Integers, b: Integers) -> Integers:
    return a * a + lattice.cross_term * a * b + b * b


def whole_roots(values: Integers) -> Integers:
    """The integer nearest to each square root. It is the exact root of every square below 2⁵³."""
    return np.rint(np.sqrt(values)).astype(np.int64)


def offsets_on(board: Board, n: int) -> tuple[Integers, Integers]:
    """The a and the b of every offset between two different cells of the board."""
    a, b = np.tril_indices(len(board.rows(n)))
    fits = (a > 0) & (FITS[board].least_side(a, b) <= n)
    return a[fits], b[fits]


def board_distances(board: Board, n: int) -> pl.DataFrame:
    """The rows of `distances` for one board, by rising distance."""
    a, b = offsets_on(board, n)
    lengths = squared_length(board.lattice, a, b)
    occurs = np.zeros(lengths.max(initial=0) + 1, dtype=np.bool_)
    occurs[lengths] = True
    squared = np.flatnonzero(occurs)
    row_of_length = np.empty(len(occurs), dtype=np.int32)
    row_of_length[squared] = np.arange(len(squared))
    row = row_of_length[lengths]

    pairs = np.zeros(len(squared), dtype=np.int64)
    is_own_mirror_image = (b == 0) | (a == b)
    np.add.at(pairs, row, FITS[board].pairs(n, a, b) // (1 + is_own_mirror_image))
    on_axis = np.zeros(len(squared), dtype=np.bool_)
    on_axis[row[b == 0]] = True
    columns = {
        "squared_distance": squared,
        "offsets": np.bincount(row, minlength=len(squared)) - on_axis,
        "on_axis": on_axis,
        "is_integer": whole_roots(squared) ** 2 == squared,
        "pairs": pairs,
    }
    return pl.DataFrame(columns).with_columns(board=pl.lit(board.name), n=pl.lit(n, dtype=pl.Int64))


def repeated_on(board: Board, n: int, m: int) -> pl.DataFrame:
    """Each squared distance with m or more off-axis offsets on this board: the m that fit first, and their least side.

    On the hexagon two offsets of one length may need the same side. The one with the smaller a then comes first.
    """
    a, b = offsets_on(board, n)
    offsets = pl.DataFrame(
        {"a": a, "b": b, "squared_distance": squared_length(board.lattice, a, b), "n": FITS[board].least_side(a, b)}
    )
    return (
        offsets.filter(pl.col("b") > 0)
        .filter(pl.len().over("squared_distance") >= m)
        .filter(pl.col("n").rank("ordinal").over("squared_distance") <= m)
        .sort("a")
        .group_by("squared_distance")
        .agg(pl.col("n").max(), offsets=pl.struct("a", "b"))
        .with_columns(board=pl.lit(board.name))
        .sort("n", "squared_distance")
    )


def least_repeat(board: Board, m: int) -> dict[str, Any]:
    """The row of `repeated_distances`. A board holds all offsets of the smaller ones, so any large enough will do."""
    n = 8
    while (found := repeated_on(board, n, m)).is_empty():
        n += n // 2
    return found.row(0, named=True) | {"m": m}
