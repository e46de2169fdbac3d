"""The tables and findings of the distances family."""

from collections.abc import Iterator
from math import comb
from pathlib import Path
from typing import NamedTuple

import polars as pl

from puzzletables.core.boards import Board
from puzzletables.core.geometry import cell_count
from puzzletables.families.distances.lists import add_distance_lists, add_least_values
from puzzletables.families.distances.offsets import board_distances, least_repeat, repeated_on
from puzzletables.families.distances.schema import DISTANCES, REPEATED_DISTANCES, TRIPLE_DISTANCES
from puzzletables.families.distances.sequences import BOARDS, LATTICE_BOARDS, of_board
from puzzletables.families.distances.settings import DistanceSettings
from puzzletables.families.findings import Findings
from puzzletables.storage.parquet import write_table, write_table_in_parts


class _Summary(NamedTuple):
    """What is kept of one side's rows once they are written."""

    distances: int
    pairs: int
    triples: int
    most_offsets: int


def _write_every_distance(results: Path, boards: list[Board], sides: list[int]) -> dict[Board, dict[int, _Summary]]:
    summaries: dict[Board, dict[int, _Summary]] = {board: {} for board in boards}

    def parts() -> Iterator[pl.DataFrame]:
        for board in sorted(boards, key=str):
            for n in sides:
                rows = board_distances(board, n)
                offsets = rows["offsets"].to_numpy()
                pairs, triples, most = rows["pairs"].sum(), (offsets >= 3).sum(), offsets.max(initial=0)
                summaries[board][n] = _Summary(rows.height, int(pairs), int(triples), int(most))
                yield rows

    write_table_in_parts(results, DISTANCES, parts())
    return summaries


def _add_distinct(found: Findings, board: Board, summaries: dict[int, _Summary], triples: pl.DataFrame) -> None:
    distinct = of_board(board).distinct
    found.terms[distinct] = {n: one.distances for n, one in summaries.items()}
    found.terms[of_board(board).distinct_with_zero] = {n: one.distances + 1 for n, one in summaries.items()}
    for n, one in summaries.items():
        every_pair, listed = comb(cell_count(board, n), 2), (triples["n"] <= n).sum()
        found.compare("sum of pairs", distinct, n, one.pairs, every_pair, "the number of pairs of cells")
        found.compare("distances with three offsets", distinct, n, one.triples, listed, "the table triple_distances")


def _add_repeats(found: Findings, board: Board, summaries: dict[int, _Summary], least_sides: dict[int, int]) -> None:
    """Of the configured sides, the first to show m offsets must be the first that is large enough."""
    sequence = of_board(board).repeated_side
    found.terms[sequence] = least_sides
    for m, least in least_sides.items():
        large_enough = next((n for n in summaries if n >= least), None)
        showing = next((n for n, one in summaries.items() if one.most_offsets >= m), None)
        if large_enough or showing:
            found.compare("least configured side", sequence, m, large_enough, showing, "the table distances")


def write_distances(results: Path, settings: DistanceSettings) -> Findings:
    found, largest = Findings(), max(settings.sides, default=1)
    boards = [board for board in BOARDS if board.name in settings.boards]
    summaries = _write_every_distance(results, boards, settings.sides)
    triples = {board: repeated_on(board, largest, 3) for board in boards}
    repeats = {board: [least_repeat(board, m) for m in settings.repeats] for board in boards}
    write_table(results, TRIPLE_DISTANCES, pl.concat(triples.values()))
    write_table(results, REPEATED_DISTANCES, (row for rows in repeats.values() for row in rows))
    for board in boards:
        _add_distinct(found, board, summaries[board], triples[board])
        _add_repeats(found, board, summaries[board], {row["m"]: row["n"] for row in repeats[board]})
    for board in LATTICE_BOARDS:
        add_distance_lists(found, board, settings.terms, largest)
        add_least_values(found, board, settings.terms)
    return found
