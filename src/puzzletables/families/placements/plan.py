"""From the `placements` settings to jobs: cheap sides share one, a costly side has its own, a hard one has many."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import product
from math import comb
from pathlib import Path

from puzzletables.core.boards import Board
from puzzletables.core.fingerprint import digest
from puzzletables.core.geometry import cell_count
from puzzletables.core.pieces import Piece
from puzzletables.families.placements.certificates.scope import is_cheap
from puzzletables.families.placements.checkpoints import checkpoint_path
from puzzletables.families.placements.coverage_limits import case_name
from puzzletables.families.placements.settings import Entry, PlacementSettings
from puzzletables.families.placements.solvers.batches import scope as batches
from puzzletables.families.placements.solvers.interface import Instance
from puzzletables.families.placements.solvers.methods import Method, general_method, method_for
from puzzletables.families.placements.solvers.scope import Scope
from puzzletables.families.placements.tasks import Task, attempt_from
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
            outcome = attempt_from(read_sealed(checkpoint_path(shard.parent, task))).outcome
            if outcome.done or not outcome.gave_up:
                saved.append((task, outcome.bound, outcome.done))
    return digest(saved)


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
    return {digest(batch): batch for batch in (sorted(cheap), *costly) if batch}


def _searches(settings: PlacementSettings) -> Iterator[tuple[Task, Method, bool]]:
    for combination, entry in settings.by_combination():
        counted = set(entry.count)
        for n in entry.sides:
            instance, count = Instance(*combination, n), n in counted
            method = method_for(instance, count)
            cheap, confirmed = method.scope.cheap.admits(n, count), method.scope.confirmed
            shares = entry.shards if (not cheap if entry.sharded is None else n in entry.sharded) else 1
            listed = max(settings.solutions, _ALWAYS_LISTED) if count else 0
            memory = int(entry.memory * 2**30) if entry.memory and not cheap else None
            task = Task(instance, method.module, count, listed, shares=shares, most_bytes=memory)
            yield task, method, cheap and shares == 1
            if _is_left_to_general(instance, entry):
                second = general_method(instance)
                yield Task(instance, second.module, count, confirming=True), second, False
            elif n <= confirmed.value and not _in_batches(instance, entry):
                second = general_method(instance)
                yield Task(instance, second.module, count and n <= confirmed.count, confirming=True), second, True


def _is_left_to_general(instance: Instance, entry: Entry) -> bool:
    """Whether the general solver repeats a row only because the config asks for it."""
    scope = method_for(instance, counted := instance.n in entry.count).scope
    return (
        scope.confirmed_on_request and instance.n in entry.confirm and not scope.confirmed.admits(instance.n, counted)
    )


def _in_batches(instance: Instance, entry: Entry) -> tuple[Task, bool] | None:
    """The task that repeats more of a row than the general solver would, if any, and whether every run has it."""
    n, counted, repeated = instance.n, instance.n in entry.count, batches.repeated(instance)
    general, asked = method_for(instance, counted).scope.confirmed, n in entry.confirm
    if general.admits(n, counted) or _is_left_to_general(instance, entry):
        return None
    is_usual = n <= (repeated.symmetric or repeated.count)
    if counted and (is_usual or asked):
        second = batches.recounter(instance, asked)
        cheap = is_usual and second is batches.recounter(instance, asked=False)
        return Task(instance, second.module, count=True, confirming=True), cheap
    if n > general.value and (n <= repeated.value or asked):
        return Task(instance, batches.WHOLE.module, confirming=True), n <= repeated.value
    return None


def _batch_jobs(settings: PlacementSettings, code: Callable[[str], str], own: dict[str, Search]) -> dict[str, Search]:
    """They read the first solver's witnesses. Cheap ones share a job if those come from the same jobs."""
    makers, jobs = defaultdict(list), {}
    for name, job in own.items():
        for task in (task for task in job.tasks if not task.confirming):
            makers[task.instance].append(name)
    groups: dict[tuple[Task | None, tuple[str, ...]], list[Task]] = defaultdict(list)
    for combination, entry in settings.by_combination():
        for task, cheap in filter(None, (_in_batches(Instance(*combination, n), entry) for n in entry.sides)):
            groups[None if cheap else task, tuple(makers[task.instance])].append(task)
    for (alone, hints), tasks in groups.items():
        stem = "-".join(map(str, alone.instance.names)) if alone else "small"
        second = batches.SECONDS[alone.module] if alone else batches.SYMMETRIC  # whose code includes the whole solver's
        name = f"second/batches-{code(second.module)}/{stem}-{digest(tasks)}"
        jobs[name] = Search(tuple(tasks), second.mem_mb, hints=hints)
    return jobs


def _certificates(settings: PlacementSettings) -> Iterator[tuple[Task, Method, bool]]:
    for combination, entry in settings.by_combination():
        for n in entry.among_sides(entry.certify):
            method = method_for(instance := Instance(*combination, n), count=False)
            yield Task(instance, method.module), method, is_cheap(instance)


def _jobs(wanted: Iterator[tuple[Task, Method, bool]], code: Callable[[str], str]) -> dict[str, Search]:
    """Each task comes with its method, and with whether it is cheap."""
    jobs, memory = {}, {}
    small: dict[str, list[Task]] = defaultdict(list)
    for task, method, cheap in wanted:
        folder = f"{method.package}-{code(method.module)}"
        if cheap:
            small[folder].append(task)
            memory[folder] = method.scope.mem_mb
            continue
        stem = f"{folder}/{'-'.join(map(str, task.instance.names))}"
        goal, start = f"count{task.listed}" if task.count else "value", stem if task.shares > 1 else None
        within = f"-in-{task.most_bytes}-bytes" if task.most_bytes else ""
        mem_mb = max(method.scope.mem_mb, Scope.mem_mb + ((task.most_bytes or 0) >> 20))
        for share in range(task.shares):
            name = f"{stem}-{goal}{within}-{share + 1}-of-{task.shares}"
            jobs[name] = Search((replace(task, share=share),), mem_mb, start)
    for folder, tasks in small.items():
        tasks.sort(key=lambda task: task.confirming)
        jobs[f"{folder}/small-{digest(tasks)}"] = Search(tuple(tasks), memory[folder])
    return jobs


def plan_searches(settings: PlacementSettings, code: Callable[[str], str]) -> dict[str, Search]:
    """The jobs by name. A name says all that decides the result, and `code` hashes a solver module for it."""
    own = _jobs(_searches(settings), code)
    return own | _batch_jobs(settings, code, own)


def plan_certificates(settings: PlacementSettings, code: Callable[[str], str]) -> dict[str, Search]:
    return _jobs(_certificates(settings), code)
