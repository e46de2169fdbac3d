"""Replay the chains of a certificate. docs/methods/certificates.md gives the rule and its proof.

crossing   two lines through one cell. It *binds* in a case whose empty regions include the cell's other lines
room       the most that the lines of the pieces can weigh, less what they are known to weigh
residual   the part of an open line's weight that no crossing has been charged for

Thousands of cases are replayed side by side, so an array has a column for each case.

No sum overflows. A weighting adds up to less than 10⁹, which bounds any sum of its residuals, and a number of pieces
has at most nine digits. Residuals have 32 bits and rooms 64.
"""

from itertools import combinations
from typing import NamedTuple

import numpy as np

from puzzletables.verify.proofs.regions import Regions, flags

HEAVIEST = 10**9


class Crossings(NamedTuple):
    low: np.ndarray
    high: np.ndarray
    others: np.ndarray
    """[crossing]: the cell's other lines. They are padded with one past the last line, which counts as empty."""


def crossings_of(board: Regions) -> Crossings:
    """In the order of charging. Of two cells on the same two lines, only the first counts."""
    found: dict[tuple[int, int], list[int]] = {}
    width = max(board.through.shape[1] - 3, 1)
    for through in board.through[:, :-1].tolist():
        for pair in combinations(sorted(set(through)), 2):
            found.setdefault(pair, [*set(through).difference(pair), *[board.lines] * width][:width])
    order = sorted(found, key=lambda pair: (-len(board.members[pair[0]]), len(board.members[pair[1]]), pair))
    table = np.array([[*pair, *found[pair]] for pair in order], np.int64).reshape(-1, 2 + width)
    return Crossings(table[:, 0], table[:, 1], table[:, 2:])


def _binding(crossings: Crossings, empty: np.ndarray, one: np.ndarray, other: np.ndarray) -> list[tuple]:
    """Those that bind in some case where `one` holds of their low line and `other` of their high one."""
    may_bind = np.isin(crossings.others, np.flatnonzero(empty.any(axis=1))).all(axis=1)
    low, high, others = (part[may_bind] for part in crossings)
    cases = np.packbits(one, axis=1)[low] & np.packbits(other, axis=1)[high]
    for line in others.T:
        cases &= np.packbits(empty, axis=1)[line]
    return list(zip(*(part[cases.any(axis=1)].tolist() for part in (low, high, others)), strict=True))


def _force(crossings: Crossings, empty: np.ndarray, occupied: np.ndarray) -> None:
    """If a crossing binds and one of its lines is empty, the other is occupied."""
    for turned in (crossings, Crossings(crossings.high, crossings.low, crossings.others)):
        for one, other, others in _binding(turned, empty, empty, ~occupied):
            occupied[other] |= empty[[one, *others]].all(axis=0)


def _weigh(
    crossings: Crossings, empty: np.ndarray, occupied: np.ndarray, weight: np.ndarray, room: np.ndarray
) -> np.ndarray:
    """One letter of a chain: occupy the lines that cannot be empty, and return the room that is left."""
    is_open = ~(empty[:-1] | occupied)
    room = room - (weight * occupied).sum(axis=0)
    residual, partners = weight * is_open, np.zeros_like(weight)
    rows, sums, is_empty = list(residual), list(partners), list(empty.astype(np.int32))
    pairs = _binding(crossings, empty, is_open, is_open)
    for low, high, others in pairs:
        charge = np.minimum(rows[low], rows[high])
        for line in others:
            charge *= is_empty[line]
        rows[low] -= charge
        rows[high] -= charge
    room -= (weight * is_open - residual).sum(axis=0) // 2  # each charge was taken from two lines
    for low, high, others in pairs:
        binds = is_empty[others[0]]
        for line in others[1:]:
            binds = binds * is_empty[line]
        sums[low] += rows[high] * binds
        sums[high] += rows[low] * binds
    forced = is_open & (partners > room)
    occupied |= forced
    return room - (residual * forced).sum(axis=0)


def first_unclosed(
    crossings: Crossings, weightings: np.ndarray, limits: np.ndarray, cases: list[tuple[int, int]], chains: np.ndarray
) -> int | None:
    """The first case whose chain does not end with negative room, if there is one.

    `weightings` has a column for each, and `limits` holds pieces × capacity. A chain is a row of their numbers, which
    is padded with 0.
    """
    lines = len(weightings)
    empty, occupied = (flags(list(masks), lines).T.copy() for masks in zip(*cases, strict=True))
    empty = np.vstack([empty, np.ones(len(cases), bool)])
    _force(crossings, empty, occupied)
    rooms, going = np.zeros(len(cases), np.int64), np.arange(len(cases))
    for letters in chains.T:
        kept = letters[going] != 0
        going, empty, occupied = going[kept], empty.compress(kept, axis=1), occupied.compress(kept, axis=1)
        cited = letters[going]
        rooms[going] = _weigh(crossings, empty, occupied, weightings.take(cited, axis=1), limits[cited])
    return next(iter(np.flatnonzero(rooms >= 0).tolist()), None)
