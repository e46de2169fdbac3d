"""A graph as the sweep sees it: folded by a symmetry, cut into parts that do not bear on each other, and ordered."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache

from puzzletables.core.graph import Graph, components, mask_of, members
from puzzletables.core.problems import Problem
from puzzletables.engine.search.cliques import cliques_of
from puzzletables.engine.search.contract import Question
from puzzletables.engine.search.folding import Site, sites_of
from puzzletables.engine.sweep.orders import quick_order, widths


@dataclass(frozen=True)
class Part:
    """Pieces stand on *sites*, which are numbered in the order of the sweep, and reach *targets*.

    Target i is site i, except in a `half`.
    """

    problem: Problem
    sites: tuple[Site, ...]
    reach: tuple[tuple[int, ...], ...]
    """The targets that each site attacks or, unless the problem is total, occupies. They are sorted."""
    allowed: tuple[bool, ...]
    """False for a site whose pieces attack each other where they may not."""
    groups: tuple[tuple[int, ...], ...]
    """What carries weight in the bound: cliques of allowed sites for independence, each target for domination."""
    kinds: tuple[int, ...] = ()
    """A label for each target, the same for those that a symmetry of the part exchanges. It affects only the time."""
    attacks: Sequence[Sequence[int]] = field(default=(), repr=False)
    """Those of the unfolded graph, in which pieces must be connected."""
    half: bool = False
    """Whether the sites are one colour of a bipartite graph, and the targets the other."""

    @property
    def sign(self) -> int:
        """The sign by which the number of pieces is always minimised."""
        return -1 if self.problem.maximising else 1

    @cached_property
    def log_states(self) -> float:
        """About log₂ of the most states, if no weights prune. The factors are those of kings and grids."""
        (its,) = widths(self.reach, [range(len(self.sites))])
        return max(its) * (3 if self.problem.maximising else 7 if self.problem.connected else 5) / 8

    @cached_property
    def reachers(self) -> dict[int, list[int]]:
        """The sites that reach each target."""
        found = defaultdict(list)
        for site, targets in enumerate(self.reach):
            for target in targets:
                found[target].append(site)
        return found


def parts_of(instance: Question, symmetry: Sequence[int]) -> list[Part]:
    """The parts of the graph, folded by a permutation of its cell indices. For independence they have their cliques."""
    parts = bare_parts(instance.graph, instance.problem, symmetry)
    if not instance.problem.maximising:
        return parts
    holding = defaultdict(list)
    for clique in cliques_of(instance.graph):
        holding[min(clique)].append(clique)
    for i, part in enumerate(parts):
        number = {cell: i for i, site in enumerate(part.sites) for cell in site}
        cliques = ({number[cell] for cell in clique} for first in number for clique in holding[first])
        groups = {tuple(sorted(site for site in clique if part.allowed[site])) for clique in cliques}
        parts[i] = replace(part, groups=tuple(sorted(groups - {()})))
    return parts


def bare_parts(graph: Graph, problem: Problem, symmetry: Sequence[int]) -> list[Part]:
    """They have no cliques. In total domination no cell may be isolated."""
    site_of = sites_of(symmetry, graph.sweep_order or range(len(graph)))
    is_folded = any(len(site) > 1 for site in site_of.values())
    parts: list[Part] = []
    for sites, attacked in _ordered(graph, tuple(dict.fromkeys(site_of.values()))):
        reach = attacked if problem.total else [tuple(sorted({i, *others})) for i, others in enumerate(attacked)]
        allowed = tuple(not problem.independent or i not in others for i, others in enumerate(attacked))
        kinds = tuple(site[0] if is_folded else int(graph.orbit_of[site[0]]) for site in sites)
        part = Part(problem, sites, tuple(reach), allowed, tuple(zip(range(len(sites)))), kinds, graph.attacks)
        parts += _halves(part) if problem.total else [part]
    return parts


@lru_cache(maxsize=2)
def _ordered(graph: Graph, sites: tuple[Site, ...]) -> list[tuple[tuple[Site, ...], list[tuple[int, ...]]]]:
    """For each connected part its sites in a good order, and the numbers of those that each attacks."""

    def attacked(among: Sequence[Site]) -> list[tuple[int, ...]]:
        number = {cell: i for i, site in enumerate(among) for cell in site}
        return [tuple(sorted(set(map(number.__getitem__, graph.attacks[site[0]])))) for site in among]

    found, whole = [], attacked(sites)
    masks = list(map(mask_of, whole))
    for component in components(masks, (1 << len(masks)) - 1):
        among = tuple(sites[i] for i in members(component))
        others = whole if len(among) == len(sites) else attacked(among)
        reach = [its if i in its else (i, *its) for i, its in enumerate(others)]
        order = quick_order(reach, bool(graph.sweep_order))
        ordered = tuple(among[i] for i in order)
        found.append((ordered, others if ordered == among else attacked(ordered)))
    return found


def _halves(part: Part) -> Iterator[Part]:
    """In total domination of a bipartite graph, the pieces of each colour must reach the other, and reach no more."""
    colour, queue = {0: 0}, [0]
    for site in queue:
        queue += (fresh := [other for other in part.reach[site] if other not in colour])
        colour |= dict.fromkeys(fresh, 1 - colour[site])
    if any(colour[site] == colour[other] for site in colour for other in part.reach[site]):
        yield part
        return
    black, white = ([site for site in sorted(colour) if colour[site] == one] for one in (0, 1))
    for sites, targets in (black, white), (white, black):
        number = {target: i for i, target in enumerate(targets)}
        yield Part(
            part.problem,
            tuple(part.sites[site] for site in sites),
            tuple(tuple(number[target] for target in part.reach[site]) for site in sites),
            (True,) * len(sites),
            part.groups[: len(targets)],
            tuple(part.kinds[target] for target in targets),
            half=True,
        )
