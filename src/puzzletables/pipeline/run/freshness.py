"""Which outputs are up to date, decided by content alone.

A *step* is a rule that makes anything but a shard. When a run ends, each step that it made gets a *receipt*: a hash of
the step's recipe and inputs, and one of each file that it wrote. A step is stale unless they all still hold. The
receipts lie in the results folder, so they travel with it.
"""

import os
import sys
import time
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from puzzletables.core.fingerprint import digest
from puzzletables.pipeline.run.earlier_releases import made_earlier
from puzzletables.pipeline.run.jobs import RESULTS, SHARDS
from puzzletables.pipeline.run.made import MADE, Hashes, discard, gather
from puzzletables.storage.files import UNFINISHED, content_hash
from puzzletables.storage.shards import DamagedFileError, left_open_by, read_if_whole, write_sealed

_RECEIPTS = RESULTS / "findings" / "steps.json"


@dataclass(frozen=True)
class Step:
    """One without outputs is only a name for its inputs."""

    name: str
    recipe: str
    """A hash of its command, its settings and its code."""
    inputs: tuple[str, ...]
    outputs: tuple[str, ...]
    kept: tuple[str, ...] = ()
    """Further inputs, which it reads as an earlier run left them."""
    after: tuple[str, ...] = ()
    """Files that must be made first, and have no bearing on its outputs."""
    folder: str = ""
    """Where it writes further files, whose names depend on what was computed."""
    part_of: "Step | None" = None
    """Of a step that makes a single file of such a folder, the step that makes them all."""


class Receipt(NamedTuple):
    key: str
    inputs: list[str]
    files: Hashes


def _tidy(inputs: Iterable[str]) -> None:
    """Remove half-written files, and set back dates in the future: Snakemake fails a job whose input has one."""
    for path in list(RESULTS.rglob(UNFINISHED)):
        path.unlink(missing_ok=True)
    now = time.time()
    for name in inputs:
        with suppress(FileNotFoundError):
            if os.stat(name).st_mtime > now:
                os.utime(name, (now, now))


def _unusable(shards: Iterable[Path], budgets: Mapping[str, float]) -> Iterator[str]:
    """Each damaged shard, and each one left open on less than today's budget."""
    for path in shards:
        try:
            retry = [row for row, had in left_open_by(path).items() if budgets.get(row, 0) > had]
            reason = f"left {', '.join(retry)} open on a smaller budget" if retry else ""
        except FileNotFoundError:
            continue
        except DamagedFileError:
            reason = "is damaged"
        if reason:
            print(f"{path} {reason}; it will be recomputed", file=sys.stderr)
            yield str(path)


def needed_for(steps: Iterable[Step], targets: Iterable[str]) -> set[Step]:
    """The steps behind some rules and files."""
    maker = {name: step for step in steps for name in (step.name, *step.outputs)}
    needed, waiting = set(), list(targets)
    while waiting:
        if (step := maker.get(waiting.pop())) and step not in needed:
            needed.add(step)
            waiting += step.inputs
    return needed


@dataclass
class Plan:
    """What one run has to make. Each method fills in the fields that the next one needs."""

    made: list[str] = field(default_factory=list)
    """The findings of the families that the run brings up to date."""
    kept: list[str] = field(default_factory=list)
    """Those of the families that it leaves as they are. `sequences` holds both."""
    shards: list[str] = field(default_factory=list)
    unusable: list[str] = field(default_factory=list)
    """The shards to make again."""
    needed: set[Step] = field(default_factory=set)
    stale: list[Step] = field(default_factory=list)
    receipts: dict[str, Receipt] = field(default_factory=dict)
    _steps: list[Step] = field(default_factory=list)
    _dropped: set[Step] = field(default_factory=set)
    _contents: Hashes = field(default_factory=dict)

    def _content(self, name: str) -> str:
        if name not in self._contents:
            self._contents[name] = content_hash(name)
        return self._contents[name]

    def _receipt(self, step: Step, files: Hashes) -> Receipt:
        inputs = sorted({*step.inputs, *step.kept})
        return Receipt(digest([step.recipe, *((name, self._content(name)) for name in inputs)]), inputs, files)

    def _is_whole(self, step: Step) -> bool:
        files = self.receipts[step.name].files if step.name in self.receipts else {}
        return files.keys() >= set(step.outputs) and all(self._content(name) == files[name] for name in files)

    def _is_fresh(self, step: Step) -> bool:
        if (whole := step.part_of) and self._is_fresh(whole) and step.name in self.receipts[whole.name].files:
            self.receipts[step.name] = self._receipt(step, {step.name: self._content(step.name)})
        return self._is_whole(step) and self.receipts[step.name].key == self._receipt(step, {}).key

    def choose_families(self, steps: list[Step], findings: list[str], targets: set[str]) -> None:
        """A family is made if it is asked for, or if it is there only in part or altered."""
        self.made, self.kept, self._contents = [], [], {}
        self.receipts = {name: Receipt(*fields) for name, fields in (read_if_whole(_RECEIPTS) or {}).items()}
        asked = needed_for(steps, targets)
        for step, name in ((step, name) for step in steps for name in findings if name in step.outputs):
            if step in asked or any(map(self._content, step.outputs)):
                (self.kept if step not in asked and self._is_whole(step) else self.made).append(name)

    def choose_stale(
        self, steps: list[Step], targets: set[str], forced: Collection[str], budgets: Mapping[str, float]
    ) -> None:
        """`forced` names steps and shards. What follows from a stale step is stale too, even if it is not needed."""
        self._steps, self.needed = [step for step in steps if step.outputs], needed_for(steps, targets)
        self.shards = sorted({name for one in self.needed for name in one.inputs if Path(name).is_relative_to(SHARDS)})
        self.unusable = list(_unusable(map(Path, self.shards), budgets))
        stale = {step for step in self.needed if step.outputs and (step.name in forced or not self._is_fresh(step))}
        changing = {*self.unusable, *forced}
        if stale or changing:
            self.needed |= needed_for(steps, (name for step in self.needed for name in step.after))
            stale |= {step for step in self.needed if step.outputs and not self._is_fresh(step)}

        names = {step.name for step in steps}
        earlier = [Step(name, "", tuple(one.inputs), tuple(one.files)) for name, one in self.receipts.items()]
        others = [*self._steps, *(step for step in earlier if step.name not in names)]
        self.stale = []
        while more := [one for one in others if one in stale or not changing.isdisjoint(one.inputs + one.kept)]:
            self.stale += more
            others = [step for step in others if step not in more]
            changing.update(*(step.outputs + (step.part_of.outputs if step.part_of else ()) for step in more))

    def files_of(self, rule: str) -> Hashes:
        """Those that a step wrote, if the run needs it."""
        is_needed = any(step.name == rule for step in self.needed)
        return self.receipts[rule].files if is_needed and rule in self.receipts else {}

    def drop(self, names: Collection[str]) -> None:
        """Have the steps removed that the config has switched off, unless the run's targets ask for them."""
        self._dropped = {step for step in self._steps if step.name in names} - self.needed

    def begin(self) -> None:
        """Remove what is stale before anything is made, so that no interruption leaves it beside something newer."""
        made = made_earlier() if (listed := read_if_whole(MADE)) is None else listed
        gather(made)
        folders = tuple(f"{step.folder}/" for step in self.needed | self._dropped if step.folder)
        void = {step.name for step in (*self.stale, *self._dropped)}
        self.receipts = {
            name: one for name, one in self.receipts.items() if name not in void and not name.startswith(folders)
        }
        in_the_way = {name for step in self.stale if step in self.needed for name in step.outputs}
        vouched = {name for receipt in self.receipts.values() for name in receipt.files} - in_the_way
        write_sealed(_RECEIPTS, self.receipts)
        for name in sorted(made.keys() - vouched | in_the_way):
            discard(Path(name), made.pop(name, None))
            with suppress(OSError):
                Path(name).parent.rmdir()
        for name in self.unusable:
            Path(name).unlink()
        gather(made)
        _tidy([*vouched, *self.shards])

    def end(self) -> bool:
        """Write the receipts of the steps that the run finished, and say whether those are all that it needed."""
        self._contents.clear()
        with suppress(OSError):  # on a full disk the steps are made again
            for files in gather(read_if_whole(MADE) or {}):
                self._contents |= files
                for step in self._steps:
                    if all(name in files and Path(name).exists() for name in step.outputs):
                        self.receipts[step.name] = self._receipt(step, files)
            write_sealed(_RECEIPTS, self.receipts)
        return all(step.name in self.receipts for step in self.needed if step.outputs)
