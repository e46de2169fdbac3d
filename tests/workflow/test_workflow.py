"""The real workflow, on the quick config and on smaller ones."""

import json
import re
import shutil

import pyarrow.parquet as pq
import pytest

import puzzletables
from puzzletables.cli import main
from puzzletables.core.table import FORMAT_VERSION
from puzzletables.families.index import TABLES
from puzzletables.storage.parquet import VERSION_KEY
from workflows import QUICK, configure, copy_project, planned, run, shards, tables, w_min

pytestmark = pytest.mark.xdist_group("workflow")


def test_quick_run_writes_every_table_sorted_and_versioned(quick_run):
    found = tables(quick_run)
    assert found.keys() == TABLES.keys()
    for name, frame in found.items():
        assert frame.height > 0, name
        assert frame.schema == TABLES[name].schema
        assert frame.equals(frame.sort(TABLES[name].key, nulls_last=True))
        stored = pq.ParquetFile(quick_run / "results" / "tables" / f"{name}.parquet")
        assert stored.metadata.metadata[VERSION_KEY.encode()] == b"%d" % FORMAT_VERSION
        assert stored.read().num_rows == frame.height


def test_quick_run_passes_its_checks_and_leaves_no_row_open(quick_run):
    found = tables(quick_run)
    assert found["checks"]["passed"].all()
    assert {"published", "method"} <= set(found["checks"]["kind"])
    assert found["placements"]["value"].null_count() == 0


def test_quick_run_prints_only_its_progress_and_a_summary(quick_run):
    output = (quick_run / "output.txt").read_text()
    assert re.search(r"Progress: \d+ of \d+ shards done", output)
    assert len([line for line in output.splitlines() if not line.startswith("Progress")]) < 25
    summary = output.partition("Done in")[2].splitlines()[1:9]
    assert [line.split()[0] for line in summary] == [
        "Magic",
        "The",
        "The",
        "They",
        "H_min",
        "H_min",
        "W_min,",
        "W_max,",
    ]
    assert summary[6].startswith("W_min, n = 1-14: checked against OEIS A229803 to n = 14, a second method to n = 14")
    assert summary[3].endswith("two or three parts, at n = 2-5, 7 only")
    assert "profile" not in output
    assert f"All {tables(quick_run)['checks'].height:,} checks passed" in output
    assert output.endswith("results/report.html\n")


def test_tables_agree_with_solve(quick_run):
    (stored,) = puzzletables.load("w_min", quick_run / "results").filter(n=7).to_dicts()
    row = puzzletables.solve("triangle", "rook", "domination", 7, count=True)
    assert stored == {**vars(row), "witness": [cell._asdict() for cell in row.witness]}
    assert puzzletables.sequence("w_min", quick_run / "results")[7] == row.value


def test_second_run_does_nothing(quick_copy):
    output = run(quick_copy, *QUICK)
    assert "Nothing to be done" in output
    assert output.endswith(f"No search was left open.\nReport: {quick_copy}/results/report.html\n")


@pytest.mark.slow
def test_a_changed_published_term_fails_the_run_and_keeps_the_tables(quick_copy, tmp_path):
    project = copy_project(tmp_path / "project")
    path = project / "resources" / "published" / "placements.json"
    entries = json.loads(path.read_text(encoding="utf-8"))
    entries["A229803"]["terms"][6] = "4"
    path.write_text(json.dumps(entries))
    output = run(quick_copy, *QUICK, project=project, ok=False)
    assert "w_min, n = 7: computed 3, expected 4 (OEIS A229803)" in output
    found = tables(quick_copy)
    assert found["checks"].filter(passed=False).select("sequence", "n").rows() == [("w_min", 7)]
    assert found["w_min"].filter(n=7)["value"].item() == 3


@pytest.mark.slow
def test_editing_comments_reruns_nothing_and_editing_a_family_reruns_it_alone(quick_copy, tmp_path):
    project = copy_project(tmp_path / "project", "src")
    elsewhere = {"PYTHONPATH": str(project / "src")}
    for module in project.glob("src/**/*.py"):
        text = module.read_text(encoding="utf-8").replace('"""', '"""Edited. ', 1)
        module.write_text(f"# A comment.\n{text}", encoding="utf-8")
    assert "Nothing to be done" in run(quick_copy, *QUICK, "--dry-run", project=project, env=elsewhere)
    with (project / "src" / "puzzletables" / "families" / "first_moves" / "orbits.py").open("a") as module:
        module.write("count_orbits = count_orbits\n")
    rules = planned(run(quick_copy, *QUICK, "--dry-run", project=project, env=elsewhere))
    assert any(rule.startswith("first_moves") for rule in rules)
    assert not any(rule.startswith(("magic", "distance", "placement", "polygon", "certificate")) for rule in rules)


@pytest.mark.slow
def test_widening_repeats_no_search_and_narrowing_keeps_the_shards(tmp_path):
    def run_sides(sides):
        configure(tmp_path, placements=w_min(sides=sides, sharded="15-20", shards=2))
        run(tmp_path, "results/tables/w_min.parquet")
        return tables(tmp_path)["w_min"]["n"].to_list(), shards(tmp_path)

    _, narrow = run_sides("14-15")
    sides, wide = run_sides("14-16")
    assert sides == [14, 15, 16]
    assert narrow.items() < wide.items()
    assert run_sides("14-15") == ([14, 15], wide)


@pytest.mark.slow
def test_a_family_target_keeps_the_folder_consistent_even_without_snakemakes_records(quick_copy):
    shutil.rmtree(quick_copy / ".snakemake")
    (quick_copy / ".snakemake" / "metadata").mkdir(parents=True)  # as a dry run leaves it
    run(quick_copy, "first_moves", *QUICK, "--config", "first_moves={sides: 1-3}")
    assert puzzletables.sequence("first_moves_triangle", quick_copy / "results") == {1: 1, 2: 1, 3: 2}
    assert main(["check", str(quick_copy / "results")]) == 0


@pytest.mark.slow
def test_sections_that_are_off_give_empty_tables(tmp_path):
    configure(tmp_path, magic=False)
    run(tmp_path)
    assert all(frame.is_empty() for name, frame in tables(tmp_path).items() if name != "claims")


@pytest.mark.slow
def test_lint_only_asks_for_conda_environments(tmp_path):
    """docs/reference/workflow.md says why the rules have none."""
    lints = set(re.findall(r"^\s+\* (.*):$", run(tmp_path, "--lint", "text", ok=False), re.MULTILINE))
    assert lints == {"Specify a conda environment or container for each rule."}
