"""Write the article's numbers for prose."""

from puzzletables.pipeline.records.as_results import article_source
from puzzletables.pipeline.run.jobs import RESULTS, Job, give_way
from puzzletables.pipeline.run.ownership import run_step
from puzzletables.pipeline.run.parts import doing_parts
from puzzletables.publish.settings import ArticleSettings
from puzzletables.publish.tables.write import write_numbers


def main(job: Job) -> None:
    give_way()
    settings = ArticleSettings.model_validate(job.settings)
    results = article_source(settings.source, RESULTS, job.resources)
    with doing_parts(job) as do:
        write_numbers(results, job.resources, settings, job.path("latex").parent, do)


run_step(main)
