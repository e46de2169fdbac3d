"""Write the `conjectures` table."""

from puzzletables.pipeline.run.jobs import RESULTS, Job
from puzzletables.pipeline.run.ownership import run_step
from puzzletables.pipeline.run.parts import doing_parts
from puzzletables.publish.formulas.guessing import write_conjectures


def main(job: Job) -> None:
    with doing_parts(job) as do:
        write_conjectures(RESULTS, do)


run_step(main)
