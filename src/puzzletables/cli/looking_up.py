"""The commands that say which sequences there are, print them, and look for their formulas."""

import argparse
import json
import re
import sys
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Any

from puzzletables.cli.subject import add_language
from puzzletables.core.errors import InputError, choose, spelt
from puzzletables.core.main_tables import reading_order, standing
from puzzletables.core.project import RESOURCES
from puzzletables.core.ranges import format_range
from puzzletables.pipeline.records.as_results import RECORDS

if TYPE_CHECKING:
    import polars as pl

_MOST_SPANS = 4


def add_results_option(parser: argparse.ArgumentParser) -> None:
    """`--results DIR` or `--records`. Either way the folder is `Path(arguments.results)`."""
    source = parser.add_mutually_exclusive_group()
    source.add_argument("--results", metavar="DIR", type=Path, default=Path("results"), help="read DIR, not ./results")
    source.add_argument(
        "--records", dest="results", action="store_const", const=RECORDS, help="read the stored records, with no run"
    )


def _folder(arguments: argparse.Namespace) -> Path:
    results = Path(arguments.results)
    if not (results / "tables").is_dir():
        raise InputError(
            f"{results} holds no tables; pass --records, or compute them with `puzzletables run --cores 8`"
        )
    return results


def _sequences(arguments: argparse.Namespace) -> "pl.DataFrame":
    from puzzletables.families.results import read_table

    return read_table(_folder(arguments), "sequences")


def _span(sides: Iterable[int]) -> str:
    spans = format_range(sides).split(", ")
    return ", ".join(spans if len(spans) <= _MOST_SPANS else [*spans[: _MOST_SPANS - 1], "...", spans[-1]])


def _show(rows: Sequence[dict[str, Any]], places: Sequence[str], as_json: bool) -> None:
    """A line for each row of the catalogue, with the n that `places` has for it."""
    names, spans = max(len(row["name"]) for row in rows), max(map(len, places))
    for row, place in zip(rows, places, strict=True):
        line = f"{row['name']:{names}}  {row['oeis'] or '':7}  {place:{spans}}  {row['title']}"
        line += f"  [{row['grades']}]" if "grades" in row else ""
        print(json.dumps(row) if as_json else line)


def _list(arguments: argparse.Namespace) -> int:
    from puzzletables.families.placements.sequences import LONG_NAMES
    from puzzletables.families.results import catalogue_of
    from puzzletables.reference.published import read_published
    from puzzletables.verify.tables.grades import read_grades, summary

    sequences, words = _sequences(arguments), " ".join(arguments.words).split()
    aliases = [
        *LONG_NAMES.items(),
        *((one.key[:7], one.sequence) for one in read_published(RESOURCES) if one.cites_oeis),
    ]

    def matches(row: dict[str, Any]) -> bool:
        said = [row["name"], row["title"], *(alias for alias, name in aliases if name == row["name"])]
        return all(any(spelt(word) in spelt(one) for one in said) for word in words)

    if rows := list(filter(matches, catalogue_of(sequences).to_dicts())):
        sides = dict(sequences.group_by("name").agg("n").iter_rows())
        graded = dict(line.split(": ") for line in summary(read_grades(Path(arguments.results), RESOURCES)))
        rows = [row | {"grades": graded[row["name"]]} for row in rows]
        rows = rows if arguments.json else sorted(rows, key=lambda row: reading_order(row["name"]))
        _show(rows, [f"n = {_span(sides[row['name']])}" for row in rows], arguments.json)
    else:
        print("No sequence" + (" has all of these words." if words else " was computed."), file=sys.stderr)
    return 0


def _terms(typed: Iterable[str]) -> list[str]:
    """In decimal, as `sequences` has them. Brackets round the list and dots after it are passed over."""
    words = re.findall(r"[^\s,;]+", " ".join(typed).strip(" ()[]{}").removesuffix("...").removesuffix("…"))
    for word in words or [""]:
        if not re.fullmatch(r"-?[0-9]+", word):
            raise InputError(f"{word[:40]!r} is not a whole number; give terms such as 1,1,2,2,3")
    return [re.sub(r"^(-?)0+(?=[0-9])", r"\1", word) for word in words]


def _find(arguments: argparse.Namespace) -> int:
    from puzzletables.families.results import catalogue_of, occurrences

    terms, sequences = _terms(arguments.terms), _sequences(arguments)
    if not (starts := occurrences(sequences, terms)):
        print("No sequence has these consecutive terms.", file=sys.stderr)
        return 1
    rows = [row for row in catalogue_of(sequences).to_dicts() if row["name"] in starts]
    rows = [row | {"n": starts[row["name"]][0], "starts": starts[row["name"]]} for row in rows]
    rows.sort(key=lambda row: (0 if arguments.json else standing(row["name"]), row["n"]))
    _show(rows, [f"from n = {_span(row['starts'])}" for row in rows], arguments.json)
    return 0


def _table(arguments: argparse.Namespace) -> int:
    from puzzletables.publish.settings import FORMATS, TableEntry
    from puzzletables.publish.tables.write import RENDERERS, single_table

    render = RENDERERS[choose("format", FORMATS.get(spelt(arguments.format), arguments.format), RENDERERS)]
    table = single_table(_folder(arguments), RESOURCES, arguments.sequences, arguments.n, arguments.grades)
    sys.stdout.buffer.write(render(table, TableEntry.model_fields["width"].default).encode())
    if not table.rows:
        print("The table is empty.", file=sys.stderr)
    return int(not table.rows)


def _guess(arguments: argparse.Namespace) -> int:
    from puzzletables.publish.formulas.guessing import guess
    from puzzletables.publish.wording import theorems
    from puzzletables.reference.naming import resolve_sequence

    sequence = resolve_sequence(arguments.sequence, Path(arguments.results), RESOURCES)
    name, conjectures = sequence.entry.key if sequence.entry else sequence.name, guess(sequence.terms, sequence.name)
    if not conjectures:
        print(f"No formula predicts enough of the {len(sequence.terms)} terms of {name}.", file=sys.stderr)
    for one in conjectures:
        said = "".join(theorems(sequence.name, name)) or (
            f"Conjecture for {name}, n >= {one.holds_from}: {one.formula}\n"
            f"Fitted on {one.fitted} terms from n = {one.fitted_from}, it predicts the {one.predicted} that follow. "
            "That is no proof."
        )
        print(json.dumps({"name": name, **asdict(one)}) if arguments.json else said)
    return 0 if conjectures else 1


def add_commands(commands: argparse._SubParsersAction) -> None:
    table = commands.add_parser("table", help="print a table of sequences for an article; exit 1 if it is empty")
    table.add_argument("sequences", metavar="SEQUENCE", nargs="+", help="our name for it, or an A-number")
    table.add_argument("--n", metavar="RANGE", help="such as 1-30; by default every term")
    table.add_argument("--format", metavar="md|tex|typ|csv", default="md", help="by default md")
    table.add_argument("--grades", action="store_true", help="say whether each term is proved or confirmed")
    add_language(table)
    add_results_option(table)
    table.set_defaults(command=_table)
    listing = commands.add_parser("list", help="list the sequences, with their A-numbers, ranges and grades")
    listing.add_argument("words", metavar="WORDS", nargs="*", help="only those whose names or title hold all of these")
    listing.set_defaults(command=_list)
    find = commands.add_parser("find", help="say which sequences hold these consecutive terms; exit 1 if none")
    find.add_argument("terms", metavar="TERMS", nargs="+", help="such as 1,1,2,2,3 or 1 1 2 2 3")
    find.set_defaults(command=_find)
    for parser in (listing, find):
        add_results_option(parser)
        parser.add_argument("--json", action="store_true", help="print one JSON object a line")

    parser = commands.add_parser("guess", help="conjecture a formula or a recurrence for a sequence; exit 1 if none")
    parser.add_argument("sequence", metavar="SEQUENCE", help="our name for it, or an A-number")
    add_results_option(parser)
    parser.add_argument("--json", action="store_true", help="print one JSON object a line")
    parser.set_defaults(command=_guess)
