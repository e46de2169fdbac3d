"""How a solver declares what it supports. Declarations import no kernel, so a config is judged quickly."""

from collections.abc import Collection
from dataclasses import dataclass

from puzzletables.core.boards import Board
from puzzletables.core.pieces import Piece
from puzzletables.core.problems import Problem


@dataclass(frozen=True)
class Sides:
    """A largest side for finding the value, and one for counting too."""

    value: int
    count: int

    def admits(self, n: int, count: bool) -> bool:
        return n <= (self.count if count else self.value)


@dataclass(frozen=True)
class Scope:
    """Some problems of one piece on one board, and how far a solver takes them."""

    board: Board
    piece: Piece
    problems: Collection[Problem]
    limit: Sides
    """Past this a mask would overflow, or memory run out."""
    cheap: Sides
    """Up to here a side takes less time than starting a job, so such sides share one."""
    confirmed: Sides = Sides(0, 0)
    """Up to here every run has the general solver repeat the work. `batches/scope.py` has further sides."""
    mem_mb: int = 600
    counts: bool = True
    """If not, the general solver counts, within its own limit."""
    confirmed_on_request: bool = False
    """Whether the general solver also repeats the sides under `confirm`, as it reaches further than the batches."""
