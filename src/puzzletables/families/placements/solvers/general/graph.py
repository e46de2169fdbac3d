"""A board and a piece as arrays. A piece *reaches* the cells that it dominates; the relation is symmetric."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import chain

import numpy as np

from puzzletables.core.boards import Board
from puzzletables.core.geometry import attack_graph, symmetries
from puzzletables.core.pieces import Piece


@dataclass(frozen=True, eq=False)
class Graph:
    reach: np.ndarray
    """reach[c] is the bitboard of the cells that c reaches: cell i is bit i mod 64 of word i div 64."""
    targets: np.ndarray
    offsets: np.ndarray
    """The same cells as a list: targets[offsets[c]:offsets[c + 1]]."""
    masks: tuple[int, ...]
    """The same cells as a Python integer."""


def bitboard(mask: int, words: int) -> np.ndarray:
    return np.frombuffer(mask.to_bytes(8 * words, "little"), dtype="<i8").astype(np.int64)


@lru_cache(maxsize=4)
def symmetries_of(board: Board, n: int) -> np.ndarray:
    """One permutation of the cells per row."""
    return np.array(symmetries(board, n), dtype=np.int64)


@lru_cache(maxsize=4)
def graph_of(board: Board, piece: Piece, n: int, total: bool = False) -> Graph:
    """A piece reaches the cells that it attacks and, unless `total`, its own."""
    reached = [attacked if total else (cell, *attacked) for cell, attacked in enumerate(attack_graph(board, piece, n))]
    targets, lengths = np.fromiter(chain(*reached), np.int64), [len(row) for row in reached]
    flags = np.zeros((len(reached), 64 * ((len(reached) + 63) // 64)), bool)
    flags[np.repeat(np.arange(len(reached)), lengths), targets] = True
    packed = np.packbits(flags, axis=1, bitorder="little")
    return Graph(
        reach=packed.view("<i8").astype(np.int64),
        targets=targets,
        offsets=np.cumsum([0, *lengths], dtype=np.int64),
        masks=tuple(int.from_bytes(row, "little") for row in packed),
    )
