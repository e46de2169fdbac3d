"""Dominate the triangle with equally many rooks and bishops."""

from puzzletables.compiled.clock import work_seconds
from puzzletables.families.placements.mixed import rooks_and_bishops
from puzzletables.pipeline.run.jobs import Job, run_job
from puzzletables.storage.shards import write_shard


def main(job: Job) -> None:
    write_shard(job.path("shard"), [rooks_and_bishops(n) for n in job.settings], work_seconds())


run_job(main)
