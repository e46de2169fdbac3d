"""What this solver supports."""

from collections.abc import Iterator

from puzzletables.core.boards import SQUARE, rectangle
from puzzletables.core.pieces import QUEEN
from puzzletables.core.problems import CONNECTED_DOMINATION, DOMINATION, INDEPENDENT_DOMINATION, TOTAL_DOMINATION
from puzzletables.families.placements.solvers.interface import Instance
from puzzletables.families.placements.solvers.scope import Scope, Sides

NAME = "search over queen lines"
WORD_SIDE = 32  # its 63 diagonals fill a non-negative int64
LIMIT = Sides(128, WORD_SIDE)  # the rows of the tight search fill a mask
_LONGEST = Sides(2000, 2000)
_UNLINKED, _LINKED = (DOMINATION, INDEPENDENT_DOMINATION), (TOTAL_DOMINATION, CONNECTED_DOMINATION)


def fits_word(height: int, width: int) -> bool:
    return height + width <= 2 * WORD_SIDE


def scopes_for(instance: Instance) -> Iterator[Scope]:
    """Linked queens on the tiniest boards, and rectangles that are too large to search, are the general solver's."""
    board, n = instance.board, instance.n
    height = n if board is SQUARE else len(board.rows(1))
    if board is not SQUARE and board is not rectangle(height):
        return
    short, long = sorted((height, n))
    is_taken = fits_word(height, n) or long > 3 * short
    # The general solver lists all placements of a cheap side, and on most long boards those run into the billions.
    cheap = Sides(n * (long <= 16 or short <= 4), n * (long <= 10)) if fits_word(height, n) else Sides(0, 0)
    confirmed = Sides(n * (long <= 9), n * (long <= 7))
    counts = fits_word(height, n)
    if height == n:
        yield Scope(board, QUEEN, _UNLINKED, LIMIT, Sides(25, 13), Sides(11, 10))
    elif is_taken:
        yield Scope(board, QUEEN, (DOMINATION,), _LONGEST, cheap, confirmed)
        yield Scope(board, QUEEN, (INDEPENDENT_DOMINATION,), _LONGEST, cheap, confirmed, counts=counts)
    if is_taken and short > 1 and long > 2:
        yield Scope(board, QUEEN, _LINKED, _LONGEST, cheap, confirmed, counts=counts, confirmed_on_request=height == n)
