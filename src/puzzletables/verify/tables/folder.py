"""`puzzletables check`: every check of a results folder, or of the stored records."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

import polars as pl

from puzzletables.core.errors import InputError
from puzzletables.core.parts import Doer, Part, in_turn
from puzzletables.core.sequence import Sequence
from puzzletables.families.index import FAMILIES, TABLES, declared_sequences
from puzzletables.families.placements.sequences import COLUMNS, sequence_name
from puzzletables.families.results import tables_of_its_version
from puzzletables.reference.published import Entry, read_copies, read_published
from puzzletables.reference.record_tables import (
    TABLES_OF,
    findings_of,
    is_of_records,
    left_out_as_empty,
    sequences_of,
    tables_of,
)
from puzzletables.reference.records import Record, Records, counted_sets, read_folder, read_records
from puzzletables.storage.files import content_hash
from puzzletables.storage.parquet import stored_version, table_path
from puzzletables.verify.tables import (
    agreement,
    bfiles,
    comparisons,
    conjectures,
    distances,
    first_moves,
    grades,
    magic,
    placements,
    planned,
    polygons,
    recounts,
    sets,
)
from puzzletables.verify.tables.certificates import Checked, check_folder, vouched_for
from puzzletables.verify.tables.rows import Recomputed, Row, Tables, Term, Terms, instance_of, read_frame, read_rows
from puzzletables.verify.tables.unchecked import ROWS, Finding, Gap, described, unread_columns

_MADE_AFTER_THE_CHECK = {"grades", "term_grades", "derivations", "claims"}
_GATHERING = {"sequences", "catalogue", "checks"}
_MOST_SHOWN = 50
_Check = Callable[[Tables, Terms], Iterable[Finding]]
_UNREADABLE = (OSError, TypeError, LookupError, ValueError, ArithmeticError, AttributeError, pl.exceptions.PolarsError)


@dataclass
class Verdict:
    failures: list[str] = field(default_factory=list)
    grades: list[Row] = field(default_factory=list)
    term_grades: dict[Term, str] = field(default_factory=dict)
    certificates: list[Checked] = field(default_factory=list)
    overdue: list[str] = field(default_factory=list)
    gaps: list[Gap] = field(default_factory=list)
    recomputed: dict[Term, int] = field(default_factory=dict)
    derived: dict[Term, None] = field(default_factory=dict)
    """The terms of `recomputed`, and those of the families that are checked apart."""
    tables: Tables = field(default_factory=dict)

    def take(self, what: str, findings: Iterable[Finding]) -> None:
        """Run one check. What it cannot read is a failure."""
        with _guarded(what, self.failures):
            for one in findings:
                if isinstance(one, Gap):
                    self.gaps.append(one)
                elif isinstance(one, Recomputed):
                    self.recomputed[one.term], self.derived[one.term] = one.value, None
                else:
                    self.failures.append(one)

    @property
    def summary(self) -> list[str]:
        return list(grades.summary(grades.grades_by_sequence(grades.term_grade_frame(self.term_grades))))

    @property
    def unchecked(self) -> list[str]:
        return list(described([*self.gaps, *unread_columns(self.tables)], self.tables))

    def require_passed(self, heading: str = "the check failed:") -> None:
        if self.failures:
            more = [f"and {len(self.failures) - _MOST_SHOWN} more"] if len(self.failures) > _MOST_SHOWN else []
            raise InputError("\n  ".join([heading, *self.failures[:_MOST_SHOWN], *more]))


class Unpublished(NamedTuple):
    """A folder in the middle of a run. The tables that the workflow makes after the check are left alone."""

    certificates: list[str] | None = None
    """The files that the run made, where others may lie beside them."""
    is_partial: bool = False
    """Whether some families may be missing."""


def _required(results: Path, stage: Unpublished | None) -> set[str]:
    """A full run's tables in the folder's format version. After single families: theirs, and those that gather them."""
    present = {name for name in TABLES if table_path(results, name).exists()}
    if not present:
        raise InputError(f"{results} holds no tables; compute them with `puzzletables run --cores 8`")
    full = (tables_of_its_version(results) - left_out_as_empty(results)) | present
    if stage:
        if not stage.is_partial:
            return full - _MADE_AFTER_THE_CHECK
        present -= _MADE_AFTER_THE_CHECK | {"conjectures"}
    elif (results / "datapackage.json").exists():
        return full
    if present & _MADE_AFTER_THE_CHECK:
        return present | (full - _MADE_AFTER_THE_CHECK)
    families = [{table.name for table in family.tables} & full for family in FAMILIES]
    return (_GATHERING & full).union(present & {"conjectures"}, *(names for names in families if names & present))


def _declared(results: Path, held: set[str], rows: Iterable[Row]) -> dict[str, Sequence]:
    """The sequences of the folder's format version, and any later one that it holds."""
    version = stored_version(results, TABLES["sequences"])
    of_rows = {sequence_name(*instance_of(row)[:3], column) for row in rows for column in COLUMNS}
    declared = {
        name: one for name, one in declared_sequences(held | of_rows).items() if one.since <= version or name in held
    }
    summed = [one for one in declared.values() if one.source and one.source.summed and one.recorded]
    # The records keep a sum, but not the rows that it is the sum of.
    return declared | {one.name: replace(one, source=None) for one in summed if is_of_records(results)}


@contextmanager
def _guarded(what: str, failures: list[str]) -> Iterator[None]:
    try:
        yield
    except (InputError, *_UNREADABLE) as error:
        failures.append(f"{what}: {error}" if isinstance(error, InputError) else f"{what}: cannot be read: {error!r}")


def _family_part(results: Path, name: str, check: _Check, tables: Tables, sequences: pl.DataFrame) -> Part:
    """The check of a family that needs no other. It is shown only that family's tables and terms."""
    (family,) = (one for one in FAMILIES if one.name == name)
    own = {one.name: tables[one.name] for one in family.tables}
    its = sequences.select("name", "n", "value").filter(pl.col("name").is_in([one.name for one in family.sequences()]))

    def work(terms: Terms) -> object:
        (verdict := Verdict()).take(name, check(own, terms))
        verdict.failures += agreement.recomputation_failures(terms, verdict.recomputed)
        return verdict.failures, verdict.gaps, list(grades.derivation_rows(verdict.recomputed))

    def prepare() -> Callable[[], object]:
        if name != "distances":
            return partial(work, agreement.sequence_terms(its))
        found = work(agreement.sequence_terms(its))  # it reads its largest table with Polars
        return lambda: found

    return Part((name, [content_hash(table_path(results, table)) for table in own], its.write_csv()), prepare)


def check_results(results: Path, resources: Path, stage: Unpublished | None = None, do: Doer = in_turn) -> Verdict:
    verdict, required = Verdict(), _required(results, stage)
    failures = verdict.failures
    tables = verdict.tables = {name: [] for name in TABLES}
    for name in sorted(required - {"distances", "sequences"}):
        with _guarded(name, failures):
            tables[name] = read_rows(results, name)
    with _guarded("sequences", failures):
        sequences = read_frame(results, "sequences")
        terms, held = agreement.sequence_terms(sequences), agreement.by_sequence(sequences)
    if failures:
        return verdict
    tables["sequences"] = [{"name": name, "n": n} for name, n in terms]
    declared = _declared(results, set(held), tables["placements"])
    whole = "grades" in required  # or else what follows from the grades is not made yet

    verdict.take("placements", placements.failures(tables, do))
    verdict.take("placements", recounts.findings(tables, do))
    alone: dict[str, _Check] = {
        "magic": lambda tables, _: magic.findings(tables),
        "first_moves": first_moves.findings,
        "polygons": lambda tables, _: polygons.findings(tables),
    }
    alone |= {"distances": partial(distances.findings, results)} if "distances" in required else {}
    for failed, gaps, runs in do([_family_part(results, name, alone[name], tables, sequences) for name in alone]):
        failures += failed
        verdict.gaps += [Gap(table, tuple(columns), why, rows) for table, columns, why, rows in gaps]
        verdict.derived |= dict.fromkeys(grades.derived_terms(runs))
    with _guarded("sets_by_size", failures):
        verdict.take("sets_by_size", sets.findings(tables, terms, counted_sets(read_records(resources, "sets")), do))
    if "conjectures" in required:
        verdict.take("conjectures", conjectures.failures(tables["conjectures"], terms))
        verdict.gaps.append(Gap("conjectures", (ROWS,), "each formula gives its terms, but none is sought again"))
    with _guarded("certificates", failures):
        names = stage.certificates if stage else None
        verdict.certificates, refused = check_folder(results / "certificates", tables["placements"], names=names, do=do)
        failures += refused
    with _guarded("sequences", failures):
        expected, entries = agreement.expectations(resources), read_published(resources)
        restated, unclaimed = agreement.restatements(tables, declared)
        restated += placements.n_queens(tables["placements"])
        failures += agreement.source_failures(terms, restated, tables["placements"], expected)
        failures += agreement.recorded_bound_failures(tables["placements"], resources)
        failures += [*unclaimed, *agreement.restatement_failures(terms, restated, declared)]
        failures += agreement.recomputation_failures(terms, verdict.recomputed)
        failures += agreement.number_failures(sequences)
        verdict.take("sequences", agreement.label_findings(held, declared, entries))
        if "catalogue" in required:
            failures += agreement.catalogue_failures(tables["catalogue"], held, declared)
        counted = comparisons.counted_by_the_run(results, whole and stored_version(results, TABLES["sequences"]) == 1)
        verdict.take("checks", comparisons.findings(tables, terms, expected, declared, held, counted))
        if whole and (results / "bfiles").is_dir():
            verdict.take("bfiles", bfiles.findings(results / "bfiles", sequences.to_dicts(), read_copies(resources)))
    with _guarded("provenance.json", failures):
        verdict.take("provenance.json", planned.findings(planned.config_of(results) if whole else None, tables, terms))
    if not failures:
        _grade(verdict, terms, grades.agreeing_sources(tables["checks"], terms, expected, verdict.derived), entries)
        if "derivations" in required:
            verdict.take("derivations", grades.derivation_findings(tables, verdict.derived))
        if whole and not failures:
            of_counts = stored_version(results, TABLES["grades"]) > 1
            failures += grades.unfounded(tables, terms, verdict.certificates, of_counts, "term_grades" in required)
        verdict.gaps.append(Gap("the folder", ("the article", "the report", "datapackage.json"), "they are not read"))
    failures[:] = dict.fromkeys(failures)  # several checks stumble over one unknown name
    return verdict


def _grade(verdict: Verdict, terms: Terms, sources: grades.Sources, entries: list[Entry]) -> None:
    rows, derived = verdict.tables["placements"], verdict.derived
    verdict.grades = list(grades.grade_rows(rows, terms, verdict.certificates, sources))
    by_term = verdict.term_grades = grades.grade_terms(terms, verdict.grades, sources)
    verdict.overdue = list(grades.overdue(by_term, entries))
    verdict.gaps += grades.unproved(rows, verdict.certificates, derived)
    underived = [
        (row, by_term[term])
        for term, row in zip(terms, verdict.tables["sequences"], strict=True)
        if term not in derived
    ]
    for grade, why in (
        ("confirmed", "not derived again; a published term or a second method of the run agrees"),
        ("computed", "not derived again, and nothing independent agrees; they are called computed above"),
    ):
        verdict.gaps.append(Gap("sequences", ("value",), why, [row for row, its in underived if its == grade]))


def _certificates(folder: Path, records: list[Record], by_hash: bool) -> tuple[list[Checked], list[str]]:
    vouched, failures = vouched_for(folder, records)
    if by_hash:
        return vouched, failures
    checked, refused = check_folder(folder, records, "records")
    claimed = {one.file: one.proof for one in vouched}
    misstated = [one for one in checked if claimed.get(one.file, one.proof) != one.proof]
    failures += [f"{folder / one.file}: its record does not say that it proves {one.proof.bound}" for one in misstated]
    return checked, refused + failures


def _family_findings(record: Record) -> Iterator[Finding]:
    """A family that the records keep whole is checked as in a run."""
    family, path, declared = record["family"], record["path"], sequences_of(record["family"])
    tables: Tables = {name: [] for name in TABLES}
    tables |= {name: read_rows(path, name) for name in TABLES_OF[family] if name != "distances"}
    terms = agreement.sequence_terms(read_frame(path, "sequences"))
    restated, unclaimed = agreement.restatements(tables, declared)
    yield from (*unclaimed, *agreement.restatement_failures(terms, restated, declared))
    yield from magic.findings(tables)
    yield from first_moves.findings(tables, terms)
    if family == "distances":
        yield from distances.findings(path, tables, terms)


def judge_records(
    records: Records, resources: Path, certificates: Path | None = None, by_hash: bool = False
) -> Verdict:
    """Nothing is searched. With `by_hash`, a certificate is taken as checked if its record has its hash."""
    tables: Tables = {name: [] for name in TABLES} | tables_of(records)
    rows, verdict = tables["placements"], Verdict(tables=tables)
    with _guarded("placements", verdict.failures):
        verdict.failures += placements.failures(tables)
    if verdict.failures:
        return verdict
    found, expected = findings_of(records), agreement.expectations(resources)
    terms = {(one.name, n): value for one, its in found.terms.items() for n, value in its.items()}
    checks = list(map(vars, found.comparisons))
    if certificates:
        verdict.certificates, verdict.failures = _certificates(certificates, records["placements"], by_hash)
    verdict.take("sets_by_size", sets.findings(tables, terms, counted_sets(read_records(resources, "sets"))))
    for family in records["families"]:
        verdict.take(str(family["path"]), _family_findings(family))
    verdict.failures += agreement.recomputation_failures(terms, verdict.recomputed)
    verdict.failures += agreement.source_failures(terms, (), rows, expected)
    verdict.failures += (f"confirmations: {one}" for one in found.comparisons if not one.passed)
    if not verdict.failures:
        tables["sequences"] = [{"name": name, "n": n} for name, n in terms]
        sources = grades.agreeing_sources(checks, terms, expected, verdict.derived)
        _grade(verdict, terms, sources, read_published(resources))
        verdict.gaps.append(Gap("magic_series", ("count",), "they are not counted again"))
    return verdict


def check_records(resources: Path, by_hash: bool = False) -> Verdict:
    """The records that ship with the project, and the certificates kept beside them."""
    folder = resources / "records"
    return judge_records(read_folder(folder), resources, folder / "certificates", by_hash)
