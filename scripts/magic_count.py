"""Count one shard of the magic and semi-magic squares of an order."""

from puzzletables.compiled.clock import work_seconds
from puzzletables.families.magic.by_series import count_by_series
from puzzletables.pipeline.run.jobs import Job, run_job
from puzzletables.storage.shards import write_shard


def main(job: Job) -> None:
    totals = count_by_series(job.number("order"), job.number("part") - 1, job.number("parts"))
    write_shard(job.path("shard"), totals, work_seconds())


run_job(main)
