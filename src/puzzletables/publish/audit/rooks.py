"""Judges of Penszko's formulas and patterns for W_min and W_max."""

from collections.abc import Sequence

from puzzletables.core.boards import TRIANGLE
from puzzletables.core.pieces import ROOK
from puzzletables.publish.audit.placements import optima
from puzzletables.publish.audit.verdicts import Ruling, Run, counted, exceptions, holds_if, listed, require, some, spans
from puzzletables.publish.positions import one_on_each_side, uncovered
from puzzletables.publish.wording import theorems, typeset

_W_MIN, _W_MAX = "triangle rook domination", "triangle rook independence"


def _bound(n: int) -> int:
    return 3 * n * (n + 1) // (2 * (2 * n + 1))


def w_max_formula(run: Run, shown_to: int) -> Ruling:
    w_max = optima(run, _W_MAX)
    stated = {n: 2 * (n + 1) // 3 for n in sorted({*w_max, *range(1, shown_to + 1)})}
    if not (differing := exceptions(stated, w_max, _W_MAX)):
        return Ruling("holds", f"It gives W_max at n = {spans(w_max)}.")
    n = differing[0]
    computed = f"Of the sides {spans(w_max)}, it fails at {some(differing)}: W_max({n}) is {w_max[n]}, not {stated[n]}."
    amended = all(value == (2 * n + 1) // 3 for n, value in w_max.items())
    note = "W_max = ⌊(2n + 1)/3⌋ on all these sides (OEIS A004396). The two formulas differ when n ≡ 2 (mod 3)."
    return Ruling("wrong", computed, note if amended else "")


def w_max_bound(run: Run, shown_to: int) -> Ruling:
    w_max = optima(run, _W_MAX)
    if above := [n for n, value in w_max.items() if value > _bound(n)]:
        return Ruling("wrong", f"W_max exceeds it at n = {spans(above)}.")
    require(w_max, range(1, shown_to + 1), _W_MAX)
    return Ruling("holds", f"W_max is within it at n = {spans(w_max)}.")


def w_max_bound_tight(run: Run, last: int) -> Ruling:
    w_max = optima(run, _W_MAX)
    if differing := exceptions({n: _bound(n) for n in range(1, last + 1)}, w_max, _W_MAX):
        bounds, found = listed(map(_bound, differing)), listed(w_max[n] for n in differing)
        return Ruling("wrong", f"At n = {listed(differing)} it gives {bounds}, and W_max is {found}.")
    return Ruling("holds", f"They are equal at n = 1–{last}.")


def w_min_forecast(run: Run, sides: Sequence[int], expected: int, entry: str, shown_to: int) -> Ruling:
    """A forecast that its author doubts is qualified, not wrong, where it fails."""
    w_min = optima(run, _W_MIN)
    require(w_min, sides, _W_MIN)
    published = run.published[entry]
    further = [n for n in w_min if n <= shown_to and not published.covers(n)]
    note = f"Past the terms of OEIS {entry}, n = {spans(further)} give {listed(w_min[n] for n in further)}."
    note = " ".join([*[note] * bool(further), *map(typeset, theorems("w_min", "W_min"))])
    computed = " and ".join(f"W_min({n}) = {w_min[n]}" for n in sides) + "."
    return Ruling(holds_if(all(w_min[n] == expected for n in sides), "qualified"), computed, note)


def corner_rook(run: Run, sides: Sequence[int]) -> Ruling:
    w_min = optima(run, _W_MIN)
    require(w_min, sorted({n - back for n in sides for back in range(3)}), _W_MIN)
    computed = "; ".join(f"W_min({n - 1}) = {w_min[n - 1]} and W_min({n}) = {w_min[n]}" for n in sides) + "."
    if all(w_min[n] == w_min[n - 1] + 1 for n in sides):
        return Ruling("holds", computed)
    # A rook in a corner covers two sides of the board, which leaves a triangle of side n − 2.
    failing = [n for n in w_min if n % 2 and n >= min(sides) and n - 2 in w_min and w_min[n] != w_min[n - 2] + 1]
    note = "From n − 2, which may be what was meant, it works on these sides."
    if failing:
        note += f" That fails in its turn at n = {failing[0]}."
    return Ruling("wrong", computed, note if set(failing).isdisjoint(sides) else "")


def rooks_on_the_sides(_: Run, n: int, left: int) -> Ruling:
    counts = [len(uncovered(TRIANGLE, n, {ROOK: rooks})) for rooks in one_on_each_side(n)]
    computed = f"The best of the {counted(len(counts), 'placement')} leave {counted(min(counts), 'cell')}."
    return Ruling(holds_if(min(counts) == left), computed)
