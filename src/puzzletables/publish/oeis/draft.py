"""What a contributor pastes into the OEIS's form, for a new entry or for a change to one."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import accumulate, groupby
from pathlib import Path

from puzzletables.core.boards import Board, Cell, board_named
from puzzletables.core.errors import InputError, spelt
from puzzletables.core.pieces import piece_named
from puzzletables.core.ranges import format_range
from puzzletables.core.sequence import Terms
from puzzletables.families.index import declared_sequences
from puzzletables.families.placements.schema import PLACEMENTS
from puzzletables.families.results import read_sequence, read_table
from puzzletables.publish.oeis.bfiles import (
    FEWEST_TERMS,
    consecutive,
    correction,
    entry_bfile,
    in_ascii,
    occurrences,
    own_bfile,
    printed_elsewhere,
)
from puzzletables.publish.oeis.rectangles import Rectangles, read_rectangles
from puzzletables.publish.positions import cells_of
from puzzletables.publish.wording import remarks, theorems
from puzzletables.reference.naming import a_number, resolve_sequence
from puzzletables.reference.published import ATTRIBUTION, Entry, editions, read_copies, read_published, read_refreshed
from puzzletables.verify.tables.grades import GRADES, read_grades

Draw = Callable[[Board, int, Mapping[Cell, str]], str]
Example = Callable[[Mapping[int, int]], list[str]]

_DATA_WIDTH = 260  # characters, by the OEIS's Style Sheet
_BEST_EXAMPLE = 8  # a side, as is the next
_LARGEST_EXAMPLE = 30
_SIGNATURE = "~~~~"  # the OEIS puts the contributor's name and the date here
_RULES = (
    "The prose of this draft is a machine's, and must be rewritten in your own words. You answer for what you submit.",
    "Read the OEIS's rules on submissions first: https://oeis.org/wiki/Style_Sheet, https://oeis.org/Submit.html",
    'and "Use of AI for OEIS Submissions", https://oeis.org/wiki/Use_of_AI_for_OEIS_Submissions',
)
_MEANINGS = {
    "certified": "a witness, and a certificate or a theorem",
    "confirmed": "a second method or a published term agrees",
    "computed": "one computation",
}


def _field(name: str, *lines: str) -> Iterator[str]:
    if lines:
        yield from ("", name, *lines)


def _data(values: Sequence[int], fewest: int) -> str:
    fitting = sum(width - 2 <= _DATA_WIDTH for width in accumulate(len(str(value)) + 2 for value in values))
    return ", ".join(map(str, values[: max(fitting, fewest)]))


def _spelt_out(terms: Terms, indices: Iterable[int]) -> str:
    return ", ".join(f"a({index}) = {terms[index]}" for index in indices)


def _example(name: str, results: Path, draw: Draw, indices: Mapping[int, int]) -> list[str]:
    """A witness on a board that is small enough to read. `indices` has the draft's index for each n that will do."""
    declared = declared_sequences()
    source = declared[name].source if name in declared else None
    if not source or source.table != PLACEMENTS.name:
        return []
    rows = {row["n"]: row for row in read_table(results, source.table).filter(**source.where).to_dicts()}
    sides = [
        n for n in indices if n <= _LARGEST_EXAMPLE and n in rows and rows[n]["witness"] and rows[n][source.column]
    ]
    if not sides:
        return []
    row = rows[n := max((n for n in sides if n <= _BEST_EXAMPLE), default=min(sides))]
    board, piece = board_named(row["board"]), piece_named(row["piece"])
    where = in_ascii(re.sub(r"\bn\b", str(n), board.title).replace("×", " X "))
    said = f"a({indices[n]}) = {row[source.column]}. One such placement on the {where} ({piece.letter} = {piece.name}):"
    return [said, draw(board, n, dict.fromkeys(cells_of(row["witness"]), piece.letter))]


def _new_entry(name: str, title: str, terms: Terms, entries: Sequence[Entry], example: Example) -> Iterator[str]:
    run = consecutive(terms, min(terms))
    values = [terms[n] for n in run]
    yield "No entry of its own is linked to this sequence. Search the OEIS for its terms before you submit it."
    yield from occurrences(read_refreshed().candidates.get(name))
    yield from printed_elsewhere(entries, terms)
    if related := [one for one in entries if one.cites_oeis]:
        yield f"Some of its terms are in {editions(related)}."
    if name[0].isdigit():
        yield "If the OEIS has these boards as a table, extend that instead: give its A-number to this command."
    if len(run) < FEWEST_TERMS:
        yield f"The OEIS asks for at least {FEWEST_TERMS} consecutive terms."
    yield from _field("NAME", in_ascii(title).removesuffix(".") + ".")
    yield from _field("DATA", _data(values, FEWEST_TERMS))
    # The offset's second number is the place, from 1, of the first term that exceeds 1 in size.
    yield from _field("OFFSET", f"{run[0]},{next((i for i, value in enumerate(values, start=1) if abs(value) > 1), 1)}")
    if apart := [n for n in terms if n > run[-1]]:  # DATA and a b-file allow no gap
        yield from _field("COMMENTS", _spelt_out(terms, apart) + ".")
    yield from _field("FORMULA", *theorems(name))
    yield from _field("EXAMPLE", *example({n: n for n in terms}))
    yield from _field("B-FILE", *own_bfile(name, title, terms))


def _giver(entry: Entry, others: Sequence[Entry], n: int) -> str | None:
    """Whom a term that the entry does not list is owed to, or None if it is ours."""
    other = next((one for one in others if one.covers(n)), None)
    if other is None:
        return None
    if other.key.startswith(entry.key):
        return f"{other.part.replace('its ', 'the ')} of this entry"
    return other.key[:7] if other.cites_oeis else in_ascii(other.credit)


def _extensions(further: Iterable[int], givers: Mapping[int, str | None]) -> Iterator[str]:
    for giver, run in groupby(further, key=givers.__getitem__):
        indices = list(run)
        added = "-".join(dict.fromkeys(f"a({index})" for index in (indices[0], indices[-1])))
        yield f"{added} from {_SIGNATURE}" if giver is None else f"{added} from {giver}, added by {_SIGNATURE}"


def _change(entry: Entry, ours: Terms, others: Sequence[Entry], example: Example) -> Iterator[str]:
    """Only the fields that change. From here on, terms go by the entry's index."""
    terms, sides = entry.by_index(ours), entry.by_index({n: n for n in ours})
    published = dict(enumerate(entry.terms, start=entry.offset))
    differing = [index for index, value in terms.items() if published.get(index, value) != value]
    corrected = [index for index in differing if index in entry.disputed]
    unlisted = [] if entry.formula else [index for index in terms if index > entry.last]
    givers = {index: _giver(entry, others, sides[index]) for index in [*corrected, *unlisted]}
    further = consecutive(terms, entry.last + 1) if unlisted else []
    new = [index for index in unlisted if givers[index] is None]

    yield f"The entry is {entry.edition}, which ends at a({entry.last}). Read the live entry: it may have grown."
    if entry.formula:
        yield "A known formula or rule gives every term, so none of ours is new."
    elif not new:
        yield "None of our terms is new."
    for edition in dict.fromkeys(other.edition for other in others if other.cites_oeis):
        if known := [i for i in givers if any(one.covers(sides[i]) for one in others if one.edition == edition)]:
            yield f"Not new at n = {format_range(known)}: see {edition}."
    yield from printed_elsewhere(others, [sides[index] for index in givers])
    yield from remarks([entry, *others], ours)
    for index in sorted(set(differing) - set(corrected)):
        yield f"Settle this first: the entry has a({index}) = {published[index]}, and we have {terms[index]}."

    amended = published | {index: terms[index] for index in [*corrected, *further]}
    data = _data([*amended.values()], len(published))
    # Where an entry has a b-file, our copy does not say where its DATA ends.
    if not entry.known_to and data != _data(entry.terms, len(published)):
        yield from _field("DATA", data)
    if apart := [index for index in new if index not in further]:
        yield from _field("COMMENTS", f"{_spelt_out(terms, apart)}. - {_SIGNATURE}")
    yield from _field("FORMULA", *(f"{one} - {_SIGNATURE}" for one in theorems(entry.sequence) if not entry.formula))
    yield from _field("CORRECTION", *(correction(entry, index) for index in corrected))
    signed = [f"a({index}) corrected by {_SIGNATURE}" for index in corrected]
    yield from _field("EXTENSIONS", *signed, *_extensions(further, givers))
    if shown := example({sides[index]: index for index in new}):
        yield from _field("EXAMPLE", f"From {_SIGNATURE}: (Start)", *shown, "(End)")
    bfile = entry_bfile(entry, ours)
    ends = int(bfile[-1].split()[0]) if bfile else entry.offset - 1
    if ends > entry.last or (corrected and ends == entry.last):
        yield from _field("B-FILE", *bfile)
    elif further or corrected:
        yield from _field("B-FILE", f"None, since we lack a({ends + 1}) and ours would be shorter than the entry.")


def _change_of_table(entry: Entry, table: Rectangles, results: Path, draw: Draw) -> Iterator[str]:
    """The table is a sequence in the entry's order, and each other source of a term is a list of that term alone."""
    terms = table.by_index()
    others = [
        replace(source, offset=index, terms=(term.value,), shift=0, step=1, known_to=0, formula=False, remarks=())
        for index, term in terms.items()
        for source in term.sources
        if index > entry.last
    ]

    def example(indices: Mapping[int, int]) -> list[str]:
        largest_first = sorted(indices, key=lambda index: terms[index].value, reverse=True)
        return next(filter(None, (_example(terms[i].name, results, draw, {terms[i].n: i}) for i in largest_first)), [])

    yield f"The entry lists a table, and n below is the index in that list. It is made of {len(table.terms)} boards."
    yield from table.remarks
    yield from _change(entry, {index: term.value for index, term in terms.items()}, others, example)


def draft(given: str, results: Path, resources: Path, draw: Draw) -> Iterator[str]:
    """The lines of a draft. A sequence's name stands for its main entry, if it has one."""
    grades = read_grades(results, resources)
    for table in read_rectangles(results, resources, grades).values():
        if (entry := table.entry) and (a_number(given) == entry.key or spelt(given) == table.name.lower()):
            name, graded = table.name, {index: term.grade for index, term in table.by_index().items()}
            fields = _change_of_table(entry, table, results, draw)
            break
    else:
        for copy in read_copies(resources):
            if copy.key == a_number(given) and copy.sequence.startswith("Mxn_"):
                raise InputError(f"{copy.key} is our {copy.sequence}, and the run in {results} has none of its boards")
        name, _, _, entry = resolve_sequence(given, results, resources)
        terms, title = read_sequence(results, name), read_table(results, "sequences").filter(name=name)["title"][0]
        entries = [one for one in read_published(resources) if one.sequence == name]
        graded, example = {n: grades[name][n] for n in terms}, partial(_example, name, results, draw)
        if entry := entry or next((one for one in entries if one.in_oeis), None):
            graded = entry.by_index(graded)
            fields = _change(entry, terms, [one for one in entries if one != entry], example)
        else:
            fields = _new_entry(name, title, terms, entries, example)

    yield from (f"Draft for {name}.", *_RULES, ATTRIBUTION, *fields, "", "GRADES (for the editors)")
    for grade in GRADES:
        yield f"{grade} ({_MEANINGS[grade]}): {format_range(i for i in graded if graded[i] == grade) or 'none'}"
