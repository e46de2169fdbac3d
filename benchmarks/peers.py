"""Our solvers against unidom and C programs that count n-queens: one core each, CPU time, in one run.

    python benchmarks/peers.py --unidom PATH --queens "PROGRAM {n}" --queens "ANOTHER {n}"

unidom is Bill Bird's solver (github.com/billbird/unidom). All of its solvers run on a smaller board, and the fastest
takes the real one. An n-queens program must print the count. Both sides' answers have to agree.
"""

import argparse
import math
import re
import resource
import shlex
import subprocess
import sys
import time
from dataclasses import dataclass

import puzzletables
from puzzletables.compiled.clock import work_seconds
from puzzletables.core.boards import board_named
from puzzletables.core.geometry import attack_graph
from puzzletables.core.pieces import piece_named
from puzzletables.engine.instance import instance_named
from puzzletables.engine.routing import searcher_of
from puzzletables.engine.rows import PlacementRow, row_of
from puzzletables.engine.solving import solved, task_for
from puzzletables.pipeline.provenance import processor

UNIDOM_SOLVERS = (
    *("MDD", "MDD_maxMDD_desc", "MDD_minCD_asc", "MDD_minCD_desc", "MDD_minMDD_desc"),
    *("DD", "DD_minCD_asc", "DD_minCD_desc", "fixed_order"),
)


@dataclass(frozen=True)
class Case:
    board: str
    piece: str
    n: int
    count: bool
    trial_side: int


CASES = (
    Case("square", "queen", 14, count=False, trial_side=12),
    Case("square", "queen", 13, count=True, trial_side=12),
    Case("triangle", "queen", 17, count=True, trial_side=15),
    Case("triangle", "rook", 17, count=False, trial_side=15),
)


def timed(command: list[str], text: str = "", limit: float | None = None) -> tuple[float, str]:
    """The CPU seconds and output of a program; infinite if it passes the limit."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    try:
        output = subprocess.run(command, input=text, capture_output=True, text=True, check=True, timeout=limit).stdout
    except subprocess.TimeoutExpired:
        return math.inf, ""
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime, output


def ours(board: str, piece: str, problem: str, n: int, count: bool) -> tuple[float, PlacementRow]:
    """Set-up, first guess and search, with the kernels compiled and loaded beforehand. W_min's formula is not used."""
    for side in n - 1, n:
        began, instance = work_seconds(), instance_named(board, piece, problem, side)
        row = row_of([solved(task_for(instance, count, searcher_of(instance)))])
    return work_seconds() - began, row


def unidom(path: str, case: Case, n: int, solver: str, limit: float | None = None) -> tuple[float, str]:
    generator = {("square", "queen"): "queen", ("triangle", "rook"): "hexrook"}.get((case.board, case.piece))
    graph = attack_graph(board_named(case.board), piece_named(case.piece), n)
    text = "\n".join([str(len(graph)), *(" ".join(map(str, (len(row), *row))) for row in graph)])
    goal = ["-S", solver, "-O", "output_best"]
    if case.count:
        value = puzzletables.solve(case.board, case.piece, "domination", n).value
        goal = ["-S", f"{solver}_all", "-u", str(value), "-O", "output_all"]
    return timed([path, *(["-I", generator, "-n", str(n)] if generator else []), *goal], text, limit)


def race_unidom(path: str, case: Case) -> None:
    trials: dict[str, float] = {}
    for solver in UNIDOM_SOLVERS:
        limit = 1.2 * min(trials.values()) if trials else None
        trials[solver], _ = unidom(path, case, case.trial_side, solver, limit)
    best = min(trials, key=trials.__getitem__)
    theirs, output = unidom(path, case, case.n, best)
    seconds, row = ours(case.board, case.piece, "domination", case.n, case.count)
    sets = [line.split() for line in output.splitlines() if line.strip() not in ("", "-1")]
    if int(sets[-1][0]) != row.value or (case.count and len(sets) != row.total):
        sys.exit(f"{case}: unidom disagrees with {row}")
    work = f"{case.board} {case.piece} domination, n = {case.n}, {'all minimum sets' if case.count else 'value'}"
    print(f"| {work} | unidom {best} | {theirs:.2f} | {seconds:.4f} | {theirs / seconds:.0f}× |", flush=True)


def race_queens(commands: list[str], n: int = 17) -> None:
    seconds, row = ours("square", "queen", "independence", n, count=True)
    for command in commands:
        theirs, output = timed(shlex.split(command.format(n=n)))
        if str(row.total) not in re.findall(r"\d+", output):
            sys.exit(f"{command} did not print {row.total}")
        print(f"| n-queens count, n = {n} | {command} | {theirs:.2f} | {seconds:.4f} | {theirs / seconds:.1f}× |")


def start_up() -> None:
    command = [sys.executable, "-m", "puzzletables", "solve", "square", "queen", "domination", "8"]
    timed(command)
    began = time.perf_counter()
    seconds, _ = timed(command)
    print(f"\nStart-up, as `{' '.join(command[2:])}`: {seconds:.2f} CPU s, {time.perf_counter() - began:.2f} s in all")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--unidom", help="the path of the unidom binary")
    parser.add_argument("--queens", action="append", default=[], help="a command in which {n} stands for the side")
    arguments = parser.parse_args()
    print(f"{processor()}\n\n| Work | Peer | Peer, CPU s | Ours, CPU s | Ratio |\n|---|---|---|---|---|")
    for case in CASES if arguments.unidom else ():
        race_unidom(arguments.unidom, case)
    if arguments.queens:
        race_queens(arguments.queens)
    start_up()


if __name__ == "__main__":
    main()
