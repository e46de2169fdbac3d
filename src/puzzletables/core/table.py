"""How a table is declared."""

from dataclasses import dataclass, field
from functools import cached_property

import polars as pl

FORMAT_VERSION = 3
"""What this release writes. It reads every earlier version too."""

CELLS = pl.List(pl.Struct({"row": pl.Int64, "column": pl.Int64}))


def count_or_null(count: int | None) -> int | None:
    """A count for an Int64 column. One that does not fit is null there, and stands in `sequences`."""
    return count if count is not None and count < 2**63 else None


@dataclass(frozen=True)
class Column:
    name: str
    type: pl.DataType | type[pl.DataType]
    description: str
    since: int = 1
    """The format version that brought it."""
    derived: pl.Expr | None = field(default=None, compare=False)
    """How to fill it in a table of an earlier version. Without this it is null there."""


@dataclass(frozen=True)
class Table:
    name: str
    description: str
    key: tuple[str, ...]
    """The columns that identify a row. Rows are sorted by them."""
    columns: tuple[Column, ...]
    since: int = 1
    """The format version that brought it."""

    @cached_property
    def schema(self) -> pl.Schema:
        return pl.Schema({column.name: column.type for column in self.columns})
