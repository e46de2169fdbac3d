"""One term of any of the family's sequences."""

from collections.abc import Callable

from puzzletables.core.apart import in_processes
from puzzletables.core.sequence import Sequence
from puzzletables.core.settings import validated
from puzzletables.families.polygons.counting import count_labellings
from puzzletables.families.polygons.searches import plan
from puzzletables.families.polygons.sequences import SUMMED
from puzzletables.families.polygons.settings import PolygonSettings
from puzzletables.families.polygons.tables import terms_of, totals_of


def term(sequence: Sequence, n: int, cores: int) -> Callable[[], int]:
    settings = validated(PolygonSettings, **{SUMMED[sequence]: n})

    def compute() -> int:
        costly = [search for search in plan(settings) if not search.is_cheap]
        finished = dict(zip(costly, in_processes(count_labellings, costly, cores), strict=True))
        return terms_of(totals_of(settings, finished))[sequence][n]

    return compute
