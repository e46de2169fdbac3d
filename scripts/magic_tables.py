"""Assemble the tables of magic squares from the shards."""

from collections import defaultdict

from puzzletables.families.findings import write_findings
from puzzletables.families.magic.settings import MagicSettings
from puzzletables.families.magic.tables import write_magic
from puzzletables.pipeline.run.jobs import RESULTS, Job
from puzzletables.pipeline.run.ownership import run_step


def main(job: Job) -> None:
    chances: dict[int, list[float]] = defaultdict(list)
    for part in sorted(job.payloads("replicas"), key=lambda part: part["first"]):
        chances[part["n"]] += part["chances"]
    series = {n: int(count) for part in job.payloads("series") for n, count in part}
    settings = MagicSettings.model_validate(job.settings)
    write_findings(job.path("findings"), write_magic(RESULTS, settings, job.payloads("counts"), series, chances))


run_step(main)
