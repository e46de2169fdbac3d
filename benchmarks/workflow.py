"""`snakemake --cores 8`, raced against another checkout: `python benchmarks/workflow.py CHECKOUT`.

Run `make` in both first, so that each has its `.venv` and Python's bytecode. All runs are in temporary folders, with
caches of their own. The exit status is 1 if a target is missed, or if we lack a term that the other checkout computes.
The targets are set against release 0.1.0, on two cores of a quiet machine.
"""

import argparse
import os
import resource
import shutil
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from statistics import median
from typing import NamedTuple

import polars as pl

from puzzletables.core.project import ROOT
from puzzletables.pipeline.provenance import processor

COLD, WARM, WIDER, CAPTION = (
    "The default run, with nothing compiled",
    "The same, with the kernels cached",
    "Two more sides of W_min, in a finished folder",
    "A new caption for one table, over a run with nothing to do",
)
LEAST_RATIOS = {COLD: 1.5, WARM: 1.5, WIDER: 4}
MOST_CAPTION_SECONDS = 2  # of the CPU
ROUNDS, SHORT_RUNS = 3, 3
"""A virtual machine's speed drifts by the minute. So the checkouts take turns run by run, and the median time counts.
Each round repeats the short runs, which the drift moves most."""


class Cost(NamedTuple):
    wall: float
    cpu: float


def run(checkout: Path, folder: Path, *config: str) -> Cost:
    folder.mkdir(exist_ok=True)
    command = [checkout / ".venv/bin/snakemake", "-s", checkout / "Snakefile", "--cores", "8"]
    environment = os.environ | {"NUMBA_CACHE_DIR": str(folder.parent / "cache"), "PYTHONDONTWRITEBYTECODE": ""}
    began, before = time.perf_counter(), resource.getrusage(resource.RUSAGE_CHILDREN)
    words = [*command, *(["--config", *config] if config else [])]
    if (done := subprocess.run(words, cwd=folder, env=environment, capture_output=True, text=True)).returncode:
        sys.exit(f"the run of {checkout} failed:\n{done.stderr[-3000:]}")
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return Cost(time.perf_counter() - began, after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime)


def again(checkout: Path, finished: Path, *config: str) -> Cost:
    copy = shutil.copytree(finished, finished.with_name("copy"))
    cost = run(checkout, copy, *config)
    shutil.rmtree(copy)
    return cost


def measured(checkout: Path, terms: set[tuple]) -> Iterator[tuple[str, Cost]]:
    """One round. The terms of the default run are added to `terms`."""
    with tempfile.TemporaryDirectory() as temporary:
        yield COLD, run(checkout, Path(temporary, "cold"))
        yield WARM, run(checkout, finished := Path(temporary, "warm"))
        computed = pl.read_parquet(finished / "results/tables/sequences.parquet").select("name", "n", "value")
        terms.update(computed.rows())
        wider = f"sides: 1-{computed.filter(name='w_min')['n'].max() + 2}"
        for _ in range(SHORT_RUNS):
            yield WIDER, again(checkout, finished, f"placements={{triangle: {{rook: {{domination: {{{wider}}}}}}}}}")
        idle, new = again(checkout, finished), again(checkout, finished, "article={tables: {w_min: {caption: New}}}")
        yield CAPTION, Cost(new.wall - idle.wall, new.cpu - idle.cpu)


def middle(costs: Iterable[Cost]) -> Cost:
    return Cost(*map(median, zip(*costs, strict=True)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("checkout", metavar="CHECKOUT", type=Path)
    checkout, their_terms, our_terms, pairs = parser.parse_args().checkout.resolve(), set(), set(), defaultdict(list)
    for _ in range(ROUNDS):
        for (work, their), (_, our) in zip(measured(checkout, their_terms), measured(ROOT, our_terms), strict=True):
            print(f"{work}: theirs {their.wall:.1f} s, ours {our.wall:.1f} s", file=sys.stderr, flush=True)
            pairs[work].append((their, our))
    missed = [f"we lack the term {term}" for term in sorted(their_terms - our_terms)[:10]]
    print(f"{processor()}, {os.cpu_count()} cores\n")
    print("| Work | Theirs, s | Ours, s | Ratio | Theirs, CPU s | Ours, CPU s |\n|---|--:|--:|--:|--:|--:|")
    for work, its in pairs.items():
        their, our = map(middle, zip(*its, strict=True))
        ratio = their.wall / our.wall
        print(f"| {work} | {their.wall:.1f} | {our.wall:.1f} | {ratio:.1f}× | {their.cpu:.1f} | {our.cpu:.1f} |")
        if our.cpu > MOST_CAPTION_SECONDS if work == CAPTION else ratio < LEAST_RATIOS[work]:
            missed.append(f"{work}: the target is missed")
    sys.exit("\n".join(missed) or None)


if __name__ == "__main__":
    main()
