"""The four families of lines, and the identities that tie them together.

In a rectangle of height h the cell (r, c) lies on row r, column c, antidiagonal r + c and diagonal h − 1 − r + c.
A set of lines of one family is an int64 mask.
"""

import numpy as np
from numpy.typing import NDArray

from puzzletables.compiled.bits import lowest_bit, without_lowest
from puzzletables.compiled.jit import in_place, inlined

Words = NDArray[np.int64]
Signatures = NDArray[np.uint64]
"""Unsigned, because their sums wrap round, which Numba leaves undefined for signed numbers."""

ROW, COLUMN, ANTIDIAGONAL, DIAGONAL = range(4)
OCCUPIED, FREE, NODE_WORDS = 0, 4, 8
"""A *node* is a row of words: for each family the occupied lines of a box, and the free ones."""

TABLED_SPARES = 3
_SLOT_BITS = 22
_MULTIPLIERS = (
    0x9E3779B97F4A7C15,
    0xBF58476D1CE4E5B9,
    0x94D049BB133111EB,
    0xD6E8FEB86659FD93,
    0xA0761D6478BD642F,
    0xE7037ED1A0B428DB,
    0x8EBC6AF09C88C6E3,
)


@inlined
def first(count: int) -> int:
    """The mask of lines 0 to count − 1, for count ≤ 63."""
    return ~(-1 << count)


def signatures(height: int, width: int) -> Signatures:
    """A number for each [family, line] such that the four lines through any cell add up to 0 modulo 2⁶⁴.

    It mixes seven identities in r, c, s = r + c and d = c − r: three say that a cell has one line of each family, two
    are the definitions of s and d, one is s² + d² = 2r² + 2c², and one is s ≡ d (mod 2). Any multipliers are correct.
    """
    one_column, one_antidiagonal, one_diagonal, sums, differences, squares, parity = _MULTIPLIERS
    table = np.zeros((4, height + width - 1), np.uint64)
    for i in range(height + width - 1):
        d = i - (height - 1)
        values = (
            -one_column - one_antidiagonal - one_diagonal - (sums - differences) * i - 2 * squares * i * i,
            one_column - (sums + differences) * i - 2 * squares * i * i,
            one_antidiagonal + sums * i + squares * i * i + parity * (i % 2),
            one_diagonal + differences * d + squares * d * d - parity * (d % 2),
        )
        table[:, i] = np.array([value % 2**64 for value in values], np.uint64)
    return table


@inlined
def signature_sum(signature: Signatures, family: int, lines: int) -> np.uint64:
    total = np.uint64(0)
    while lines:
        total += signature[family, lowest_bit(lines)]
        lines = without_lowest(lines)
    return total


@inlined
def _slot(total: np.uint64) -> np.int64:
    return np.int64(total >> np.uint64(64 - _SLOT_BITS))


@inlined
def may_cancel(cancellable: Words, total: np.uint64, spares: int) -> bool:
    """False only if no `spares` lines of the board, repeats allowed, bring a sum of signatures to 0."""
    if spares == 0:
        return total == 0
    slot = _slot(total)
    return spares > TABLED_SPARES or (cancellable[spares - 1, slot >> 6] >> (slot & 63)) & 1 != 0


@in_place
def _mark_cancellable(values: Signatures, cancellable: Words) -> None:
    for i in range(len(values)):
        slot = _slot(values[i])
        cancellable[0, slot >> 6] |= 1 << (slot & 63)
        for j in range(i + 1):
            slot = _slot(values[i] + values[j])
            cancellable[1, slot >> 6] |= 1 << (slot & 63)
            for k in range(j + 1):
                slot = _slot(values[i] + values[j] + values[k])
                cancellable[2, slot >> 6] |= 1 << (slot & 63)


def cancellable_sums(height: int, width: int, signature: Signatures) -> Words:
    """The table behind `may_cancel`: for one, two and three lines, a bit set of the leading bits of minus their sum."""
    values = np.concatenate([signature[ROW, :height], signature[COLUMN, :width], *signature[ANTIDIAGONAL:]])
    cancellable = np.zeros((TABLED_SPARES, 1 << (_SLOT_BITS - 6)), np.int64)
    _mark_cancellable(-values, cancellable)
    return cancellable
