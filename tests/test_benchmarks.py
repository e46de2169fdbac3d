"""The benchmarks take too long for a test, but what they import and build must stay in step with the package."""

import runpy

import pytest

from workflows import ROOT


@pytest.fixture(autouse=True)
def _beside_each_other(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "benchmarks")


@pytest.mark.parametrize("path", sorted(ROOT.glob("benchmarks/*.py")), ids=lambda path: path.name)
def test_each_can_be_loaded_and_says_what_it_measures(path):
    assert runpy.run_path(str(path))["__doc__"]


def test_the_sample_has_every_kind_of_board_and_a_route_for_each():
    from libraries import by_us
    from sample import instance_of

    small = [one for _, one in (instance_of(1, number) for number in range(120)) if one.cells <= 36]
    assert {"drawn", "graph", "square"} <= {one.names[0] for one in small}
    assert all(by_us(one, 60) for one in small)
