"""Each lemma of docs/methods/w-min/lower-bound.md, tried on small cases. Names in brackets are that page's."""

import random
from fractions import Fraction
from functools import cache
from itertools import combinations, permutations, product
from math import ceil, gcd

import pytest

from puzzletables.core.project import RESOURCES
from puzzletables.engine.special.rook_domination.construction import construction

CERTIFIED = 5, 18, 29, 42, 53, 66, 77, 90


def f(n):
    return (11 * n + 18) // 24


def sums(one, other):
    return {u + v for u in one for v in other}


def up_to(members, p):
    return {v for v in members if v <= p}


def sets_from_0(last):
    return [{0, *rest} for size in range(last + 1) for rest in combinations(range(1, last + 1), size)]


class Pattern:
    """A function h on the offsets from 0 to M, with what §3, §4 and §6 define from it."""

    def __init__(self, h):
        self.h, self.m, self.M, self.F = h, len(h), len(h) - 1, sum(h)
        self.sets = self.X, self.Y, self.Z = [{v for v in range(self.m) if h[v] >= least} for least in (3, 2, 1)]
        self.psi = [3 * (self.m + 1) - sum(h[: p + 1]) - sum(h[: self.m - p]) - self.F for p in range(self.m)]
        self.S, self.splits = sum(self.psi), [(p, self.M - p) for p in range(self.M // 2 + 1)]
        self.e, self.u = [3 - one for one in h[::2]], h[::-2]
        self.R, self.r = (max((i for i, u in enumerate(self.u) if u >= least), default=0) for least in (1, 3))
        self.N = sum(self.e[: self.r + 1])

    def is_even_to(self, q):
        return self.M % 2 == 1 and all(v % 2 == 0 for v in up_to(self.Z, q))

    def meets_lemma_5(self):
        return any(self.is_even_to(q) and self.psi[p] <= p - 2 for p, q in self.splits)


def is_admissible(h):
    x, y, z = ({v for v, one in enumerate(h) if one >= least} for least in (3, 2, 1))
    return z.isdisjoint(len(h) - 1 - w for w in sums(x, y))


def filled(h, offsets):
    """Raise h by 1 at each of these offsets in turn, where it stays admissible."""
    for v in offsets:
        if h[v] < 3 and is_admissible(raised := [*h[:v], h[v] + 1, *h[v + 1 :]]):
            h = raised
    return Pattern(h)


@cache
def admissible():
    """All with m ≤ 8, and some larger ones that begin with the multiples of a number."""
    every = ([3, *rest] for m in range(2, 9) for rest in product(range(4), repeat=m - 1))
    found, rng = [Pattern(h) for h in every if is_admissible(h)], random.Random(1)
    for _ in range(300):
        m, d = rng.randint(9, 32), rng.randint(1, 4)
        first = [*range(0, rng.randint(1, m), d)] * rng.randint(1, 3)
        found.append(filled([3] + [0] * (m - 1), first + rng.sample([*range(m)] * 3, 3 * m)))
    return found


@cache
def nearly_alternating():
    """Some low even offsets are occupied, and the high odd ones are then freed as far as possible."""
    found, rng = [], random.Random(2)
    for _ in range(250):
        m, reach = 2 * rng.randint(22, 45), rng.randint(1, 9)
        h = [3, 0] * (m // 2)
        for i in range(1, reach + 1):
            h[2 * i] = rng.choice((0, 0, 0, 1, 2) if i % 2 else (0, 1, 2, 3, 3, 3))
        found.append(filled(h, [m - 1 - 2 * i for i in range(1, reach + 1) for _ in range(rng.choice((2, 3, 3, 3)))]))
    kept = [one for one in found if one.meets_lemma_5()]
    assert sum(one.N >= 5 for one in kept) >= 30
    return kept


def capacity(weigh, m):
    weights = {v: weigh(v) for v in range(-3 * m, 5 * m)}
    assert min(weights.values()) >= 0
    return max(weights[v] + weights[w] + weights[m - 1 - v - w] for v in range(-m, 2 * m) for w in range(-m, v + 1))


def test_facts_1_to_3_and_the_theorem_of_lev_and_smeliansky():
    for one, other in product(sets_from_0(7), repeat=2):
        size, last, d = len(sums(one, other)), max(one), gcd(*one)
        assert size >= len(one) + len(other) - 1
        if d and any(v % d for v in other):
            assert size >= 2 * len(one) + len(other) - 2
        if d == 1 and max(other) <= last:
            assert size >= min(last + len(other), len(one) + 2 * len(other) - 2 - (last in other))
    for alpha, gamma in product(range(-9, 40), range(1, 13)):
        assert 8 * gamma * sum(range(alpha, 0, -gamma)) <= (2 * alpha + gamma) ** 2


def test_lemma_1_and_the_formula_for_the_slack():
    for one in admissible():
        h, m = one.h, one.m
        assert 3 * m >= 2 * one.F
        assert all(0 in pair or pair == (1, 1) for pair in zip(h, h[::-1], strict=True))
        for (a, b, c), (p, q) in product(permutations(one.sets), one.splits):
            assert len(up_to(a, q)) + len(up_to(b, p)) - 1 <= len(sums(up_to(a, q), up_to(b, p))) <= m - len(c)
        assert min(one.psi) >= 0
        assert 3 * m * (m + 1) - sum((3 * m - 2 * v) * h[v] for v in range(m)) == one.S  # (2)


def lemma_2(m, s):
    """The bounds (a), (b) and (c) on S."""
    return (
        Fraction(185 * m * m - 660 * m - 380, 768),
        Fraction(5 * m * m + 5 * m * s - 8 * s * s - 20 * m - 2 * s - 12, 24),
        Fraction(19 * m * m - 40 * m - 24 - (14 * m + 4) * s, 48),
    )


def test_lemma_2():
    for m in range(1, 16):

        def doubled(v, m=m):
            return min(6 * m - 4 * v, 7 * m + 2) * (v < m)

        assert capacity(doubled, m) <= 2 * (7 * m + 2)
        for lowest in combinations(range(12), 3):
            s, negative = sum(lowest), sum(doubled(-j) for a in lowest for j in range(1, a + 1))
            most = Fraction((7 * m + 2) * (11 * (m + s) - 6), 24) - 3 * m * m - Fraction(negative, 2)
            a, b, c = lemma_2(m, s)
            assert most <= min(c, a, b if 4 * s <= 3 * m else c)
    for n, m in product(range(101, 125), range(1, 101)):
        assert lemma_2(m, n - m)[2] < 0 or (14 * (n - m) < 19 * m and m >= 43)


def test_lemmas_3_and_4():
    needed = set()
    for one in admissible():
        for p, q in one.splits:
            x, x_q, y = len(up_to(one.X, p)), len(up_to(one.X, q)), len(up_to(one.Y, p))
            theta = one.m + 1 - x_q - y - len(one.Z)
            if gcd(*up_to(one.X, q), *up_to(one.Y, p)) == 1:
                assert theta >= y - 1 or 2 * theta >= x + x_q - 4 or 2 * theta >= len(one.Y) - y
            if one.psi[p] < min(p - 1, one.F - one.m - 3):
                needed.add(one.is_even_to(q))
    assert needed == {True}


def test_lemma_5():
    for one in admissible():
        k = one.F - one.m - 3
        assert one.meets_lemma_5() or one.m < 3 or k * (one.m - 3 - k) <= one.S
    for n, m in product(range(101, 125), range(43, 125)):
        if 0 <= 14 * (s := n - m) < 19 * m:
            assert Fraction((5 * m - 3 * s - 18) * (3 * m + 3 * s - 6), 64) > lemma_2(m, s)[1 if 4 * s <= 3 * m else 2]


def sigma(defect):
    return [2 * ceil(nu / 3) - 1 for nu in range(1, defect + 1)]


def beta(m, t):
    return (2 * m - 2) * t - Fraction(8 * (t * t + 2), 3)


def test_lemmas_6_to_8():
    rng = random.Random(3)
    assert all(3 * sum(sigma(defect)) <= defect**2 + 2 for defect in range(60))  # (12)
    for one in nearly_alternating():
        e, r, delta = one.e, one.r, [e - u for e, u in zip(one.e, one.u, strict=True)]
        assert all(u == 3 or 3 * u <= 2 * e for e, u in zip(one.e, one.u, strict=True))  # (9)
        assert one.m - 11 >= 5 * one.R
        assert one.m > 4 * one.N
        for i in range(1, r):  # (13)
            errors = sum(delta[i + 1 : r + 1]) + delta[i + 1] + 2 * (i % 2) * delta[(i + 1) // 2]
            assert 2 * sum(e[: i + 1]) >= 6 * ceil(i / 2) - errors
        for _ in range(10):  # Lemma 7, with λ = 1
            falls = [rng.randrange(2) for _ in range(one.m)]
            g = [-sum(falls[:i]) for i in range(one.m)]
            charged = sum(delta[j] * (g[1] - g[j] + 3) for j in range(1, r + 1))
            assert 2 * sum(e[i] * g[i] for i in range(1, r + 1)) >= 2 * sum(g[i] for i in sigma(one.N)) - charged
        assert beta(one.m, one.N) <= one.S


def step_or_ramp(defect):
    """φ and χ: those of the step for None."""
    if defect is None:
        return lambda i: int(i >= 0), lambda t: 0
    length = 5 * defect + 12
    return (
        lambda i: min(1, Fraction(max(6 * i + defect + 6, 0), length)),
        lambda t: Fraction(max(3 * defect - 6 * t, 0), length),
    )


def weighting(m, phi, chi):
    def weigh(v):
        if v % 2:
            t = (m - 1 - v) // 2
            return min(10 * m, 6 * m + 2 + 6 * t) - 6 * m * chi(t) if v < m else 0
        return 12 * m - 6 * m * phi(v // 2) - (v >= 0) * (1 + 3 * v) if v < m else 0

    return cache(weigh)


def gamma(defect, phi, chi):
    lost = sum(phi(-1 - i) + chi(i) for i in range(defect + 1))
    return sum(1 - phi(i) + chi(i) for i in sigma(defect)) - 3 * lost


def q_of(defect):
    return Fraction(3 * (5 * defect**2 - 86), 4 * (5 * defect + 12))


@pytest.mark.parametrize("defect", [None, 5, 8, 10])
def test_the_capacity_in_lemma_9(defect):
    assert capacity(weighting(44, *step_or_ramp(defect)), 44) == 24 * 44


def test_the_weight_of_the_occupied_lines_in_lemma_9():
    rng = random.Random(4)
    assert all(6 * gamma(defect, *step_or_ramp(defect)) >= q_of(defect) for defect in range(5, 60))
    for one in nearly_alternating():
        m, defect, lowest = one.m, one.N, [rng.randrange(one.m // 2) for _ in range(3)]
        omega = m * (11 * (m + sum(lowest)) - 2 - sum(a % 2 for a in lowest)) - Fraction(1, 4)
        for pair in map(step_or_ramp, [None, defect] if defect >= 5 else [None]):
            weigh = weighting(m, *pair)
            occupied = sum(weigh(v) for a in lowest for v in range(-a, 0))
            occupied += sum((3 - free) * weigh(v) for v, free in enumerate(one.h))
            assert occupied >= omega + 6 * m * gamma(defect, *pair) - 4 * defect**2 - 3 * defect - 8


def test_theorem_a_leaves_no_case():
    for m in range(44, 300, 2):
        for defect in range(5, ceil(m / 4)):
            a, _, c = lemma_2(m, max(101 - m, 0))
            assert beta(m, defect) > min(a, c) or (q_of(defect) + 2) * m >= 4 * defect**2 + 3 * defect + 9


def test_theorem_b_has_a_target_for_every_side_and_ships_its_certificates():
    for n in range(1, 101):
        target = min(side for side in (*CERTIFIED, 101, 114) if side >= n and (side - n) % 2 == 0)
        assert f(target) == f(n) + (target - n) // 2
    for n in CERTIFIED:
        with (RESOURCES / "records" / "certificates" / f"w_min_{n}.txt").open() as file:
            assert file.readline().endswith(f"triangle rook domination n={n} needs {f(n)}\n")


@pytest.mark.parametrize("t", range(5))
def test_the_table_of_lines_in_theorem_1(t):
    def occupies(n, direction, evens, odds, further, least):
        lines = sorted((c, r - c, n - 1 - r)[direction] for r, c in construction(n))
        runs = sorted([*range(0, evens, 2), *range(1, odds, 2)])
        rest = lines[len(runs) :]
        return lines[: len(runs)] == runs and len({*rest}) == len(rest) == further and min(rest, default=least) >= least

    assert all(occupies(24 * t + 7, d, 16 * t + 6, 4 * t + 1, t, 18 * t + 8) for d in range(3))
    assert occupies(24 * t + 20, 0, 4 * t + 4, 16 * t + 15, t, 18 * t + 19)
    assert all(occupies(24 * t + 20, d, 16 * t + 14, 4 * t + 3, t + 1, 18 * t + 16) for d in (1, 2))
