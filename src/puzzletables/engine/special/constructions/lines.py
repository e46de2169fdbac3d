"""Count dominating rooks on squares, or bishops on the square board, by their lines, in polynomial time.

Fold the board by a symmetry. The orbits of lines are then the vertices of a graph, and each site is an edge between
its two lines. Pieces dominate if no edge joins two empty lines. So choose the empty lines, no two adjacent, and count
the placements that occupy all the others by inclusion and exclusion: each line is *empty* (+), *excluded* (−) or
*open* (+), and pieces stand only where open lines cross.

A polynomial in x counts placements by their number of pieces. It is held as one integer, its value at a power of two
that is larger than any coefficient of the final sum.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from math import comb, prod

from puzzletables.core.geometry import Placement, cells
from puzzletables.core.giving_up import check_time
from puzzletables.core.graph import components, mask_of, members
from puzzletables.core.pieces import BISHOP, ROOK
from puzzletables.engine.instance import Instance
from puzzletables.engine.search.contract import Request
from puzzletables.engine.search.folding import other_symmetries, sites_of

Line = tuple[int, int, int]
"""A line's turn in the count, its direction, and its offset."""
Crossings = dict[Line, dict[Line, list[int]]]
"""For two orbits of lines, the number of pieces of each site where they cross; 0 if the site is not allowed."""
State = tuple[tuple[int, bool], ...]
"""For each kind of earlier line, how many are open, and whether one is empty."""


def counts_by_lines(instance: Instance, optimum: Placement, request: Request) -> tuple[int, int]:
    """The number of optimal placements, and Burnside's sum. A largest independent placement dominates too."""
    total = _fixed(instance, range(instance.cells), optimum, request.deadline)
    others = other_symmetries(instance.graph, request.symmetry, request.deadline)
    return total, total + sum(times * _fixed(instance, one, optimum, request.deadline) for one, times in others)


def _rook_lines(_n: int, row: int, column: int) -> tuple[Line, Line]:
    return (0, 0, column), (0, 1, row)


def _bishop_lines(n: int, row: int, column: int) -> tuple[Line, Line]:
    falling, rising = row - column, row + column - (n - 1)
    return (abs(falling), 0, falling), (n - 1 - abs(rising), 1, rising)


LINES_THROUGH = {ROOK: _rook_lines, BISHOP: _bishop_lines}
"""A cell's two lines. A line takes its turn after those of the first direction that it crosses, and before the rest."""


def _fixed(instance: Instance, symmetry: Sequence[int], optimum: Placement, deadline: float) -> int:
    """How many optimal placements a symmetry fixes. They all have equally many pieces on a connected part."""
    through = [LINES_THROUGH[instance.piece](instance.n, *cell) for cell in cells(instance.board, instance.n)]
    sites = dict.fromkeys(sites_of(symmetry, range(len(through))).values())
    swaps = _swaps_directions(through, symmetry)
    occupied = {row * instance.n + column for row, column in optimum}
    crossings: Crossings = defaultdict(lambda: defaultdict(list))
    pieces: dict[Line, int] = defaultdict(int)
    for site in sites:
        u, v = (min(through[cell][(side + i * swaps) % 2] for i, cell in enumerate(site * 2)) for side in (0, 1))
        independent = len({line for cell in site for line in through[cell]}) == 2 * len(site)
        for one, other in {(u, v), (v, u)}:
            crossings[one][other].append(len(site) if independent or not instance.problem.independent else 0)
        pieces[u] += len(occupied.intersection(site))
    turn = {line: i for i, line in enumerate(sorted(crossings))}
    masks, ordered = [mask_of(turn[other] for other in crossings[line]) for line in turn], list(turn)
    parts = ([ordered[i] for i in members(part)] for part in components(masks, (1 << len(masks)) - 1))
    return prod(
        _count({line: crossings[line] for line in part}, sum(pieces[line] for line in part), instance, deadline)
        for part in parts
    )


def _swaps_directions(through: list[tuple[Line, Line]], symmetry: Sequence[int]) -> bool:
    """Whether the symmetry turns a line of the first direction into one of the second. Cell 0's line will tell."""
    return len({through[image][0] for cell, image in enumerate(symmetry) if through[cell][0] == through[0][0]}) > 1


def _count(crossings: Crossings, pieces: int, instance: Instance, deadline: float) -> int:
    """Take the lines in turn. Earlier lines are of one *kind* if they cross all the later ones alike."""
    sites = sum(len(sizes) for crossed in crossings.values() for sizes in crossed.values())
    shift = sum(comb(sites, taken) for taken in range(pieces + 1)).bit_length()
    truncated = (1 << shift * (pieces + 1)) - 1
    choices = _one_site if instance.problem.independent else _any_sites
    kinds: list[Line] = []  # a line of each kind
    states: dict[State, int] = {(): 1}
    for line, crossed in crossings.items():
        met = [crossed.get(kind, []) for kind in (*kinds, line)]
        later = [
            tuple(sorted((other, *sorted(sizes)) for other, sizes in crossings[kind].items() if other > line))
            for kind in (*kinds, line)
        ]
        merged = {future: kind for future, kind in zip(later, (*kinds, line), strict=True) if future}
        members = [[i for i, its in enumerate(later) if its == future] for future in merged]
        following: dict[State, int] = defaultdict(int)
        for state, ways in states.items():
            check_time(deadline)
            options = [((*state, (0, False)), -ways), *choices((*state, (1, False)), met, ways, shift, truncated)]
            if not any(empty and sizes for (_, empty), sizes in zip((*state, (0, True)), met, strict=True)):
                options.append(((*state, (0, True)), ways))
            for after, more in options:
                following[tuple([_together(*[after[i] for i in kind]) for kind in members])] += more
        kinds, states = list(merged.values()), {key: ways & truncated for key, ways in following.items() if ways}
    return states.get((), 0) >> shift * pieces


@cache
def _together(*kinds: tuple[int, bool]) -> tuple[int, bool]:
    return sum(open_lines for open_lines, _ in kinds), any(empty for _, empty in kinds)


def _any_sites(
    state: State, met: list[list[int]], ways: int, shift: int, truncated: int
) -> Iterator[tuple[State, int]]:
    """The new line, last in the state, is open: any of its crossings with open lines may be occupied."""
    for (open_lines, _), sizes in zip(state, met, strict=True):
        for size in sizes * open_lines:
            ways = (ways + (ways << shift * size)) & truncated
    yield state, ways


def _one_site(state: State, met: list[list[int]], ways: int, shift: int, truncated: int) -> Iterator[tuple[State, int]]:
    """The same for independent pieces: one crossing at most, and its lines are then no longer open."""
    yield state, ways
    for kind, ((open_lines, empty), sizes) in enumerate(zip(state, met, strict=True)):
        if open_lines and any(sizes):
            after = list(state)
            after[kind], after[-1] = (open_lines - 1, empty), (0, False)
            yield tuple(after), open_lines * sum(ways << shift * size for size in sizes if size) & truncated
