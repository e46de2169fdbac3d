"""`sequences` against the tables that it restates, against the published terms and against the stored records."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

import polars as pl

from puzzletables.core.sequence import Sequence, Source
from puzzletables.families.placements.schema import PLACEMENTS, has_no_placement
from puzzletables.families.placements.sequences import sequence_name
from puzzletables.reference.published import Entry, read_published
from puzzletables.reference.records import read_records, recorded_terms
from puzzletables.verify.tables.rows import Restated, Row, Tables, Term, Terms, instance_of, key_of, restated
from puzzletables.verify.tables.unchecked import Finding, Gap

Declared = Mapping[str, Sequence]

_INT64_LIMIT = 2**63


class Expected(NamedTuple):
    """A term that is known from elsewhere."""

    term: Term
    value: int
    source: str
    independent: bool
    """Whether it owes nothing to our solvers."""


def published_terms(resources: Path) -> list[Expected]:
    return [
        Expected((entry.sequence, n), term, source, independent)
        for entry in read_published(resources)
        for n, term, source, independent in entry.cited_terms()
    ]


def expectations(resources: Path) -> list[Expected]:
    found = published_terms(resources)
    for name, n, value, commit in recorded_terms(resources):
        found.append(Expected((name, n), value, f"the record of commit {commit[:12]}", False))
    return found


def sequence_terms(sequences: pl.DataFrame) -> dict[Term, int]:
    names, sides, values = (sequences[column].to_list() for column in ("name", "n", "value"))
    return dict(zip(zip(names, sides, strict=True), map(int, values), strict=True))


def by_sequence(sequences: pl.DataFrame) -> dict[str, Row]:
    """For each name, the lists of its `n`, and of the different values that it has in `title` and `oeis`."""
    labels = pl.col("title", "oeis").unique(maintain_order=True)
    return {row["name"]: row for row in sequences.group_by("name", maintain_order=True).agg("n", labels).to_dicts()}


def restatements(tables: Tables, declared: Declared) -> tuple[list[Restated], list[str]]:
    """The terms that the sequences' sources hold, and a failure for each row there that belongs to no sequence."""
    # By table, by the columns that pick rows, and by the values that they pick.
    index: dict[str, dict[tuple, dict[tuple, list[tuple[str, Source]]]]] = defaultdict(lambda: defaultdict(dict))
    for name, sequence in declared.items():
        if source := sequence.source:
            index[source.table][tuple(source.where)].setdefault((*source.where.values(),), []).append((name, source))

    found, unclaimed = [], []
    sums: Counter[tuple[str, str, int]] = Counter()
    for table, pickers in index.items():
        for row in tables.get(table, ()):
            owners = [one for columns, picked in pickers.items() for one in picked.get((*map(row.get, columns),), ())]
            if not owners:
                unclaimed.append(f"{table} {key_of(table, row)}: the row belongs to no sequence")
            for name, source in owners:
                if source.summed:
                    sums[table, name, row["n"]] += int(row[source.column] or 0)
                else:
                    found.append(restated(name, table, row, source.column))
    found += [Restated((name, n), value, table, {"n": n}) for (table, name, n), value in sums.items()]
    return found, unclaimed


def restatement_failures(terms: Terms, in_tables: list[Restated], declared: Declared) -> Iterator[str]:
    for one in in_tables:
        term, value = one.term, one.value
        if value != terms.get(term) and not (value is None and terms[term] >= _INT64_LIMIT):
            yield f"{one.where}: has {value}, but sequences has {terms.get(term, 'no term')} for {term[0]}"
    alone = {name for name, sequence in declared.items() if not sequence.source or sequence.source.partial}
    for name, n in sorted({term for term in terms if term[0] not in alone} - {one.term for one in in_tables}):
        cause = "the table that it restates has no such row" if name in declared else "no family declares this sequence"
        yield f"sequences [name={name}, n={n}]: {cause}"


def number_failures(sequences: pl.DataFrame) -> Iterator[str]:
    value = pl.col("value")
    for row in sequences.remove(value.str.contains("^(0|-?[1-9][0-9]*)$")).to_dicts():
        yield f"sequences {key_of('sequences', row)}: its value {row['value']!r} is not in plain decimal"
    for row in sequences.filter(pl.col("number").ne_missing(value.cast(pl.Int64, strict=False))).to_dicts():
        yield f"sequences {key_of('sequences', row)}: its number is {row['number']}, but its value is {row['value']}"


def catalogue_failures(catalogue: Iterable[Row], held: Mapping[str, Row], declared: Declared) -> Iterator[str]:
    stored = {row["name"]: row for row in catalogue}
    for name in sorted(held.keys() | stored.keys()):
        if name not in held or name not in stored:
            yield f"catalogue [name={name}]: it is missing from {'catalogue' if name in held else 'sequences'}"
            continue
        sides, source = held[name]["n"], declared[name].source if name in declared else None
        place = {**source.where, "column": source.column} if source and source.table == PLACEMENTS.name else {}
        facts = [("first_n", min(sides)), ("last_n", max(sides)), ("terms", len(sides))]
        facts += [(column, label) for column in ("title", "oeis") for label in held[name][column]]
        facts += [(column, place.get(column)) for column in ("board", "piece", "problem", "column")]
        for column, fact in facts:
            if stored[name][column] != fact:
                yield f"catalogue [name={name}]: its {column} is {stored[name][column]}, not {fact}"


def source_failures(
    terms: Terms, in_tables: Iterable[Restated], placements: Iterable[Row], expected: Iterable[Expected]
) -> Iterator[str]:
    found = defaultdict(list)
    for one in in_tables:
        found[one.term].append(one)
    rows = {(sequence_name(*instance_of(row)[:3]), row["n"]): row for row in placements}
    for term, known, source, _ in expected:
        own = Restated(term, terms.get(term), "sequences", {"name": term[0], "n": term[1]})
        for one in own, *found.get(term, ()):
            if one.value not in (None, known):
                yield f"{one.where}: {term[0]} is {one.value}, but {source} has {known}"
        if (row := rows.get(term)) and has_no_placement(row):
            yield f"placements {key_of('placements', row)}: it has no placement, but {source} has {known}"
        elif row and row["value"] is None and not row["lower"] <= known <= row["upper"]:
            yield f"placements {key_of('placements', row)}: the bounds exclude {known}, which {source} has"


def recorded_bound_failures(placements: Iterable[Row], resources: Path) -> Iterator[str]:
    """The records' open rows have no term to compare, but their bounds must meet ours."""
    still_open = {instance_of(one): one for one in read_records(resources, "placements") if one["value"] is None}
    for row in placements:
        if not (one := still_open.get(instance_of(row))) or has_no_placement(one) or has_no_placement(row):
            continue  # that a row has no placement is proved afresh
        if row["lower"] > one["upper"] or row["upper"] < one["lower"]:
            yield f"placements {key_of('placements', row)}: the records have between {one['lower']} and {one['upper']}"


def recomputation_failures(terms: Terms, recomputed: Terms) -> Iterator[str]:
    for (name, n), value in recomputed.items():
        if (held := terms.get((name, n), "no term")) != value:
            yield f"sequences [name={name}, n={n}]: it has {held}, but the checker finds {value}"


def label_findings(held: Mapping[str, Row], declared: Declared, entries: Iterable[Entry]) -> Iterator[Finding]:
    """A sequence has one title and one A-number. They may be those of an earlier release, so others are no failure."""
    cited = defaultdict(set)
    for entry in entries:
        cited[entry.sequence].update([entry.key[:7]] if entry.cites_oeis else [])
    today: dict[str, Callable[[str], Iterable[str | None]]] = {
        "title": lambda name: [declared[name].title] if name in declared else [],
        "oeis": lambda name: cited[name] or [None],
    }
    for column, known in today.items():
        mixed = (name for name, its in held.items() if len(its[column]) > 1)
        yield from (f"sequences [name={name}]: its rows differ in {column}" for name in mixed)
        others = (name for name, its in held.items() if its[column][0] not in known(name))
        rows = [{"name": name, "n": n} for name in others for n in held[name]["n"]]
        yield Gap("sequences", (column,), "this release has another", rows)
