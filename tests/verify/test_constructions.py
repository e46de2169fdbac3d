"""The construction for W_min that Lean proves right is the solver's, and is valid in the checker's geometry."""

import json

import pytest

from puzzletables.core.project import RESOURCES
from puzzletables.engine.special.rook_domination.construction import construction
from puzzletables.verify.geometry.definitions import PROBLEMS, position_of
from puzzletables.verify.geometry.positions import fault

STORED = json.loads((RESOURCES / "constructions" / "w_min.json").read_text())["constructions"]


def stored_placements(n):
    for one in STORED:
        slope, offset = one["side"]
        for frames in range(one["frames"] + 1):
            t = (n - 2 * frames - offset) // (slope or 1)
            if t >= 0 and slope * t + offset + 2 * frames == n:
                cells = [(n - 1 - 2 * i, i, i) for i in range(frames)]
                for run in one["progressions"]:
                    for i in range(run["count"][0] * t + run["count"][1]):
                        a, b, c = (p * t + q + i * step for (p, q), step in zip(run["first"], run["step"], strict=True))
                        cells.append((a, b + frames, c + frames))
                yield tuple(sorted((a + b, a) for a, b, _ in cells))


@pytest.mark.parametrize("sides", [range(1, 56), pytest.param([*range(56, 217), 487, 500], marks=pytest.mark.slow)])
def test_each_side_has_a_witness_in_the_checkers_geometry(sides):
    for n in sides:
        (rooks,) = stored_placements(n)
        position = position_of("triangle", "rook", n, rooks)
        assert fault(PROBLEMS["independent_domination"], position, (11 * n + 18) // 24) is None, n
        assert rooks == construction(n)
