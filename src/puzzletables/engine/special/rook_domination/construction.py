"""Independent rooks that dominate the triangle of any side. No fewer do, by the theorem of docs/methods/w-min.md.

As a solver it answers by that theorem. The search over lines takes only the rooks, and proves its own bound.
"""

from puzzletables.core.boards import triangle_cell
from puzzletables.core.geometry import Placement
from puzzletables.engine.instance import Instance
from puzzletables.engine.search.contract import Outcome, Request, Start

_STEPS = ((2, 2), (2, 2), (2, 2), (-4, 2), (2, -4))


def _family(n: int) -> tuple[int, list[tuple[int, int]]]:
    """The largest side 24t + 7 or 24t + 20 that is n less an even number, and the a and b of its rooks."""
    t, beyond = divmod(n - (7 if n % 2 else 20), 24)
    if t < 0:
        return 2 - n % 2, [(0, 0)]
    if n % 2:
        firsts = (0, 8 * t + 2), (8 * t + 4, 0), (1, 2 * t + 1), (22 * t + 4, 1), (2 * t + 1, 22 * t + 4)
        counts = 4 * t + 2, 4 * t + 1, t, t, t
    else:
        firsts = (1, 8 * t + 6), (8 * t + 9, 0), (0, 2 * t + 1), (22 * t + 15, 1), (2 * t + 2, 22 * t + 16)
        counts = 4 * t + 4, 4 * t + 3, t + 1, t, t + 1
    progressions = zip(firsts, _STEPS, counts, strict=True)
    return n - beyond, [(a + i * da, b + i * db) for (a, b), (da, db), count in progressions for i in range(count)]


def construction(n: int) -> Placement:
    """A family's rooks, and one more for each frame that widens its side by 2."""
    side, rooks = _family(n)
    frames = (n - side) // 2
    framed = [(a, b + frames) for a, b in rooks] + [(n - 1 - 2 * i, i) for i in range(frames)]
    return tuple(sorted(triangle_cell(a, b) for a, b in framed))


def start(instance: Instance, deadline: float) -> Start:
    return Start(construction(instance.n), (11 * instance.n + 18) // 24, "the theorem W_min(n) = floor((11n + 18)/24)")


def search(instance: Instance, start: Start, request: Request) -> Outcome:
    return Outcome(witness=min(start.witness, construction(instance.n), key=len))
