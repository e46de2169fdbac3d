"""How far each term can be trusted. Only rows that passed every other check are graded."""

from collections import defaultdict
from collections.abc import Collection, Container, Iterable, Iterator, Mapping, Sequence
from itertools import groupby, islice
from pathlib import Path

import polars as pl

from puzzletables.core.main_tables import reading_order
from puzzletables.core.ranges import format_range
from puzzletables.core.sequence import FIRST_TERMS, NEXT_TERMS
from puzzletables.families.gathered import TERM_GRADES
from puzzletables.families.index import declared_sequences
from puzzletables.families.magic.sequences import CLASSES, TOTALS
from puzzletables.families.placements.schema import has_no_placement
from puzzletables.families.placements.sequences import FROM_THE_TOTAL, N_QUEENS, sequence_name
from puzzletables.families.results import read_table
from puzzletables.reference.published import Entry, is_past
from puzzletables.storage.parquet import table_path
from puzzletables.verify.tables.agreement import Expected, published_terms, sequence_terms
from puzzletables.verify.tables.certificates import Checked
from puzzletables.verify.tables.comparisons import is_of_the_term
from puzzletables.verify.tables.rows import Row, Tables, Term, Terms, against, defined, instance_of, key_of
from puzzletables.verify.tables.unchecked import ROWS, Finding, Gap
from puzzletables.verify.theorems import bounds, carries_over

GRADES = ("certified", "confirmed", "computed")
_COUNTS = ("total", "classes")
_WITNESS = "the witness, and "
_DERIVED = "the checker's own derivation"
_MULTIPLES = {CLASSES[kind].name: TOTALS[kind].name for kind in CLASSES}
"""No symmetry fixes a square of distinct numbers, so what confirms its classes confirms its total."""
_FULL = {sequence_name(*key): full.name for key, full in N_QUEENS.items()}
"""Where some placement has a queen in every row, those are the best placements, and the two counts are one."""

Sources = Mapping[Term, list[str]]
Grades = Mapping[str, Mapping[int, str]]
"""By sequence, and then by n."""


def derivation_rows(derived: Iterable[Term]) -> Iterator[Row]:
    """The table `derivations`, which has a row for each run of consecutive terms."""
    for (name, _), run in groupby(enumerate(sorted(derived)), key=lambda one: (one[1][0], one[1][1] - one[0])):
        sides = [n for _, (_, n) in run]
        yield {"name": name, "first_n": sides[0], "last_n": sides[-1]}


def derived_terms(runs: Iterable[Row]) -> list[Term]:
    return [(row["name"], n) for row in runs for n in range(row["first_n"], row["last_n"] + 1)]


def agreeing_sources(
    checks: Iterable[Row], terms: Terms, expected: Iterable[Expected], derived: Iterable[Term] = ()
) -> Sources:
    """For each term, the published sources and second methods that give it too. Our own records do not count.

    A term that a published source contradicts has none.
    """
    sources, declared = defaultdict(list), declared_sequences()
    published = [one for one in expected if one.independent and one.term in terms]
    for term, _, source, _ in published:
        sources[term].append(source)
    for term in derived:
        sources[term].append(_DERIVED)
    for row in sorted(checks, key=lambda row: row["source"] == FROM_THE_TOTAL):
        name, last, sequence = row["sequence"], row["n"], declared.get(row["sequence"])
        agrees = row["computed"] == row["expected"] == str(terms.get((name, last)))
        if row["source"] == FROM_THE_TOTAL:
            agrees &= (name.removesuffix("classes") + "total", last) in sources
        if row["kind"] == "method" and agrees and is_of_the_term(row, sequence):
            for n in range(1 if sequence and sequence.is_list else last, last + 1):
                sources[name, n].append(f"a second method ({row['source']})")
    doubted = {one.term for one in published if one.value != terms[one.term]}
    agreeing = {term: its for term, its in sources.items() if term not in doubted}
    multiples = {(_MULTIPLES[name], n): its for (name, n), its in agreeing.items() if name in _MULTIPLES}
    full = {(_FULL[name], n): its for (name, n), its in agreeing.items() if name in _FULL}
    return multiples | {term: its for term, its in full.items() if terms.get(term) and term not in doubted} | agreeing


def _proofs(row: Row, bound: int | None, checked: Iterable[Checked]) -> list[str]:
    """The certificates and theorems that give this bound, on the side that the row's witness does not."""
    board, piece, problem, n = defined(row)
    certificates = [
        f"the certificate {one.file}"
        for one in checked
        if one.proof.n == n
        and (one.proof.board, one.proof.piece, one.proof.bound) == (board.name, piece.name, bound)
        and carries_over(one.proof.problem, problem)
    ]
    return certificates + [name for proved, name in bounds(board, piece, problem, n) if proved == bound]


def _graded(row: Row, proofs: list[str], sources: Sources) -> tuple[str, str]:
    if has_no_placement(row):
        return "certified", "no placement exists, since a piece on every cell is none"
    if row["value"] is None:
        return "computed", "a witness for one bound; the value is open"
    if proofs:
        return "certified", _WITNESS + proofs[0]
    if agreeing := sources.get((sequence_name(*instance_of(row)[:3]), row["n"])):
        return "confirmed", _WITNESS + "; ".join(agreeing)
    return "computed", _WITNESS + "one search"


def _graded_counts(row: Row, terms: Container[Term], sources: Sources) -> Row:
    """The terms say which counts there are, since the row lacks one that passes 64 bits."""
    graded: Row = {}
    for column in _COUNTS:
        term = sequence_name(*instance_of(row)[:3], column), row["n"]
        found = ("confirmed", "; ".join(sources[term])) if term in sources else ("computed", "one search")
        graded[f"{column}_grade"], graded[f"{column}_evidence"] = found if term in terms else (None, None)
    return graded


def grade_rows(rows: Iterable[Row], terms: Terms, checked: Sequence[Checked], sources: Sources) -> Iterator[Row]:
    for row in rows:
        grade, evidence = _graded(row, _proofs(row, row["value"], checked), sources)
        key = {column: row[column] for column in ("board", "piece", "problem", "n")}
        yield key | {"grade": grade, "evidence": evidence} | _graded_counts(row, terms, sources)


def derivation_findings(tables: Tables, derived: Collection[Term]) -> Iterator[Finding]:
    for row in tables["derivations"]:
        sides = range(row["first_n"], row["last_n"] + 1)
        if not sides or not all((row["name"], n) in derived for n in sides):
            yield f"derivations {key_of('derivations', row)}: the checker does not derive these terms"
            return
    if set(derived).difference(derived_terms(tables["derivations"])):
        yield Gap("derivations", ("first_n", "last_n", ROWS), "this release derives more terms")


def term_grade_frame(grades: Mapping[Term, str]) -> pl.DataFrame:
    columns = [name for name, _ in grades], [n for _, n in grades], list(grades.values())
    return pl.DataFrame(columns, schema=TERM_GRADES.schema, orient="col")


def unfounded(
    tables: Tables, terms: Terms, checked: Sequence[Checked], of_counts: bool, of_terms: bool
) -> Iterator[str]:
    """Each stored grade whose evidence is not in the folder. Its sources are those of `checks`, not today's."""
    published = (((row["sequence"], row["n"]), row["source"]) for row in tables["checks"] if row["kind"] == "published")
    cited = (Expected(term, terms.get(term, 0), source, True) for term, source in published)
    sources = agreeing_sources(tables["checks"], terms, cited, derived_terms(tables["derivations"]))
    rows = {instance_of(row): row for row in tables["placements"]}

    def parts(grade: str | None, evidence: object) -> tuple[str | None, bool, list[str]]:
        return grade, str(evidence).startswith(_WITNESS), sorted(str(evidence).removeprefix(_WITNESS).split("; "))

    for stored in tables["grades"]:
        if (row := rows.pop(instance_of(stored), None)) is None:
            yield f"grades {key_of('grades', stored)}: placements has no such row"
            continue
        # An earlier release may not have known a theorem, so the grade without any proof is right too.
        proofs = *([one] for one in _proofs(row, row["value"], checked)), []
        right, counts = {"": [_graded(row, one, sources) for one in proofs]}, _graded_counts(row, terms, sources)
        right |= {f"{one}_": [(counts[f"{one}_grade"], counts[f"{one}_evidence"])] for one in _COUNTS if of_counts}
        for prefix, its in right.items():
            grade, evidence = stored[f"{prefix}grade"], stored[f"{prefix}evidence"]
            if parts(grade, evidence) not in (parts(*one) for one in its):
                yield (
                    f"placements {key_of('placements', row)}: grades calls {f'its {prefix[:-1]}' if prefix else 'it'} "
                    f"{grade} by {evidence}, but the folder shows it {its[0][0]} by {its[0][1]}"
                )
    yield from (f"grades: the row of {' '.join(map(str, instance))} is missing" for instance in rows)
    if of_terms:
        due = term_grade_frame(grade_terms(terms, tables["grades"], sources)).to_dicts()
        yield from against("term_grades", tables["term_grades"], due)


def unproved(rows: list[Row], checked: Sequence[Checked], recomputed: Container[Term] = ()) -> Iterator[Gap]:
    """What no witness, certificate, theorem or search of the checker's own shows of `placements`."""
    rows = [row for row in rows if not has_no_placement(row)]
    rows = [row for row in rows if (sequence_name(*instance_of(row)[:3]), row["n"]) not in recomputed]
    for column, better, maximising in (("lower", "fewer", False), ("upper", "more", True)):
        bare = [
            one for one in rows if defined(one)[2].maximising == maximising and not _proofs(one, one[column], checked)
        ]
        why = f"nothing here proves that no placement has {better} pieces"
        closed, still_open = ([one for one in bare if (one["value"] is None) == is_open] for is_open in (False, True))
        yield Gap("placements", ("value", column), f"{why}; these values are only confirmed or computed", closed)
        yield Gap("placements", (column,), f"{why}; these open rows only do not contradict what is known", still_open)
    why = "too large to count again; they are held against each other, `solutions` and what is known"
    yield Gap("placements", ("total", "classes"), why, [row for row in rows if row["total"] or row["classes"]])


def grade_terms(terms: Iterable[Term], graded: Iterable[Row], confirmed: Container[Term]) -> dict[Term, str]:
    """The grade of each term. Only the values of placements can be certified."""
    stored = {
        (sequence_name(*instance_of(row)[:3], column), row["n"]): grade
        for row in graded
        for column, grade in (("value", row["grade"]), *((one, row.get(f"{one}_grade")) for one in _COUNTS))
        if grade not in (None, "computed")
    }
    return {term: stored.get(term) or ("confirmed" if term in confirmed else "computed") for term in terms}


def grades_by_sequence(term_grades: pl.DataFrame) -> Grades:
    listed = term_grades.group_by("name", maintain_order=True).agg("n", "grade").iter_rows()
    return {name: dict(zip(sides, grades, strict=True)) for name, sides, grades in listed}


def read_grades(results: Path, resources: Path) -> Grades:
    """The grade of each term of a results folder, as `check` gives it today. A part of a run may lack the evidence."""

    def rows(name: str, **where: str) -> list[Row]:
        return read_table(results, name).filter(True, **where).to_dicts() if table_path(results, name).exists() else []

    terms, derived = sequence_terms(read_table(results, "sequences")), derived_terms(rows("derivations"))
    sources = agreeing_sources(rows("checks", kind="method"), terms, published_terms(resources), derived)
    return grades_by_sequence(term_grade_frame(grade_terms(terms, rows("grades"), sources)))


def grades_of_this_run(results: Path, resources: Path) -> Grades:
    """The same, sooner, for a folder that is known to be up to date."""
    if table_path(results, TERM_GRADES.name).exists():
        return grades_by_sequence(read_table(results, TERM_GRADES.name))
    return read_grades(results, resources)


def overdue(grades: Mapping[Term, str], entries: Sequence[Entry]) -> Iterator[str]:
    """The terms that are due for a second method and have none: the first ones past what is published."""
    bare, declared = defaultdict(set), declared_sequences()
    for name, n in (term for term, grade in grades.items() if grade == "computed"):
        bare[name].add(n)
    for name, sides in sorted(bare.items()):
        its = [entry for entry in entries if entry.sequence == name]
        every = range(declared[name].first if name in declared else 1, max(sides) + 1)
        due = islice((n for n in every if is_past(its, n)), NEXT_TERMS) if its else every[:FIRST_TERMS]
        if late := sides.intersection(due):
            yield f"{name}: {format_range(sorted(late))}"


def summary(grades: Grades) -> Iterator[str]:
    """One line per sequence."""
    for name in sorted(grades, key=reading_order):
        sides = {grade: sorted(n for n, its in grades[name].items() if its == grade) for grade in GRADES}
        yield f"{name}: " + "; ".join(f"{grade} {format_range(held)}" for grade, held in sides.items() if held)
