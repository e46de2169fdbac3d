import re
import shutil
from dataclasses import replace

import pytest

from article_data import solver_imports
from audit_tables import RESOURCES, cells, true_tables, write_tables
from puzzletables.core.errors import InputError
from puzzletables.core.project import ROOT
from puzzletables.families.results import read_table
from puzzletables.publish.audit.claims import judged, open_run, read_claims, write_audit

CLAIMS = {claim.id: claim for claim in read_claims(RESOURCES)}
TRUE = true_tables()
NOT_HOLDING = {
    "penszko-distances-cosine-rule": "qualified",
    "penszko-distances-whole-triangle-rule": "wrong",
    "penszko-first-moves-partitions": "wrong",
    "penszko-first-moves-partitions-of-nine": "wrong",
    "penszko-queens-triangle-directions": "qualified",
    "penszko-queens-triangle-eleven": "qualified",
    "penszko-w-min-corner-rook": "wrong",
    "penszko-w-min-26-27": "qualified",
    "penszko-w-max-bound-tight": "wrong",
    "penszko-w-max-formula": "wrong",
    "tutorial-rows-disjoint": "not_reproduced",
    "blog-differences": "qualified",
}
WITHOUT_A_TABLE = {"penszko-queens-triangle-directions", "penszko-w-min-three-rooks", "tutorial-three-parameters"}


def audited(results):
    write_audit(results, RESOURCES, results / "audit.md")
    return {row["id"]: row for row in read_table(results, "claims").to_dicts()}


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    folder = tmp_path_factory.mktemp("results [audit]*")
    write_tables(folder, TRUE)
    return folder


@pytest.fixture(scope="module")
def rows(results):
    return audited(results)


def test_the_verdicts(rows):
    assert {name: row["verdict"] for name, row in rows.items()} == dict.fromkeys(CLAIMS, "holds") | NOT_HOLDING


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("penszko-distances-whole-triangle-rule", ["misses: 37, 61", "no terms: 115", "primes 6k + 1"]),
        ("penszko-first-moves-partitions", ["equal at 2–5, 7.", "1 + p₂(n − 1) + p₃(n − 1)"]),
        ("penszko-first-moves-partitions-of-nine", ["are 11 such", "omits 4+4+1."]),
        ("penszko-queens-triangle-directions", ["6 or 7 on an edge", "10 or 11 in the next ring"]),
        ("penszko-w-min-corner-rook", ["W_min(9) = 4", "From n − 2", "at n = 31"]),
        ("penszko-w-min-26-27", ["W_min(26) = 12 and W_min(27) = 13"]),
        ("penszko-w-max-bound-tight", ["n = 5, 8, 9 it gives 4, 6, 7, and W_max is 3, 5, 6"]),
        ("penszko-w-max-formula", ["fails at 2, 5, 8, 11:", "⌊(2n + 1)/3⌋"]),
        ("penszko-task-2", ["1,578 placements (263 up to symmetry)", "159 placements (28 up to symmetry) leave none"]),
        ("blog-differences", ["42 labellings", "890 labellings"]),
    ],
)
def test_the_evidence_is_shown(rows, name, words):
    text = rows[name]["computed"] + " " + rows[name]["note"]
    assert [word for word in words if word not in text] == []


def test_the_page_has_every_claim_and_labels_the_slip(results, rows):
    page = (results / "audit.md").read_text(encoding="utf-8").replace("\\", "")
    assert [text for row in rows.values() for text in (row["stated"], row["computed"]) if text not in page] == []
    assert f"**Qualified, an editorial note.** {rows['penszko-distances-cosine-rule']['stated']}" in page
    assert "| 637 | 30 | (17, 12), (21, 7), (23, 4) |" in page


def test_the_page_counts_what_it_lists_and_needs_no_word_class(results, rows):
    page = (results / "audit.md").read_text(encoding="utf-8")
    counted = {label: int(count) for label, count in re.findall(r"(?m)^\| ([a-z ]+) \| (\d+) \|", page)}
    assert counted == {label: page.count(f"\n- **{label.capitalize()}") for label in counted}
    assert (sum(counted.values()), counted["solved"], "class" in page) == (len(rows), 4, False)


def test_empty_tables_decide_only_what_needs_no_table(tmp_path):
    write_tables(tmp_path, {name: [] for name in TRUE})
    assert {name for name, row in audited(tmp_path).items() if row["verdict"] != "not_computed"} == WITHOUT_A_TABLE


W_MIN = {"piece": "rook", "problem": "domination"}
W_MAX = {"piece": "rook", "problem": "independence"}
H_MIN = {"piece": "queen", "problem": "domination"}
QUEENS = {"piece": "queen", "problem": "independence"}
GONE = None

# A claim, a table, which of its rows to alter, their new columns (or a function that gives them), the new verdict.
ALTERATIONS = [
    ("cells", "first_moves", {"n": 12}, {"cells": 77}, "wrong"),
    ("cosine-rule", "distances", {"squared_distance": 3}, GONE, "wrong"),
    ("squared-square", "sequences", {"n": 28}, {"value": "81"}, "wrong"),
    ("squared-square", "sequences", {"n": 28}, GONE, "not_computed"),
    ("squared-triangle", "sequences", {"n": 1}, {"value": "1"}, "wrong"),
    ("special-square", "distances", {"squared_distance": 50}, {"offsets": 3}, "wrong"),
    ("special-triangle", "distances", {"squared_distance": 49}, {"is_integer": False}, "wrong"),
    ("whole-square", "sequences", {"n": 2}, {"value": "11"}, "wrong"),
    ("whole-square-rule", "sequences", {"n": 2}, {"value": "11"}, "wrong"),
    ("whole-square-rule", "sequences", {"n": 28}, GONE, "not_computed"),
    ("whole-triangle", "sequences", {"n": 2}, {"value": "11"}, "wrong"),
    ("moves-square", "sequences", {"n": 12}, {"value": "1"}, "wrong"),
    ("moves-triangle", "sequences", {"n": 12}, {"value": "1"}, "wrong"),
    ("moves-differences", "sequences", {"n": 30}, {"value": "1"}, "wrong"),
    ("partitions", "first_moves", {}, lambda row: {"classes": row["partitions_article"]}, "holds"),
    ("partitions", "first_moves", {}, lambda row: {} if row["n"] in (2, 3) else GONE, "not_computed"),
    ("of-nine", "first_moves", {"n": 9}, {"partitions_article": 10}, "holds"),
    ("square-four", "coverage", {"uncovered": 2}, {"classes": 7}, "wrong"),
    ("square-four", "coverage", {"uncovered": 3}, {"uncovered": 1}, "wrong"),
    ("square-h-min", "placements", {**H_MIN, "n": 12}, {"value": 7}, "wrong"),
    ("square-h-min", "placements", {**H_MIN, "n": 12}, {"value": None}, "not_computed"),
    ("square-eleven", "placements", {**H_MIN, "n": 11}, {"classes": 2}, "wrong"),
    ("square-eleven", "placements", {**H_MIN, "n": 11}, {"classes": None}, "not_computed"),
    ("triangle-h-min", "placements", {**H_MIN, "n": 5}, {"value": 1}, "wrong"),
    ("square-independent", "placements", {**QUEENS, "n": 3}, {"value": 3}, "wrong"),
    ("square-independent", "placements", {**QUEENS, "n": 12}, {"classes": None}, "not_computed"),
    ("triangle-independent", "placements", {**QUEENS, "n": 8}, {"value": 6}, "wrong"),
    ("triangle-eleven", "placements", {**H_MIN, "n": 11}, {"value": 4}, "holds"),
    ("triangle-eleven", "placements", {**H_MIN, "n": 11}, {"value": 5}, "wrong"),
    ("triangle-eleven", "placements", {**H_MIN, "n": 11}, {"value": None}, "not_computed"),
    ("triangle-eleven", "placements", {**H_MIN, "n": 11}, {"total": None, "classes": None}, "qualified"),
    ("w-min-even", "placements", {**W_MIN, "n": 8}, {"value": 3}, "wrong"),
    ("w-min-7", "placements", {**W_MIN, "n": 7}, {"value": 4}, "wrong"),
    ("w-min-20", "placements", {**W_MIN, "n": 20}, {"value": 10}, "wrong"),
    ("corner-rook", "placements", W_MIN, lambda row: {"value": (row["n"] + 1) // 2}, "holds"),
    ("26-27", "placements", {**W_MIN, "n": 26}, {"value": 13}, "holds"),
    ("26-27", "placements", {**W_MIN, "n": 27}, {"value": None}, "not_computed"),
    ("w-max-bound", "placements", {**W_MAX, "n": 12}, {"value": 10}, "wrong"),
    ("w-max-bound", "placements", {**W_MAX, "n": 10}, GONE, "not_computed"),
    ("bound-tight", "placements", W_MAX, lambda row: {"value": row["value"] + (row["n"] in (5, 8, 9))}, "holds"),
    ("w-max-10", "placements", {**W_MAX, "n": 10}, {"value": 8}, "wrong"),
    ("w-max-formula", "placements", W_MAX, lambda row: {"value": 2 * (row["n"] + 1) // 3}, "holds"),
    ("w-max-formula", "placements", W_MAX, lambda row: GONE if row["n"] % 3 == 2 else {}, "not_computed"),
    ("w-max-formula", "placements", W_MAX, lambda row: GONE if row["n"] > 2 else {}, "wrong"),
    ("task-1", "repeated_distances", {}, {"n": 29}, "not_reproduced"),
    ("task-2", "coverage", {"uncovered": 1}, {"total": 0, "witness": None}, "wrong"),
    ("task-2", "coverage", {}, lambda row: {"uncovered": row["uncovered"] + 2}, "wrong"),
    ("task-2", "coverage", {"uncovered": 1}, GONE, "not_computed"),
    ("task-2", "coverage", {"uncovered": 1}, {"witness": cells((0, 0), (1, 0), (1, 1), (2, 0))}, "not_reproduced"),
    ("task-3", "rooks_and_bishops", {}, {"k": None}, "wrong"),
    ("task-3", "rooks_and_bishops", {}, {"bishops": cells((1, 0), (1, 1), (2, 0))}, "not_reproduced"),
    ("task-4", "placements", {"piece": "king"}, {"value": 16}, "not_reproduced"),
    ("task-4", "placements", {"piece": "king"}, {"value": 2, "witness": cells((0, 0), (1, 1))}, "not_reproduced"),
    ("task-4", "placements", {"piece": "king"}, {"value": 2, "witness": cells((0, 0), (0, 0))}, "not_reproduced"),
    ("task-4", "placements", {"piece": "king"}, {"value": 2, "witness": cells((0, 0), (9, 0))}, "not_reproduced"),
    ("magic-constant", "magic_series", {"n": 4}, {"magic_constant": 35}, "wrong"),
    ("magic-constant", "magic_squares", {}, {"cells": list(range(1, 10))}, "wrong"),
    ("order-2", "magic_counts", {}, {"total": 8}, "wrong"),
    ("arrangements", "magic_search_space", {"rows": 3}, {"arrangements": 1}, "wrong"),
    ("rows", "magic_search_space", {}, {"series": 9}, "wrong"),
    ("rows-candidates", "magic_search_space", {"rows": 3}, {"candidates": 1}, "wrong"),
    ("rows-disjoint", "magic_search_space", {"rows": 3}, {"disjoint": 15840}, "holds"),
    ("blog-differences", "polygons", {"difference": -2}, GONE, "wrong"),
    ("blog-differences", "polygons", {"reading": "any_order"}, GONE, "not_computed"),
    ("printed-lines", "polygon_labellings", {"number": 1}, {"number": 43}, "wrong"),
    ("printed-lines", "polygon_labellings", {"number": 42}, GONE, "wrong"),
]


def claim_ending(ending):
    (claim,) = (claim for name, claim in CLAIMS.items() if name.endswith(ending))
    return claim


def judged_after(folder, ending, table, rows):
    write_tables(folder, {table: rows})
    return judged(open_run(folder, RESOURCES), claim_ending(ending))


@pytest.mark.parametrize(("ending", "table", "where", "change", "verdict"), ALTERATIONS)
def test_a_verdict_follows_its_table(results, tmp_path, ending, table, where, change, verdict):
    altered = []
    for row in TRUE[table]:
        new = (change(row) if callable(change) else change) if where.items() <= row.items() else {}
        if new is not GONE:
            altered.append(row | new)
    assert judged_after(shutil.copytree(results, tmp_path / "copy"), ending, table, altered)["verdict"] == verdict


def test_the_rule_for_long_sides_would_hold_for_other_terms(tmp_path):
    terms = [d for d in range(1, 115) if any(d % factor == 0 for factor in (7, 13, 19, 31, 43, 67, 79, 103))]
    rows = [{"name": "whole_distances_triangle", "n": n, "value": str(d)} for n, d in enumerate(terms, start=1)]
    assert judged_after(tmp_path, "whole-triangle-rule", "sequences", rows)["verdict"] == "holds"


def test_every_claim_that_reads_a_table_is_seen_to_flip():
    flipped = {
        claim_ending(ending).id
        for ending, *_, verdict in ALTERATIONS
        if verdict not in ("not_computed", NOT_HOLDING.get(claim_ending(ending).id, "holds"))
    }
    assert CLAIMS.keys() - flipped == WITHOUT_A_TABLE | {"penszko-distances-whole-triangle-rule"}


def test_a_correction_is_offered_only_if_the_table_bears_it_out(tmp_path):
    rows = [row | {"value": 1} for row in TRUE["placements"]]
    row = judged_after(tmp_path, "w-max-formula", "placements", rows)
    assert (row["verdict"], row["note"]) == ("wrong", "")


@pytest.mark.parametrize(
    ("ending", "figures", "verdict"),
    [
        ("directions", {"edge": 8}, "wrong"),
        ("three-rooks", {"left": 4}, "wrong"),
        ("cosine-rule", {"cosine": "1/2"}, "holds"),
    ],
)
def test_a_verdict_follows_the_stated_figures(results, ending, figures, verdict):
    claim = claim_ending(ending)
    altered = replace(claim, figures={**claim.figures, **figures})
    assert judged(open_run(results, RESOURCES), altered)["verdict"] == verdict


def test_a_damaged_file_of_claims_is_named(tmp_path):
    shutil.copytree(RESOURCES / "sources", tmp_path / "sources")
    (tmp_path / "sources" / "blog.json").write_text('{"claims": {"one": {}}}')
    with pytest.raises(InputError, match=r"blog\.json is not a file of claims"):
        read_claims(tmp_path)


def test_the_audit_imports_no_solver():
    assert solver_imports("audit.claims") == []


def test_the_rule_names_every_table_that_is_read():
    rule = (ROOT / "workflow" / "rules" / "audit.smk").read_text(encoding="utf-8")
    assert [name for name in TRUE if f'"{name}"' not in rule] == []


def test_a_real_run_reaches_the_same_verdicts_where_it_goes_far_enough(quick_run):
    verdicts = dict(read_table(quick_run / "results", "claims").select("id", "verdict").iter_rows())
    decided = {name: verdict for name, verdict in verdicts.items() if verdict != "not_computed"}
    assert decided == {name: NOT_HOLDING.get(name, "holds") for name in decided}
    assert {"penszko-w-max-formula", "penszko-task-2", "tutorial-rows-disjoint", "blog-differences"} <= decided.keys()
    assert verdicts["penszko-w-min-26-27"] == "not_computed"
