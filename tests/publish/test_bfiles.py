import hashlib
import json
import re
from pathlib import Path

import frictionless
import pytest
import yaml

from puzzletables import RECORDS
from puzzletables.cli import main
from puzzletables.core.project import ROOT
from puzzletables.families.index import TABLES
from puzzletables.publish.oeis.bfiles import entry_bfile
from puzzletables.reference.published import Entry, read_copies


def test_bfiles_have_the_oeis_format_and_the_entries_own_offsets(quick_run):
    entries = {f"b{entry.key[1:]}.txt": entry for entry in read_copies(ROOT / "resources") if entry.in_oeis}
    paths = list((quick_run / "results" / "bfiles").glob("*.txt"))
    assert {"b229803.txt", "b001399.txt", "h_min_triangle.txt"} <= {path.name for path in paths}
    for path in paths:
        text = path.read_bytes().decode("ascii")
        assert re.fullmatch(r"(# [^\r\n]*\n)*(\d+ -?\d+\n)+", text), path.name
        indices, terms = zip(*(map(int, line.split()) for line in text.splitlines() if line[0] != "#"), strict=True)
        assert indices == tuple(range(indices[0], indices[0] + len(indices)))
        if entry := entries.get(path.name):
            shared = min(len(terms), len(entry.terms))
            assert (indices[0], terms[:shared]) == (entry.offset, entry.terms[:shared]), path.name


def test_a_bfile_marks_conventional_terms_and_stops_at_a_gap():
    entry = Entry("A000001", "ours", "Title", "", "", offset=0, terms=(1, 5, 6))
    assert entry_bfile(entry, {1: 5, 2: 6, 4: 9})[3:] == [
        "# Not computed but taken from the entry, by convention: a(0).",
        *("0 1", "1 5", "2 6"),
    ]
    assert entry_bfile(entry, {2: 6}) == []


def test_a_bfile_says_when_it_is_shorter_than_the_entrys_and_what_it_corrects():
    entry = Entry("A000001", "ours", "Title", "", "", offset=1, terms=(5, 6), known_to=3, disputed={2: "Count them."})
    short, whole = ("\n".join(entry_bfile(entry, terms)) for terms in ({1: 5}, {1: 5, 2: 7, 3: 8}))
    assert "this ends at a(1), and that at a(3)" in short
    assert "a(2) = 6 needs correcting. Count them." in whole
    assert ("correcting" in short, "Shorter" in whole, "CC BY-SA 4.0" in short) == (False, False, True)


@pytest.mark.slow
def test_the_summary_dates_what_is_new_and_credits_papers():
    summary = (Path(RECORDS) / "bfiles" / "summary.md").read_text(encoding="utf-8")
    rows = {line.split("`")[1]: line for line in summary.splitlines() if line.startswith("| OEIS")}
    assert all(re.match(r"\| OEIS A\d{6} as of 20\d\d-\d\d-\d\d", row) for row in rows.values())
    assert "Not new at n = 19: see Rostami and Bright" in rows["h_min_square_classes"]
    assert (
        "the last term of each row, at n = 1-8; the entry has it to n = 12"
        in rows["triangle_king_independence_classes"]
    )
    assert "a(16) = 43 needs correcting" in summary
    assert list(rows)[:2] == ["h_min_square", "w_min"]
    assert len({row.split()[2] for row in rows.values()}) == len(rows)  # no entry has two lines
    assert list(rows).index("Mxn_queen_domination") < list(rows).index("square_knight_domination")
    assert summary.partition("## No entry linked")[2].split("| `")[1].startswith("h_min_triangle`")


def test_compare_accepts_our_own_bfile(quick_run):
    results = quick_run / "results"
    assert main(["compare", "A004396", str(results / "bfiles" / "b004396.txt"), "--results", str(results)]) == 0


def test_the_summary_grades_what_is_not_in_the_oeis(quick_run):
    further, _, unlisted = (quick_run / "results" / "bfiles" / "summary.md").read_text().partition("## No entry linked")
    assert re.search(r"`h_min_triangle` \| \*\*certified\*\* at n = 1-\d+: 1, 1, 1, 1, 2, 2, 3", unlisted)
    assert "`w_min`" not in further + unlisted  # the quick run stays within A229803


def test_the_data_package_is_valid_and_describes_every_table(quick_run):
    path = quick_run / "results" / "datapackage.json"
    report = frictionless.validate(str(path))
    assert report.valid, report.flatten(["taskNumber", "type", "note"])[:10]
    resources = json.loads(path.read_text())["resources"]
    assert [resource["name"] for resource in resources] == list(TABLES)
    for resource in resources:
        assert resource["hash"] == "sha256:" + hashlib.sha256((path.parent / resource["path"]).read_bytes()).hexdigest()


def test_the_citation_has_the_packages_version():
    version = yaml.safe_load((ROOT / "CITATION.cff").read_text())["version"]
    assert f'version = "{version}"' in (ROOT / "pyproject.toml").read_text()
