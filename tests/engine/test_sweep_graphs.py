"""Each state, merge and reduction of the sweep, on seeded random graphs, against trying all sets of vertices."""

import math
import random
from functools import cache

import networkx
import numpy as np
import pytest

from puzzletables.core.graph import Graph
from puzzletables.core.problems import PROBLEMS
from puzzletables.engine.constrained.swept import swept_count
from puzzletables.engine.instance import graph_instance, instance_named
from puzzletables.engine.search.contract import Request, Start, merge
from puzzletables.engine.search.rest import rest_if_any
from puzzletables.engine.sweep import counting, front, orders, parts, polynomials, solver, steps, sweep, weights
from puzzletables.engine.sweep.polynomials import counts_of_sets

pytestmark = pytest.mark.usefixtures("weighted_sweeps")


def is_connected(attacks, chosen):
    linked = set(sorted(chosen)[:1])
    for _ in chosen:
        linked |= {other for one in linked for other in attacks[one] if other in chosen}
    return linked == chosen


@cache
def all_sets(attacks):
    """By problem, every set that meets its conditions."""
    found, vertices = {name: [] for name in PROBLEMS}, set(range(len(attacks)))
    for mask in range(1 << len(attacks)):
        chosen = {one for one in vertices if mask >> one & 1}
        attacked = {other for one in chosen for other in attacks[one]}
        independent, dominating = not attacked & chosen, attacked | chosen == vertices
        for name, holds in {
            "independence": independent,
            "domination": dominating,
            "independent_domination": independent and dominating,
            "total_domination": attacked == vertices,
            "connected_domination": dominating and is_connected(attacks, chosen),
        }.items():
            found[name] += [tuple(sorted(chosen))] * holds
    return found


def best_of(sets, problem):
    size = (max if problem == "independence" else min)(map(len, sets))
    return [one for one in sets if len(one) == size]


@cache
def graphs():
    """Each with a symmetry, of any order. A third are bipartite, and most of the sparse ones are in several parts."""
    chance, found = random.Random(31), []
    for trial in range(60):
        size, density = chance.randint(1, 11), chance.choice([0.15, 0.25, 0.4, 0.7])
        turn, graph = list(range(size)), networkx.empty_graph(size)
        if trial % 6 == 3:  # it keeps the colours or exchanges them
            size += size % 2
            turn, graph = np.roll(range(size), chance.randint(1, size)).tolist(), networkx.empty_graph(size)
        elif trial % 2:
            chance.shuffle(turn)
        for u, v in networkx.gnp_random_graph(size, density / (1 + trial % 2), chance).edges:
            while (trial % 3 or (u + v) % 2) and not graph.has_edge(u, v):
                graph.add_edge(u, v)
                u, v = turn[u], turn[v]
        found.append((tuple(tuple(sorted(graph[one])) for one in range(size)), turn))
    return found


@pytest.fixture(autouse=True)
def _in_random_orders_with_every_reduction(monkeypatch):
    chance = random.Random(1)
    monkeypatch.setattr(parts, "quick_order", lambda reach, *_: chance.sample(range(len(reach)), len(reach)))
    monkeypatch.setattr(parts, "_ordered", parts._ordered.__wrapped__)
    monkeypatch.setattr(steps, "FEWEST_SITES", 0)
    monkeypatch.setattr(sweep, "WIDE_SLACK", 0)
    monkeypatch.setattr(counting, "guess", lambda *_: None)


def solvable(problem):
    for attacks, turn in graphs():
        if sets := all_sets(attacks)[problem]:
            worst = (min if problem == "independence" else max)(sets, key=len)
            start = Start(tuple((0, one) for one in worst), len(attacks) if problem == "independence" else 1)
            yield graph_instance(attacks, PROBLEMS[problem]), turn, sets, start


@pytest.mark.parametrize("spare_bits", [front.SPARE_BITS, 62])
@pytest.mark.parametrize("problem", PROBLEMS)
def test_polynomials_and_their_sums(monkeypatch, problem, spare_bits):
    monkeypatch.setattr(front, "SPARE_BITS", spare_bits)
    for attacks, _ in graphs():
        graph, sizes = Graph(attacks, list(enumerate(attacks))), list(map(len, all_sets(attacks)[problem]))
        right = np.bincount(sizes, minlength=1).tolist() if sizes else [0]
        assert counts_of_sets(graph, PROBLEMS[problem], True, front.Allowance()) == right, attacks
        assert counts_of_sets(graph, PROBLEMS[problem], False, front.Allowance()) == [len(sizes)], attacks


@pytest.mark.parametrize("weighed", ["by the program", "at random", "not at all", "once the states are many"])
@pytest.mark.parametrize("problem", PROBLEMS)
def test_values_counts_and_lists(monkeypatch, problem, weighed):
    if few := {"not at all": 1 << 13, "once the states are many": 6}.get(weighed):
        monkeypatch.setattr(sweep, "FEW_STATES", few)
    if weighed == "at random":
        chance = np.random.default_rng(2)
        monkeypatch.setattr(weights, "suggestion", lambda _, groups, *__: chance.choice([0, 0.2, 0.5, 1, 3], groups))
    for instance, _, sets, start in solvable(problem):
        best = [tuple((0, one) for one in chosen) for chosen in best_of(sets, problem)]
        found = merge(instance, start, [solver.search(instance, start, Request())], False)
        assert found.witness in best, instance.graph.attacks
        counted = solver.search(instance, start, Request(count=True, listed=1000))
        assert (counted.total, sorted(counted.solutions)) == (len(best), sorted(best)), instance.graph.attacks


@pytest.mark.parametrize("problem", PROBLEMS)
@pytest.mark.parametrize("few", [0.5, 6, 1 << 13])
def test_the_placements_that_a_symmetry_fixes(monkeypatch, problem, few):
    monkeypatch.setattr(sweep, "FEW_STATES", few)
    for instance, turn, sets, _ in solvable(problem):
        best, unfolded = best_of(sets, problem), parts.parts_of(instance, range(instance.cells))
        part_of = {cell: i for i, part in enumerate(unfolded) for (cell,) in part.sites}
        chosen = []
        for i in range(len(unfolded)):
            within = {tuple(cell for cell in one if part_of[cell] == i) for one in best}
            chosen.append(sweep.Best(len(within), tuple(within)))
        fixed = sum({turn[cell] for cell in one} == set(one) for one in best)
        assert counting._fixed(instance, turn, part_of, chosen, Request()) == fixed, (instance.graph.attacks, turn)


@pytest.mark.parametrize("problem", PROBLEMS)
def test_given_and_forbidden_vertices(problem):
    chance = random.Random(3)
    for instance, _, sets, _ in solvable(problem):
        one = chance.choice(sets)
        given = {vertex for vertex in one if chance.random() < 0.3}
        forbidden = {vertex for vertex in range(instance.cells) if vertex not in one and chance.random() < 0.3}
        best = best_of([its for its in sets if given <= set(its) and forbidden.isdisjoint(its)], problem)
        rest = rest_if_any(instance.holding([(0, cell) for cell in given], [(0, cell) for cell in forbidden]))
        witness, total = swept_count(rest, math.inf)
        assert total == len(best), (instance.graph.attacks, given, forbidden)
        assert tuple(vertex for _, vertex in witness) in best


@pytest.mark.parametrize("problem", PROBLEMS)
@pytest.mark.parametrize("few", [0.5, 6, 1 << 13])
def test_any_limit_on_the_work_leaves_true_bounds(monkeypatch, problem, few):
    monkeypatch.setattr(sweep, "FEW_STATES", few)
    chance, causes = random.Random(4), set()
    for instance, _, sets, start in solvable(problem):
        outcome = solver.limited_search(instance, start, chance.randrange(30 * front.STATES_PER_STEP))
        answer = merge(instance, start, [outcome], False)
        assert answer.lower <= len(best_of(sets, problem)[0]) <= answer.upper
        assert tuple(vertex for _, vertex in answer.witness) in sets
        causes.add(outcome.gave_up)
    assert causes == {None, "time"}


@pytest.mark.parametrize("problem", PROBLEMS)
def test_a_sweep_that_starts_again_in_another_order(monkeypatch, problem):
    chance = random.Random(6)
    monkeypatch.setattr(polynomials, "beamed_order", lambda reach, *_: chance.sample(range(len(reach)), len(reach)))
    monkeypatch.setattr(polynomials, "_states_like", lambda beam, _: beam // 4)
    for attacks, _ in graphs():
        found = counts_of_sets(Graph(attacks, list(enumerate(attacks))), PROBLEMS[problem], False, front.Allowance())
        assert found == [len(all_sets(attacks)[problem])], attacks


def test_the_beam_search_mends_a_poor_order():
    grid = networkx.convert_node_labels_to_integers(networkx.grid_2d_graph(3, 20))
    reach = [[one, *grid[one]] for one in grid]
    order = orders.beamed_order(reach, 4, math.inf)
    assert sorted(order) == list(grid)
    assert [max(its) for its in orders.widths(reach, [range(60), order])] == [40, 6]


def test_clusters_that_fill_many_words(monkeypatch):
    """A path and a hub that attacks it all. Every other vertex comes first. Without the hub, only the ends are free."""
    monkeypatch.setattr(parts, "quick_order", lambda *_: [*range(0, 24, 2), *range(1, 24, 2), 24])
    fan = [[other for other in (one - 1, one + 1) if 0 <= other < 24] + [24] for one in range(24)] + [range(24)]
    instance = graph_instance(fan, PROBLEMS["connected_domination"])
    assert counts_of_sets(instance.graph, instance.problem, False, front.Allowance()) == [2**24 + 4]


def test_connected_pieces_give_up_where_a_fringe_passes_a_word():
    instance = instance_named("1xn", "rook", "connected_domination", 70)
    assert solver.search(instance, Start(((0, 0), (0, 1)), 1), Request()).gave_up == "memory"


def test_a_poor_order_of_the_board_s_own_gives_way(monkeypatch):
    instance = instance_named("5xn", "bishop+king", "independence", 32)
    monkeypatch.setattr(parts, "quick_order", lambda reach, *_: range(len(reach)))
    own = solver.log_states(instance)
    monkeypatch.setattr(parts, "quick_order", orders.quick_order)
    assert solver.log_states(instance) < 0.7 * own


@pytest.mark.parametrize(
    ("graph", "widest"),
    [
        (networkx.grid_2d_graph(9, 60), 18),
        (networkx.strong_product(networkx.path_graph(20), networkx.path_graph(20)), 42),
        (networkx.grid_2d_graph(6, 50, periodic=True), 26),
        (networkx.random_labeled_tree(1000, seed=1), 20),
    ],
)
def test_a_shuffled_graph_gets_a_narrow_order(graph, widest):
    shuffled = random.Random(5).sample(list(graph), len(graph))
    number = {vertex: i for i, vertex in enumerate(shuffled)}
    reach = [[number[other] for other in (vertex, *graph[vertex])] for vertex in shuffled]
    order = orders.quick_order(reach, is_own=False)
    assert sorted(order) == list(range(len(graph)))
    for cut in range(1, len(order), 17):
        decided = set(order[:cut])
        assert sum(0 < len(decided.intersection(its)) < len(its) for its in reach) <= widest
