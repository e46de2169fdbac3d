"""Assemble the placement tables from the shards."""

from itertools import chain

from puzzletables.engine.tasks import attempt_from
from puzzletables.families.findings import write_findings
from puzzletables.families.placements.tables import open_rows, write_placements
from puzzletables.pipeline.run.jobs import RESULTS, Job
from puzzletables.pipeline.run.ownership import run_step
from puzzletables.storage.shards import left_open_by


def main(job: Job) -> None:
    attempts = [attempt_from(one) for payload in job.payloads("shards") for one in payload]
    covered, mixed = (chain(*job.payloads(name)) for name in ("coverage", "mixed"))
    write_findings(job.path("findings"), write_placements(RESULTS, attempts, job.number("solutions"), covered, mixed))
    for notice in open_rows(attempts):
        print(notice)
    for case in chain(*map(left_open_by, job.paths("coverage"))):
        print(f"{case} is left out: its time budget ran out")


run_step(main)
