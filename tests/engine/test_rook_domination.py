"""The solver as a whole."""

import math
from dataclasses import replace

import pytest

from brute_force import board_cells, is_valid, least_image, optimal_placements, optimum
from puzzletables.core.errors import InputError
from puzzletables.engine.instance import instance_named
from puzzletables.engine.routing import route_for
from puzzletables.engine.search import tally
from puzzletables.engine.search.contract import Request, Start
from puzzletables.engine.special.rook_domination import LARGEST_COUNTED, LARGEST_SEARCHED, counting, solver
from solver_runs import run_solver

PROBLEM = ("triangle", "rook", "domination")
both_problems = pytest.mark.parametrize("problem", ["domination", "independent_domination"])


def solve(n, problem="domination", **options):
    return run_solver(solver, "triangle", "rook", problem, n, **options)


def poor_start(n):
    return Start(tuple(board_cells("triangle", n)), 1)


@both_problems
@pytest.mark.parametrize("symmetry", [True, False])
@pytest.mark.parametrize("n", range(1, 9))
def test_counts_and_classes_agree_with_brute_force(n, symmetry, problem):
    answer = solve(n, problem, count=True, symmetry=symmetry, listed=200, start=poor_start(n))
    assert (answer.upper, answer.total, answer.classes) == optimum("triangle", "rook", problem, n)
    expected = {least_image("triangle", n, one) for one in optimal_placements("triangle", "rook", problem, n)}
    assert {least_image("triangle", n, placement) for placement in answer.solutions} == expected


@pytest.mark.parametrize("n", [13, 20])
def test_the_independent_classes_are_those_of_w_min_with_no_shared_line(n):
    every, independent = (solve(n, name, count=True, listed=300) for name in ("domination", "independent_domination"))
    expected = {one for one in every.solutions if is_valid("triangle", "rook", "independent_domination", n, one)}
    assert set(independent.solutions) == expected
    assert independent.classes == len(expected)


@pytest.mark.parametrize("n", [26, 31])
def test_independent_rooks_from_a_poor_start(n):
    answers = [solve(n, "independent_domination", start=poor_start(n), shares=shares) for shares in (1, 3)]
    assert answers[0] == answers[1]
    assert answers[0].lower == answers[0].upper == solve(n, "independent_domination").upper


@pytest.mark.parametrize("n", [5, 20])
def test_the_search_would_notice_if_the_theorem_asked_for_too_many(n, monkeypatch):
    too_many = poor_start(n).witness[: len(solver.construction(n)) + 1]
    monkeypatch.setattr(solver, "construction", lambda _: too_many)
    with pytest.raises(AssertionError, match="fewer than the theorem allows"):
        solve(n)


def test_classes_are_listed_up_to_the_limit_exactly():
    classes = optimum(*PROBLEM, 6)[2]
    assert len(solve(6, count=True, listed=classes).solutions) == classes
    assert solve(6, count=True, listed=classes - 1).solutions is None


@pytest.mark.parametrize("n", [13, 20, 22])
def test_burnside_agrees_with_the_listing_and_with_symmetry_off(n):
    answer, plain = solve(n, count=True, listed=300), solve(n, count=True, symmetry=False)
    assert (answer.total, answer.classes) == (plain.total, plain.classes)
    assert len({least_image("triangle", n, placement) for placement in answer.solutions}) == answer.classes
    assert all(is_valid(*PROBLEM, n, placement) for placement in answer.solutions[::10])


@pytest.mark.parametrize("poor", [False, True])
@pytest.mark.parametrize(("n", "count"), [(1, True), (2, False), (10, True), (13, True), (20, False), (26, False)])
def test_the_answer_does_not_depend_on_the_shares(n, count, poor):
    start = poor_start(n) if poor else None
    answers = [solve(n, count=count, shares=shares, start=start) for shares in (1, 2, 3, 7)]
    assert answers[0].gave_up is None
    assert all(answer == answers[0] for answer in answers)
    assert answers[0].upper == solve(n, symmetry=False).upper


@pytest.mark.parametrize(("n", "count"), [(22, True), (44, False)])
def test_a_search_resumes_within_a_size_from_any_report(n, count, monkeypatch):
    monkeypatch.setattr(tally, "_SECONDS_PER_REPORT", -1)
    instance, reports = instance_named(*PROBLEM, n), []
    start = replace(solver.start(instance, math.inf), witness=poor_start(n).witness)
    whole = solver.search(instance, start, Request(count, report=reports.append))
    midway = [report for report in reports if report.done]
    assert any(0 < report.total < whole.total if count else report.progress for report in midway)
    for report in midway[:: -len(midway) // 3]:
        assert solver.search(instance, start, Request(count, resume=report)) == whole


@pytest.mark.parametrize("count", [False, True])
def test_a_missed_deadline_leaves_true_bounds(count):
    answer = solve(31, count=count, deadline=0)
    assert answer.gave_up == "time"
    assert answer.total is None
    assert answer.lower <= solve(31).upper <= answer.upper


def test_a_side_past_the_limit_is_refused():
    with pytest.raises(InputError, match="no solver named 'rook_lines' takes"):
        route_for(instance_named(*PROBLEM, LARGEST_SEARCHED + 1), False, "rook_lines")
    with pytest.raises(InputError, match="past the limit of 2000"):
        route_for(instance_named(*PROBLEM, 2001), count=False)


def test_a_side_too_large_to_count_is_refused_or_left_open_with_its_value():
    with pytest.raises(InputError, match="for counting"):
        route_for(instance_named(*PROBLEM, LARGEST_COUNTED + 1), count=True)
    answer = solve(LARGEST_COUNTED + 1, "independent_domination", count=True)
    assert (answer.gave_up, answer.total, answer.lower) == ("memory", None, answer.upper)


def test_a_count_too_large_to_hold_is_left_open_and_keeps_its_value(monkeypatch):
    monkeypatch.setattr(counting, "count_leaf", lambda *_: counting.TOO_MANY)
    answer = solve(10, count=True)
    assert (answer.gave_up, answer.total, answer.lower) == ("memory", None, answer.upper)


@pytest.mark.parametrize("n", [*range(1, 58), 103, 128, 180])
def test_the_first_guess_is_independent_and_dominates(n):
    rooks = solver.construction(n)
    occupied = [set(direction) for direction in zip(*((c, r - c, n - 1 - r) for r, c in rooks), strict=True)]
    assert all(len(lines) == len(rooks) and lines <= set(range(n)) for lines in occupied)
    a, b, c = (set(range(n)) - lines for lines in occupied)
    assert c.isdisjoint(n - 1 - x - y for x in a for y in b)
