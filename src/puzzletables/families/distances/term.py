"""One term of any of the family's sequences."""

from collections.abc import Callable
from functools import cache

from puzzletables.core.ranges import require_at_most
from puzzletables.core.sequence import Sequence
from puzzletables.core.settings import validated
from puzzletables.families.distances import primes
from puzzletables.families.distances.lists import squared_distances, whole_distances
from puzzletables.families.distances.offsets import board_distances, least_repeat
from puzzletables.families.distances.sequences import BOARDS, of_board
from puzzletables.families.distances.settings import MOST_LEAST_VALUES, DistanceSettings

_squared, _whole = cache(squared_distances), cache(whole_distances)


def term(sequence: Sequence, n: int, _cores: int) -> Callable[[], int]:
    board = next(board for board in BOARDS if sequence.name.endswith(board.name))
    own, lattice, enough = of_board(board), board.lattice, 2 ** n.bit_length()
    key, compute = {
        own.distinct: ("sides", lambda: board_distances(board, n).height),
        own.distinct_with_zero: ("sides", lambda: board_distances(board, n).height + 1),
        own.repeated_side: ("repeats", lambda: least_repeat(board, n)["n"]),
        own.squared: ("terms", lambda: _squared(lattice, enough)[n - 1]),
        own.all_squared: ("terms", lambda: _squared(lattice, enough, 0)[n - 1]),
        own.whole: ("terms", lambda: _whole(lattice, enough)[n - 1]),
        own.exactly: ("", lambda: primes.least_with_exactly(lattice, n)),
        own.at_least: ("", lambda: primes.least_with_at_least(lattice, n)),
        own.exactly_with_axis: ("", lambda: primes.least_with_exactly_counting_axis(lattice, n)),
    }[sequence]
    if key:
        validated(DistanceSettings, **{key: n})
    else:
        require_at_most(n, MOST_LEAST_VALUES)
    return compute
