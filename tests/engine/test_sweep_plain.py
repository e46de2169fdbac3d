"""The sweep against a plain one with no weights, frontier bits or shortcuts, on triangles too large for brute force."""

import pytest

from brute_force import attacks, board_cells
from puzzletables.engine.sweep import solver
from solver_runs import run_solver

pytestmark = pytest.mark.usefixtures("weighted_sweeps")


def orbits(n, permutation):
    """The orbits of cells under a permutation of the three coordinates."""

    def image(row, column):
        a, b, _ = ((column, row - column, n - 1 - row)[i] for i in permutation)
        return a + b, a

    cells = board_cells("triangle", n)
    return list(dict.fromkeys(frozenset((cell, image(*cell), image(*image(*cell)))) for cell in cells))


def plain_sweep(piece, problem, sites):
    """The best number of pieces among the unions of sites, and how many unions have it."""
    sign = -1 if problem == "independence" else 1
    attacked = [
        {j for j, other in enumerate(sites) for x in site for y in other if x != y and attacks("triangle", piece, x, y)}
        for site in sites
    ]
    last = [i if sign < 0 else max({i, *attacked[i]}) for i in range(len(sites))]
    states = {0: (0, 1)}
    for i, site in enumerate(sites):
        reach = sum(1 << j for j in {i, *attacked[i]} if last[j] >= i)
        leaving = sum(1 << j for j in range(len(sites)) if last[j] == i)
        following = {}
        for reached, (cost, ways) in states.items():
            moves = [(reached, cost)]
            if problem == "domination" or not (i in attacked[i] or reached >> i & 1):
                moves.append((reached | reach, cost + sign * len(site)))
            for after, new_cost in moves:
                if sign < 0 or not leaving & ~after:
                    best, tied = following.get(after & ~leaving, (new_cost, 0))
                    if new_cost <= best:
                        following[after & ~leaving] = new_cost, ways + tied * (new_cost == best)
        states = following
    cost, ways = states.get(0, (0, 0))
    return abs(cost), ways


@pytest.mark.parametrize(
    ("piece", "problem", "n"),
    [
        ("king", "domination", 11),
        ("king", "independent_domination", 12),
        ("king", "independence", 14),
        ("knight", "independence", 10),
        ("bishop", "domination", 10),  # two congruent colours and a third
        ("bishop", "domination", 11),  # three congruent colours
        ("bishop", "independent_domination", 13),
        ("bishop", "independence", 13),
    ],
)
def test_agrees_with_a_plain_sweep(piece, problem, n):
    def order(site):
        """Bishops go colour by colour, or the states of the colours would multiply."""
        return min((sum(cell) % 3 if piece == "bishop" else 0, cell) for cell in site)

    (value, total), *others = (
        plain_sweep(piece, problem, sorted(orbits(n, permutation), key=order))
        for permutation in ((0, 1, 2), (1, 0, 2), (1, 2, 0))
    )
    reflected, rotated = (ways * (pieces == value) for pieces, ways in others)
    answer = run_solver(solver, "triangle", piece, problem, n, count=True)
    assert (answer.lower, answer.total, 6 * answer.classes) == (value, total, total + 3 * reflected + 2 * rotated)
