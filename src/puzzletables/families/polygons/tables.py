"""The tables and findings of the polygons family."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from puzzletables.core.sequence import Terms
from puzzletables.families.findings import Findings
from puzzletables.families.polygons import sequences
from puzzletables.families.polygons.counting import count_labellings
from puzzletables.families.polygons.listing import count_one_by_one, labellings
from puzzletables.families.polygons.progressions import progressions
from puzzletables.families.polygons.schema import MAGIC_POLYGONS, POLYGON_LABELLINGS, POLYGONS
from puzzletables.families.polygons.searches import Search, plan
from puzzletables.families.polygons.settings import ListedCase, PolygonSettings
from puzzletables.storage.parquet import write_table, write_table_in_parts

Totals = Counter[tuple[int, int]]
"""Labellings by sum of sides and difference."""
Counted = Mapping[tuple[str, int], Totals]
"""Totals by reading, or `magic`, and n."""
Finished = Mapping[Search, Iterable[Sequence[int]]]

_LARGEST_LISTED_IN_CHECKS = {"in_order": 8, "any_order": 7}


def totals_of(settings: PolygonSettings, finished: Finished) -> Counted:
    """The labellings of difference 0 belong to both readings, and a reflection turns a rising order into a falling."""
    counted: dict[tuple[str, int], Totals] = {(search.kind, search.n): Counter() for search in plan(settings)}
    for search in plan(settings):
        for sum_of_sides, difference, total in count_labellings(search) if search.is_cheap else finished[search]:
            for signed in (difference, -difference) if search.kind == "in_order" else (difference,):
                counted[search.kind, search.n][sum_of_sides, signed] += total
    return {(kind, n): totals | counted["magic", n] for (kind, n), totals in counted.items()}


def terms_of(counted: Counted) -> dict[Any, Terms]:
    terms: dict[Any, Terms] = {}
    for sequence, wanted in sequences.SUMMED.items():
        sums = {n: totals.total() for (kind, n), totals in counted.items() if kind == wanted}
        terms[sequence] = sums if sequence in sequences.TOTALS.values() else {n: sums[n] // (2 * n) for n in sums}
    return terms


def _rows(counted: Counted) -> Iterator[tuple[int, str, int, int, int, int | None]]:
    """Those of `polygons`, and more of the same form with the reading `magic`."""
    for (reading, n), totals in counted.items():
        for (sum_of_sides, difference), total in totals.items():
            classes = total // (2 * n) if reading == "any_order" or difference == 0 else None
            yield n, reading, sum_of_sides, difference, total, classes


def _recount(found: Findings, reading: str, n: int, totals: Totals) -> None:
    compare = partial(found.compare, n=n, source="listing them one by one")
    listed = {(one.sum_of_sides, one.difference): count_one_by_one(one, reading) for one in progressions(n, reading)}
    for case in (case for case in listed if listed[case] or totals[case]):
        what = f"labellings with sum {case[0]} and difference {case[1]}"
        compare(what, sequences.TOTALS[reading], computed=totals[case], expected=listed[case])
    for sequence, terms in terms_of({(reading, n): Counter(listed)}).items():
        if terms:
            compare("two methods", sequence, computed=found.terms[sequence][n], expected=terms[n])


def listed_case(n: int, reading: str, sum_of_sides: int) -> pl.DataFrame:
    """The rows of `polygon_labellings` for one case."""
    found = {
        one.difference: labellings(one, reading) for one in progressions(n, reading) if one.sum_of_sides == sum_of_sides
    }
    labels = np.concatenate([np.empty((0, 2 * n), dtype=np.int64), *found.values()])
    differences = np.repeat(np.array(list(found), dtype=np.int64), [len(rows) for rows in found.values()])
    corners_then_midpoints = [*range(0, 2 * n, 2), *range(1, 2 * n, 2)]
    order = np.lexsort([labels[:, place] for place in reversed(corners_then_midpoints)])
    columns = {"difference": differences[order], "number": np.arange(1, len(order) + 1), "labels": labels[order]}
    return pl.DataFrame(columns).with_columns(n=n, reading=pl.lit(reading), sum_of_sides=sum_of_sides)


def _listed(found: Findings, cases: Iterable[ListedCase], counted: Counted) -> Iterator[pl.DataFrame]:
    for n, reading, sum_of_sides in sorted({(one.n, way, one.sum_of_sides) for one in cases for way in one.readings}):
        rows = listed_case(n, reading, sum_of_sides)
        if (reading, n) in counted:
            in_all = sum(total for case, total in counted[reading, n].items() if case[0] == sum_of_sides)
            what, source = f"labellings with sum {sum_of_sides}", "the table polygon_labellings"
            found.compare(what, sequences.TOTALS[reading], n, in_all, rows.height, source)
        yield rows


def write_polygons(results: Path, settings: PolygonSettings, finished: Finished) -> Findings:
    """Write the tables. `finished` has the results of the costly searches; the cheap ones are run here."""
    counted = totals_of(settings, finished)
    found = Findings(terms_of(counted))
    for (reading, n), totals in counted.items():
        if n <= _LARGEST_LISTED_IN_CHECKS.get(reading, 0):
            _recount(found, reading, n, totals)
    rows, is_magic = pl.DataFrame(list(_rows(counted)), POLYGONS.schema, orient="row"), pl.col("reading") == "magic"
    write_table(results, POLYGONS, rows.filter(~is_magic))
    side_sum = pl.col("sum_of_sides") // pl.col("n")
    write_table(results, MAGIC_POLYGONS, rows.filter(is_magic).with_columns(side_sum=side_sum))
    write_table_in_parts(results, POLYGON_LABELLINGS, _listed(found, settings.labellings.values(), counted))
    return found
