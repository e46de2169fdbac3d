"""The grades of counts, and the terms that are due for a second method."""

from puzzletables.core.project import RESOURCES
from puzzletables.families.placements.sequences import FROM_THE_TOTAL
from puzzletables.reference.published import Entry
from puzzletables.verify.tables import grades
from puzzletables.verify.tables.agreement import Expected
from puzzletables.verify.tables.folder import check_results

TOTAL, CLASSES = ("w_max_total", 4), ("w_max_classes", 4)
TERMS = {TOTAL: 2**70, CLASSES: 1}


def comparison(term, source):
    both = dict.fromkeys(("computed", "expected"), str(TERMS[term]))
    return {"what": "two solvers", "sequence": term[0], "n": term[1], "source": source, "kind": "method", **both}


def test_classes_made_from_the_total_are_no_better_than_it():
    symmetric = comparison(CLASSES, FROM_THE_TOTAL)
    assert grades.agreeing_sources([symmetric], TERMS, []) == {}
    assert grades.agreeing_sources([symmetric], TERMS, [Expected(TOTAL, 2**70, "our record", False)]) == {}
    assert grades.agreeing_sources([symmetric], TERMS, [Expected(TOTAL, 2**70, "a book", True)]).keys() == TERMS.keys()
    assert grades.agreeing_sources([symmetric, comparison(TOTAL, "listing")], TERMS, []).keys() == TERMS.keys()


def test_a_count_of_full_rows_is_confirmed_with_the_best_placements_only_if_it_counts_them():
    best, full = "hexagon_queen_independence_total", "n_queens_hexagon_total"
    terms = {(best, 5): 172, (full, 5): 0, (best, 6): 4, (full, 6): 4, (best, 7): 9, (full, 7): 9}
    books = [Expected((best, n), terms[best, n], "a book", True) for n in (5, 6, 7)]
    sources = grades.agreeing_sources([], terms, [*books, Expected((full, 7), 8, "another book", True)])
    assert {n: its for (name, n), its in sources.items() if name == full} == {6: ["a book"]}


def test_each_count_has_its_own_grade_even_past_64_bits():
    row = {"board": "triangle", "piece": "rook", "problem": "independence", "n": 4, "value": 3, "total": None}
    rows = [row | {"lower": 3, "upper": 3}, row | {"n": 5, "lower": 3, "upper": 3}]
    counted, bare = grades.grade_rows(rows, TERMS, [], {TOTAL: ["a book"]})
    assert list(counted.values())[-4:] == ["confirmed", "a book", "computed", "one search"]
    assert list(bare.values())[-4:] == [None] * 4
    assert grades.grade_terms(TERMS, [counted], ()) == {TOTAL: "confirmed", CLASSES: "computed"}


def test_the_first_terms_past_an_entry_and_of_a_new_sequence_are_due():
    graded = {(name, n): "computed" for name in ("old", "new", "formula") for n in range(2, 20)}
    graded["old", 8] = graded["new", 3] = "confirmed"
    entries = [
        Entry("A000001", "old", "", "", "", offset=1, terms=(1, 1), step=2),
        Entry("A000002", "formula", "", "", "", offset=1, terms=(1, 1), formula=True),
    ]
    assert list(grades.overdue(graded, entries)) == ["new: 2, 4-5", "old: 6, 10"]


def test_what_is_published_has_the_grades_that_the_check_prints(quick_run):
    verdict = check_results(quick_run / "results", RESOURCES)
    afresh = grades.read_grades(quick_run / "results", RESOURCES)
    assert list(grades.summary(afresh)) == verdict.summary
    assert grades.grades_of_this_run(quick_run / "results", RESOURCES) == afresh
    summary = (quick_run / "results" / "bfiles" / "summary.md").read_text(encoding="utf-8")
    assert "| `distinct_distances_triangle` | **confirmed** at n = 1-30:" in summary
    assert [line for line in verdict.overdue if "_total" in line or "_classes" in line] == []
