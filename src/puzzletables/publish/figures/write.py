"""Writing the configured figures, and their captions."""

import json
import sys
from base64 import b64decode, b64encode
from collections.abc import Callable, Iterator
from functools import cache, partial
from pathlib import Path
from typing import Any

import polars as pl

from puzzletables.core.errors import spelt
from puzzletables.core.parts import Doer, Part, in_turn
from puzzletables.families.results import read_table
from puzzletables.publish.figures import cell_maps, labellings, placements
from puzzletables.publish.figures.growth import growth
from puzzletables.publish.figures.printing import make_grey, png
from puzzletables.publish.figures.sheet import Drawing, encode, house_style
from puzzletables.publish.language import speaking
from puzzletables.publish.settings import FIGURE_TABLES, LEFT_OUT, ArticleSettings, BoardEntry
from puzzletables.publish.tables.columns import find_columns
from puzzletables.publish.tables.latex import latex_figure
from puzzletables.publish.tables.model import source_note
from puzzletables.publish.tables.reading import read_columns
from puzzletables.publish.tables.text import literal, plain
from puzzletables.publish.tables.typst import typst_figure
from puzzletables.storage.files import content_hash, write_folder
from puzzletables.storage.parquet import table_path

Draw = Callable[[], Drawing | None]

_DEFINED = vars(cell_maps) | vars(labellings) | vars(placements)
FIGURES: dict[str, Callable[[Path], Drawing | None]] = {name: _DEFINED[name] for name in FIGURE_TABLES}


def _figures(
    results: Path, resources: Path, settings: ArticleSettings
) -> Iterator[tuple[str, Callable[[], object], Draw]]:
    """The name of each, a function that gives the data that it shows, and one that draws it."""
    stored = cache(lambda name: read_table(results, name))

    def rows(entry: BoardEntry) -> object:
        case = {"board": entry.board.name, "piece": entry.piece.name, "problem": entry.problem.name}
        return entry.as_typed(), stored("placements").filter(pl.col("n").is_in(entry.sides), **case).rows()

    def hashes(figure: str) -> object:
        return [content_hash(table_path(results, name)) for name in FIGURE_TABLES[figure]]

    for name, entry in settings.boards.items():
        yield f"board_{name}", partial(rows, entry), partial(placements.witnesses, results, entry)
    columns = read_columns(results, resources) if settings.plots else {}
    for column in find_columns(columns, settings.plots, "article.plots"):
        yield f"growth_{column.name}", partial(repr, column), partial(growth, column)
    for name in settings.figures:
        yield name, partial(hashes, name), partial(FIGURES[name], results)


def _prepared(
    name: str, draw: Draw, own_caption: str | None, note: str, settings: ArticleSettings
) -> Callable[[], Any]:
    """Drawing reads the tables. What is left, to encode the figure, takes most of the time."""
    if (drawing := draw()) is None:
        return lambda: None
    caption = literal((drawing.caption if own_caption is None else own_caption) + note)

    def encoded() -> Any:
        if settings.greyscale:
            make_grey(drawing.figure)
        files = {kind: encode(drawing.figure, kind, plain(caption)) for kind in ("svg", "pdf")}
        if settings.png:
            files["png"] = png(drawing.figure, settings.png.dpi, settings.png.width_mm, settings.greyscale)
        files |= {"tex": latex_figure(name, caption).encode(), "typ": typst_figure(name, caption).encode()}
        return plain(caption), drawing.lacks, {kind: b64encode(content).decode() for kind, content in files.items()}

    return encoded


def write_figures(
    results: Path, resources: Path, settings: ArticleSettings, folder: Path, only: str = "", do: Doer = in_turn
) -> None:
    """A figure or a side for which the run has no data is left out, and named in the file `LEFT_OUT`.

    With `only`, just the file of that name is written.
    """
    typed = {spelt(f"board_{name}"): entry.caption for name, entry in settings.boards.items()}
    typed |= {name: caption for name, caption in settings.captions.items() if caption is not None}
    common = settings.as_typed(include={"language", "png", "greyscale"})
    with house_style(), speaking(settings.language):
        note, parts = source_note(results), {}
        for name, data, draw in _figures(results, resources, settings):
            if only in ("", LEFT_OUT) or Path(only).stem == name:
                own = typed.get(spelt(name))
                parts[name] = Part(
                    (name, data(), own, note, common), partial(_prepared, name, draw, own, note, settings)
                )
        drawn = dict(zip(parts, do(list(parts.values())), strict=True))

    files: dict[str, str | bytes] = {}
    captions, left_out = {}, []
    for name, figure in drawn.items():
        if figure is None:
            left_out.append(f"the figure {name} is left out: there is no data for it\n")
            continue
        captions[name], lacks, encoded = figure
        left_out += [f"n = {lacks} of the figure {name} is left out: there is no data for it\n"] if lacks else []
        files |= {f"{name}.{kind}": b64decode(content) for kind, content in encoded.items()}
    sys.stderr.writelines(left_out)
    files |= {LEFT_OUT: "".join(left_out)} if left_out else {}
    files["captions.json"] = json.dumps(captions, indent=1, ensure_ascii=False) + "\n"
    write_folder(folder, files.items(), only)
