"""Check a proof of a bound on the number of pieces in an optimal placement.

docs/methods/certificates.md gives the format and the argument. The terms:

region   a line of the piece, or a single cell
case     the optimal placements that beat the claim, leave some regions empty and occupy others
demand   a set of cells on which every placement of a case has a piece
clique   a set of cells on which none has more than one

A certificate divides the one case with no conditions by splits. A leaf or a chain shows that a part has no placement.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from string import ascii_lowercase, ascii_uppercase

import numpy as np

from puzzletables.core.errors import InputError
from puzzletables.verify.geometry.board import steps
from puzzletables.verify.geometry.definitions import BOARDS, PIECES, PROBLEMS, named
from puzzletables.verify.proofs.chains import HEAVIEST, Crossings, crossings_of, first_unclosed
from puzzletables.verify.proofs.regions import Regions, flags

SUFFIX = ".txt"
HEADER = re.compile(r"certificate [12]: (\S{1,40}) (\S{1,120}) (\S{1,40}) n=(\d{1,9}) (needs|holds) (\d{1,9})", re.A)
LEAF = re.compile(r"total (-?\d{1,18}) most (-?\d{1,18}):(.*)", re.A)
TERM = re.compile(r"(-?\d{1,18})\*(.+)", re.A)
PACKED_TERM = re.compile(r"([A-Za-z]{1,3})(-?\d{1,18})", re.A)
WEIGHTING = re.compile(r"([A-Za-z]):(.*)")
SHORT_STEP = re.compile(r"[A-Za-z]+|[0-9]+|\S")
LETTERS = {letter: digit for digit, letter in enumerate(ascii_uppercase + ascii_lowercase)}

HEAVIEST_LEAF = 10**18  # so that what a cell earns fits 64 bits
# These keep a small file from taking much time or memory. No argument depends on them.
LARGEST_SIDE = 200
MOST_CELLS = 20_100
MOST_IMAGES = 4_000_000
MOST_OPEN_CASES = MOST_WEIGHTINGS = 4096
LONGEST_CHAIN = 64
BATCH = 20_000  # chains are replayed this many at a time, or fewer on a board of more than 200 lines

Case = tuple[int, int]
"""The empty regions and the occupied ones, each as a set of bits."""
Terms = Iterable[tuple[int, int]]
"""The number of a set of cells, and its weight."""


class CertificateError(InputError):
    """A certificate is unreadable, or does not prove what it claims."""


class UnusableCertificate(CertificateError):
    """A file is not text, or does not begin with a claim that this checker takes."""


@dataclass(frozen=True)
class Proof:
    """No placement has more pieces than `bound` where the problem is maximising, or else fewer."""

    board: str
    piece: str
    problem: str
    n: int
    bound: int


def _unpacked(text: str) -> Iterator[tuple[int, int]]:
    """Before each weight, letters say in base 52 how many sets are skipped."""
    if PACKED_TERM.sub("", text).strip():
        raise CertificateError("packed weights are letters and numbers in turn")
    number = -1
    for letters, weight in PACKED_TERM.findall(text):
        skipped = 0
        for letter in letters:
            skipped = 52 * skipped + LETTERS[letter]
        number += skipped + 1
        yield number, int(weight)


class _Checker:
    """The open cases of one certificate, and what it has declared."""

    def __init__(self, claim: Proof) -> None:
        problem = PROBLEMS[claim.problem]
        total = PROBLEMS["total_domination"].relaxes(problem)
        self.board = Regions(BOARDS[claim.board], PIECES[claim.piece], claim.n, total)
        self.maximising = problem.maximising
        self.independent = PROBLEMS["independence"].relaxes(problem)
        self.pieces = claim.bound + 1 if problem.maximising else claim.bound - 1
        self.line = 0
        self.open_cases: list[Case] = [(0, 0)]
        self.cliques: list[np.ndarray] = []
        self.weightings, self.limits = [np.zeros(self.board.lines, np.int32)], [0]  # number 0 pads the chains
        self.letters: dict[int, int] = {}
        self.waiting: list[tuple[Case, str, int]] = []
        """The chains not yet replayed, with their cases and their lines of the file."""

    def _region(self, name: str) -> int:
        if name not in self.board.named:
            raise CertificateError(f"the board has no region {name[:20]!r}")
        return self.board.named[name]

    def _take(self) -> Case:
        if not 0 < len(self.open_cases) < MOST_OPEN_CASES:
            raise CertificateError(
                "too many cases are open" if self.open_cases else "every case is closed, so only 'end' may follow"
            )
        return self.open_cases.pop()

    def _orbit(self, case: Case, region: int) -> set[int]:
        """The images of a region under the symmetries that keep each of the case's two sets of regions."""
        keeps = np.ones(len(self.board.images(region)), bool)
        for chosen in flags(list(case), self.board.count):
            for one in np.flatnonzero(chosen).tolist():
                keeps &= chosen[self.board.images(one)]
        return set(self.board.images(region)[keeps].tolist())

    def split(self, text: str) -> None:
        """Either the first region is empty, or all the regions are occupied.

        That leaves out the placements in which only a later region is empty. So a symmetry of the case must send the
        first region to each later one: its inverse turns such a placement into one of the first kind.
        """
        empty, occupied = case = self._take()
        first, *others = map(self._region, names := text.split(" "))
        if others and not self._orbit(case, first).issuperset(others):
            raise CertificateError(f"the symmetries of this case do not send {names[0]} to all the other regions")
        for region in (first, *others):
            occupied |= 1 << region
        self.open_cases += (empty, occupied), (empty | 1 << first, case[1])

    def _cells_of(self, number: int, weight: int, occupied: int) -> np.ndarray:
        """The cells of a set, which must be a clique if its weight is negative, and else a demand."""
        board, cell = self.board, number - self.board.count
        if number < board.count:
            if weight >= 0 and not occupied >> number & 1:
                raise CertificateError(f"region {number} has a weight, but this case does not say that it is occupied")
            if weight < 0 and not self.independent and len(board.members[number]) > 1:
                raise CertificateError(f"region {number} has a negative weight, but it may hold several pieces")
            return board.members[number]
        if cell < len(board.cells) and weight >= 0:
            return board.demand(cell)
        if 0 <= cell - len(board.cells) < len(self.cliques) and weight < 0:
            return self.cliques[cell - len(board.cells)]
        raise CertificateError(f"set {number} is not a {'clique' if weight < 0 else 'demand'}")

    def _close(self, terms: Terms, stated: tuple[int, int] | None = None) -> None:
        """Let a piece earn the weight of every set that it stands in.

        Each demand holds a piece and no clique holds two, so together the pieces earn at least the total weight. They
        cannot, if the total is more than their number times the most that one earns outside the empty regions.
        """
        empty, occupied = self._take()
        earned, total, size = np.zeros(len(self.board.cells), np.int64), 0, 0
        for number, weight in terms:
            total, size = total + weight, size + abs(weight)
            if size > HEAVIEST_LEAF:
                raise CertificateError("the weights add up to more than 10^18")
            earned[self._cells_of(number, weight, occupied)] += weight
        allowed = earned[~flags([empty], self.board.count)[0][self.board.through].any(axis=1)]
        most = int(allowed.max()) if len(allowed) else -self.maximising
        if stated not in (None, (total, most)):
            raise CertificateError(f"the weights give total {total} most {most}, not what is stated")
        for pieces in (self.pieces, max(self.pieces, len(earned)) if self.maximising else 0):
            if total <= pieces * most:
                raise CertificateError(f"{pieces} pieces that earn {most} each can reach the total of {total}")

    def _term(self, word: str) -> tuple[int, int]:
        if not (parts := TERM.fullmatch(word)):
            raise CertificateError(f"{word[:20]!r} is not of the form WEIGHT*SET")
        cell = self.board.cell_named.get(parts[2])
        return self._region(parts[2]) if cell is None else self.board.count + cell, int(parts[1])

    def leaf(self, text: str) -> None:
        if not (parts := LEAF.fullmatch(text)):
            raise CertificateError("expected 'leaf total T most M: WEIGHT*SET …'")
        self._close(map(self._term, parts[3].split()), (int(parts[1]), int(parts[2])))

    def packed(self, text: str) -> None:
        self._close(_unpacked(text))

    def clique(self, text: str) -> None:
        cells = {self.board.cell_named.get(name, -1) for name in text.split(" ")}
        if not self.independent or -1 in cells:
            raise CertificateError("a clique is a list of cells, and needs independent pieces")
        if not all(cells.issubset(self.board.demand(cell).tolist()) for cell in cells):
            raise CertificateError("two cells of the clique do not attack each other")
        self.cliques.append(np.array(sorted(cells)))

    def weighting(self, text: str) -> None:
        board = self.board
        if self.maximising or steps(board.board.lattice, board.piece):
            raise CertificateError("a weighting needs a piece that does not leap, and a claim that `needs` pieces")
        if not (parts := WEIGHTING.fullmatch(text)) or len(self.weightings) > MOST_WEIGHTINGS:
            raise CertificateError(f"expected 'weighting LETTER: WEIGHTS', at most {MOST_WEIGHTINGS} times")
        terms = dict(_unpacked(parts[2]))
        if any(line >= board.lines or weight < 0 for line, weight in terms.items()) or sum(terms.values()) >= HEAVIEST:
            raise CertificateError("a weighting gives lines weights that are not negative, less than 10^9 in all")
        weights, earned = np.zeros(board.lines, np.int32), np.zeros(len(board.cells), np.int64)
        for line, weight in terms.items():
            weights[line] = weight
            earned[board.members[line]] += weight
        self.letters[ord(parts[1])] = len(self.weightings)
        self.weightings.append(weights)
        self.limits.append(self.pieces * int(earned.max()))

    def steps(self, text: str) -> None:
        """A number is a split on one region, and a word is a chain."""
        declared, batch = "".join(map(chr, self.letters)), BATCH * 200 // max(self.board.lines, 200)
        for word in SHORT_STEP.findall(text):
            empty, occupied = case = self._take()
            if word[0] not in LETTERS:
                region = 1 << self._region(word)
                self.open_cases += (empty, occupied | region), (empty | region, occupied)
                continue
            if word.strip(declared) or len(word) > LONGEST_CHAIN:
                raise CertificateError(f"a chain is up to {LONGEST_CHAIN} letters, each of which names a weighting")
            self.waiting.append((case, word.translate(self.letters), self.line))
            if len(self.waiting) >= batch:
                self.replay()

    @cached_property
    def _crossings(self) -> Crossings:
        return crossings_of(self.board)

    def replay(self) -> None:
        """Check the chains that are waiting."""
        if not self.waiting:
            return
        (cases, chains, lines), self.waiting = zip(*self.waiting, strict=True), []
        cited = np.array(chains).view(np.uint32).reshape(len(chains), -1)  # a character is the number of a weighting
        weightings, limits = np.stack(self.weightings, axis=1), np.array(self.limits, np.int64)
        if (failed := first_unclosed(self._crossings, weightings, limits, list(cases), cited)) is not None:
            self.line = lines[failed]
            raise CertificateError("a chain leaves room for the pieces")


STEPS: dict[str, Callable[[_Checker, str], None]] = {
    step.__name__: step
    for step in (_Checker.split, _Checker.leaf, _Checker.packed, _Checker.clique, _Checker.weighting, _Checker.steps)
}


def _claim(line: str) -> Proof:
    if not (header := HEADER.fullmatch(line)):
        raise InputError("expected 'certificate 2: BOARD PIECE PROBLEM n=SIDE needs PIECES', or 'holds PIECES'")
    claim = Proof(header[1], header[2], header[3], int(header[4]), int(header[6]))
    board, piece, problem = named(BOARDS, claim.board), named(PIECES, claim.piece), named(PROBLEMS, claim.problem)
    if piece.rides:
        raise InputError("a certificate cannot name the lines of a rider")
    if header[5] != (verb := "holds" if problem.maximising else "needs"):
        raise InputError(f"a claim about {claim.problem} says {verb!r}")
    if not 1 <= claim.n <= LARGEST_SIDE or claim.bound < 1:
        raise InputError(f"the side must be from 1 to {LARGEST_SIDE}, and the pieces at least 1")
    if (size := board.size(claim.n)) > MOST_CELLS or size * len(board.images(claim.n, 0, 0)) > MOST_IMAGES:
        raise InputError(f"the board may have {MOST_CELLS:,} cells, and they {MOST_IMAGES:,} images under symmetry")
    return claim


def check_steps(text: Iterable[str]) -> Proof:
    """What the lines of a certificate prove."""
    numbered = ((number, " ".join(words)) for number, words in enumerate(map(str.split, text), start=1) if words)
    number, header = next(numbered, (1, ""))
    try:
        claim = _claim(header)
    except InputError as error:
        raise UnusableCertificate(f"line {number}: {error}") from None
    checker = _Checker(claim)
    try:
        for checker.line, line in numbered:
            word, _, rest = line.partition(" ")
            if line == "end":
                checker.replay()
                if checker.open_cases:
                    raise CertificateError("a case is still open")
                if next(numbered, None):
                    raise CertificateError("nothing may follow 'end'")
                return claim
            if word not in STEPS:
                raise CertificateError(f"{word[:20]!r} is none of {', '.join(STEPS)} and end")
            STEPS[word](checker, rest)
    except CertificateError as error:
        raise CertificateError(f"line {checker.line}: {error}") from None
    raise CertificateError("it is cut short: there is no 'end'")


def check_certificate(path: Path | str) -> Proof:
    """What a certificate file proves. Raises CertificateError, with the cause, if it proves nothing."""
    try:
        if not Path(path).is_file():
            raise UnusableCertificate("there is no such file")
        with open(path, encoding="utf-8-sig") as text:
            return check_steps(text)
    except CertificateError as error:
        raise type(error)(f"{path}: {error}") from None
    except UnicodeDecodeError:
        raise UnusableCertificate(f"{path}: it is not text in ASCII or UTF-8") from None
    except OSError as error:
        raise UnusableCertificate(f"{path}: {error.strerror}") from None
