"""`coverage`, `rooks_and_bishops` and the small boards of `placements`, counted again by looking at every placement.

Cells are numbered row by row. A placement is a row of rising numbers, and a set of cells a mask of 64-bit words.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache, lru_cache, reduce
from itertools import chain, combinations, count
from math import comb

import numpy as np

from puzzletables.core.parts import Doer, in_turn, part
from puzzletables.families.placements.schema import has_no_placement
from puzzletables.families.placements.sequences import sequence_name
from puzzletables.verify.geometry.board import Board, Piece, cells, lines
from puzzletables.verify.geometry.definitions import BOARDS, PIECES, PROBLEMS, TRIANGLE, named
from puzzletables.verify.geometry.positions import Position
from puzzletables.verify.tables.rows import Recomputed, Row, Tables, against, defined, instance_of
from puzzletables.verify.tables.unchecked import ROWS, Finding, Gap

_MOST_WORK = 6_000_000  # placements × words of a mask
_LARGEST_MIXED_SIDE = 10  # one word
_MOST_CELLS = 21  # of a board whose optimum is found again
(_DOMINATING,), (_INDEPENDENT,) = PROBLEMS["domination"].conditions, PROBLEMS["independence"].conditions
(_, _ATTACKED), (_, _LINKED) = PROBLEMS["total_domination"].conditions, PROBLEMS["connected_domination"].conditions


@lru_cache(maxsize=32)
def _reach(board: Board, piece: Piece, n: int) -> np.ndarray:
    """Whether a piece on each cell occupies or attacks each cell."""
    every = cells(board, n)
    alone = (Position(board, piece, n, [cell]) for cell in every)
    return np.array([[bool(one.dominators(cell)) for cell in every] for one in alone])


def _masks(sets: np.ndarray) -> np.ndarray:
    return np.packbits(np.pad(sets, ((0, 0), (0, -sets.shape[1] % 64))), axis=1, bitorder="little").view("<u8")


def _unions(masks: np.ndarray, placements: np.ndarray) -> np.ndarray:
    union = np.zeros((len(placements), masks.shape[1]), np.uint64)
    for pieces in placements.T:
        union |= masks.take(pieces, axis=0)
    return union


def _one_more(clashes: np.ndarray, placements: np.ndarray) -> np.ndarray:
    """Each placement with each later cell that clashes with none of its own."""
    rows, added = np.nonzero(~(clashes | np.tri(len(clashes), dtype=bool))[placements].any(axis=1))
    return np.column_stack([placements[rows], added.astype(np.int16)])


def _placements(clashes: np.ndarray, k: int) -> np.ndarray:
    return reduce(lambda found, _: _one_more(clashes, found), range(k), np.zeros((1, 0), np.int16))


def _counts(board: Board, n: int, *kinds: np.ndarray) -> Row:
    """The classes by Burnside's lemma. Each kind of piece has its own array, with a row for each placement."""
    number = {cell: at for at, cell in enumerate(cells(board, n))}
    moves = np.array([[number[image] for image in board.images(n, *cell)] for cell in number], np.int16).T
    kept = 0
    for move in moves:
        same = np.arange(len(kinds[0]))
        for kind in kinds:
            same = same[(np.sort(move[kind[same]]) == kind[same]).all(axis=1)]
        kept += len(same)
    return {"total": len(kinds[0]), "classes": kept // len(moves)}


@cache
def _coverage(board: Board, piece: Piece, n: int, k: int, rows: int) -> list[Row]:
    reach = _reach(board, piece, n)
    placements = _placements(np.zeros_like(reach), k)
    left = len(reach) - sum(np.bitwise_count(word).astype(np.int16) for word in _unions(_masks(reach), placements).T)
    least, case = int(np.min(left)), {"board": board.name, "piece": piece.name, "n": n, "k": k}
    return [
        case | {"uncovered": uncovered} | _counts(board, n, placements[left == uncovered])
        for uncovered in range(least, least + rows)
    ]


def _linked(reach: np.ndarray, placements: np.ndarray) -> np.ndarray:
    """Whether attacks lead from each placement's first piece to all its others."""
    attacks = reach[placements[:, :, None], placements[:, None, :]]
    group = attacks[:, 0]
    for _ in placements.T:
        group = (attacks & group[:, None, :]).any(axis=2)
    return group.all(axis=1)


@cache
def _optimum(board_name: str, piece_name: str, problem_name: str, n: int) -> Row:
    """For a problem with no other conditions than the four above, on a board that has a placement."""
    board, problem = BOARDS[board_name], PROBLEMS[problem_name]
    reach, best = _reach(board, PIECES[piece_name], n), None
    clashes = reach if _INDEPENDENT in problem.conditions else np.zeros_like(reach)
    masks = _masks(reach & ~np.eye(len(reach), dtype=bool) if _ATTACKED in problem.conditions else reach)
    found = np.zeros((1, 0), np.int16)
    while len(found := _one_more(clashes, found)):
        dominating = found[_unions(masks, found)[:, 0] == 2 ** len(reach) - 1]
        if len(dominating := dominating[_linked(reach, dominating)] if _LINKED in problem.conditions else dominating):
            best = dominating  # so is each largest independent placement
            if not problem.maximising:
                break
    return {"value": None} if best is None else {"value": best.shape[1], **_counts(board, n, best)}


def _small_boards(rows: list[Row], do: Doer) -> Iterator[Finding]:
    small = []
    for row in rows:
        board, _, problem, n = defined(row)
        is_known = {*problem.conditions} <= {_DOMINATING, _INDEPENDENT, _ATTACKED, _LINKED}
        if has_no_placement(row):  # which `placements.row_faults` proves
            yield from (Recomputed((sequence_name(*instance_of(row)[:3], one), n), 0) for one in ("total", "classes"))
        elif 0 < board.size(n) <= _MOST_CELLS and row["value"] and is_known:
            small.append(row)
    for row, found in zip(small, do([part(_optimum, *instance_of(row)) for row in small]), strict=True):
        for column, value in found.items():
            if row[column] is not None:
                yield Recomputed((sequence_name(*instance_of(row)[:3], column), row["n"]), value)


def _still_dominating(n: int, rooks: np.ndarray, bishops: np.ndarray) -> int:
    """How many of these placements dominate if a piece stops a ray."""
    every = cells(TRIANGLE, n)
    shadows = {}
    for name in ("rook", "bishop"):
        on = [set(lines(TRIANGLE, PIECES[name], n, cell)) for cell in every]
        hidden = np.zeros((len(every), len(every), len(every)), bool)
        for first, middle, last in combinations(range(len(every)), 3):  # along a line, the numbers rise or fall
            hidden[first, middle, last] = hidden[last, middle, first] = bool(on[first] & on[middle] & on[last])
        shadows[name] = _masks(hidden.reshape(-1, len(every))).reshape(len(every), -1)
    covered = np.zeros(len(rooks), np.uint64)
    for name, placements in (("rook", rooks), ("bishop", bishops)):
        reach = _masks(_reach(TRIANGLE, PIECES[name], n))[:, 0]
        for piece in placements.T:
            seen = reach[piece]
            for other in (*rooks.T, *bishops.T):
                seen &= ~shadows[name][piece, other]
            covered |= seen
    return int((covered == 2 ** len(every) - 1).sum())


@cache
def _mixed(n: int) -> Row:
    size = TRIANGLE.size(n)
    itself, reaches = _masks(np.eye(size, dtype=bool)), [_reach(TRIANGLE, PIECES[one], n) for one in ("rook", "bishop")]
    for k in count(1):
        kinds = rooks, bishops = [_placements(reach, k) for reach in reaches]
        if not len(rooks):
            break
        held = [_unions(itself, kind)[:, 0] for kind in kinds]
        left = [
            _unions(_masks(reach), kind)[:, 0] ^ np.uint64(2**size - 1)
            for reach, kind in zip(reaches, kinds, strict=True)
        ]
        partners = [np.flatnonzero((one & left[1]) == 0) for one in left[0]]
        r, b = np.repeat(np.arange(len(rooks)), list(map(len, partners))), np.concatenate(partners)
        if (apart := (held[0][r] & held[1][b]) == 0).any():
            found = rooks[r[apart]], bishops[b[apart]]
            return {"n": n, "k": k, **_counts(TRIANGLE, n, *found), "total_blocked": _still_dominating(n, *found)}
    return {"n": n, "k": None}


def _coverage_failures(rows: list[Row]) -> list[str]:
    board, piece, n, k = (rows[0][column] for column in ("board", "piece", "n", "k"))
    return list(against("coverage", rows, _coverage(named(BOARDS, board), named(PIECES, piece), n, k, len(rows))))


def findings(tables: Tables, do: Doer = in_turn) -> Iterator[Finding]:
    yield from _small_boards(tables["placements"], do)
    cases, beyond, within = defaultdict(list), [], []
    for row in tables["coverage"]:
        cases[row["board"], row["piece"], row["n"], row["k"]].append(row)
    for (name, _, n, k), rows in cases.items():
        size = named(BOARDS, name).size(n)
        if max(size * size, comb(size, min(k, size // 2)) * -(-size // 64)) > _MOST_WORK:
            beyond += rows
        else:
            within.append(part(_coverage_failures, rows))
    yield from chain(*do(within))
    yield Gap("coverage", ("uncovered", "total", "classes", ROWS), "too many placements to count again", beyond)

    mixed = [row for row in tables["rooks_and_bishops"] if 1 <= row["n"] <= _LARGEST_MIXED_SIDE]
    for row in (row for row in tables["rooks_and_bishops"] if row not in mixed):
        yield f"rooks_and_bishops [n={row['n']}]: the side is not from 1 to {_LARGEST_MIXED_SIDE}"
    for row, right in zip(mixed, do([part(_mixed, row["n"]) for row in mixed]), strict=True):
        yield from against("rooks_and_bishops", [row], [right])
        yield Recomputed(("rooks_and_bishops", row["n"]), right["k"])
