import json
import shutil
import signal
import subprocess
import sys
import time

import psutil
import pytest

import puzzletables
from puzzletables.cli import main, reproducing
from puzzletables.core.apart import apart, in_processes
from puzzletables.core.giving_up import GaveUp
from puzzletables.core.project import RESOURCES, ROOT
from puzzletables.families.afresh import computed
from puzzletables.families.index import FAMILIES, declared_sequences, family_of
from puzzletables.reference.published import read_copies


def terms(name, *sides):
    sequence = declared_sequences()[name]
    return [value for value, _ in computed(family_of(name), [(sequence, n) for n in sides], 1, True)]


def test_terms_are_those_of_a_run():
    rows = puzzletables.load("sequences", ROOT / "tests" / "fixtures" / "format_2").filter(n=4)
    assert {name: terms(name, 4) for name in rows["name"]} == {row[0]: [int(row[2])] for row in rows.rows()}


@pytest.mark.parametrize("family", [one for one in FAMILIES if one.name != "placements"], ids=lambda one: one.name)
def test_every_declared_name_has_a_first_term(family):
    assert [one.name for one in family.sequences() if not isinstance(terms(one.name, one.first)[0], int)] == []


def test_placements_without_a_column_or_without_a_term():
    assert terms("n_queens_total", 2, 6) == [0, 4]
    assert terms("n_queens_torus_total", 4, 5) == [0, 10]
    assert terms("square_knight_connected_domination", 3) == [None]


def test_each_index_of_a_published_table_is_the_cell_that_its_row_has():
    for table in (one for one in read_copies(RESOURCES) if one.layout and not one.disputed):
        rows = {line.sequence: line.by_n() for line in table.lines}
        placed = [(table.place(i), term) for i, term in enumerate(table.terms, start=table.offset)]
        assert [rows[place[0]][place[1]] for place, _ in placed if place] == [term for place, term in placed if place]
        assert sum(bool(place) for place, _ in placed) > 5


def test_an_a_number_is_indexed_as_in_the_oeis_and_nothing_is_written(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    found = puzzletables.reproduce("A001399", range(0, 4))
    assert [term[:3] for term in found] == [(0, 1, 1), (1, 1, 1), (2, 2, 2), (3, 3, 3)]
    assert (found.agrees, found.ended, list(tmp_path.iterdir())) == (True, "the range is done", [])


def test_a_wrong_published_term_is_shown_and_steers_nothing(tmp_path, monkeypatch, capsys):
    shutil.copytree(RESOURCES / "published", tmp_path / "published")
    for path in (tmp_path / "published").glob("*.json"):
        if "A008805" in (entries := json.loads(path.read_text(encoding="utf-8"))):
            entries["A008805"]["terms"] = [1, 1, 4, 3]
            path.write_text(json.dumps(entries))
    monkeypatch.setattr(reproducing, "RESOURCES", tmp_path)
    assert main(["reproduce", "A008805", "--json"]) == 1
    printed = capsys.readouterr()
    pairs = [(term["value"], term["published"]) for term in map(json.loads, printed.out.splitlines())]
    assert pairs == [(1, 1), (1, 1), (3, 4), (3, 3)]
    assert printed.err.startswith("The terms DIFFER at n = 2. It ends at n = 3: that is the published end")


@pytest.mark.parametrize(
    ("words", "status", "said"),
    [
        ("dudeney-groups --n 13", 2, "13 is past the limit of 12"),
        ("openings_table_hexagon", 0, "There is no published term to compare. It ends at n = 520: 521 is past"),
        ("w_min --budget 0.001", 1, "No term was computed: the budget of 0.001 s ran out"),
        ("w_mn", 2, "did you mean 'w_min'"),
        ("A999999", 2, "no sequence of ours matches A999999"),
        ("w_min --n 0", 2, "the least is 1"),
        ("w_min --cores 0", 2, "--cores must be"),
    ],
)
def test_it_says_why_it_ends(words, status, said, capsys):
    assert main(["reproduce", *words.split()]) == status
    assert said in "".join(capsys.readouterr())


def test_work_that_hears_nothing_is_ended():
    with pytest.raises(GaveUp):
        list(apart(time.sleep, (3600,), 0.2))
    assert in_processes(abs, [-1, -2], 2) == [1, 2]


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL])
def test_no_process_outlives_the_command(ending):
    command = [sys.executable, "-m", "puzzletables", "reproduce", "magic_series", "--n", "1-150", "--budget", "600"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        process.stdout.readline()
        workers = psutil.Process(process.pid).children(recursive=True)
        process.send_signal(ending)
        rest = process.stdout.read()  # the workers hold the pipe too
    assert len(workers) == 2
    assert (process.returncode, "Ctrl-C" in rest) == ((130, True) if ending == signal.SIGINT else (-ending, False))
