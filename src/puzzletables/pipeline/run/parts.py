"""The parts of one job, such as its figures: done side by side, and not again while their sources are the same."""

import gc
import hashlib
import multiprocessing
import os
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from typing import Any

from puzzletables.core.parts import Doer, Part
from puzzletables.pipeline.run.jobs import PARTS, Job
from puzzletables.storage.shards import read_if_whole, write_sealed

_CHUNKS = 16  # for each worker
_work: list[Callable[[], Any]] = []


def _do(number: int) -> Any:
    return _work[number]()


def _end_with_parent() -> None:
    def watch() -> None:
        multiprocessing.parent_process().join()  # type: ignore[union-attr]
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


def _side_by_side(work: Sequence[Callable[[], Any]], workers: int) -> list[Any]:
    """The workers are forks, which need nothing imported or sent, and in which Polars cannot compute."""
    if min(workers, len(work)) <= 1 or sys.platform != "linux":  # elsewhere a fork may crash in the system's libraries
        return [one() for one in work]
    _work[:] = work
    gc.freeze()
    with ProcessPoolExecutor(min(workers, len(work)), multiprocessing.get_context("fork"), _end_with_parent) as pool:
        return list(pool.map(_do, range(len(work)), chunksize=1 + len(work) // (workers * _CHUNKS)))


@contextmanager
def doing_parts(job: Job) -> Iterator[Doer]:
    """The results are stored, each under a hash of its source and the job's code."""
    path = PARTS / f"{job.text('parts')}.json"
    stored, used = read_if_whole(path) or {}, set()
    before, workers = set(stored), min(job.number("threads"), os.cpu_count() or 1)

    def do(parts: Sequence[Part]) -> list[Any]:
        keys = [hashlib.sha256(ascii((job.text("code"), one.source)).encode()).hexdigest()[:32] for one in parts]
        missing = {key: one.prepare() for key, one in zip(keys, parts, strict=True) if key not in stored}
        stored.update(zip(missing, _side_by_side(list(missing.values()), workers), strict=True))
        used.update(keys)
        return [stored[key] for key in keys]

    yield do
    if used - before:
        write_sealed(path, stored if job.only else {key: stored[key] for key in used})
