"""Penszko's third task: dominate a triangle with k rooks and k bishops, for the least k.

The pieces stand on distinct cells. No rook attacks a rook and no bishop a bishop, even through another piece.
A set of cells is one 64-bit mask, which limits the side to 10.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np

from puzzletables.core.boards import TRIANGLE
from puzzletables.core.errors import InputError
from puzzletables.core.geometry import attack_graph, cell_count, cells, ray, symmetries
from puzzletables.core.pieces import BISHOP, ROOK, Piece, steps

MAX_SIDE = 10


def rooks_and_bishops(n: int) -> dict[str, Any]:
    """The table's row for the triangle of side n. If it can, the witness also dominates when a piece stops a ray."""
    if not 1 <= n <= MAX_SIDE:
        raise InputError(f"rooks and bishops need a side from 1 to {MAX_SIDE}, not {n}")
    board = cells(TRIANGLE, n)
    whole = np.uint64((1 << len(board)) - 1)
    for all_rooks, all_bishops in zip(_independent_sets(ROOK, n), _independent_sets(BISHOP, n), strict=False):
        held, covered = _union(_singletons(n), all_bishops), _union(_reach(BISHOP, n), all_bishops)
        partners = []
        for rook_cells, rook_cover in zip(
            _union(_singletons(n), all_rooks), _union(_reach(ROOK, n), all_rooks), strict=True
        ):
            dominating = np.flatnonzero(covered | rook_cover == whole)
            partners.append(dominating[held[dominating] & rook_cells == 0])
        rooks = np.repeat(all_rooks, [len(found) for found in partners], axis=0)
        bishops = all_bishops[np.concatenate(partners)]
        if len(rooks):
            blocked = _blocked_cover(ROOK, n, rooks, bishops) | _blocked_cover(BISHOP, n, bishops, rooks) == whole
            shown = blocked.argmax()
            return {
                "n": n,
                "k": rooks.shape[1],
                "rooks": tuple(board[index] for index in rooks[shown]),
                "bishops": tuple(board[index] for index in bishops[shown]),
                "total": len(rooks),
                "classes": _classes(n, rooks, bishops),
                "total_blocked": int(blocked.sum()),
            }
    return {"n": n, "k": None, "rooks": (), "bishops": (), "total": 0, "classes": 0, "total_blocked": 0}


def _singletons(n: int) -> np.ndarray:
    return np.array([1 << index for index in range(cell_count(TRIANGLE, n))], np.uint64)


def _reach(piece: Piece, n: int) -> np.ndarray:
    """For each cell, itself and the cells that a piece there attacks on an empty board."""
    graph = attack_graph(TRIANGLE, piece, n)
    return np.array([sum(1 << index for index in (cell, *row)) for cell, row in enumerate(graph)], np.uint64)


def _union(masks: np.ndarray, sets: np.ndarray) -> np.ndarray:
    """For each row of cell indices, the union of those cells' masks."""
    return np.bitwise_or.reduce(masks[sets], axis=1)


def _independent_sets(piece: Piece, n: int) -> Iterator[np.ndarray]:
    """All placements of 1, 2, 3, … pieces of which none attacks another, as rows of rising cell indices."""
    reach, singletons = _reach(piece, n), _singletons(n)
    indices = np.arange(len(reach))
    sets = indices[:, None]
    while len(sets):
        yield sets
        rows, added = np.nonzero((_union(reach, sets)[:, None] & singletons == 0) & (indices > sets[:, -1:]))
        sets = np.column_stack([sets[rows], added])


def _blocked_cover(piece: Piece, n: int, movers: np.ndarray, others: np.ndarray) -> np.ndarray:
    """What each row of `movers` covers if the same row of `others` stops rays. Movers are never in each other's way."""
    index = {cell: i for i, cell in enumerate(cells(TRIANGLE, n))}
    behind = np.zeros((len(index), len(index)), np.uint64)  # [p, q]: the cells that q hides from p
    for cell, p in index.items():
        for step in steps(piece, TRIANGLE.lattice, slides=True):
            passed = [index[target] for target in ray(TRIANGLE, n, cell, step)]
            for position, q in enumerate(passed):
                behind[p, q] = sum(1 << hidden for hidden in passed[position + 1 :])
    hidden = np.bitwise_or.reduce(behind[movers[:, :, None], others[:, None, :]], axis=2)
    return np.bitwise_or.reduce(_reach(piece, n)[movers] & ~hidden, axis=1)


def _classes(n: int, rooks: np.ndarray, bishops: np.ndarray) -> int:
    """By Burnside's lemma: the mean number of placements that a symmetry fixes."""
    singletons, group = _singletons(n), np.array(symmetries(TRIANGLE, n))
    rook_images, bishop_images = (np.array([_union(singletons[g], sets) for g in group]) for sets in (rooks, bishops))
    return int(((rook_images == rook_images[0]) & (bishop_images == bishop_images[0])).sum()) // len(group)
