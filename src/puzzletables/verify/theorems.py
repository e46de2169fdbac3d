"""The bounds that need no certificate. docs/reference/checking.md proves each."""

from collections.abc import Callable, Iterator

from puzzletables.verify.geometry.board import Board, Piece
from puzzletables.verify.geometry.definitions import PROBLEMS
from puzzletables.verify.geometry.positions import Problem

Theorem = tuple[Callable[[int], int], str]
"""The bound for side n, and its name."""

_COORDINATE_SUM: Theorem = (
    lambda n: max(k for k in range(1, n + 1) if 3 * k * (k - 1) // 2 <= k * (n - 1)),
    "the coordinate-sum bound",
)
_ONE_PER_ROW: Theorem = (lambda n: n, "one piece per row")
W_MIN: Theorem = (lambda n: (11 * n + 18) // 24, "the formula for W_min")

FORMULAS = dict.fromkeys(("w_min", "triangle_rook_independent_domination"), "a(n) = floor((11*n + 18)/24)")
"""The sequences of which `W_MIN` gives every term. proofs/ has the proof in Lean."""

THEOREMS: dict[tuple[str | None, str | None, str], Theorem] = {
    ("triangle", "rook", "independence"): _COORDINATE_SUM,
    ("triangle", "queen", "independence"): _COORDINATE_SUM,
    ("square", "rook", "independence"): _ONE_PER_ROW,
    ("square", "queen", "independence"): _ONE_PER_ROW,
    ("square", "bishop", "independence"): (lambda n: max(1, 2 * n - 2), "one bishop per diagonal"),
    ("square", "king", "independence"): (lambda n: ((n + 1) // 2) ** 2, "one king per 2×2 block"),
    (None, None, "domination"): (lambda n: 1, "an empty board is not dominated"),
    ("triangle", "rook", "domination"): W_MIN,
    ("square", "rook", "domination"): (lambda n: n, "a free row crosses a free column"),
    ("hexagon", "rook", "domination"): (lambda n: n - 1 + n % 2, "Kneser's theorem on the free lines"),
    ("square", "king", "domination"): (lambda n: ((n + 2) // 3) ** 2, "cells three apart need a king each"),
}
"""By board, piece and problem; None stands for any. Upper bounds when maximising, and else lower bounds."""


def carries_over(proved: str, problem: Problem) -> bool:
    """Whether a bound for the named problem holds for this one: it does if this one only asks for more."""
    return PROBLEMS[proved].maximising == problem.maximising and PROBLEMS[proved].relaxes(problem)


def bounds(board: Board, piece: Piece, problem: Problem, n: int) -> Iterator[tuple[int, str]]:
    """Each (bound, name) that applies."""
    for (its_board, its_piece, proved), (bound, name) in THEOREMS.items():
        if its_board in (None, board.name) and its_piece in (None, piece.name) and carries_over(proved, problem):
            yield bound(n), name
