"""Write the one-page report."""

from puzzletables.pipeline.records.as_results import article_source
from puzzletables.pipeline.run.jobs import RESULTS, Job
from puzzletables.pipeline.run.ownership import run_step
from puzzletables.publish.report.page import write_report
from puzzletables.publish.settings import ArticleSettings
from puzzletables.storage.shards import read_sealed


def main(job: Job) -> None:
    settings = ArticleSettings.model_validate(job.settings)
    results = article_source(settings.source, RESULTS, job.resources)
    catalogue, figures = read_sealed(job.path("catalogue")), job.path("captions").parent
    write_report(results, job.resources, settings, catalogue, figures, job.path("report"))


run_step(main)
