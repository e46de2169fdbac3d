"""Judges of what the tutorial says about magic squares."""

from collections.abc import Sequence
from itertools import product

from puzzletables.publish.audit.verdicts import Ruling, Run, counted, holds_if, require, spans


def magic_constant(run: Run, example: int) -> Ruling:
    constants = run.by_n("magic_series", "magic_constant")
    squares = run.scan("magic_squares").select("n", "cells").collect().rows()
    sums = {*constants.items(), *((n, sum(cells[:n])) for n, cells in squares)}
    if differing := {n for n, total in sums if total != n * (n * n + 1) // 2}:
        return Ruling("wrong", f"The sum is another at n = {spans(differing)}.")
    require(dict(sums), [example], "magic_series")
    return Ruling("holds", f"So it is at n = {spans(dict(sums))}; at n = {example} it is {dict(sums)[example]}.")


def no_square(run: Run, n: int) -> Ruling:
    total = run.row("magic_counts", n=n, kind="magic")["total"]
    return Ruling(holds_if(total == 0), f"{counted(total, 'square')}.")


def search_space(run: Run, n: int, column: str, count: int) -> Ruling:
    """`column` is `arrangements` or `candidates`."""
    found = run.row("magic_search_space", n=n, rows=n)[column]
    return Ruling(holds_if(found == count), f"{counted(found, column.removesuffix('s'))}.")


def rows_with_the_sum(run: Run, n: int, series: int, ordered: int) -> Ruling:
    row = run.row("magic_search_space", n=n, rows=1)
    computed = f"{counted(row['series'], 'set')} and {counted(row['ordered_rows'], 'ordered row')}."
    return Ruling(holds_if((row["series"], row["ordered_rows"]) == (series, ordered)), computed)


def disjoint_rows(run: Run, count: int) -> Ruling:
    """The source does not say exactly what it counts, so another number does not make it wrong."""
    pairs, triples = (run.row("magic_search_space", n=3, rows=rows)["disjoint"] for rows in (2, 3))
    computed = f"{pairs:,} ordered pairs and {triples:,} ordered triples of rows share no number."
    return Ruling(holds_if(count in (pairs, triples), "not_reproduced"), computed)


def _is_magic(cells: Sequence[int]) -> bool:
    lines = [cells[0:3], cells[3:6], cells[6:9], cells[0::3], cells[1::3], cells[2::3], cells[0::4], cells[2:7:2]]
    return len(set(map(sum, lines))) == 1 and len(set(cells)) == len(cells) and min(cells) > 0


def lucas_form(_: Run, tried_to: int) -> Ruling:
    magic = [
        _is_magic((c - b, c + a + b, c - a, c - a + b, c, c + a - b, c + a, c - a - b, c + b))
        for a, b, c in product(range(tried_to + 1), repeat=3)
        if 0 < a < b < c - a and b != 2 * a
    ]
    computed = (
        f"Of the {len(magic):,} triples with c ≤ {tried_to} that meet the conditions, "
        f"{sum(magic):,} give a magic square of distinct positive numbers."
    )
    return Ruling(holds_if(all(magic)), computed)
