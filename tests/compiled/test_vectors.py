"""Vectors against NumPy, and masks against Python's integers."""

import random

import numba
import numpy as np
import pytest
from numba.core.errors import TypingError

from puzzletables.compiled.bits import highest_bit, lowest_bit, popcount, without_lowest
from puzzletables.compiled.jit import kernel
from puzzletables.compiled.vectors import (
    MASK,
    MASK_BITS,
    Vector,
    accessors,
    aligned_zeros,
    backwards,
    bit_counts,
    convert,
    lane_sum,
    larger,
    largest,
    minus,
    only,
    reordered,
    smaller,
)

mask_at, put_mask = accessors(MASK)
load_anywhere, store_anywhere = accessors(Vector(np.uint32, 8), stride=1)


def lane_kernel(dtype, width, other_dtype):
    kind, other = Vector(dtype, width), Vector(other_dtype, width)
    (load, store), (_, store_other) = accessors(kind), accessors(other)

    def apply(given, number, selection, found, converted):
        x, y, shift, order = load(given, 0), load(given, 1), load(given, 2), load(given, 3)
        arithmetic = (x + y, x - y, x * y, x & y, x | y, x ^ y, x << shift, x >> shift, ~x, -x, x + number, number - x)
        named = (smaller(x, y), larger(x, y), minus(x, y), only(x, selection), reordered(x, order))
        for row, lanes in enumerate((*arithmetic, *named, convert(kind, number), bit_counts(x))):
            store(found, row, lanes)
        store_other(converted, 0, convert(other, x))
        return x < y, x > y, x != y, largest(x), lane_sum(x)

    return numba.njit(apply)


@pytest.mark.parametrize(
    ("dtype", "width", "other"),
    [
        (np.int16, 64, np.int32),
        (np.uint32, 8, np.int64),
        pytest.param(np.int16, 32, np.uint16, marks=pytest.mark.slow),
        pytest.param(np.uint8, 64, np.int16, marks=pytest.mark.slow),
        pytest.param(np.int32, 64, np.int16, marks=pytest.mark.slow),
        (np.int64, 3, np.int8),
    ],
)
def test_vectors_match_numpy(dtype, width, other):
    apply, rng, limits = lane_kernel(dtype, width, other), np.random.default_rng(width), np.iinfo(dtype)
    for _ in range(50):
        values = [limits.min, limits.max, 0, 1, *rng.integers(limits.min, limits.max, 8).tolist()]
        x, y = rng.choice(values, (2, width)).astype(dtype)
        shift, order = rng.integers(limits.bits, size=width, dtype=dtype), rng.integers(width, size=width, dtype=dtype)
        number, selection = rng.integers(-(2**63), 2**63, 2).tolist()
        filled = np.full(width, number).astype(dtype)
        expected = [x + y, x - y, x * y, x & y, x | y, x ^ y, x << shift, x >> shift, ~x, -x, x + filled, filled - x]
        expected += [np.minimum(x, y), np.maximum(x, y), np.clip(x.astype(object) - y, limits.min, limits.max)]
        expected += [[lane if selection >> i & 1 else 0 for i, lane in enumerate(x)], x[order], filled]
        expected += [[(lane % 2**limits.bits).bit_count() for lane in x.tolist()]]

        found, converted = np.zeros((len(expected), width), dtype), np.zeros(width, other)
        *selections, most, total = apply(np.array([x, y, shift, order]), number, selection, found, converted)
        assert found.tolist() == list(map(list, expected))
        assert converted.tolist() == x.astype(other).tolist()
        for bits, holds in zip(selections, (x < y, x > y, x != y), strict=True):
            assert bits % 2**64 == sum(1 << i for i in range(width) if holds[i])
        assert (most, total) == (x.max(), x.sum(dtype=dtype))


@kernel
def _apply_to_masks(given, shift, found):
    x, y = mask_at(given, 0), mask_at(given, 1)
    masks = (x & y, x | y, ~x, x >> shift, (convert(MASK, 1) << shift) - 1, backwards(x), without_lowest(x))
    for row, mask in enumerate(masks):
        put_mask(found, row, mask)
    return bool(x), popcount(x), lowest_bit(x), highest_bit(x)


@pytest.mark.parametrize("x", [0, 1, 2**63, 2**64, 2**127, 2**128 - 1, random.Random(1).getrandbits(MASK_BITS)])
def test_masks_match_python_integers(x):
    y, found = random.Random(x).getrandbits(MASK_BITS), np.zeros((7, 2), np.uint64)
    given = np.array([divmod(mask, 2**64)[::-1] for mask in (x, y)], np.uint64)
    for shift in (0, 1, 63, 64, 65, 127):
        described = _apply_to_masks(given, shift, found)
        expected = [x & y, x | y, 2**128 - 1 - x, x >> shift, 2**shift - 1, int(f"{x:0128b}"[::-1], 2), x & (x - 1)]
        assert [low | high << 64 for low, high in found.tolist()] == expected
        assert described == (x != 0, x.bit_count(), (x & -x).bit_length() - 1 if x else 128, x.bit_length() - 1)


@kernel
def _copy(source, at, target, to):
    store_anywhere(target, to, load_anywhere(source, at))


def test_a_stride_of_one_starts_at_any_item_and_touches_no_other():
    target = np.zeros(12, np.uint32)
    _copy(np.arange(20, dtype=np.uint32), 3, target, 1)
    assert target.tolist() == [0, *range(3, 11), 0, 0, 0]


@pytest.mark.parametrize("source", [np.zeros(8, np.int16), np.zeros(16, np.uint32)[::2]])
def test_an_array_of_another_type_or_with_gaps_is_refused(source):
    with pytest.raises(TypingError):
        _copy(source, 0, np.zeros(8, np.uint32), 0)


@pytest.mark.parametrize(("dtype", "width"), [(np.float32, 8), (np.int8, 0), (np.int8, 65)])
def test_a_vector_has_integer_lanes_that_fit_a_selection(dtype, width):
    with pytest.raises(ValueError, match="1 to 64 lanes of integers"):
        Vector(dtype, width)


def test_aligned_zeros_start_on_a_cache_line():
    for rows in range(1, 9):
        zeros = aligned_zeros((rows, 3), np.int16)
        assert (zeros.ctypes.data % 64, zeros.dtype, zeros.tolist()) == (0, np.int16, [[0] * 3] * rows)
