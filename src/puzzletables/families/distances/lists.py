"""The distances of the unbounded lattices in rising order, each list held against a second method.

No board will do: it lacks small distances and holds larger ones.
"""

from itertools import count, takewhile, zip_longest
from math import isqrt

import numpy as np
import polars as pl

from puzzletables.core.boards import Board
from puzzletables.core.lattices import Lattice
from puzzletables.core.sequence import Sequence
from puzzletables.families.distances import primes
from puzzletables.families.distances.offsets import FITS, Integers, board_distances, squared_length, whole_roots
from puzzletables.families.distances.sequences import of_board
from puzzletables.families.distances.settings import MOST_LEAST_VALUES
from puzzletables.families.findings import Findings

_SIEVED = 2_000_000  # how far the least values are confirmed by counting offsets


def offset_counts(lattice: Lattice, limit: int, least_b: int = 1) -> Integers:
    """For each squared distance from 0 to `limit`, how many offsets a ≥ b ≥ `least_b` have it."""
    counts = np.zeros(limit + 1, dtype=np.int64)
    for b in range(least_b, isqrt(limit // 2) + 1):
        lengths = squared_length(lattice, np.arange(b, isqrt(limit) + 1), np.array(b))
        counts[lengths[lengths <= limit]] += 1
    return counts


def squared_distances(lattice: Lattice, terms: int, least_b: int = 1) -> list[int]:
    """The first values of a² + b², or of a² + ab + b², with a ≥ b ≥ `least_b`."""
    limit = 4 * terms
    while len(found := np.flatnonzero(offset_counts(lattice, limit, least_b))) < terms:
        limit *= 2
    return found[:terms].tolist()


def _has_off_axis_offset(lattice: Lattice, distance: int) -> bool:
    """Try every b: a² + tab + b² = d² has a whole root a exactly when its discriminant is a square."""
    cross = lattice.cross_term
    b = np.arange(1, isqrt(distance * distance // (2 + cross)) + 1)
    discriminants = 4 * distance * distance - (4 - cross) * b * b
    return bool((whole_roots(discriminants) ** 2 == discriminants).any())


def whole_distances(lattice: Lattice, terms: int) -> list[int]:
    """The first whole numbers that are the length of an off-axis offset."""
    is_term = np.zeros(7 * terms + 1, dtype=np.bool_)  # every multiple of 5 is one on the square, and of 7 on hexagons
    found: list[int] = []
    for distance in takewhile(lambda _: len(found) < terms, count(1)):
        if not is_term[distance] and _has_off_axis_offset(lattice, distance):
            is_term[distance::distance] = True  # an offset can be scaled
        if is_term[distance]:
            found.append(distance)
    return found


def _same_terms(found: Findings, sequence: Sequence, other: list[int], limit: int, source: str) -> None:
    """One comparison for all terms up to `limit`: at the first rank where the lists differ, or else at the last."""
    values = found.terms[sequence].values()
    limit = min(limit, max(values, default=-1))
    if pairs := list(zip_longest(*([term for term in terms if term <= limit] for terms in (values, other)))):
        rank = next((rank for rank, (one, another) in enumerate(pairs, start=1) if one != another), len(pairs))
        ours, theirs = pairs[rank - 1]
        found.compare("every term up to this one", sequence, rank, ours, theirs, source)


def add_distance_lists(found: Findings, board: Board, terms: int, n: int) -> None:
    """The lists by value, held against the primes, and against the board of side n as far as it is complete."""
    lattice, sequences, complete_to = board.lattice, of_board(board), FITS[board].complete_to(n)
    rows = board_distances(board, n)
    off_axis = rows.filter(pl.col("offsets") > 0)
    roots = [isqrt(value) for value in off_axis.filter("is_integer")["squared_distance"]]
    squared, whole = squared_distances(lattice, terms), whole_distances(lattice, terms)
    for sequence, values, on_board, limit, by_primes in (
        (sequences.squared, squared, off_axis["squared_distance"].to_list(), complete_to, primes.off_axis_norms),
        (sequences.whole, whole, roots, isqrt(complete_to), primes.multiples_of_split_primes),
        (
            sequences.all_squared,
            squared_distances(lattice, terms, 0),
            [0, *rows["squared_distance"]],
            complete_to,
            None,
        ),
    ):
        found.terms[sequence], last = dict(enumerate(values, start=1)), max(values, default=0)
        _same_terms(found, sequence, on_board, limit, f"the distances on the {board} of side {n}")
        if by_primes:
            _same_terms(found, sequence, by_primes(lattice, last), last, "the characterisation by primes")


def add_least_values(found: Findings, board: Board, terms: int) -> None:
    """The least squared distances with n offsets, from the primes, and confirmed by counting as far as a sieve goes."""
    lattice, sequences, limit = board.lattice, of_board(board), min(_SIEVED, 200 * terms)
    off_axis, every = offset_counts(lattice, limit), offset_counts(lattice, limit, least_b=0)
    for sequence, least, counts, suits in (
        (sequences.exactly, primes.least_with_exactly, off_axis, np.equal),
        (sequences.at_least, primes.least_with_at_least, off_axis, np.greater_equal),
        (sequences.exactly_with_axis, primes.least_with_exactly_counting_axis, every, np.equal),
    ):
        found.terms[sequence] = {m: least(lattice, m) for m in range(1, min(terms, MOST_LEAST_VALUES) + 1)}
        for m, value in found.terms[sequence].items():
            suitable = suits(counts[: value + 1], m)
            counted = int(suitable.argmax()) if suitable.any() else None
            if value <= limit or counted is not None:
                found.compare("least value", sequence, m, value, counted, "counting the offsets")
