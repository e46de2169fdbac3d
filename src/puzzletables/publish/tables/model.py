"""A configured table as cells, before any format or page width is chosen."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from pathlib import Path

from puzzletables.publish.language import _, pgettext
from puzzletables.publish.settings import TableEntry
from puzzletables.publish.tables.columns import Column, Estimate, Impossible, Interval, find_columns, value_text
from puzzletables.publish.tables.text import Span, Text, literal, whole_number
from puzzletables.publish.wording import editions, remarks, theorems, typeset
from puzzletables.reference.record_tables import is_of_records

MARK = "†"


@dataclass(frozen=True)
class Cell:
    text: Text = ()
    marked: bool = False
    """Whether the value lies past the published terms."""
    follows: bool = False
    """Of a heading, whether its column must stay beside the one before it."""


Row = Sequence[Cell]


@dataclass(frozen=True)
class Table:
    name: str
    caption: Text
    headings: Row
    rows: Sequence[Row]
    """One for each n, which is its first cell, whichever way the table will run."""
    across: bool
    notes: Text


def _notes(columns: Sequence[Column], indices: Sequence[int]) -> Iterator[str]:
    kinds = {type(column.values.get(n)) for column in columns for n in indices}
    if not indices:
        yield _("This run computed none of these values.")
    if marked := [column for column in columns if any(map(column.is_past_published, indices))]:
        sources = editions(entry for one in marked for entry in one.published)
        yield f"{MARK} {_('Past the published terms')}: {sources}."
        for one in marked:
            yield from remarks(one.published, filter(one.is_past_published, indices))
            yield from map(typeset, theorems(one.name, one.name.capitalize()))
    if Interval in kinds:
        yield _("A value in brackets is open: it lies between these bounds, both included.")
    if Impossible in kinds:
        yield _("A dash means that no such placement exists.")
    if Estimate in kinds:
        yield _("An estimate is given with its standard error.")
        if any(isinstance(one.values.get(n), str) for one in columns if one.counted_in for n in indices):
            yield _("The other numbers are exact.")


def _with_counts(column: Column, columns: Mapping[str, Column], chosen: Sequence[Column]) -> Column:
    """An exact count takes the place of its estimate, unless the table sets the two side by side."""
    if not column.counted_in or any(one.name == column.counted_in for one in chosen):
        return column
    return replace(column, values={**column.values, **columns[column.counted_in].values})


def configured_text(table: str, text: str) -> Text:
    """A catalogue has the default config's text under the name of its table, so no other text is translated."""
    return literal(pgettext(f"article.tables.{table}", text))


def build_table(name: str, entry: TableEntry, columns: Mapping[str, Column], most: int | None = None) -> Table:
    """The table of one config entry, cut after `most` rows. A row or a column with no value is left out.

    A column that was read with its grades is followed by them.
    """
    key = f"article.tables.{name}"
    chosen = find_columns(columns, entry.sequences, f"{key}.sequences")
    renamed = find_columns(columns, entry.headings, f"{key}.headings")
    headings = {
        one.name: configured_text(name, text) for one, text in zip(renamed, entry.headings.values(), strict=True)
    }

    computed = {n for column in chosen for n in column.values}
    indices = sorted(computed if entry.n is None else computed.intersection(entry.n))
    is_cut = most and len(indices) > most
    cut = [_("Only the first {most} of {all} terms are shown.", most=most, all=len(indices))] if is_cut else []
    indices = indices[:most]
    shown = [column for column in chosen if any(n in column.values for n in indices)] or chosen
    shown = [_with_counts(column, columns, chosen) for column in shown]

    graded = [column for column in shown if any(n in column.grades for n in indices)]
    words = {"certified": _("certified"), "confirmed": _("confirmed"), "computed": _("computed")}
    meanings = _("Certified means proved. A confirmed value agrees with a published term or a second method.")

    heads = [Cell((Span(chosen[0].index, "italic"),))]
    for column in shown:
        heads.append(Cell(headings.get(column.name, column.heading)))
        if column in graded:
            heads.append(Cell(literal(_("Grade")), follows=True))

    def cells(column: Column, n: int) -> Iterator[Cell]:
        yield Cell(value_text(column.values[n]), column.is_past_published(n)) if n in column.values else Cell()
        if column in graded:
            yield Cell(literal(words[column.grades[n]])) if n in column.grades else Cell()

    titles = literal("; ".join(column.caption for column in chosen))
    caption = titles if entry.caption is None else configured_text(name, entry.caption)
    rows = [[Cell(whole_number(n)), *chain(*(cells(column, n) for column in shown))] for n in indices]
    notes = " ".join([*_notes(shown, indices), *[meanings] * bool(graded), *cut])
    return Table(name, caption, heads, rows, entry.layout == "across", (Span(notes),) if notes else ())


def source_note(results: Path) -> str:
    """What follows each caption when an article is printed from the records. It is empty for a run."""
    return " " + _("(From the stored records.)") if is_of_records(results) else ""


def with_source(table: Table, results: Path) -> Table:
    """The note goes in the caption, which is the one text that every format has."""
    if not (note := source_note(results)):
        return table
    notes = table.notes if table.rows else (Span(_("The records hold none of these values.")),)
    return replace(table, caption=(*table.caption, Span(note)), notes=notes)
