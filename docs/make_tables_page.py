"""Rewrite the generated part of docs/reference/tables.md from the table schemas: `python docs/make_tables_page.py`."""

from collections.abc import Iterator
from pathlib import Path

import polars as pl

from puzzletables.families.index import TABLES

PAGE = Path(__file__).parent / "reference" / "tables.md"
MARK = "<!-- Below here, docs/make_tables_page.py writes this page from the schemas. -->\n"


def type_name(dtype: pl.DataType) -> str:
    if isinstance(dtype, pl.List):
        return f"list of {type_name(dtype.inner)}"
    if isinstance(dtype, pl.Struct):
        return "{" + ", ".join(field.name for field in dtype.fields) + "}"
    return str(dtype)


def lines() -> Iterator[str]:
    shown: dict[tuple, str] = {}
    for table in TABLES.values():
        yield from ("", f"## `{table.name}`", "")
        if table.columns in shown:
            yield f"{table.description}. It has the columns of `{shown[table.columns]}`."
            continue
        shown[table.columns] = table.name
        yield f"{table.description}. One row per {', '.join(f'`{name}`' for name in table.key)}."
        yield from ("", "| Column | Type | Meaning |", "|---|---|---|")
        yield from (f"| `{c.name}` | {type_name(table.schema[c.name])} | {c.description} |" for c in table.columns)


def page() -> str:
    return PAGE.read_text(encoding="utf-8").partition(MARK)[0] + MARK + "\n".join(lines()) + "\n"


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
