"""Drawn boards and graphs in every command and in Python, against a brute force and the named boards."""

import json
import random
from contextlib import nullcontext, suppress
from dataclasses import replace
from pathlib import Path
from unittest.mock import Mock

import highspy
import networkx
import pytest
from matplotlib.colors import to_hex
from matplotlib.image import imread

import own_boards
import puzzletables
from puzzletables import board, solve, solve_graph
from puzzletables.cli import main
from puzzletables.core.errors import InputError
from puzzletables.engine import parallel, solving
from puzzletables.publish.figures import board as figures

ELL = "....####\n" * 4 + "........\n" * 4


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Gives what a command prints. `FILE` holds `text`."""
    monkeypatch.chdir(tmp_path)

    def run(command, text="", status=0):
        Path("FILE").write_text(text, encoding="utf-8")
        assert main(command.split()) == status
        return "".join(capsys.readouterr())

    return run


def cases(quick, more):
    return pytest.mark.parametrize(
        "seeds", [range(quick), pytest.param(range(quick, more), marks=pytest.mark.slow)], ids=str
    )


def test_the_square_less_a_corner(run):
    for problem, expected in (("domination", [4, 76, 44]), ("independence", [7, 98, 49])):
        row = json.loads(run(f"solve FILE queen {problem} --count --json", ELL))
        assert list(row) == list(json.loads(run(f"solve square queen {problem} 1 --json")))
        assert [row[key] for key in ("board", "n", "value", "total", "classes")] == ["drawn", None, *expected]
    printed = run("solve FILE queen domination", ELL)
    assert printed.startswith("drawn queen domination: 4\n")
    assert "It is optimal: a valid placement has at least 4, by our solver" in run(
        "judge FILE queen domination", printed
    )


@cases(25, 150)
def test_random_drawings_agree_with_the_brute_force(seeds):
    for generator in map(random.Random, seeds):
        drawing, piece = own_boards.random_drawing(generator, 12), generator.choice(own_boards.PIECES)
        own, graph = board(drawing.text), own_boards.attack_graph(drawing, piece)

        def numbers(cells, drawing=drawing):
            return tuple(drawing.cells.index(cell) + 1 for cell in cells)

        for problem in own_boards.PROBLEMS:
            case, best = (drawing.text, piece, problem), own_boards.optimal_placements(graph, problem)
            row, classes = solve(own, piece, problem, count=True), own_boards.class_count(drawing, best)
            assert (row.value, row.total, row.classes) == (len(best[0]) if best else None, len(best), classes), case
            assert numbers(solve(own, piece, problem).witness) in (best or [()]), case
            assert sorted(map(numbers, puzzletables.placements(own, piece, problem))) == best, case
            assert len(list(puzzletables.placements(own, piece, problem, classes=True))) == classes, case

            *forbid, given = generator.sample(list(graph), min(3, len(graph)))
            best = own_boards.optimal_placements(graph, problem, [given], forbid)
            with nullcontext() if best else suppress(InputError):  # cells that rule all out may be refused
                row = solve(own, piece, problem, count=True, given=[given], forbid=forbid)
                assert (row.total, row.classes) == (len(best), None), (case, given, forbid)
                assert numbers(row.witness) in (best or [()]), (case, given, forbid)


@cases(25, 150)
def test_random_graphs_agree_with_the_brute_force(run, seeds):
    for generator in map(random.Random, seeds):
        graph = own_boards.random_graph(generator, 11)
        for problem in own_boards.PROBLEMS:
            best, row = own_boards.optimal_placements(graph, problem), solve_graph(graph, problem, count=True)
            assert (row.value, row.total) == (len(best[0]) if best else None, len(best)), (graph, problem)
            assert (row.board, row.piece, row.n, row.classes) == ("graph", None, None, None)
            assert solve_graph(graph, problem).witness in (best or [()]), (graph, problem)
            for option, forbidden in (("", []), ("--forbid 1", [1])):
                if best := own_boards.optimal_placements(graph, problem, forbidden=forbidden):
                    listed = run(f"solve FILE {problem} --all {option}", own_boards.dimacs(graph)).splitlines()
                    assert sorted(tuple(map(int, line.split())) for line in listed) == best, (graph, problem)


@pytest.mark.parametrize("problem", own_boards.PROBLEMS)
@pytest.mark.parametrize(
    ("name", "piece", "n"),
    [
        ("square", "queen", 5),
        ("triangle", "rook", 6),
        ("hexagon", "king", 3),
        ("3xn", "knight", 5),
        ("torus", "nightrider", 4),
    ],
)
def test_a_named_board_exported_or_printed_and_read_back_gives_the_same(run, name, piece, n, problem):
    def counts(command, text=""):
        row = json.loads(run(f"solve {command} --count --json", text))
        return row["value"], row["total"], row["classes"]

    expected = counts(f"{name} {piece} {problem} {n}")
    exported = run(f"export {name} {piece} {problem} {n} --format dimacs")
    assert counts(f"FILE {problem}", exported) == (*expected[:2], None)
    if name != "torus":
        emptied = run(f"solve {name} king domination {n} --count").replace("K", ".")
        assert counts(f"FILE {piece} {problem}", emptied) == expected


def test_drawn_pyramids_give_a287864():
    pyramids = ("\n".join(("." * width).center(n) for width in range(2 - n % 2, n + 1, 2)) for n in range(1, 17))
    assert [solve(board(one), "queen", "independence").value for one in pyramids] == [
        1,
        1,
        1,
        2,
        2,
        3,
        3,
        4,
        4,
        5,
        5,
        6,
        6,
        6,
        7,
        7,
    ]


def test_nightriders_give_a190394_and_a190393():
    for number, last in (("A190394", 11), ("A190393", 9)):
        terms = puzzletables.reproduce(number, range(1, last + 1))
        assert [term.value for term in terms] == [term.published for term in terms]
        assert len(terms) == last


def test_the_pieces_of_a_drawing_are_given(run):
    held = "Q" + ELL[1:]
    assert solve(board(held), "queen", "domination", True, given="h1") == solve(
        board(ELL), "queen", "domination", True, given="a8 h1"
    )
    assert "up to symmetry" in run("solve FILE queen domination --all --classes", held, status=2)
    for text in (ELL, held):
        made = json.loads(run("puzzle FILE queen independence --json", text))
        fitting = run(f"solve FILE queen independence --all --given {','.join(map(str, made['given']))}", ELL)
        assert (made["n"], fitting) == (None, " ".join(map(str, made["solution"])) + "\n")
    assert 1 in made["given"]


def test_a_graph_keeps_its_own_vertices(run):
    cube = networkx.hypercube_graph(4)
    row = solve_graph(cube, "domination", count=True)
    assert (row.value, row.total, networkx.is_dominating_set(cube, row.witness)) == (4, 40, True)
    code = networkx.to_graph6_bytes(networkx.petersen_graph()).decode()
    for option in ("--count", "--json"):
        Path("answer").write_text(run(f"solve FILE independence {option}", code))
        assert "4 pieces: valid" in run("judge FILE independence answer", code)
    assert "needs a board" in run("puzzle FILE independence", code, status=2)


@pytest.mark.parametrize("problem", own_boards.PROBLEMS)
def test_the_exported_programme_has_the_same_optimum(run, problem):
    drawing = "K . . #\n. # . .\n. . . .\n# . . ."
    graph = run(f"export FILE king {problem} --format dimacs", drawing)
    for words, text in ((f"FILE king {problem}", drawing), (f"FILE {problem}", graph)):
        Path("model.lp").write_text(run(f"export {words} --format lp", text))
        model = highspy.Highs()
        model.silent()
        model.readModel("model.lp")
        model.run()
        assert round(model.getObjectiveValue()) == json.loads(run(f"solve {words} --json", text))["value"]


def test_a_wrong_witness_is_never_shown(monkeypatch):
    def solved(*arguments):
        result = right(*arguments)
        wrong = replace(result.start, witness=((0, 0),), bound=1)
        return replace(result, start=wrong)

    right = solving.solved
    monkeypatch.setattr(solving, "solved", solved)
    with pytest.raises(AssertionError, match="does not dominate"):
        solve(board(". # ."), "rook", "domination")
    with pytest.raises(AssertionError, match="does not dominate"):
        solve_graph({1: [], 2: []}, "domination")
    with pytest.raises(AssertionError, match="given and forbidden"):
        solve(board(". . ."), "rook", "domination", forbid="1")


def test_a_figure_marks_holes_and_forbidden_cells(run):
    run("solve FILE rook domination --forbid 2 --figure board.png", ". . #\n. . .")
    image, unit, margin = imread("board.png"), 28 * 200 / 72, 3 * 200 / 72  # in pixels
    colours = [to_hex(image[round(margin + unit / 2), round(margin + (column + 0.5) * unit)]) for column in (1, 2)]
    assert colours == [figures._FORBIDDEN, figures._HOLE]


@pytest.mark.slow
@pytest.mark.parametrize("is_graph", [False, True])
def test_several_cores_give_the_same_row(run, monkeypatch, is_graph):
    monkeypatch.setattr(solving, "_ALONE", 0)
    monkeypatch.setattr(parallel, "in_parallel", divided := Mock(wraps=parallel.in_parallel))
    text = run("export FILE queen domination --format dimacs", ELL) if is_graph else ELL
    words = f"solve FILE {'queen ' * (not is_graph)}independent_domination --count"
    assert run(f"{words} --cores 2", text) == run(words, text)
    assert divided.call_count == 1
