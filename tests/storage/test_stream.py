import resource

import polars as pl
import pyarrow.parquet as pq
import pytest

from puzzletables.core.table import Column, Table
from puzzletables.storage.parquet import VERSION_KEY, read_parquet, table_path, write_table, write_table_in_parts

TABLE = Table("trial", "", ("name", "n"), (Column("name", pl.String, ""), Column("n", pl.Int64, "")))


def part(name, numbers):
    return pl.DataFrame({"n": pl.Series(numbers, dtype=pl.Int32)}).with_columns(name=pl.lit(name))


@pytest.mark.parametrize("parts", [[part("a", [])], [part("a", range(300000)), part("a", []), part("b", [0, 5])]])
def test_it_writes_what_the_plain_writer_does(tmp_path, parts):
    write_table_in_parts(tmp_path / "parts", TABLE, iter(parts))
    write_table(tmp_path / "whole", TABLE, pl.concat(parts))
    streamed = read_parquet(tmp_path / "parts", TABLE)
    assert streamed.schema == TABLE.schema
    assert streamed.equals(read_parquet(tmp_path / "whole", TABLE))
    assert VERSION_KEY.encode() in pq.read_metadata(table_path(tmp_path / "parts", "trial")).metadata


@pytest.mark.parametrize(
    "parts",
    [[part("a", [2, 1])], [part("a", [1, 1])], [part("a", [1]), part("a", [1])], [part("b", [1]), part("a", [2])]],
)
def test_keys_out_of_order_leave_the_old_table_and_nothing_else(tmp_path, parts):
    write_table_in_parts(tmp_path, TABLE, [part("old", [1])])
    with pytest.raises(AssertionError, match="do not ascend"):
        write_table_in_parts(tmp_path, TABLE, parts)
    assert read_parquet(tmp_path, TABLE).rows() == [("old", 1)]
    assert len(list((tmp_path / "tables").iterdir())) == 1


def test_a_different_reading_is_refused(tmp_path, monkeypatch):
    read = pq.ParquetFile.read_row_group
    monkeypatch.setattr(pq.ParquetFile, "read_row_group", lambda *given, **named: read(*given, **named).slice(1))
    with pytest.raises(AssertionError, match="reads back something else"):
        write_table_in_parts(tmp_path, TABLE, [part("a", [1, 2])])


def test_a_full_disk_is_an_os_error_and_leaves_no_file(tmp_path):
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (200, limits[1]))
    try:
        with pytest.raises(OSError, match="File too large"):
            write_table_in_parts(tmp_path, TABLE, [part("a", range(1000))])
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert list((tmp_path / "tables").iterdir()) == []
