"""The config's section `article`. Reading a config imports this, so it imports neither Matplotlib nor Polars."""

from typing import Annotated, Self

from pydantic import Field, field_validator, model_validator

from puzzletables.core.errors import choose, spelt
from puzzletables.core.settings import (
    NamedBoard,
    NamedPiece,
    NamedProblem,
    Range,
    Section,
    conflict_at,
    entries,
    items,
    number,
    one_of,
    text,
    truth,
    within,
)
from puzzletables.publish.language import ENGLISH, LANGUAGES

FORMATS = {"markdown": "md", "latex": "tex", "typst": "typ", "csv": "csv"}
"""The formats of tables, with the suffixes of their files."""

FIGURE_TABLES = {
    "moves": (),
    "distances_square": ("distances",),
    "distances_triangle": ("distances",),
    "first_moves_square": ("first_moves",),
    "first_moves_triangle": ("first_moves",),
    "coverage": ("coverage",),
    "independent_queens": ("solutions",),
    "rooks_on_the_sides": (),
    "numbered_cells": (),
    "rooks_and_bishops": ("rooks_and_bishops",),
    "magic_squares": ("magic_squares",),
    "dudeney_groups": ("magic_squares",),
    "polygons": ("polygons", "polygon_labellings"),
}
"""The ready-made figures, with the tables that they read. The function of the same name in `figures/` draws each."""

LEFT_OUT = "left_out.txt"
"""The file among the figures that names those without data."""

SequenceName = Annotated[str, text(100)]
_Caption = Annotated[str | None, text(2000, switchable=True)]
_Terms = Annotated[Range, within(0, 1_000_000, "nobody prints a longer table; read it from the Parquet files")]


class TableEntry(Section):
    sequences: Annotated[list[SequenceName], items(1, 200)]
    n: _Terms | None = None
    """The terms to show; by default all that were computed."""
    layout: Annotated[str, one_of(("down", "across"))] = "down"
    caption: _Caption = None
    headings: Annotated[dict[str, Annotated[str, text(200)]], entries(switchable=False)] = Field(default_factory=dict)
    """Words to put in place of a sequence's usual heading."""
    formats: Annotated[list[Annotated[str, one_of(FORMATS)]], items(1)] = Field(default=list(FORMATS))
    width: Annotated[int, number(30, 400, "no page is wider")] = 72
    """How many digits fit on a line of the page."""

    @field_validator("headings")
    @classmethod
    def _without_those_switched_off(cls, headings: dict[str, str]) -> dict[str, str]:
        """Only the word `false` does that, since "No" or "Off" may well head a column."""
        return {name: heading for name, heading in headings.items() if spelt(heading) != "false"}


class BoardEntry(Section):
    board: NamedBoard
    piece: NamedPiece
    problem: NamedProblem
    sides: Annotated[Range, within(1, 2000, "no solver takes a larger board")]
    caption: _Caption = None
    labels: Annotated[str, one_of(("none", "numbers", "coordinates"))] = "none"
    attacks: bool = False
    """Whether to draw the lines of attack."""


class PngSettings(Section):
    dpi: Annotated[int, number(30, 1200, "no press needs more")] = 300
    width_mm: Annotated[float, number(10, 420, "no page is wider", whole=False)] | None = None
    """By default each figure is as wide as its PDF."""


class ArticleSettings(Section):
    source: Annotated[str, one_of(("run", "records"))] = "run"
    """Whose tables to print from."""
    language: Annotated[str, one_of(LANGUAGES)] = ENGLISH
    tables: Annotated[dict[str, TableEntry], entries()] = Field(default_factory=dict)
    """The tables, by the name of their files."""
    figures: Annotated[list[Annotated[str, one_of(FIGURE_TABLES)]], items()] = Field(default_factory=list)
    """The ready-made figures to draw."""
    boards: Annotated[dict[str, BoardEntry], entries()] = Field(default_factory=dict)
    """Figures of the placements that the run found, by name."""
    plots: Annotated[list[SequenceName], items()] = Field(default_factory=list)
    """The sequences whose growth is plotted."""
    captions: Annotated[dict[str, _Caption], entries(spelt, switchable=False)] = Field(default_factory=dict)
    """The captions of figures, by the name of their files."""
    png: PngSettings | None = None
    greyscale: bool = False

    @field_validator("png", mode="before")
    @classmethod
    def _none_if_switched_off(cls, raw: object) -> object:
        return None if truth(raw) is False else raw

    @model_validator(mode="after")
    def _captions_are_of_figures(self) -> Self:
        drawn = [*FIGURE_TABLES, *(f"board_{name}" for name in self.boards), *(f"growth_{name}" for name in self.plots)]
        for name in self.captions:
            with conflict_at("captions", name):
                choose("figure", name, map(spelt, drawn))
        return self

    @property
    def is_wanted(self) -> bool:
        return bool(self.tables or self.figures or self.boards or self.plots)
