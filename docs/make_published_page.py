"""Rewrite the generated part of docs/reference/published.md from the published terms, the records and the default run.

    python docs/make_published_page.py [RESULTS]

default_run.json says which terms the default run has. Give the folder of a finished default run to renew it.
"""

import json
import sys
from collections import defaultdict
from collections.abc import Iterator
from itertools import count, takewhile
from pathlib import Path

from puzzletables.core.project import RESOURCES
from puzzletables.core.ranges import format_range, parse_range
from puzzletables.families.index import declared_sequences
from puzzletables.families.placements.sequences import COLUMNS, sequence_name
from puzzletables.families.results import read_table
from puzzletables.families.sets.sequences import sum_sequence
from puzzletables.reference.published import Entry, read_copies
from puzzletables.reference.record_tables import findings_of
from puzzletables.reference.records import Records, origin, read_folder

PAGE, DEFAULT_RUN = (Path(__file__).parent / name for name in ("reference/published.md", "default_run.json"))
MARK = "<!-- Below here, docs/make_published_page.py writes this page. -->\n"
SHORT = 60
"""The last index of an entry that counts in the totals."""


def default_run(results: Path) -> str:
    sides = read_table(results, "sequences").sort("name", "n").group_by("name", maintain_order=True).agg("n")
    return json.dumps({name: format_range(its) for name, its in sides.iter_rows()}, indent=0) + "\n"


def computed(records: Records) -> dict[str, set[int]]:
    found = defaultdict(set, {one.name: set(terms) for one, terms in findings_of(records).terms.items()})
    for name, sides in json.loads(DEFAULT_RUN.read_bytes()).items():
        found[name] |= set(parse_range([sides], 0, 10**6))
    return found


def seconds(records: Records) -> dict[tuple[str, int], float]:
    sets = (one for one in records["sets"] if "cpu_seconds" in one)
    found = {(sum_sequence(one["board"], one["piece"], one["kind"]).name, one["n"]): one["cpu_seconds"] for one in sets}
    for row in records["placements"]:
        for column in (column for column in COLUMNS if row[column] is not None):
            name = sequence_name(row["board"], row["piece"], row["problem"], column)
            found[name, row["n"]] = origin(row, column)["cpu_seconds"]
    return found


def our_end(entry: Entry, sides: set[int], least: int) -> int:
    """The last index up to which we have every term. Those below the `least` side are conventions."""
    first = next(index for index in count(entry.offset) if entry.step * index + entry.shift >= least)
    held = takewhile(lambda index: entry.step * index + entry.shift in sides, count(first))
    return max(held, default=entry.offset - 1)


def duration(spent: float | None) -> str:
    if spent is None:
        return ""
    return "< 1 s" if spent < 1 else f"{spent:.0f} s" if spent < 100 else f"{spent / 60:.0f} min"


def lines() -> Iterator[str]:
    records = read_folder(RESOURCES / "records")
    ours, spent, declared = computed(records), seconds(records), declared_sequences()
    entries = sorted((one for one in read_copies(RESOURCES) if one.cites_oeis), key=lambda one: (one.sequence, one.key))
    lists = [one for one in entries if not one.layout]
    end = {one.key: our_end(one, ours[one.sequence], declared[one.sequence].first) for one in lists}
    finite = [one for one in lists if not one.formula]
    short = [one for one in finite if one.last <= SHORT and one.in_oeis]
    reached = [one for one in short if end[one.key] >= one.last]
    past = sum(end[one.key] > one.last for one in short)
    yield from ("", "## Totals", "")
    yield f"In all, {len({one.key[:7] for one in entries})} entries are linked."
    yield f"An entry is *short* if it has no formula and ends by index {SHORT}."
    yield f"We reach the end of {len(reached)} of the {len(short)} short entries, and go past it in {past}."
    for title, chosen in {
        "Short entries where we trail": [one for one in short if one not in reached],
        "Short entries whose end we reach": reached,
        "Long entries, and parts of entries": [one for one in finite if one not in short],
        "Entries with a formula": [one for one in lists if one.formula],
    }.items():
        yield from (
            "",
            f"## {title}",
            "",
            "| Entry | Sequence | Published | Ours | CPU time |",
            "|---|---|--:|--:|--:|",
        )
        for one in chosen:
            last = end[one.key] if one.formula else min(end[one.key], one.last)
            time = duration(spent.get((one.sequence, one.step * last + one.shift))) * (last >= one.offset)
            ends = "every index" if one.formula else one.last, end[one.key] if last >= one.offset else "none"
            yield f"| {one.key} | `{one.sequence}` | {ends[0]} | {ends[1]} | {time} |"
    yield from (
        "",
        "## Tables over m×n",
        "",
        "| Entry | Sequence | Published terms | Of those, ours |",
        "|---|---|--:|--:|",
    )
    for table in (one for one in entries if one.layout):
        held = [n in ours[line.sequence] for line in table.lines() for n in range(1, line.last + 1)]
        yield f"| {table.key} | `{table.sequence}` | {len(held)}{', and a formula' * table.formula} | {sum(held)} |"


def page() -> str:
    return PAGE.read_text(encoding="utf-8").partition(MARK)[0] + MARK + "\n".join(lines()) + "\n"


if __name__ == "__main__":
    if sys.argv[1:]:
        DEFAULT_RUN.write_text(default_run(Path(sys.argv[1])))
    PAGE.write_text(page(), encoding="utf-8")
