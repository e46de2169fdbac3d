"""Writing the configured tables and the numbers for prose, and making one table with no config."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from puzzletables.core.errors import InputError, spelt
from puzzletables.core.parts import Doer, in_turn
from puzzletables.core.settings import validated
from puzzletables.families.placements.sequences import LONG_NAMES
from puzzletables.publish.language import speaking
from puzzletables.publish.settings import FORMATS, ArticleSettings, TableEntry
from puzzletables.publish.tables.columns import Column, find_columns
from puzzletables.publish.tables.latex import latex_table
from puzzletables.publish.tables.markdown import markdown_table
from puzzletables.publish.tables.model import Table, build_table, source_note, with_source
from puzzletables.publish.tables.numbers import numbers_files
from puzzletables.publish.tables.reading import read_columns
from puzzletables.publish.tables.spreadsheet import csv_table
from puzzletables.publish.tables.typst import typst_table
from puzzletables.reference.naming import a_number, entry_numbered
from puzzletables.reference.published import Entry
from puzzletables.storage.files import write_folder

RENDERERS = {"md": markdown_table, "tex": latex_table, "typ": typst_table, "csv": csv_table}


def write_tables(results: Path, resources: Path, settings: ArticleSettings, article: Path, only: str = "") -> list[str]:
    """The answer has the names of the tables' files. With `only`, just the one of that name is written."""
    columns = read_columns(results, resources)
    files = {}
    with speaking(settings.language):
        for name, entry in settings.tables.items():
            table = with_source(build_table(name, entry, columns), results)
            for suffix in (FORMATS[one] for one in entry.formats):
                files[f"{name}.{suffix}"] = RENDERERS[suffix](table, entry.width)
    write_folder(article / "tables", files.items(), only)
    return list(files)


def write_numbers(results: Path, resources: Path, settings: ArticleSettings, article: Path, do: Doer = in_turn) -> None:
    columns = read_columns(results, resources).values()
    with speaking(settings.language):
        write_folder(article, numbers_files(columns, settings.language, source_note(results), do).items())


def _indexed(column: Column, entry: Entry) -> Column:
    """As in the OEIS. Where that is not by our n, our heading and our title would mislead."""
    values, grades = entry.by_index(column.values), entry.by_index(column.grades)
    if (entry.shift, entry.step) == (0, 1):
        return replace(column, values=values)
    return Column(entry.key, f"OEIS {entry.key}", values, published=[replace(entry, shift=0, step=1)], grades=grades)


def single_table(results: Path, resources: Path, given: Sequence[str], n: str | None, grades: bool) -> Table:
    """The table of an entry with just these sequences and this range, named after the first."""
    columns, chosen = read_columns(results, resources, grades), {}
    for word in given:
        entry = entry_numbered(number, resources) if (number := a_number(word)) else None
        (column,) = find_columns(columns, [entry.sequence if entry else LONG_NAMES.get(spelt(word), word)], "table")
        chosen[spelt(word)] = _indexed(column, entry) if entry else column
    if len({column.index for column in chosen.values()}) > 1:
        raise InputError("the pentagon's columns run by difference, and the others by n; part them")
    settings = validated(TableEntry, sequences=list(chosen), n=n)
    return with_source(build_table(spelt(given[0]).replace("+", "_"), settings, columns | chosen), results)
