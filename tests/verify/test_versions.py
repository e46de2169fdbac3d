"""A folder needs the tables of its own format version, whatever later versions add."""

import shutil
from dataclasses import replace

import polars as pl
import pytest

import puzzletables
from puzzletables.core.sequence import Sequence, Source
from puzzletables.core.table import FORMAT_VERSION, Column, Table
from puzzletables.families.index import FAMILIES, TABLES, declared_sequences
from puzzletables.families.results import catalogue_of, read_table
from puzzletables.storage import parquet
from puzzletables.verify.tables import folder, grades
from puzzletables.verify.tables.agreement import Expected
from workflows import ROOT

FORMAT_1 = ROOT / "tests" / "fixtures" / "format_1"
NEXT = FORMAT_VERSION + 1
LATER = Table("later", "A table of a later version", ("n",), (Column("n", pl.Int64, "A side"),), since=NEXT)


@pytest.fixture(params=["published", "graded", "before publishing", "families"])
def stage(request):
    return request.param


@pytest.fixture
def results(stage, tmp_path, monkeypatch):
    """A folder of version 1, in a release whose next version has a table and a column more."""
    column = Column("remark", pl.String, "A column of a later version", since=NEXT)
    sequences, (first, *others) = TABLES["sequences"], FAMILIES
    monkeypatch.setattr(parquet, "FORMAT_VERSION", NEXT)
    monkeypatch.setitem(TABLES, "later", LATER)
    monkeypatch.setitem(TABLES, "sequences", replace(sequences, columns=(*sequences.columns, column)))
    monkeypatch.setattr(folder, "FAMILIES", (replace(first, tables=(*first.tables, LATER)), *others))
    results = shutil.copytree(FORMAT_1, tmp_path / "results")
    if stage == "published":
        (results / "datapackage.json").write_text("{}")
    if stage == "families":
        for name in ("grades", "claims"):
            parquet.table_path(results, name).unlink()
    return results


def failures(results, stage):
    return folder.check_results(
        results, ROOT / "resources", folder.Unpublished() if stage == "before publishing" else None
    ).failures


def test_format_1_passes_after_a_table_and_a_column_are_added(results, stage):
    assert failures(results, stage) == []


def test_the_next_version_needs_its_new_table(results, stage):
    parquet.write_table(results, TABLES["sequences"], sequences := read_table(results, "sequences"))
    parquet.write_table(results, TABLES["catalogue"], catalogue_of(sequences))
    for table in TABLES.values():  # those that other versions brought
        if 1 < table.since < NEXT and table.name != "catalogue":
            parquet.write_table(results, table, [])
    if stage in ("published", "graded"):
        sides = read_table(results, "checks").filter(kind="published").select("sequence", "n", "source").rows()
        terms = {(name, n): int(value) for name, n, value in sequences.select("name", "n", "value").rows()}
        cited = [Expected((name, n), terms.get((name, n)), source, True) for name, n, source in sides]
        sources = grades.agreeing_sources(read_table(results, "checks").to_dicts(), terms, cited)
        graded = grades.grade_terms(terms, read_table(results, "grades").to_dicts(), sources)
        parquet.write_table(results, TABLES["term_grades"], grades.term_grade_frame(graded))
    (failure,) = failures(results, stage)
    assert failure.startswith("later: ")
    assert "does not exist" in failure
    parquet.write_table(results, LATER, [{"n": 1}])
    assert failures(results, stage) == []


@pytest.mark.parametrize(("since", "passes"), [(1, False), (2, True)])
def test_a_later_sequence_of_an_old_table_cannot_fail_a_released_folder(monkeypatch, since, passes):
    later = {"cells": Sequence("cells", "", Source("first_moves", "cells", {"board": "square"}), since=since)}
    monkeypatch.setattr(folder, "declared_sequences", lambda wanted: declared_sequences(wanted) | later)
    assert (failures(FORMAT_1, "graded") == []) == passes


@pytest.mark.parametrize("fixture", sorted(FORMAT_1.parent.glob("format_*")), ids=lambda path: path.name)
def test_the_folder_of_every_version_opens_whole_and_passes(fixture):
    version = int(fixture.name.removeprefix("format_"))
    stored = {path.stem for path in (fixture / "tables").iterdir()}
    assert stored == {name for name, table in TABLES.items() if table.since <= version}
    assert [name for name in stored if puzzletables.load(name, fixture).schema != TABLES[name].schema] == []
    assert puzzletables.load("sequences", fixture).filter(name="w_min", n=7)["number"].item() == 3
    assert failures(fixture, "graded") == []
