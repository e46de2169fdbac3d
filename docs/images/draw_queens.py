"""Draw the pictures of the method pages on queens, W_max and the hexagon: python docs/images/draw_queens.py"""

from itertools import product
from pathlib import Path

from puzzletables.core.boards import HEXAGON, SQUARE, TRIANGLE
from puzzletables.core.pieces import QUEEN, ROOK
from puzzletables.engine.special import hexagon_rooks
from puzzletables.engine.special.rook_independence import solver as most_rooks
from puzzletables.publish.figures.board import Faults, centre, decorated_board, draw_pieces, placement_panel
from puzzletables.publish.figures.sheet import ACCENT, INK, house_style, polygon, sheet
from puzzletables.publish.figures.single import save


def queen_cover_6():
    """The worked example of queen-domination.md and queen-domination-tight.md."""

    def at(*cells):
        return [centre(SQUARE, 6, cell) for cell in cells]

    def crossings(pen):
        pen.shapes([polygon([(1, 0), (6, 0), (6, 5), (1, 5)])], edge=INK, line=0.09)
        pen.discs(at(*product((1, 3, 5), repeat=2)), 0.17, INK)

    def slants(pen):
        ends = [((0, 0), (5, 5)), ((0, 2), (3, 5)), ((2, 0), (5, 3)), ((1, 5), (5, 1))]
        pen.lines([at(*pair) for pair in ends], ACCENT, 0.07)

    def cover(pen):
        slants(pen)
        crossings(pen)

    def queens(pen):
        cells = [(0, 0), (2, 4), (4, 2)]
        slants(pen)
        pen.discs(at(*cells), 0.47, INK)
        draw_pieces(pen, SQUARE, 6, {QUEEN: cells}, 0.64, "white")

    titles = {crossings: "The free rows and columns", cover: "Four slants cover the dots", queens: "The queens"}
    return [decorated_board(SQUARE, 6, draw, title) for draw, title in titles.items()]


def w_max_7():
    return [placement_panel(TRIANGLE, 7, {ROOK: most_rooks.construction(7)}, faults=Faults(), attacks=True)]


def hexagon_rooks_4():
    return [placement_panel(HEXAGON, 4, {ROOK: hexagon_rooks.construction(4)}, attacks=True)]


if __name__ == "__main__":
    for picture in (queen_cover_6, w_max_7, hexagon_rooks_4):
        with house_style():
            figure = sheet(picture(), 22)
        save(figure, Path(__file__).with_name(f"{picture.__name__}.svg"))
