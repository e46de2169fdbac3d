"""Tables on disk: Polars writes them, and PyArrow must read back the same."""

import hashlib
import multiprocessing
import os
import threading
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
from polars.io.plugins import register_io_source

from puzzletables.core.errors import InputError
from puzzletables.core.table import FORMAT_VERSION, Table
from puzzletables.storage.files import replacing

VERSION_KEY = "puzzletables.format_version"
_ROW_GROUP = 1 << 18
_PATIENCE = 10  # seconds for Polars to sort two numbers
_IMPORTED_BY = os.getpid()


def table_path(results: Path, name: str) -> Path:
    return results / "tables" / f"{name}.parquet"


def write_table(results: Path, table: Table, rows: pl.DataFrame | Iterable[Mapping[str, Any]]) -> None:
    """Write rows, each with exactly the table's columns, sorted by the table's key."""
    require_polars_threads()
    if not isinstance(rows, pl.DataFrame):
        listed, names = list(rows), set(table.schema)
        if any(row.keys() != names for row in listed):
            raise AssertionError(f"{table.name}: a row does not have the table's columns")
        rows = pl.DataFrame([pl.Series(c.name, [row[c.name] for row in listed], dtype=c.type) for c in table.columns])
    write_table_in_parts(results, table, [rows.sort(table.key).rechunk()])


def _ascends(keys: pl.DataFrame) -> bool:
    """Whether each row comes strictly after the one before it."""
    later, earlier = keys.slice(1), keys.slice(0, keys.height - 1)
    after = pl.repeat(False, later.height, eager=True)
    for name in reversed(keys.columns):
        after = (later[name] > earlier[name]) | ((later[name] == earlier[name]) & after)
    return after.all(ignore_nulls=False) is True


def _row_hashes(frame: pl.DataFrame) -> bytes:
    return frame.hash_rows().to_numpy().tobytes()


def write_table_in_parts(results: Path, table: Table, parts: Iterable[pl.DataFrame]) -> None:
    """Write frames that come in the order of the table's key, holding only a few of them at a time."""
    written, read_back = hashlib.sha256(), hashlib.sha256()
    failures: list[Exception] = []

    def checked_parts(*_pushed_down: object) -> Iterator[pl.DataFrame]:
        last_key = pl.DataFrame(schema=table.schema).select(table.key)
        try:
            for part in parts:
                if part.is_empty():
                    continue
                frame = part.select(table.schema.names()).cast(table.schema)
                keys = frame.select(table.key)
                if not (_ascends(pl.concat([last_key, keys.head(1)])) and _ascends(keys)):
                    raise AssertionError(f"{table.name}: the keys do not ascend, or two rows have the same key")
                last_key = keys.tail(1)
                written.update(_row_hashes(frame))
                yield frame
        except Exception as error:  # Polars would wrap it in an error of its own
            failures.append(error)

    source, version = register_io_source(checked_parts, schema=table.schema), {VERSION_KEY: str(FORMAT_VERSION)}
    with replacing(path := table_path(results, table.name)) as temporary:
        try:
            with temporary.open("wb") as file:
                source.sink_parquet(file, row_group_size=_ROW_GROUP, metadata=version)
        except pl.exceptions.ComputeError as error:  # that is how Polars reports a full disk
            raise OSError(f"{path} could not be written ({error})") from None
        if failures:
            raise failures[0]
        with temporary.open("rb") as stored_file:
            stored = pq.ParquetFile(stored_file)
            for group in range(stored.num_row_groups):
                read_back.update(_row_hashes(pl.DataFrame(stored.read_row_group(group, use_threads=False))))
            if pl.DataFrame(pa.Table.from_batches([], stored.schema_arrow)).schema != table.schema:
                raise AssertionError(f"{table.name}: PyArrow reads back another schema")
        if written.digest() != read_back.digest():
            raise AssertionError(f"{table.name}: PyArrow reads back something else")


@contextmanager
def _readable(path: Path) -> Iterator[None]:
    if not path.is_file():
        raise InputError(f"{path} does not exist; read another folder, or compute it with `puzzletables run --cores 8`")
    try:
        yield
    except (OSError, ValueError, pa.ArrowException, pl.exceptions.PolarsError) as error:
        cause = " ".join(str(error).split())
        raise InputError(f"{path} is unreadable ({cause}); delete it and run `puzzletables run` again") from None


def stored_version(results: Path, table: Table) -> int:
    """A table that another library rewrote states no version, and has the earliest one that fits its columns."""
    path = table_path(results, table.name)
    with _readable(path), path.open("rb") as file:
        stored = pq.ParquetFile(file)
        fitting = max([table.since, *(one.since for one in table.columns if one.name in stored.schema_arrow.names)])
        version = int((stored.metadata.metadata or {}).get(VERSION_KEY.encode(), fitting))
    if version > FORMAT_VERSION:
        raise InputError(
            f"{path} has format version {version}, and this release reads up to {FORMAT_VERSION}; upgrade it"
        )
    return version


def require_polars_threads() -> None:
    """A fork copies no threads. If the parent had started those of Polars, a query would wait for them for ever."""
    if os.getpid() != _IMPORTED_BY or multiprocessing.parent_process():
        probe = threading.Thread(target=pl.LazyFrame({"n": [2, 1]}).sort("n").collect, daemon=True)
        probe.start()
        probe.join(_PATIENCE)
        if probe.is_alive():
            raise InputError(
                "Polars cannot compute in a process that was forked after its parent had used Polars; "
                'start the workers with multiprocessing.get_context("spawn")'
            )


def _later_columns(results: Path, table: Table) -> list[pl.Expr]:
    version = stored_version(results, table)
    later = (column for column in table.columns if column.since > version)
    return [(pl.lit(None) if one.derived is None else one.derived).cast(one.type).alias(one.name) for one in later]


def _stored(path: Path) -> pa.Table:
    return pq.ParquetFile(pa.BufferReader(path.read_bytes())).read(use_threads=False)


def read_columns(results: Path, table: Table, *names: str) -> list[list[Any]]:
    """Columns that every format version has, as lists."""
    stored_version(results, table)
    with _readable(path := table_path(results, table.name)):
        stored = _stored(path)
        if missing := [name for name in names if name not in stored.column_names]:
            raise ValueError(f"it has no column {missing[0]}")
        return [stored[name].to_pylist() for name in names]


def read_parquet(results: Path, table: Table) -> pl.DataFrame:
    """A table of any format version, with today's columns. Taking them one by one needs none of Polars' threads."""
    if later := _later_columns(results, table):
        require_polars_threads()
    with _readable(path := table_path(results, table.name)):
        stored = _stored(path)
        frame = pl.DataFrame(
            [pl.Series(name, stored[i].combine_chunks()) for i, name in enumerate(stored.column_names)]
        )
        return frame.with_columns(later) if later else frame


def scan_parquet(results: Path, table: Table) -> pl.LazyFrame:
    """The same, for a table that may not fit in memory."""
    later = _later_columns(results, table)
    return pl.scan_parquet(table_path(results, table.name), glob=False).with_columns(later)
