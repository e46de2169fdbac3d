"""The families that the records keep whole, and the copy that can be deposited."""

import json
import shutil

import polars as pl
import pytest

import puzzletables
from puzzletables.core.errors import InputError
from puzzletables.core.project import ROOT
from puzzletables.pipeline.records.as_results import records_folder
from puzzletables.pipeline.records.deposit import write_deposit
from puzzletables.pipeline.records.from_a_run import write_families
from puzzletables.pipeline.records.merging import merge_folders
from puzzletables.reference.record_tables import TABLES_OF
from puzzletables.verify.tables.folder import check_results
from small_records import small_resources, store, stored

LESS, MORE = (ROOT / "tests" / "fixtures" / name for name in ("format_3", "format_2"))
"""Two runs. The second has the first moves of more sides."""


@pytest.fixture
def resources(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    return small_resources(tmp_path)


def part(run, folder):
    return store(folder, list(write_families(run, folder, run.name)), "families")


def merge(resources, folder):
    merge_folders([folder], resources / "records", resources, 1e6)
    return {one["family"]: one["commit"] for one in stored(resources / "records", "families")}


def test_a_run_with_more_terms_replaces_ours_and_one_with_fewer_does_not(resources, tmp_path):
    less, more = part(LESS, tmp_path / "less"), part(MORE, tmp_path / "more")
    assert [merge(resources, one)["first_moves"] for one in (less, more, less)] == ["format_3", "format_2", "format_2"]
    assert len(list((resources / "records" / "families").iterdir())) == 3
    folder = records_folder(resources)
    assert puzzletables.load("first_moves", folder).equals(puzzletables.load("first_moves", MORE))
    assert (
        puzzletables.load("term_grades", folder).filter(name="first_moves_square", n=24)["grade"].item() == "confirmed"
    )


@pytest.mark.parametrize(
    ("family", "table", "column"),
    [
        ("distances", "distances", "pairs"),
        ("distances", "sequences", "value"),
        ("first_moves", "first_moves", "partitions_two"),
        ("first_moves", "sequences", "value"),
        ("magic", "magic_counts", "total"),
        ("magic", "magic_squares", "number"),
    ],
)
def test_a_wrong_number_is_not_merged(resources, tmp_path, family, table, column):
    (path,) = part(LESS, tmp_path / "part").glob(f"families/{family}-*/tables/{table}.parquet")
    frame = pl.read_parquet(path)
    frame.with_columns((pl.col(column).cast(pl.Int64) + 1).cast(frame[column].dtype)).write_parquet(path)
    with pytest.raises(InputError, match="fails the check"):
        merge(resources, tmp_path / "part")
    assert not (resources / "records" / "families").exists()


def test_a_deposit_has_no_empty_table_and_passes_the_check(resources, tmp_path):
    merge(resources, part(LESS, tmp_path / "part"))
    (resources / "records" / "certificates" / "w_min_26.txt").unlink()
    write_deposit(resources, copy := tmp_path / "copy")
    held = {path.stem: pl.read_parquet(path).height for path in (copy / "tables").iterdir()}
    assert all(held.values())
    assert held.keys() >= {"w_min", "term_grades", *(name for names in TABLES_OF.values() for name in names[:1])}
    assert {one["name"] for one in json.loads((copy / "datapackage.json").read_text())["resources"]} == held.keys()
    assert json.loads((copy / "provenance.json").read_text()).keys() >= {"version", "commit"}
    assert all((copy / name).read_text(encoding="utf-8") for name in ("README.md", "LICENSE", "CITATION.cff"))
    (record,) = (one for one in stored(resources / "records") if one["n"] == 26)
    hashes = dict(pl.read_csv(copy / "unshipped_certificates.csv")["file", "sha256"].rows())
    assert hashes["w_min_26.txt"] == record["certificate"]["sha256"]
    assert check_results(copy, resources).failures == []
    with pytest.warns(UserWarning, match="the records hold no rows of coverage"):
        assert puzzletables.load("coverage", copy).is_empty()
    with pytest.raises(InputError, match="is not empty"):
        write_deposit(resources, copy)
    (copy / "tables" / "magic_squares.parquet").unlink()
    assert "does not exist" in check_results(copy, resources).failures[0]


def test_a_term_grade_without_its_evidence_fails_the_check(tmp_path):
    path = shutil.copytree(LESS, tmp_path / "results") / "tables" / "term_grades.parquet"
    pl.read_parquet(path).with_columns(grade=pl.lit("certified")).write_parquet(path)
    assert "term_grades" in check_results(tmp_path / "results", ROOT / "resources").failures[0]
