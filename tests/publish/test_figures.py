import json
import math
from itertools import combinations

import matplotlib
import pytest
from matplotlib.image import imread

from article_data import RESOURCES, awkward_results, default_article, solver_imports, write_results
from puzzletables.core.boards import SQUARE, TRIANGLE
from puzzletables.core.errors import InputError
from puzzletables.core.geometry import attacked, cells
from puzzletables.core.pieces import BISHOP, KING, QUEEN, ROOK
from puzzletables.publish.figures.board import centre
from puzzletables.publish.figures.growth import growth
from puzzletables.publish.figures.placements import rooks_on_the_sides
from puzzletables.publish.figures.single import board_figure, save
from puzzletables.publish.figures.write import write_figures
from puzzletables.publish.positions import uncovered
from puzzletables.publish.settings import FIGURE_TABLES
from puzzletables.publish.tables.reading import read_columns


def test_hexagons_are_one_apart_exactly_where_a_king_steps():
    for one, other in combinations(cells(TRIANGLE, 5), 2):
        distance = math.dist(centre(TRIANGLE, 5, one), centre(TRIANGLE, 5, other))
        assert math.isclose(distance, 1) == (other in attacked(TRIANGLE, KING, 5, one))


def test_uncovered_cells():
    assert uncovered(SQUARE, 3, {QUEEN: [(0, 0)]}) == [(1, 2), (2, 1)]
    assert uncovered(TRIANGLE, 3, {ROOK: [(0, 0)]}) == [(2, 1)]
    assert uncovered(TRIANGLE, 3, {ROOK: [(0, 0)], BISHOP: [(2, 1)]}) == []
    assert "at least 3 cells" in rooks_on_the_sides(None).caption


def test_a_piece_is_drawn_on_its_cell_and_reads_in_greyscale(tmp_path):
    save(board_figure("square", "rook", 2, [(0, 1)]), tmp_path / "board.png")
    grey = imread(tmp_path / "board.png")[..., :3].mean(axis=2)
    half = grey.shape[1] // 2
    dark = [[(grey[r : r + half, c : c + half] < 0.36).mean() > 0.1 for c in (0, half)] for r in (0, half)]
    assert dark == [[False, True], [True, False]]  # the rook, and the cross on the cell that it misses


@pytest.mark.parametrize(("suffix", "start"), [("svg", b"<?xml"), ("PDF", b"%PDF"), ("png", b"\x89PNG")])
def test_a_saved_board_depends_on_neither_date_nor_style(tmp_path, monkeypatch, suffix, start):
    first, second = tmp_path / f"1.{suffix}", tmp_path / f"2.{suffix}"
    save(board_figure("triangle", "knight", 5, [(2, 1)]), first)
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "1")
    with matplotlib.rc_context({"figure.facecolor": "black", "savefig.bbox": "tight"}):
        save(board_figure("triangle", "knight", 5, [(2, 1)]), str(second))
    assert first.read_bytes().startswith(start)
    assert first.read_bytes() == second.read_bytes()


def test_the_largest_board_makes_a_small_file(tmp_path):
    save(board_figure("triangle", "rook", 2000, [(row, row // 2) for row in range(1333)]), tmp_path / "large.svg")
    assert (tmp_path / "large.svg").stat().st_size < 2_000_000


@pytest.mark.parametrize(
    ("piece", "cell", "name", "cause"),
    [
        ("rook", (0, 0), "a.jpg", ".svg, .pdf or .png"),
        ("rook", (0, 1), "a.svg", "not on"),
        ("pawn", (0, 0), "a.svg", "pawn"),
    ],
)
def test_a_board_that_cannot_be_saved(tmp_path, piece, cell, name, cause):
    with pytest.raises(InputError, match=cause):
        save(board_figure("triangle", piece, 3, [cell]), tmp_path / name)
    assert list(tmp_path.iterdir()) == []


def test_the_default_config_draws_every_figure():
    assert default_article().figures == list(FIGURE_TABLES)


def test_figures_without_data_are_left_out(tmp_path):
    write_figures(write_results(tmp_path), RESOURCES, default_article(), tmp_path / "figures")
    drawn = json.loads((tmp_path / "figures" / "captions.json").read_text(encoding="utf-8"))
    assert list(drawn) == ["moves", "rooks_on_the_sides", "numbered_cells"]
    assert {path.stem for path in (tmp_path / "figures").glob("*.svg")} == set(drawn)
    assert "the figure growth_w_min is left out" in (tmp_path / "figures" / "left_out.txt").read_text()


def test_growth_sets_new_and_open_values_apart_and_takes_huge_terms(tmp_path):
    columns = read_columns(awkward_results(tmp_path), RESOURCES)
    (axes,) = growth(columns["w_min"]).figure.axes
    published, new = axes.lines[:2]
    assert (list(published.get_xdata()), list(new.get_xdata())) == (list(range(1, 25)), [25, 26, 40])
    assert list(new.get_ydata()) == [25 - 2 * 12, 26 - 2 * 13, 40 - 2 * 20]
    assert axes.collections[0].get_segments()[0].tolist() == [[27, 27 - 2 * 14], [27, 27 - 2 * 12]]
    (axes,) = growth(columns["huge"]).figure.axes
    assert axes.lines[0].get_ydata()[0] == pytest.approx(200)


def test_growth_shows_the_estimates_that_a_sequence_declares(tmp_path):
    columns = read_columns(awkward_results(tmp_path), RESOURCES)
    (axes,) = growth(columns["magic_squares"]).figure.axes
    assert axes.lines[0].get_xydata().tolist() == [[6, pytest.approx(19.25)]]
    assert growth(columns["magic_squares_total"]) is None


def test_publishing_imports_no_solver():
    assert solver_imports("tables.write", "figures.write", "report.page", "oeis.compare", "datapackage") == []
