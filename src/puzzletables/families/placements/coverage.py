"""How few cells k pieces can leave uncovered: neither occupied nor attacked. The pieces may attack each other."""

import math
from typing import Any

import numpy as np

from puzzletables.compiled.bits import is_past, popcount
from puzzletables.compiled.jit import kernel
from puzzletables.core.boards import Board
from puzzletables.core.giving_up import GaveUp
from puzzletables.core.pieces import Piece
from puzzletables.engine.board_graph import graph_of
from puzzletables.engine.search.reach import reach_of


def coverage(
    board: Board, piece: Piece, n: int, k: int, above: int, deadline: float = math.inf
) -> list[dict[str, Any]]:
    """A row for the least number of cells that k pieces leave uncovered, and for each of the `above` next numbers.

    A row's witness is the first of its placements in dictionary order. There must be room for k pieces.
    """
    graph = graph_of(board, piece, n)
    group = graph.symmetries
    totals, stabilisers = np.zeros((2, len(graph) + above + 1), np.int64)
    first = np.zeros((len(graph) + 1, k), np.int64)
    least = _tabulate(reach_of(graph).boards, group, above, totals, stabilisers, first, float(deadline))
    if least < 0:
        raise GaveUp("time")
    return [
        {
            "uncovered": uncovered,
            "total": int(totals[uncovered]),
            "classes": int(stabilisers[uncovered]) // len(group),  # Burnside's lemma
            "witness": graph.placement(first[uncovered]) if totals[uncovered] else None,
        }
        for uncovered in range(least, least + above + 1)
    ]


@kernel
def _tabulate(
    reach: np.ndarray,
    symmetries: np.ndarray,
    above: int,
    totals: np.ndarray,
    stabilisers: np.ndarray,
    first: np.ndarray,
    deadline: float,
) -> int:
    """Visit the placements in dictionary order, and return the least number of cells uncovered, or −1 if late.

    The three tables are indexed by that number, and are complete from the least to `above` more.
    """
    size, words = reach.shape
    k = first.shape[1]
    covered = np.zeros((k + 1, words), np.int64)  # by pieces placed
    best_later = np.zeros((k + 1, size + 1), np.int64)  # the most that a piece on this cell or a later one would add
    state = np.zeros((3, size + 1), np.int64)
    pieces, uncovered, occupied = state[0], state[1], state[2]
    uncovered[0] = least = size
    placed = cell = steps = 0
    for later in range(size):
        best_later[0, later] = size
    while steps % 65536 or not is_past(deadline):
        steps += 1
        # A piece adds no more after others have been placed than it would add now.
        if cell + k - placed > size or uncovered[placed] - (k - placed) * best_later[placed, cell] > least + above:
            if placed == 0:
                return least
            placed -= 1
            occupied[pieces[placed]] = 0
            cell = pieces[placed] + 1
            continue
        left = size
        for w in range(words):
            covered[placed + 1, w] = covered[placed, w] | reach[cell, w]
            left -= popcount(covered[placed + 1, w])
        pieces[placed], occupied[cell] = cell, 1
        if placed + 1 < k:
            placed += 1
            uncovered[placed] = left
            for later in range(size - 1, cell, -1):
                gain = 0
                for w in range(words):
                    gain += popcount(reach[later, w] & ~covered[placed, w])
                best_later[placed, later] = max(gain, best_later[placed, later + 1])
        else:
            if left <= least + above:
                least = min(least, left)
                if totals[left] == 0:
                    for i in range(k):
                        first[left, i] = pieces[i]
                totals[left] += 1
                for g in range(len(symmetries)):
                    i = 0
                    while i < k and occupied[symmetries[g, pieces[i]]]:
                        i += 1
                    stabilisers[left] += i == k
            occupied[cell] = 0
        cell += 1
    return -1
