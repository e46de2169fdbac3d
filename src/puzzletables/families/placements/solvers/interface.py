"""What a placement solver is asked and what it answers.

A solver is a folder. Its `scope` module declares what it supports, and its `solver` module has two functions:

    start(instance: Instance, deadline: float) -> Start
    search(instance: Instance, start: Start, request: Request) -> Outcome

`start` is the cheap, seeded first guess. It stops after a fixed amount of work, or at the deadline if that comes
first, and has a valid witness. Only where forbidden cells may leave none can it raise `GaveUp` instead.
A solver gets the `plain` form of an instance, and none of those that `no_placement` answers.

`search` is exact. It divides its space into numbered *units* that do not depend on the number of shares, and visits
those whose number is `request.share` modulo `request.shares`. `merge` then gives the same answer for any number of
shares. `tally.by_sizes` does that bookkeeping, and lets a search resume. A solver that cannot divide its work does all
of it in share 0, and starts afresh each time.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import NamedTuple

from puzzletables.core.boards import Board, board_named
from puzzletables.core.geometry import Placement, attack_graph, symmetry_count
from puzzletables.core.giving_up import Cause
from puzzletables.core.lattices import Lattice, Step
from puzzletables.core.pieces import PIECES, Piece, piece_named, steps
from puzzletables.core.problems import Problem, problem_named


@cache
def _moves(piece: Piece, lattice: Lattice) -> tuple[list[Step], list[Step]]:
    """Its slides, and the leaps that lie along none of them."""
    slides, leaps = steps(piece, lattice, slides=True), steps(piece, lattice, slides=False)
    return slides, [leap for leap in leaps if tuple(part // math.gcd(*leap) for part in leap) not in slides]


@dataclass(frozen=True)
class Instance:
    board: Board
    piece: Piece
    problem: Problem
    n: int
    given: Placement = ()
    """Cells that a placement must hold, sorted."""
    forbidden: Placement = ()

    @property
    def is_constrained(self) -> bool:
        return bool(self.given or self.forbidden)

    @property
    def names(self) -> tuple[str, str, str, int]:
        """The key of its row, from which `instance_named` makes it again."""
        return self.board.name, self.piece.name, self.problem.name, self.n

    @property
    def pieces(self) -> str:
        return self.piece.plural

    @property
    def plain(self) -> "Instance":
        """The same with the named piece that moves like this one, if there is one: a queen for `rook+bishop`."""
        lattice = self.board.lattice
        alike = (piece for piece in PIECES.values() if _moves(piece, lattice) == _moves(self.piece, lattice))
        return replace(self, piece=next(alike, self.piece))

    @property
    def symmetry_count(self) -> int:
        """With given or forbidden cells only the identity is counted."""
        return 1 if self.is_constrained else symmetry_count(self.board, self.n)

    def __str__(self) -> str:
        return f"{self.board} {self.piece} {self.problem} n={self.n}"


def instance_named(board: str, piece: str, problem: str, n: int) -> Instance:
    return Instance(board_named(board), piece_named(piece), problem_named(problem), n)


@dataclass(frozen=True)
class Start:
    witness: Placement
    bound: int
    """Proved without search: no placement is better than this. It equals the witness's size if that is optimal."""
    theorem: str = ""
    """The name of the argument behind `bound`, shown in `method` when the bound settles the row."""
    exists: bool = True
    """False if the theorem is that there is no placement at all. The witness is then empty, and the bound 0."""


def no_placement(instance: Instance) -> Start | None:
    """The start of an instance that has no placement. In any other, total or connected, the whole board is one."""
    if not (instance.problem.total or instance.problem.connected):
        return None
    single_steps = tuple(replace(move, slides=False) for move in instance.piece.moves)  # a slide is a chain of them
    attacks = attack_graph(instance.board, replace(instance.piece, moves=single_steps), instance.n)
    if instance.problem.total and not all(attacks):
        return Start((), 0, f"no move leads to cell {attacks.index(()) + 1}", exists=False)
    apart, fresh = set(range(1, len(attacks))) if instance.problem.connected else set(), {0}
    while fresh := apart.intersection(target for cell in fresh for target in attacks[cell]):
        apart -= fresh
    return Start((), 0, f"no chain of moves links cells 1 and {min(apart) + 1}", exists=False) if apart else None


@dataclass(frozen=True)
class Request:
    count: bool = False
    listed: int = 0
    """When counting, also list the classes if there are at most this many."""
    share: int = 0
    shares: int = 1
    deadline: float = math.inf
    """When to give up, as `giving_up.seconds_left` reads it."""
    most_bytes: int | None = None
    """What a dynamic programme's states may take, in place of its own limit."""
    symmetry: bool = True
    """False switches symmetry reduction off, for tests; value and counts must not change.

    A solver that has no other way to search ignores it, and its tests compare it with other solvers.
    """
    resume: "Outcome | None" = None
    """What an earlier search had done when it stopped. Its counts are carried on, so only one share may get them."""
    report: "Callable[[Outcome], None] | None" = None
    """Is told, a few times a second, what the search would answer if it stopped now."""


class Stretch(NamedTuple):
    """The units below `end` whose number is `share` modulo `shares`."""

    share: int
    shares: int
    end: float

    def holds(self, unit: int) -> bool:
        return unit < self.end and unit % self.shares == self.share


@dataclass(frozen=True, kw_only=True)
class Outcome:
    """What one share of a search found.

    Without `count` it looks for placements strictly better than the start's witness; with `count`, for those at
    least as good. All the fields below describe the best size that it found.
    """

    gave_up: Cause | None = None
    """Why the search ended before it was complete, if it did."""
    witness: Placement | None = None
    """The first placement of the best size in the share's lowest unit that has one; None if it found nothing."""
    rank: int = 0
    """The number of that unit."""
    bound: int | None = None
    """If it gave up: the share is proved to hold nothing better than this."""
    done: tuple[Stretch, ...] = ()
    """If it gave up: the units of size `bound` that it finished. The counts are those of exactly these."""
    progress: float = 0
    """If it gave up: roughly what part of its units those are."""
    total: int = 0
    """The share's part of all placements of that size."""
    stabilisers: int = 0
    """The same part, with each placement counted once per symmetry that fixes it. Over all shares that is the
    number of classes times the number of symmetries (Burnside's lemma)."""
    solutions: tuple[Placement, ...] | None = ()
    """A member of each class that the share counted, repeats allowed; None if it met more than `listed` classes."""


@dataclass(frozen=True)
class Answer:
    lower: int
    upper: int
    witness: Placement
    total: int | None = None
    classes: int | None = None
    solutions: tuple[Placement, ...] | None = None
    """A member of each class, repeats allowed; None if they were not listed."""
    gave_up: Cause | None = None
    """Why the value, or the count that was asked for, is still open."""


def merge(instance: Instance, start: Start, outcomes: Sequence[Outcome], count: bool) -> Answer:
    """Combine the outcomes of all the shares of one search."""
    if not start.exists:
        return Answer(0, 0, (), total=0, classes=0, solutions=())
    sign = -1 if instance.problem.maximising else 1  # sign × size is always minimised
    found = [(sign * len(part.witness), part.rank, part.witness) for part in outcomes if part.witness is not None]
    best, _, witness = min([(sign * len(start.witness), -1, start.witness), *found])
    if best < sign * start.bound:
        raise AssertionError(f"{instance}: a placement of {len(witness)} beats the proved bound {start.bound}")
    stopped = [(sign * (start.bound if part.bound is None else part.bound), part.gave_up) for part in outcomes]
    unsettled = [(bound, cause) for bound, cause in stopped if cause and bound <= best]  # a worse size is moot
    proved = max(sign * start.bound, min([best, *(bound for bound, _ in unsettled)]))
    lower, upper = sorted((sign * best, sign * proved))
    witness = tuple(sorted(witness))
    if unsettled or not count:
        cause = min((cause for _, cause in unsettled), default=None)  # more time cannot cure memory
        return Answer(lower, upper, witness, gave_up=cause if count or lower < upper else None)

    optimal = [part for part in outcomes if part.witness is not None and len(part.witness) == len(witness)]
    classes, left_over = divmod(sum(part.stabilisers for part in optimal), instance.symmetry_count)
    if left_over or not classes:
        raise AssertionError(f"{instance}: the shares' counts contradict Burnside's lemma")
    listed = all(part.solutions is not None for part in optimal)
    solutions = tuple(member for part in optimal for member in part.solutions or ()) if listed else None
    return Answer(lower, upper, witness, sum(part.total for part in optimal), classes, solutions)
