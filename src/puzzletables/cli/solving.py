"""The commands that search for placements: `solve` and `puzzle`."""

from __future__ import annotations

import argparse
import json
import signal
import sys
import time
import traceback
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import timedelta
from pathlib import Path
from typing import TYPE_CHECKING

from puzzletables.api import cores_of, puzzle, seconds_of
from puzzletables.cli.subject import add_language, add_subject, cells_in, require_drawable, subject_of
from puzzletables.compiled.clock import work_seconds
from puzzletables.core.errors import InputError
from puzzletables.core.giving_up import GaveUp
from puzzletables.core.ranges import parse_range

if TYPE_CHECKING:
    from puzzletables.engine.instance import AnyInstance
    from puzzletables.engine.rows import PlacementRow
    from puzzletables.engine.tasks import Attempt, Task

_INTERRUPTED = 130


def _sides(text: str | None) -> Sequence[int | None]:
    if text is None:
        return [None]
    with suppress(ValueError):
        return [int(text)]
    return parse_range([text], 1, 10_000, "no solver takes a larger board")


def _status(latest: Attempt | None, seconds: float) -> str:
    from puzzletables.engine.rows import answer_of

    so_far = timedelta(seconds=round(seconds))
    if latest is None:
        return f"Looking for a first placement, {so_far}"
    answer, outcome = answer_of([latest]), latest.outcome
    bounds = (
        f"between {answer.lower} and {answer.upper}" if answer.lower < answer.upper else f"{answer.lower}, counting"
    )
    units = f"; {outcome.progress:.0%} of the units of size {outcome.bound}" if outcome.progress else ""
    return f"n = {latest.task.instance.n}: " * bool(latest.task.instance.n) + f"{bounds}{units}; {so_far}"


@contextmanager
def _showing(status: Callable[[], str]) -> Iterator[None]:
    """Keep a line up to date on a terminal. A kernel lets no thread run, but it hears signals."""
    if not sys.stderr.isatty():
        yield
        return

    def show(text: str) -> None:
        print(f"\r{text}\x1b[K", end="", file=sys.stderr, flush=True)

    earlier = signal.signal(signal.SIGALRM, lambda *_: show(status()))
    signal.setitimer(signal.ITIMER_REAL, 2, 0.5)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, earlier)
        show("")


def _came_while_loading(interrupt: KeyboardInterrupt) -> bool:
    """An import that is cut short may leave its library broken, and so may Numba's loading of a kernel."""
    frames = (frame for frame, _ in traceback.walk_tb(interrupt.__traceback__))
    return any(one.f_code.co_name == "<module>" or one.f_globals.get("__package__") == "numba.core" for one in frames)


def _search(task: Task, budget: float, cores: int) -> tuple[Attempt, bool]:
    """The attempt, and whether Ctrl-C ended it."""
    from puzzletables.engine.solving import solved
    from puzzletables.engine.tasks import attempt

    latest, began = None, time.monotonic()

    def watch(one: Attempt) -> None:
        nonlocal latest
        latest = one

    earlier = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with _showing(lambda: _status(latest, time.monotonic() - began)):
            return solved(task, budget, cores, watch), False
    except KeyboardInterrupt as interrupt:
        signal.signal(signal.SIGINT, earlier)  # a second Ctrl-C ends it at once
        if latest is None and _came_while_loading(interrupt):
            sys.exit(_INTERRUPTED)
        return latest or attempt(task, budget=0), True
    finally:
        signal.signal(signal.SIGINT, earlier)


def _print_all(instances: list[AnyInstance], arguments: argparse.Namespace) -> int:
    from puzzletables.questions import every_optimum, numbers_of

    for option in ("count", "figure", "budget", "solver", "certificate"):
        if getattr(arguments, option):
            raise InputError(f"--all prints nothing but placements, and all of them; leave out --{option}")
    for instance in instances:
        for placement in every_optimum(instance, arguments.classes):
            n, numbers = instance.n or None, numbers_of(instance, placement)
            print(json.dumps({"n": n, "cells": numbers}) if arguments.json else " ".join(map(str, numbers)))
    return 0


def _certify(row: PlacementRow, budget: float, path: Path) -> int:
    from puzzletables.engine.certificates.search import prove
    from puzzletables.engine.instance import instance_named
    from puzzletables.storage.files import write_file

    cause = "no placement exists" if row.total == 0 else "the value is open"
    if row.value is not None:
        try:
            write_file(
                path, prove(instance_named(row.board, str(row.piece), row.problem, row.n or 0), row.value, budget)
            )
            return 0
        except GaveUp as error:
            cause = f"the search for a proof ran out of {error.cause}"
    print(f"{path} was not written: {cause}", file=sys.stderr)
    return 1


def _solve(arguments: argparse.Namespace) -> int:
    from puzzletables.cli.drawing import describe
    from puzzletables.engine.rows import answer_of, as_dict, board_of, open_notice
    from puzzletables.engine.solving import task_for
    from puzzletables.engine.tasks import NoWitnessError
    from puzzletables.questions import checked_row, instance_of

    subject, budget = subject_of(arguments), seconds_of(arguments.budget)
    given, forbid = map(cells_in, (arguments.given, arguments.forbid))
    instances = [instance_of(*subject[:3], n, given, forbid) for n in _sides(subject.side)]
    tasks = [task_for(one, arguments.count, arguments.solver) for one in instances]  # refuse a side before any search
    cores_of(arguments.cores)
    if arguments.classes and (not arguments.all or given or forbid):
        raise InputError("--classes goes with --all, and not with --given or --forbid")
    if arguments.all:
        return _print_all(instances, arguments)
    require_drawable(subject, figure := arguments.figure)

    if certificate := arguments.certificate:
        from puzzletables.engine.certificates.limits import require_certifiable

        for instance in instances:
            require_certifiable(instance)

    def named(path: Path, row: PlacementRow) -> Path:
        return path.with_stem(f"{path.stem}-{row.n}") if len(tasks) > 1 else path

    status = 0
    for task in tasks:
        began = work_seconds()
        try:
            result, interrupted = _search(task, budget, arguments.cores)
        except NoWitnessError as error:
            print(error, file=sys.stderr)
            status = 1
            continue
        row = checked_row(result)
        print(json.dumps(as_dict(row)) if arguments.json else "\n" * (task is not tasks[0]) + describe(row), flush=True)
        if figure:
            from puzzletables.publish.figures.single import board_figure, save

            cells, closed = None if row.total == 0 else row.witness, task.instance.forbidden
            save(board_figure(board_of(row), str(row.piece), row.n or 0, cells, None, closed), named(figure, row))
        if (answer := answer_of([result])).gave_up:
            hint = "; the same command goes on from here" * bool(result.outcome.done and answer.gave_up == "time")
            print(open_notice(task.instance, answer, "Ctrl-C" if interrupted else None) + hint, file=sys.stderr)
            status = 1
        if interrupted:
            return _INTERRUPTED
        if certificate:
            status |= _certify(row, budget - (work_seconds() - began), named(certificate, row))
    return status


def _puzzle(arguments: argparse.Namespace) -> int:
    from puzzletables.cli.drawing import describe_puzzle

    subject, paths = subject_of(arguments), (arguments.figure, arguments.answer)
    for path in paths:
        require_drawable(subject, path)
    if all(paths) and paths[0].resolve() == paths[1].resolve():
        raise InputError("--figure and --answer name the same file")
    made = puzzle(*subject[:3], subject.n, seed=arguments.seed)
    fields = {key: value for key, value in vars(made).items() if key != "shape"}
    print(json.dumps(fields) if arguments.json else describe_puzzle(made))
    if any(paths):
        from puzzletables.publish.figures.single import puzzle_figure, save

        if arguments.figure:
            save(puzzle_figure(made, answer=not arguments.answer), arguments.figure)
        if arguments.answer:
            save(puzzle_figure(made, question=False), arguments.answer)
    return 0


def add_commands(commands: argparse._SubParsersAction) -> None:
    solve = commands.add_parser("solve", help="find the best placement of a piece on a board, or solve a graph")
    add_subject(solve, "SIDES", "the side of the board, or a range such as 1-12")
    solve.add_argument("--count", action="store_true", help="count the best placements, in all and up to symmetry")
    solve.add_argument("--budget", metavar="SECONDS", type=float, help="time limit for each side; exit 1 if it is hit")
    solve.add_argument("--cores", metavar="N", type=int, default=1, help="share the search among N cores")
    for option, verb in (("--given", "hold"), ("--forbid", "avoid")):
        words = f"only placements that {verb} these cells: 3,17,40 or (0,2) or d4, or as `judge` takes them"
        solve.add_argument(option, metavar="CELLS", action="extend", nargs="+", default=[], help=words)
    solve.add_argument("--solver", metavar="NAME", help="use this solver; a wrong name lists the choices")
    solve.add_argument("--all", action="store_true", help="print every optimal placement instead, as cell numbers")
    solve.add_argument("--classes", action="store_true", help="with --all, print the placements up to symmetry")
    solve.add_argument("--json", action="store_true", help="print each answer as one JSON object")
    solve.add_argument("--figure", metavar="FILE", type=Path, help="save the board as .svg, .pdf or .png")
    solve.add_argument("--certificate", metavar="FILE", type=Path, help="write a proof that no placement is better")
    add_language(solve)
    solve.set_defaults(command=_solve)

    command = commands.add_parser("puzzle", help="set a puzzle: given pieces with exactly one optimal completion")
    add_subject(command)
    command.usage = str(command.usage).rpartition("\n")[0]  # a graph has no puzzle
    command.add_argument("--seed", metavar="S", type=int, default=1, help="chooses the puzzle; by default 1")
    command.add_argument("--json", action="store_true", help="print `given` and `solution` as cell numbers")
    command.add_argument("--figure", metavar="FILE", type=Path, help="save it with its answer as .svg, .pdf or .png")
    command.add_argument("--answer", metavar="FILE", type=Path, help="save the answer here, and not in --figure")
    add_language(command)
    command.set_defaults(command=_puzzle)
