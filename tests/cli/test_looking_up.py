"""`list`, `find`, the table `catalogue`, and the names that `sequence` takes."""

import json
import shutil

import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

import article_data
import puzzletables
from puzzletables.cli import main
from puzzletables.core.errors import InputError
from puzzletables.core.main_tables import MAIN
from puzzletables.families.index import declared_sequences
from puzzletables.families.results import occurrences
from puzzletables.pipeline.records.as_results import write_results
from puzzletables.reference.published import read_published
from puzzletables.verify.tables.folder import check_results
from small_records import small_resources
from workflows import ROOT

FORMAT_1 = ROOT / "tests" / "fixtures" / "format_1"


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    """Format 2, with W_min at the sides 5-7, 26, 30, 31 and 60."""
    folder = tmp_path_factory.mktemp("small")
    write_results(small_resources(folder), folder / "results")
    return folder / "results"


@pytest.fixture
def ask(capsys):
    def ask(*words, status=0):
        assert main(list(map(str, words))) == status
        return capsys.readouterr().out.splitlines()

    return ask


def test_list_shows_the_catalogue_and_its_gaps(ask, results):
    rows = pl.DataFrame(list(map(json.loads, ask("list", "--json", "--results", results))))
    assert rows.drop("grades").to_dicts() == puzzletables.load("catalogue", results).to_dicts()
    line, *_ = ask("list", "ROOK domination", "--results", results)
    assert line.split()[:9] == ["w_min", "A229803", "n", "=", "5-7,", "26,", "30-31,", "60", "The"]
    assert line.endswith("[certified 5-7, 26, 30-31, 60]")
    assert ask("list", "w_min_total", "--results", results)[0].endswith("[confirmed 5-7; computed 26, 31]")
    assert ask("list", "rook", "dragon", "--results", results) == []


def test_the_main_tables_come_first(ask, tmp_path):
    names = [*MAIN, "w_min_total", "associative_squares", "2xn_king_domination", "10xn_king_domination"]
    article_data.write_results(tmp_path, sequences=[{"name": one, "n": 1, "value": "7", "title": ""} for one in names])
    listed, found = (
        [line.split()[0] for line in ask(*words, "--results", tmp_path)] for words in (["list"], ["find", 7])
    )
    assert (listed, found[:8]) == (names, names[:8])
    assert declared_sequences().keys() >= MAIN.keys()


def test_list_and_find_need_no_stored_catalogue(ask):
    (row,) = map(json.loads, ask("list", "a229803", "--json", "--results", FORMAT_1))
    assert [row[column] for column in ("name", "board", "column", "first_n")] == ["w_min", "triangle", "value", 1]
    found = map(json.loads, ask("find", "1,", "2, 2", "03", "3,3,...", "--json", "--results", FORMAT_1))
    assert ("w_min", 2) in [(row["name"], row["n"]) for row in found]


def test_find_stops_at_a_gap_and_refuses_what_is_no_term(ask, results):
    assert "from n = 30 " in ask("find", "14,14", "--results", results)[0]
    assert ask("find", "12,14", "--json", "--results", results, status=1) == []
    for words in (["1,x"], ["1.5"], [","], ["1", "--records"]):
        assert ask("find", *words, "--results", results, status=2) == []
    assert ask("list", "--results", results / "absent", status=2) == []


@given(
    st.dictionaries(st.tuples(st.sampled_from("ab"), st.integers(1, 8)), st.sampled_from("01")),
    st.text("01", min_size=1, max_size=3),
)
def test_occurrences_are_those_of_a_plain_search(terms, wanted):
    frame = pl.DataFrame(
        [(*key, value) for key, value in terms.items()], {"name": str, "n": int, "value": str}, orient="row"
    )
    plain = [(name, n) for name, n in terms if all(terms.get((name, n + i)) == one for i, one in enumerate(wanted))]
    assert [(name, n) for name, its in sorted(occurrences(frame, wanted).items()) for n in its] == sorted(plain)


def test_sequence_takes_long_names_and_a_numbers(results):
    for long, short in (
        ("triangle_queen_domination", "h_min_triangle"),
        ("Triangle rook domination total", "w_min_total"),
    ):
        assert puzzletables.sequence(long, results) == puzzletables.sequence(short, results)
    held = puzzletables.load("sequences", FORMAT_1)["name"]
    entries = [one for one in read_published(ROOT / "resources") if one.in_oeis and one.sequence in held]
    shifted = [one for one in entries if (one.shift, one.step) != (0, 1)]
    assert shifted
    for entry in shifted:
        ours, published = puzzletables.sequence(entry.key, FORMAT_1), dict(enumerate(entry.terms, entry.offset))
        assert {index: published[index] for index in ours if index in published}.items() <= ours.items()
        assert ours != puzzletables.sequence(entry.sequence, FORMAT_1)


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("triangle_queen_dominaton", "did you mean 'triangle_queen_domination'"),
        ("square_queen_domination", "is our h_min_square, which the run"),
        ("A4396", "A004396 is our w_max, which the run"),
        ("A239572", "ask by name for one of: triangle_king"),
        ("A999999", "no sequence of ours matches"),
    ],
)
def test_a_name_that_gives_no_terms_says_why(results, name, cause):
    with pytest.raises(InputError, match=cause):
        puzzletables.sequence(name, results)


@pytest.mark.parametrize(
    ("table", "change", "cause"),
    [
        ("sequences", lambda rows: rows.with_columns(pl.col("number").fill_null(0)), "its number is 0, but"),
        ("sequences", lambda rows: rows.with_columns(pl.col("number").replace(14, None)), "its number is None"),
        ("catalogue", lambda rows: rows.with_columns(pl.col("last_n").replace(60, 61)), "its last_n is 61, not 60"),
        ("catalogue", lambda rows: rows.with_columns(pl.col("piece").replace("rook", "king")), "its piece is king"),
        ("catalogue", lambda rows: rows.with_columns(oeis=pl.lit("A000001")), "its oeis is A000001"),
        ("catalogue", lambda rows: rows[1:], "missing from catalogue"),
    ],
)
@pytest.mark.slow
def test_the_check_holds_numbers_and_the_catalogue_against_the_terms(results, tmp_path, table, change, cause):
    copy = shutil.copytree(results, tmp_path / "copy")
    change(puzzletables.load(table, copy)).write_parquet(copy / "tables" / f"{table}.parquet")
    assert cause in check_results(copy, results.parent / "resources").failures[0]
