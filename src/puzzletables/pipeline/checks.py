"""Gathering the families' sequences, and comparing them with the published terms and the stored records."""

from collections.abc import Iterable, Iterator
from pathlib import Path

import polars as pl

from puzzletables.core.errors import InputError
from puzzletables.families.findings import Comparison, Findings
from puzzletables.families.gathered import CATALOGUE, CHECKS, NUMBER, SEQUENCES
from puzzletables.families.index import declared_sequences
from puzzletables.families.magic.estimates import Estimate
from puzzletables.families.results import catalogue_of, read_table
from puzzletables.reference.published import Entry, read_published
from puzzletables.reference.records import RecordedTerm, recorded_terms
from puzzletables.storage.parquet import write_table

_MOST_SHOWN = 20
_TOLERANCE = 4  # standard errors


def _against_known(found: Findings, entries: Iterable[Entry], recorded: Iterable[RecordedTerm]) -> Iterator[Comparison]:
    ours = {sequence.name: terms for sequence, terms in found.terms.items()}
    known = []
    for one in entries:
        for n, term, source, independent in one.cited_terms():
            what, kind = ("published term", "published") if independent else ("stored record", "record")
            known.append((what, one.sequence, n, term, source, kind))
    for name, n, term, commit in recorded:
        known.append(("stored record", name, n, term, f"record of commit {commit[:12]}", "record"))
    for what, name, n, term, source, kind in known:
        if (value := ours.get(name, {}).get(n)) is not None:
            yield Comparison(what, name, n, str(value), str(term), source, value == term, kind)


def estimates_against_exact(results: Path, found: Findings, entries: Iterable[Entry]) -> Iterator[Comparison]:
    what, declared = f"estimate within {_TOLERANCE} standard errors", declared_sequences()
    tables = {sequence.name: declared[sequence.name].estimated_in for sequence in found.terms}
    for entry in entries:
        if table := tables.get(entry.sequence):
            for n, *logarithms in read_table(results, table).select("n", "log10_classes", "log10_error").rows():
                if (exact := entry.by_n().get(n)) is not None:
                    estimate = Estimate(*logarithms)
                    passed = exact > 0 and abs(estimate.errors_above(exact)) <= _TOLERANCE
                    yield Comparison(what, table, n, str(estimate), str(exact), entry.citation, passed, "published")


def write_checks(results: Path, found: Findings, resources: Path, against_records: bool = True) -> None:
    """Write `sequences`, `catalogue` and `checks`, whether or not the checks pass."""
    entries = read_published(resources)
    whole_first = sorted(entries, key=lambda entry: not entry.in_oeis)
    oeis = {entry.sequence: entry.key[:7] for entry in reversed(whole_first) if entry.cites_oeis}
    rows = [
        (one.name, one.title, oeis.get(one.name), list(terms), list(map(str, terms.values())))
        for one, terms in found.terms.items()
        if terms
    ]
    schema = dict.fromkeys(("name", "title", "oeis"), pl.String()) | {
        "n": pl.List(pl.Int64),
        "value": pl.List(pl.String),
    }
    sequences = pl.DataFrame(rows, schema, orient="row").explode("n", "value").with_columns(number=NUMBER)
    write_table(results, SEQUENCES, sequences)
    write_table(results, CATALOGUE, catalogue_of(sequences))
    recorded = recorded_terms(resources) if against_records else ()
    further = *_against_known(found, entries, recorded), *estimates_against_exact(results, found, entries)
    write_table(results, CHECKS, map(vars, [*found.comparisons, *further]))


def outcome(results: Path) -> tuple[bool, str]:
    """Whether all the checks passed, and a message that counts them or names the failures."""
    checks = read_table(results, CHECKS.name)
    failed = [f"  {Comparison(**row)}" for row in checks.filter(passed=False).to_dicts()]
    heading = f"{len(failed)} of {checks.height} checks failed; the tables are left in results/tables:"
    return not failed, "\n".join(
        [heading, *failed[:_MOST_SHOWN]]
    ) if failed else f"All {checks.height} checks passed.\n"


def require_passed(results: Path) -> None:
    passed, message = outcome(results)
    if not passed:
        raise InputError(message)
