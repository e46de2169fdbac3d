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
ROUNDS = 3
"""A virtual machine's speed drifts over minutes. So the checkouts take turns, and the median of each time counts."""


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


def measured(checkout: Path) -> tuple[dict[str, Cost], set[tuple]]:
    """The cost of each kind of work, and the terms of the default run."""
    with tempfile.TemporaryDirectory() as temporary:
        costs = {COLD: run(checkout, Path(temporary, "cold")), WARM: run(checkout, finished := Path(temporary, "warm"))}
        terms = pl.read_parquet(finished / "results/tables/sequences.parquet").select("name", "n", "value")
        wider = f"sides: 1-{terms.filter(name='w_min')['n'].max() + 2}"
        costs[WIDER] = again(checkout, finished, f"placements={{triangle: {{rook: {{domination: {{{wider}}}}}}}}}")
        idle, new = again(checkout, finished), again(checkout, finished, "article={tables: {w_min: {caption: New}}}")
    costs[CAPTION] = Cost(new.wall - idle.wall, new.cpu - idle.cpu)
    print(f"{checkout}:", *(f"{cost.wall:.1f} s" for cost in costs.values()), file=sys.stderr, flush=True)
    return costs, set(terms.rows())


def medians(rounds: tuple[tuple[dict[str, Cost], set[tuple]], ...]) -> tuple[dict[str, Cost], set[tuple]]:
    costs, terms = rounds[0]
    return {work: Cost(*map(median, zip(*(one[work] for one, _ in rounds), strict=True))) for work in costs}, terms


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("checkout", metavar="CHECKOUT", type=Path)
    checkouts = parser.parse_args().checkout.resolve(), ROOT
    rounds = [list(map(measured, checkouts)) for _ in range(ROUNDS)]
    (theirs, their_terms), (ours, our_terms) = map(medians, zip(*rounds, strict=True))
    missed = [f"we lack the term {term}" for term in sorted(their_terms - our_terms)[:10]]
    print(f"{processor()}, {os.cpu_count()} cores\n")
    print("| Work | Theirs, s | Ours, s | Ratio | Theirs, CPU s | Ours, CPU s |\n|---|--:|--:|--:|--:|--:|")
    for work, our in ours.items():
        their, ratio = theirs[work], theirs[work].wall / our.wall
        print(f"| {work} | {their.wall:.1f} | {our.wall:.1f} | {ratio:.1f}× | {their.cpu:.1f} | {our.cpu:.1f} |")
        if our.cpu > MOST_CAPTION_SECONDS if work == CAPTION else ratio < LEAST_RATIOS[work]:
            missed.append(f"{work}: the target is missed")
    sys.exit("\n".join(missed) or None)


if __name__ == "__main__":
    main()
