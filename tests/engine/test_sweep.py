import math
import random
import re
import subprocess
import sys
from dataclasses import replace
from itertools import product
from types import SimpleNamespace

import numpy as np
import pytest

from brute_force import attacks, board_cells, is_valid, least_image, optimal_placements, optimum
from puzzletables.core import giving_up
from puzzletables.core.errors import InputError
from puzzletables.core.geometry import cell_count, symmetries
from puzzletables.core.problems import DOMINATION
from puzzletables.engine.general import solver as general
from puzzletables.engine.instance import graph_instance, instance_named
from puzzletables.engine.routing import route_for
from puzzletables.engine.search.contract import Request, Start
from puzzletables.engine.special.constructions import solver
from puzzletables.engine.sweep import (
    counting,
    front,
    guesses,
    parts,
    steps,
    sweep,
    trail,
    weights,
)
from solver_runs import run_solver
from workflows import ROOT

pytestmark = pytest.mark.usefixtures("weighted_sweeps")

PROBLEMS = ("domination", "independent_domination", "independence")
COMBINATIONS = [
    (board, piece, problem)
    for board, pieces in (("square", ("king", "bishop", "rook")), ("triangle", ("king", "bishop")))
    for piece in pieces
    for problem in PROBLEMS
] + [("square", "knight", "independence"), ("triangle", "knight", "independence")]
SQUARE = [combination for combination in COMBINATIONS if combination[0] == "square"]


def figures(answer):
    return answer.lower, answer.upper, answer.total, answer.classes


def poor_start(board, piece, problem, n):
    cells = board_cells(board, n)
    if problem == "independence":
        return Start((cells[-1],), len(cells))
    placed = []
    for cell in cells:
        if problem == "domination" or not any(attacks(board, piece, cell, other, n) for other in placed):
            placed.append(cell)
    return Start(tuple(placed), 1)


@pytest.mark.parametrize(("board", "piece", "problem"), COMBINATIONS)
def test_agrees_with_brute_force(board, piece, problem):
    for n in range(1, 5 if board == "square" else 6):
        answer = run_solver(solver, board, piece, problem, n, count=True, listed=1000)
        assert (answer.lower, answer.total, answer.classes) == optimum(board, piece, problem, n)
        classes = {least_image(board, n, placement) for placement in optimal_placements(board, piece, problem, n)}
        assert {least_image(board, n, placement) for placement in answer.solutions} == classes
        unlisted = run_solver(solver, board, piece, problem, n, count=True, listed=answer.classes - 1, symmetry=False)
        assert (figures(unlisted), unlisted.solutions) == (figures(answer), None)


@pytest.mark.parametrize(("board", "piece", "problem"), COMBINATIONS)
def test_agrees_with_the_general_solver_from_a_poor_start(board, piece, problem):
    for n in (5, 6) if board == "square" else (7, 9):
        expected = run_solver(general, board, piece, problem, n, count=True)
        start = poor_start(board, piece, problem, n)
        counted = run_solver(solver, board, piece, problem, n, count=True, start=start)
        assert figures(counted) == figures(expected)
        assert figures(run_solver(solver, board, piece, problem, n, start=start))[:2] == figures(expected)[:2]


@pytest.mark.parametrize("shares", [2, 3, 7])
def test_shares_change_nothing(shares):
    case = ("triangle", "king", "domination", 8)
    options = {"count": True, "listed": 3, "start": poor_start(*case)}
    assert run_solver(solver, *case, shares=shares, **options) == run_solver(solver, *case, **options)


def test_the_example_in_the_manual(monkeypatch):
    cell_named, advance, swept = dict(zip("ABCDEF", board_cells("triangle", 3), strict=True)), front.advance, []
    reach = {
        name: {
            other for other, target in cell_named.items() if other == name or attacks("triangle", "king", cell, target)
        }
        for name, cell in cell_named.items()
    }

    def spelt(names):
        return "".join(sorted(names)) or "∅"

    def watched(old, step, links, new, nodes):
        advance(old, step, links, new, nodes)
        site = "ABCDEF"[step.site]
        frontier = {name for name in reach if min(reach[name]) <= site < max(reach[name])}
        for i, (waste, node, state, count) in enumerate(new.rows[: new.marks[0]].tolist()):
            kings = [["ABCDEF"[taken] for taken in path] for path in trail.paths(nodes, node)]
            reached = {name for name in frontier if reach[name] & set(kings[0])}
            assert state.bit_count() == len(reached)
            heading = ["", ""] if i else [site, spelt(frontier)]
            wasted = ["0", "½"][round(2 * waste / weights.UNIT)]
            swept.append([*heading, spelt(reached), wasted, str(count), ", ".join(map(spelt, kings))])

    monkeypatch.setattr(front, "advance", watched)
    attacked = [[i for i, other in enumerate("ABCDEF") if other in reach[name] - {name}] for name in reach]
    (part,) = parts.parts_of(graph_instance(attacked, DOMINATION), range(6))
    assert sweep.sweep(sweep.plan_of(part, front.Allowance()), 2, listed=6).total == 6
    table = re.search(r"\| After .*?\n\n", (ROOT / "docs/methods/sweep.md").read_text(), re.S)[0].strip().splitlines()
    written = [[entry.strip() for entry in row.split("|")[1:7]] for row in table[2:]]
    assert written == swept


@pytest.mark.parametrize("problem", PROBLEMS[:2])
@pytest.mark.parametrize("piece", ["king", "bishop"])
def test_planted_placements_waste_what_is_said_to_come(monkeypatch, piece, problem):
    monkeypatch.setattr(sweep, "WIDE_SLACK", 0)
    monkeypatch.setattr(steps, "FEWEST_SITES", 0)
    chance = random.Random(2)
    part = parts.parts_of(instance_named("triangle", piece, problem, 11), range(66))[0]
    plan, sites = sweep.plan_of(part, front.Allowance()), range(len(part.sites))
    weight = {group[0]: heavy for group, heavy in zip(part.groups, plan.weights, strict=True)}
    best = next(found for limit in range(66) if (found := sweep.sweep(plan, limit, listed=10**5)))
    planted = [[part.sites.index((cell,)) for cell in placed] for placed in best.placements[:: best.total // 20 + 1]]
    for _ in range(20):
        planted.append([])
        for site in chance.sample(sites, len(sites)):
            if set(planted[-1]).isdisjoint(part.reach[site]):
                planted[-1].append(site)

    def waste(placed):
        reached = {target for site in placed for target in part.reach[site]}
        return len(placed) * weights.UNIT - sum(map(weight.get, reached))

    least = waste(planted[0])
    for slack, counts in ((weights.UNIT // 2, False), (3 * weights.UNIT, False), (least, True), (2 * least, True)):
        to_come = sweep._waste_to_come(plan, slack, counts)
        assert max(to_come) > 0
        for placed, step in product([one for one in planted if not counts or waste(one) <= slack], sites):
            assert waste([site for site in placed if site > step]) >= to_come[step]


@pytest.mark.parametrize("problem", PROBLEMS[:2])
@pytest.mark.parametrize(("piece", "n"), [("king", 8), ("king", 13), ("bishop", 11)])
def test_the_backward_sweep_changes_no_answer(monkeypatch, piece, n, problem):
    answers = []
    for wide in (0, math.inf):
        monkeypatch.setattr(sweep, "WIDE_SLACK", wide)
        answers.append(run_solver(solver, "triangle", piece, problem, n, count=True, listed=30))
    assert answers[0] == answers[1]


@pytest.mark.slow
def test_published_king_domination():
    values = [run_solver(solver, "triangle", "king", "domination", n).lower for n in (26, 29, 32, 35)]
    assert values == [59, 72, 87, 103]  # A251419


def test_a_list_of_exactly_the_allowed_length_is_whole():
    answer = run_solver(solver, "triangle", "king", "domination", 17, count=True, listed=104)
    assert (answer.lower, answer.total, answer.classes) == (27, 596, 104)  # A251419, A297572
    assert len({least_image("triangle", 17, placement) for placement in answer.solutions}) == 104
    assert all(is_valid("triangle", "king", "domination", 17, placement) for placement in answer.solutions[::10])


@pytest.mark.parametrize(
    ("case", "total"),
    [
        (("square", "king", "domination", 13), 2722291223553),  # A347554
        (("square", "king", "independence", 20), 26568150968269086211),  # A018807, past 64 bits
        (("square", "bishop", "domination", 23), 2729844680048640000),  # A182333
        (("square", "rook", "domination", 32), 2 * 32**32 - math.factorial(32)),  # past 128 bits
        (("triangle", "king", "independence", 9), 32),  # A297557
    ],
)
def test_known_totals(case, total):
    assert run_solver(solver, *case, count=True).total == total


def test_counts_spread_over_many_limbs(monkeypatch):
    monkeypatch.setattr(front, "SPARE_BITS", 62)  # a new limb whenever the top one is in use
    assert run_solver(solver, "square", "king", "independence", 20, count=True).total == 26568150968269086211


@pytest.mark.parametrize(
    ("piece", "problem", "n"),
    [
        ("rook", "domination", 8),  # a frontier of exactly 64 bits
        ("rook", "domination", 9),
        ("rook", "independence", 12),  # three words
        ("bishop", "domination", 9),
        ("bishop", "domination", 10),
        ("bishop", "independent_domination", 9),
        ("bishop", "independent_domination", 10),
        ("bishop", "independence", 17),
    ],
)
def test_the_sweep_agrees_with_the_count_by_lines(piece, problem, n):
    instance, request = instance_named("square", piece, problem, n), Request(count=True)
    start = solver.start(instance, math.inf)
    swept, by_lines = counting.swept_outcome(instance, start, request), solver.search(instance, start, request)
    assert (swept.total, swept.stabilisers) == (by_lines.total, by_lines.stabilisers)


@pytest.mark.parametrize("problem", ["domination", "independence"])
@pytest.mark.parametrize("piece", ["king", "bishop", "knight"])
@pytest.mark.parametrize(("board", "n"), [("triangle", 11), ("hexagon", 4), ("torus", 6), ("4xn", 7)])
def test_sharing_weights_by_symmetry_loses_none_of_the_bound(board, n, piece, problem):
    instance = instance_named(board, piece, problem, n)
    for part in parts.parts_of(instance, range(cell_count(instance.board, n))):
        assert len(set(part.kinds)) < len(part.sites)
        shared, apart = (sum(weights.weights_of(one, math.inf)) for one in (part, replace(part, kinds=())))
        assert shared == pytest.approx(apart, rel=1e-4)
        assert apart > 0


def test_a_symmetric_guess_meets_a_bound_that_the_plain_one_misses():
    instance = instance_named("triangle", "bishop", "independent_domination", 40)
    group = symmetries(instance.board, 40)
    plan = sweep.plan_of(max(parts.parts_of(instance, group[0]), key=lambda part: len(part.sites)), front.Allowance())
    plain, symmetric = (plan.part.sign * len(guesses.guess(plan, True, one, math.inf)) for one in (group[:1], group))
    assert plain > symmetric == plan.bound


def test_the_integer_program_finds_what_the_local_searches_miss(monkeypatch):
    for name in ("EFFORT_PER_PAIR", "LARGE_PART"):
        monkeypatch.setattr(guesses, name, 0)
    case = ("triangle", "bishop", "independence", 21)
    instance = instance_named(*case)
    group, board = symmetries(instance.board, 21), board_cells("triangle", 21)
    plan = sweep.plan_of(parts.parts_of(instance, group[0])[0], front.Allowance())
    placed = [board[cell] for cell in guesses.guess(plan, True, group, math.inf)]
    assert len(placed) == -plan.bound
    assert is_valid(*case, placed)
    monkeypatch.setattr(guesses, "packing", lambda _, sites, __: list(range(sites)))
    greedy = [board[cell] for cell in guesses.guess(plan, True, group, math.inf)]
    assert len(greedy) < len(placed)
    assert is_valid(*case, greedy)


@pytest.mark.parametrize("problem", PROBLEMS)
@pytest.mark.parametrize(("board", "n"), [("triangle", 7), ("hexagon", 3), ("torus", 4), ("3xn", 6), ("1xn", 3)])
def test_symmetric_guesses_change_no_answer(monkeypatch, board, n, problem):
    monkeypatch.setattr(guesses, "LARGE_PART", 1)
    case = (board, "bishop", problem, n)
    answer = run_solver(solver, *case, start=poor_start(*case))
    assert answer.lower == answer.upper == len(answer.witness) == optimum(*case)[0]
    assert is_valid(*case, answer.witness)


@pytest.mark.parametrize("problem", PROBLEMS)
@pytest.mark.parametrize("piece", ["king", "bishop", "knight"])
def test_no_suggested_weights_change_the_answer_or_its_witness(monkeypatch, piece, problem):
    case, chance = ("triangle", piece, problem, 7), random.Random(1)
    options = {"count": True, "listed": 50, "start": poor_start(*case)}
    expected = run_solver(solver, *case, **options)
    for values in ([0.0], [0.1, 0.3, 0.6], [-1.0, 0.2, 1e9, math.nan, math.inf]):
        monkeypatch.setattr(
            weights, "suggestion", lambda _, groups, *__, values=values: np.array(chance.choices(values, k=groups))
        )
        assert run_solver(solver, *case, **options) == expected


@pytest.mark.parametrize(
    "case",
    [
        ("triangle", "bishop", "domination", 7),
        ("triangle", "king", "independence", 6),
        ("square", "rook", "domination", 3),
    ],
)
def test_a_deadline_at_any_moment_leaves_true_bounds(monkeypatch, case):
    start = poor_start(*case)
    expected = run_solver(solver, *case, count=True, start=start)
    for ticks in range(0, 1000, 13):
        monkeypatch.setattr(giving_up, "time", SimpleNamespace(process_time=iter(range(10**6)).__next__))
        answer = run_solver(solver, *case, count=True, start=start, deadline=ticks)
        assert answer.lower <= expected.lower <= answer.upper
        if not answer.gave_up:
            break
        assert (answer.gave_up, answer.total) == ("time", None)
    assert ticks > 0
    assert answer == expected


def test_running_out_of_memory_leaves_true_bounds(monkeypatch):
    monkeypatch.setattr(front, "MAX_BYTES", 50_000)
    answer = run_solver(solver, "triangle", "king", "domination", 16, count=True)
    assert (answer.gave_up, answer.total) == ("memory", None)
    assert answer.lower <= 24 <= answer.upper


@pytest.mark.parametrize(("name", "bits"), [("ROW_BITS", 8), ("NODE_BITS", 10)])
def test_the_sweep_stops_before_a_number_outgrows_its_bits(monkeypatch, name, bits):
    monkeypatch.setattr(front, name, bits)
    assert run_solver(solver, "triangle", "king", "domination", 16, count=True).gave_up == "memory"


@pytest.mark.parametrize(
    ("piece", "module", "name"),
    [("king", front, "advance"), ("king", counting, "_classes"), ("rook", solver, "counts_by_lines")],
)
def test_refused_memory_leaves_the_count_open(monkeypatch, piece, module, name):
    def refuse(*_):
        raise MemoryError

    monkeypatch.setattr(module, name, refuse)
    answer = run_solver(solver, "square", piece, "domination", 6, count=True, listed=10)
    value = {"king": 4, "rook": 6}[piece]
    assert (answer.gave_up, answer.lower, answer.upper, answer.total) == ("memory", value, value, None)


def test_a_refused_thread_leaves_the_count_open(monkeypatch):
    def refuse(_):
        raise RuntimeError("can't start new thread")

    monkeypatch.setattr("threading.Thread.start", refuse)
    assert run_solver(solver, "square", "king", "domination", 6, count=True).gave_up == "memory"


def test_a_full_machine_leaves_the_count_open(monkeypatch):
    monkeypatch.setattr(front.psutil, "virtual_memory", lambda: SimpleNamespace(available=1 << 20))
    answer = run_solver(solver, "square", "king", "domination", 40, count=True)
    assert (answer.gave_up, answer.lower, answer.upper) == ("memory", 196, 196)


def test_a_step_in_slices_gives_the_same_answer(monkeypatch):
    case, options = ("triangle", "king", "domination", 9), {"count": True, "listed": 100}
    expected = run_solver(solver, *case, **options)
    monkeypatch.setattr(front, "WORDS_PER_CLOCK", 0)
    monkeypatch.setattr(front, "BATCH", 7)
    assert run_solver(solver, *case, **options) == expected


@pytest.mark.parametrize(("piece", "n"), [("rook", 101), ("king", 65)])
def test_past_the_limits_the_value_stands_without_counts(piece, n):
    instance = instance_named("square", piece, "domination", n)
    assert solver.search(instance, solver.start(instance, math.inf), Request()).gave_up is None
    assert route_for(instance, count=False).solver.module == solver.__name__
    with pytest.raises(InputError, match="past the limit"):
        route_for(instance, count=True)


@pytest.mark.parametrize(("board", "piece", "problem"), SQUARE)
def test_constructions_are_valid_and_meet_their_bounds(board, piece, problem):
    for n in range(1, 14):
        start = solver.start(instance_named(board, piece, problem, n), math.inf)
        assert is_valid(board, piece, problem, n, start.witness)
        assert start.bound == len(start.witness)


@pytest.mark.parametrize(("rows", "columns"), [(2, 4), (3, 4), (3, 3), (5, 5), (6, 6)])
def test_knight_moves_pair_off_the_blocks_of_the_proof(rows, columns):
    cells = [(row, column) for row in range(rows) for column in range(columns)]
    partner = {}

    def pair(cell, tried):
        for other in cells:
            if attacks("square", "knight", cell, other) and other not in tried:
                tried.add(other)
                if other not in partner or pair(partner[other], tried):
                    partner[other] = cell
                    return True
        return False

    assert sum(pair(cell, set()) for cell in cells if sum(cell) % 2) == rows * columns // 2


def test_values_on_the_square_need_no_numba():
    program = f"""
import sys
from puzzletables.engine.instance import instance_named
from puzzletables.engine.search.contract import Request
from puzzletables.engine.special.constructions import solver
for combination in {SQUARE}:
    instance = instance_named(*combination, 100)
    assert solver.search(instance, solver.start(instance, 0), Request()).gave_up is None
sys.exit("numba" in sys.modules)
"""
    assert subprocess.run([sys.executable, "-c", program], check=False).returncode == 0
