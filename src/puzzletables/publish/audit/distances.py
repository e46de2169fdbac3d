"""Judges of what Penszko says about distances. An offset (a, b) is off-axis if a ≥ b ≥ 1."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import takewhile
from math import isqrt

from puzzletables.core.boards import SQUARE, TRIANGLE, Board
from puzzletables.families.distances.sequences import of_board
from puzzletables.publish.audit.verdicts import Ruling, Run, holds_if, listed, require, some

_MOST_TERMS = 10_000
_MOST_TRIPLES = 20


def _primes(limit: int) -> list[int]:
    composite = {multiple for p in range(2, isqrt(limit) + 1) for multiple in range(p * p, limit + 1, p)}
    return [p for p in range(2, limit + 1) if p not in composite]


def _multiples(factors: Iterable[int], limit: int) -> set[int]:
    return {multiple for factor in factors for multiple in range(factor, limit + 1, factor)}


def _whole_distances(run: Run, board: Board, printed: int) -> set[int]:
    """Every whole distance up to some limit, which is at least as far as the article prints them."""
    name = of_board(board).whole.name
    terms = run.by_n("sequences", "value", name=name)
    require(terms, range(1, printed + 1), name)
    return {int(terms[rank]) for rank in takewhile(terms.__contains__, range(1, _MOST_TERMS + 1))}


def _against_rule(terms: set[int], by_rule: set[int], note: str = "") -> Ruling:
    if terms == by_rule:
        return Ruling("holds", f"The rule gives exactly the {len(terms):,} terms up to {max(terms):,}.")
    missed, false = some(sorted(terms - by_rule)), some(sorted(by_rule - terms))
    computed = (
        f"Up to {max(terms):,}, terms that the rule misses: {missed}; numbers it gives that are no terms: {false}."
    )
    return Ruling("wrong", computed, note)


def hypotenuse_rule(run: Run, printed: int) -> Ruling:
    terms = _whole_distances(run, SQUARE, printed)
    return _against_rule(terms, _multiples((p for p in _primes(max(terms)) if p % 4 == 1), max(terms)))


def long_side_rule(run: Run, printed: int) -> Ruling:
    terms = _whole_distances(run, TRIANGLE, printed)
    primes = _primes(max(terms))
    amended = terms == _multiples((p for p in primes if p % 6 == 1), max(terms))
    note = "The terms are exactly the multiples of the primes 6k + 1 (OEIS A050931)." if amended else ""
    return _against_rule(terms, _multiples((6 * p + 1 for p in (1, *primes)), max(terms)), note)


def special_distances(run: Run, board: str, n: int, whole: int, twice: int) -> Ruling:
    off_axis = [row for row in run.rows("distances", board=board, n=n) if row["offsets"]]
    wholes = [isqrt(row["squared_distance"]) for row in off_axis if row["is_integer"]]
    repeated = {row["squared_distance"]: row["offsets"] for row in off_axis if row["offsets"] > 1}
    repeats = listed(f"√{square} ({offsets} offsets)" for square, offsets in repeated.items())
    return Ruling(
        holds_if(wholes == [whole] and repeated == {twice: 2}), f"Whole: {listed(wholes)}. Repeated: {repeats}."
    )


def cosine_rule(run: Run, n: int, cosine: str) -> Ruling:
    """Both of the printed expressions, against the distances on the board."""
    found = {row["squared_distance"] for row in run.rows("distances", board="triangle", n=n) if row["offsets"]}
    offsets = [(a, b) for a in range(n) for b in range(1, a + 1) if a + b < n]
    step = found == {a * a + b * b + 2 * a * b * Fraction(cosine) for a, b in offsets}
    result = found == {a * a + b * b + a * b for a, b in offsets}
    gives = {True: "gives", False: "does not give"}
    computed = f"On side {n}, the result {gives[result]} the squared distances; the middle step {gives[step]} them."
    if result and not step:
        return Ruling("qualified", computed, "A slip of the sign, on which nothing depends: read − 2ab·cos 120°.")
    return Ruling(holds_if(result), computed)


def triple_distances(run: Run) -> list[tuple[int, int, str]]:
    """The squared distances that the smallest triangles show thrice, each with its least side and its offsets."""
    rows = run.scan("triple_distances", board="triangle").sort("n", "squared_distance").head(_MOST_TRIPLES)
    columns = rows.select("squared_distance", "n", "offsets").collect()
    return [(square, n, _offsets(offsets)) for square, n, offsets in columns.iter_rows()]


def _offsets(offsets: Sequence[dict[str, int]]) -> str:
    return listed((one["a"], one["b"]) for one in offsets)


def least_repeat(run: Run, times: int) -> Ruling:
    row = run.row("repeated_distances", board="triangle", m=times)
    pairs = {(one["a"], one["b"]) for one in row["offsets"]}
    fitting = [(a, b) for a, b in pairs if a + b < row["n"] and a * a + a * b + b * b == row["squared_distance"]]
    computed = (
        f"The least side for any x is n = {row['n']} ({row['n'] * (row['n'] + 1) // 2} cells), "
        f"with x = {row['squared_distance']} from the offsets {_offsets(row['offsets'])}."
    )
    return Ruling(holds_if(len(fitting) == times, "not_reproduced"), computed)
