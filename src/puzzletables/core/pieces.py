"""The table of pieces. A piece is a few moves, and every move can be reversed."""

import re
from dataclasses import dataclass, field
from functools import cache

from puzzletables.core.errors import InputError, choose, spelt
from puzzletables.core.lattices import SQUARES, Lattice, Step

LONGEST_LEAP = 99
MOST_PARTS = 8


@dataclass(frozen=True)
class Move:
    """A leap of p cells along one line and q along the next, in every direction."""

    p: int
    q: int
    slides: bool = False
    """Whether it repeats along a ray. Rays pass through pieces."""
    only_on: Lattice | None = None


@dataclass(frozen=True, eq=False)
class Piece:
    name: str
    moves: tuple[Move, ...] = field(repr=False)
    letter: str = field(repr=False)
    glyph: str = field(repr=False)
    """What stands for it in a figure, where `letter` does in text."""
    plural: str = field(default="", repr=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "plural", self.plural or f"{self.name}s")

    def __str__(self) -> str:
        return self.name


ROOK = Piece("rook", (Move(0, 1, slides=True),), "R", "♜")
BISHOP = Piece("bishop", (Move(1, 1, slides=True),), "B", "♝")
QUEEN = Piece("queen", ROOK.moves + BISHOP.moves, "Q", "♛")
KING = Piece("king", (Move(0, 1), Move(1, 1, only_on=SQUARES)), "K", "♚")
KNIGHT = Piece("knight", (Move(1, 2),), "N", "♞")

PIECES = {piece.name: piece for piece in (ROOK, BISHOP, QUEEN, KING, KNIGHT)}


@cache
def _leaper(p: int, q: int) -> Piece:
    return Piece(f"leaper_{p}_{q}", (Move(min(p, q), max(p, q)),), "L", "L", f"({p},{q})-leapers")


@cache
def _sum(*parts: Piece) -> Piece:
    moves = tuple(dict.fromkeys(move for part in parts for move in part.moves))
    name = "+".join(map(str, parts))
    return Piece(name, moves, "S", "★", f"{name} pieces")


def _part(name: str) -> Piece:
    if not name.startswith("leaper"):
        return PIECES[choose("piece", name, PIECES, "leaper_P_Q, or a sum such as queen+knight")]
    found = re.fullmatch(r"leaper_(0|[1-9][0-9]{0,8})_(0|[1-9][0-9]{0,8})", name)
    if not found or not 0 < max(int(found[1]), int(found[2])) <= LONGEST_LEAP:
        raise InputError(
            f"unknown piece {name!r}: a leaper is written like leaper_1_3, "
            f"with two numbers from 0 to {LONGEST_LEAP} that are not both 0"
        )
    return _leaper(int(found[1]), int(found[2]))


def piece_named(name: object) -> Piece:
    """One of `PIECES`, a leaper such as `leaper_1_3`, or a sum of those such as `queen+knight`."""
    parts = [spelt(part) for part in str(name).split("+")]
    if len(parts) == 1:
        return _part(parts[0])
    if not all(parts) or len(parts) > MOST_PARTS:
        raise InputError(f"unknown piece {name!r}: a sum joins 2 to {MOST_PARTS} pieces, as in queen+knight")
    return _sum(*map(_part, parts))


def steps(piece: Piece, lattice: Lattice, slides: bool) -> list[Step]:
    """The steps that the piece repeats along rays, or those that it takes once. They are sorted."""
    moves = (move for move in piece.moves if move.slides == slides and move.only_on in (None, lattice))
    return sorted({step for move in moves for step in lattice.steps(move.p, move.q)})
