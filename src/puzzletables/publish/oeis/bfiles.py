"""A b-file for each sequence, and a summary of what goes past the published terms."""

import unicodedata
from collections import defaultdict
from collections.abc import Collection, Container, Iterator, Mapping, Sequence
from itertools import count, takewhile
from pathlib import Path

from puzzletables.core.main_tables import reading_order, standing
from puzzletables.core.ranges import format_range
from puzzletables.core.sequence import Terms
from puzzletables.families.results import read_table
from puzzletables.publish.oeis.rectangles import Rectangles, Size, read_rectangles, spans
from puzzletables.publish.wording import remarks, theorems
from puzzletables.reference.published import ATTRIBUTION, Entry, editions, is_past, read_published, read_refreshed
from puzzletables.verify.tables.grades import GRADES, Grades, grades_of_this_run

Entries = Mapping[str, Sequence[Entry]]
Line = tuple[tuple[object, ...], tuple[str, ...]]
"""A line of the summary: what it is ranked by, and its cells."""

FEWEST_TERMS = 4  # of an entry, by the OEIS's Style Sheet
_MOST_SPELT_OUT = 100
_WORTH = {"certified": 5, "confirmed": 3, "computed": 1}  # of a term, in ranking the summary


def in_ascii(text: str) -> str:
    """On one line."""
    plain = text.translate({ord("−"): "-", ord("×"): "X", ord("≥"): ">=", ord("≤"): "<=", ord("²"): "^2", 176: " deg"})
    return " ".join(unicodedata.normalize("NFKD", plain).encode("ascii", "ignore").decode().split())


def _comment(text: str) -> str:
    return f"# {in_ascii(text)}"


def consecutive(terms: Container[int], first: int) -> list[int]:
    """The indices from the first up to a gap."""
    return list(takewhile(terms.__contains__, count(first)))


def _lines(terms: Terms, first: int) -> list[str]:
    return [f"{index} {terms[index]}" for index in consecutive(terms, first)]


def conventional_terms(entry: Entry) -> dict[int, int]:
    """An entry's terms for no board at all, by its index. We copy these."""
    return entry.by_index({n: term for n, term in entry.by_n().items() if n < 1})


def correction(entry: Entry, index: int) -> str:
    return f"The entry's a({index}) = {entry.terms[index - entry.offset]} needs correcting. {entry.disputed[index]}"


def entry_bfile(entry: Entry, terms: Terms) -> list[str]:
    """Empty if the run lacks the entry's first real term."""
    conventional = conventional_terms(entry)
    computed = _lines(entry.by_index(terms), entry.offset + len(conventional))
    if not computed:
        return []
    lines = [_comment(f"{entry.key}: {entry.title}"), _comment(f"Computed by puzzletables as {entry.sequence}.")]
    lines += map(_comment, [ATTRIBUTION, *theorems(entry.sequence)])
    if (last := entry.offset + len(conventional) + len(computed) - 1) < entry.last:
        lines.append(_comment(f"Shorter than the entry's own: this ends at a({last}), and that at a({entry.last})."))
    lines += [_comment(correction(entry, index)) for index in entry.disputed if index <= last]
    if conventional:
        which = ", ".join(f"a({index})" for index in conventional)
        lines.append(_comment(f"Not computed but taken from the entry, by convention: {which}."))
    return [*lines, *_lines(conventional, entry.offset), *computed]


def own_bfile(name: str, title: str, terms: Terms) -> list[str]:
    """For a sequence with no entry of its own."""
    return [*map(_comment, [f"{name}: {title}", *theorems(name)]), *_lines(terms, min(terms))]


def _past_the_impossible(values: Terms, totals: Terms) -> Terms:
    """A side with no placement has no value. So that it does not end a b-file, that starts after the last of them."""
    last = max((n for n, total in totals.items() if not total), default=0)
    return {n: value for n, value in values.items() if n > last} or values


def _graded(terms: Terms, grades: Mapping[int, str]) -> str:
    """The terms by grade: each with its value, unless they are many."""
    parts = []
    for grade in GRADES:
        sides = [n for n in sorted(terms) if grades[n] == grade]
        if sides:
            values = ": " + ", ".join(str(terms[n]) for n in sides) if len(terms) <= _MOST_SPELT_OUT else ""
            parts.append(f"**{grade}** at n = {format_range(sides)}{values}")
    return "; ".join(parts)


def printed_elsewhere(entries: Sequence[Entry], sides: Collection[int]) -> list[str]:
    """A sentence for each source outside the OEIS that has some of these terms, which are then not new."""
    printed: dict[str, list[int]] = defaultdict(list)
    for entry in entries:
        if not entry.cites_oeis:
            printed[entry.source] += filter(entry.covers, sides)
    return [f"Not new at n = {format_range(found)}: see {source}." for source, found in printed.items() if found]


def occurrences(numbers: Sequence[str] | None) -> list[str]:
    """What `oeis refresh` found by a sequence's terms, if it has looked."""
    if numbers:
        return [f"Its terms occur in {', '.join(numbers)}, which may be this sequence."]
    return [] if numbers is None else ["Not found in the OEIS by its terms."]


def _worth(name: str, grades: Sequence[str], is_minor: bool = False) -> tuple[object, ...]:
    return standing(name), is_minor, -sum(_WORTH[grade] for grade in grades), reading_order(name)


def _graded_boards(table: Rectangles, sizes: Sequence[Size]) -> str:
    return ". ".join(f"**{grade}** at {spans(held)}" for grade, held in table.by_grade(sizes).items())


def _grid(table: Rectangles) -> Iterator[str]:
    (across, down), new = table.grid(), set(table.new)
    shown = {size: f"**{term.value}**" if size in new else str(term.value) for size, term in table.terms.items()}
    yield f"\n### `{table.name}`\n\n{table.title}, with m across and n down. New terms are bold.\n"
    yield f"| n | {' | '.join(map(str, across))} |\n|--:|{'--:|' * len(across)}"
    yield from (f"| {n} | {' | '.join(shown.get((m, n), '') for m in across)} |" for n in down)


def _past(ours: Mapping[str, Terms], by_name: Entries, tables: Sequence[Rectangles], grades: Grades) -> Iterator[Line]:
    """Two names for the same terms of an entry, such as `n_queens_hexagon_total` and its long form, share a line."""
    names = defaultdict(list)
    for name, terms in ours.items():
        listed = [entry for entry in by_name[name] if entry.cites_oeis]
        if further := tuple((n, value) for n, value in terms.items() if is_past(listed, n)):
            names[editions(listed), further].append(name)
    for (edition, pairs), (name, *others) in names.items():
        notes = [entry.holding for entry in by_name[name] if entry.part] + printed_elsewhere(by_name[name], dict(pairs))
        notes += [
            *remarks(by_name[name], dict(pairs)),
            *theorems(name),
            *(f"Also named `{other}`." for other in others),
        ]
        worth = _worth(name, [grades[name][n] for n, _ in pairs if is_past(by_name[name], n)])
        yield worth, (edition, f"`{name}`", _graded(dict(pairs), grades[name]), " ".join(notes))
    for table in tables:
        if table.entry and table.further:
            cells = table.entry.edition, f"`{table.name}`", _graded_boards(table, table.further), " ".join(table.notes)
            yield _worth(table.name, [table.terms[size].grade for size in table.new]), cells


def _unlinked(ours: Mapping[str, Terms], by_name: Entries, grades: Grades) -> Iterator[Line]:
    candidates = read_refreshed().candidates
    for name, terms in ours.items():
        if not any(entry.cites_oeis for entry in by_name[name]):
            notes = printed_elsewhere(by_name[name], terms) + occurrences(candidates.get(name)) + [*theorems(name)]
            is_minor = name[0].isdigit() or not FEWEST_TERMS <= len(terms) < _MOST_SPELT_OUT
            worth = _worth(name, [grades[name][n] for n in terms], is_minor)
            yield worth, (f"`{name}`", _graded(terms, grades[name]), " ".join(notes))


def _summary(
    ours: Mapping[str, Terms], entries: Sequence[Entry], tables: Sequence[Rectangles], grades: Grades
) -> Iterator[str]:
    by_name = defaultdict(list)
    for entry in entries:
        by_name[entry.sequence].append(entry)
    rows = {row for table in tables if table.copy for row in table.rows if not any(e.in_oeis for e in by_name[row])}
    ours = {name: terms for name, terms in ours.items() if name not in rows}
    yield "# Terms for the OEIS"
    yield "\nHere n is our side, order or rank; a b-file has its entry's own index. Placements up to symmetry are"
    yield "called classes. A *certified* term is proved, by a witness with a certificate or theorem. Others are"
    yield "*confirmed* by a second method or a published term, or only *computed*. Each list has the six main tables"
    yield "first, and then goes by how many terms a sequence would add and how sure they are."
    yield ATTRIBUTION
    yield "\n## Past a published entry"
    yield "\nEntries with a known formula are left out. An entry may have grown since its date, so read it first."
    yield "\n| Entry | Sequence | Further terms | Note |\n|---|---|---|---|"
    yield from (f"| {' | '.join(cells)} |" for _, cells in sorted(_past(ours, by_name, tables, grades)))
    yield from (line for table in tables if table.further for line in _grid(table))
    yield "\n## Needing correction\n"
    for entry in sorted(entries, key=lambda entry: standing(entry.sequence)):
        yield from (f"- {entry.edition}: {correction(entry, index)}" for index in entry.disputed)
    yield "\n## No entry linked"
    yield "\nThe OEIS may well have these. Search it for their terms, as `puzzletables oeis refresh` does."
    yield "\n| Sequence | Terms | Note |\n|---|---|---|"
    yield from (f"| {' | '.join(cells)} |" for _, cells in sorted(_unlinked(ours, by_name, grades)))


def bfiles(results: Path, resources: Path) -> dict[str, str]:
    """The text of each file by name: `bNNNNNN.txt` for an entry, `NAME.txt` for a sequence without one."""
    rows = read_table(results, "sequences").group_by("name", "title", maintain_order=True).agg("n", "value").rows()
    ours = {name: dict(zip(sides, map(int, values), strict=True)) for name, _, sides, values in rows}
    entries, grades = read_published(resources), grades_of_this_run(results, resources)
    tables = list(read_rectangles(results, resources, grades).values())

    files = {
        f"b{entry.key[1:]}.txt": entry_bfile(entry, ours.get(entry.sequence, {})) for entry in entries if entry.in_oeis
    }
    linked = {entry.sequence for entry in entries if entry.in_oeis}
    for name, title, *_ in rows:
        if name not in linked:
            terms = _past_the_impossible(ours[name], ours.get(f"{name}_total", {}))
            files[f"{name}.txt"] = own_bfile(name, title, terms)
    for table in tables:
        if entry := table.entry:
            files[f"b{entry.key[1:]}.txt"] = entry_bfile(entry, {i: one.value for i, one in table.by_index().items()})
    files["summary.md"] = list(_summary(ours, entries, tables, grades))
    return {name: "\n".join(lines) + "\n" for name, lines in files.items() if lines}
