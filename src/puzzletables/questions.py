"""What a user asks, as an instance for the engine, and the checker's look at an answer on the user's own board."""

from __future__ import annotations

import operator
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from puzzletables.core.boards import board_named
from puzzletables.core.cell_lists import shortened
from puzzletables.core.errors import InputError
from puzzletables.core.geometry import Placement
from puzzletables.core.notation import Cells, cell_numbers, parse_cells
from puzzletables.core.own_boards import OwnBoard
from puzzletables.core.pieces import NO_PIECE, piece_named
from puzzletables.core.problems import problem_named
from puzzletables.engine.instance import AnyInstance, GraphInstance, Instance, graph_instance
from puzzletables.engine.routing import route_for
from puzzletables.verify.geometry.board import Board
from puzzletables.verify.geometry.definitions import PROBLEMS, own_board, position_of
from puzzletables.verify.geometry.positions import fault

if TYPE_CHECKING:
    from puzzletables.engine.rows import PlacementRow
    from puzzletables.engine.tasks import Attempt

MOST_CELLS = 250_000
"""Of a board that is gone through cell by cell."""


def _on_board(board: str | OwnBoard, piece: str | None, problem: str, n: Any) -> Instance:
    if not isinstance(board, OwnBoard):
        if isinstance(n, bool) or not hasattr(n, "__index__") or n < 1:
            raise InputError(f"the side must be a whole number, 1 or more, not {shortened(n)}")
        return Instance(board_named(board), piece_named(piece), problem_named(problem), operator.index(n))
    if n is not None:
        raise InputError(f"a drawn board has no side; leave out {shortened(n)}")
    moving = NO_PIECE if board.board.edges else piece_named(piece)
    return Instance(board.board, moving, problem_named(problem), 0, board.pieces)


def listable_instance(board: str | OwnBoard, piece: str | None, problem: str, n: int | None) -> Instance:
    """For what needs no solver. A graph is a board of one row here. The pieces of a drawing are given."""
    instance = _on_board(board, piece, problem, n)
    if instance.n > MOST_CELLS or instance.cells > MOST_CELLS:
        raise InputError(f"the {instance.board} of side {shortened(n)} is past the limit of {MOST_CELLS:,} cells")
    return instance


def instance_of(
    board: str | OwnBoard,
    piece: str | None,
    problem: str,
    n: int | None,
    given: Cells | None = None,
    forbid: Cells | None = None,
) -> AnyInstance:
    """For a solver. A side past every limit is refused before its cells are listed."""
    asked = _on_board(board, piece, problem, n)
    instance = graph_instance(asked.board.edges, asked.problem) if asked.board.edges else asked
    route_for(instance, count=False)
    held, closed = (() if cells is None else parse_cells(asked.board, asked.n, cells) for cells in (given, forbid))
    return instance.holding({*asked.given, *held}, closed)


def numbers_of(instance: AnyInstance, placement: Placement) -> list[int]:
    if isinstance(instance, GraphInstance):
        return [vertex + 1 for _, vertex in placement]
    return cell_numbers(instance.board, instance.n, placement)


def for_the_checker(instance: AnyInstance) -> tuple[str | Board, str, str, int]:
    """Its names, which the checker looks up in its own tables. A user's board goes as its bare cells or edges."""
    name, piece, problem, n = instance.names
    if isinstance(instance, GraphInstance):
        edges = instance.graph.attacks
        return own_board(name, "squares", [range(len(edges))], frozenset(), edges), piece, problem, n
    its = instance.board
    return name if n else own_board(name, its.lattice.name, its.rows(0), its.holes, its.edges), piece, problem, n


def checked(instance: AnyInstance, placement: Placement) -> Placement:
    """No table or test has seen a user's own board, so the checker sees its witness before the user does."""
    if placement and not instance.n:
        board, piece, problem, n = for_the_checker(instance)
        found = fault(PROBLEMS[problem], position_of(board, piece, n, placement), len(placement))
        if set(instance.given) - set(placement) or set(instance.forbidden) & set(placement):
            found = "does not keep to the given and forbidden cells"
        if found:
            raise AssertionError(f"{instance}: the solver's placement {found}; please report this")
    return placement


def checked_row(result: Attempt) -> PlacementRow:
    from puzzletables.engine.rows import answer_of, row_of

    checked(result.task.instance, answer_of([result]).witness)
    return row_of([result])


def every_optimum(instance: AnyInstance, classes: bool) -> Iterator[Placement]:
    """The call itself refuses bad input. The first placement is checked like a witness."""
    from puzzletables.engine.constrained.streaming import optimal_placements

    if classes and (instance.is_constrained or isinstance(instance, GraphInstance)):
        raise InputError("placements on a graph, or with given or forbidden cells, cannot be listed up to symmetry")
    found = optimal_placements(instance, classes)
    return (placement if i else checked(instance, placement) for i, placement in enumerate(found))
