"""The sweep of one part for its best placements, with weights to drop the states that cannot lead to one."""

import math
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from puzzletables.engine.sweep.front import Allowance, Front
from puzzletables.engine.sweep.layer import NODE, WASTE
from puzzletables.engine.sweep.links import WORD_BITS, links_of
from puzzletables.engine.sweep.parts import Part
from puzzletables.engine.sweep.steps import Step, is_compared, steps_of
from puzzletables.engine.sweep.trail import paths
from puzzletables.engine.sweep.weights import UNIT, weights_of

WIDE_SLACK = 3 * UNIT // 2
"""With less slack, a sweep from the far end costs more than it saves, and so does finding the steps' rules."""
FEW_STATES = 1 << 13
"""To step so many takes less time than to find the weights that would drop them."""


@dataclass(frozen=True)
class Plan:
    part: Part
    weights: list[int]
    """Of the groups."""
    allowance: Allowance

    @cached_property
    def steps(self) -> tuple[Step, ...]:
        """Made when first needed, since a guess that meets the bound needs none."""
        return steps_of(self.part, self.weights, self.allowance.deadline)

    @cached_property
    def plain_steps(self) -> tuple[Step, ...]:
        return steps_of(self.part, self.weights, self.allowance.deadline, ruled=False)

    @cached_property
    def backward_steps(self) -> tuple[Step, ...]:
        return steps_of(self.part, self.weights, self.allowance.deadline, backwards=True)

    @property
    def weight(self) -> int:
        """Of all groups, with the part's sign."""
        return self.part.sign * sum(self.weights)

    @cached_property
    def bound(self) -> int:
        """No placement has a smaller number of pieces times the part's sign.

        The first of some connected pieces follows no other, and so may reach more than it is worth.
        """
        firsts = zip(self.part.sites, self.part.reach, strict=True) if self.part.problem.connected else ()
        gains = (sum(self.weights[target] for target in reach) - len(site) * UNIT for site, reach in firsts)
        return -((max(gains, default=0) - self.weight) // UNIT)


def plan_of(part: Part, allowance: Allowance) -> Plan:
    if part.problem.connected and max(map(len, part.reach)) > WORD_BITS:
        links_of(part)  # it gives up at once on a dense graph, whose linear program would be huge
    return Plan(part, weights_of(part, allowance.deadline), allowance)


@dataclass(frozen=True)
class Best:
    """The best placements of a part."""

    total: int
    placements: tuple[tuple[int, ...], ...]
    """As cell indices: all of them if they are few enough to list, else the first."""


def best_of(front: Front) -> Best:
    """After the last step the frontier is empty, so one state is left."""
    row = int(front.rows[:, WASTE].argmin())
    (total,) = front.counts_of(row)
    chosen = islice(paths(front.trail, int(front.rows[row, NODE])), total if total <= front.listed else 1)
    return Best(total, tuple(tuple(cell for site in sites for cell in front.part.sites[site]) for sites in chosen))


def unweighted_best(part: Part, allowance: Allowance, listed: int = 0) -> Best | None:
    """The best placements by one sweep that drops no state. None if it has many states, or the part no placement."""
    if part.log_states > math.log2(FEW_STATES):
        return None
    front = Front(part, steps_of(part, [0] * len(part.groups), allowance.deadline, ruled=False), allowance, listed)
    return best_of(front) if all(front.step() and len(front.rows) <= FEW_STATES for _ in part.sites) else None


def sweep(plan: Plan, limit: int, listed: int = 0, counts: bool = True) -> Best | None:
    """The best placements, if their size times the part's sign is at most `limit`.

    Unless it `counts`, it drops outdone states, and the total means nothing.
    """
    if limit < plan.bound:
        return None
    slack = limit * UNIT - plan.weight
    to_come = _waste_to_come(plan, slack, counts)
    # The rules bear on which states are outdone, and so on the witness. There the weights must not switch them off.
    steps = plan.steps if slack >= WIDE_SLACK or (not counts and is_compared(plan.part)) else plan.plain_steps
    front = Front(plan.part, steps, plan.allowance, listed, counts)
    return best_of(front) if all(front.step(slack - later) for later in to_come) else None


def _waste_to_come(plan: Plan, slack: int, counts: bool) -> list[int]:
    """For each step, a waste that the later sites have by themselves in every dominating placement within the slack.

    Their pieces and the earlier ones may reach the same weight, so the whole wastes at least the sum of the two.
    A sweep from the far end finds the least such waste for as long as that is at most half of the slack. It needs a
    waste that never falls, which that of connected pieces does when a new cluster begins.

    A count has many more states than a sweep that drops outdone ones, so it pays to go the whole way for it. That
    sweep from the far end is in turn held to the slack less what the earlier sites waste by themselves.
    """
    part = plan.part
    if part.problem.maximising or part.problem.connected or slack < WIDE_SLACK:
        return [0] * len(part.sites)
    most = [slack // 2] * len(part.sites)
    if counts and is_compared(part):
        most = [slack - earlier for earlier in _least_wastes(plan, plan.plain_steps, most)]
    return _least_wastes(plan, plan.backward_steps, most)


def _least_wastes(plan: Plan, steps: tuple[Step, ...], most: list[int]) -> list[int]:
    """The least waste before each step, the last step first, of the placements that always keep within `most`."""
    front, least = Front(plan.part, steps, plan.allowance, counts=False), [0]
    for allowed in most[:-1]:
        if not front.step(allowed):
            least += [allowed + 1] * (len(steps) - len(least))
            break
        least.append(int(front.rows[:, WASTE].min()))
    return least[::-1]
