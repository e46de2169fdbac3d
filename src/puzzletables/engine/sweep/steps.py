"""A part turned into the masks that the sweep applies, one step for each site.

A state has a bit for each target on the frontier, set if a piece reaches it. A target joins the frontier with the first
site that reaches it. It leaves with the last one, or for independence at its own step, and frees its bit.
"""

import heapq
from collections import defaultdict
from collections.abc import Sequence
from functools import reduce
from operator import and_
from typing import NamedTuple

import numpy as np

from puzzletables.core.giving_up import check_time
from puzzletables.core.graph import mask_of, members
from puzzletables.engine.sweep.parts import Part
from puzzletables.engine.sweep.weights import UNIT

NEAR, FEWEST_SITES = 16, 300
"""States are compared on this many targets of the frontier, in parts of at least that many sites. A piece that reaches
more than NEAR targets changes too much of a state for that to pay."""
WIDEST_RULED = 140
"""On a wider frontier, finding the rules would take longer than they save."""
IMPLIED, STRANDED = range(2)
_NO_RULES = np.zeros((0, 3), np.int64)


class Step(NamedTuple):
    """Masks are arrays of 64-bit words. Worth and weights have the part's sign."""

    site: int
    """What the trail records, or −1 for nothing."""
    allowed: bool
    worth: int
    """Of the site's pieces."""
    reached: np.ndarray
    """The bits that taking the site sets."""
    own: np.ndarray
    """The bit that forbids taking it, if any."""
    leaving: np.ndarray
    needed: np.ndarray
    """The leaving bits that must be set."""
    groups: np.ndarray
    """A mask for each group that the step may close."""
    weights: np.ndarray
    rules: np.ndarray
    """A row is IMPLIED or STRANDED, and the number of a target's bit, and its weight. See `_Rules`."""
    causes: np.ndarray
    """The mask of each rule."""
    near: np.ndarray
    """The bits in which states may differ when one outdoes the other. It is empty where none are compared."""
    bit_weights: np.ndarray
    """The weight of the target that has each bit after the step, if it is near."""


class _Rules:
    """What follows from the sites that are still undecided. Any of these rules may be left out.

    A target is IMPLIED by another if every undecided site that reaches the other reaches it too. While the other is
    unreached, every completion reaches both. So calling both unreached leaves the completions as they are.

    Among independent pieces, the bit of an undecided site also says whether it may be taken, so it is never implied. A
    decided one is STRANDED if it is unreached, and all the undecided sites that reach it are attacked.
    """

    def __init__(self, part: Part, implies: bool) -> None:
        self.part, self.implies = part, implies
        self.masks, self.undecided = list(map(mask_of, part.reach)), (1 << len(part.sites)) - 1
        self.implied: dict[int, int] = {}

    def after(self, site: int, bit: dict[int, int]) -> list[tuple[int, int, int]]:
        """The kind, the target and the mask of each rule that this site's step can have brought into play."""
        self.undecided ^= 1 << site
        for target in self.part.reach[site]:
            self.implied.pop(target, None)
        if len(bit) > WIDEST_RULED:
            return []
        frontier, rules = mask_of(bit), []
        subjects = frontier & ~self.undecided if self.part.problem.independent else frontier
        if self.implies:
            rules += [(IMPLIED, *rule) for rule in self._implications(site, bit, subjects).items()]
        for target in members(subjects if self.part.problem.independent else 0):
            later = self.masks[target] & self.undecided
            if not later & ~frontier and (later | 1 << target) & self.masks[site]:
                rules.append((STRANDED, target, sum(bit[other] for other in members(later))))
        return rules

    def _implications(self, site: int, bit: dict[int, int], subjects: int) -> dict[int, int]:
        causes, touched = defaultdict[int, int](int), self.masks[site]
        for cause in bit:
            if is_new := cause not in self.implied:  # the sites that are decided come first
                later = (self.masks[other] for other in self.part.reachers[cause] if other > site)
                self.implied[cause] = reduce(and_, later) ^ 1 << cause
            if implied := self.implied[cause] & (subjects if is_new else subjects & touched):
                for target in members(implied):
                    causes[target] |= bit[cause]
        return causes


def is_compared(part: Part) -> bool:
    """Whether a sweep that does not count drops outdone states."""
    may_attack = not part.problem.independent and not part.problem.connected
    return may_attack and len(part.sites) >= FEWEST_SITES and max(map(len, part.reach)) <= NEAR


def steps_of(
    part: Part, weights: Sequence[int] | None, deadline: float, backwards: bool = False, ruled: bool = True
) -> tuple[Step, ...]:
    """Without weights, pieces are worth nothing and leave no trail, so that all placements count alike.

    A target that is called unreached adds its weight to the waste. That would be no bound for connected pieces, and
    the two directions of the sweep could both add it. So neither those nor a backward sweep have implied targets.
    """
    count, problem = len(part.sites), part.problem
    order = range(count)[:: -1 if backwards else 1]  # it is its own inverse
    leaves = {target: order[sites[0 if backwards else -1]] for target, sites in part.reachers.items()}
    leaves = dict(enumerate(order)) if problem.maximising else leaves
    groups_of = defaultdict(list)
    for number, group in enumerate(part.groups):
        for target in group if weights and weights[number] else ():
            groups_of[target].append(number)
    weight_of = weights or [0] * len(leaves)  # for domination each target is a group of its own, with the same number

    compared = weights is not None and is_compared(part)
    rulebook = _Rules(part, not backwards) if ruled and problem.dominating and not problem.connected else None
    bit: dict[int, int] = {}  # the target that a site reached last comes last
    free_bits, drafts = list(range(len(leaves))), []
    to_join = [len(group) for group in part.groups]  # a member yet to join the frontier keeps its group open
    for step, decided in enumerate(order):
        check_time(deadline)
        reached = [target for target in part.reach[decided] if leaves[target] >= step]
        for target in reached:
            for number in () if target in bit else groups_of[target]:
                to_join[number] -= 1
            bit[target] = bit.pop(target, 0) or 1 << heapq.heappop(free_bits)
        leaving = [target for target in reached if leaves[target] == step]
        gone = sum(bit[target] for target in leaving)
        own = bit[decided] if problem.independent else 0
        masks = [sum(bit[target] for target in reached), own, gone, 0 if problem.maximising else gone]
        closing: dict[int, int] = {}
        for number in sorted({number for target in reached for number in groups_of[target] if not to_join[number]}):
            mask = sum(filter(None, map(bit.get, part.groups[number])))
            closing[mask] = closing.get(mask, 0) + part.sign * weight_of[number]
        for target in leaving:
            heapq.heappush(free_bits, bit.pop(target).bit_length() - 1)
        near = {bit[target]: weight_of[target] for target in list(bit)[-NEAR:]} if compared else {}
        found = rulebook.after(decided, bit) if rulebook else []
        rules = [(kind, bit[target].bit_length() - 1, weight_of[target]) for kind, target, _ in found]
        drafts.append(([*masks, sum(near), *closing, *(mask for *_, mask in found)], closing, rules, near))

    words = -(-max(masks[0].bit_length() for masks, *_ in drafts) // 64)
    packed = b"".join([mask.to_bytes(8 * words, "little") for masks, *_ in drafts for mask in masks])
    steps, unread = [], np.frombuffer(packed, "<i8").astype(np.int64).reshape(-1, words)
    for site, (masks, closing, rules, near) in zip(order, drafts, strict=True):
        check_time(deadline)
        rows, unread, first_cause = unread[: len(masks)], unread[len(masks) :], 5 + len(closing)
        bit_weights = np.zeros(64 * words if near else 0, np.int64)
        for mask, weight in near.items():
            bit_weights[mask.bit_length() - 1] = weight
        traced, worth = (-1, 0) if weights is None else (site, part.sign * len(part.sites[site]) * UNIT)
        moving = traced, part.allowed[site], worth, rows[0], rows[1], rows[2], rows[3]
        weighing = rows[5:first_cause], np.array([*closing.values()], np.int64)
        ruling = np.array(rules, np.int64) if rules else _NO_RULES, rows[first_cause:]
        steps.append(Step(*moving, *weighing, *ruling, rows[4], bit_weights))
    return tuple(steps)
