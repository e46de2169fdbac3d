from collections import Counter, defaultdict
from itertools import combinations
from math import isqrt

import pytest

from puzzletables.core.boards import HEXAGON, SQUARE, TRIANGLE
from puzzletables.core.geometry import cells
from puzzletables.families.distances import primes
from puzzletables.families.distances.lists import squared_distances, whole_distances
from puzzletables.families.distances.offsets import board_distances, least_repeat, repeated_on
from puzzletables.families.distances.sequences import BOARDS, LATTICE_BOARDS
from puzzletables.families.distances.settings import DistanceSettings
from puzzletables.families.distances.tables import write_distances
from puzzletables.families.results import read_table


def measured(board, n):
    """Every pair of cells, measured in the plane: the pairs and the offsets of each squared distance."""
    pairs, offsets, rows = Counter(), defaultdict(set), board.rows(n)
    for (row, column), (other_row, other_column) in combinations(cells(board, n), 2):
        down, right = other_row - row, rows[other_row][other_column] - rows[row][column]
        if board == SQUARE:
            squared, steps = down**2 + right**2, [down, right]
        else:
            squared, steps = (3 * down**2 + (2 * right - down) ** 2) // 4, [down, right, down - right]
        b, a = sorted(map(abs, steps))[:2]
        pairs[squared] += 1
        offsets[squared].add((a, b))
    return pairs, offsets


def length(board, a, b):
    return a * a + b * b + a * b * (board != SQUARE)


@pytest.mark.parametrize("board", BOARDS, ids=str)
@pytest.mark.parametrize("n", [1, 2, 3, 4, 5, 8, 11])
def test_a_board_has_the_distances_of_its_pairs_of_cells(board, n):
    pairs, offsets = measured(board, n)
    expected = [
        (
            d,
            sum(b > 0 for _, b in offsets[d]),
            any(b == 0 for _, b in offsets[d]),
            isqrt(d) ** 2 == d,
            count,
            board.name,
            n,
        )
        for d, count in sorted(pairs.items())
    ]
    assert board_distances(board, n).rows() == expected


@pytest.mark.parametrize("board", LATTICE_BOARDS, ids=str)
@pytest.mark.parametrize("terms", [0, 1, 2, 7, 100])
def test_the_lists_by_value_are_those_of_a_double_loop(board, terms):
    values = sorted({length(board, a, b) for a in range(1, 300) for b in range(1, a + 1)})
    assert squared_distances(board.lattice, terms) == values[:terms]
    assert whole_distances(board.lattice, terms) == [isqrt(d) for d in values if isqrt(d) ** 2 == d][:terms]


@pytest.mark.parametrize("board", LATTICE_BOARDS, ids=str)
def test_the_primes_give_the_values_of_a_double_loop(board):
    off_axis = Counter(length(board, a, b) for a in range(1, 300) for b in range(1, a + 1))
    every = off_axis + Counter(a * a for a in range(300))
    for limit in [0, 1, 2, 3, 4, 9, 27, 49, 20000]:
        assert primes.off_axis_norms(board.lattice, limit) == sorted(d for d in off_axis if d <= limit)
    assert primes.multiples_of_split_primes(board.lattice, 299) == [d for d in range(300) if d * d in off_axis]
    for m in range(1, 7):
        assert primes.least_with_exactly(board.lattice, m) == min(d for d in off_axis if off_axis[d] == m)
        assert primes.least_with_at_least(board.lattice, m) == min(d for d in off_axis if off_axis[d] >= m)
        assert primes.least_with_exactly_counting_axis(board.lattice, m) == min(d for d in every if every[d] == m)


def growing_board(board, largest, m):
    """Add offsets side by side, and note each distance at the moment when it has m."""
    offsets = defaultdict(list)
    for n in range(1, largest + 1):
        arrivals = [(n - 1 if board == SQUARE else n - 1 - b, b) for b in range(1, n)]
        if board == HEXAGON:
            arrivals = [(steps - b, b) for steps in (2 * n - 3, 2 * n - 2) for b in range(1, n)]
        for d, a, b in sorted((length(board, a, b), a, b) for a, b in arrivals if a >= b):
            offsets[d].append((a, b))
            if len(offsets[d]) == m:
                listed = [{"a": a, "b": b} for a, b in sorted(offsets[d])]
                yield {"board": board.name, "squared_distance": d, "n": n, "offsets": listed}


@pytest.mark.parametrize("board", BOARDS, ids=str)
@pytest.mark.parametrize("m", range(1, 7))
def test_repeats_are_those_seen_on_a_growing_board(board, m):
    expected = list(growing_board(board, 140, m))
    assert repeated_on(board, 140, m).to_dicts() == expected
    assert least_repeat(board, m) == expected[0] | {"m": m}


def test_penszkos_first_task():
    row = least_repeat(TRIANGLE, 3)
    assert (row["n"], row["squared_distance"]) == (30, 637)
    assert [(one["a"], one["b"]) for one in row["offsets"]] == [(17, 12), (21, 7), (23, 4)]


def written(folder, **settings):
    return write_distances(folder, DistanceSettings(**settings))


@pytest.mark.parametrize("sides", [[1], [2], [7, 8], [3, 30]])
def test_the_lists_agree_with_the_table(tmp_path, sides):
    comparisons = written(tmp_path, sides=sides, terms=300, repeats=[2, 3]).comparisons
    assert comparisons
    assert all(one.passed for one in comparisons)
    assert set(read_table(tmp_path, "distances")["n"]) == set(sides) - {1}


def test_a_missing_term_fails_a_check(tmp_path, monkeypatch):
    monkeypatch.setattr(
        "puzzletables.families.distances.lists.whole_distances", lambda *given: whole_distances(*given)[1:]
    )
    comparisons = written(tmp_path, sides=[20], terms=30).comparisons
    assert {one.sequence for one in comparisons if not one.passed} == {
        f"whole_distances_{board}" for board in LATTICE_BOARDS
    }


def test_switched_off_it_writes_an_empty_table(tmp_path):
    found = written(tmp_path)
    assert not found.comparisons
    assert not any(found.terms.values())
    assert read_table(tmp_path, "distances").shape == (0, 7)
    assert read_table(tmp_path, "repeated_distances").is_empty()
    assert read_table(tmp_path, "triple_distances").is_empty()
