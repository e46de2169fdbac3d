"""Judges of what Penszko says about pieces and their placements, and of his tasks that ask for one."""

from collections import defaultdict
from collections.abc import Sequence

from puzzletables.core.boards import TRIANGLE, Board, Cell, board_named, coordinates
from puzzletables.core.geometry import cells, on_board, ray
from puzzletables.core.pieces import BISHOP, QUEEN, ROOK, Piece, piece_named, steps
from puzzletables.core.problems import problem_named
from puzzletables.publish.audit.verdicts import (
    NotComputed,
    Ruling,
    Run,
    counted,
    exceptions,
    holds_if,
    in_classes,
    listed,
    require,
    spans,
)
from puzzletables.publish.positions import cells_of, targets, uncovered
from puzzletables.verify.tables.rows import Row


def _fits(board: Board, n: int, placed: Sequence[Cell], size: int) -> bool:
    """Whether these are `size` distinct cells of the board."""
    return len(placed) == len({cell for cell in placed if on_board(board, n, cell)}) == size


def _is_independent(board: Board, piece: Piece, n: int, placed: Sequence[Cell]) -> bool:
    return targets(board, piece, n, placed).isdisjoint(placed)


def optima(run: Run, case: str, column: str = "value") -> dict[int, int]:
    """The closed rows of a case, which is written like `triangle rook domination`."""
    board, piece, problem = case.split()
    return run.by_n("placements", column, board=board, piece=piece, problem=problem)


def optimum(run: Run, case: str, n: int, *needed: str) -> Row:
    """One row, which must be closed and have the needed columns."""
    board, piece, problem = case.split()
    row = run.row("placements", board=board, piece=piece, problem=problem, n=n)
    for column in ("value", *needed):
        if row[column] is None:
            raise NotComputed(f"the {column.replace('classes', 'count up to symmetry')} of {case} at n = {n}")
    return row


def values(run: Run, case: str, sides: Sequence[int], terms: Sequence[int]) -> Ruling:
    computed = optima(run, case)
    differing = exceptions(dict(zip(sides, terms, strict=True)), computed, case)
    shown = differing or sides
    return Ruling(holds_if(not differing), f"{listed(computed[n] for n in shown)} at n = {spans(shown)}.")


def value_and_classes(run: Run, case: str, n: int, value: int, classes: int) -> Ruling:
    row = optimum(run, case, n, "total", "classes")
    computed = f"{counted(row['value'], row['piece'])}, with {in_classes(row['total'], row['classes'])}."
    return Ruling(holds_if((row["value"], row["classes"]) == (value, classes)), computed)


def enough(run: Run, case: str, n: int, pieces: int) -> Ruling:
    """That so many pieces suffice is qualified if fewer do."""
    row = optimum(run, case, n)
    ways = "" if row["total"] is None else f", with {in_classes(row['total'], row['classes'])}"
    computed = f"The least number is {row['value']}{ways}: {listed(cells_of(row['witness']))}."
    if row["value"] < pieces:
        return Ruling("qualified", computed, "True, and the article does not call it the least; but fewer do.")
    return Ruling(holds_if(row["value"] == pieces), computed)


def n_queens(run: Run, first: int, last: int) -> Ruling:
    case, sides = "square queen independence", range(first, last + 1)
    most, classes = optima(run, case), optima(run, case, "classes")
    require(most, range(2, last + 1), case)
    require(classes, sides, f"the placements of {case} up to symmetry")
    solvable = [n for n in range(2, last + 1) if most[n] == n]
    counts = listed(classes[n] if n in solvable else 0 for n in sides)
    computed = f"Of the sides 2–{last}, n queens fit at {spans(solvable)}. "
    computed += f"For n = {spans(sides)} there are {counts} placements up to symmetry."
    return Ruling(holds_if(solvable == list(sides)), computed)


def least_uncovered(run: Run, board: str, piece: str, n: int, k: int, cells: int, classes: int) -> Ruling:
    rows = run.rows("coverage", board=board, piece=piece, n=n, k=k)
    best = min(rows, key=lambda row: row["uncovered"])
    computed = f"At least {counted(best['uncovered'], 'cell')}, with {in_classes(best['total'], best['classes'])}."
    return Ruling(holds_if((best["uncovered"], best["classes"]) == (cells, classes)), computed)


def leave_exactly(run: Run, board: str, piece: str, n: int, k: int, cells: int) -> Ruling:
    case = {"board": board, "piece": piece, "n": n, "k": k}
    fewer = [row for row in run.rows("coverage", **case) if row["uncovered"] <= cells]
    if not fewer or not (row := run.row("coverage", **case, uncovered=cells))["total"]:
        return Ruling("wrong", f"No placement leaves exactly {counted(cells, 'cell')}.")
    witness = cells_of(row["witness"])
    left = uncovered(board_named(board), n, {piece_named(piece): witness})
    computed = (
        f"{in_classes(row['total'], row['classes'])}; for example {listed(witness)}, which leaves {listed(left)}."
    )
    note = " ".join(
        f"Another {in_classes(other['total'], other['classes'])} leave {other['uncovered'] or 'none'}."
        for other in fewer
        if other["uncovered"] < cells
    )
    sound = _fits(board_named(board), n, witness, k) and len(left) == cells
    return Ruling(holds_if(sound, "not_reproduced"), computed, note)


def rooks_and_bishops(run: Run, n: int) -> Ruling:
    row = run.row("rooks_and_bishops", n=n)
    if row["k"] is None:
        return Ruling("wrong", "No such placement exists.")
    army = {ROOK: cells_of(row["rooks"]), BISHOP: cells_of(row["bishops"])}
    lawful = all(
        _fits(TRIANGLE, n, cells, row["k"]) and _is_independent(TRIANGLE, piece, n, cells)
        for piece, cells in army.items()
    )
    computed = (
        f"{row['k']} of each, with {in_classes(row['total'], row['classes'])}; "
        f"for example rooks on {listed(army[ROOK])} and bishops on {listed(army[BISHOP])}."
    )
    note = f"Rays pass through pieces here. If a piece stops a ray, {row['total_blocked']:,} of these still dominate."
    return Ruling(holds_if(lawful and not uncovered(TRIANGLE, n, army), "not_reproduced"), computed, note)


def best_placement(run: Run, case: str, n: int) -> Ruling:
    row = optimum(run, case, n)
    witness = cells_of(row["witness"])
    ways = "" if row["total"] is None else f", with {in_classes(row['total'], row['classes'])}"
    board, piece, problem = board_named(row["board"]), piece_named(row["piece"]), problem_named(row["problem"])
    sound = (
        _fits(board, n, witness, row["value"])
        and (not problem.independent or _is_independent(board, piece, n, witness))
        and (not problem.dominating or not uncovered(board, n, {piece: witness}))
    )
    computed = f"{counted(row['value'], row['piece'])}{ways}; for example {listed(witness)}."
    return Ruling(holds_if(sound, "not_reproduced"), computed)


def queen_directions(_: Run, n: int, corner: int, edge: int, elsewhere: int) -> Ruling:
    """A direction counts if it has a cell. The claim is qualified if it is the most for each kind of cell."""
    found = defaultdict(set)
    for cell in cells(TRIANGLE, n):
        directions = sum(any(ray(TRIANGLE, n, cell, step)) for step in steps(QUEEN, TRIANGLE.lattice, slides=True))
        found[min(coordinates(n, cell)), coordinates(n, cell).count(0) == 2].add(directions)

    deeper = set().union(*(counts for (depth, _corner), counts in found.items() if depth > 1))
    places = {
        "in a corner": (found[0, True], corner),
        "on an edge": (found[0, False], edge),
        "in the next ring": (found[1, False], elsewhere),
        "further in": (deeper, elsewhere),
    }
    wording = (f"{' or '.join(map(str, sorted(counts)))} {place}" for place, (counts, _stated) in places.items())
    computed = f"On side {n}: {', '.join(wording)}."
    if all(counts == {stated} for counts, stated in places.values()):
        return Ruling("holds", computed)
    if (max(found[0, True]), max(found[0, False]), max(deeper)) == (corner, edge, elsewhere):
        return Ruling("qualified", computed, "Near the rim, the first step of some diagonals is already off the board.")
    return Ruling("wrong", computed)
