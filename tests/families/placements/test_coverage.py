"""Coverage tables against a plain enumeration."""

from collections import defaultdict, namedtuple
from itertools import combinations

import pytest

from brute_force import attacks, board_cells, least_image, uncovered
from puzzletables.core.boards import SQUARE, board_named
from puzzletables.core.errors import InputError
from puzzletables.core.giving_up import GaveUp
from puzzletables.core.pieces import QUEEN, piece_named
from puzzletables.core.settings import validated
from puzzletables.families.placements.coverage import coverage
from puzzletables.families.placements.settings import CoverageCase
from small_boards import PAIRS

CoverageRow = namedtuple("CoverageRow", "uncovered total classes witness")


def named_coverage(board, piece, *numbers):
    rows = coverage(board_named(board), piece_named(piece), *numbers)
    return [CoverageRow(**row) for row in rows]


def plain_coverage(board, piece, n, k, above):
    cells = board_cells(board, n)
    reach = {p: {q for q in cells if p == q or attacks(board, piece, p, q)} for p in cells}
    found = defaultdict(list)
    for placement in combinations(cells, k):
        found[len(cells) - len(set().union(*(reach[p] for p in placement)))].append(placement)
    return [
        CoverageRow(u, len(found[u]), len({least_image(board, n, p) for p in found[u]}), min(found[u], default=None))
        for u in range(min(found), min(found) + above + 1)
    ]


@pytest.mark.parametrize(("board", "piece"), PAIRS[:10])
def test_small_boards_match_the_enumeration(board, piece):
    for n, k, above in [(1, 1, 3), (2, 3, 0), (3, 2, 20), (3, 6, 1), (4, 3, 2), (4, 4, 0), (5, 1, 1), (5, 3, 1)]:
        assert named_coverage(board, piece, n, k, above) == plain_coverage(board, piece, n, k, above)


@pytest.mark.parametrize(("board", "n"), [("square", 8), ("square", 9), ("triangle", 11), ("triangle", 16)])
def test_boards_that_fill_a_word_or_need_more(board, n):
    assert named_coverage(board, "queen", n, 2, 2) == plain_coverage(board, "queen", n, 2, 2)


@pytest.mark.parametrize(
    ("board", "n", "expected"), [("square", 8, [(2, 64, 8)]), ("triangle", 12, [(0, 159, 28), (1, 1578, 263)])]
)
def test_four_queens_on_penszkos_boards(board, n, expected):
    rows = named_coverage(board, "queen", n, 4, len(expected) - 1)
    assert [(row.uncovered, row.total, row.classes) for row in rows] == expected
    assert all(len(uncovered(board, "queen", n, row.witness)) == row.uncovered for row in rows)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("pentagon", "queen", 4, 1, 0), "square, triangle"),
        (("square", "pawn", 4, 1, 0), "unknown piece"),
        (("square", "queen", 0, 1, 0), "the least is 1"),
        (("square", "queen", 2, 5, 0), "1 to 4 pieces"),
        (("square", "queen", 4, 0, 0), "the least is 1"),
        (("square", "queen", 4, 1, -1), "the least is 0"),
        (("square", "queen", 12, 6, 0), "at most 1,000,000,000"),
    ],
)
def test_bad_input_is_refused(arguments, message):
    with pytest.raises(InputError, match=message):
        validated(CoverageCase, **dict(zip(CoverageCase.model_fields, arguments, strict=True)))


def test_a_case_gives_up_at_its_deadline():
    with pytest.raises(GaveUp, match="time"):
        coverage(SQUARE, QUEEN, 8, 4, 0, deadline=0)
