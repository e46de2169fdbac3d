"""A search that is stopped, divided in another way and resumed answers as an unbroken one does."""

import json
import math
import random
import signal
import subprocess
import sys
from dataclasses import replace
from importlib import import_module

import pytest

import puzzletables
from puzzletables.core.giving_up import GaveUp
from puzzletables.engine.checkpoints import checkpoint_path, resumed
from puzzletables.engine.instance import instance_named
from puzzletables.engine.parallel import combined
from puzzletables.engine.rows import answer_of, as_dict
from puzzletables.engine.search import tally
from puzzletables.engine.search.contract import Outcome, Request, Stretch
from puzzletables.engine.solving import task_for
from puzzletables.engine.tasks import Attempt, attempt, attempt_as_json, attempt_from, first_guess

CASES = [
    ("square", "queen", "independence", 8),
    ("triangle", "queen", "independence", 10),
    ("square", "queen", "domination", 9),
    ("triangle", "rook", "domination", 12),
    ("triangle", "queen", "domination", 11),
    ("triangle", "queen", "independent_domination", 10),
]


@pytest.fixture(autouse=True)
def report_every_unit(monkeypatch):
    monkeypatch.setattr(tally, "_SECONDS_PER_REPORT", -1)


def stopping_after(reports, generator):
    """Stop a search at a random report, in a way that the loop over sizes does not catch first."""
    seen = []

    def report(outcome):
        seen.append(outcome)
        if len(seen) > reports * generator.random() + 2:
            raise InterruptedError(outcome)

    return report


@pytest.mark.parametrize("count", [False, True], ids=["value", "count"])
@pytest.mark.parametrize("case", CASES, ids=lambda case: "-".join(map(str, case)))
def test_any_history_of_stops_and_shares_gives_the_unbroken_answer(case, count):
    generator, task = random.Random(1), replace(task_for(instance_named(*case), count), listed=20 * count)
    start, solver = first_guess(task), import_module(task.module)
    if task.instance.problem.maximising and not count:
        start = replace(start, witness=start.witness[1:])
    elif not count and not task.instance.problem.independent:
        spare = next((row, 0) for row in range(task.instance.n) if (row, 0) not in start.witness)
        start = replace(start, witness=(*start.witness, spare))
    whole = answer_of([Attempt(task, start, solver.search(task.instance, start, Request(count, task.listed)), 0)])

    state = None
    for rounds in range(1, 1000):
        parts, shares = [], generator.randint(1, 3)
        for share in range(shares):
            resume = replace(state, total=0, stabilisers=0) if state and share else state
            report = stopping_after(4 * rounds, generator)
            request = Request(count, task.listed, share, shares, resume=resume, report=report)
            try:
                parts.append(solver.search(task.instance, start, request))
            except InterruptedError as stop:
                parts.append(stop.args[0])
        stored = json.dumps(attempt_as_json(Attempt(task, start, combined(task, parts), 0)))
        if not (state := attempt_from(json.loads(stored)).outcome).gave_up:
            break
    answer = answer_of([Attempt(task, start, state, 0)])
    assert replace(answer, solutions=None) == replace(whole, solutions=None)
    if whole.classes and whole.classes <= task.listed:
        assert set(answer.solutions) == set(whole.solutions)


@pytest.mark.parametrize("count", [False, True], ids=["value", "count"])
def test_a_share_with_nothing_left_of_one_size_has_still_to_search_the_next(count):
    task = task_for(instance_named("triangle", "queen", "domination", 11), count)
    waiting = Outcome(gave_up="time", bound=2, done=(Stretch(0, 2, math.inf),))
    for other in Outcome(gave_up="time", bound=3), Outcome():
        state = combined(task, [waiting, other])
        assert (state.gave_up, state.bound) == ("time", 2)


def test_a_share_that_stopped_with_no_bound_has_finished_nothing():
    task = task_for(instance_named("square", "queen", "independence", 4), count=True)
    half = Outcome(witness=first_guess(task).witness, total=1, stabilisers=8)
    assert combined(task, [half, Outcome(gave_up="memory")]) == Outcome(gave_up="memory")


def test_given_pieces_that_need_no_other_are_counted_once():
    task = task_for(replace(instance_named("square", "king", "domination", 3), given=((1, 1),)), count=True)
    first = attempt(replace(task, shares=2))
    stopped = replace(first, task=task, outcome=combined(task, [first.outcome, Outcome(gave_up="time", bound=1)]))
    assert answer_of([attempt(task, earlier=stopped)]).total == 1


def test_a_unit_cut_short_counts_nothing_and_finished_ones_are_not_repeated():
    instance, visited = instance_named("square", "rook", "independence", 2), []

    def visit(counts):
        for number, _ in counts.units(range(4)):
            visited.append(number)
            counts.add(2, 8, list)
            if len(visited) == 3:
                raise GaveUp("memory")

    start = first_guess(task_for(instance, True))
    stopped = tally.by_sizes(instance, start, Request(count=True), visit)
    assert (stopped.gave_up, stopped.total, stopped.progress) == ("memory", 4, 0.5)
    assert tally.by_sizes(instance, start, Request(count=True, resume=stopped), visit).total == 8
    assert visited == [0, 1, 2, 2, 3]


def test_a_checkpoint_outlives_an_interruption_and_a_damaged_one_is_ignored(tmp_path):
    task = task_for(instance_named("square", "queen", "independence", 9), count=True)
    path, offered = checkpoint_path(tmp_path, task), []

    def search(earlier, save, stop_at=2):
        def report(one):
            save(one)
            if one.outcome.progress > stop_at:
                raise KeyboardInterrupt

        offered.append(earlier)
        return attempt(task, earlier=earlier, report=report)

    with pytest.raises(KeyboardInterrupt):
        resumed(path, task, lambda earlier, save: search(earlier, save, stop_at=0.5))
    assert answer_of([resumed(path, task, search)]).total == 352
    path.write_bytes(path.read_bytes().replace(b'"total": ', b'"total": 1'))
    assert answer_of([resumed(path, task, search)]).total == 352
    assert [one and one.outcome.progress > 0.5 for one in offered] == [None, True, None]


def test_a_checkpoint_is_named_by_the_code_of_its_guide_too(monkeypatch, tmp_path):
    task, hashed = task_for(instance_named("torus", "knight", "domination", 20), count=False), []
    monkeypatch.setattr("puzzletables.engine.checkpoints.fingerprint", lambda *paths, without: hashed.extend(paths))
    checkpoint_path(tmp_path, task)
    assert {"solver.py", "head_start.py"} <= {path.name for path in hashed}


@pytest.mark.parametrize(("cause", "raised"), [(KeyboardInterrupt, KeyboardInterrupt), (ValueError, SystemError)])
def test_a_ctrl_c_that_numba_wraps_is_still_one(monkeypatch, cause, raised):
    def search(*_):
        inner = SystemError()
        inner.__cause__ = cause()
        raise SystemError from inner

    task = task_for(instance_named("square", "queen", "independence", 9), count=True)
    monkeypatch.setattr(import_module(task.module), "search", search)
    with pytest.raises(raised):
        attempt(task)


def test_running_out_of_memory_leaves_the_row_open(monkeypatch):
    def search(*_):
        raise MemoryError

    task = task_for(instance_named("square", "queen", "independence", 9), count=True)
    monkeypatch.setattr(import_module(task.module), "search", search)
    assert attempt(task).outcome == Outcome(gave_up="memory")
    stopped = Outcome(gave_up="time", bound=9, done=(Stretch(0, 1, 5),), total=8, stabilisers=8)
    earlier = Attempt(task, first_guess(task), stopped, 0)
    assert attempt(task, earlier=earlier).outcome == replace(stopped, gave_up="memory")


def solve(*words, **options):
    command = [sys.executable, "-m", "puzzletables", "solve", *map(str, words), "--json"]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, **options)


@pytest.mark.slow
def test_a_budget_then_ctrl_c_then_two_cores_give_the_unbroken_row():
    words = "square", "queen", "independence", 17, "--count"
    printed, notice = (process := solve(*words, "--budget", 0.5)).communicate()
    assert (process.returncode, json.loads(printed)["total"]) == (1, None)
    assert "left open by its time budget" in notice

    process = solve("square", "queen", "independence", "5, 24", "--count")
    assert json.loads(process.stdout.readline())["total"] == 10
    with pytest.raises(subprocess.TimeoutExpired):
        process.wait(1)
    process.send_signal(signal.SIGINT)
    printed, notice = process.communicate()
    assert (process.returncode, len(json.loads(printed)["witness"])) == (130, 24)
    assert "left open by Ctrl-C" in notice

    printed, _ = solve(*words, "--cores", 2).communicate()
    assert json.loads(printed) == as_dict(puzzletables.solve(*words[:4], count=True))


@pytest.mark.parametrize(
    ("where", "has_bounds"),
    [("numba.core.base.BaseContext.refresh", False), ("puzzletables.engine.search.guess.rest_of", True)],
)
def test_ctrl_c_before_any_placement_uses_no_library_that_it_may_have_broken(where, has_bounds, tmp_path):
    program = f"""
import sys
from unittest import mock
from puzzletables.cli import main

def interrupt_once(*arguments):
    patch.stop()
    raise KeyboardInterrupt

(patch := mock.patch("{where}", interrupt_once)).start()
sys.exit(main("solve triangle queen total_domination 40 --json".split()))
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, cwd=tmp_path, timeout=120)
    assert (done.returncode, '"upper"' in done.stdout, "Traceback" in done.stderr) == (130, has_bounds, False)
