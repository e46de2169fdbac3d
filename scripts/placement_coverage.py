"""Tabulate the cells that k pieces leave uncovered."""

import time

from puzzletables.compiled.clock import work_seconds
from puzzletables.core.boards import SQUARE, board_named
from puzzletables.core.giving_up import GaveUp
from puzzletables.core.pieces import ROOK, piece_named
from puzzletables.families.placements.coverage import coverage
from puzzletables.families.placements.plan import case_name
from puzzletables.pipeline.run.jobs import Job, run_job
from puzzletables.storage.shards import write_shard


def main(job: Job) -> None:
    rows, left_open, budget = [], {}, float(job.text("budget"))
    coverage(SQUARE, ROOK, 1, 1, 0)  # compiling is not charged
    for board, piece, n, k, above in job.settings:
        try:
            found = coverage(board_named(board), piece_named(piece), n, k, above, time.process_time() + budget)
            rows += [{"board": board, "piece": piece, "n": n, "k": k, **row} for row in found]
        except GaveUp:
            left_open[case_name(board, piece, n, k)] = budget
    write_shard(job.path("shard"), rows, work_seconds(), left_open)


run_job(main)
