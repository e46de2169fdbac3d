"""The sets of cells that a certificate can name, and their numbers. docs/methods/certificates.md defines the terms.

Cells are numbered row by row. Regions come first among the sets: the lines, then the other single cells. After them
comes the demand of each cell, and then the cliques that the certificate declares.
"""

from collections import defaultdict
from functools import cache, cached_property, lru_cache

import numpy as np

from puzzletables.verify.geometry.board import Board, Piece, cells, landings, lines


def flags(masks: list[int], width: int) -> np.ndarray:
    """[mask, i]: whether bit i is set."""
    size, kept = (width + 7) // 8, (1 << width) - 1
    data = np.frombuffer(b"".join([(mask & kept).to_bytes(size, "little") for mask in masks]), np.uint8)
    return np.unpackbits(data.reshape(len(masks), size), axis=1, count=width, bitorder="little").view(bool)


class Regions:
    def __init__(self, board: Board, piece: Piece, n: int, total: bool) -> None:
        self.board, self.piece, self.n, self.total = board, piece, n, total
        self.cells = {cell: number for number, cell in enumerate(cells(board, n))}
        own = [[f"{side}={value}" for side, value in lines(board, piece, n, cell)] for cell in self.cells]
        named = defaultdict(list)
        for family in zip(*own, strict=True):
            for cell, name in enumerate(family):
                named[name].append(cell)
        longest_first = sorted(dict.fromkeys(map(tuple, named.values())), key=len, reverse=True)
        named.update((f"@{row},{column}", [number]) for (row, column), number in self.cells.items())
        self._numbers = {
            held: region for region, held in enumerate(dict.fromkeys([*longest_first, *map(tuple, named.values())]))
        }

        self.lines, self.count = len(longest_first), len(self._numbers)
        self.members = list(map(np.array, self._numbers))
        self.named = {name: self._numbers[tuple(held)] for name, held in named.items()}
        self.named |= {str(region): region for region in range(self.count)}
        self.cell_named = {f"{row},{column}": number for (row, column), number in self.cells.items()}
        self.through = np.array([[*map(self.named.get, names), self._numbers[cell,]] for cell, names in enumerate(own)])
        """[cell]: its lines, and last the region that holds it alone."""
        self._listed = list(self.cells)
        self.demand, self.images = lru_cache(4096)(self._demand), cache(self._images)

    def _demand(self, cell: int) -> np.ndarray:
        """The cells from which a piece dominates this one or, if `total`, attacks it. Moves can be reversed."""
        leaps = [self.cells[one] for one in landings(self.board, self.piece, self.n, self._listed[cell])]
        found = np.unique(np.concatenate([[cell, *leaps], *(self.members[one] for one in self.through[cell])]))
        return found[found != cell] if self.total else found

    @cached_property
    def _moved(self) -> np.ndarray:
        return np.array([[self.cells[one] for one in self.board.images(self.n, *cell)] for cell in self.cells]).T

    def _images(self, region: int) -> np.ndarray:
        """Where each symmetry sends a region."""
        return np.array([self._numbers[tuple(held)] for held in np.sort(self._moved[:, self.members[region]]).tolist()])
