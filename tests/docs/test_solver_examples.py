"""The worked examples of the pages on the general solvers and the small families, by brute force."""

import re
from collections import Counter
from itertools import combinations, permutations, product

import pytest

from brute_force import attacks, board_cells, is_valid, optimal_placements, optimum, uncovered
from workflows import ROOT


def text(page):
    return " ".join((ROOT / f"docs/methods/{page}.md").read_text(encoding="utf-8").split())


def diagram(page, number):
    """The marks of a page's diagram, by row and column."""
    block = re.findall(r"(?ms)^```\n(.*?)^```", (ROOT / f"docs/methods/{page}.md").read_text(encoding="utf-8"))[number]
    return {(r, c): mark for r, row in enumerate(block.splitlines()) for c, mark in enumerate(row.split())}


def marked(marks, wanted):
    return [cell for cell, mark in marks.items() if mark in wanted]


def gain(piece, cell, weights):
    return sum(weight for other, weight in weights.items() if other == cell or attacks("square", piece, cell, other))


def coordinates(n, cell):
    return cell[1], cell[0] - cell[1], n - 1 - cell[0]


@pytest.mark.parametrize(
    ("page", "instance", "answer", "said"),
    [
        ("general-solver", ("square", "queen", "domination", 4), (2, 12, 3), "12 placements in all"),
        ("leapers", ("square", "knight", "domination", 4), (4, 9, 3), "9 placements, which are 3 up to symmetry"),
        ("second-solver", ("square", "rook", "independence", 3), (3, 6, 2), "16/8 = 2"),
        ("sweep", ("triangle", "king", "domination", 3), (2, 6, 2), "= 2 placements up to symmetry"),
        ("rook-domination", ("triangle", "rook", "domination", 7), (3, 2, 1), "in two ways: on 024, 240 and 402"),
        ("README", ("square", "king", "domination", 2), (1, 4, 1), "(4 + 2 + 2)/8 = 1"),
    ],
)
def test_values_and_counts(page, instance, answer, said):
    assert optimum(*instance) == answer
    assert said in text(page)


def test_weights_refute_the_queens_that_counting_cells_does_not():
    marks = diagram("general-solver", 1)
    weights = {cell: int(marks[cell]) for cell in marked(marks, "01")}
    assert list(weights) == uncovered("square", "queen", 7, marked(marks, "Q"))
    assert (len(weights), max(gain("queen", cell, dict.fromkeys(weights, 1)) for cell in marks)) == (26, 14)
    assert (sum(weights.values()), max(gain("queen", cell, weights) for cell in marks)) == (13, 6)


def test_a_forbidden_cell_costs_a_queen():
    marks = diagram("given-cells", 0)
    given = marked(marks, "Q")
    assert marked(marks, "o") == uncovered("square", "queen", 4, given)
    assert [cell for cell in marks if not uncovered("square", "queen", 4, [*given, cell])] == marked(marks, "x")
    assert any(not uncovered("square", "queen", 4, [*given, *two]) for two in combinations(marked(marks, ".o"), 2))


def test_the_weight_that_knights_reach():
    marks, cells = diagram("leapers", 0), board_cells("square", 4)
    weights = {cell: int(marks[cell]) for cell in cells}
    assert sum(weights.values()) == 20
    assert [gain("knight", cell, weights) for cell in cells] == [int(marks[r, c + 4]) for r, c in cells]


def test_the_rooks_of_sides_5_and_7():
    def spelt(n, cells):
        return ["".join(map(str, coordinates(n, cell))) for cell in cells]

    assert list(diagram("rook-domination", 0).values()) == spelt(5, board_cells("triangle", 5))
    assert optimum("triangle", "rook", "domination", 5)[0] == 3
    found = [sorted(spelt(7, rooks)) for rooks in optimal_placements("triangle", "rook", "domination", 7)]
    assert ["024", "240", "402"] in found
    assert optimum("triangle", "rook", "total_domination", 7)[0] == 4


def test_four_kings_are_needed_and_suffice():
    marks = diagram("constructions", 0)
    assert is_valid("square", "king", "independent_domination", 6, marked(marks, "K"))
    assert max(gain("king", cell, dict.fromkeys(marked(marks, "o"), 1)) for cell in marks) == 1
    assert len(marked(marks, "o")) == len(marked(marks, "K"))


def test_the_magic_squares_of_one_choice_of_lines():
    marks, found = diagram("magic", 0), set()
    for rows, columns in product(permutations(["159", "267", "348"]), permutations(["168", "249", "357"])):
        square = [int(*set(row) & set(column)) for row in rows for column in columns]
        if sum(square[::4]) == sum(square[2:7:2]) == 15:
            found.add(tuple(square))
    assert found == {tuple(int(marks[r, 3 * i + c]) for r, c in product(range(3), repeat=2)) for i in range(4)}
    reversed_orders = [order for order in permutations(range(5)) if [4 - column for column in order] == [*order[::-1]]]
    assert f"and {2 * len(reversed_orders)} at orders 4 and 5" in text("magic")


def test_the_distances_of_side_4_and_the_least_triple():
    def squared(p, q):
        return sum((x - y) ** 2 for x, y in zip(coordinates(4, p), coordinates(4, q), strict=True)) // 2

    marks = diagram("distances", 0)
    assert all(squared((0, 0), cell) == int(mark) for cell, mark in marks.items())
    pairs = Counter(squared(*pair) for pair in combinations(marks, 2))
    for row in zip(*sorted(pairs.items()), strict=True):
        assert " | ".join(map(str, row)) in text("distances")
    for side, triples in (29, []), (30, [637]):
        lengths = Counter(a * a + a * b + b * b for a in range(side) for b in range(1, min(a + 1, side - a)))
        assert [length for length, offsets in lengths.items() if offsets >= 3] == triples


def test_first_moves_are_partitions():
    marks = diagram("first_moves", 0)
    for cell in board_cells("triangle", 5):
        assert f"{marks[cell]}: " + " + ".join(map(str, sorted(coordinates(5, cell))[::-1])) in text("first_moves")


def test_the_half_paths_of_the_square():
    halves = [(m, c, k) for m, c, k in permutations(range(2, 8), 3) if m + c == c + k + 1 == 9]
    assert len(halves) == 4
    assert all(f"| 0, {m}, {c}, {k}, 1 |" in text("polygons") for m, c, k in halves)
    assert [pair for pair in combinations(halves, 2) if set(pair[0]).isdisjoint(pair[1])] == [((4, 5, 3), (7, 2, 6))]


def test_the_corners_and_the_centre():
    for cell, mark in diagram("sets", 0).items():
        short = [name for name, line in zip("ABC", coordinates(5, cell), strict=True) if line >= 5 / 2]
        assert [mark] == (short or ["o"])
