from itertools import combinations, permutations, product

import pytest

from puzzletables.core.errors import InputError
from puzzletables.families.magic.by_cells import count_by_cells, list_squares
from puzzletables.families.magic.by_series import count_by_series
from puzzletables.families.magic.dudeney import dudeney_group
from puzzletables.families.magic.lines import class_size, list_series
from puzzletables.families.magic.lucas import lucas_square
from puzzletables.families.magic.series import count_series, count_series_modulo_word, search_spaces


def rows_of(square):
    n = round(len(square) ** 0.5)
    return [tuple(square[n * row : n * row + n]) for row in range(n)]


def is_kind(square, kind):
    rows = rows_of(square)
    n = len(rows)
    lines = [*rows, *zip(*rows, strict=True)]
    for shift in range({"semi_magic": 0, "pandiagonal": n}.get(kind, 1)):
        lines += [[grid[i][(i + shift) % n] for i in range(n)] for grid in (rows, rows[::-1])]
    opposite = {x + y for x, y in zip(square, square[::-1], strict=True)}
    return len({sum(line) for line in lines}) == 1 and (kind != "associative" or len(opposite) == 1)


def images(square):
    rows = rows_of(square)
    for _ in range(4):
        rows = list(zip(*rows[::-1], strict=True))
        yield sum(rows, ())
        yield sum(rows[::-1], ())


@pytest.mark.parametrize("n", [1, 2, 3])
def test_both_methods_agree_with_trying_every_arrangement(n):
    arrangements = [one for one in permutations(range(1, n * n + 1)) if n * sum(one[:n]) == sum(one)]
    totals = count_by_series(n)
    for kind in ("semi_magic", "magic", "pandiagonal", "associative"):
        squares = [one for one in arrangements if is_kind(one, kind)]
        assert list_squares(n, kind) == sorted({min(images(one)) for one in squares})
        assert class_size(n) * count_by_cells(n, kind) == len(squares)
        if kind in ("semi_magic", "magic"):
            assert totals[kind] == len(squares)


@pytest.mark.parametrize("shares", [1, 3, 50])
def test_shares_of_order_4_add_up_to_the_count_by_cells(shares):
    parts = [count_by_series(4, share, shares) for share in range(shares)]
    assert sum(part["magic"] for part in parts) == 8 * count_by_cells(4, "magic")
    assert sum(part["semi_magic"] for part in parts) == 8 * count_by_cells(4, "semi_magic")


@pytest.mark.parametrize("n", [0, 6])
def test_orders_out_of_reach_are_refused(n):
    with pytest.raises(InputError, match="estimates"):
        count_by_series(n)
    with pytest.raises(InputError, match="orders 1 to 5"):
        count_by_cells(n, "associative")


def test_order_4_is_listed_in_standard_form_with_its_kinds():
    squares = list_squares(4, "magic")
    assert squares == sorted(set(squares))
    assert all(sorted(one) == list(range(1, 17)) and is_kind(one, "magic") for one in squares)
    assert all(one == min(images(one)) for one in squares)
    for kind in ("pandiagonal", "associative"):
        assert list_squares(4, kind) == [one for one in squares if is_kind(one, kind)]


def test_a_share_of_order_5_is_the_sum_of_its_halves():
    whole, halves = count_by_series(5, 70, 72), [count_by_series(5, share, 144) for share in (70, 142)]
    assert whole["magic"] == sum(half["magic"] for half in halves) > 0
    assert whole["semi_magic"] == sum(half["semi_magic"] for half in halves)


def test_dudeneys_groups():
    squares = list_squares(4, "magic")
    assert [dudeney_group(one) for one in squares[:5]] == [6, 6, 12, 6, 6]  # as in Harvey Heinz's list
    for one in squares:
        (group,) = {dudeney_group(image) for image in images(one)}
        assert (group == 1, group == 3) == (is_kind(one, "pandiagonal"), is_kind(one, "associative"))


def test_series_agree_with_trying_every_set():
    for n in range(1, 6):
        sets = [one for one in combinations(range(1, n * n + 1), n) if n * sum(one) == sum(range(n * n + 1))]
        assert list_series(n) == sets
        assert count_series(n)[n] == count_series(6)[n] == count_series_modulo_word(n) == len(sets)


def test_series_beyond_64_bits():
    counts = count_series(27)
    assert counts[14] < 2**63 < counts[15]
    for n in (14, 15, 27):
        assert counts[n] % 2**64 == count_series_modulo_word(n)


def test_search_space_agrees_with_trying_every_choice_of_rows():
    ordered = [row for row in permutations(range(1, 10), 3) if sum(row) == 15]
    for rows, space in zip((1, 2, 3), search_spaces(3), strict=True):
        candidates = [sum(choice, ()) for choice in permutations(ordered, rows)]
        assert (space["rows"], space["ordered_rows"], space["candidates"]) == (rows, len(ordered), len(candidates))
        assert space["disjoint"] == sum(len(set(one)) == len(one) for one in candidates)
        assert space["arrangements"] == sum(1 for _ in permutations(range(9), 3 * rows))


def test_lucas_gives_magic_squares_of_distinct_positive_numbers_or_refuses():
    for a, b, c in product(range(-1, 13), repeat=3):
        if 0 < a < b < c - a and b != 2 * a:
            square = sum(lucas_square(a, b, c), ())
            assert is_kind(square, "magic")
            assert len({number for number in square if number > 0}) == 9
        else:
            with pytest.raises(InputError):
                lucas_square(a, b, c)
    assert lucas_square(1, 3, 5) == ((2, 9, 4), (7, 5, 3), (6, 1, 8))


@pytest.mark.parametrize(
    ("numbers", "named"),
    [((0, 3, 5), "0 < a"), ((3, 1, 9), "a < b"), ((1, 4, 5), "b < c - a"), ((1, 2, 5), "b != 2a")],
)
def test_lucas_names_the_condition_that_fails(numbers, named):
    with pytest.raises(InputError, match=f"the condition {named} fails$"):
        lucas_square(*numbers)
