"""What `article` offers for figures: captions, PNG, grey, labels and lines of attack, on every kind of board."""

import json
import math
import re
from xml.etree import ElementTree

import pytest
from PIL import Image

from article_data import CAPTIONS, RESOURCES, compile_latex, compile_typst, entry, pdf_text, write_results
from puzzletables.cli import main
from puzzletables.core.boards import SQUARE, TORUS, board_named
from puzzletables.core.errors import InputError
from puzzletables.core.geometry import attacked, cells
from puzzletables.core.notation import parse_cells
from puzzletables.core.pieces import BISHOP, KING, KNIGHT, ROOK, piece_named
from puzzletables.publish.figures.attacks import line_between, lines_of_attack
from puzzletables.publish.figures.board import Faults, centre, placement_panel
from puzzletables.publish.figures.growth import growth
from puzzletables.publish.figures.printing import png
from puzzletables.publish.figures.sheet import encode, house_style, sheet
from puzzletables.publish.figures.write import write_figures
from puzzletables.publish.settings import ArticleSettings
from puzzletables.publish.tables.columns import Column
from puzzletables.publish.tables.model import build_table
from puzzletables.publish.tables.reading import read_columns
from puzzletables.publish.tables.text import plain

CASE = {"board": "3xn", "piece": "leaper_1_2", "problem": "connected_domination"}
ROWS = [
    {**CASE, "n": 3, "total": 0},
    {**CASE, "n": 4, "value": 2, "lower": 2, "upper": 2, "witness": [{"row": 0, "column": c} for c in (1, 2)]},
]


TERMS = [{"name": "_".join(CASE.values()), "n": 4, "value": "2", "title": "Leapers"}]


def texts(svg):
    return ["".join(one.itertext()) for one in ElementTree.fromstring(svg).iter("{http://www.w3.org/2000/svg}text")]


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    return write_results(tmp_path_factory.mktemp("results"), placements=ROWS, sequences=TERMS)


def drawn(results, folder, **settings):
    write_figures(results, RESOURCES, ArticleSettings(**settings), folder / "figures")
    return folder / "figures"


@pytest.mark.parametrize("board", ["triangle", "hexagon", "torus", "3xn"])
@pytest.mark.parametrize("piece", ["rook", "bishop", "king", "leaper_1_3+knight", "nightrider", "rider_1_3"])
def test_lines_of_attack_meet_the_centres_of_the_attacked_cells_and_stay_on_the_board(board, piece):
    board, piece, n = board_named(board), piece_named(piece), 5
    rows = board.rows(n)
    for cell in cells(board, n)[::4]:
        lines = list(lines_of_attack(board, piece, n, cell))

        def is_met(point, lines=lines):
            return any(math.isclose(math.dist(a, point) + math.dist(point, b), math.dist(a, b)) for a, b in lines)

        met = [
            (row, column)
            for row, column in cells(board, n)
            if (row, column) != cell and is_met((row, rows[row][column]))
        ]
        assert met == attacked(board, piece, n, cell)
        assert all(-0.51 < row < len(rows) - 0.49 for line in lines for row, _ in line)


def test_an_attack_crosses_the_rim_of_the_torus_only_if_it_must():
    assert list(line_between(TORUS, ROOK, 5, (0, 0), (0, 4))) == [((0, 0), (0, 4))]
    assert list(line_between(TORUS, KING, 5, (0, 0), (0, 4))) == [((0, 0), (0, -0.5)), ((0, 4.5), (0, 4))]
    for piece, other in ((BISHOP, (1, 4)), (KNIGHT, (4, 3))):
        parts = list(line_between(TORUS, piece, 5, (0, 0), other))
        assert len(parts) > 1
        assert {(0, 0), other} <= {end for part in parts for end in part}


@pytest.mark.parametrize(("board", "labels"), [("hexagon", "numbers"), ("hexagon", "coordinates"), ("2xn", "numbers")])
def test_a_label_is_what_judge_reads_as_its_cell(board, labels):
    board = board_named(board)
    figure = sheet([placement_panel(board, 3, {}, faults=Faults(), labels=labels)])
    assert len(figure.texts) == len(cells(board, 3))
    for text in figure.texts:
        (cell,) = parse_cells(board, 3, text.get_text() if labels == "numbers" else f"({text.get_text()})")
        assert math.dist(text.get_position(), centre(board, 3, cell)) < 0.2


def test_files_and_ranks_are_those_that_judge_reads():
    figure = sheet([placement_panel(SQUARE, 28, {}, faults=Faults(), labels="coordinates")])
    at = {text.get_text(): text.get_position() for text in figure.texts}
    for file, rank in (("a", "1"), ("z", "3"), ("ab", "28")):
        (cell,) = parse_cells(SQUARE, 28, file + rank)
        assert math.dist((at[file][0], at[rank][1]), centre(SQUARE, 28, cell)) < 0.2


@pytest.mark.slow
def test_a_polish_figure_in_grey_with_a_side_that_has_no_placement(results, tmp_path):
    boards = {"b": CASE | {"sides": "3-6", "attacks": True}}
    options = {"language": "pl", "greyscale": True, "png": {"width_mm": 85, "dpi": 150}}
    folder = drawn(results, tmp_path, boards=boards, plots=["3xn_leaper_1_2_connected_domination"], **options)
    assert texts((folder / "board_b.svg").read_bytes()) == [
        "n = 3",
        "ustawienie nie istnieje",
        "n = 4",
        "2 skoczki (1,2)",
    ]
    assert (folder / "left_out.txt").read_text().startswith("n = 5-6 of the figure board_b is left out")
    assert len(list(folder.glob("*.svg"))) == 2
    for svg in folder.glob("*.svg"):
        assert all(one == one[:2] * 3 for one in re.findall(r": #(\w{6})", svg.read_text(encoding="utf-8")))
        with Image.open(svg.with_suffix(".png")) as image:
            assert (image.mode, image.width, round(image.info["dpi"][0])) == ("L", round(85 / 25.4 * 150), 150)


@pytest.mark.slow
def test_no_placement_is_neither_an_open_value_nor_a_board_of_crosses(results, tmp_path):
    table = build_table("t", entry("3xn_leaper_1_2_connected_domination"), read_columns(results, RESOURCES))
    assert (plain(table.rows[0][1].text), plain(table.notes)) == ("–", "A dash means that no such placement exists.")
    assert main(["solve", "3xn", "knight", "connected_domination", "3", "--figure", str(tmp_path / "none.svg")]) == 0
    assert texts((tmp_path / "none.svg").read_bytes()) == ["no such placement"]
    assert "#a3143c" not in (tmp_path / "none.svg").read_text(encoding="utf-8")


def test_a_png_too_large_for_memory_is_refused():
    with pytest.raises(InputError, match="lower its width or its dpi"):
        png(sheet([placement_panel(SQUARE, 2, {})]), 1200, 420)


@pytest.mark.slow
def test_captions_stay_text(results, tmp_path):
    captions = {f"board_{i}": caption for i, caption in enumerate(CAPTIONS)}
    boards = {str(i): CASE | {"sides": 4, "caption": CAPTIONS[0]} for i in range(len(CAPTIONS))}
    later = dict(list(captions.items())[1:])
    folder = drawn(results, tmp_path, language="pl", boards=boards, captions=later)
    assert json.loads((folder / "captions.json").read_bytes()) == captions
    for name, caption in captions.items():
        assert ElementTree.parse(folder / f"{name}.svg").find("{*}title").text == caption
    for pdf in (
        compile_latex(tmp_path, r"\graphicspath{{figures/}}" + "".join(rf"\input{{figures/{n}}}" for n in captions)),
        compile_typst(tmp_path, "".join(f'#include "figures/{name}.typ"\n' for name in captions)),
    ):
        text = " ".join(pdf_text(pdf, "-raw").split())
        for number, caption in enumerate(CAPTIONS, start=1):
            assert f"Rysunek {number}: {' '.join(caption.split())}" in text


@pytest.mark.slow
def test_a_name_and_a_title_from_the_oeis_are_no_mathematics():
    with house_style():
        drawing = growth(Column(r"$\x$<b>", r"a(n) = $\frac{$ <i>", {1: "1"}))
        assert r"$\x$<b>" in texts(encode(drawing.figure, "svg", drawing.caption))
        assert texts(encode(sheet([placement_panel(SQUARE, 1, {}, r"$\x$")]), "svg")) == [r"$\x$"]
