"""Each identity catches a wrong count on a board that is too large to count again."""

import json

import pytest

from puzzletables.core.errors import InputError
from puzzletables.families.results import read_table
from puzzletables.families.sets.counting import count
from puzzletables.families.sets.kinds import KINDS
from puzzletables.families.sets.schema import rows_of
from puzzletables.families.sets.sequences import terms_of
from puzzletables.families.sets.tasks import Task
from puzzletables.pipeline.config.layers import load_settings
from puzzletables.pipeline.records.as_results import write_results
from puzzletables.pipeline.records.merging import merge_folders
from puzzletables.reference.merging import merged
from puzzletables.reference.records import KINDS as RECORD_KINDS
from puzzletables.verify.tables import planned, sets
from puzzletables.verify.tables.folder import check_results
from puzzletables.verify.tables.unchecked import Gap
from workflows import ROOT, configure, run, tables

RIGHT = {task.key: count(task) for task in (Task("square", "king", kind, n) for kind in KINDS for n in (3, 5))}
KINGS = {"board": "square", "piece": "king", "n": 5, "witness": ["some"]}
PLACEMENTS = [KINGS | {"problem": "domination", "lower": 4, "upper": 4, "total": 79}]


def failures(polynomials, recorded=()):
    terms = {(one.name, n): term for one, its in terms_of(polynomials).items() for n, term in its.items()}
    found = sets.findings({"sets_by_size": list(rows_of(polynomials)), "placements": PLACEMENTS}, terms, dict(recorded))
    return [one for one in found if isinstance(one, str)]


def test_right_counts_pass():
    assert failures(RIGHT, RIGHT) == []


@pytest.mark.parametrize(
    ("kind", "n", "k", "more", "cause"),
    [
        ("dominating", 3, 4, 2, "count is"),
        ("independent", 5, 3, 1, "k = 3 must have 964"),
        ("dominating", 5, 21, 2, "k = 21 must have"),
        ("total_dominating", 5, 22, -1, "k = 22 must have"),
        ("dominating", 5, 12, 1, "odd number"),
        ("dominating", 5, 4, 2, "domination in placements"),
        ("independent", 5, 7, 5000, "the wrong way"),
        ("total_dominating", 5, 12, -(10**6), "the wrong way"),
        ("maximal_independent", 5, 4, 1, "more of them than dominating"),
        ("independent", 5, 9, 1, "not the largest independent"),
        ("maximal_independent", 5, 6, 1, "the records have other counts"),
        ("dominating", 5, 25, 1, "only 1 sets"),
    ],
)
def test_a_wrong_count_is_caught(kind, n, k, more, cause):
    key = "square", "king", kind, n
    wrong = RIGHT | {key: [one + more * (at == k) for at, one in enumerate(RIGHT[key])]}
    assert any(cause in failure for failure in failures(wrong, RIGHT))


@pytest.mark.parametrize(
    ("sums", "cause"),
    [
        ({("dominating", 7): 2**48 + 1, ("total_dominating", 7): 2**47}, None),
        ({("dominating", 6): 2**35 + 1}, "must be counted by size"),
        ({("dominating", 7): 2**48}, "odd number"),
        ({("independent", 7): 2**49 + 1}, "only 2^49 sets"),
        ({("dominating", 7): 2**47 - 1, ("total_dominating", 7): 2**47}, "more total_dominating sets than"),
        ({("dominating", 5): 77}, "more optimal sets"),
    ],
)
def test_a_wrong_sum_alone_is_caught(sums, cause):
    found = failures({("square", "king", *key): total for key, total in sums.items()})
    assert any(cause in failure for failure in found) if cause else found == []


def test_a_sum_stands_alone_only_where_the_config_asks():
    def found(**entry):
        terms = {("square_king_dominating_sets", 7): 1}
        return list(planned._sets({"square": {"king": {"dominating": entry}}}, {"sets_by_size": []}, terms))

    assert found(sides="7", sum_alone="1-9") == []
    assert "n=7]: the config asks for it" in found(sides="7")[0]
    assert "does not ask" in found(sides="")[0]


def test_only_a_large_board_may_be_missing():
    small, large = planned._sets({"square": {"king": {"dominating": {"sides": "6-7"}}}}, {"sets_by_size": []}, {})
    assert "n=6]: the config asks for it" in small
    assert isinstance(large, Gap)


@pytest.mark.parametrize(
    ("section", "cause"),
    [
        ({"square": {"king": {"domination": {"sides": 3}}}}, "did you mean 'dominating'"),
        ({"0xn": {"king": {"dominating": {"sides": 3}}}}, "a rectangle is written like"),
        ({"hexagon": {"queen+": {"dominating": {"sides": 3}}}}, "a sum joins"),
        ({"square": {"king": {"dominating": {"sides": "1-999999999"}}}}, "past the limit of 4096"),
        ({"square": {"king": {"dominating": {"sides": 65, "sum_alone": True}}}}, "side 65 has 4225 cells"),
        ({"square": {"king": {"dominating": {"sides": 23}}}}, "king.dominating.sides: side 23 has 529 cells"),
        ({"triangle": {"rook": {"dominating": {"sides": 13, "confirm": True}}}}, "confirm: 13 is past the limit of 12"),
    ],
)
def test_a_bad_section_is_refused(section, cause):
    with pytest.raises(InputError, match=cause):
        load_settings(ROOT, values={"sets": section})


@pytest.mark.slow
def test_a_run_leaves_out_what_its_budget_does_not_reach(tmp_path):
    kinds = {"independent": {"sides": 7, "budget": 0.001}, "dominating": {"sides": "6-7", "memory": 0.001}}
    configure(tmp_path, sets={"square": {"queen": kinds}})
    printed = run(tmp_path, "sets")
    assert "square queen independent sets, n = 7, for want of time" in printed
    assert "square queen dominating sets, n = 7, for want of memory" in printed
    assert set(tables(tmp_path)["sets_by_size"]["n"]) == {6}
    kinds["independent"]["budget"] = kinds["dominating"]["memory"] = 60
    configure(tmp_path, sets={"square": {"queen": kinds}})
    run(tmp_path, "sets")
    assert tables(tmp_path)["sets_by_size"].n_unique(("kind", "n")) == 3
    assert check_results(tmp_path / "results", ROOT / "resources").failures == []
    kinds["dominating"]["sum_alone"] = True
    configure(tmp_path, sets={"square": {"queen": kinds}})
    run(tmp_path, "sets")
    assert tables(tmp_path)["sets_by_size"].n_unique(("kind", "n")) == 2
    assert tables(tmp_path)["sequences"].filter(name="square_queen_dominating_sets")["n"].to_list() == [6, 7]
    assert check_results(tmp_path / "results", ROOT / "resources").failures == []


def test_counts_by_size_replace_their_sum_in_the_records():
    def records(**result):
        one = {"board": "square", "piece": "king", "kind": "dominating", "n": 7, "commit": "x"} | result
        return {kind: [] for kind in RECORD_KINDS} | {"sets": [one]}

    alone, by_size = records(sum="7"), records(counts=["0", "3", "4"])
    assert merged(alone, by_size) == merged(by_size, alone) == (by_size, [])
    for other in (records(sum="9"), records(counts=["0", "4", "3"])):
        assert "not those of the records" in merged(by_size, other)[1][0]


@pytest.mark.slow
def test_recorded_polynomials_merge_and_load(tmp_path):
    def stored(name, polynomials):
        (tmp_path / name).mkdir()
        fields = "board", "piece", "kind", "n", "counts", "commit"
        records = [dict(zip(fields, (*key, list(map(str, its)), "x"), strict=True)) for key, its in polynomials.items()]
        (tmp_path / name / "sets.json").write_text(json.dumps(records))
        return [tmp_path / name]

    resources, key = tmp_path / "resources", ("square", "king", "maximal_independent", 5)
    resources.mkdir()
    (resources / "published").symlink_to(ROOT / "resources" / "published")
    assert "sets: 8 added, 0 improved, 8 in all" in merge_folders(
        stored("a", RIGHT), resources / "records", resources, 0
    )
    shifted = [one + (k == 6) - (k == 7) for k, one in enumerate(RIGHT[key])]
    with pytest.raises(InputError, match="other counts"):
        merge_folders(stored("b", {key: shifted}), resources / "records", resources, 0)
    write_results(resources, tmp_path / "results")
    assert read_table(tmp_path / "results", "sets_by_size").sort("board", "piece", "kind", "n", "k").to_dicts() == list(
        rows_of(dict(sorted(RIGHT.items())))
    )
    assert check_results(tmp_path / "results", resources).failures == []
