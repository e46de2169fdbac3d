"""What the docs say of the records that ship with the project."""

from puzzletables.core.project import RESOURCES
from puzzletables.pipeline.config import load_settings
from puzzletables.reference.records import read_records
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


def test_only_8_by_11_needs_more_queens_than_a_rectangle_that_holds_it():
    queens = {
        (int(row["board"].removesuffix("xn")), row["n"]): row["value"]
        for row in read_records(RESOURCES, "placements")
        if row["board"].endswith("xn") and (row["piece"], row["problem"]) == ("queen", "domination")
    }
    assert {(m, n) for m in range(1, 23) for n in range(1, 23)} <= set(queens)
    assert [(m, n) for (m, n), value in queens.items() if queens.get((n, m), value) != value] == []
    exceptions = {
        (m, n)
        for (m, n), value in queens.items()
        for (rows, columns), larger in queens.items()
        if m <= rows and n <= columns and value > larger
    }
    assert exceptions == {(8, 11), (11, 8)}
