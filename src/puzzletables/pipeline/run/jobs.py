"""The frame of every script in `scripts/`: named arguments in, one clear line out if something is wrong."""

import gc
import json
import os
import resource
import signal
import sys
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from puzzletables.compiled.clock import compile_seconds, work_seconds
from puzzletables.core.errors import InputError
from puzzletables.storage.shards import read_shard

RESULTS = Path("results")
SHARDS = RESULTS / "shards"
PARTS = RESULTS / "findings" / "parts"


@dataclass(frozen=True)
class Job:
    """The arguments of a script, given as `--name value ...` or `--name=value`."""

    arguments: Mapping[str, list[str]]
    root: Path
    """The project that the script belongs to, which need not be the installed one."""

    @property
    def resources(self) -> Path:
        return self.root / "resources"

    def text(self, name: str) -> str:
        (value,) = self.arguments[name]
        return value

    def number(self, name: str) -> int:
        return int(self.text(name))

    def path(self, name: str) -> Path:
        return Path(self.text(name))

    def paths(self, name: str) -> list[Path]:
        return [Path(value) for value in self.arguments[name]]

    def payloads(self, name: str) -> list[Any]:
        return [read_shard(path).payload for path in self.paths(name)]

    @property
    def only(self) -> str:
        """Of the files of a folder, the one that is wanted. Empty if all are."""
        return "".join(self.arguments.get("only", ()))

    @property
    def settings(self) -> Any:
        """What the rule passed as `--settings`, in JSON."""
        return json.loads(self.text("settings"))


def give_way() -> None:
    """For a job that no other waits for. Where there are more jobs than processors, it lets those go first."""
    os.nice(10)


def run_job(main: Callable[[Job], None]) -> None:
    arguments: dict[str, list[str]] = {}
    values: list[str] = []
    for word in sys.argv[1:]:
        if word.startswith("--"):
            name, _, value = word[2:].partition("=")
            values = arguments[name] = [value] if value else []
        elif word:
            values.append(word)
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # a compiled search never returns to Python to hear of Ctrl-C
    gc.freeze()
    gc.enable()
    try:
        main(Job(arguments, Path(sys.argv[0]).resolve().parents[1]))
    except (InputError, OSError) as error:
        sys.exit(f"error: {error}")
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss >> (20 if sys.platform == "darwin" else 10)
    print(f"{peak} MiB of memory at most", file=sys.stderr)
    print(f"{work_seconds():.2f} CPU s of work, {compile_seconds():.2f} compiling or loading kernels", file=sys.stderr)
    sys.stdout.flush()
    os._exit(0)  # taking Python down in good order would take a tenth of a second
