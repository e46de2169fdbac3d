"""A board as the sweep sees it: folded by a symmetry, and cut into parts that no piece connects."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from puzzletables.core.geometry import attack_graph, cells, lines, symmetries
from puzzletables.core.problems import Problem
from puzzletables.families.placements.solvers.interface import Instance
from puzzletables.families.placements.solvers.sweep.folding import Site, components, sites_of


@dataclass(frozen=True)
class Part:
    """Sites are numbered in the order of the sweep."""

    problem: Problem
    sites: tuple[Site, ...]
    reach: tuple[tuple[int, ...], ...]
    """The sites that each site attacks or, unless the problem is total, occupies. They are sorted."""
    allowed: tuple[bool, ...]
    """False for a site whose pieces attack each other where they may not."""
    groups: tuple[tuple[int, ...], ...]
    """What carries weight in the bound: cliques of allowed sites for independence, single sites for domination."""
    kinds: tuple[int, ...] = ()
    """A label for each site, the same for those that a symmetry of the part exchanges. It affects only the time."""

    @property
    def sign(self) -> int:
        """The sign by which the number of pieces is always minimised."""
        return -1 if self.problem.maximising else 1


def parts_of(instance: Instance, symmetry: Sequence[int]) -> list[Part]:
    """The connected parts of the board, folded by a permutation of its cell indices."""
    attacks = attack_graph(instance.board, instance.piece, instance.n)
    site_of = sites_of(symmetry, _order(instance))
    head = [site_of[cell][0] for cell in range(len(attacks))]  # a site goes by its first cell
    attacked = {cell: {head[target] for target in attacks[cell]} for cell in site_of if head[cell] == cell}
    is_folded = len(attacked) < len(head)
    kind = head if is_folded else [min(orbit) for orbit in zip(*symmetries(instance.board, instance.n), strict=True)]
    cliques = _cliques(instance) if instance.problem.maximising else [{cell} for cell in site_of]
    parts, holding = [], defaultdict(list)
    for clique in cliques:
        holding[min(clique)].append(clique)
    for heads in components(attacked):
        sites = tuple(site_of[cell] for cell in heads)
        number = {cell: i for i, site in enumerate(sites) for cell in site}
        reached = (attacked[cell] if instance.problem.total else attacked[cell] | {cell} for cell in heads)
        reach = tuple(tuple(sorted([number[other] for other in others])) for others in reached)
        allowed = tuple(not instance.problem.independent or cell not in attacked[cell] for cell in heads)
        weighed = {cell for cell, i in number.items() if allowed[i] or not instance.problem.maximising}
        groups = {
            tuple(sorted({number[cell] for cell in clique & weighed})) for first in number for clique in holding[first]
        }
        kinds = tuple(kind[cell] for cell in heads)
        parts.append(Part(instance.problem, sites, reach, allowed, tuple(sorted(groups - {()})), kinds))
    return parts


def _by_rows(instance: Instance) -> list[int]:
    """Or by columns, where those are shorter."""
    board, rows = cells(instance.board, instance.n), instance.board.rows(instance.n)
    return sorted(range(len(board)), key=lambda cell: board[cell][len(rows[0]) > len(rows)])


def _like_a_fan(instance: Instance) -> list[int]:
    """From left to right along rays from a point below the board. At both ends the frontier cuts straight across a
    corner, and it never runs along the rim, where most of the waste is.
    """
    rows, shear = instance.board.rows(instance.n), instance.board.lattice.shear
    pivot = 1.1 * len(rows)
    slopes = [(column - shear * number) / (pivot - number) for number, row in enumerate(rows) for column in row]
    return sorted(range(len(slopes)), key=slopes.__getitem__)


@lru_cache(maxsize=1)
def _lines(instance: Instance) -> list[list[int]]:
    index = {cell: i for i, cell in enumerate(cells(instance.board, instance.n))}
    return [[index[cell] for cell in line] for line in lines(instance.board, instance.piece, instance.n)]


def _by_lines(instance: Instance) -> list[int]:
    """Along the lines of the piece's last direction, from the long ones to the short."""
    line_of = {cell: line for line in _lines(instance) for cell in line}
    return sorted(line_of, key=lambda cell: (-len(line_of[cell]), line_of[cell][0], cell))


def _order(instance: Instance) -> list[int]:
    """The order of the cells that keeps the states few."""
    if _lines(instance):
        return _by_lines(instance)
    has_apex = len(instance.board.rows(instance.n)[0]) == 1
    return _like_a_fan(instance) if has_apex and not instance.problem.maximising else _by_rows(instance)


@lru_cache(maxsize=1)
def _cliques(instance: Instance) -> list[set[int]]:
    """Sets of cells that all attack each other: the lines of a sliding piece, or a leaper's largest such sets."""
    if _lines(instance):
        return [set(line) for line in _lines(instance)]
    attacks = [set(targets) for targets in attack_graph(instance.board, instance.piece, instance.n)]
    cliques, growing = [], [({cell}, common) for cell, common in enumerate(attacks)]
    while growing:
        clique, common = growing.pop()
        if not common:
            cliques.append(clique)
        growing += [(clique | {cell}, common & attacks[cell]) for cell in common if cell > max(clique)]
    return cliques
