"""Write the report's sequences and boards."""

from puzzletables.pipeline.records.as_results import article_source
from puzzletables.pipeline.run.jobs import RESULTS, Job
from puzzletables.pipeline.run.ownership import run_step
from puzzletables.publish.report.catalogue import catalogue
from puzzletables.storage.shards import write_sealed


def main(job: Job) -> None:
    results = article_source(job.text("source"), RESULTS, job.resources)
    write_sealed(job.path("catalogue"), catalogue(results, job.resources))


run_step(main)
