"""A fixed amount of work by every method that takes any graph, before the solver of the route takes over.

No one method is best on all graphs, and nothing cheap tells which is. So they take turns on each connected part, with
more work each time, and hand on their bounds and placements. Work is counted in steps of about a nanosecond and never
on the clock, so the result does not depend on the machine's speed.
"""

import heapq
import math
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import count

from puzzletables.core.giving_up import GaveUp, check_time
from puzzletables.core.graph import components, members
from puzzletables.engine.general.passes import batches
from puzzletables.engine.instance import GraphInstance
from puzzletables.engine.programme.model import fits
from puzzletables.engine.programme.search import Search
from puzzletables.engine.search.contract import Placement, Question, Request, Start
from puzzletables.engine.search.guess import first_guess, searched
from puzzletables.engine.search.reach import reach_of
from puzzletables.engine.search.rest import no_placement, rest_of
from puzzletables.engine.sweep.solver import limited_search, log_states

FIRST_TURN = 1_000_000
MOST_WORK = {False: 2_000_000_000, True: 10_000_000_000}
"""For each method, by `Problem.maximising`. The solvers that come afterwards are weaker on independence."""
SMALL_BOARD, LEAD = 100, 30 * FIRST_TURN
"""Up to so many cells the general solver has this much work to itself. The other methods then seldom need compiling."""
SMALL_PART = 40
"""Parts with no more cells are taken together."""

Turns = Iterator[float]
"""A method does a turn's work at each step. Then it says when it is due again: the work that it will have had by the
end of that turn, times a number that is large if it seems hopeless."""


class Contest:
    """The methods at work on one part, and the best that they have between them."""

    def __init__(self, instance: Question, deadline: float) -> None:
        self.instance, self.deadline, self.sign = instance, deadline, -1 if instance.problem.maximising else 1
        self.start = first_guess(instance, deadline, patience=0)
        self._search: Search | None = None

    @property
    def is_open(self) -> bool:
        return self.start.bound != len(self.start.witness)

    def _take(self, witness: Placement | None, bound: int | None = None, theorem: str = "") -> bool:
        """Says whether the witness is better than the one that it has."""
        if bound is not None and self.sign * bound > self.sign * self.start.bound:
            self.start = replace(self.start, bound=bound, theorem=theorem)
        if is_better := bool(witness and self.sign * len(witness) < self.sign * len(self.start.witness)):
            self.start = replace(self.start, witness=witness or ())
        return is_better

    def _works(self, first: int = FIRST_TURN, growth: int = 3) -> Iterator[int]:
        most = MOST_WORK[self.instance.problem.maximising]
        return (work for work in (first * growth**turn for turn in range(16)) if work <= most)

    def by_local_search(self) -> Turns:
        rest, failures = rest_of(self.instance), 0
        for work in self._works():
            yield work * 2 ** min(failures, 4)
            found = searched(rest, self.start.bound, work // 3, self.deadline)
            failures = 0 if self._take(rest.placement(found)) else failures + 1

    def by_cells(self) -> Turns:
        """The general solver's pass. A step of it takes time in proportion to the square of the number of cells."""
        rest, spent = rest_of(self.instance), 0
        rate = 10 + len(self.instance.graph) // (4 if self.sign < 0 else 1)
        yield FIRST_TURN / 4 if len(self.start.witness) <= 12 else 8 * FIRST_TURN + 4 * len(self.instance.graph) ** 2
        while spent < MOST_WORK[False]:
            size, before = self.start.bound, spent
            for batch in batches(rest, size, Request(deadline=self.deadline), pause=4 * FIRST_TURN // rate):
                check_time(self.deadline)
                self._take(rest.placement(batch.placements[0]) if len(batch.units) else None)
                spent = before + rate * batch.work
                to_come = (spent - before) * (1 / max(batch.progress, 0.05) - 1)
                yield (spent + to_come) / (4 if len(self.start.witness) <= 20 else 1)
                if size != self.start.bound or spent >= MOST_WORK[False]:
                    break
            else:
                self._take(None, size + self.sign, "branch and bound over cells")
                yield spent / 4

    def _programme(self) -> Search:
        floor, limit = self.sign * self.start.bound, self.sign * len(self.start.witness) - 1
        self._search = self._search or Search(self.instance, self.instance.problem, floor, limit, self.deadline)
        self._search.floor, self._search.limit = max(floor, self._search.floor), limit
        return self._search

    def _take_programme(self) -> bool:
        search = self._search
        assert search
        return self._take(search.witness, self.sign * min(search.floor, search.limit + 1), "integer programme")

    def by_branching(self) -> Turns:
        spent = 0
        yield FIRST_TURN
        for work in self._works(16 * FIRST_TURN, 2):
            is_rising = self._programme().bound(work)
            self._take_programme()
            if not is_rising or work > 100 * FIRST_TURN:
                break
            yield work / 8
        while spent < MOST_WORK[self.instance.problem.maximising]:
            yield spent + FIRST_TURN
            self._programme().branch(work := spent // 4 + 2 * FIRST_TURN)
            self._take_programme()
            spent += work

    def by_diving(self) -> Turns:
        for work in self._works(9 * FIRST_TURN):
            yield work
            is_cut_short = self._programme().dive(work)
            if not (self._take_programme() or is_cut_short):
                return

    def by_sweeping(self) -> Turns:
        cells = len(self.instance.graph)
        yield 2 * FIRST_TURN + 3000 * cells
        states = log_states(self.instance)
        for work in self._works(8 * FIRST_TURN + 40_000 * cells, 4) if states <= 40 else ():
            yield work / (32 if states <= 12 else 8 if states <= 18 else 1 if states <= 26 else 1 / 4)
            found = limited_search(self.instance, self.start, work // 20, self.deadline)
            self._take(found.witness)
            self._take(None, found.bound if found.gave_up else len(self.start.witness), "dynamic programme")
            if found.gave_up == "memory":
                return

    def methods(self) -> list[Turns]:
        problem = self.instance.problem
        has_programme = not problem.connected and fits(self.instance.graph, problem)
        more = [self.by_branching(), self.by_diving()] if has_programme else []
        lead = LEAD * (len(self.instance.graph) <= SMALL_BOARD)
        others = ((due + lead for due in method) for method in (*more, self.by_sweeping()))
        return [self.by_local_search(), self.by_cells(), *others]


def _compete(contests: list[Contest]) -> None:
    """The method that is due soonest has the next turn, until every part is settled or every method has ended."""
    order = count()
    due = [(0.0, next(order), one, method) for one in contests if one.is_open for method in one.methods()]
    while due:
        _, _, contest, method = heapq.heappop(due)
        check_time(contest.deadline)
        if contest.is_open and (again := next(method, math.inf)) < math.inf:
            heapq.heappush(due, (again, next(order), contest, method))


def start(instance: Question, deadline: float) -> Start:
    """A placement is optimal exactly when it is optimal on each part. Parts that are alike are solved once."""
    if none := no_placement(instance):
        return none
    graph, problem = instance.graph, instance.problem
    masks = list(components(reach_of(graph).masks, (1 << len(graph)) - 1))
    small = sum(mask for mask in masks if mask.bit_count() <= SMALL_PART)
    parts = [list(members(mask)) for mask in (*(mask for mask in masks if not mask & small), small) if mask]
    distinct: dict[object, Contest] = {}
    contests = []
    for vertices in parts:
        own = GraphInstance(graph.on(vertices), problem) if len(parts) > 1 else instance
        key = len(parts) > 1 and tuple(own.graph.attacks)
        contests.append(distinct.get(key) or distinct.setdefault(key, Contest(own, deadline)))
    with suppress(GaveUp, MemoryError):
        _compete(list(distinct.values()))
    placed = [
        vertices[vertex]
        for contest, vertices in zip(contests, parts, strict=True)
        for vertex in contest.instance.graph.vertices(contest.start.witness)
    ]
    theorem = ", ".join(sorted({contest.start.theorem for contest in contests} - {""}))
    return Start(graph.placement(placed), sum(contest.start.bound for contest in contests), theorem)
