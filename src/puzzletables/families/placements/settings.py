"""The `placements` section of the config. The limits of the solvers come from the engine's routing table."""

from collections.abc import Iterator
from itertools import product
from math import comb
from typing import Annotated, Any, Self

from pydantic import ConfigDict, Field, ModelWrapValidatorHandler, ValidationInfo, model_validator

from puzzletables.core.boards import Board, board_named
from puzzletables.core.errors import InputError
from puzzletables.core.geometry import cell_count
from puzzletables.core.pieces import Piece, piece_named
from puzzletables.core.problems import Problem, problem_named
from puzzletables.core.ranges import format_range
from puzzletables.core.settings import (
    WARY,
    Budget,
    ConflictError,
    Memory,
    NamedBoard,
    NamedPiece,
    Range,
    Section,
    conflict_at,
    entries,
    key_or_board,
    keys_since,
    number,
    within,
)
from puzzletables.engine.certificates.limits import require_certifiable
from puzzletables.engine.instance import Instance
from puzzletables.engine.routing import require_confirmable, route_for
from puzzletables.families.placements import mixed

Combination = tuple[Board, Piece, Problem]

_MOST_JOBS = 50_000  # Snakemake needs minutes and gigabytes to plan more
_MOST_COVERED_SIDE, _MOST_PIECES, _MOST_PLACEMENTS = 32, 16, 10**9  # in a case of coverage
_SIDES = 1, 2000, "no solver takes a larger board"
_SomeSides = Annotated[Range, within(*_SIDES, true_is_all=True)]


class Entry(Section):
    sides: Annotated[Range, within(*_SIDES)]
    count: _SomeSides = []
    certify: _SomeSides = []
    confirm: _SomeSides = []
    shards: Annotated[int, number(1, 4096)] = 1
    sharded: _SomeSides | None = None
    budget: Budget | None = None
    memory: Memory | None = None

    def among_sides(self, chosen: list[int]) -> list[int]:
        return sorted(set(self.sides).intersection(chosen))

    @model_validator(mode="wrap")
    @classmethod
    def _asks_only_of_its_sides(cls, raw: Any, read: ModelWrapValidatorHandler[Self], info: ValidationInfo) -> Self:
        entry = read(raw)
        if info.context == WARY and entry.sides:
            ignored = [
                f"`{key}` at {format_range(outside)}"
                for key, chosen in (("count", entry.count), ("certify", entry.certify), ("confirm", entry.confirm))
                if key in keys_since("sides", raw)
                and len(chosen) < _SIDES[1]  # `true` lists every side
                and (outside := sorted(set(chosen) - set(entry.sides)))
            ]
            if ignored:
                raise InputError(f"ignoring {' and '.join(ignored)}, outside `sides` ({format_range(entry.sides)})")
        return entry


class CoverageCase(Section):
    board: NamedBoard
    piece: NamedPiece
    sides: Annotated[Range, within(1, _MOST_COVERED_SIDE)]
    k: Annotated[Range, within(1, _MOST_PIECES)]
    above: Annotated[int, number(0, _MOST_COVERED_SIDE**2)] = 2

    @model_validator(mode="after")
    def _can_be_visited(self) -> Self:
        for n, k in product(self.sides, self.k):
            size, where = cell_count(self.board, n), f"on the {self.board} of side {n}"
            if k > size:
                raise ConflictError(f"coverage {where} needs 1 to {size} pieces, not {k}")
            if (placements := comb(size, k)) > _MOST_PLACEMENTS:
                cause = f"{k} pieces have {placements:,} placements {where}"
                raise ConflictError(f"{cause}; coverage takes at most {_MOST_PLACEMENTS:,}")
        return self


class RooksAndBishops(Section):
    sides: Annotated[Range, within(2, mixed.MAX_SIDE, "the board must fit one 64-bit mask")] = []


_ByProblem = Annotated[dict[str, Entry], entries(problem_named)]


class PlacementSettings(Section):
    """Its further keys are boards, under which entries stand by piece and by problem."""

    model_config = ConfigDict(extra="allow")
    __pydantic_extra__: dict[str, Annotated[dict[str, _ByProblem], entries(piece_named)]] = Field(init=False)

    budget: Budget = 3600
    solutions: Annotated[int, number(0, 100_000)] = 30
    coverage: Annotated[dict[str, CoverageCase], entries()] = {}
    rooks_and_bishops: RooksAndBishops = RooksAndBishops()

    @classmethod
    def key_of(cls, given: str) -> str:
        return key_or_board(given, cls.model_fields)

    def by_combination(self) -> Iterator[tuple[Combination, Entry]]:
        for board, pieces in sorted(self.__pydantic_extra__.items()):
            for piece, problems in sorted(pieces.items()):
                for problem, entry in sorted(problems.items()):
                    yield (board_named(board), piece_named(piece), problem_named(problem)), entry

    @model_validator(mode="after")
    def _suits_the_solvers(self) -> Self:
        jobs = 0
        for combination, entry in self.by_combination():
            if entry.shards > 1:
                jobs += entry.shards * len(entry.sides if entry.sharded is None else entry.among_sides(entry.sharded))
            if jobs > _MOST_JOBS:
                cause = (
                    f"that makes up to {jobs} jobs, past the limit of {_MOST_JOBS}; name the hard sides in `sharded`"
                )
                raise ConflictError(cause, *map(str, combination), "shards")
            for key, chosen in (("sides", entry.sides), ("count", entry.count), ("certify", entry.certify)):
                for n in entry.among_sides(chosen)[-1:]:
                    with conflict_at(*combination, key):
                        route_for(Instance(*combination, n), count=key == "count")
                        if key == "certify":
                            require_certifiable(Instance(*combination, n))
            for n in entry.among_sides(entry.confirm)[-1:]:
                with conflict_at(*combination, "confirm"):
                    require_confirmable(Instance(*combination, n))
        return self
