"""The families, with the tables and sequences that each declares. It imports none of their computations."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass

from puzzletables.core.sequence import Sequence
from puzzletables.core.table import Table
from puzzletables.families import gathered
from puzzletables.families.distances import schema as distances
from puzzletables.families.distances import sequences as distance_sequences
from puzzletables.families.first_moves import schema as first_moves
from puzzletables.families.first_moves import sequences as first_move_sequences
from puzzletables.families.magic import schema as magic
from puzzletables.families.magic import sequences as magic_sequences
from puzzletables.families.placements import schema as placements
from puzzletables.families.placements import sequences as placement_sequences
from puzzletables.families.polygons import schema as polygons
from puzzletables.families.polygons import sequences as polygon_sequences
from puzzletables.families.sets import schema as sets
from puzzletables.families.sets import sequences as set_sequences


@dataclass(frozen=True)
class Family:
    name: str
    tables: tuple[Table, ...]
    sequences: Callable[[], Iterable[Sequence]]
    """All that some config could make it compute, but for those that `spelt_out` finds."""
    spelt_out: Callable[[str], Sequence | None] = lambda _: None
    """The sequence of a name that holds a number or a sum, such as `8xn_queen_domination`."""


FAMILIES = (
    Family("distances", distances.TABLES, distance_sequences.declared),
    Family("first_moves", first_moves.TABLES, first_move_sequences.declared),
    Family("magic", magic.TABLES, magic_sequences.declared),
    Family("placements", placements.TABLES, placement_sequences.declared, placement_sequences.spelt_out),
    Family("polygons", polygons.TABLES, polygon_sequences.declared),
    Family("sets", sets.TABLES, set_sequences.declared, set_sequences.spelt_out),
)
TABLES = {
    table.name: table
    for table in (gathered.CLAIMS, *(table for family in FAMILIES for table in family.tables), *gathered.TABLES)
}


class _Declared(dict[str, Sequence]):
    def __missing__(self, name: str) -> Sequence:
        for family in FAMILIES:
            if sequence := family.spelt_out(str(name)):
                return self.setdefault(name, sequence)
        raise KeyError(name)

    __contains__, get = Mapping.__contains__, Mapping.get  # type: ignore[assignment]


def family_of(name: str) -> str:
    return next(one.name for one in FAMILIES if one.spelt_out(name) or Sequence(name, "") in one.sequences())


def declared_sequences(wanted: Iterable[str] = ()) -> dict[str, Sequence]:
    """It finds every sequence by its name. Of the endless ones it lists only those `wanted`, or looked up since."""
    declared = _Declared((sequence.name, sequence) for family in FAMILIES for sequence in family.sequences())
    for name in wanted:
        declared.get(name)
    return declared
