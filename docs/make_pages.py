"""Rewrite the generated parts of the manual from the code, the records and the published terms.

    python docs/make_pages.py [RESULTS]

A generated part stands between `<!-- generated: NAME -->` and `<!-- end -->`, and the function NAME below writes it.
default_run.json says which terms the default run has. Give the folder of a finished default run to renew it.
"""

import argparse
import ast
import inspect
import json
import math
import re
import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import count, takewhile
from pathlib import Path
from typing import Any, get_args

import polars as pl
from pydantic import BeforeValidator
from pydantic.fields import FieldInfo

import puzzletables
from puzzletables.cli import _parser, running
from puzzletables.core.project import RESOURCES
from puzzletables.core.ranges import format_range, parse_range
from puzzletables.core.settings import Section
from puzzletables.engine.rows import PlacementRow
from puzzletables.families.index import TABLES, declared_sequences
from puzzletables.families.placements.sequences import COLUMNS, sequence_name
from puzzletables.families.results import read_table
from puzzletables.families.sets.sequences import sum_sequence
from puzzletables.pipeline.config.layers import Settings
from puzzletables.pipeline.reproducing import Reproduction, Term
from puzzletables.publish.puzzles import Puzzle
from puzzletables.reference.published import Entry, read_copies
from puzzletables.reference.record_tables import findings_of
from puzzletables.reference.records import Records, origin, read_folder
from puzzletables.verify.judging import Judgement

DOCS = Path(__file__).parent
README, DEFAULT_RUN = DOCS.parent / "README.md", DOCS / "default_run.json"
PART = re.compile(r"(?s)(<!-- generated: (\w+) ?(\S*) -->\n)(.*?)(<!-- end -->)")
PAGES = [one for one in (README, *DOCS.glob("reference/*.md")) if PART.search(one.read_text("utf-8"))]
SHORT = 60
"""The last index of an entry that counts in the totals."""


def table(headings: str, rows: Iterable[Iterable[object]]) -> Iterator[str]:
    yield from (f"| {headings} |", "|---" * len(headings.split("|")) + "|")
    yield from ("| " + " | ".join(str(cell).replace("|", "\\|") for cell in row) + " |" for row in rows)


def rows_in(text: str) -> dict[str, list[str]]:
    """The rows of a table that is being rewritten, by their first cell. Some of their cells are written by hand."""
    rows = [[cell.strip() for cell in line.strip("|").split("|")] for line in text.splitlines() if line]
    return {row[0].strip("`"): row[1:] for row in rows[2:]}


# The commands, from the argument parser


def _argument(action: argparse.Action) -> tuple[str, str]:
    value = "" if action.nargs == 0 else action.metavar or "|".join(action.choices or ())
    words = [*action.option_strings, value, "..." * (action.nargs in ("+", "*"))]
    return f"`{' '.join(filter(None, words))}`", (action.help or "") % vars(action)


def _commands(parser: argparse.ArgumentParser, path: str, purpose: str) -> Iterator[str]:
    actions = [one for one in parser._actions if one.dest != "help"]
    if groups := [one for one in actions if isinstance(one, argparse._SubParsersAction)]:
        for one in groups[0]._choices_actions:
            yield from _commands(groups[0].choices[one.dest], f"{path} {one.dest}", one.help)
        return
    yield from (f"## `{path}`", "", f"{purpose[0].upper()}{purpose[1:]}.", "")
    if path == "puzzletables run":
        yield from ("```text", running.HELP, "```", "")
        return
    words = [(one, _argument(one)[0].strip("`")) for one in actions if not one.option_strings]
    plain = [path, *(f"[{word}]" if one.nargs in ("?", "*") else word for one, word in words)]
    usage = parser.usage or " ".join(plain + ["[options]"] * (len(words) < len(actions)))
    yield from ("```text", *(line.strip() for line in (usage % {"prog": path}).splitlines()), "```", "")
    if explained := [_argument(one) for one in actions if one.help]:
        yield from (*table("Argument | Meaning", explained), "")


def commands(*_: str) -> Iterator[str]:
    return _commands(_parser(), "puzzletables", "")


# The Python names, from their signatures and docstrings


def functions(*_: str) -> Iterator[str]:
    for name in puzzletables.__all__:
        if inspect.isfunction(function := getattr(puzzletables, name)):
            signature = inspect.signature(function)
            bare = inspect.Signature([one.replace(annotation=one.empty) for one in signature.parameters.values()])
            yield from (f"### `{name}`", "", "```text", f"{name}{bare} -> {signature.return_annotation}", "```", "")
            yield from (inspect.getdoc(function), "")


def _attributes(body: list[ast.stmt]) -> Iterator[tuple[str, str, str]]:
    for one, following in zip(body, [*body[1:], None], strict=True):
        said = following.value.value if isinstance(following, ast.Expr) else ""
        if isinstance(one, ast.AnnAssign):
            yield f"`{one.target.id}`", f"`{ast.unparse(one.annotation)}`", said
        elif isinstance(one, ast.Assign):
            yield f"`{one.targets[0].id}`", f"`{type(one.value.value).__name__}`", said
        elif isinstance(one, ast.FunctionDef) and one.decorator_list:
            yield f"`{one.name}`", f"`{ast.unparse(one.returns)}`", ast.get_docstring(one) or ""


def answers(*_: str) -> Iterator[str]:
    for kind in (PlacementRow, Judgement, Puzzle, Reproduction, Term):
        source = ast.parse(inspect.getsource(kind)).body[0]
        yield from (f"### `{kind.__name__}`", "", ast.get_docstring(source) or "One term of a `Reproduction`.", "")
        yield from (*table("Attribute | Type | Note", _attributes(source.body)), "")


# The config, from the settings


def _inside(annotation: Any) -> Iterator[Any]:
    yield annotation
    for part in get_args(annotation):
        yield from _inside(part)


def _limits(field: FieldInfo) -> Iterator[str]:
    if field.annotation is bool:
        yield "`true`, `false`"
    for one in (*field.metadata, *_inside(field.annotation)):
        if isinstance(one, BeforeValidator):
            maker, held = one.func.__qualname__.partition(".")[0], inspect.getclosurevars(one.func).nonlocals
            if maker == "one_of":
                yield ", ".join(f"`{choice}`" for choice in held["choices"])
            elif maker == "text":
                yield f"text of up to {held['longest']:,} characters"
            elif maker == "items":
                yield "a list" + f" of up to {held['most']}" * math.isfinite(held["most"])
            elif maker in ("number", "within") and math.isfinite(held["most"]):
                yield "a range within " * (maker == "within") + f"{held['least']:,} to {held['most']:,}"


def _keys(section: type[Section], prefix: str = "") -> Iterator[tuple[str, FieldInfo]]:
    """NAME stands for a name that the user chooses, and ENTRY for a board, a piece and a problem or a kind."""
    extra = FieldInfo(annotation=section.__annotations__.get("__pydantic_extra__"))
    for key, field in [*section.model_fields.items(), *[("ENTRY", extra)] * (extra.annotation is not None)]:
        parts = list(_inside(field.annotation))
        if below := [one for one in parts if type(one) is type(Section) and issubclass(one, Section)]:
            named = key != "ENTRY" and getattr(parts[0], "__origin__", None) is dict
            yield from _keys(below[0], f"{prefix}{key}." + "NAME." * named)
        else:
            yield prefix + key, field


def _default(field: FieldInfo) -> str:
    if field.is_required():
        return "required"
    value = field.get_default(call_default_factory=True)
    values = [] if value in (None, {}) else value if isinstance(value, list) else [value]
    return ", ".join(f"`{str(one).lower()}`" for one in values)


def keys(section: str, text: str) -> Iterator[str]:
    """The meanings are written in the page itself."""
    written = rows_in(text)
    rows = [
        (f"`{key}`", written.get(key, ["TODO"])[0], ": ".join(_limits(field)), _default(field))
        for key, field in _keys(Settings.model_fields[section].annotation)
    ]
    return table(f"Key of `{section}` | Meaning | Values | Default", rows)


# The tables, from their schemas


def _type_name(dtype: pl.DataType) -> str:
    if isinstance(dtype, pl.List):
        return f"list of {_type_name(dtype.inner)}"
    if isinstance(dtype, pl.Struct):
        return "{" + ", ".join(field.name for field in dtype.fields) + "}"
    return str(dtype)


def tables(*_: str) -> Iterator[str]:
    shown: dict[tuple, str] = {}
    for one in TABLES.values():
        yield from (f"## `{one.name}`", "")
        if (first := shown.setdefault(one.columns, one.name)) != one.name:
            yield from (f"{one.description}. It has the columns of `{first}`.", "")
            continue
        yield from (f"{one.description}. One row per {', '.join(f'`{name}`' for name in one.key)}.", "")
        columns = ((f"`{c.name}`", _type_name(one.schema[c.name]), c.description) for c in one.columns)
        yield from (*table("Column | Type | Meaning", columns), "")


# How far we go, from the records, the default run and the published terms


def default_run(results: Path) -> str:
    sides = read_table(results, "sequences").sort("name", "n").group_by("name", maintain_order=True).agg("n")
    return json.dumps({name: format_range(its) for name, its in sides.iter_rows()}, indent=0) + "\n"


@cache
def shipped() -> Records:
    return read_folder(RESOURCES / "records")


@cache
def computed() -> dict[str, set[int]]:
    found = defaultdict(set, {one.name: set(terms) for one, terms in findings_of(shipped()).terms.items()})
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


@cache
def linked() -> tuple[list[Entry], dict[str, int]]:
    """The entries of the OEIS, and our end in each that is not a table."""
    entries = sorted((one for one in read_copies(RESOURCES) if one.cites_oeis), key=lambda one: (one.sequence, one.key))
    lists, declared = [one for one in entries if not one.layout], declared_sequences()
    return entries, {one.key: our_end(one, computed()[one.sequence], declared[one.sequence].first) for one in lists}


def is_short(entry: Entry) -> bool:
    return entry.in_oeis and entry.last <= SHORT and not (entry.layout or entry.formula)


def totals(*_: str) -> Iterator[str]:
    entries, end = linked()
    leads = [end[one.key] - one.last for one in entries if is_short(one)]
    ahead, behind = sum(lead > 0 for lead in leads), sum(lead < 0 for lead in leads)
    yield f"Our sequences are linked to {len({one.key[:7] for one in entries})} entries of the OEIS."
    yield f"Of these, {len(leads)} have no formula and end by index {SHORT}."
    yield f"We go further than {ahead} of them, as far as {leads.count(0)}, and less far than {behind}."


def published(*_: str) -> Iterator[str]:
    (entries, end), ours, spent = linked(), computed(), seconds(shipped())
    lists = [one for one in entries if not one.layout]
    for title, chosen in {
        "Short entries where we trail": [one for one in lists if is_short(one) and end[one.key] < one.last],
        "Short entries whose end we reach": [one for one in lists if is_short(one) and end[one.key] >= one.last],
        "Long entries, and parts of entries": [one for one in lists if not (is_short(one) or one.formula)],
        "Entries with a formula": [one for one in lists if one.formula],
    }.items():
        yield from (f"## {title}", "", "| Entry | Sequence | Published | Ours | CPU time |", "|---|---|--:|--:|--:|")
        for one in chosen:
            last = end[one.key] if one.formula else min(end[one.key], one.last)
            time = duration(spent.get((one.sequence, one.step * last + one.shift))) * (last >= one.offset)
            ends = "every index" if one.formula else one.last, end[one.key] if last >= one.offset else "none"
            yield f"| {one.key} | `{one.sequence}` | {ends[0]} | {ends[1]} | {time} |"
        yield ""
    yield from (
        "## Tables over m×n",
        "",
        "| Entry | Sequence | Published terms | Of those, ours |",
        "|---|---|--:|--:|",
    )
    for one in (one for one in entries if one.layout):
        held = [n in ours[line.sequence] for line in one.lines for n in range(1, line.last + 1)]
        yield f"| {one.key} | `{one.sequence}` | {len(held)}{', and a formula' * one.formula} | {sum(held)} |"


def _sides(sides: Iterable[int]) -> str:
    """Four or more sides at a step of two are named by their ends."""
    spans, words = format_range(sorted(sides)).split(", "), []
    while spans:
        run = 0
        while run < len(spans) and spans[run].isdigit() and int(spans[run]) == int(spans[0]) + 2 * run:
            run += 1
        taken = run if run > 3 else 1
        words.append(f"{spans[0]}, {spans[1]}, …, {spans[taken - 1]}" if taken > 1 else spans[0].replace("-", "–"))
        spans = spans[taken:]
    return ", ".join(words)


def reach(_: str, text: str) -> Iterator[str]:
    """The sequences, what they are and how far they are published are written in the page itself."""
    grades, run = puzzletables.load("term_grades", puzzletables.RECORDS), json.loads(DEFAULT_RUN.read_bytes())
    rows = (
        (
            f"`{name}`",
            *written[:2],
            _sides(parse_range([run[name]], 0, 10**6)),
            _sides(grades.filter(name=name)["n"]),
            _sides(grades.filter(name=name, grade="certified")["n"]),
        )
        for name, written in rows_in(text).items()
    )
    return table("Sequence | Term n | Published | Default run | Records | Certified records", rows)


WRITERS = {one.__name__: one for one in (commands, functions, answers, keys, tables, totals, published, reach)}


def renewed(page: Path) -> str:
    def part(found: re.Match[str]) -> str:
        start, writer, argument, text, end = found.groups()
        return "\n".join([start, "\n".join(WRITERS[writer](argument, text)).strip(), "", end])

    return PART.sub(part, page.read_text(encoding="utf-8"))


if __name__ == "__main__":
    if sys.argv[1:]:
        DEFAULT_RUN.write_text(default_run(Path(sys.argv[1])))
    for page in PAGES:
        page.write_text(renewed(page), encoding="utf-8")
