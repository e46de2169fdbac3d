"""Published terms, read from `resources/published/`. They are compared with, and never fill a table."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from itertools import count, takewhile, zip_longest
from math import comb, isqrt
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from puzzletables.core.errors import InputError
from puzzletables.core.ranges import format_range, parse_range

REFRESHED = Path("oeis", "copies.json")
"""What `oeis refresh` leaves in the working folder."""
LICENCE = "CC BY-SA 4.0"
ATTRIBUTION = f"Terms and names from the OEIS (https://oeis.org) are under {LICENCE}."
_LAYOUTS = {
    "triangle": lambda lesser, greater: comb(greater + 1, 2) + lesser,
    "antidiagonals": lambda lesser, greater: comb(lesser + greater + 1, 2) + lesser,
}
"""Where a cell of a symmetric table first stands in the list of its terms, with everything counted from 0."""

_Value = TypeVar("_Value")


class Remark(NamedTuple):
    """What a source has, or may have, of terms that no list covers."""

    n: Sequence[int]
    source: str
    at_most: int | None = None
    """The source's upper bound. Without one, the source is a paper that we could not read."""


@dataclass(frozen=True)
class Entry:
    """One published list of terms. The term of index i belongs to n = step × i + shift in our sequence."""

    key: str
    """The A-number of an OEIS entry, or a label for another source."""
    sequence: str
    title: str
    source: str
    credit: str
    offset: int
    terms: tuple[int, ...]
    shift: int = 0
    step: int = 1
    note: str = ""
    known_to: int = 0
    """The last index of the entry's b-file, where that goes further than `terms`."""
    formula: bool = False
    """Whether a known formula or rule gives every term, so that no further value is news."""
    revised: str = ""
    """The date of the entry's revision that was copied, as YYYY-MM-DD. It is empty if the copy bore none."""
    part: str = ""
    """Where in the entry the terms stand, if they are not its own terms at these indices."""
    disputed: Mapping[int, str] = field(default_factory=dict)
    """The evidence against a term, by its index. Such a term stays as published, and is compared with nothing."""
    echoed: frozenset[int] = frozenset()
    """The indices of terms that the entry may have from us. They are compared with, but confirm nothing."""
    remarks: Sequence[Remark] = ()
    licence: str = ""
    layout: str = ""
    """How the terms list a table T(m, n) = T(n, m), if they do. Both m and n start at the offset."""

    @cached_property
    def last(self) -> int:
        """The last index that the source lists."""
        return max(self.known_to, self.offset + len(self.terms) - 1)

    @property
    def edition(self) -> str:
        """The source as we copied it, which is what a term is new against."""
        if not self.cites_oeis:
            return self.source
        return f"OEIS {self.key[:7]} " + (f"as of {self.revised}" if self.revised else "in an undated copy")

    @property
    def holding(self) -> str:
        """Which part of the entry a copy with a `part` holds."""
        held = f"{self.part}, at n = {format_range(self.by_n())}" if self.terms else f"no term of {self.part}"
        further = f"; the entry has it to n = {self.step * self.last + self.shift}" if self.known_to else ""
        return f"Of {self.key[:7]} we hold {held}{further}."

    @property
    def in_oeis(self) -> bool:
        return self.key[0] == "A" and self.key[1:].isdigit()

    @property
    def cites_oeis(self) -> bool:
        """Also true of a part or a second use of an entry, which has a key like `A000027-rooks` and no b-file."""
        return self.key[0] == "A" and self.key[1:7].isdigit()

    @property
    def citation(self) -> str:
        """How a check names the source."""
        return f"OEIS {self.key}" if self.in_oeis else self.source

    def covers(self, n: int) -> bool:
        """Whether the source has, or has a formula for, our term at n."""
        index, off_step = divmod(n - self.shift, self.step)
        return not off_step and index >= self.offset and (self.formula or index <= self.last)

    def by_n(self) -> dict[int, int]:
        """The terms by our n, with conventional ones below n = 1 and without disputed ones."""
        indexed = enumerate(self.terms, start=self.offset)
        return {self.step * index + self.shift: term for index, term in indexed if index not in self.disputed}

    def cited_terms(self) -> Iterator[tuple[int, int, str, bool]]:
        """For each term: our n, the term, how a check names its source, and whether it owes nothing to us."""
        for n, term in self.by_n().items():
            is_echo = (n - self.shift) // self.step in self.echoed
            yield n, term, self.citation + ", which may have it from us" * is_echo, not is_echo

    def by_index(self, terms: Mapping[int, _Value]) -> dict[int, _Value]:
        """Those of our terms that the entry has a place for, by its index."""
        places = ((divmod(n - self.shift, self.step), value) for n, value in terms.items())
        return {index: value for (index, off_step), value in places if not off_step and index >= self.offset}

    @cached_property
    def lines(self) -> list["Entry"]:
        """The lists that a copy is read as. A table gives each row to `Mxn`, and its diagonal to any other board."""
        if not self.layout:
            return [self]
        if not self.sequence.startswith("Mxn_"):
            return [self._line("the diagonal", self.sequence, ((n, n) for n in count(self.offset)))]
        rows = takewhile(lambda m: self.index_of(m, 1) <= self.last, count(1))
        return [self._line(f"row {m}", f"{m}{self.sequence[1:]}", ((m, n) for n in count(self.offset))) for m in rows]

    def place(self, index: int) -> tuple[str, int] | None:
        """The name of our sequence and the n that an index stands for. Some cells of a table stand for none."""
        if not self.layout:
            return self.sequence, self.step * index + self.shift
        line = (isqrt(8 * (index - self.offset) + 1) - 1) // 2
        along = index - self.offset - comb(line + 1, 2)
        m, n = sorted(self.offset + one for one in (along, line if self.layout == "triangle" else line - along))
        if self.sequence.startswith("Mxn_"):
            return (f"{m}{self.sequence[1:]}", n) if m else None
        return (self.sequence, n) if m == n else None

    def index_of(self, m: int, n: int) -> int:
        """Where a table first lists T(m, n)."""
        return self.offset + _LAYOUTS[self.layout](*sorted((m - self.offset, n - self.offset)))

    def _line(self, name: str, sequence: str, cells: Iterable[tuple[int, int]]) -> "Entry":
        indices = list(takewhile(lambda index: index <= self.last, (self.index_of(*cell) for cell in cells)))
        terms = tuple(self.terms[index - self.offset] for index in indices if index < self.offset + len(self.terms))
        return replace(
            self,
            key=f"{self.key}-{name.replace(' ', '-')}",
            sequence=sequence,
            terms=terms,
            known_to=self.offset + len(indices) - 1 if len(indices) > len(terms) else 0,
            part=f"{name} of {self.part}" if self.part else name,
            disputed={n: self.disputed[i] for n, i in enumerate(indices, start=self.offset) if i in self.disputed},
            echoed=frozenset(n for n, i in enumerate(indices, start=self.offset) if i in self.echoed),
            layout="",
        )


def is_past(entries: Sequence[Entry], n: int) -> bool:
    """Whether our term at n continues one of a sequence's lists: one before its start or between its steps does not."""
    continues = False
    for entry in entries:
        if entry.covers(n):
            return False
        continues = continues or (n > entry.step * entry.offset + entry.shift and (n - entry.shift) % entry.step == 0)
    return continues


def editions(entries: Iterable[Entry]) -> str:
    return "; ".join(dict.fromkeys(entry.edition for entry in entries))


def _entry(key: str, fields: Mapping[str, Any]) -> Entry:
    terms = tuple(int(str(term)) for term in fields["terms"])
    disputed = {int(index): str(evidence) for index, evidence in fields.get("disputed", {}).items()}
    echoed = frozenset(i for i in map(int, fields.get("echoed", ())) if i < fields["offset"] + len(terms))
    remarks = [Remark(**one | {"n": parse_range([one["n"]], 1, 10**4)}) for one in fields.get("remarks", ())]
    entry = Entry(key=key, **{**fields, "terms": terms, "disputed": disputed, "echoed": echoed, "remarks": (*remarks,)})
    entry.by_n()
    if entry.layout and (entry.layout not in _LAYOUTS or entry.offset not in (0, 1)):
        raise ValueError(f"the table {key} needs the offset 0 or 1, and one of the layouts {', '.join(_LAYOUTS)}")
    if unheld := [index for index in disputed if not 0 <= index - entry.offset < len(terms)]:
        raise ValueError(f"{key} disputes a({unheld[0]}), which it does not hold")
    return entry


class Refreshed(NamedTuple):
    copies: dict[str, dict[str, Any]]
    """By key, the fields that replace ours."""
    candidates: dict[str, list[str]]
    """The A-numbers that hold the terms of a sequence with no entry. An empty list says that a search found none."""


def read_refreshed() -> Refreshed:
    if not REFRESHED.exists():
        return Refreshed({}, {})
    try:
        stored = json.loads(REFRESHED.read_text(encoding="utf-8-sig"))
        for key, fields in stored["copies"].items():
            _entry(key, {"sequence": "", "source": "", "credit": "", **fields})
            if not re.fullmatch(r"([0-9]{4}-[0-9]{2}-[0-9]{2})?", fields["revised"]):
                raise ValueError(f"{key} has no date of the form YYYY-MM-DD")
        numbers = {name: re.findall("A[0-9]{6}", str(listed)) for name, listed in stored["candidates"].items()}
        return Refreshed(stored["copies"], numbers)
    except (ValueError, TypeError, KeyError, AttributeError) as error:
        raise InputError(f"{REFRESHED.absolute()} is damaged ({error}); mend it, or delete it and refresh") from None


def _latest(shipped: dict[str, Any], refreshed: dict[str, Any] | None) -> dict[str, Any]:
    """A later release may ship a later revision than the working folder has."""
    if refreshed is None:
        return shipped
    if "echoed" not in refreshed:  # an earlier release's file, which may also have misread the link to a b-file
        pairs = enumerate(zip_longest(shipped["terms"], refreshed["terms"]), start=shipped["offset"])
        known_to = max(one.get("known_to", 0) for one in (shipped, refreshed))
        refreshed = refreshed | {"known_to": known_to, "echoed": [i for i, (old, new) in pairs if str(old) != str(new)]}
    is_older = "" < refreshed["revised"] < shipped.get("revised", "")
    return shipped | ({} if is_older else refreshed) | {"echoed": [*shipped.get("echoed", ()), *refreshed["echoed"]]}


@lru_cache(maxsize=32)
def _entries(text: str, refreshed: str) -> list[Entry]:
    """It takes the texts, so that the cache is never stale."""
    later = json.loads(refreshed)
    return [_entry(key, _latest(fields, later.get(key))) for key, fields in json.loads(text).items()]


def read_copies(resources: Path) -> list[Entry]:
    """The copies as they are stored, in the order of their files, and as refreshed in the working folder."""
    paths = sorted((resources / "published").glob("*.json"))
    if not paths:
        raise InputError(f"no published terms in {resources / 'published'}")
    entries, refreshed = [], json.dumps(read_refreshed().copies)
    for path in paths:
        try:
            entries += _entries(path.read_text(encoding="utf-8-sig"), refreshed)
        except (ValueError, TypeError, KeyError, AttributeError) as error:
            raise InputError(f"{path} is not a file of published terms: {error}") from None
    return entries


def read_published(resources: Path) -> list[Entry]:
    """All entries, each of one sequence. A sequence's earliest OEIS entry is its main one."""
    return [line for copy in read_copies(resources) for line in copy.lines]
