"""A placement as text for the terminal."""

from collections.abc import Mapping, Sequence
from itertools import chain

from puzzletables.core.boards import Board, Cell
from puzzletables.core.diagram import ATTACKED, EMPTY, HOLE, UNCOVERED, UNLINKED
from puzzletables.core.geometry import cell_count, cells
from puzzletables.core.pieces import piece_named
from puzzletables.core.problems import problem_named
from puzzletables.engine.rows import DrawnRow, PlacementRow, board_of
from puzzletables.publish.positions import indents
from puzzletables.publish.puzzles import Puzzle
from puzzletables.verify.judging import Judgement

_MOST_NAMED = 20
_LARGEST_DRAWN = 100


def draw_marks(board: Board, n: int, marks: Mapping[Cell, str]) -> str:
    """A cell is two characters wide, and a dot unless it has a mark."""
    marks = {**dict.fromkeys(board.holes, HOLE), **marks}
    return "\n".join(
        " " * round(2 * indent) + " ".join(marks.get((r, c), EMPTY) for c in range(len(held)))
        for r, (indent, held) in enumerate(zip(indents(board, n), board.rows(n), strict=True))
    )


def heading(board: str, piece: str | None, problem: str, n: int | None) -> str:
    return " ".join(filter(None, (board, piece, problem))) + f", n = {n}" * bool(n)


def draw_board(row: PlacementRow) -> str:
    """A graph has no drawing, so its witness is listed."""
    if row.piece is None:
        return " ".join(map(str, row.witness))
    return draw_marks(board_of(row), row.n or 0, dict.fromkeys(row.witness, piece_named(row.piece).letter))


def describe(row: PlacementRow) -> str:
    if row.total == 0:
        return f"{heading(row.board, row.piece, row.problem, row.n)}: {row.method}"
    value = row.value if row.value is not None else f"between {row.lower} and {row.upper}"
    lines = [f"{heading(row.board, row.piece, row.problem, row.n)}: {value}"]
    if isinstance(row, DrawnRow):  # a row of hexagons that is not shifted reads as squares
        lines.append(f"cells: {cell_count(row.drawn, 0)} {row.drawn.lattice.name}")
    if row.total is not None:
        lines.append(f"placements: {row.total}" + f"; up to symmetry: {row.classes}" * (row.classes is not None))
    return "\n".join([*lines, f"method: {row.method}", "", draw_board(row)])


def describe_puzzle(puzzle: Puzzle) -> str:
    n = puzzle.n or 0
    at, letter = dict(enumerate(cells(puzzle.shape, n), start=1)), piece_named(puzzle.piece).letter
    question, answer = (
        draw_marks(puzzle.shape, n, {at[i]: letter for i in one}) for one in (puzzle.given, puzzle.solution)
    )
    title = f"{heading(puzzle.board, puzzle.piece, puzzle.problem, n)}, seed {puzzle.seed}"
    return "\n\n".join([f"{title}\n{puzzle.task}", puzzle.clues, question, puzzle.answer, answer])


def pieces_and_faults(
    judged: Judgement, board: Board
) -> tuple[list[Cell], list[Cell], list[tuple[Cell, Cell]], list[Cell]]:
    """The pieces; then, where the problem forbids them, the uncovered cells, attacking pairs and unlinked pieces."""
    at, problem = dict(enumerate(cells(board, judged.n or 0), start=1)), problem_named(judged.problem)
    return (
        [at[number] for number in judged.cells],
        [at[number] for number in judged.uncovered if problem.dominating],
        [(at[one], at[other]) for one, other in judged.attacks if problem.independent],
        [at[number] for number in judged.unlinked if problem.connected],
    )


def _draw_judged(judged: Judgement, board: Board) -> str:
    if (n := judged.n or 0) > _LARGEST_DRAWN:
        return "The board is too wide for a terminal; --figure FILE draws it."
    pieces, uncovered, attacks, unlinked = pieces_and_faults(judged, board)
    marks = dict.fromkeys(pieces, piece_named(judged.piece).letter) | dict.fromkeys(unlinked, UNLINKED)
    marks |= dict.fromkeys(uncovered, UNCOVERED) | dict.fromkeys(chain(*attacks), ATTACKED)
    legend = f"\n{UNCOVERED} an uncovered cell" * bool(uncovered)
    legend += f"\n{ATTACKED} a {judged.piece} that another attacks" * bool(attacks)
    legend += f"\n{UNLINKED} a {judged.piece} that no chain of attacks links to the first" * bool(unlinked)
    return draw_marks(board, n, marks) + (legend and f"\n{legend}")


def _first_few(items: Sequence[object]) -> str:
    more = len(items) - _MOST_NAMED
    return ", ".join(map(str, items[:_MOST_NAMED])) + f" and {more} more, which --json lists" * (more > 0)


def describe_judgement(judged: Judgement, board: Board) -> str:
    size, pairs = len(judged.cells), [f"{one}-{other}" for one, other in judged.attacks]
    verdict = "valid" if judged.valid else "not valid"
    optimal = {True: "It is optimal", False: "It is not optimal", None: "Whether it is optimal is unknown"}
    lines = [
        f"{heading(judged.board, judged.piece, judged.problem, judged.n)}, {size} piece{'s' * (size != 1)}: {verdict}",
        "It dominates." if judged.dominates else f"It does not dominate. Uncovered: {_first_few(judged.uncovered)}.",
        "It is independent." if judged.independent else f"It is not independent. Attacks: {_first_few(pairs)}.",
        *[f"It is {'not ' * (not judged.connected)}connected."] * problem_named(judged.problem).connected,
        f"{optimal[judged.optimal]}: {judged.reason}.",
        *[f"{judged.hint}."] * bool(judged.hint),
    ]
    return "\n".join(lines if board.edges else [*lines, "", _draw_judged(judged, board)])
