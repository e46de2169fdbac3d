import json
import random
from collections import Counter
from functools import cache
from itertools import pairwise, permutations
from pathlib import Path

import numpy as np
import pytest

from puzzletables.families.polygons.counting import count_labellings
from puzzletables.families.polygons.paths import count_paths
from puzzletables.families.polygons.progressions import READINGS
from puzzletables.families.polygons.searches import Search, plan
from puzzletables.families.polygons.sequences import MAGIC
from puzzletables.families.polygons.settings import PolygonSettings
from puzzletables.families.polygons.tables import listed_case, write_polygons
from puzzletables.families.results import read_table

RESOURCES = Path(__file__).parents[2] / "resources"


@cache
def every_labelling(n):
    """(reading, sum of sides, difference, labels), from all permutations."""
    found = []
    for labels in permutations(range(2 * n)):
        sums = [labels[i - 2] + labels[i - 1] + labels[i % (2 * n)] for i in range(2, 2 * n + 1, 2)]
        for reading, terms in (("in_order", sums), ("any_order", sorted(sums))):
            differences = {later - earlier for earlier, later in pairwise(terms)}
            if len(differences) == 1:
                found.append((reading, sum(sums), differences.pop(), labels))
    return found


def written(folder, **given):
    settings = PolygonSettings(**given)
    finished = {search: count_labellings(search) for search in plan(settings) if not search.is_cheap}
    return write_polygons(folder, settings, finished)


@pytest.mark.parametrize("n", [3, 4])
def test_the_counts_are_those_of_all_permutations(tmp_path, n):
    written(tmp_path, in_order=[n], any_order=[n])
    expected = []
    for case, total in sorted(Counter(one[:3] for one in every_labelling(n)).items()):
        least_images = {
            min(
                (way * 2)[turn : turn + 2 * n]
                for way in (labels, labels[:1] + labels[:0:-1])
                for turn in range(0, 2 * n, 2)
            )
            for *its_case, labels in every_labelling(n)
            if tuple(its_case) == case
        }
        expected.append((n, *case, total, None if case[0] == "in_order" and case[2] else len(least_images)))
    assert read_table(tmp_path, "polygons").rows() == expected


@pytest.mark.parametrize("reading", READINGS)
def test_the_lists_are_those_of_all_permutations(reading):
    for total in range(34, 51):
        expected = [(d, list(labels)) for *case, d, labels in every_labelling(4) if case == [reading, total]]
        expected.sort(key=lambda row: row[1][::2] + row[1][1::2])
        assert listed_case(4, reading, total).select("difference", "labels").rows() == expected


def test_counting_agrees_with_listing(tmp_path):
    comparisons = written(tmp_path, in_order=[5, 6, 7], any_order=[5]).comparisons
    assert len(comparisons) > 100
    assert all(one.passed for one in comparisons)


def test_the_pentagon_in_order_gives_the_blogs_lines(tmp_path):
    written(tmp_path, labellings={"pentagon": {"n": 5, "sum_of_sides": 55, "readings": list(READINGS)}})
    rows = read_table(tmp_path, "polygon_labellings")
    ours = [
        {"difference": difference, "corners": labels[::2], "midpoints": labels[1::2]}
        for difference, labels in rows.filter(reading="in_order").select("difference", "labels").rows()
    ]
    assert ours == json.loads((RESOURCES / "sources" / "pentagon.json").read_text(encoding="utf-8"))["lines"]
    assert Counter(rows.filter(reading="any_order")["difference"]) == {0: 10, 1: 800, 2: 80}


@pytest.mark.parametrize("capacity", [1 << 15, 1 << 25])
def test_half_paths_that_outgrow_their_buffer_give_the_published_count(tmp_path, monkeypatch, capacity):
    monkeypatch.setattr("puzzletables.families.polygons.counting._CAPACITY", capacity)
    found = written(tmp_path, magic=[12])
    published = json.loads((RESOURCES / "published" / "polygons.json").read_text(encoding="utf-8"))["A145692"]
    assert found.terms[MAGIC] == {12: int(published["terms"][12 - published["offset"]])}


@pytest.mark.parametrize("kind", ["magic", *READINGS])
def test_shares_add_up_to_the_whole(kind):
    totals = Counter()
    for share in range(5):
        totals.update({(total_sum, d): total for total_sum, d, total in count_labellings(Search(kind, 6, share, 5))})
    assert [(*case, total) for case, total in sorted(totals.items())] == count_labellings(Search(kind, 6))


def plain_paths(corner, end, labels, sums, in_order):
    if len(sums) == 1:
        return labels == {sums[0] - corner - end}
    return sum(
        plain_paths(following, end, labels - {middle, following}, sums[:i] + sums[i + 1 :], in_order)
        for i in range(1 if in_order else len(sums))
        for following in labels
        if (middle := sums[i] - corner - following) in labels - {following}
    )


@pytest.mark.parametrize("in_order", [True, False])
@pytest.mark.parametrize("sides", [2, 3, 4, 5, 6])
def test_paths_at_the_widest_masks(sides, in_order):
    """Paths planted among the 34 labels of a 17-gon, on the highest bits of the stock."""
    rng = random.Random(sides)
    for pool in [range(34)] * 6 + [range(14), range(20, 34)]:
        path = rng.sample(pool, 2 * sides + 1)
        sums = [sum(path[i : i + 3]) for i in range(0, 2 * sides, 2)]
        bits = [1 << side for side in range(17 - sides, 17)]
        stock = sum(bits) << 34 | sum(1 << label for label in path[1:-1])
        choices = np.array(bits if in_order else [sum(bits)] * sides)
        halves = choices[: sides // 2], choices[sides // 2 :][::-1].copy()
        leftovers = np.empty(1 << 15, np.int64)
        counted = count_paths(path[0], path[-1], stock, np.array([0] * (17 - sides) + sums), *halves, leftovers)
        assert counted == plain_paths(path[0], path[-1], set(path[1:-1]), sums, in_order) >= 1


def test_switched_off_it_writes_empty_tables(tmp_path):
    found = written(tmp_path)
    assert not found.comparisons
    assert not any(found.terms.values())
    assert all(read_table(tmp_path, name).is_empty() for name in ("polygons", "magic_polygons", "polygon_labellings"))


@pytest.mark.parametrize(("n", "total", "cause"), [(5, 54, "add up to 55-80"), (8, 180, "limit of 7 in any order")])
def test_a_case_that_cannot_be_listed_is_refused(n, total, cause):
    with pytest.raises(ValueError, match=cause):
        PolygonSettings(labellings={"case": {"n": n, "sum_of_sides": total}})
