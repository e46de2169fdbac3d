"""The public functions. Heavy libraries are imported on use, so that `import puzzletables` is instant."""

from __future__ import annotations

import math
import warnings
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from numbers import Integral, Real
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from puzzletables.core.errors import InputError, choose

if TYPE_CHECKING:
    import polars as pl
    from matplotlib.figure import Figure

    from puzzletables.core.own_boards import OwnBoard
    from puzzletables.engine.rows import PlacementRow, Position
    from puzzletables.pipeline.reproducing import Reproduction
    from puzzletables.publish.puzzles import Puzzle
    from puzzletables.verify.judging import Judgement

_MOST_CORES = 1024

Cells = str | PathLike[str] | Iterable[Any] | None
"""Cell numbers, (row, column) pairs, text as the command line takes it, or the `Path` of a file with such text."""


def load(name: str, results: str | PathLike[str] = "results") -> pl.DataFrame:
    """The table `name` of a finished run, as a Polars frame. It warns of a table that the records lack."""
    from puzzletables.families.index import TABLES
    from puzzletables.families.results import read_table
    from puzzletables.reference.record_tables import is_of_records, left_out_as_empty

    folder, name = Path(results), choose("table", name, sorted(TABLES))
    frame = TABLES[name].schema.to_frame() if name in left_out_as_empty(folder) else read_table(folder, name)
    if frame.is_empty() and is_of_records(folder):
        warnings.warn(f"the records hold no rows of {name}; `puzzletables run` computes them", stacklevel=2)
    return frame


def sequence(name: str, results: str | PathLike[str] = "results") -> dict[int, int]:
    """The terms of a sequence by n. A side that its time budget left open has no term.

    `name` may be the long form of a short name, or an A-number. The terms of an A-number are indexed as in the OEIS.
    """
    from puzzletables.core.project import RESOURCES
    from puzzletables.reference.naming import resolve_sequence

    return resolve_sequence(name, Path(results), RESOURCES).terms


def seconds_of(budget: float | None) -> float:
    if budget is not None and (isinstance(budget, bool) or not isinstance(budget, Real) or not budget > 0):
        raise InputError(f"the budget must be a positive number of seconds, not {budget!r}")
    return math.inf if budget is None else float(budget)


def cores_of(cores: int) -> int:
    if not isinstance(cores, Integral) or not 1 <= cores <= _MOST_CORES:
        raise InputError(f"--cores must be from 1 to {_MOST_CORES}, not {cores!r}")
    return cores


def reproduce(
    name: str, n: int | str | Iterable[int] | None = None, budget: float | None = 60, cores: int = 1
) -> Reproduction:
    """The terms of a sequence, computed now from nothing, each with its `n`, `value`, `published` and `seconds`.

    With no `n` it goes to the published end, or until the budget runs out. The list says which in `ended`, and
    has `agrees`. The terms of an A-number are indexed as in the OEIS.
    """
    from puzzletables.core.project import RESOURCES
    from puzzletables.pipeline import reproducing

    ranges = None if n is None else list(map(str, n if isinstance(n, Iterable) and not isinstance(n, str) else [n]))
    return reproducing.reproduce(name, ranges, seconds_of(budget), cores_of(cores), RESOURCES)


def solve(
    board: str | OwnBoard,
    piece: str | None,
    problem: str,
    n: int | None = None,
    count: bool = False,
    *,
    budget: float | None = None,
    given: Cells = None,
    forbid: Cells = None,
) -> PlacementRow:
    """One row of `placements`, computed now on one core. With `count`, it has `total` and `classes` too.

    If `budget` seconds pass first, the row has bounds and no value or no counts, and the same call goes on from there.
    With `given` or `forbid`, only placements that hold or avoid those cells count, and `classes` is None.
    Where no placement exists, the value and the bounds are None and `total` is 0.
    """
    from puzzletables.core.own_boards import OwnBoard
    from puzzletables.engine.solving import solved, task_for
    from puzzletables.questions import checked_row, instance_of
    from puzzletables.showing import shown

    if isinstance(board, OwnBoard) and isinstance(n, bool):  # with the side left out, `count` stands in its place
        return solve(board, piece, problem, None, n, budget=budget, given=given, forbid=forbid)
    task = task_for(instance_of(board, piece, problem, n, given, forbid), bool(count))
    return shown(checked_row(solved(task, seconds_of(budget))))


def solve_graph(graph: Any, problem: str, count: bool = False, budget: float | None = None) -> PlacementRow:
    """The same for a networkx graph, or a dict of each vertex's neighbours. The witness holds their own vertices.

    An edge may be listed at one end or at both. `piece`, `n` and `classes` are None.
    """
    from puzzletables.core.graph_files import numbered
    from puzzletables.core.own_boards import OwnBoard

    shape, vertices = numbered(graph)
    row = solve(OwnBoard(shape), None, problem, count=count, budget=budget)
    return replace(row, witness=tuple(vertices[number - 1] for number in row.witness))


def placements(
    board: str | OwnBoard,
    piece: str,
    problem: str,
    n: int | None = None,
    *,
    classes: bool = False,
    given: Cells = None,
    forbid: Cells = None,
) -> Iterator[tuple[Position, ...]]:
    """Every optimal placement, in the form of a row's witness and in flat memory; with `classes`, up to symmetry."""
    from puzzletables.engine.rows import Position
    from puzzletables.questions import every_optimum, instance_of

    found = every_optimum(instance_of(board, piece, problem, n, given, forbid), classes)
    return (tuple(map(Position._make, placement)) for placement in found)


def puzzle(board: str | OwnBoard, piece: str | None, problem: str, n: int | None = None, seed: int = 1) -> Puzzle:
    """`given` pieces that exactly one optimal placement holds, its `solution`, and the `task` in words.

    Both are cell numbers. Consecutive seeds go through the optimal placements up to symmetry.
    """
    from puzzletables.engine.constrained import puzzles
    from puzzletables.engine.instance import Instance
    from puzzletables.publish.puzzles import Puzzle
    from puzzletables.questions import checked, instance_of, numbers_of

    if not isinstance(instance := instance_of(board, piece, problem, n), Instance):
        raise InputError("a puzzle needs a board, not a graph")
    if not isinstance(seed, Integral):
        raise InputError(f"the seed must be a whole number, not {seed!r}")
    made = puzzles.puzzle(instance, int(seed))
    given, solution = (numbers_of(instance, cells) for cells in (made.given, checked(instance, made.solution)))
    return Puzzle(*instance.names[:3], instance.n or None, int(seed), given, solution, instance.board)


def draw(row: PlacementRow | Mapping[str, Any] | Puzzle, *, language: str = "en", answer: bool = False) -> Figure:
    """The Matplotlib figure of a solved row, of a row of `placements` as a dict, or of a puzzle or its `answer`."""
    from puzzletables.publish.figures.single import puzzle_figure
    from puzzletables.publish.language import LANGUAGES, speaking
    from puzzletables.publish.puzzles import Puzzle
    from puzzletables.showing import row_figure

    with speaking(choose("language", language, LANGUAGES)):
        return puzzle_figure(row, not answer, answer) if isinstance(row, Puzzle) else row_figure(row)


def board(diagram: str | PathLike[str]) -> OwnBoard:
    """A board drawn as `solve` prints one, with # for a hole. It stands for a board's name, and then no side follows.

    Pieces in the drawing are given for `solve`, and are the placement for `judge`. A `Path` is read as a file.
    """
    from puzzletables.core.diagram import read_board
    from puzzletables.core.user_files import read_file, within

    if isinstance(diagram, str):
        return read_board(diagram)
    if not isinstance(diagram, PathLike):
        raise InputError(f"the diagram must be text or a Path, not {type(diagram).__name__}")
    file = read_file(diagram)
    with within(file.name):
        return read_board(file.text)


def judge(board: str | OwnBoard, piece: str | None, problem: str, n: Any = None, cells: Cells = None) -> Judgement:
    """Whether a placement is valid and optimal, with its uncovered cells and attacking pairs as cell numbers.

    One that beats a stored or published value has `contradictions`, and a RuntimeWarning for each.
    After a drawn board the cells take the place of the side, unless the drawing holds the pieces.
    """
    from puzzletables.core.notation import other_readings, parse_cells, rereadable
    from puzzletables.core.own_boards import OwnBoard
    from puzzletables.core.project import RESOURCES
    from puzzletables.engine.routing import route_for
    from puzzletables.questions import for_the_checker, listable_instance
    from puzzletables.verify.judging import hint_for, judge_placement

    if isinstance(board, OwnBoard) and cells is None:
        n, cells = None, n
    instance = listable_instance(board, piece, problem, n)
    if cells is None and (instance.n or instance.board.edges):
        raise InputError("the cells of the placement are missing")
    if cells is not None and instance.given:
        raise InputError("the drawing has pieces, and cells follow it; leave out one of the two")
    written, names = instance.given if cells is None else rereadable(cells), for_the_checker(instance)

    def hint() -> str | None:
        return None if cells is None else hint_for(*names, other_readings(instance.board, instance.n, written))

    def search() -> tuple[int | None, int | None] | None:
        """Nothing is stored about a user's own board, so it is searched whatever its size."""
        with suppress(InputError):  # no solver takes it
            if not instance.n or route_for(instance, count=False).cheap.admits(instance.n, count=False):
                row = solve(board if instance.n else OwnBoard(instance.board), piece, problem, n, budget=1)
                return row.lower, row.upper
        return None

    try:
        placement = parse_cells(instance.board, instance.n, written)
    except InputError as error:
        raise InputError(". ".join(filter(None, (str(error), hint())))) from None
    judged = judge_placement(*names, placement, RESOURCES, search)
    for contradiction in judged.contradictions:
        warnings.warn(f"CONTRADICTION: {contradiction}", RuntimeWarning, stacklevel=2)
    return judged if judged.valid else replace(judged, hint=hint())


def graph(board: str | OwnBoard, piece: str, n: int | None = None) -> dict[int, list[int]]:
    """For each cell number, the cells that a piece there attacks. `networkx.Graph` accepts it."""
    from puzzletables.families.placements.export import graph_of
    from puzzletables.questions import listable_instance

    instance = listable_instance(board, piece, "domination", n)
    return graph_of(instance.board, instance.piece, instance.n)
