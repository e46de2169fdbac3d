"""Which files a run made. It removes or replaces no other.

A file is ours if its content is what a job wrote there. A job notes that in its *journal* before the file takes its
name, so it holds however the run ends. The next to look gathers the journals into one list.
"""

import json
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path

from puzzletables.pipeline.run.commands import LOG_HEADING
from puzzletables.pipeline.run.jobs import PARTS, RESULTS
from puzzletables.storage.files import BEFORE_REPLACING, content_hash
from puzzletables.storage.shards import read_if_whole, write_sealed

Hashes = dict[str, str]
"""The content of files, by their paths."""

MADE = RESULTS / "findings" / "made.json"
_JOURNAL, _DONE = "*.journal", "done"


def set_aside(path: Path) -> None:
    """Keep what is there under another name. The suffix changes, so that no reader takes it for a result."""
    if os.path.lexists(path):
        names = (path.with_name(f"{path.name}.saved{number if number > 1 else ''}") for number in count(1))
        path.rename(saved := next(name for name in names if not os.path.lexists(name)))
        print(f"note: {path} is not as a run made it, so it is kept as {saved}", flush=True)


def discard(path: Path, ours: str | None) -> None:
    """Remove the file if it has the content `ours`, and else set it aside."""
    if not path.is_symlink() and ours and content_hash(path) == ours:
        path.unlink()
    set_aside(path)


def spare_logs(paths: Iterable[str]) -> None:
    """Snakemake replaces a job's log. Ours are known by how they begin or end."""
    for path in filter(Path.is_file, map(Path, paths)):
        text = path.read_bytes()
        if text and not text.startswith(LOG_HEADING.encode()) and not text.endswith(b" kernels\n"):
            set_aside(path)


@contextmanager
def journal() -> Iterator[None]:
    """Enclose a job. What it writes among the results is noted, and takes the place of nobody else's file."""
    MADE.parent.mkdir(parents=True, exist_ok=True)
    with MADE.with_name(_JOURNAL.replace("*", os.urandom(8).hex())).open("x", buffering=1) as notes:

        def note(new: Path, path: Path) -> None:
            if path.is_relative_to(RESULTS) and not path.is_relative_to(PARTS):
                print(json.dumps([str(path), written := content_hash(new)]), file=notes)
                if os.path.lexists(path) and (path.is_symlink() or content_hash(path) != written):
                    discard(path, (read_if_whole(MADE) or {}).get(str(path)))

        BEFORE_REPLACING.append(note)
        yield
        print(_DONE, file=notes)


def gather(made: Hashes) -> list[Hashes]:
    """Enter the journals in `made`, and store that. The answer has the files of each job that finished."""
    journals, finished = list(MADE.parent.glob("?" * 16 + _JOURNAL[1:])), []
    for path in journals:
        lines = path.read_text(errors="replace").splitlines()
        files = dict(json.loads(line) for line in lines if line.startswith('["') and line.endswith('"]'))
        made |= {
            name: written for name, written in files.items() if made.get(name) is None or content_hash(name) == written
        }
        finished += [files] if lines[-1:] == [_DONE] else []
    write_sealed(MADE, made)
    for path in journals:
        path.unlink()
    return finished
