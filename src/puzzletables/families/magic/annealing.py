"""Population annealing: an unbiased estimate of the chance that a random arrangement of 1..n² is magic.

The *energy* of an arrangement is the sum of its 2n + 2 squared deviations from the magic constant. A population of
*walkers* starts uniformly at random and is cooled in *stages*; at each, an arrangement has the weight q^energy, with q
falling from 1. The mean change of weight estimates the ratio of two stages' total weights, and at q = 0 only the magic
squares weigh anything.

The kernel uses only integers and the four operations of IEEE 754, in a fixed order, so every CPU gives the same bits.
"""

import hashlib
from decimal import Context, Decimal, localcontext
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from puzzletables.compiled.jit import helper, inlined, kernel
from puzzletables.core.errors import InputError

Integers = NDArray[np.int64]
Floats = NDArray[np.float64]

LEAST_ORDER, MOST_ORDER = 3, 30  # a cell has five bits for its row, and the chance must stay above the least float
_MAIN, _ANTI = 30, 31
"""The lines of the two diagonals. The rows are the lines from 0, and the columns those from 32."""
_BATCH = 64
_DIGIT_BITS = 10
_DIGIT = 1 << _DIGIT_BITS
_GOLDEN, _MIX_1, _MIX_2 = np.uint64(0x9E3779B97F4A7C15), np.uint64(0xBF58476D1CE4E5B9), np.uint64(0x94D049BB133111EB)


@inlined
def _random(state: np.uint64) -> tuple[np.uint64, int, int]:
    """SplitMix64: the next state, and two numbers below 2³²."""
    state += _GOLDEN
    bits = (state ^ state >> np.uint64(30)) * _MIX_1
    bits = (bits ^ bits >> np.uint64(27)) * _MIX_2
    bits ^= bits >> np.uint64(31)
    return state, np.int64(bits >> np.uint64(32)), np.int64(bits & np.uint64(0xFFFFFFFF))  # type: ignore[return-value]


@helper
def _tabulate(powers: Floats, base: float) -> None:
    """The powers of `base` for each of an exponent's three digits. Tiny ones become 0, which keeps products normal."""
    for digit in range(3):
        power = 1.0
        for exponent in range(_DIGIT):
            powers[digit * _DIGIT + exponent] = power
            power = power * base if power * base > 1e-100 else 0.0
        base = power


@inlined
def _power(powers: Floats, exponent: int) -> float:
    """The tabulated power; 1 for a negative exponent. Neither a move nor a likely walker reaches 2³⁰."""
    if exponent < _DIGIT:
        return float(powers[np.uint64(max(exponent, 0))])
    exponent = min(exponent, _DIGIT**3 - 1)
    low, middle, high = exponent & _DIGIT - 1, exponent >> _DIGIT_BITS & _DIGIT - 1, exponent >> 2 * _DIGIT_BITS
    return float(powers[low] * powers[_DIGIT + middle] * powers[2 * _DIGIT + high])


@inlined
def _lines(cell: int) -> tuple[int, int, int, int]:
    """The lines of a packed cell's row and column, and 1 or 0 for lying on each diagonal."""
    return cell & 31, 32 + (cell >> 5 & 31), cell >> 10 & 1, cell >> 11 & 1


class Batch(NamedTuple):
    """Walkers that move in step, so that loops over them use wide instructions. The last index is always the walker."""

    cells: NDArray[np.int16]
    """[x]: the packed cell in which the number x + 1 stands."""
    excess: NDArray[np.int32]
    """[line]: its sum less the magic constant."""
    steps: Integers
    """A move swaps a number with the one that is so much larger."""
    partners: Integers
    """The cell of that larger number."""
    fates: Integers
    """The move is made if this random number is below 2³² times its chance."""
    gains: Integers
    """Of energy."""
    movers: Integers
    """The list of the walkers whose moves are made."""


@inlined
def _add(batch: Batch, walker: int, cell: int, amount: int) -> None:
    row, column, on_main, on_anti = _lines(cell)
    batch.excess[row, walker] += amount
    batch.excess[column, walker] += amount
    batch.excess[_MAIN, walker] += on_main * amount
    batch.excess[_ANTI, walker] += on_anti * amount


@inlined
def _weigh_moves(batch: Batch, number: int) -> None:
    """A line of excess e that gains s adds s(2e + s) to the energy. The first loop has all the scattered reads."""
    rising, falling, excess, steps, gains = batch.cells[number], batch.partners, batch.excess, batch.steps, batch.gains
    for i in range(_BATCH):
        falling[i] = batch.cells[np.uint64(number + steps[i]), i]
        (row, column, _, _), (other_row, other_column, _, _) = _lines(rising[i]), _lines(falling[i])
        gains[i] = excess[row, i] - excess[other_row, i] + excess[column, i] - excess[other_column, i]
    for i in range(_BATCH):
        row, column, on_main, on_anti = _lines(rising[i])
        other_row, other_column, other_main, other_anti = _lines(falling[i])
        to_main, to_anti = on_main - other_main, on_anti - other_anti
        slope = gains[i] + to_main * excess[_MAIN, i] + to_anti * excess[_ANTI, i]
        changed = 2 * (row != other_row) + 2 * (column != other_column) + (to_main & 1) + (to_anti & 1)
        gains[i] = steps[i] * (2 * slope + steps[i] * changed)


@inlined
def _make_moves(batch: Batch, number: int, walkers: int, powers: Floats) -> None:
    cells, count = batch.cells, 0
    for i in range(walkers):
        batch.movers[np.uint64(count)] = i
        count += batch.fates[i] < _power(powers, batch.gains[i]) * 2.0**32
    for k in range(count):
        i = batch.movers[k] & _BATCH - 1  # spares Numba's test for an index that counts from the end
        step, rising, falling = batch.steps[i], cells[number, i], batch.partners[i]
        cells[number, i], cells[np.uint64(number + step), i] = falling, rising
        _add(batch, i, rising, step)
        _add(batch, i, falling, -step)


@helper
def _walk(
    n: int, walkers: NDArray[np.int16], batch: Batch, sweeps: int, reach: int, powers: Floats, state: np.uint64
) -> np.uint64:
    """Metropolis sweeps over some walkers. Each draws the random numbers that follow those of the one before it.

    A move swaps a number with one up to `reach` above it. Distant numbers would nearly always be refused.
    """
    size = n * n
    for line in range(len(batch.excess)):
        for i in range(_BATCH):
            batch.excess[line, i] = -n * (size - 1) // 2 * (line & 31 < n or _MAIN <= line <= _ANTI)
    for i in range(len(walkers)):
        for number in range(size):
            batch.cells[number, i] = walkers[i, number]
            _add(batch, i, walkers[i, number], number)
    ahead = np.uint64(sweeps * (size - 1)) * _GOLDEN
    for _ in range(sweeps):
        for number in range(size - 1):
            for i in range(_BATCH):
                _, for_step, batch.fates[i] = _random(state + np.uint64(i) * ahead)
                batch.steps[i] = 1 + (for_step * min(reach, size - 1 - number) >> 32)
            state += _GOLDEN
            _weigh_moves(batch, number)
            _make_moves(batch, number, len(walkers), powers)
    for i in range(len(walkers)):
        for number in range(size):
            walkers[i, number] = batch.cells[number, i]
    return state + np.uint64(len(walkers) - 1) * ahead


@kernel
def _anneal(n: int, walkers: int, bases: Floats, sweeps: Integers, reaches: Integers, state: np.uint64) -> float:
    """One run through the stages. `bases` holds their q, from 1 down to 0."""
    size = n * n
    population, offspring = np.empty((walkers, size), np.int16), np.empty((walkers, size), np.int16)
    notes, weights = np.empty((5, _BATCH), np.int64), np.empty(walkers, np.float64)
    cells, excess = np.zeros((size, _BATCH), np.int16), np.empty((64, _BATCH), np.int32)
    batch = Batch(cells, excess, notes[0], notes[1], notes[2], notes[3], notes[4])
    powers, ratios = np.empty(3 * _DIGIT, np.float64), np.empty(3 * _DIGIT, np.float64)
    for walker in range(walkers):
        for cell in range(size):
            state, bits, _ = _random(state)
            row, column, place = cell // n, cell % n, bits * (cell + 1) >> 32
            population[walker, cell] = population[walker, place]
            population[walker, place] = row | column << 5 | (row == column) << 10 | (row + column == n - 1) << 11

    chance = 1.0
    for stage in range(len(bases) - 1):
        _tabulate(powers, bases[stage])
        _tabulate(ratios, bases[stage + 1] / bases[stage])
        total = 0.0
        for walker in range(walkers):
            if walker % _BATCH == 0:
                some = population[walker : walker + _BATCH]
                state = _walk(n, some, batch, sweeps[stage], reaches[stage], powers, state)
            energy = 0
            for line in range(len(excess)):
                energy += excess[line, walker % _BATCH] * excess[line, walker % _BATCH]
            weights[walker] = _power(ratios, energy)
            total += weights[walker]
        chance *= total / walkers
        # Systematic resampling: on average, a walker's copies are in proportion to its weight.
        state, offset, _ = _random(state)
        parent, reached = 0, weights[0]
        for walker in range(walkers):
            while reached <= (walker + offset / 2.0**32) * total / walkers and parent < walkers - 1:
                parent += 1
                reached += weights[parent]
            for number in range(size):
                offspring[walker, number] = population[parent, number]
        population, offspring = offspring, population
    return chance


def _stages(n: int) -> tuple[Floats, Integers, Integers]:
    """Each stage's q = exp(−β), its sweeps and its reach. They depend on n alone, which keeps the estimate unbiased.

    The 2n independent deviations are nearly normal, and as wide in a random arrangement as β₀ = 6/n⁵ would make them.
    So the energy has the standard deviation √n / (β + β₀), and each step in β is 0.4 over that. Moves are mostly
    refused as the deviations shrink to single units, so those stages get the most sweeps; later ones are frozen.
    """
    bases, sweeps, reaches = [], [], []
    with localcontext(Context(prec=30)):
        beta, natural = Decimal(0), Decimal(6) / n**5
        while beta < 5:
            bases.append(float((-beta).exp()))
            sweeps.append(max(8, n) if Decimal("0.02") < beta < Decimal("2.5") else 1)
            reaches.append(max(1, round(Decimal("1.5") / (beta + natural).sqrt())))
            beta += (beta + natural) * Decimal("0.4") / Decimal(n).sqrt()
    return np.array([*bases, 0.0]), np.array(sweeps, np.int64), np.array(reaches, np.int64)


def population_size(n: int, effort: int) -> int:
    """A unit of effort costs about the same at every order from 6. The first term keeps the errors honest."""
    return max(100, n * n // 2) + 100 * effort * 6**3 // max(n, 6) ** 3


def anneal(n: int, effort: int, seed: int, replicas: range) -> list[float]:
    """Independent estimates of the chance. Each depends on its own number, and not on which others are asked for."""
    if not LEAST_ORDER <= n <= MOST_ORDER:
        raise InputError(f"estimates take orders {LEAST_ORDER} to {MOST_ORDER}, not {n}")
    walkers, stages = population_size(n, effort), _stages(n)
    digests = (hashlib.sha256(f"{seed} {n} {replica}".encode()).digest() for replica in replicas)
    return [_anneal(n, walkers, *stages, np.uint64(int.from_bytes(digest[:8], "little"))) for digest in digests]
