"""What Snakemake's jobs ask of a cluster: how much, in what company, and how much the next time.

A *submission* is one job of Slurm's. It runs some of Snakemake's jobs in turn, each for the time on its *ticket*, and
leaves *notes*: empty files whose names say how each ended.
"""

import math
import shlex
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from puzzletables.pipeline.run.commands import LATE, SECONDS

SNAKEMAKE_MB = 500
"""What the two Snakemake processes, `srun` and the shells add to each job. docs/guides/cluster.md measures it."""
FIRST_MINUTES = 3
"""What a job asks for while its need is unknown."""
CAP, DEFAULT_CAP = "max_runtime", 720
"""The resource by which the user limits the minutes of any submission."""
END = "end"
PROGRESS: dict[str, Callable[[Any], str]] = {}
"""How far a job has come, as a function of its wildcards. The workflow enters the rules whose jobs resume."""

_SMALL, _BATCH = 10, 30  # minutes: of a job that shares a submission, and of all that share one
_GROWTH = 8  # steep, since each step means a wait in the queue, and some jobs begin again
_MOST_PREEMPTIONS = 10


@dataclass(eq=False)
class Ticket:
    """One of Snakemake's jobs, through all its submissions."""

    job: Any
    minutes: int
    mem_mb: int
    progress: Callable[[], str]
    """Names the work that the job has saved. It changes only when the job gets further."""
    _seen: set[str] = field(default_factory=set)
    _preemptions: int = 0

    def __post_init__(self) -> None:
        self._got_further()

    @property
    def seconds(self) -> int:
        """When its script is stopped. The rest of the time is for Snakemake to start and to end."""
        return max(60 * self.minutes - 60, 30)

    def _got_further(self) -> bool:
        is_new = (reached := self.progress()) not in self._seen
        self._seen.add(reached)
        self._preemptions *= not is_new
        return is_new

    def goes_on_after_its_time(self, cap: int) -> bool:
        """With more time or, at the cap, for as long as each submission gets further."""
        had, self.minutes = self.minutes, min(_GROWTH * self.minutes, cap)
        return self._got_further() or self.minutes > had

    def goes_on_after_preemption(self) -> bool:
        self._preemptions += 1
        return self._got_further() or self._preemptions < _MOST_PREEMPTIONS


def batches(tickets: Iterable[Ticket], cap: int) -> Iterator[list[Ticket]]:
    """Small jobs of one rule share a submission, unless they have failed.

    They are dealt out like cards, which parts the shares of one search.
    """
    alike = defaultdict(list)
    for ticket in tickets:
        if ticket.minutes <= _SMALL and ticket.job.attempt == 1:
            alike[ticket.job.name, ticket.mem_mb].append(ticket)
        else:
            yield [ticket]
    for small in alike.values():
        small.sort(key=lambda ticket: list(ticket.job.output))
        count = math.ceil(len(small) / (min(_BATCH, cap) // max(ticket.minutes for ticket in small)))
        yield from (small[first::count] for first in range(count))


class _Resources(dict[str, Any]):
    def __getattr__(self, name: str) -> Any:
        if name not in self:
            raise AttributeError(name)
        return self[name]


@dataclass(eq=False)
class Submission:
    """To the Slurm plugin it is its first job, with the resources of the whole."""

    tickets: list[Ticket]
    notes: Path
    ended: float = math.inf
    """When Slurm first said so, on the monotonic clock."""

    def __getattr__(self, name: str) -> Any:
        return getattr(self.tickets[0].job, name)

    @property
    def resources(self) -> _Resources:
        minutes, mem_mb = sum(one.minutes for one in self.tickets), max(one.mem_mb for one in self.tickets)
        return _Resources(self.tickets[0].job.resources.items(), runtime=minutes, mem_mb=mem_mb)

    def register(self, external_jobid: str) -> None:
        for ticket in self.tickets:
            ticket.job.register(external_jobid=external_jobid)

    def script(self, command: Callable[[Any], str]) -> str:
        """One line of `sh` without `$`, which the plugin would expand. If Slurm requeues it, it skips what is done."""

        def note(name: str) -> str:
            return shlex.quote(str(self.notes / name))

        lines = [f"rm -f {note('failed')} {note(END)}"]
        for place, ticket in enumerate(self.tickets):
            done, late = note(f"{place}.done"), note(f"{place}.late")
            run = f"export {SECONDS}={ticket.seconds} {LATE}={late} && {command(ticket.job)} && touch {done}"
            lines.append(f"[ -e {done} ] || ( {run} ) || [ -e {late} ] || touch {note('failed')}")
        return "; ".join([*lines, f"touch {note(END)}", f"[ ! -e {note('failed')} ]"])

    def read_notes(self) -> set[str]:
        return {path.name for path in self.notes.iterdir()}
