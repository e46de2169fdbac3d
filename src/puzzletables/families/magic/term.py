"""One term of any of the family's sequences. The kernels are imported on use."""

from collections.abc import Callable
from functools import cache, partial

from puzzletables.core.apart import in_processes
from puzzletables.core.ranges import require_at_most
from puzzletables.core.sequence import Sequence
from puzzletables.core.settings import validated
from puzzletables.families.magic import sequences
from puzzletables.families.magic.dudeney import dudeney_group
from puzzletables.families.magic.lines import KINDS, SPECIAL_KINDS, class_size, magic_constant
from puzzletables.families.magic.series import count_series
from puzzletables.families.magic.settings import MagicSettings


def _total(n: int, kind: str, cores: int) -> int:
    from puzzletables.families.magic.by_cells import count_by_cells
    from puzzletables.families.magic.by_series import MOST_ORDER, count_by_series

    if kind in SPECIAL_KINDS:
        return class_size(n) * count_by_cells(n, kind)
    shares = cores if n == MOST_ORDER else 1
    parts = in_processes(partial(count_by_series, n, shares=shares), range(shares), shares)
    return sum(part[kind] for part in parts)


@cache
def _groups() -> list[int]:
    from puzzletables.families.magic.by_cells import list_squares

    return list(map(dudeney_group, list_squares(4, "magic")))


def term(sequence: Sequence, n: int, cores: int) -> Callable[[], int]:
    if sequence == sequences.DUDENEY_GROUPS:
        require_at_most(n, 12)
        return lambda: _groups().count(n)
    if sequence in (sequences.SERIES, sequences.CONSTANT):
        validated(MagicSettings, series=n)
        return lambda: count_series(n)[n] if sequence == sequences.SERIES else magic_constant(n)
    validated(MagicSettings, orders=n)
    kind = next(kind for kind in KINDS if sequence in (sequences.CLASSES[kind], sequences.TOTALS[kind]))
    return lambda: _total(n, kind, cores) // (class_size(n) if sequence == sequences.CLASSES[kind] else 1)
