"""Bringing the copies up to date. Everything is read first, and then one file is replaced."""

import json
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import count, islice, takewhile
from pathlib import Path
from typing import NamedTuple

from puzzletables.core.errors import InputError
from puzzletables.core.ranges import format_range
from puzzletables.core.sequence import Terms
from puzzletables.families.results import read_table
from puzzletables.publish.oeis.sources import Checkout, Revision, Site, bfile_terms
from puzzletables.reference.published import ATTRIBUTION, REFRESHED, Entry, read_copies, read_refreshed
from puzzletables.reference.records import recorded_terms
from puzzletables.storage.files import write_file

_MOST_TERMS = 10_000  # of one b-file, since every job reads the copies
_MOST_DIGITS = 4000  # Python converts no more than 4300
_RUN = slice(2, 10)  # the terms to look for; an entry may start later than we do
_FEWEST_TERMS = 7
_MOST_CANDIDATES = 5


def _our_terms(results: Path, resources: Path) -> dict[str, dict[int, int]]:
    """Those of the records, and of a run if there is one."""
    ours: dict[str, dict[int, int]] = defaultdict(dict)
    for name, n, value, _ in recorded_terms(resources):
        ours[name][n] = int(value)
    if (results / "tables" / "sequences.parquet").exists():
        for name, n, value in read_table(results, "sequences").select("name", "n", "value").iter_rows():
            ours[name][n] = int(value)
    return dict(ours)


class _Listing(NamedTuple):
    """All the terms of a revision that we could read."""

    terms: list[int]
    bfile_ends: int | None
    """By the b-file itself, or else by its link."""
    is_our_bfile: bool = False


def _listing(number: str, revision: Revision, source: Checkout | Site, said: list[str]) -> _Listing:
    if (text := source.bfile(number, revision)) is None:
        if revision.has_bfile:
            extent = "so its link gives the last index" if revision.bfile_ends else "and its link gives no last index"
            said.append(f"{number}: the source lacks its b-file, {extent}")
        return _Listing(revision.terms, revision.bfile_ends)
    listed = bfile_terms(number, text, revision.bfile_ends)
    ends = max(listed)
    if not text.endswith("\n") and "#" not in text.rpartition("\n")[2]:
        listed.popitem()  # it may have lost digits
    usable = takewhile(lambda index: 0 < len(listed.get(index, "")) <= _MOST_DIGITS, count(revision.offset))
    terms = [int(listed[index]) for index in islice(usable, _MOST_TERMS)]
    if any(one != other for one, other in zip(terms, revision.terms, strict=False)):
        said.append(f"{number}: its b-file disagrees with its own terms, and is not copied")
        terms = []
    return _Listing(max(revision.terms, terms, key=len), ends, "puzzletables" in text)


def _updated(copy: Entry, revision: Revision, listing: _Listing, said: list[str]) -> Entry | None:
    """The copy as of this revision, or None if it must stay as it is."""
    if copy.part:
        if revision.revised > copy.revised:
            said.append(f"{copy.key}: kept, since it holds {copy.part}; read the revision of {revision.revised}")
        return None
    skipped = copy.offset - revision.offset
    if skipped if copy.in_oeis else not 0 <= skipped < len(listing.terms):
        said.append(f"{copy.key}: kept, since the entry's offset is {revision.offset} and ours {copy.offset}")
        return None
    terms = tuple(listing.terms[skipped:])
    pairs = enumerate(zip(copy.terms, terms, strict=False), start=copy.offset)
    changed = {index: f"a({index}) from {old} to {new}" for index, (old, new) in pairs if old != new}
    fresh = replace(copy, title=revision.title, terms=terms, revised=revision.revised, known_to=listing.bfile_ends or 0)
    if fresh.revised < copy.revised and (fresh.revised or (fresh.last <= copy.last and not changed)):
        said.append(f"{copy.key}: kept, since ours of {copy.revised} is later than {fresh.revised or 'an undated one'}")
        return None
    fresh = _without_loss(copy, fresh, revision)
    if revision.has_bfile and listing.bfile_ends is None:
        # The b-file may have grown unseen, so a term is new only against the revision whose extent we know.
        fresh = replace(fresh, revised=min(copy.revised, fresh.revised))
    if fresh.last != copy.last:
        said.append(
            f"{copy.key}: {'grew' if fresh.last > copy.last else 'shrank'} from a({copy.last}) to a({fresh.last})"
        )
    if changed:
        said.append(f"{copy.key}: changed {next(iter(changed.values()))}, and {len(changed) - 1} more terms")
    held = range(copy.offset, copy.offset + len(fresh.terms))
    return replace(fresh, disputed={i: why for i, why in copy.disputed.items() if i not in changed and i in held})


def _without_loss(copy: Entry, fresh: Entry, revision: Revision) -> Entry:
    """Only a later revision that states where it ends can end earlier than our copy."""
    is_later = revision.revised > copy.revised
    if not is_later and copy.terms[: len(fresh.terms)] == fresh.terms:
        fresh = replace(fresh, terms=copy.terms)
    states_its_end = not revision.has_bfile or revision.bfile_ends is not None
    if fresh.last < copy.last and not (is_later and states_its_end):
        return replace(fresh, known_to=copy.last)
    return fresh


def _indices_held(copy: Entry, ours: Mapping[str, Terms]) -> set[int]:
    """The indices of the copy at which we have a term. A copy that lists its own indices says where each n stands."""
    places = replace(copy, terms=tuple(range(copy.offset, copy.offset + len(copy.terms))), disputed={})
    return {index for line in places.lines for n, index in line.by_n().items() if n in ours.get(line.sequence, ())}


def _refreshed(
    copies: list[Entry], revision: Revision, listing: _Listing, ours: Mapping[str, Terms], said: list[str]
) -> Iterator[Entry]:
    """The copies of one entry. What it adds or changes may come from us, if we had it or the b-file is ours."""
    pairs = [(old, new) for old in copies if (new := _updated(old, revision, listing, said))]
    held = {index for _, new in pairs for index in _indices_held(new, ours)}
    for old, new in pairs:
        before = dict(enumerate(old.terms, start=old.offset))
        added = {index for index, term in enumerate(new.terms, start=new.offset) if before.get(index) != term}
        if echoed := added if listing.is_our_bfile else added & held:
            said.append(f"{new.key}: its terms at {format_range(sorted(echoed))} may be ours, so they confirm nothing")
        yield replace(new, echoed=old.echoed | echoed)


def _disagreement(copy: Entry, terms: Terms) -> Iterator[str]:
    published = copy.by_n()
    if sides := [n for n, term in published.items() if terms.get(n, term) != term]:
        first = f"at n = {sides[0]} it has {published[sides[0]]}, and we have {terms[sides[0]]}"
        yield f"{copy.key}: DISAGREES with {copy.sequence} at n = {format_range(sides)}; {first}"


def _candidates(unmatched: Mapping[str, Terms], source: Checkout | Site) -> dict[str, list[str]]:
    """For each sequence that has enough terms, the entries that hold a run of them and agree from there on."""
    wanted = {}
    for name, terms in unmatched.items():
        values = [str(terms[n]) for n in takewhile(terms.__contains__, count(min(terms)))]
        if len(values) >= _FEWEST_TERMS:
            wanted[name] = f",{','.join(values[_RUN])},", f",{','.join(values[_RUN.start :])},"
    found: dict[str, set[str]] = {name: set() for name in wanted}
    for number, data in source.data(dict.fromkeys(run.strip(",") for run, _ in wanted.values())):
        theirs = f",{data.strip(',')},"
        for name, (run, rest) in wanted.items():
            if (start := theirs.find(run)) >= 0 and (theirs.startswith(rest, start) or rest.startswith(theirs[start:])):
                found[name].add(number)
    return {name: sorted(numbers)[:_MOST_CANDIDATES] for name, numbers in found.items()}


def _stored(copy: Entry) -> dict[str, object]:
    fields = {name: getattr(copy, name) for name in ("title", "revised", "offset", "known_to", "disputed")}
    return fields | {"echoed": sorted(copy.echoed), "terms": [str(term) for term in copy.terms]}


def refresh(source: Checkout | Site, results: Path, resources: Path) -> tuple[bool, list[str]]:
    """Whether the copies agree with our terms, and the lines to print."""
    entries, ours, earlier = read_copies(resources), _our_terms(results, resources), read_refreshed()
    copies = {entry.key: entry for entry in entries if entry.cites_oeis}
    revisions = {number: source.entry(number) for number in sorted({key[:7] for key in copies})}
    if not any(revisions.values()):
        raise InputError("the source has none of our entries")
    said: list[str] = []
    fresh: dict[str, Entry] = {}
    for number, revision in revisions.items():
        if revision:
            its = [copy for key, copy in copies.items() if key.startswith(number)]
            listing = _Listing([], None) if all(copy.part for copy in its) else _listing(number, revision, source, said)
            fresh |= {copy.key: copy for copy in _refreshed(its, revision, listing, ours, said)}
    if missing := [number for number, revision in revisions.items() if not revision]:
        said.append(f"Kept, since the source lacks them: {', '.join(missing)}")

    lines = [line for copy in (copies | fresh).values() for line in copy.lines]
    matched = {line.sequence for line in lines}
    found = _candidates({name: terms for name, terms in ours.items() if name not in matched}, source)
    # A source that lacks some of our entries is only a part of the OEIS, so to find nothing there says nothing.
    candidates = {name: numbers for name, numbers in found.items() if numbers or not missing}
    said += [f"{name}: its terms occur in {', '.join(numbers)}" for name, numbers in found.items() if numbers]
    differing = [text for line in lines for text in _disagreement(line, ours.get(line.sequence, {}))]

    stored = earlier.copies | {key: _stored(copy) for key, copy in fresh.items()}
    document = {"licence": ATTRIBUTION, "candidates": earlier.candidates | candidates, "copies": stored}
    write_file(REFRESHED, json.dumps(document, indent=1) + "\n")
    said += [*differing, f"Refreshed {len(fresh)} copies into {REFRESHED}, and looked up {len(found)} sequences."]
    if differing:
        said.append("A run here fails until that is settled. If the entry is wrong, mark its term as disputed there.")
    return not differing, said
