"""What came out of a run, in a few lines. It speaks only of what the run brought up to date or found so."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from puzzletables.pipeline.run.freshness import Plan
from puzzletables.storage.shards import left_open_by, read_sealed

_MOST_SHOWN = 8
_FOLDERS = {"certificates": "the certificate of ", "second": "the confirmation of "}


def listed(heading: str, lines: list[str]) -> Iterator[str]:
    yield heading
    yield from (f"  {line}" for line in lines[:_MOST_SHOWN])
    if len(lines) > _MOST_SHOWN:
        yield f"  and {len(lines) - _MOST_SHOWN} more"


def _unfinished(shards: Iterable[Path]) -> Iterator[str]:
    rows = dict.fromkeys(
        next((words for folder, words in _FOLDERS.items() if folder in path.parts), "") + row
        for path in shards
        for row in left_open_by(path)
    )
    if rows:
        yield from listed(f"Left open or left out, for want of time or memory ({len(rows)}):", list(rows))
    else:
        yield "No search was left open."


def summary(results: Path, plan: Plan) -> Iterator[str]:
    if plan.made:
        yield from read_sealed(results / "findings" / "overview.json")["lines"]
    yield from _unfinished(map(Path, plan.shards))
    has_report = "article_report" in plan.receipts
    yield f"Report: {(results / 'report.html').absolute()}" if has_report else f"Results: {results.absolute()}"
