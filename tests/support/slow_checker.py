"""A second checker of certificates, written from docs/methods/certificates.md alone. It shares no code with ours.

It knows nothing of the first checker's limits, and trusts the first line to be well formed.
"""

import re
import string
from functools import cache
from itertools import combinations, permutations, product

import brute_force

LETTERS = string.ascii_uppercase + string.ascii_lowercase


class RefusedError(Exception):
    pass


def require(condition):
    if not condition:
        raise RefusedError


def _equations(board, piece, n, cell):
    r, c = cell
    if board in ("triangle", "hexagon"):
        a = c + max(0, r - n + 1)
        b, c = r - a, n - 1 - r
        rook, bishop = {"a": a, "b": b, "c": c}, {"a-b": a - b, "b-c": b - c, "c-a": c - a}
    else:
        rook, bishop = {"r": r, "c": c}, {"r+c": r + c, "r-c": r - c}
    parts = set(piece.split("+"))
    found = (rook if parts & {"rook", "queen"} else {}) | (bishop if parts & {"bishop", "queen"} else {})
    return [f"{side}={value % n if board == 'torus' else value}" for side, value in found.items()]


def _symmetries(board, n, cells):
    if board in ("triangle", "hexagon"):
        point = brute_force._points(board, n)
        at = {value: cell for cell, value in point.items()}
        turns = product(permutations(range(3)), (1, -1) if board == "hexagon" else (1,))
        return [{cell: at[tuple(sign * point[cell][i] for i in order)] for cell in cells} for order, sign in turns]
    m = cells[-1][0] + 1
    shifts = cells if board == "torus" else [(0, 0)]
    return [
        {cell: ((i + (m - 1 - cell[turn] if up else cell[turn])) % m,
                (j + (n - 1 - cell[1 - turn] if left else cell[1 - turn])) % n) for cell in cells}
        for (i, j), up, left, turn in product(shifts, (0, 1), (0, 1), (0, 1) if m == n else (0,))
    ]  # fmt: skip


@cache
class Geometry:
    def __init__(self, board, piece, problem, n):
        self.cells = cells = brute_force.board_cells(board, n)
        own = {cell: _equations(board, piece, n, cell) for cell in cells}
        names = [own[cell][i] for i in range(len(own[0, 0])) for cell in cells]
        self.named = {name: frozenset(cell for cell in cells if name in own[cell]) for name in dict.fromkeys(names)}
        self.lines = sorted(dict.fromkeys(self.named.values()), key=lambda line: -len(line))
        self.named |= {f"@{r},{c}": frozenset([(r, c)]) for r, c in cells}
        self.regions = list(dict.fromkeys([*self.lines, *self.named.values()]))
        self.named |= {str(i): region for i, region in enumerate(self.regions)}
        self.attacks = {p: {q for q in cells if brute_force.attacks(board, piece, p, q, n)} for p in cells}
        self.demands = {f"{r},{c}": self.attacks[r, c] | (set() if "total" in problem else {(r, c)}) for r, c in cells}
        self.symmetries = _symmetries(board, n, cells)
        first = {}
        for cell in cells:
            through = [line for line in self.lines if cell in line]
            for pair in combinations(through, 2):
                first.setdefault(pair, set(through) - set(pair))
        self.crossings = sorted(
            ((*pair, others) for pair, others in first.items()),
            key=lambda one: (-len(one[0]), len(one[1]), self.lines.index(one[0]), self.lines.index(one[1])),
        )


def last_room(geometry, k, empty, occupied, weightings):
    """A weighting is a dict by line."""
    binding = [(low, high) for low, high, others in geometry.crossings if others <= empty]
    marked = {line for line in geometry.lines if line in occupied}
    marked |= {other for pair in binding for one, other in (pair, pair[::-1]) if one in empty}
    for weight in weightings:
        capacity = max(sum(w for line, w in weight.items() if cell in line) for cell in geometry.cells)
        room = k * capacity - sum(weight.get(line, 0) for line in marked)
        residual = {line: weight.get(line, 0) for line in geometry.lines if line not in empty and line not in marked}
        partners = {line: [] for line in residual}
        for low, high in binding:
            if low in residual and high in residual:
                charge = min(residual[low], residual[high])
                residual[low] -= charge
                residual[high] -= charge
                room -= charge
                partners[low].append(high)
                partners[high].append(low)
        found = {line for line in residual if sum(residual[other] for other in partners[line]) > room}
        marked |= found
        room -= sum(residual[line] for line in found)
    return room


def _unpack(text):
    require(re.fullmatch(r"( ?[A-Za-z]{1,3}-?[0-9]+)*", text))
    number = -1
    for letters, weight in re.findall(r"([A-Za-z]+)(-?[0-9]+)", text):
        number += 1 + sum(LETTERS.index(letter) * 52**i for i, letter in enumerate(reversed(letters)))
        yield number, int(weight)


class Checker:
    def __init__(self, header):
        _, _, board, piece, problem, side, verb, bound = header.split()
        self.geometry = Geometry(board, piece, problem, int(side[2:]))
        self.holds, self.independent = verb == "holds", problem.startswith("independen")
        self.leaps = not set(piece.split("+")) <= {"rook", "bishop", "queen"}
        self.k = int(bound) + (1 if self.holds else -1)
        self.stack, self.weightings = [(set(), set())], {}
        self.sets = [("region", one) for one in self.geometry.regions]
        self.sets += [("demand", one) for one in self.geometry.demands.values()]

    def split(self, text):
        empty, occupied = self.stack.pop()
        regions = [self.geometry.named[name] for name in text.split()]
        images = set(regions[:1])
        for symmetry in self.geometry.symmetries if len(regions) > 1 else ():
            if all({frozenset(map(symmetry.get, one)) for one in some} == some for some in (empty, occupied)):
                images.add(frozenset(map(symmetry.get, regions[0])))
        require(images >= set(regions))
        self.stack += [(empty, occupied | set(regions)), (empty | {regions[0]}, occupied)]

    def close(self, terms):
        empty, occupied = self.stack.pop()
        for (kind, held), weight in terms:
            if weight >= 0:
                require(kind == "demand" or (kind == "region" and held in occupied))
            else:
                require(kind != "demand" and (self.independent or len(held) == 1))
        allowed = set(self.geometry.cells).difference(*empty)
        earned = [sum(weight for (_, held), weight in terms if cell in held) for cell in allowed]
        total, most = sum(weight for _, weight in terms), max(earned, default=-1 if self.holds else 0)
        sizes = [self.k, *range(self.k, len(self.geometry.cells) + 1)] if self.holds else range(self.k + 1)
        require(all(total > size * most for size in sizes))
        return total, most

    def leaf(self, text):
        require(parts := re.fullmatch(r"total (-?[0-9]+) most (-?[0-9]+):(( ?-?[0-9]+\*\S+)*)", text))
        named = {name: ("region", one) for name, one in self.geometry.named.items()}
        named |= {name: ("demand", one) for name, one in self.geometry.demands.items()}
        terms = [(named[name], int(weight)) for weight, name in (word.split("*", 1) for word in parts[3].split())]
        require(self.close(terms) == (int(parts[1]), int(parts[2])))

    def packed(self, text):
        self.close([(self.sets[number], weight) for number, weight in _unpack(text)])

    def clique(self, text):
        require(self.independent and text and set(text.split()) <= set(self.geometry.demands))
        cells = {tuple(map(int, name.split(","))) for name in text.split()}
        require(all(q in self.geometry.attacks[p] for p, q in combinations(cells, 2)))
        self.sets.append(("clique", cells))

    def weighting(self, text):
        require(not self.holds and not self.leaps and re.match("[A-Za-z]:", text))
        weights = {self.geometry.lines[number]: weight for number, weight in _unpack(text[2:])}
        require(all(weight >= 0 for weight in weights.values()))
        self.weightings[text[0]] = weights

    def steps(self, text):
        require(re.fullmatch("[A-Za-z0-9 ]*", text))
        for word in re.findall("[A-Za-z]+|[0-9]+", text):
            if word.isdigit():
                self.split(word)
            else:
                require(last_room(self.geometry, self.k, *self.stack.pop(), [self.weightings[one] for one in word]) < 0)


def is_proof(lines):
    header, *steps = [" ".join(line.split()) for line in lines if line.strip()]
    checker = Checker(header)
    try:
        require(steps.pop() == "end")
        for word, _, rest in (step.partition(" ") for step in steps):
            require(word in ("split", "leaf", "packed", "clique", "weighting", "steps"))
            getattr(checker, word)(rest)
    except (RefusedError, KeyError, IndexError):
        return False
    return not checker.stack
