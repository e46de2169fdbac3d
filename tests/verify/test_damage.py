"""Damage to any column of any table is caught, or is on the list of what was not checked."""

import functools
import json
import random
import shutil
from contextlib import contextmanager
from dataclasses import replace

import polars as pl
import pytest

from puzzletables.cli import main
from puzzletables.core.table import Column
from puzzletables.families.index import TABLES
from puzzletables.publish.audit.claims import claim_findings
from puzzletables.verify.tables import agreement, certificates, folder, magic, placements, polygons, recounts
from puzzletables.verify.tables.unchecked import CHECKED, ROWS
from workflows import ROOT

RESOURCES = ROOT / "resources"
FORMAT_1 = ROOT / "tests" / "fixtures" / "format_1"
COLUMNS = [(name, column) for name, table in TABLES.items() for column in (*table.schema, ROWS)]
KINDS = "up", "down", "null", "another row's", "whole column"
MAY_ESCAPE = {
    "checks": {"what", "sequence", "n", "source", "expected"},
    "claims": {"id", "stated", "computed", "note", ROWS},
    "conjectures": {ROWS},
    "derivations": {"first_n", "last_n", ROWS},
    "magic_estimates": {"log10_classes", "log10_error"},
    "placements": {"method"},
    "sequences": {"value", "title", "oeis"},
}
"""Of the columns in `CHECKED`, all others must be caught in the quick run, whatever the list says."""


@pytest.fixture
def results(quick_run, tmp_path):
    return shutil.copytree(quick_run / "results", tmp_path / "results", ignore=shutil.ignore_patterns("shards", "logs"))


def change(results, table, how):
    path = results / "tables" / f"{table}.parquet"
    how(pl.read_parquet(path)).write_parquet(path)


def nudged(value, step):
    """Another value of the same type. Placements lose or repeat a piece, since a moved one may be as good."""
    if isinstance(value, bool):
        return not value
    if isinstance(value, list):
        return value[1:] if step < 0 else [*value, value[0]]
    if isinstance(value, str):
        return str(int(value) + step) if value.isdigit() else f"{value}x" if step > 0 else value[:-1] or "x"
    return value + step


def damaged(frame, column, kind, generator):
    """The damaged rows, and the place of one that changed; None if this kind can change nothing."""
    rows = frame.to_dicts()
    if column == ROWS:
        at = {"up": 0, "down": len(rows) - 1}.get(kind, generator.randrange(len(rows)))
        return [] if kind == "whole column" else rows[:at] + rows[at + 1 :], at
    held = [at for at, row in enumerate(rows) if row[column] is not None]
    at = generator.choice(held)
    if kind == "whole column":
        return [row if row[column] is None else row | {column: nudged(row[column], 1)} for row in rows], at
    old = rows[at][column]
    others = [row[column] for row in rows if row[column] != old]
    if kind == "another row's" and others and not isinstance(old, list):
        new = generator.choice(others)
    else:
        new = None if kind == "null" else nudged(old, -1 if kind == "down" else 1)
    return [*rows[:at], rows[at] | {column: new}, *rows[at + 1 :]], at


def is_listed(verdict, table, column, row):
    key = {name: row[name] for name in TABLES[table].key}
    gaps = [gap for gap in (*verdict.gaps, *folder.unread_columns(verdict.tables)) if gap.table == table]
    reached = (gap for gap in gaps if gap.rows is None or any(key.items() <= one.items() for one in gap.rows))
    return any(column in gap.columns for gap in reached)


def require_caught_or_listed(results, table, column, kind, seed):
    path = results / "tables" / f"{table}.parquet"
    if not path.exists() or column not in (*pl.read_parquet_schema(path), ROWS):
        pytest.skip("the run given by --quick-run is of an earlier format")
    whole, frame = path.read_bytes(), pl.read_parquet(path)
    assert frame.height, f"config/quick.yaml must give {table} a row"
    rows, at = damaged(frame, column, kind, random.Random(f"{table} {column} {kind} {seed}"))
    pl.DataFrame(rows, schema=frame.schema).write_parquet(path)
    try:
        verdict = folder.check_results(results, RESOURCES)
        if table == "claims" and not verdict.failures:
            verdict.take("claims", claim_findings(results, RESOURCES, verdict.tables["claims"]))
    except Caught:
        return
    finally:
        path.write_bytes(whole)
    if not verdict.failures:
        row = frame.row(at, named=True) if column == ROWS else rows[at]
        assert is_listed(verdict, table, column, row), (kind, row)
        assert column in MAY_ESCAPE.get(table, ()) or column not in CHECKED.get(table, "").split(), (kind, row)


class Caught(Exception):
    pass


class Spy(dict):
    """Tables that note which of them are read."""

    def __getitem__(self, name):
        self.read[name] = super().__getitem__(name)
        return self.read[name]


def remembering(check):
    """The same check, which is not repeated on tables that are the very ones that it has read before."""
    runs = []

    def again(tables, *more):
        found = next((found for read, found in runs if all(tables[name] is read[name] for name in read)), None)
        if found is None:
            spy = Spy(tables)
            spy.read = {}
            runs.append((spy.read, found := list(check(spy, *more))))
        yield from found

    return again


@pytest.fixture(scope="class")
def hurried(quick_run, tmp_path_factory):
    """A folder, and a checker that repeats no work on what is undamaged."""
    results = shutil.copytree(quick_run / "results", tmp_path_factory.mktemp("hurried") / "results")
    read = functools.cache(lambda name, _, read_rows=folder.read_rows: read_rows(results, name))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(folder, "read_rows", lambda at, name: read(name, folder.table_path(at, name).read_bytes()))
        for module, name in ((placements, "failures"), *((one, "findings") for one in (magic, polygons, recounts))):
            patch.setattr(module, name, remembering(getattr(module, name)))
        for module, name in (
            (certificates, "check_certificate"),
            (agreement, "expectations"),
            (agreement, "read_records"),
            (folder, "read_published"),
            (folder, "tables_of_its_version"),
        ):
            patch.setattr(module, name, functools.cache(getattr(module, name)))
        assert folder.check_results(results, RESOURCES).failures == []
        yield results


class TestEveryColumn:
    @pytest.mark.slow
    @pytest.mark.parametrize(("table", "column"), COLUMNS)
    def test_one_kind_of_damage(self, hurried, monkeypatch, table, column):
        @contextmanager
        def to_the_first_failure(what, failures, guarded=folder._guarded):
            with guarded(what, failures):
                yield
            if failures:
                raise Caught

        monkeypatch.setattr(folder, "_guarded", to_the_first_failure)
        require_caught_or_listed(hurried, table, column, random.Random(table + column).choice(KINDS), 0)

    @pytest.mark.marathon
    @pytest.mark.parametrize("kind", KINDS)
    @pytest.mark.parametrize(("table", "column"), COLUMNS)
    def test_every_kind_of_damage(self, hurried, table, column, kind):
        require_caught_or_listed(hurried, table, column, kind, 1)


def test_a_column_that_no_check_names_is_listed(monkeypatch):
    assert [name for name, columns in CHECKED.items() if not set(columns.split()) <= set(TABLES[name].schema)] == []
    column, table = Column("remark", pl.String, "A later column", since=2), TABLES["openings"]
    monkeypatch.setitem(TABLES, "openings", replace(table, columns=(*table.columns, column)))
    verdict = folder.check_results(FORMAT_1, RESOURCES)
    assert verdict.failures == []
    assert "openings: remark: taken on the run's word" in verdict.unchecked


def test_a_comparison_of_another_number_confirms_nothing():
    row = {"sequence": "distinct_distances_square", "n": 1, "computed": "0", "expected": "0", "kind": "method"}
    checks = [row | {"what": "sum of pairs", "source": "pairs"}, row | {"what": "two methods", "source": "listing"}]
    term = "distinct_distances_square", 1
    assert folder.grades.agreeing_sources(checks, {term: 0}, []) == {term: ["a second method (listing)"]}


def where(condition, **columns):
    changed = {name: pl.when(condition).then(value).otherwise(name) for name, value in columns.items()}
    return lambda frame: frame.with_columns(**changed)


@pytest.mark.parametrize(
    ("table", "how", "cause"),
    [
        ("claims", where(True, verdict=pl.lit("holds")), "verdict is holds, not wrong"),
        ("grades", where(pl.col("grade") == "confirmed", evidence=pl.col("evidence") + "; OEIS A000045"), "A000045"),
        ("grades", where(pl.col("n") == 5, total_evidence=pl.lit("one search")), "grades calls its total confirmed by"),
        ("derivations", where(pl.col("name") == "w_min_total", last_n=8), "does not derive these terms"),
        ("checks", lambda frame: frame.filter(pl.col("kind") != "record"), "but the run made"),
    ],
)
@pytest.mark.slow
def test_the_command_catches_what_only_a_whole_folder_shows(results, capsys, table, how, cause):
    change(results, table, how)
    assert main(["check", str(results)]) == 1
    assert cause in capsys.readouterr().err


@pytest.fixture
def small(tmp_path):
    return shutil.copytree(FORMAT_1, tmp_path / "small")


@pytest.mark.parametrize(
    ("table", "how", "cause"),
    [
        ("sequences", where(pl.col("name") == "whole_distances_triangle", value=pl.lit("1")), "the checker finds 7"),
        ("polygon_labellings", lambda frame: frame.clear(), "polygon_labellings lists 0"),
        ("repeated_distances", lambda frame: frame.clear(), "the row is missing"),
        ("coverage", where(True, total=2 * pl.col("total"), classes=2 * pl.col("classes")), "total is"),
        ("distances", lambda frame: frame.drop("on_axis"), "on_axis"),
        ("checks", lambda frame: frame.filter(pl.col("what") != "sum of pairs"), "the row is missing"),
        ("checks", lambda frame: frame.filter(pl.col("sequence") != "w_max"), "the row is missing"),
    ],
)
@pytest.mark.slow
def test_this_is_caught_without_provenance(small, table, how, cause):
    change(small, table, how)
    assert any(cause in failure for failure in folder.check_results(small, RESOURCES).failures)


def test_edited_bfiles(results):
    bfiles = results / "bfiles"
    edits = {"b229803.txt": ("7 3\n", "7 4\n"), "b000170.txt": ("2 0\n", ""), "w_min_classes.txt": ("3 4\n", "3 5\n")}
    for name, (old, new) in edits.items():
        (bfiles / name).write_text((bfiles / name).read_text().replace(old, new))
    (bfiles / "b006052.txt").unlink()
    failures = folder.check_results(results, RESOURCES).failures
    assert {failure.split(":")[0] for failure in failures} == {str(bfiles / name) for name in (*edits, "b006052.txt")}


def test_a_folder_passes_whatever_was_published_or_recorded_later(results, tmp_path):
    resources = shutil.copytree(RESOURCES, tmp_path / "resources", ignore=shutil.ignore_patterns("certificates"))
    for path in (resources / "published").glob("*.json"):
        entries = json.loads(path.read_text(encoding="utf-8"))
        if entry := entries.pop("A229803", None):
            entries["A999999"] = entry | {"sequence": "w_min_classes", "offset": 1, "shift": 0, "terms": [1, 1, 4, 4]}
        path.write_text(json.dumps({key: one | {"source": "Corrected"} for key, one in entries.items()}))
    (resources / "records" / "placements.json").write_text("[]")
    verdict = folder.check_results(results, resources)
    assert verdict.failures == []
    assert any(line.startswith("bfiles: b229803.txt") for line in verdict.unchecked)


@pytest.mark.parametrize(("lower", "fails"), [(5, False), (7, True)])
def test_the_bound_of_an_open_row_is_held_against_what_is_known_and_listed(lower, fails):
    row = {"board": "triangle", "piece": "rook", "problem": "domination", "n": 13, "value": None, "upper": 8}
    rows = [row | {"lower": lower, "total": None, "classes": None}]
    assert bool(list(agreement.source_failures({}, (), rows, agreement.expectations(RESOURCES)))) == fails
    assert [gap.columns for gap in folder.grades.unproved(rows, []) if gap.rows] == [("lower",)]


def test_comparisons_with_the_shipped_records_are_not_listed_as_unchecked(results):
    verdict = folder.check_results(results, RESOURCES)
    compared = [row for row in verdict.tables["checks"] if row["kind"] == "record"]
    assert compared
    assert not is_listed(verdict, "checks", "source", compared[0])
    assert not is_listed(verdict, "checks", "source", compared[-1])
