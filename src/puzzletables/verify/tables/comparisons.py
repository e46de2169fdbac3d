"""The table `checks`. It tells what a run compared, with the published terms and the records of its own day."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from math import inf
from pathlib import Path

from puzzletables.core.sequence import Sequence
from puzzletables.families.gathered import CHECKS
from puzzletables.families.magic.schema import MAGIC_ESTIMATES
from puzzletables.families.placements.schema import PLACEMENTS
from puzzletables.verify.tables.agreement import Declared, Expected
from puzzletables.verify.tables.rows import Row, Tables, Terms, judge, key_of
from puzzletables.verify.tables.unchecked import ROWS, Finding, Gap

_KINDS = {"published term": "published", "stored record": "record"}
_OF_THE_TERM = {
    *_KINDS,
    "Burnside's lemma",
    "every term up to this one",
    "least value",
    "orbits of cells",
    "partition identity",
    "recorded second method",
    "two methods",
}
"""What is a comparison of the whole term. Any other is of a part, a residue or a related number."""
_STANDING = {
    ("sum of pairs", "the number of pairs of cells"): ("distinct_distances_[a-z]+", inf),
    ("distances with three offsets", "the table triple_distances"): ("distinct_distances_[a-z]+", inf),
    ("orbits of cells", "Burnside's lemma"): ("first_moves_[a-z]+", inf),
    ("orbits of cells", "enumeration cell by cell"): ("first_moves_[a-z]+", 40),
    ("partition identity", "1 + p₂(n − 1) + p₃(n − 1)"): ("first_moves_triangle", inf),
    ("two methods", "filling cell by cell"): ("(semi_)?magic_squares_total", 4),
    ("two methods", "testing every magic square"): ("(pandiagonal|associative)_squares_total", 4),
}
"""What every run compares, by `what` and `source`: in which sequences, and up to which n."""


def is_of_the_term(row: Row, sequence: Sequence | None) -> bool:
    """A second solver of `placements` always gives the whole term."""
    return row["what"] in _OF_THE_TERM or bool(
        sequence and sequence.source and sequence.source.table == PLACEMENTS.name
    )


def counted_by_the_run(results: Path, released: bool) -> int | None:
    """The number in the run's own note, "All 8939 checks passed". A later run leaves that of format 1 behind."""
    for name in ("checks.passed", "all.passed")[: 1 + released]:
        path = results / "findings" / name
        if path.is_file() and (found := re.match(rb"All ([0-9]{1,18}) checks", path.read_bytes())):
            return int(found[1])
    return None


def _faults(row: Row, tables: Tables, terms: Terms, declared: Declared) -> Iterator[str]:
    name, n, computed, expected = (row[column] for column in ("sequence", "n", "computed", "expected"))
    if row["passed"] is not True:
        yield f"computed {computed}, expected {expected}"
    elif name == MAGIC_ESTIMATES.name:
        held = [f"10^({one['log10_classes']:.6f} ± {one['log10_error']:.6f})" for one in tables[name] if one["n"] == n]
        if held != [computed] or row["kind"] != "published":
            yield f"it is not a comparison of the estimate in {name} with a published term"
    elif row["kind"] != _KINDS.get(row["what"], "method"):
        yield f"its kind is not {row['kind']}"
    elif is_of_the_term(row, declared.get(name)):
        now = terms.get((name, n))
        if not computed == expected == str(now):
            yield f"it holds {computed} against {expected}, but sequences has {now}"
    elif computed != expected or computed is None:
        yield f"it passes {computed} for {expected}"
    elif (name, n) not in terms:
        yield "sequences has no such term"
    elif row["source"] == "the table polygon_labellings":
        case = (n, name.removeprefix("polygons_"), int(row["what"].split()[-1]))
        listed = sum((one["n"], one["reading"], one["sum_of_sides"]) == case for one in tables["polygon_labellings"])
        if str(listed) != expected:
            yield f"polygon_labellings lists {listed}, not {expected}"


def _due(
    tables: Tables, terms: Terms, expected: Iterable[Expected], labels: Mapping[str, Row]
) -> Iterator[tuple[str, int, str, str]]:
    """The keys of the rows that must be there, whatever has been published or recorded since the run."""
    for (what, source), (pattern, last) in _STANDING.items():
        for name in filter(re.compile(pattern).fullmatch, labels):
            yield from ((name, n, what, source) for n in labels[name]["n"] if n <= last)
    compared: Mapping[tuple[str, str], list[int]] = defaultdict(list)
    for row in tables["checks"]:
        compared[row["sequence"], row["source"]].append(row["n"])
    for (name, n), _, source, independent in expected:
        # A list grows at its end. So the run had each term before one that it compared, and a cited entry's first.
        sides = compared[name, source]
        if (
            independent
            and (name, n) in terms
            and (min(sides) < n < max(sides) if sides else n == 1 and source == f"OEIS {labels[name]['oeis'][-1]}")
        ):
            yield name, n, "published term", source


def findings(
    tables: Tables,
    terms: Terms,
    expected: list[Expected],
    declared: Declared,
    labels: Mapping[str, Row],
    counted: int | None,
) -> Iterator[Finding]:
    checks = tables["checks"]
    yield from judge("checks", checks, lambda row: _faults(row, tables, terms, declared))
    held = {(row["sequence"], row["n"], row["what"], row["source"]): row for row in checks}
    due = set(_due(tables, terms, expected, labels))
    for key in sorted(due - held.keys()):
        yield f"checks {key_of('checks', dict(zip(CHECKS.key, key, strict=True)))}: the row is missing"
    if counted is None:
        yield Gap("checks", (ROWS,), "the run's own count of them, in findings/, is not there")
    elif counted != len(checks):
        yield f"checks: it has {len(checks)} rows, but the run made {counted} comparisons"

    known = {(*one.term, "published term", one.source) for one in expected if one.independent}
    known |= {(*one.term, "stored record", one.source.removeprefix("the ")) for one in expected if not one.independent}
    others = [row for key, row in held.items() if key not in due and key not in known]
    why = "the run's second methods are not repeated, nor is a source that this release lacks"
    yield Gap("checks", ("what", "sequence", "n", "source"), why, others)
    estimates = [row for row in others if row["sequence"] == MAGIC_ESTIMATES.name]
    yield Gap("checks", ("expected",), "the exact counts that the estimates were held against", estimates)
