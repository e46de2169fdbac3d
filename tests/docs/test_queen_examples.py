"""The worked examples of the method pages on queens, W_max and the hexagon, recomputed by brute force."""

import re
from collections import Counter
from itertools import combinations, combinations_with_replacement, permutations, product

from workflows import ROOT


def page(name):
    return " ".join((ROOT / "docs" / "methods" / name).read_text(encoding="utf-8").split())


def drawn(name, letter):
    """The cells with this letter in the page's first diagram."""
    diagram = re.search(r"(?ms)^```\n(.*?)^```", (ROOT / "docs" / "methods" / name).read_text(encoding="utf-8"))[1]
    return [(r, c) for r, row in enumerate(diagram.splitlines()) for c, x in enumerate(row.split()) if x == letter]


def grid(n):
    return list(product(range(n), repeat=2))


def slants(*cells):
    return {line for r, c in cells for line in (("s", r + c), ("d", c - r))}


def lines(*cells):
    return slants(*cells) | {line for r, c in cells for line in (("r", r), ("c", c))}


def dominate(queens, n):
    occupied = lines(*queens)
    return all(lines(cell) & occupied for cell in grid(n))


def test_seven_bishops_rule_out_a_grid():
    bishops = drawn("queen-domination.md", "B")
    assert set(bishops) <= set(product((0, 3, 5), (0, 1, 2)))
    assert len(slants(*bishops)) == 2 * len(bishops) == 14


def test_the_cover_of_side_6_has_one_demand_and_one_seating():
    cover = {("d", -2), ("d", 0), ("d", 2), ("s", 6)}
    assert all(slants(cell) & cover for cell in product((1, 3, 5), repeat=2))
    pairs = combinations_with_replacement(range(11), 2)
    assert [(p, q) for p, q in pairs if (6 + p + q, 36 + p * p + q * q + 8) == (12, 80)] == [(0, 6)]
    seats = [cell for cell in product((0, 2, 4), repeat=2) if slants(cell) <= cover | {("s", 0)}]
    assert dominate(seats, 6)
    for name in ("queen-domination.md", "queen-domination-tight.md"):
        assert "{}, {} and {}".format(*seats) in page(name)


def test_the_box_of_6_rows_and_3_columns_fails():
    rim = list(product((0, 5), range(3)))
    usable = slants(*rim)
    assert len(usable) == 12
    assert not slants((2, 1), (3, 1)) & usable
    forced = slants((1, 0), (1, 2)) & usable
    assert forced == slants((0, 1))
    assert sum(not slants(cell) & forced for cell in rim) == 5


def test_five_connected_queens_on_side_9():
    queens = drawn("queen-domination-widened.md", "Q")
    assert dominate(queens, 9)
    assert (len(queens), len(lines(*queens)), len(slants(*queens))) == (5, 16, 6)
    crossings = [(r, c) for r, c in grid(9) if not {("r", r), ("c", c)} & lines(*queens)]
    assert sum(bool({0, 8} & set(cell)) for cell in crossings) == 12


def test_the_torus_of_side_5():
    text, free = page("torus-queens.md"), list(product((2, 3, 4), repeat=2))
    diagonals = (sorted((c - r) % 5 for r, c in free if (r + c) % 5 == s) for s in range(5))
    assert " | ".join(", ".join(map(str, some)) for some in diagonals) in text

    attacked = {
        (a, b): {(r, c) for r, c in grid(5) if 0 in (r - a, c - b, (r + c - a - b) % 5, (r - c - a + b) % 5)}
        for a, b in grid(5)
    }
    found = [one for k in (2, 3) for one in combinations(grid(5), k) if len(set().union(*map(attacked.get, one))) == 25]
    assert Counter(map(len, found)) == {3: 1000}
    met = sum(all(set(values) == {0, 1} for values in zip(*one, strict=True)) for one in found)
    assert f"{met} × 10 × 5 = {met * 50} of the 1,000" in text


def independent_rooks(n, k):
    cells = [(a, b, n - 1 - a - b) for a in range(n) for b in range(n - a)]
    return [one for one in combinations(cells, k) if all(len(set(x)) == k for x in zip(*one, strict=True))]


def test_the_rooks_of_side_5():
    found, text = independent_rooks(5, 3), page("w-max.md")
    excesses = Counter(tuple(sum(x) - 3 for x in zip(*one, strict=True)) for one in found)
    assert f"| 3, 0, 0 | {excesses[3, 0, 0]} | 3 |" in text
    assert f"| 2, 1, 0 or 2, 0, 1 | {excesses[2, 1, 0] + excesses[2, 0, 1]} | 3 |" in text
    assert f"| 1, 1, 1 | {excesses[1, 1, 1]} | 1 |" in text
    assert {((0, 3, 1), (1, 1, 2), (4, 0, 0)), ((0, 3, 1), (2, 0, 2), (3, 1, 0))} <= set(found)

    def image(one, order):
        return tuple(sorted(tuple(cell[i] for i in order) for cell in one))

    turned, mirrored = (sum(image(one, order) == one for one in found) for order in ((1, 2, 0), (0, 2, 1)))
    classes = {min(image(one, order) for order in permutations(range(3))) for one in found}
    assert f"({len(found)} + {2 * turned} + {3 * mirrored})/6 = {len(classes)} " in text


def test_the_triangle_of_side_4_holds_no_three_queens():
    assert [len({b - c for _, b, c in one}) for one in independent_rooks(4, 3)] == [2, 2]


def test_the_six_queens():
    found = [one for one in (list(enumerate(p)) for p in permutations(range(6))) if len(slants(*one)) == 12]
    assert drawn("independence.md", "Q") in found
    turned = sum(sorted((c, 5 - r) for r, c in one) == one for one in found)
    halved = sum(sorted((5 - r, 5 - c) for r, c in one) == one for one in found)
    assert f"{len(found) + halved + 2 * turned}/8 = 1" in page("independence.md")


def test_the_free_lines_of_the_hexagon_of_edge_4():
    free = (-3, -2, 2, 3)
    assert all(map(sum, product(free, repeat=3)))
    sums = {(a + b) % 10 for a, b in product(free, repeat=2)}
    periods = {t for t in range(10) if {(x + t) % 10 for x in sums} == sums}
    assert f"A + B = {sums}, so H = {periods}" in page("hexagon.md")
