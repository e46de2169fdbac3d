"""Rooks and bishops together, against a plain enumeration."""

from collections import namedtuple
from itertools import combinations, count, permutations, product

import pytest

from brute_force import attacks, board_cells, is_valid
from puzzletables.core.errors import InputError
from puzzletables.families.placements.mixed import rooks_and_bishops

MixedRow = namedtuple("MixedRow", "n k rooks bishops total classes total_blocked")


def is_between(p, middle, q):
    in_line = (middle[0] - p[0]) * (q[1] - p[1]) == (middle[1] - p[1]) * (q[0] - p[0])
    return in_line and min(p, q) < middle < max(p, q)


def dominates(n, rooks, bishops, blocking):
    pieces = dict.fromkeys(rooks, "rook") | dict.fromkeys(bishops, "bishop")
    return len(pieces) == len(rooks) + len(bishops) and all(
        cell in pieces
        or any(
            attacks("triangle", piece, p, cell) and not (blocking and any(is_between(p, q, cell) for q in pieces))
            for p, piece in pieces.items()
        )
        for cell in board_cells("triangle", n)
    )


def least_image(n, armies):
    triples = [[(c, r - c, n - 1 - r) for r, c in army] for army in armies]
    return min(
        tuple(tuple(sorted((t[i], t[j]) for t in army)) for army in triples) for i, j in permutations(range(3), 2)
    )


@pytest.mark.parametrize("n", range(2, 7))
def test_small_sides_match_the_enumeration(n):
    for k in count(1):
        rooks, bishops = (
            [
                s
                for s in combinations(board_cells("triangle", n), k)
                if is_valid("triangle", piece, "independence", n, s)
            ]
            for piece in ("rook", "bishop")
        )
        assert rooks
        if found := [armies for armies in product(rooks, bishops) if dominates(n, *armies, blocking=False)]:
            break
    blocked = [armies for armies in found if dominates(n, *armies, blocking=True)]
    classes = len({least_image(n, armies) for armies in found})
    assert MixedRow(**rooks_and_bishops(n)) == MixedRow(n, k, *(blocked or found)[0], len(found), classes, len(blocked))


def test_penszkos_side():
    row = MixedRow(**rooks_and_bishops(9))
    assert (row.k, row.total, row.total_blocked) == (3, 125_890, 28_828)
    assert dominates(9, row.rooks, row.bishops, blocking=True)


def test_one_cell_has_no_room_for_both_pieces():
    assert MixedRow(**rooks_and_bishops(1)) == MixedRow(1, None, (), (), 0, 0, 0)


@pytest.mark.parametrize("n", [0, 11])
def test_other_sides_are_refused(n):
    with pytest.raises(InputError, match="from 1 to 10"):
        rooks_and_bishops(n)
