"""The `polygons` section of the config."""

from typing import Annotated, Self

from pydantic import model_validator

from puzzletables.core.settings import ConflictError, Range, Section, entries, items, number, one_of, within
from puzzletables.families.polygons.progressions import READINGS, possible_sums

_HALF_PATHS = "a larger polygon has many times more half paths than fit in memory, and would take CPU days"
_LARGEST_LISTED_IN_ANY_ORDER = 7


class ListedCase(Section):
    n: Annotated[int, number(3, 11, "a larger polygon has too many labellings to list")]
    sum_of_sides: Annotated[int, number()]
    readings: Annotated[list[Annotated[str, one_of(READINGS)]], items(fewest=1)] = list(READINGS)

    @model_validator(mode="after")
    def _can_be_listed(self) -> Self:
        if self.sum_of_sides not in (sums := possible_sums(self.n)):
            raise ConflictError(f"the sides of a {self.n}-gon add up to {sums[0]}-{sums[-1]}", "sum_of_sides")
        if "any_order" in self.readings and self.n > _LARGEST_LISTED_IN_ANY_ORDER:
            past = f"{self.n} is past the limit of {_LARGEST_LISTED_IN_ANY_ORDER} in any order"
            raise ConflictError(f"{past}: the rows would outgrow memory; add `readings: in_order`", "n")
        return self


class PolygonSettings(Section):
    in_order: Annotated[Range, within(3, 17, _HALF_PATHS)] = []
    any_order: Annotated[Range, within(3, 11, _HALF_PATHS)] = []
    magic: Annotated[Range, within(3, 17, _HALF_PATHS)] = []
    labellings: Annotated[dict[str, ListedCase], entries()] = {}
