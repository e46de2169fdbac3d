"""Dominating placements that a symmetry fixes. The local search has far fewer choices among orbits than among cells."""

from collections.abc import Iterator

import numpy as np

from puzzletables.families.placements.solvers.general.local_search import small_dominating_set
from puzzletables.families.placements.solvers.general.rest import Rest

MOST_SYMMETRIES = 12
"""All of a plane board's. The torus has thousands."""


def symmetric_placements(rest: Rest, bound: int, effort: int, deadline: float) -> Iterator[list[int]]:
    """Small placements, as cell indices, for an instance with no given or forbidden cell. None need be optimal."""
    graph, independent = rest.graph, rest.instance.problem.independent
    sources = np.repeat(np.arange(len(graph.masks)), np.diff(graph.offsets))
    for orbit_of in _partitions(rest.symmetries[:MOST_SYMMETRIES]):
        sizes, ones, others = np.bincount(orbit_of), orbit_of[sources], orbit_of[graph.targets]
        reaches = np.zeros((len(sizes), len(sizes)), np.bool_)
        reaches[ones, others] = True
        targets, offsets = np.nonzero(reaches)[1].copy(), np.cumsum([0, *reaches.sum(axis=1)])
        peaceful = np.ones(len(sizes), np.bool_)
        peaceful[ones[(ones == others) & (sources != graph.targets)]] = False
        fixed = np.flatnonzero(sizes == 1).tolist()
        # The search counts orbits, so it cannot see that a piece on the centre of a rotation comes cheap.
        for held in [[], fixed] if len(fixed) == 1 else [[]]:
            needy = reaches[held].sum(axis=0) == 0
            allowed = peaceful & needy if independent else np.ones_like(needy)
            if reaches[needy][:, allowed].any(axis=1).all():
                goal = (bound - len(held)) // int(sizes.max())
                chosen = small_dominating_set(targets, offsets, allowed, needy, independent, goal, effort, deadline)
                chosen[held] = 1
                if reaches[chosen > 0].any(axis=0).all():
                    yield np.flatnonzero(chosen[orbit_of]).tolist()


def _partitions(symmetries: np.ndarray) -> Iterator[np.ndarray]:
    """The number of each cell's orbit under one symmetry. Of those with as many orbits, the first stands for all."""
    seen = {symmetries.shape[1]}
    for symmetry in symmetries:
        least = np.arange(len(symmetry))
        while (least[symmetry] < least).any():
            least = np.minimum(least, least[symmetry])
        firsts, orbit_of = np.unique(least, return_inverse=True)
        if len(firsts) not in seen:
            seen.add(len(firsts))
            yield orbit_of
