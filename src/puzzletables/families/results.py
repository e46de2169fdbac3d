"""Reading the tables and sequences of a results folder, whichever release wrote them."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import polars as pl

from puzzletables.core.errors import InputError, choose
from puzzletables.families.gathered import CATALOGUE
from puzzletables.families.index import TABLES, declared_sequences
from puzzletables.families.placements.schema import PLACEMENTS
from puzzletables.storage.parquet import read_columns, read_parquet, scan_parquet, stored_version


def read_table(results: Path, name: str) -> pl.DataFrame:
    return read_parquet(results, TABLES[name])


def scan_table(results: Path, name: str) -> pl.LazyFrame:
    """For a table that may not fit in memory."""
    return scan_parquet(results, TABLES[name])


def tables_of_its_version(results: Path) -> set[str]:
    """The tables that a full run had, in the latest format version that the folder's readable tables show."""
    version = 1
    for table in TABLES.values():
        with suppress(InputError):
            version = max(version, stored_version(results, table))
    return {name for name, table in TABLES.items() if table.since <= version}


def read_sequence(results: Path, name: str) -> dict[int, int]:
    """Without Polars, so that it works in any forked process."""
    names, indices, values = read_columns(results, TABLES["sequences"], "name", "n", "value")
    chosen = choose("sequence", name, sorted(set(names)))
    return dict(sorted((n, int(value)) for one, n, value in zip(names, indices, values, strict=True) if one == chosen))


def catalogue_of(sequences: pl.DataFrame) -> pl.DataFrame:
    """The table `catalogue`, also for a folder of format 1, which stores none."""
    n, declared = pl.col("n"), declared_sequences()
    spans = sequences.group_by("name").agg(pl.first("title", "oeis"), first_n=n.min(), last_n=n.max(), terms=pl.len())
    rows = spans.sort("name").to_dicts()
    for row in rows:
        source = declared[row["name"]].source if row["name"] in declared else None
        if source and source.table == PLACEMENTS.name:
            row |= {**source.where, "column": source.column}
    return pl.DataFrame(rows, schema=CATALOGUE.schema)


def occurrences(sequences: pl.DataFrame, terms: Sequence[str]) -> dict[str, list[int]]:
    """For each sequence that has these decimal terms at consecutive n, every n at which they start."""
    last = len(terms) - 1
    unbroken = (pl.col("name").shift(-last) == pl.col("name")) & (pl.col("n").shift(-last) == pl.col("n") + last)
    ordered = sequences.sort("name", "n").with_row_index()
    starts = ordered.filter(unbroken, value=terms[0])
    for ahead, term in enumerate(terms[1:], start=1):
        starts = starts.filter(ordered["value"].gather(starts["index"] + ahead) == term)
    return dict(starts.group_by("name").agg("n").iter_rows())
