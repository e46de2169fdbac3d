"""Write the `claims` table and the page of the audit."""

from puzzletables.pipeline.run.jobs import RESULTS, Job
from puzzletables.pipeline.run.ownership import run_step
from puzzletables.publish.audit.claims import write_audit


def main(job: Job) -> None:
    write_audit(RESULTS, job.resources, job.path("page"))


run_step(main)
