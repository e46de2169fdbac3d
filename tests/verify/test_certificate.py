"""The checker against a slow second one, a brute force, damage and hostile files."""

import random
import re
import subprocess
import sys
import tracemalloc
from itertools import combinations, product

import numpy as np
import pytest

import brute_force
import slow_checker
from puzzletables.verify.geometry import board as geometry
from puzzletables.verify.geometry.definitions import BOARDS, PIECES
from puzzletables.verify.proofs import certificate
from puzzletables.verify.proofs.certificate import CertificateError, Proof, check_certificate, check_steps
from puzzletables.verify.proofs.chains import crossings_of, first_unclosed
from puzzletables.verify.proofs.regions import Regions
from workflows import ROOT

EXAMPLES = re.findall(r"```\n(certificate \d: .*?)```", (ROOT / "docs/methods/certificates.md").read_text(), re.S)
STORED = {path.stem: path.read_text() for path in sorted((ROOT / "tests/fixtures/certificates_2").iterdir())}
REAL = STORED | {f"example {i}": text for i, text in enumerate(EXAMPLES)}
ROOKS = "certificate 2: triangle rook domination n=5 needs 3\n"
KINGS = "certificate 2: square king independence n=3 holds 4\n"


def check(text):
    return check_steps(text.splitlines())


def refused(text, cause=None):
    with pytest.raises(CertificateError, match=cause):
        check(text)


def passes(lines):
    try:
        return bool(check_steps(lines))
    except CertificateError as error:
        message = str(error)
    assert re.fullmatch(".{1,400}", message)
    return False


def one_better(header):
    start, bound = header.rsplit(" ", 1)
    return f"{start} {int(bound) + (-1 if start.endswith('holds') else 1)}"


@pytest.mark.parametrize(("board", "piece"), list(product(["square", "triangle"], ["rook", "bishop", "queen"])))
def test_the_checkers_geometry_agrees_with_brute_force(board, piece):
    for n in range(1, 8):
        cells = geometry.cells(BOARDS[board], n)
        assert cells == brute_force.board_cells(board, n)
        lines = {cell: set(geometry.lines(BOARDS[board], PIECES[piece], n, cell)) for cell in cells}
        images = {cell: BOARDS[board].images(n, *cell) for cell in cells}
        assert all(sorted(moved) == cells for moved in zip(*images.values(), strict=True))
        for p, q in combinations(cells, 2):
            pairs = list(zip(images[p], images[q], strict=True))
            assert {bool(lines[x] & lines[y]) for x, y in pairs} == {brute_force.attacks(board, piece, p, q)}
            assert min(tuple(sorted(pair)) for pair in pairs) == brute_force.least_image(board, n, [p, q])


@pytest.mark.parametrize("board", ["square", "triangle", "hexagon", "torus", "1xn", "2xn"])
def test_the_sets_are_numbered_as_the_manual_says(board):
    for piece, problem, n in product(["rook", "bishop", "queen+knight", "king"], ["", "total"], [1, 2, 3]):
        ours = Regions(BOARDS[board], PIECES[piece], n, bool(problem))
        slow = slow_checker.Geometry(board, piece, problem, n)
        sets = [*ours.members, *map(ours.demand, ours.cells.values())]
        assert [{slow.cells[i] for i in held} for held in sets] == [*slow.regions, *slow.demands.values()]
        assert {name: slow.regions[number] for name, number in ours.named.items()} == slow.named


def test_the_checker_imports_no_solver():
    script = "import sys, puzzletables.verify.proofs.certificate; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "puzzletables.verify.geometry.board" in loaded
    assert [name for name in loaded if re.match(r"numba|puzzletables\.(compiled|families)", name)] == []


def test_the_examples_in_the_manual():
    rooks = Proof("triangle", "rook", "domination", 5, 3)
    assert list(map(check, EXAMPLES)) == [rooks, rooks, Proof("square", "king", "independence", 3, 4)]


@pytest.mark.parametrize("name", REAL)
def test_no_step_can_be_dropped_and_nothing_cut_off_added_or_claimed_beyond(name):
    header, *steps = lines = REAL[name].splitlines()
    assert passes(lines)
    assert slow_checker.is_proof(lines)
    assert not passes([one_better(header), *steps])
    assert not passes([*lines, "end"])
    for i in random.Random(name).sample(range(len(lines)), 3):
        assert not passes(lines[:i])
        assert lines[i].startswith("clique") or not passes(lines[:i] + lines[i + 1 :])


def mutate(rng, lines):
    i = rng.randrange(len(lines))
    words = re.findall(r"-?\d+|^[a-z]+|.", lines[i]) or [""]
    j, kind = rng.randrange(len(words)), rng.randrange(8)
    if kind == 0:
        lines.insert(rng.randrange(len(lines)), lines.pop(i))
        return
    if kind == 1:
        del words[j]
    elif kind == 2:
        words.insert(j, rng.choice(rng.choice(lines).split(" ")))
    elif kind == 3:
        words[j] = "".join(rng.choices("abcrAJ=*@,-+:019 \0", k=rng.randint(1, 2)))
    elif re.fullmatch(r"-?\d+", words[j]):
        words[j] = str(rng.choice([-1, 1, 1, 2]) * int(words[j]) + rng.randint(-1, 1))
    else:
        words[j] = rng.choice("ABCDG")
    lines[i] = "".join(words)


def with_honest_sums(lines):
    """Correct the stated sums as a forger would, so that a mutant must be refused for its mathematics."""
    while True:
        try:
            check_steps(lines)
            return lines
        except CertificateError as error:
            if not (wrong := re.match(r"line (\d+): the weights give (total \S+ most \S+),", str(error))):
                return lines
            i = int(wrong[1]) - 1
            lines[i] = f"leaf {wrong[2]}:{lines[i].partition(':')[2]}"


@pytest.mark.parametrize("mutants", [4, pytest.param(60, marks=pytest.mark.slow)])
def test_a_mutant_passes_exactly_if_it_is_still_a_proof(mutants):
    verdicts = []
    for name, text in REAL.items():
        rng = random.Random(name)
        for _ in range(mutants):
            header, *steps = text.splitlines()
            for _ in range(rng.randint(1, 2)):
                mutate(rng, steps)
            lines = with_honest_sums([header, *steps])
            verdicts.append(passes(lines))
            assert verdicts[-1] == slow_checker.is_proof(lines), lines
            assert not passes(with_honest_sums([one_better(header), *steps]))
    assert 0.05 < np.mean(verdicts) < 0.5


@pytest.mark.parametrize("tries", [100, pytest.param(1000, marks=pytest.mark.slow)])
def test_fuzzed_files_raise_nothing_but_the_checkers_error(tmp_path, tries):
    rng, texts, verdicts = random.Random(0), [text.encode() for text in REAL.values()], set()
    odd = [b"9" * 5000, b"-", b"\xff", "٣".encode(), "²".encode(), b"\n", b"\0", b"zzz", b"A" * 70, b"+", b"999xn"]
    for _ in range(tries):
        data = bytearray(rng.choice(texts))
        for _ in range(rng.randint(1, 3)):
            at, other = rng.randrange(len(data) + 1), rng.choice(texts)
            piece = rng.choice([rng.choice(odd), rng.randbytes(1), other[rng.randrange(len(other)) :][:20], b""])
            data[at : at + rng.randrange(3)] = piece
        (tmp_path / "file").write_bytes(data)
        try:
            check_certificate(tmp_path / "file")
        except CertificateError as error:
            verdicts.add((type(error), len(str(error).splitlines())))
    assert verdicts == {(CertificateError, 1), (certificate.UnusableCertificate, 1)}


@pytest.mark.parametrize(
    "kind",
    [
        ("triangle", "rook", 6),
        ("square", "queen", 4),
        ("torus", "queen", 4),
        ("torus", "bishop", 4),
        ("hexagon", "bishop", 2),
        ("triangle", "queen", 4),
        ("2xn", "rook", 3),
        ("triangle", "rook", 1),
    ],
    ids=str,
)
def test_a_chain_closes_what_the_slow_rule_closes_and_no_case_with_a_placement(kind):
    board, piece, n = kind
    rng, slow = random.Random(1), slow_checker.Geometry(board, piece, "domination", n)
    crossings = crossings_of(Regions(BOARDS[board], PIECES[piece], n, total=False))
    placements, count = brute_force.optimal_placements(board, piece, "domination", n), len(slow.lines)
    k = len(placements[0])
    weightings = [{line: rng.randint(0, 3) + len(line) * i for line in slow.lines} for i in range(4)]
    table = np.array([list(weighting.values()) for weighting in weightings], np.int32).T
    limits = np.array([k * max(sum(w[one] for one in w if cell in one) for cell in slow.cells) for w in weightings])
    cases = {True: [], False: []}
    for _ in range(40):
        states = rng.choices("eo?", (rng.random(), rng.random(), 1), k=count)
        empty, occupied = ({line for line, has in zip(slow.lines, states, strict=True) if has == x} for x in "eo")
        chain = rng.choices(range(1, 4), k=rng.randint(1, 3))
        closed = slow_checker.last_room(slow, k, empty, occupied, [weightings[i] for i in chain]) < 0
        masks = tuple(sum(1 << i for i in range(count) if states[i] == x) for x in "eo")
        cases[closed].append((masks, [*chain, 0, 0][:3]))
        for held in placements if closed else ():
            assert any(line & set(held) for line in empty) or not all(line & set(held) for line in occupied)
    for unclosed in [[], *([one] for one in cases[False][:12])]:
        if batch := cases[True] + unclosed:
            masks, chains = zip(*batch, strict=True)
            found = first_unclosed(crossings, table, limits, list(masks), np.array(chains))
            assert found == (len(batch) - 1 if unclosed else None)


def test_a_chain_cites_the_weighting_of_its_own_time_and_every_batch_is_replayed(monkeypatch):
    good, idle = "weighting J: B1A1B1A1B1A1B1A1B1A1\n", "weighting J:\n"
    rest = "packed A2A2A2c1C1A1\nend"
    for batch in (1, 2):
        monkeypatch.setattr(certificate, "BATCH", batch)
        assert check(f"{ROOKS}{idle}{good}split 0 1 2\nsteps J\n{idle}{rest}").bound == 3
        refused(f"{ROOKS}{idle}split 0 1 2\nsteps J\n{good}{rest}", "line 4: a chain leaves room")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (ROOKS + "split a=0 b=1", "symmetries of this case"),
        (ROOKS + "split a=0 @0,0", "symmetries of this case"),
        (ROOKS + "split a=1\nsplit a=0 b=0", "symmetries of this case"),
        (ROOKS + "split a=0\nleaf total 5 most 2: 1*0,0 1*1,0 1*2,0 1*3,0 1*4,0\nsplit a=1 b=1", "symmetries of"),
        (ROOKS + "split a=0\nleaf total 1 most 0: 1*a=0", "does not say that it is occupied"),
        (ROOKS + "leaf total 0 most 0:", "can reach the total"),
        (ROOKS + "leaf total 1 most 0: 1*0,0", "the weights give total 1 most 1"),
        (ROOKS + "packed A-1", "may hold several pieces"),
        (ROOKS + "leaf total -1 most 0: -1*0,0", "not a clique"),
        (ROOKS + "clique 0,0 1,0", "needs independent pieces"),
        (ROOKS + "packed zzz1", "not a demand"),
        (ROOKS + f"packed b{'9' * 18}A{'9' * 18}", r"more than 10\^18"),
        (ROOKS + "weighting A: A999999999A1", r"less than 10\^9"),
        (ROOKS + "weighting A: A-1", "not negative"),
        (ROOKS + "weighting A: P1", "gives lines weights"),
        (ROOKS + "weighting A: A1\nsteps ABA", "names a weighting"),
        (ROOKS.replace("rook", "rook+knight") + "weighting A: A1", "does not leap"),
        (KINGS.replace("king", "rook") + "weighting A: A1", "`needs` pieces"),
        (KINGS + "clique 0,0 0,1 0,2", "do not attack"),
        (KINGS + "clique 0,0 0,3", "a list of cells"),
        (KINGS + "clique 0,0 0,1\npacked S1", "not a demand"),
        (KINGS + "packed J1A1A1A1A1A1A1A1A1", "5 pieces that earn 9"),
        ("certificate 2: 1xn knight independence n=3 holds 1\npacked D1A1A1", "3 pieces that earn 1"),
    ],
    ids=lambda value: value[-20:],
)
def test_a_false_step_is_refused_for_its_cause(text, cause):
    refused(text, cause)


def test_splits_on_cells():
    header = "certificate 1: square rook domination n=2 needs 2\n"
    first = "split @0,0 @0,1 @1,0 @1,1\nsplit @1,1\nleaf total 2 most 1: 1*0,1 1*1,0\n"
    rest = "leaf total 2 most 1: 1*0,0 1*@1,1\nleaf total 2 most 1: 1*@0,0 1*@0,1\nend"
    assert check(header + first + rest).bound == 2


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (ROOKS.replace("2:", "3:"), "expected"),
        (ROOKS.replace("n=5", "n=0"), "the side must"),
        (ROOKS.replace("n=5", "n=999999999"), "the side must"),
        (ROOKS.replace("needs 3", "needs 0"), "at least 1"),
        ("certificate 2: 999xn rook domination n=21 needs 1", "cells"),
        ("certificate 2: torus rook domination n=27 needs 1", "images"),
        (ROOKS + "split a=0\n" * 5000, "too many cases"),
        (ROOKS + "steps " + "0 " * 5000, "too many cases"),
        (ROOKS + "weighting A:\n" * 5000, "at most 4096"),
        (ROOKS + "weighting A: A1\nsteps " + "A" * 65, "up to 64 letters"),
        (ROOKS + "steps " + "9" * 5000, "no region"),
        (ROOKS + "packed b" + "9" * 5000, "letters and numbers in turn"),
        (ROOKS + "packed " + "A" * 5000, "letters and numbers in turn"),
    ],
    ids=lambda value: value[-20:],
)
def test_what_would_cost_time_or_memory_is_refused(text, cause):
    refused(text, cause)


def test_memory_does_not_grow_with_the_steps(monkeypatch):
    monkeypatch.setattr(certificate, "BATCH", 100)

    def peak(chains):
        steps = ["steps 0A"] * chains
        tracemalloc.start()
        check_steps(
            [ROOKS.replace("needs 3", "needs 1"), "weighting A: B1A1B1A1B1A1B1A1B1A1", *steps, "packed b1", "end"]
        )
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    assert peak(1000) < 2 * peak(100)
