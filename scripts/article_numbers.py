"""Write the article's numbers for prose."""

from puzzletables.pipeline.records.as_results import article_source
from puzzletables.pipeline.run.jobs import RESULTS, Job, give_way
from puzzletables.pipeline.run.ownership import run_step
from puzzletables.publish.settings import ArticleSettings
from puzzletables.publish.tables.write import write_numbers


def main(job: Job) -> None:
    give_way()
    settings = ArticleSettings.model_validate(job.settings)
    results = article_source(settings.source, RESULTS, job.resources)
    write_numbers(results, job.resources, settings, job.path("latex").parent)


run_step(main)
