"""The searches behind the polygon tables, and how they are split among jobs.

There are three kinds. `magic` counts the labellings of difference 0, which both readings share; `in_order` and
`any_order` count those of positive difference.
"""

from dataclasses import dataclass

from puzzletables.families.polygons.settings import PolygonSettings

_LARGEST_CHEAP = {"magic": 11, "in_order": 10, "any_order": 7}
_LARGEST_WHOLE = {"magic": 14, "in_order": 12, "any_order": 8}
_GROWTH = {"magic": 4, "in_order": 4, "any_order": 8}  # of the number of shares, from one n to the next
_MOST_SHARES = 256


@dataclass(frozen=True, order=True)
class Search:
    kind: str
    n: int
    share: int = 0
    shares: int = 1

    @property
    def is_cheap(self) -> bool:
        """Whether it takes less time than starting a job does."""
        return self.n <= _LARGEST_CHEAP[self.kind]

    @property
    def name(self) -> str:
        return f"{self.kind}-{self.n}-{self.share + 1}of{self.shares}"


def plan(settings: PolygonSettings) -> list[Search]:
    magic = sorted({*settings.magic, *settings.in_order, *settings.any_order})
    searches = []
    for kind, sizes in (("in_order", settings.in_order), ("any_order", settings.any_order), ("magic", magic)):
        for n in sizes:
            shares = min(_MOST_SHARES, _GROWTH[kind] ** max(0, n - _LARGEST_WHOLE[kind]))
            searches += [Search(kind, n, share, shares) for share in range(shares)]
    return searches
