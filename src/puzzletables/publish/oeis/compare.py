"""`puzzletables compare`: a user's terms against those of a run."""

import json
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import pairwise
from pathlib import Path

from puzzletables.core.errors import InputError, spelt
from puzzletables.core.sequence import Terms
from puzzletables.families.index import TABLES, declared_sequences
from puzzletables.publish.language import LANGUAGES, speaking
from puzzletables.publish.oeis.bfiles import conventional_terms
from puzzletables.publish.oeis.term_cells import Reading, quoted
from puzzletables.publish.oeis.term_files import read_text
from puzzletables.publish.oeis.term_tables import Wanted
from puzzletables.publish.tables.columns import COMPANIONS, Column, declared_column
from puzzletables.publish.tables.model import configured_text
from puzzletables.publish.tables.reading import read_columns
from puzzletables.publish.tables.text import plain
from puzzletables.reference.naming import Resolved, resolve_sequence
from puzzletables.reference.published import Entry, read_published

_FURTHEST_SHIFT = 10
_FEWEST_FOR_A_SHIFT = 3
_MOST_LISTED = 8


def _our_terms(name: str, results: Path, resources: Path) -> Resolved:
    if spelt(name) not in COMPANIONS:
        return resolve_sequence(name, results, resources)
    column = read_columns(results, resources)[spelt(name)]
    terms = {n: int(value) for n, value in column.values.items() if isinstance(value, str)}
    if not terms:
        raise InputError(f"the run in {results} has no exact value of {column.name}")
    return Resolved(column.name, terms, 1 if column.index == "n" else min(terms), None)


def _printed_headings(column: Column, results: Path) -> list[list[str]]:
    """What heads the sequence in the run's own tables. A folder that does not say only leaves more to --column."""
    tables = {}
    with suppress(OSError, ValueError, KeyError, TypeError, AttributeError):
        article = json.loads((results / "provenance.json").read_bytes())["config"]["article"]
        tables = {name: dict(table["headings"].items()) for name, table in article["tables"].items()}
    typed = [(name, text) for name, table in tables.items() for key, text in table.items() if spelt(key) == column.name]
    configured, usual = [], []
    for language in LANGUAGES:
        with speaking(language):
            configured += [plain(configured_text(name, text)) for name, text in typed]
            usual.append(plain(column.heading))
    return [configured, usual]


def _wanted(name: str, column: str | None, results: Path, entries: dict[str, Entry]) -> Wanted:
    numbers = [entry.key for entry in entries.values() if entry.sequence == name]
    declared = declared_sequences().get(name)
    printed = _printed_headings(declared_column(declared) if declared else Column(name, ""), results)
    headings = [[name], numbers, *printed]
    if declared is None or (source := declared.source) is None:
        return Wanted(headings, column, {"name": name})
    where = {key: str(value) for key, value in source.where.items()}
    summed_over = TABLES[source.table].key if source.summed else ()
    return Wanted([*headings, [source.column]], column, {"name": name, **where}, summed_over)


def _shift_hint(theirs: Terms, ours: Terms) -> str:
    """The shift under which the most terms overlap and all of them agree."""

    def agreeing(shift: int) -> int:
        same = [ours[index + shift] == value for index, value in theirs.items() if index + shift in ours]
        return len(same) if all(same) else 0

    nearby = {*range(-_FURTHEST_SHIFT, _FURTHEST_SHIFT + 1), min(ours, default=0) - min(theirs)}
    shift = max(sorted(nearby, key=lambda shift: (abs(shift), shift)), key=agreeing)
    if agreeing(shift) < max(_FEWEST_FOR_A_SHIFT, min(len(theirs), len(ours)) // 2):
        return ""
    ours_at = f"n {'+' if shift > 0 else '-'} {abs(shift)}"
    return f"With a shift of {shift:+d} all {agreeing(shift)} overlapping terms agree: your a(n) is our a({ours_at})."


def _span(terms: Terms) -> str:
    return f"{min(terms)} to {max(terms)}" if terms else "none"


def _listed(parts: list[str]) -> str:
    more = f" and {len(parts) - _MOST_LISTED} more" if len(parts) > _MOST_LISTED else ""
    return ", ".join(parts[:_MOST_LISTED]) + more


def _spans(spans: Iterable[tuple[int, int]]) -> str:
    return _listed([f"{first} to {last}" if last > first else str(first) for first, last in spans])


def _runs(indices: set[int]) -> str:
    firsts, lasts = (sorted(i for i in indices if i + step not in indices) for step in (-1, 1))
    return _spans(zip(firsts, lasts, strict=True))


def _remarks(reading: Reading, given: dict[int, int | None], computed: Terms, conventional: Terms) -> Iterator[str]:
    """All that was chosen, passed over or not compared."""
    yield from reading.notes
    if passed := [f"line {number} ({quoted(text)})" for number, text in sorted(reading.passed_over.items())]:
        yield f"Passed over {_listed(passed)}."
    empty = {index for index, value in given.items() if value is None}
    if empty:
        yield f"{len(empty)} with no value, or no exact one, so not compared: at index {_runs(empty)}."
    if gaps := [(one + 1, later - 1) for one, later in pairwise(sorted(given)) if later > one + 1]:
        yield f"The file has a gap at index {_spans(gaps)}."
    valued = given.keys() - empty
    if beyond := valued - computed.keys() - conventional.keys():
        yield f"{len(beyond)} not compared, since we have no term at index {_runs(beyond)}."
    if copied := valued & conventional.keys():
        yield f"At index {_runs(copied)} our term is not computed, but the entry's own, by convention."


def compare_text(
    name: str, origin: str, text: str, column: str | None, results: Path, resources: Path
) -> tuple[bool, list[str]]:
    """Whether the terms agree, and the lines to print. An error names `origin` as the source of the text."""
    entries = {entry.key: entry for entry in read_published(resources) if entry.in_oeis}
    ours = _our_terms(name, results, resources)
    try:
        reading = read_text(text, _wanted(ours.name, column, results, entries))
    except InputError as error:
        raise InputError(f"{origin}: {error}") from None
    if (entry := entries.get(reading.entry or "")) and entry.sequence == ours.name:
        ours = _our_terms(entry.key, results, resources)
        reading.notes.append(f"The indices are those of {entry.key}.")

    read = {term.index if term.index is not None else i: term for i, term in enumerate(reading.terms, ours.first)}
    given = {index: term.value for index, term in read.items()}
    theirs = {index: value for index, value in given.items() if value is not None}
    conventional = conventional_terms(ours.entry) if ours.entry else {}
    known = {**conventional, **ours.terms}
    shared = {index: theirs[index] for index in sorted(theirs.keys() & known.keys())}
    differing = [index for index, value in shared.items() if value != known[index]]
    if not differing and shared.keys().isdisjoint(ours.terms):
        raise InputError(
            f"{origin}: line {read[min(theirs)].line}: no overlap: the file has the indices {_span(theirs)}, "
            f"and the run {_span(ours.terms)}. {_shift_hint(theirs, known)}".strip()
        )
    begins = min(read[index].line for index in theirs)
    overlap = f"{len(shared)} overlap with {name}, at indices {_span(shared)}"
    lines = [f"The file has {len(theirs)} terms, from line {begins}. {overlap}."]
    lines += _remarks(reading, given, ours.terms, conventional)
    if not differing:
        return True, [*lines, f"All {len(shared)} agree."]
    index = differing[0]
    lines.append(
        f"{len(differing)} differ. The first is at index {index} (line {read[index].line}): "
        f"the file has {theirs[index]}, and we have {known[index]}."
    )
    return False, [*lines, hint] if (hint := _shift_hint(theirs, known)) else lines
