"""`guess`, and the table `conjectures` in a results folder."""

import json
import shutil

import polars as pl
import pytest

import puzzletables
from puzzletables.cli import main
from puzzletables.core.project import RESOURCES
from puzzletables.families.gathered import CONJECTURES
from puzzletables.pipeline.records.as_results import write_results
from puzzletables.storage.parquet import write_table
from puzzletables.verify.tables.folder import check_results

W_MIN = "a(n) = floor((11*n + 18)/24)"


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    write_results(RESOURCES, folder := tmp_path_factory.mktemp("records"))
    return folder


@pytest.fixture
def ask(results, capsys):
    def ask(*words, status=0, folder=results):
        assert main(["guess", *words, "--results", str(folder)]) == status
        return capsys.readouterr()

    return ask


@pytest.mark.slow
def test_the_table_has_the_formulas_of_the_records(results):
    formulas = dict(puzzletables.load("conjectures", results).select("name", "formula").rows())
    assert (formulas["w_min"], formulas["w_max"]) == (W_MIN, "a(n) = floor((2*n + 1)/3)")
    assert "h_min_square" not in formulas


def test_a_guess_is_called_a_conjecture(ask, results):
    assert ask("w_max").out.startswith("Conjecture for w_max, n >= 1: a(n) = floor((2*n + 1)/3)\nFitted on 4 terms")
    (row,) = puzzletables.load("conjectures", results).filter(name="w_max").to_dicts()
    assert json.loads(ask("w_max", "--json").out) == row | {"status": "conjecture"}


def test_the_formula_for_w_min_is_called_a_theorem(ask, results):
    assert ask("w_min").out.startswith("Theorem: w_min(n) = floor((11*n + 18)/24) for every n >= 1. A model wrote")
    (row,) = puzzletables.load("conjectures", results).filter(name="w_min").to_dicts()
    assert json.loads(ask("w_min", "--json").out) == row
    assert json.loads(ask("A229803", "--json").out) == row | {"name": "A229803", "status": "theorem"}


def test_no_formula_is_status_1_and_bad_input_2(ask, tmp_path):
    said = ask("h_min_square", "--json", status=1)
    assert not said.out
    assert "No formula" in said.err
    assert "w_min" in ask("w_mni", status=2).err
    assert "sequences" in ask("w_min", status=2, folder=tmp_path).err


@pytest.mark.slow
def test_check_catches_a_wrong_formula(results, tmp_path):
    shutil.copytree(results, folder := tmp_path / "results", ignore=shutil.ignore_patterns("*.txt"))
    wrong = puzzletables.load("conjectures", folder).with_columns(pl.col("formula").str.replace(" 18", " 19"))
    write_table(folder, CONJECTURES, wrong)
    assert any("conjectures [name=w_min" in one for one in check_results(folder, RESOURCES).failures)
