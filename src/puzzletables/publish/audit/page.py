"""The audit as a page of Markdown."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

_MEANINGS = {
    "wrong": "The run has a counterexample",
    "qualified": "True in part or under one reading, or a guess that its author doubted",
    "not reproduced": "We get another figure, but the source may count something else",
    "holds": "The run agrees, as far as it goes",
    "solved": "A task, for which the run has a solution",
    "not computed": "The configured range is too short, or a row is still open",
}
INTRODUCTION = """\
These texts posed the questions that this project computes, and we are indebted to their authors. Each statement is our
paraphrase, and each verdict is computed from this run. A cell is (row, column), counted from 0 at the top left or the
apex. Up to symmetry, placements that a rotation or reflection turns into each other count as one."""


def label_of(row: Mapping[str, str]) -> str:
    """What a claim is listed under, and so counted under."""
    return "solved" if (row["kind"], row["verdict"]) == ("task", "holds") else row["verdict"].replace("_", " ")


def tally(rows: Iterable[Mapping[str, str]]) -> list[tuple[str, int, str]]:
    """Each label, with the number of its claims and its meaning."""
    counts = Counter(map(label_of, rows))
    return [(one, counts[one], meaning) for one, meaning in _MEANINGS.items()]


def _plain(text: str) -> str:
    return re.sub(r"([\\`*_<|\[])", r"\\\1", text)


def _table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [header, ["---"] * len(header), *rows]
    return "\n".join("| " + " | ".join(_plain(str(cell)) for cell in line) + " |" for line in lines)


def _entry(row: Mapping[str, str]) -> str:
    heading = label_of(row).capitalize() + ", an editorial note" * (row["kind"] == "editorial")
    lines = [f"- **{heading}.** {_plain(row['stated'])}", f"  - *Computed:* {_plain(row['computed'])}"]
    return "\n".join([*lines, f"  - *Note:* {_plain(row['note'])}"] if row["note"] else lines)


def _section(row: Mapping[str, str]) -> str:
    if row["kind"] == "task":
        return "Answers to the tasks"
    return {"holds": "Statements that hold", "not_computed": "Not computed"}.get(row["verdict"], "Corrections")


def page(
    rows: Sequence[Mapping[str, str]], citations: Mapping[str, str], triples: Sequence[tuple[int, int, str]]
) -> str:
    sources = "\n".join(f"- **{source}**: {_plain(citation)}" for source, citation in citations.items())
    blocks = ["# Audit of the sources", INTRODUCTION, sources, _table(("Verdict", "Claims", "Meaning"), tally(rows))]
    for section in ("Corrections", "Statements that hold", "Not computed", "Answers to the tasks"):
        if its_rows := [row for row in rows if _section(row) == section]:
            blocks.append(f"## {section}")
        for source in dict.fromkeys(row["source"] for row in its_rows):
            blocks += f"### {source}", "\n".join(_entry(row) for row in its_rows if row["source"] == source)
    if triples:
        blocks += [
            "### The least side for each x of task 1",
            "These are the first; the table `triple_distances` has every x up to the largest configured side.",
            _table(("x", "Least side", "Offsets"), triples),
        ]
    return "\n\n".join(blocks) + "\n"
