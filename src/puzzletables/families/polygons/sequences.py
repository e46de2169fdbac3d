"""The sequences of polygon labellings."""

from collections.abc import Iterator

from puzzletables.core.sequence import Sequence, Source

_TITLE = "Labellings of the n-gon whose side sums form a progression"


def _sum_of(name: str, title: str, table: str, column: str, **where: str) -> Sequence:
    return Sequence(name, title, Source(table, column, where, summed=True), first=3, recorded=True)


MAGIC = _sum_of(
    "magic_polygons", "Labellings of the n-gon with equal side sums, up to symmetry", "magic_polygons", "classes"
)
TOTALS = {
    reading: _sum_of(f"polygons_{reading}", f"{_TITLE} {words}", "polygons", "total", reading=reading)
    for reading, words in (("in_order", "in order from a marked side"), ("any_order", "in any order"))
}
ANY_ORDER_CLASSES = _sum_of(
    "polygons_any_order_classes", f"{_TITLE} in any order, up to symmetry", "polygons", "classes", reading="any_order"
)
SUMMED = {MAGIC: "magic", ANY_ORDER_CLASSES: "any_order", **{one: reading for reading, one in TOTALS.items()}}
"""The reading, or `magic`, whose labellings each sequence adds up."""


def declared() -> Iterator[Sequence]:
    yield from (MAGIC, *TOTALS.values(), ANY_ORDER_CLASSES)
