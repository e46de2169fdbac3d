"""A layer: the states after one step, the hash table that finds them, and their counts of any size.

A row holds a state's waste, its node in the trail, the words of the state, and its counts. There is one count, or in a
polynomial one for each of a range of sizes. A count is a number of limbs, lowest first.
An entry of the table is −1, or a row number under a *tag*: a few bits of the state's key that spare most comparisons.
"""

from typing import NamedTuple

import numpy as np

from puzzletables.compiled.bits import scatter
from puzzletables.compiled.jit import inlined

WASTE, NODE, STATE = range(3)
LIMB_BITS = 62  # so two limbs and a carry fit in 63 bits
ROW_BITS, TAG_BITS = 27, 4


class Counts(NamedTuple):
    """Where the rows of a layer have their counts."""

    column: int
    sizes: int
    limbs: int


class Layer(NamedTuple):
    rows: np.ndarray
    table: np.ndarray
    """Longer than `rows`, so it always has a free entry."""
    counts: Counts
    marks: np.ndarray
    """The number of rows; all the bits set in a top limb; the most clusters; and for each size, whether it occurs."""


ROWS, TOP_BITS, CLUSTERS, OCCURS = range(4)


@inlined
def key_of(hashed: int) -> int:
    """32 bits that depend on all the bits of a hash."""
    return scatter(hashed, 0) >> 32 & 0xFFFFFFFF


@inlined
def first_entry(layer: Layer, key: int) -> int:
    """Where the search for a key begins. The table has fewer than 2³¹ entries, so the product fits."""
    return key * len(layer.table) >> 32


@inlined
def _tag(key: int) -> int:
    return key & (1 << TAG_BITS) - 1


@inlined
def _at(index: int) -> np.uint64:
    """Spares Numba's test for an index that counts from the end."""
    return np.uint64(index)


@inlined
def _holds(row: np.ndarray, state: np.ndarray) -> bool:
    word = 0
    while word < len(state) and row[_at(STATE + word)] == state[_at(word)]:
        word += 1
    return word == len(state)


@inlined
def find(layer: Layer, key: int, state: np.ndarray) -> tuple[int, int]:
    """The state's entry in the table and its row, or a free entry and −1."""
    entry = first_entry(layer, key)
    while layer.table[entry] >= 0:
        row = layer.table[entry] & (1 << ROW_BITS) - 1
        if layer.table[entry] >> ROW_BITS == _tag(key) and _holds(layer.rows[row], state):
            return entry, row
        entry = entry + 1 if entry + 1 < len(layer.table) else 0
    return entry, -1


@inlined
def add_row(layer: Layer, entry: int, key: int, state: np.ndarray) -> int:
    """A new row for a state, as yet without counts. The entry of the table leads to it from here on."""
    number = layer.marks[ROWS]
    row, layer.marks[ROWS], layer.table[entry] = layer.rows[_at(number)], number + 1, _tag(key) << ROW_BITS | number
    row[STATE] = state[0]
    for word in range(1, len(state)):
        row[_at(STATE + word)] = state[_at(word)]
    return number


@inlined
def add_count(layer: Layer, row: np.ndarray, size: int, is_new: bool, source: np.ndarray, its: Counts, was: int) -> int:
    """Add a count of a row of the layer before, which had the size `was` there, and return the bits set in the sum.

    This layer has at least as many limbs, and bits to spare in the top one, so no carry is left over.
    """
    ours, theirs = layer.counts.column + size * layer.counts.limbs, its.column + was * its.limbs
    limb = carry = bits = 0
    while True:
        carry += (row[_at(ours + limb)] & is_new - 1) + (source[_at(theirs + limb)] if limb < its.limbs else 0)
        row[_at(ours + limb)], bits, limb = carry & (1 << LIMB_BITS) - 1, bits | carry, limb + 1
        if limb == layer.counts.limbs:
            layer.marks[TOP_BITS] |= carry
            return bits
        carry >>= LIMB_BITS


@inlined
def add_polynomial(layer: Layer, row: np.ndarray, is_new: bool, source: np.ndarray, its: Counts, pieces: int) -> None:
    """Add each count of a row of the layer before to the size that is larger by `pieces`."""
    for column in range(layer.counts.column, len(row) * is_new):
        row[_at(column)] = 0
    for was in range(its.sizes):
        layer.marks[_at(OCCURS + was + pieces)] |= add_count(layer, row, was + pieces, False, source, its, was)


def count_of(limbs: list[int]) -> int:
    return sum(limb << LIMB_BITS * place for place, limb in enumerate(limbs))
