"""What the docs say of the records that ship with the project."""

import hashlib

import pytest

import slow_checker
from puzzletables.core.project import RESOURCES
from puzzletables.engine.certificates.search import prove
from puzzletables.engine.instance import instance_named
from puzzletables.families.results import read_table
from puzzletables.pipeline.config.layers import load_settings
from puzzletables.reference.record_tables import TABLES_OF
from puzzletables.reference.records import read_records
from puzzletables.verify.proofs.certificate import check_steps
from workflows import ROOT


def test_the_frontier_asks_for_every_record():
    settings = load_settings(ROOT, [ROOT / "config" / "frontier.yaml"], {})
    asked = {
        (*map(str, combination), n, key)
        for combination, entry in settings.placements.by_combination()
        for key, chosen in (("witness", entry.sides), ("total", entry.count), ("certificate", entry.certify))
        for n in entry.among_sides(chosen)
    }
    held = {
        (row["board"], row["piece"], row["problem"], row["n"], key)
        for row in read_records(RESOURCES, "placements")
        for key in ("witness", "total", "certificate")
        if row.get(key)
    }
    assert held - asked == set()
    sets = {(row["board"], row["piece"], row["kind"], row["n"]) for row in read_records(RESOURCES, "sets")}
    assert sets - {task[:4] for task, _ in settings.sets.tasks()} == set()


def test_the_cheap_families_of_the_main_tables_are_recorded():
    held = {
        name: read_table(one["path"], name)
        for one in read_records(RESOURCES, "families")
        for name in TABLES_OF[one["family"]]
    }
    assert held["magic_counts"].filter(kind="magic")["classes"].to_list() == [1, 0, 1, 880, 275305224]
    assert min(held[name].filter(board="triangle")["n"].max() for name in ("distances", "first_moves")) >= 100


def test_the_rectangles_that_need_more_queens_than_one_that_holds_them():
    queens = {
        (int(row["board"].removesuffix("xn")), row["n"]): row["value"]
        for row in read_records(RESOURCES, "placements")
        if row["board"].endswith("xn") and (row["piece"], row["problem"]) == ("queen", "domination") and row["value"]
    }
    assert {(m, n) for m in range(1, 23) for n in range(1, 23)} <= set(queens)
    assert {(m, n) for n in range(1, 31) for m in range(1, n + 1)} <= set(queens)
    assert [(m, n) for (m, n), value in queens.items() if queens.get((n, m), value) != value] == []
    exceptions = {
        (m, n)
        for (m, n), value in queens.items()
        for (rows, columns), larger in queens.items()
        if m <= rows and n <= columns and value > larger
    }
    assert exceptions == {(8, 11), (11, 8), (13, 24), (13, 25), (14, 23), (14, 24), (18, 29), (28, 30)}


@pytest.mark.marathon
def test_the_certificate_for_13_by_25_is_made_again_and_passes_both_checkers():
    (row,) = (row for row in read_records(RESOURCES, "placements") if (row["board"], row["n"]) == ("13xn", 25))
    text = prove(instance_named("13xn", "queen", "domination", 25), row["value"])
    assert hashlib.sha256(text.encode()).hexdigest() == row["certificate"]["sha256"]
    assert check_steps(text.splitlines()).bound == row["value"]
    assert slow_checker.is_proof(text.splitlines())
