"""Judges of Penszko's printed sequences, and of what he says about first moves."""

from collections.abc import Sequence
from itertools import combinations_with_replacement

from puzzletables.publish.audit.verdicts import Ruling, Run, exceptions, holds_if, listed, require, spans


def printed_terms(run: Run, entry: str) -> Ruling:
    printed = run.published[entry]
    stated, computed = printed.by_n(), run.sequence(printed.sequence)
    if differing := exceptions(stated, computed, printed.sequence):
        n = differing[0]
        return Ruling("wrong", f"Term {n} is {computed[n]}, where {stated[n]} is printed.")
    return Ruling("holds", f"The same {len(stated)} terms: {listed(computed[n] for n in stated)}.")


def cell_count(run: Run, n: int, cells: int) -> Ruling:
    found = run.row("first_moves", board="triangle", n=n)["cells"]
    return Ruling(holds_if(found == cells), f"{found} cells.")


def partition_identity(run: Run, shown_to: int) -> Ruling:
    classes, article, true = (
        run.by_n("first_moves", column, board="triangle")
        for column in ("classes", "partitions_article", "partitions_true")
    )
    equal = [n for n in classes if classes[n] == article[n]]
    if len(equal) == len(classes):
        require(classes, range(1, shown_to + 1), "first_moves")
        return Ruling("holds", f"The two are equal for n = {spans(equal)}.")
    computed = f"Of the sides {spans(classes)}, the two are equal at {spans(equal)}."
    note = (
        "CR(n) = 1 + p₂(n − 1) + p₃(n − 1) on all these sides: the partitions of n − 1 into at most three parts. "
        "A cell's three coordinates add up to n − 1 and the symmetries permute them, so sorting them is a bijection. "
        "That also answers the article's riddle of why partitions appear."
    )
    return Ruling("wrong", computed, note if classes == true else "")


def partition_example(run: Run, n: int, partitions: Sequence[Sequence[int]]) -> Ruling:
    row = run.row("first_moves", board="triangle", n=n)
    falling = (parts for size in (2, 3) for parts in combinations_with_replacement(range(n, 0, -1), size))
    omitted = ["+".join(map(str, parts)) for parts in falling if sum(parts) == n and list(parts) not in partitions]
    computed = f"There are {row['partitions_article']} such partitions, and CR({n}) = {row['classes']}."
    if row["partitions_article"] == row["classes"] == len(partitions):
        return Ruling("holds", computed)
    return Ruling("wrong", computed, f"The list omits {listed(omitted)}." if omitted else "")
