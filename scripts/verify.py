"""Run `puzzletables check` on the results, and write the grades. For a single file it takes the families at hand."""

import json
from dataclasses import asdict

from puzzletables.families.gathered import DERIVATIONS, GRADES, TERM_GRADES
from puzzletables.pipeline.run.jobs import RESULTS, Job
from puzzletables.pipeline.run.ownership import run_step
from puzzletables.pipeline.run.parts import doing_parts
from puzzletables.storage.files import write_file
from puzzletables.storage.parquet import write_table
from puzzletables.verify.tables.folder import Unpublished, check_results
from puzzletables.verify.tables.grades import derivation_rows, term_grade_frame


def main(job: Job) -> None:
    certificates = [] if job.only else json.loads(job.path("list").read_bytes())
    with doing_parts(job) as do:
        verdict = check_results(RESULTS, job.resources, Unpublished(certificates, bool(job.only)), do)
        verdict.require_passed()
    if job.only:
        return write_file(RESULTS / "findings" / job.only, "")
    write_table(RESULTS, GRADES, verdict.grades)
    write_table(RESULTS, TERM_GRADES, term_grade_frame(verdict.term_grades))
    write_table(RESULTS, DERIVATIONS, derivation_rows(verdict.derived))
    write_file(job.path("certificates"), json.dumps([asdict(one) for one in verdict.certificates], indent=1))
    write_file(job.path("unchecked"), json.dumps(verdict.unchecked, indent=1))


run_step(main)
