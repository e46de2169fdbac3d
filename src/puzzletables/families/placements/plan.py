"""From the `placements` settings to jobs: cheap sides share one, a costly side has its own, a hard one has many."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import product
from math import comb
from pathlib import Path

from puzzletables.core.boards import Board
from puzzletables.core.definitions import definition_of
from puzzletables.core.fingerprint import digest
from puzzletables.core.geometry import cell_count
from puzzletables.core.pieces import Piece
from puzzletables.engine.certificates.limits import is_cheap
from puzzletables.engine.checkpoints import checkpoint_path
from puzzletables.engine.instance import Instance
from puzzletables.engine.routing import BY_MODULE, GENERAL, HINTED, confirmation, route_for, searcher_of
from puzzletables.engine.solving import task_for
from puzzletables.engine.tasks import Task, with_progress
from puzzletables.families.placements.settings import PlacementSettings
from puzzletables.storage.shards import DamagedFileError, read_sealed

# Searches list at least this many classes, so that changing `solutions` below it repeats none of them.
_ALWAYS_LISTED = 100
_CHEAP_COVERAGE = 10**8  # placements

CoverageCase = tuple[str, str, int, int, int]
"""board, piece, n, k, above"""


@dataclass(frozen=True)
class Search:
    """One job."""

    tasks: tuple[Task, ...]
    mem_mb: int
    start: str | None = None
    """The name of the start that it has in common with other shares."""
    hints: tuple[str, ...] = ()
    """The jobs whose witnesses it starts from."""


def saved_work(shard: Path, search: Search) -> str:
    """A name for what a job's checkpoints would spare the next one. Time that led to nothing does not change it."""
    saved = []
    for task in search.tasks:
        with suppress(OSError, DamagedFileError):
            outcome = with_progress(task, read_sealed(checkpoint_path(shard.parent, task))).outcome
            if outcome.done or not outcome.gave_up:
                saved.append((task, outcome.bound, outcome.done))
    return digest(saved)


def case_name(board: str, piece: str, n: int, k: int) -> str:
    return f"{board} {piece} coverage n={n} k={k}"


def budgets(settings: PlacementSettings) -> dict[str, float]:
    """The CPU seconds that each job may spend on each row, and on each case of coverage."""
    cases = (case for batch in plan_coverage(settings).values() for case in batch)
    return {case_name(*case[:4]): settings.budget for case in cases} | {
        str(Instance(*combination, n)): entry.budget or settings.budget
        for combination, entry in settings.by_combination()
        for n in entry.sides
    }


def plan_coverage(settings: PlacementSettings) -> dict[str, list[CoverageCase]]:
    """The jobs by name. Each distinct case has the most rows above the least that any entry asks for."""
    above: dict[tuple[Board, Piece, int, int], int] = defaultdict(int)
    for entry in settings.coverage.values():
        for case in product([entry.board], [entry.piece], entry.sides, entry.k):
            above[case] = max(above[case], entry.above)
    cheap, costly = [], []
    for (board, piece, n, k), more in above.items():
        named = board.name, piece.name, n, k, more
        costly.append([named]) if comb(cell_count(board, n), k) > _CHEAP_COVERAGE else cheap.append(named)
    batches = filter(None, (sorted(cheap), *costly))
    return {digest([batch, [definition_of(*case[:2]) for case in batch]]): batch for batch in batches}


Code = Callable[[list[str]], str]
"""Hashes a job's scripts together with the solvers whose modules it is given."""
Wanted = list[tuple[Task, bool]]
"""Tasks, each with whether it is cheap."""


def _searches(settings: PlacementSettings) -> Iterator[tuple[Task, bool]]:
    for combination, entry in settings.by_combination():
        counted, asked, hard = set(entry.count), set(entry.confirm), {*entry.certify, *(entry.sharded or ())}
        for n in entry.sides:
            instance, count = Instance(*combination, n), n in counted
            solver = searcher_of(instance, insisted=n in hard)
            cheap = route_for(instance, count, solver).cheap.admits(n, count)
            shares = entry.shards if (not cheap if entry.sharded is None else n in entry.sharded) else 1
            listed = max(settings.solutions, _ALWAYS_LISTED) if count else 0
            memory = int(entry.memory * 2**30) if entry.memory and not cheap else None
            task = replace(task_for(instance, count, solver), listed=listed, shares=shares, most_bytes=memory)
            yield task, cheap and shares == 1
            if second := confirmation(instance, count, n in asked):
                yield Task(instance, second.solver.module, second.count, confirming=True), second.cheap


def _name(tasks: list[Task], code: Code) -> str:
    """The folder of a job, which names its solver and its code."""
    modules = sorted({module for task in tasks for module in (task.module, task.guide) if module})
    return f"{BY_MODULE[tasks[0].module].name}-{code(modules)}"


def _defined(tasks: list[Task]) -> str:
    """The code leaves out the tables of boards, pieces and problems. This stands for the entries that a job uses."""
    return digest(sorted({definition_of(*task.instance.names[:3]) for task in tasks}))


def _hinted_jobs(wanted: Wanted, code: Code, own: dict[str, Search]) -> dict[str, Search]:
    """They read the first solver's witnesses. Cheap ones share a job if those come from the same jobs."""
    makers, jobs = defaultdict(list), {}
    for name, job in own.items():
        for task in (task for task in job.tasks if not task.confirming):
            makers[task.instance].append(name)
    groups: dict[tuple[Task | None, tuple[str, ...]], list[Task]] = defaultdict(list)
    for task, cheap in wanted:
        groups[None if cheap else task, tuple(makers[task.instance])].append(task)
    for (alone, hints), tasks in groups.items():
        stem = "-".join(map(str, alone.instance.names)) if alone else "small"
        name = f"second/{_name(tasks, code)}/{stem}-{digest([tasks, _defined(tasks)])}"
        jobs[name] = Search(tuple(tasks), BY_MODULE[tasks[0].module].mem_mb, hints=hints)
    return jobs


def _jobs(wanted: Wanted, code: Code) -> dict[str, Search]:
    jobs, small = {}, defaultdict(list)
    for task, cheap in wanted:
        if cheap:
            small[task.module].append(task)
            continue
        stem = f"{_name([task], code)}/{'-'.join(map(str, task.instance.names))}-{_defined([task])}"
        goal, start = f"count{task.listed}" if task.count else "value", stem if task.shares > 1 else None
        within = f"-in-{task.most_bytes}-bytes" if task.most_bytes else ""
        mem_mb = max(BY_MODULE[task.module].mem_mb, GENERAL.mem_mb + ((task.most_bytes or 0) >> 20))
        for share in range(task.shares):
            name = f"{stem}-{goal}{within}-{share + 1}-of-{task.shares}"
            jobs[name] = Search((replace(task, share=share),), mem_mb, start)
    for module, tasks in small.items():
        tasks.sort(key=lambda task: task.confirming)
        name = f"{_name(tasks, code)}/small-{digest([tasks, _defined(tasks)])}"
        jobs[name] = Search(tuple(tasks), BY_MODULE[module].mem_mb)
    return jobs


def plan_searches(settings: PlacementSettings, code: Code) -> dict[str, Search]:
    """The jobs by name. A name says all that decides the result."""
    own: Wanted = []
    hinted: Wanted = []
    for task, cheap in _searches(settings):
        (hinted if BY_MODULE[task.module] in HINTED else own).append((task, cheap))
    jobs = _jobs(own, code)
    return jobs | _hinted_jobs(hinted, code, jobs)


def plan_certificates(settings: PlacementSettings, code: Code) -> dict[str, Search]:
    instances = [
        Instance(*combination, n)
        for combination, entry in settings.by_combination()
        for n in entry.among_sides(entry.certify)
    ]
    return _jobs([(task_for(one, False, searcher_of(one, insisted=True)), is_cheap(one)) for one in instances], code)
