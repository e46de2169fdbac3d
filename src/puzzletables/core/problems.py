"""The table of problems: what a placement must do, and whether few or many pieces are best."""

from dataclasses import dataclass, field

from puzzletables.core.boards import Board
from puzzletables.core.errors import choose
from puzzletables.core.pieces import Piece


@dataclass(frozen=True, eq=False)
class Problem:
    name: str
    goal: str = field(repr=False)
    """What its value is, in words that follow "the"."""
    maximising: bool = field(default=False, repr=False)
    dominating: bool = field(default=True, repr=False)
    """Whether every cell must be occupied or attacked."""
    independent: bool = field(default=False, repr=False)
    """Whether no piece may attack another."""
    total: bool = field(default=False, repr=False)
    """Whether every piece must be attacked too."""
    connected: bool = field(default=False, repr=False)
    """Whether attacks must link all the pieces into one group."""

    def goal_of(self, board: Board, piece: Piece) -> str:
        return self.goal.format(board=board.title, pieces=piece.plural)

    def __str__(self) -> str:
        return self.name


DOMINATION = Problem("domination", "fewest {pieces} that dominate the {board}")
INDEPENDENT_DOMINATION = Problem(
    "independent_domination", "fewest independent {pieces} that dominate the {board}", independent=True
)
INDEPENDENCE = Problem(
    "independence",
    "most independent {pieces} on the {board}",
    maximising=True,
    dominating=False,
    independent=True,
)
TOTAL_DOMINATION = Problem("total_domination", "fewest {pieces} that attack every cell of the {board}", total=True)
CONNECTED_DOMINATION = Problem(
    "connected_domination", "fewest connected {pieces} that dominate the {board}", connected=True
)

PROBLEMS = {
    problem.name: problem
    for problem in (DOMINATION, INDEPENDENT_DOMINATION, INDEPENDENCE, TOTAL_DOMINATION, CONNECTED_DOMINATION)
}


def problem_named(name: object) -> Problem:
    return PROBLEMS[choose("problem", name, PROBLEMS)]
