"""One term of any of the family's sequences."""

from collections.abc import Callable

from puzzletables.core.giving_up import GaveUp
from puzzletables.core.sequence import Sequence
from puzzletables.core.settings import validated
from puzzletables.engine.instance import instance_named
from puzzletables.engine.routing import searcher_of
from puzzletables.engine.rows import row_of
from puzzletables.engine.solving import solved, task_for
from puzzletables.families.placements import mixed, sequences
from puzzletables.families.placements.settings import RooksAndBishops


def term(sequence: Sequence, n: int, cores: int) -> Callable[[], int | None]:
    if sequence == sequences.ROOKS_AND_BISHOPS:
        validated(RooksAndBishops, sides=n)
        return lambda: mixed.rooks_and_bishops(n)["k"]
    if source := sequence.source:
        names, counts = tuple(map(str, source.where.values())), [source.column != "value"]
    else:  # where too few queens fit, the value alone shows that no placement has one in every row
        names, counts = next(key[:3] for key, one in sequences.N_QUEENS.items() if one == sequence), [False, True]
    instance = instance_named(names[0], names[1], names[2], n)
    task_for(instance, counts[0])

    def compute() -> int | None:
        for count in counts:
            result = solved(task_for(instance, count, searcher_of(instance)), cores=cores, afresh=True)
            if terms := sequences.terms_of([vars(row_of([result]))]).get(sequence):
                return terms[n]
            if result.outcome.gave_up:
                raise GaveUp(result.outcome.gave_up)
        return None

    return compute
