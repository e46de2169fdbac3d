import math
from dataclasses import replace
from itertools import pairwise, product
from statistics import fmean

import numpy as np
import pytest

from puzzletables.core.errors import InputError
from puzzletables.families.magic import annealing
from puzzletables.families.magic.annealing import anneal
from puzzletables.families.magic.by_cells import count_by_cells
from puzzletables.families.magic.estimates import combine
from puzzletables.families.magic.settings import MagicSettings, replica_ranges
from puzzletables.families.magic.tables import write_magic
from puzzletables.families.results import read_table
from puzzletables.pipeline.checks import estimates_against_exact
from puzzletables.reference.published import Entry


@pytest.mark.slow
def test_stated_errors_are_honest_over_many_seeds():
    exact = count_by_cells(4, "magic")
    deviations = [combine(4, anneal(4, 1, seed, range(12))).errors_above(exact) for seed in range(24)]
    assert abs(fmean(deviations)) < 0.7
    assert 0.6 < math.sqrt(fmean(one**2 for one in deviations)) < 1.6


def test_a_replica_is_the_same_in_any_shard_and_on_any_machine():
    chances = anneal(5, 1, 7, range(1, 4))
    assert chances == anneal(5, 1, 7, range(1, 2)) + anneal(5, 1, 7, range(2, 4))
    assert len({*chances, *anneal(5, 1, 8, range(1, 2))}) == 4
    assert chances[0].hex() == "0x1.255a5cb3341bfp-53"


def plainly_annealed(n, size, stages, state):
    """One walker after another, with each energy summed afresh. A walker lists the cell of each number."""

    def draw():
        nonlocal state
        bits = state = (state + 0x9E3779B97F4A7C15) % 2**64
        for shift, factor in (30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB), (31, 1):
            bits = (bits ^ bits >> shift) * factor % 2**64
        return bits // 2**32 / 2**32, bits % 2**32 / 2**32

    def energy(walker):
        square = np.argsort(walker).reshape(n, n) + 1
        sums = [*square.sum(0), *square.sum(1), square.trace(), square[::-1].trace()]
        return sum(int(one - n * (n * n + 1) // 2) ** 2 for one in sums)

    walkers, chance = [[] for _ in range(size)], 1
    for walker, cell in product(walkers, range(n * n)):
        walker.append(cell)
        place = int(draw()[0] * (cell + 1))
        walker[cell], walker[place] = walker[place], cell
    for (base, colder), sweeps, reach in zip(pairwise(stages[0]), *stages[1:], strict=True):
        for walker, _, number in product(walkers, range(sweeps), range(n * n - 1)):
            (step, fate), moved = draw(), list(walker)
            other = number + 1 + int(step * min(reach, n * n - 1 - number))
            moved[number], moved[other] = walker[other], walker[number]
            if fate < base ** max(energy(moved) - energy(walker), 0):
                walker[:] = moved
        reached, offset = np.cumsum([(colder / base) ** energy(one) for one in walkers]), draw()[0]
        chance *= reached[-1] / size
        walkers = [list(walkers[np.searchsorted(reached, (i + offset) * reached[-1] / size)]) for i in range(size)]
    return chance


@pytest.mark.parametrize(("n", "walkers"), [(3, 130), (4, 64), (7, 5)])
def test_walkers_in_batches_move_as_they_would_one_by_one(n, walkers):
    stages = np.array([1, 0.9995, 0.99, 0.98]), np.array([1, 2, 1]), np.array([n * n, 2 * n, 2])
    assert annealing._anneal(n, walkers, *stages, np.uint64(n)) == pytest.approx(
        plainly_annealed(n, walkers, stages, n), rel=1e-9, abs=0
    )


def test_the_largest_order_keeps_its_lines_apart():
    """One small step of cooling measures the mean energy of random arrangements, which is known."""
    n, beta = annealing.MOST_ORDER, 1e-10
    mean_energy = (2 * n + 2) * n * (n * n + 1) * (n * n - n) / 12
    stages = np.array([1, math.exp(-beta)]), np.array([1]), np.array([n * n])
    chance = annealing._anneal(n, 1000, *stages, np.uint64(1))
    assert -math.log(chance) / beta == pytest.approx(mean_energy, rel=0.025)


@pytest.mark.parametrize("n", [2, 31])
def test_orders_out_of_reach_are_refused(n):
    with pytest.raises(InputError, match="orders 3 to 30"):
        anneal(n, 1, 1, range(1))


def test_chances_are_averaged_arithmetically_even_when_tiny():
    estimate = combine(30, [1e-212, 3e-212])
    assert estimate.log10_classes == pytest.approx(math.log10(math.factorial(900) // 4) - 212, abs=1e-6)
    assert estimate.log10_error == pytest.approx(0.5 / math.log(10), abs=1e-6)


def test_an_estimate_is_checked_against_the_published_count_and_is_no_sequence(tmp_path):
    found = write_magic(tmp_path, MagicSettings(), [], {}, {3: anneal(3, 1, 1, range(64))})
    assert not any(found.terms.values())
    entry = Entry("a list", "magic_squares", "", "a book", "", offset=3, terms=(1,))
    for terms, passed in (((1,), True), ((2,), False), ((0,), False)):
        assert [one.passed for one in estimates_against_exact(tmp_path, found, [replace(entry, terms=terms)])] == [
            passed
        ]
    assert read_table(tmp_path, "magic_estimates")["n"].to_list() == [3]
    assert read_table(tmp_path, "magic_squares").is_empty()


@pytest.mark.parametrize("shards", [1, 3, 64, 256])
def test_jobs_share_every_replica_once(shards):
    ranges = replica_ranges(64, shards)
    assert len(ranges) == min(shards, 64)
    assert [replica for first, last in ranges for replica in range(first, last + 1)] == list(range(1, 65))
