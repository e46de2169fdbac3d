"""Write the `conjectures` table."""

from puzzletables.pipeline.run.jobs import RESULTS, Job
from puzzletables.pipeline.run.ownership import run_step
from puzzletables.publish.formulas.guessing import write_conjectures


def main(_: Job) -> None:
    write_conjectures(RESULTS)


run_step(main)
