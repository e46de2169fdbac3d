"""What a command is about: BOARD PIECE PROBLEM N, or FILE PIECE PROBLEM for a drawing, or FILE PROBLEM for a graph."""

import argparse
import os
import re
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from puzzletables.core.boards import BOARDS, board_named
from puzzletables.core.diagram import read_board
from puzzletables.core.errors import InputError, spelt
from puzzletables.core.graph_files import read_graph
from puzzletables.core.own_boards import OwnBoard
from puzzletables.core.pieces import FAIRY_PIECES, PIECES
from puzzletables.core.problems import PROBLEMS
from puzzletables.core.user_files import File, read_file, within
from puzzletables.publish.language import ENGLISH, LANGUAGES


class Subject(NamedTuple):
    board: str | OwnBoard
    piece: str | None
    problem: str
    side: str | None
    """As it was typed. A board from a file has none."""
    rest: list[str]
    """The words after those."""

    @property
    def n(self) -> int | None:
        try:
            return None if self.side is None else int(self.side)
        except ValueError:
            raise InputError(f"the side must be a whole number, 1 or more, not {self.side!r:.40}") from None


def add_subject(
    command: argparse.ArgumentParser, side: str = "N", about_side: str = "the side of the board", more: str = ""
) -> None:
    """The words keep their places, so that options may stand between them. `subject_of` says which are missing."""
    boards = f"{', '.join(BOARDS)}, M rows of n cells as in 8xn, or a file with a drawing or a graph"
    pieces = f"{', '.join(PIECES | FAIRY_PIECES)}, leaper_P_Q, rider_P_Q, or a sum as in queen+knight; none for a graph"
    forms = (f"BOARD PIECE PROBLEM {side}", "DRAWING PIECE PROBLEM", "GRAPH PROBLEM")
    command.usage = "\n       ".join(f"%(prog)s {form} {more}[options]" for form in forms)
    command.add_argument("board", metavar="BOARD", help=boards)
    command.add_argument("piece", metavar="PIECE", help=pieces)
    command.add_argument("problem", metavar="PROBLEM", help=", ".join(PROBLEMS)).required = False
    command.add_argument("n", metavar=side, help=f"{about_side}; none for a file").required = False


def add_language(command: argparse.ArgumentParser) -> None:
    command.add_argument("--language", choices=LANGUAGES, type=spelt, default=ENGLISH, help="the language for print")


def _is_file(word: str) -> bool:
    """A pipe counts too."""
    return word == "-" or (os.path.exists(word) and not os.path.isdir(word))


def _looks_like_a_file(word: str) -> bool:
    return bool(re.fullmatch(r".*\w\.[a-z][a-z0-9]{1,5}|[.~]{0,2}/.*", word))


def _own_board(file: File, is_graph: bool) -> OwnBoard:
    readers = (read_board, lambda text: OwnBoard(read_graph(text)))
    with within(file.name):
        try:
            return readers[is_graph](file.text)
        except InputError as error:
            fault = error
        with suppress(InputError):
            readers[not is_graph](file.text)
            kind = "drawing, so name a piece and a problem" if is_graph else "graph, so name no piece"
            fault = InputError(f"it is a {kind}")
        raise fault


def subject_of(arguments: argparse.Namespace, has_cells: bool = False) -> Subject:
    """A board's name is taken for that of a file only if there is such a file, and no side follows."""
    first, *words = (
        word for word in (arguments.board, arguments.piece, arguments.problem, arguments.n) if word is not None
    )
    words += (arguments.cells or []) if has_cells else []
    try:
        board_named(first)
        is_named = len(words) > 2 or not _is_file(first)
    except InputError as error:
        if not (_is_file(first) or _looks_like_a_file(first)):
            raise InputError(f"{error}; nor is there a file of that name") from None
        is_named = False
    if is_named:
        if missing := ["PROBLEM", "the side", "CELLS"][len(words) - 1 : 2 + has_cells]:
            raise InputError(f"{' and '.join(missing)} must follow {words[-1]!r}")
        return Subject(first, words[0], words[1], words[2], words[3:])
    is_graph = len(words) == 1 or spelt(words[0]) in PROBLEMS
    piece, (problem, *rest) = (None, words) if is_graph else (words[0], words[1:])
    board = _own_board(read_file(first), is_graph)
    if rest and not has_cells:
        raise InputError(f"a board from a file has no side; leave out {rest[0]!r}")
    return Subject(board, piece, problem, None, rest)


def require_drawable(subject: Subject, figure: Path | None) -> None:
    """Refuse before a search what cannot be saved after it."""
    if figure:
        from puzzletables.publish.figures.single import figure_format

        if subject.piece is None:
            raise InputError("a graph has no figure; leave out --figure")
        figure_format(figure)


def cells_in(words: list[str]) -> File | list[str]:
    """CELLS as they were typed, or the file that one word names."""
    if len(words) != 1 or not (_is_file(words[0]) or _looks_like_a_file(words[0])):
        return words
    if re.fullmatch("[a-z]?[0-9]+", word := words[0]):
        raise InputError(f"{word!r} is both a file and a cell; write ./{word} for the file, or [{word}] for the cell")
    return read_file(word)
