"""Which fits deserve to be called conjectures. docs/reference/formulas.md gives the rules and what they let through."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from itertools import chain, groupby
from math import lcm, prod
from pathlib import Path

from puzzletables.core.parts import Doer, in_turn, part
from puzzletables.core.sequence import Terms
from puzzletables.families.gathered import CONJECTURES
from puzzletables.families.results import read_table
from puzzletables.publish.formulas.fitting import (
    continued,
    differences,
    polynomials,
    shortest_recurrence,
    simplest_shape,
)
from puzzletables.publish.formulas.text import quasi_polynomial_text, recurrence_text
from puzzletables.storage.parquet import write_table
from puzzletables.verify.theorems import FORMULAS

_LEAST_PREDICTED = 6
_PREDICTED_FOR_EACH_SKIPPED = 4
_LEAST_ODDS = 2**20
_MOST_SKIPPED_BY_A_LINE = 3


@dataclass(frozen=True)
class Conjecture:
    formula: str
    kind: str
    holds_from: int
    fitted_from: int
    fitted: int
    predicted: int
    status: str = "conjecture"


def _longest_run(terms: Terms) -> list[int]:
    runs = groupby(enumerate(sorted(terms)), key=lambda pair: pair[1] - pair[0])
    return max(([n for _, n in run] for _, run in runs), key=len, default=[])


def _beyond_luck(values: Sequence[int], skipped: int, fitted: int) -> bool:
    """Whether steps drawn at random from the sequence's own would hardly ever give the predicted terms.

    A slowly growing sequence has few kinds of step, and so repeats itself for a while by chance. Steps that are all
    equal have no odds against them, so a straight line passes only if it skips next to nothing.
    """
    steps = differences(values)
    often, predicted = Counter(steps), steps[skipped + fitted - 1 :]
    if len(set(steps[skipped:])) == 1 and skipped <= min(_MOST_SKIPPED_BY_A_LINE, len(predicted) // 8):
        return True
    odds = predicted[:1000]  # a longer product only costs time
    return len(steps) ** len(odds) >= _LEAST_ODDS * prod(often[step] for step in odds)


def _convincing(values: Sequence[int], skipped: int, fitted: int) -> bool:
    fewest_predicted = max(_LEAST_PREDICTED, fitted, _PREDICTED_FOR_EACH_SKIPPED * skipped)
    return len(values) - skipped - fitted >= fewest_predicted and _beyond_luck(values, skipped, fitted)


def _quasi_polynomials(terms: Terms, first: int, values: Sequence[int]) -> Iterator[Conjecture]:
    shape = simplest_shape(values)
    if shape is None or not _convincing(values, shape.skipped, shape.fitted):
        return
    start = first + shape.skipped
    by_residue = polynomials(start, values[shape.skipped :][: shape.fitted], shape)
    denominator = lcm(*(one.denominator for polynomial in by_residue for one in polynomial))
    whole = [[int(one * denominator) for one in polynomial] for polynomial in by_residue]

    def fits(n: int) -> bool:
        return sum(one * n**power for power, one in enumerate(whole[n % shape.period])) == terms[n] * denominator

    later = [n for n in terms if n >= start]
    if all(map(fits, later)):
        kind = "polynomial" if shape.period == 1 else "quasi-polynomial"
        yield Conjecture(quasi_polynomial_text(by_residue), kind, start, start, shape.fitted, len(later) - shape.fitted)


def _recurrences(terms: Terms, first: int, values: Sequence[int]) -> Iterator[Conjecture]:
    padded = shortest_recurrence(values) or []
    order = max((back for back, one in enumerate(padded, start=1) if one), default=0)
    coefficients, skipped = padded[:order], len(padded) - order
    if not order or not _convincing(values, skipped, 2 * order):
        return
    start = first + skipped
    made = zip(range(start, max(terms) + 1), continued(values[skipped:][:order], coefficients), strict=False)
    if any(terms.get(n, value) != value for n, value in made):
        return
    predicted = sum(n >= start for n in terms) - 2 * order
    yield Conjecture(recurrence_text(coefficients), "recurrence", start + order, start, 2 * order, predicted)


def guess(terms: Terms, name: str = "") -> list[Conjecture]:
    """At most one. It is fitted early in the longest run of consecutive terms, and gives every later term.

    A quasi-polynomial comes first, since it implies a recurrence and says more. A sequence that is named, and has
    a theorem, gets that instead.
    """
    if terms and name in FORMULAS:
        return [Conjecture(FORMULAS[name], "quasi-polynomial", min(terms), min(terms), 0, len(terms), "theorem")]
    run = _longest_run(terms)
    if len(run) <= _LEAST_PREDICTED:
        return []
    values = [terms[n] for n in run]
    return list(_quasi_polynomials(terms, run[0], values)) or list(_recurrences(terms, run[0], values))


def _rows(name: str, sides: list[int], values: list[str]) -> list[dict[str, object]]:
    return [{"name": name, **asdict(one)} for one in guess(dict(zip(sides, map(int, values), strict=True)), name)]


def write_conjectures(results: Path, do: Doer = in_turn) -> None:
    """The table `conjectures`, from the folder's `sequences` alone."""
    sequences = read_table(results, "sequences").group_by("name").agg("n", "value")
    write_table(results, CONJECTURES, chain(*do([part(_rows, *one) for one in sequences.iter_rows()])))
