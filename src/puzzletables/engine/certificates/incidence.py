"""A board's regions, terms and symmetries, numbered for the search. docs/methods/certificates.md defines the words.

Regions are numbered lines first, then single cells. A *term* is a set that a leaf may weigh: first the demand of each
cell, then each region as a demand, then the cliques. A clique's weight is negative in the certificate, so here a piece
in it counts −1.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from puzzletables.core.boards import Cell
from puzzletables.core.geometry import attack_graph, cells, lines, symmetries
from puzzletables.core.lattices import HEXAGONS, SQUARES
from puzzletables.core.pieces import steps
from puzzletables.engine.instance import Instance

LEAST_FAMILIES = 3
NOISE = 1e-5  # the capacities of the cells are off by up to this, which keeps the simplex method from cycling

_DIRECTIONS = {SQUARES: [(0, 1), (1, 0), (1, -1), (1, 1)], HEXAGONS: [(1, 0), (1, 1), (0, 1), (2, 1), (1, 2), (1, -1)]}
"""In the order in which the format numbers lines of one length."""

Term = dict[int, int]
"""What a piece counts for in each region."""


class Incidence(NamedTuple):
    cell_regions: np.ndarray
    """[family, cell]: the cell's line in each family, then the cell itself. Padded with a region that no term has."""
    term_regions: np.ndarray
    amounts: np.ndarray
    """[i, term]: a region of the term, and what a piece there counts for. Padded with amounts of 0."""
    asks: np.ndarray
    """[term]: the least that the pieces count for together, 1 or −1."""
    shared: np.ndarray
    """[cell, term]: what a piece on the cell counts for, in all those regions."""
    capacity: np.ndarray
    """[cell]: the most that it may earn."""
    families: int
    """So many rows of `cell_regions` hold all the regions that have weight, unless a single cell is occupied."""
    is_total: bool


@dataclass(frozen=True)
class NumberedBoard:
    incidence: Incidence
    cells: list[Cell]
    lines: list[int]
    """The regions of more than one cell."""
    singles: list[int]
    """The regions of one cell, each once."""
    symmetries: list[list[int]]
    """Where each sends each region."""
    cliques: list[list[int]]
    """Those that the certificate has to declare."""
    set_numbers: list[int]
    """The certificate's number for each term."""


def _families(instance: Instance) -> list[list[tuple[int, ...]]]:
    """The lines of each direction, as numbers of cells."""
    board, n = instance.board, instance.n
    number = {cell: i for i, cell in enumerate(cells(board, n))}
    slides = [step for step in steps(instance.piece, board.lattice, slides=True) if step > (0, 0)]
    families: list[list[tuple[int, ...]]] = []
    left = 0
    for line in lines(board, instance.piece, n):  # each direction's lines hold every cell once
        if not left:
            families.append([])
            left = len(number)
        families[-1].append(tuple(sorted(number[cell] for cell in line)))
        left -= len(line)
    return [families[slides.index(step)] for step in _DIRECTIONS[board.lattice] if step in slides]


def _cliques(attacks: list[set[int]], leaps: list[list[int]]) -> list[list[int]]:
    """Both ends of each leap are in one of these. They are made as large as they can be, greedily."""
    found: list[list[int]] = []
    joined: set[tuple[int, int]] = set()
    for cell, targets in enumerate(leaps):
        for target in targets:
            if (cell, target) not in joined:
                clique, common = [cell, target], attacks[cell] & attacks[target]
                while common:
                    clique.append(max(common))
                    common &= attacks[clique[-1]]
                found.append(sorted(clique))
                joined.update((one, other) for one in clique for other in clique)
    return found


def _incidence(instance: Instance, through: list[list[int]], terms: list[Term], cliques_from: int) -> Incidence:
    size, regions = len(through), through[-1][-1] + 1
    cell_regions = np.full((max(len(through[0]), LEAST_FAMILIES), size), regions, np.uint32)
    cell_regions[: len(through[0])] = np.transpose(through)
    inside = np.zeros((size, regions + 1), np.int8)
    inside[range(size), cell_regions] = 1

    term_regions = np.zeros((max(LEAST_FAMILIES, *map(len, terms)), len(terms)), np.uint32)
    amounts, shared = np.zeros(term_regions.shape), np.zeros((size, len(terms)), np.int8)
    for i, term in enumerate(terms):
        term_regions[: len(term), i], amounts[: len(term), i] = list(term), list(term.values())
        shared[:, i] = inside[:, list(term)] @ list(term.values())
    lines_only = all(region < regions - size for term in terms[:size] + terms[cliques_from:] for region in term)
    noise = NOISE * (np.arange(size) ** 2 * 7919 % 10007) / 10007
    return Incidence(
        cell_regions,
        term_regions,
        amounts,
        np.where(np.arange(len(terms)) < cliques_from, 1.0, -1.0),
        shared,
        (-1 if instance.problem.maximising else 1) + noise,
        max(len(through[0]) - 1, LEAST_FAMILIES) if lines_only else len(cell_regions),
        instance.problem.total,
    )


def numbered_board(instance: Instance) -> NumberedBoard:
    board, problem, n = instance.board, instance.problem, instance.n
    squares, all_lines = cells(board, n), [line for family in _families(instance) for line in family]
    size, members = len(squares), all_lines + [(cell,) for cell in range(len(squares))]
    singles = list(range(len(all_lines), len(members)))
    region_of = {held: region for region, held in enumerate(members)}  # of regions with the same cells, the last
    long_lines = [region for held, region in region_of.items() if len(held) > 1]
    through: list[list[int]] = [[] for _ in squares]
    for region, held in enumerate(members):
        for cell in held:
            through[cell].append(region)
    attacks = list(map(set, attack_graph(board, instance.piece, n)))
    leaps = [sorted(attacks[cell].difference(*(members[one] for one in through[cell]))) for cell in range(size)]

    terms: list[Term] = []
    for (*own, single), targets in zip(through, leaps, strict=True):
        itself = -len(own) if problem.total else int(not own)  # else once for each line: safe, and bases stay small
        term = dict.fromkeys([*own, *(singles[cell] for cell in targets)], 1) | ({single: itself} if itself else {})
        terms.append(term if problem.dominating else {})
    terms += [{region: 1} for region in range(len(members))]
    cliques = _cliques(attacks, leaps) if problem.independent else []
    limited = (long_lines if problem.independent else []) + (singles if problem.maximising else [])
    terms += [{singles[cell]: -1 for cell in clique} for clique in cliques] + [{region: -1} for region in limited]

    in_order = dict.fromkeys([*sorted(all_lines, key=len, reverse=True), *members])
    number = {held: region for region, held in enumerate(in_order)}
    regions = [number[held] for held in members]
    others = list(range(len(number), len(number) + size + len(cliques)))
    return NumberedBoard(
        _incidence(instance, through, terms, size + len(members)),
        squares,
        long_lines,
        singles,
        [
            [region_of[tuple(sorted(image[cell] for cell in held))] for held in members]
            for image in symmetries(board, n)
        ],
        cliques,
        others[:size] + regions + others[size:] + [regions[region] for region in limited],
    )
