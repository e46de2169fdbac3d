"""The sequences of first moves, and the boards and numbers of marked cells that the family supports."""

from collections.abc import Iterator

from puzzletables.core.boards import HEXAGON, SQUARE, TRIANGLE, Board
from puzzletables.core.sequence import Sequence, Source

BOARDS = (SQUARE, TRIANGLE, HEXAGON)
MOST_MARKED = 64

DIFFERENCES = Sequence(
    "first_moves_triangle_differences", "How many more first moves the triangle has at side n + 1 than at side n"
)
QUEEN_REACH = Sequence("queen_reach_square", "The most cells that one queen occupies or attacks on the square")


def first_moves(board: Board) -> Sequence:
    source = Source("first_moves", "classes", {"board": board.name})
    return Sequence(f"first_moves_{board}", f"Cells of the {board.title}, up to symmetry", source)


def openings(board: Board, k: int) -> tuple[Sequence, Sequence]:
    """The classes, and the total."""
    name, title = f"openings_{k}_{board}", f"Sets of {k} cells of the {board.title}"
    where: dict[str, str | int] = {"board": board.name, "k": k}
    return (
        Sequence(name, f"{title}, up to symmetry", Source("openings", "classes", where)),
        Sequence(f"{name}_total", title, Source("openings", "total", where)),
    )


def openings_table(board: Board) -> Sequence:
    title = f"Sets of k cells of the {board}, up to symmetry: k from 0 to all cells, for each side in turn"
    return Sequence(f"openings_table_{board}", title)


def declared() -> Iterator[Sequence]:
    yield from (DIFFERENCES, QUEEN_REACH)
    for board in BOARDS:
        yield from (first_moves(board), openings_table(board))
        for k in range(1, MOST_MARKED + 1):
            yield from openings(board, k)
