"""Sets by size. Small boards are counted again, and every board is held against what follows from its graph."""

from collections.abc import Iterator, Mapping
from functools import cache
from itertools import combinations, pairwise
from math import comb, inf

import numpy as np

from puzzletables.core.parts import Doer, in_turn, part
from puzzletables.families.placements.sequences import sequence_name
from puzzletables.families.sets.kinds import SMALL, Counted, Key, Polynomial
from puzzletables.families.sets.schema import SETS_BY_SIZE, polynomials_of, rows_of
from puzzletables.families.sets.sequences import COEFFICIENTS, sum_sequence, sums_in, terms_of
from puzzletables.verify.geometry.board import cells, landings, lines
from puzzletables.verify.geometry.definitions import BOARDS, PIECES, named
from puzzletables.verify.tables.rows import Recomputed, Row, Tables, Terms, against, instance_of, judge, sides_of
from puzzletables.verify.tables.unchecked import Finding, Gap

_TABLE = SETS_BY_SIZE.name
_MOST_RECOUNTED, _MOST_CELLS = 21, 2000
_KINDS = {
    "independent": lambda pieces, attacked, board: pieces & attacked == 0,
    "maximal_independent": lambda pieces, attacked, board: pieces ^ attacked == board,
    "dominating": lambda pieces, attacked, board: pieces | attacked == board,
    "total_dominating": lambda pieces, attacked, board: attacked == board,
}
"""The definitions, for masks of cells or arrays of them."""
_WITHIN = {"maximal_independent": ("independent", "dominating"), "total_dominating": ("dominating",)}
_OPTIMA = {
    "independent": {"independence": max},
    "maximal_independent": {"independence": max, "independent_domination": min},
    "dominating": {"domination": min},
    "total_dominating": {"total_domination": min},
}
"""The problems of `placements` whose optimal placements are the largest or the smallest sets of a kind."""


@cache
def _attacks(board_name: str, piece_name: str, n: int) -> list[int]:
    board, piece = BOARDS[board_name], PIECES[piece_name]
    on = {cell: set(lines(board, piece, n, cell)) for cell in cells(board, n)}
    leaps = {cell: set(landings(board, piece, n, cell)) for cell in on}
    return [
        sum(1 << at for at, other in enumerate(on) if other != cell and (other in leaps[cell] or on[cell] & on[other]))
        for cell in on
    ]


@cache
def _recount(board: str, piece: str, kind: str, n: int) -> Polynomial:
    attacked = np.zeros(1, np.int32)
    for mask in _attacks(board, piece, n):
        attacked = np.append(attacked, attacked | mask)
    pieces = np.arange(len(attacked), dtype=np.int32)
    return np.bincount(np.bitwise_count(pieces[_KINDS[kind](pieces, attacked, len(pieces) - 1)]), minlength=1).tolist()


def _row_faults(row: Row) -> Iterator[str]:
    size = named(BOARDS, row["board"]).size(row["n"])
    named(PIECES, row["piece"]), named(_KINDS, row["kind"])
    if row["n"] < 1 or not 0 <= row["k"] <= size <= _MOST_CELLS:
        yield "there is no such board, or no room for k pieces on it"
    elif not 0 <= int(row["count"]) <= comb(size, row["k"]):
        yield f"the board has only {comb(size, row['k'])} sets of that size"


def _known_counts(kind: str, attacks: list[int]) -> Iterator[tuple[int, int]]:
    """Sizes, each with its count: up to two pieces, three independent ones, and the sets that leave few cells free."""
    size, board = len(attacks), (1 << len(attacks)) - 1
    singles = [(1 << cell, mask) for cell, mask in enumerate(attacks)]
    pairs = [(one | other, its | theirs) for (one, its), (other, theirs) in combinations(singles, 2)]
    for k, sets in enumerate(([(0, 0)], singles, pairs)):
        yield k, sum(_KINDS[kind](*one, board) for one in sets)
    if kind == "independent":
        yield 3, sum((board & ~(pair | its)).bit_count() for pair, its in pairs if not pair & its) // 3
    elif kind != "maximal_independent":  # the free cells must not hold all the dominators of any cell
        dominators = {mask | cell * (kind == "dominating") for cell, mask in singles}
        fewest = min(map(int.bit_count, dominators))
        yield from ((size - free, comb(size, free)) for free in range(fewest))
        yield size - fewest, comb(size, fewest) - sum(mask.bit_count() == fewest for mask in dominators)


def _known(board: str, piece: str, kind: str, n: int) -> list[tuple[int, int]]:
    return list(_known_counts(kind, _attacks(board, piece, n)))


def _identity_faults(key: Key, polynomials: Mapping[Key, Polynomial], known: list[tuple[int, int]]) -> Iterator[str]:
    board, piece, kind, n = key
    size = BOARDS[board].size(n)
    counts = [*polynomials[key], *[0] * (size + 3)]
    yield from (f"k = {k} must have {count}" for k, count in known if counts[k] != count)
    if kind == "dominating" and sum(counts) % 2 == 0:
        yield "every graph has an odd number of dominating sets"
    # Subsets of independent sets are independent, and supersets of dominating ones dominate.
    growth = [larger * (k + 1) - smaller * (size - k) for k, (smaller, larger) in enumerate(pairwise(counts))]
    if max(growth) > 0 if kind == "independent" else kind != "maximal_independent" and min(growth) < 0:
        yield "its share of all sets moves the wrong way with k"
    for wider in _WITHIN.get(kind, ()):
        if (others := polynomials.get((board, piece, wider, n))) is not None:
            if any(count > sum(others[k : k + 1]) for k, count in enumerate(counts)):
                yield f"some size has more of them than {wider} sets"
            if wider == "independent" and others[len(polynomials[key]) - 1 :] != polynomials[key][-1:]:
                yield "the largest ones are not the largest independent sets"


def _optimum_faults(key: Key, counts: Polynomial, placements: Mapping[tuple, Row], terms: Terms) -> Iterator[str]:
    board, piece, kind, n = key
    for problem, best in _OPTIMA[kind].items():
        if row := placements.get((board, piece, problem, n)):
            k = best((k for k, count in enumerate(counts) if count), default=None)
            total = terms.get((sequence_name(board, piece, problem, "total"), n), row["total"])
            fits = not row["witness"] if k is None else (row["lower"] or 0) <= k <= (row["upper"] or k)
            if not fits or total not in (None, counts[k or 0]):
                yield f"it has {counts[k or 0]} optimal sets, of size {k}, which the {problem} in placements has not"


def _sum_faults(key: Key, sums: Mapping[Key, int], placements: Mapping[tuple, Row]) -> Iterator[str]:
    """Of a sum that has no rows by size."""
    board, piece, kind, n = key
    if (size := BOARDS[board].size(n)) <= SMALL:
        yield "a board so small must be counted by size"
    if sums[key] < 0 or (sums[key] - 1).bit_length() > size:
        yield f"the board has only 2^{size} sets"
    if kind == "dominating" and sums[key] % 2 == 0:
        yield "every graph has an odd number of dominating sets"
    for narrower, wider in ((one, other) for one in _WITHIN for other in _WITHIN[one] if kind in (one, other)):
        if sums.get((board, piece, narrower, n), 0) > sums.get((board, piece, wider, n), inf):
            yield f"there are more {narrower} sets than {wider} sets"
    for problem in _OPTIMA[kind]:
        if (placements.get((board, piece, problem, n), {}).get("total") or 0) > sums[key]:
            yield f"the {problem} in placements has more optimal sets"


def findings(tables: Tables, terms: Terms, recorded: Mapping[Key, Counted], do: Doer = in_turn) -> Iterator[Finding]:
    rows = tables[_TABLE]
    if malformed := list(judge(_TABLE, rows, _row_faults)):
        yield from malformed
        return
    stored, placements = polynomials_of(rows), {instance_of(row): row for row in tables["placements"]}
    recounted = [key for key in stored if BOARDS[key[0]].size(key[3]) <= _MOST_RECOUNTED]
    small = dict(zip(recounted, do([part(_recount, *key) for key in recounted]), strict=True))
    yield from against(_TABLE, rows, rows_of(stored | small))
    yield from (Recomputed((sum_sequence(*key[:3]).name, key[3]), sum(counts)) for key, counts in small.items())
    for (key, counts), known in zip(stored.items(), do([part(_known, *key) for key in stored]), strict=True):
        faults = [*_identity_faults(key, stored, known), *_optimum_faults(key, counts, placements, terms)]
        faults += ["the records have other counts"] * (recorded.get(key, counts) not in (counts, sum(counts)))
        yield from ("{} [board={}, piece={}, kind={}, n={}]: {}".format(_TABLE, *key, fault) for fault in faults)
    sums = sums_in(terms)
    for key in (alone := sorted(sums.keys() - stored.keys())):
        where = f"sequences [name={sum_sequence(*key[:3]).name}, n={key[3]}]"
        yield from (f"{where}: {fault}" for fault in _sum_faults(key, sums, placements))
    why = "sums of sets with no rows by size; they are held only against their parity, each other and `placements`"
    yield Gap("sequences", ("value",), why, [{"name": sum_sequence(*key[:3]).name, "n": key[3]} for key in alone])
    read, read_again = terms_of(stored), terms_of(small)
    for sequence in COEFFICIENTS:
        if {n: terms[sequence.name, n] for n in sides_of(terms, sequence.name)} != read.get(sequence, {}):
            yield f"sequences [name={sequence.name}]: its terms are not those of {_TABLE}"
        yield from (Recomputed((sequence.name, n), term) for n, term in read_again.get(sequence, {}).items())
    large = [row for row in rows if (row["board"], row["piece"], row["kind"], row["n"]) not in small]
    why = "too large to count again; they are held against their sum, their graph, each other and `placements`"
    yield Gap(_TABLE, ("k", "count"), why, large)
