"""Judges of what the blog says about its pentagon."""

from collections.abc import Mapping, Sequence
from typing import Any

from puzzletables.publish.audit.verdicts import Ruling, Run, counted, holds_if, listed

_READINGS = {"in_order": "Sums in order from a marked side", "any_order": "Sums in any order"}


def differences(run: Run, n: int, sum_of_sides: int, quoted: Sequence[int], found: Sequence[int]) -> Ruling:
    """Two answers that differ are qualified if each is right under some reading."""
    totals = {
        reading: {
            row["difference"]: row["total"]
            for row in run.rows("polygons", n=n, reading=reading, sum_of_sides=sum_of_sides)
        }
        for reading in _READINGS
    }
    computed = " ".join(
        f"{_READINGS[reading]}: {counted(sum(by_difference.values()), 'labelling')}, "
        f"d = {listed(by_difference).replace('-', '−')} with {listed(by_difference.values())}."
        for reading, by_difference in totals.items()
    )
    if all(set(by_difference) == set(quoted) == set(found) for by_difference in totals.values()):
        return Ruling("holds", computed)
    rising = [{d for d in by_difference if d > 0} for by_difference in totals.values()]
    if set(found) == set(totals["in_order"]) and set(quoted) in rising:
        note = "It depends on the reading: the post takes the sums in order, and the quoted answer counts only d > 0."
        return Ruling("qualified", computed, note)
    return Ruling("wrong", computed)


def printed_lines(run: Run, n: int, sum_of_sides: int, lines: Sequence[Mapping[str, Any]]) -> Ruling:
    ours = [
        {"difference": row["difference"], "corners": row["labels"][::2], "midpoints": row["labels"][1::2]}
        for row in run.rows("polygon_labellings", n=n, reading="in_order", sum_of_sides=sum_of_sides)
    ]
    same = sum(one == other for one, other in zip(ours, lines, strict=False))
    computed = (
        f"{counted(len(ours), 'labelling')}; in lexicographic order, {same} match the printed line of their rank."
    )
    return Ruling(holds_if(ours == list(lines)), computed)
