"""Write the b-files and their summary."""

from puzzletables.pipeline.run.jobs import RESULTS, Job, give_way
from puzzletables.pipeline.run.ownership import run_step
from puzzletables.publish.oeis.bfiles import bfiles
from puzzletables.storage.files import write_folder


def main(job: Job) -> None:
    give_way()
    write_folder(job.path("folder"), bfiles(RESULTS, job.resources).items(), job.only)


run_step(main)
