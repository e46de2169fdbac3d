"""Every file is a target, and asks for no more than it needs."""

import re
import shutil

import pytest

from puzzletables.publish.figures.sheet import house_style
from puzzletables.publish.figures.write import FIGURES
from puzzletables.publish.settings import FIGURE_TABLES
from workflows import QUICK, ROOT, planned, run

pytestmark = pytest.mark.xdist_group("single files")


@pytest.mark.slow
def test_single_files_are_those_of_a_full_run_and_leave_each_other_alone(quick_run, tmp_path):
    shutil.copytree(quick_run / "results" / "shards", tmp_path / "results" / "shards")
    first = [
        "article/tables/w_min.tex",
        "article/figures/growth_w_min.svg",
        "bfiles/b229803.txt",
        "certificates/w_min_7.txt",
    ]
    run(tmp_path, *(f"results/{name}" for name in first), *QUICK, project=ROOT)
    made = {path.stem for path in (tmp_path / "results" / "tables").iterdir()}
    assert "w_min" in made
    assert made.isdisjoint({"magic_counts", "distances", "first_moves", "polygons", "sets_by_size"})

    run(tmp_path, "results/article/tables/first_moves.md", *QUICK)
    for name in [*first, "article/tables/first_moves.md"]:
        assert (tmp_path / "results" / name).read_bytes() == (quick_run / "results" / name).read_bytes()
    assert not (tmp_path / "results" / "tables" / "magic_counts.parquet").exists()

    run(tmp_path, "first_moves", *QUICK, "--config", "first_moves={sides: 1-5}")
    assert [path.name for path in (tmp_path / "results" / "article" / "tables").iterdir()] == ["w_min.tex"]


@pytest.mark.slow
def test_one_table_of_a_finished_folder_is_made_again_only_if_it_has_changed(quick_copy):
    target, tables = "results/article/tables/w_min.csv", quick_copy / "results" / "article" / "tables"
    assert "Nothing to be done" in run(quick_copy, target, "results/bfiles/", *QUICK)
    run(quick_copy, target, *QUICK, "--config", "article={tables: {w_min: {caption: Changed}}}")
    assert (tables / "w_min.csv").read_text(encoding="utf-8").startswith('"Changed"')
    assert (tables / "w_max.csv").exists()
    assert not (quick_copy / "results" / "report.html").exists()
    assert planned(run(quick_copy, *QUICK, "--dry-run")) == {"article_tables", "article_report", "provenance", "all"}


@pytest.mark.slow
@pytest.mark.parametrize("target", ["results/article/tables/w_mid.tex", "magik"])
def test_a_target_that_nothing_makes_is_unusable_input(tmp_path, target):
    output = run(tmp_path, target, *QUICK, ok=2)
    assert re.fullmatch(rf"error: .*{target.rpartition('/')[2]}.*\n", output)
    assert not (tmp_path / "results").exists()


def test_each_ready_made_figure_reads_only_the_tables_that_are_listed_for_it(quick_run, tmp_path):
    for name, draw in FIGURES.items():
        (folder := tmp_path / name / "tables").mkdir(parents=True)
        for table in FIGURE_TABLES[name]:
            shutil.copy(quick_run / "results" / "tables" / f"{table}.parquet", folder)
        with house_style():
            assert (draw(folder.parent) is None) == (name == "independent_queens")  # its side is past the quick run's
