"""The tables of magic squares and their findings. Costly results arrive from shards; orders up to 4 take a moment."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict
from itertools import product
from pathlib import Path
from typing import Any

from puzzletables.families.findings import Findings
from puzzletables.families.magic import schema, sequences
from puzzletables.families.magic.by_cells import count_by_cells, list_squares
from puzzletables.families.magic.by_series import count_by_series
from puzzletables.families.magic.dudeney import dudeney_group
from puzzletables.families.magic.estimates import combine
from puzzletables.families.magic.lines import KINDS, SPECIAL_KINDS, class_size, is_of_kind, magic_constant
from puzzletables.families.magic.series import count_series_modulo_word, search_spaces
from puzzletables.families.magic.settings import MagicSettings
from puzzletables.storage.parquet import write_table

Row = dict[str, Any]
Totals = Mapping[int, Mapping[str, int]]
"""The number of squares, by order and kind."""
Chances = Mapping[int, Sequence[float]]
"""For each estimated order, its replicas in their own order."""

_MOST_LISTED = 4
_MOST_SERIES_RECOUNTED = 20


def _totals(n: int, order_5: Sequence[Mapping[str, int]]) -> dict[str, int]:
    if n > _MOST_LISTED:
        return {kind: sum(part.get(kind, 0) for part in order_5) for kind in KINDS}
    return count_by_series(n) | {kind: class_size(n) * count_by_cells(n, kind) for kind in SPECIAL_KINDS}


def _squares(n: int) -> Iterator[Row]:
    for number, square in enumerate(list_squares(n, "magic"), start=1):
        kinds = {kind: is_of_kind(square, kind) for kind in SPECIAL_KINDS}
        group = dudeney_group(square) if n == 4 else None
        yield {"n": n, "number": number, "cells": list(square), **kinds, "dudeney_group": group}


def _findings(totals: Totals, squares: Sequence[Row], series: Mapping[int, int]) -> Findings:
    found = Findings()
    for kind in KINDS:
        found.terms[sequences.CLASSES[kind]] = {n: by_kind[kind] // class_size(n) for n, by_kind in totals.items()}
        found.terms[sequences.TOTALS[kind]] = {n: by_kind[kind] for n, by_kind in totals.items()}
    found.terms[sequences.DUDENEY_GROUPS] = Counter(sorted(row["dudeney_group"] for row in squares if row["n"] == 4))
    found.terms[sequences.SERIES] = series
    found.terms[sequences.CONSTANT] = {n: magic_constant(n) for n in sorted({*totals, *series})}

    for n, kind in product((n for n in totals if n <= _MOST_LISTED), KINDS):
        if kind in SPECIAL_KINDS:
            classes, source = sum(row[kind] for row in squares if row["n"] == n), "testing every magic square"
        else:
            classes, source = count_by_cells(n, kind), "filling cell by cell"
        found.compare("two methods", sequences.TOTALS[kind], n, totals[n][kind], class_size(n) * classes, source)
    for n in (n for n in series if n <= _MOST_SERIES_RECOUNTED):
        expected, source = count_series_modulo_word(n), "taking or leaving each number"
        found.compare("two methods, modulo 2^64", sequences.SERIES, n, series[n] % 2**64, expected, source)
    return found


def write_magic(
    results: Path, settings: MagicSettings, order_5: Sequence[Row], series: Mapping[int, int], chances: Chances
) -> Findings:
    """From the shards come parts of the totals of `order_5` by kind, the counts of `series`, and the `chances`."""
    totals = {n: _totals(n, order_5) for n in settings.orders}
    small = [n for n in totals if n <= _MOST_LISTED]
    squares = [row for n in small for row in _squares(n)]
    series = {n: series[n] for n in settings.series}
    sampling = settings.estimates.model_dump(include={"seed", "effort", "replicas"})

    counts = (
        {"n": n, "kind": kind, "total": total, "classes": total // class_size(n)}
        for n, found in totals.items()
        for kind, total in found.items()
    )
    series_rows = ({"n": n, "magic_constant": magic_constant(n), "count": str(series[n])} for n in series)
    estimates = ({"n": n, **asdict(combine(n, replicas)), **sampling} for n, replicas in chances.items())
    write_table(results, schema.MAGIC_COUNTS, counts)
    write_table(results, schema.MAGIC_SQUARES, squares)
    write_table(results, schema.MAGIC_SEARCH_SPACE, (space for n in small for space in search_spaces(n)))
    write_table(results, schema.MAGIC_SERIES, series_rows)
    write_table(results, schema.MAGIC_ESTIMATES, estimates)
    return _findings(totals, squares, series)
