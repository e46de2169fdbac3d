"""Making a report, and opening it in Debian's Chromium."""

from contextlib import contextmanager

from article_data import RESOURCES
from puzzletables.publish.figures.write import write_figures
from puzzletables.publish.report.catalogue import catalogue
from puzzletables.publish.report.page import write_report
from puzzletables.publish.settings import ArticleSettings

PHONE = {"viewport": {"width": 360, "height": 700}, "has_touch": True, "is_mobile": True}


def make_report(results, **article):
    settings = ArticleSettings(**article)
    write_figures(results, RESOURCES, settings, results / "figures")
    write_report(
        results, RESOURCES, settings, catalogue(results, RESOURCES), results / "figures", results / "report.html"
    )
    return results / "report.html"


@contextmanager
def opened(browser, report, address="", **options):
    """The page, offline. It must ask for nothing but itself, and log nothing."""
    with browser.new_page(offline=True, **options) as page:
        problems, requests = [], []
        page.on("console", lambda message: problems.append(message.text))
        page.on("pageerror", lambda error: problems.append(error))
        page.on("request", lambda request: requests.append(request.url))
        page.goto(report.as_uri() + address)
        yield page
    assert problems == []
    assert {url.partition("#")[0] for url in requests if not url.startswith("data:")} == {report.as_uri()}
