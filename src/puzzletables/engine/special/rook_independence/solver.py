"""W_max, by a counting bound and a construction that meets it. docs/methods/w-max.md has the proofs."""

from puzzletables.core.boards import triangle_cell
from puzzletables.core.geometry import Placement
from puzzletables.core.giving_up import GaveUp
from puzzletables.engine.instance import Instance
from puzzletables.engine.search.contract import Outcome, Request, Start
from puzzletables.engine.special.rook_independence.symmetric import fixed_by_reflection, fixed_by_rotation

THEOREM = "coordinate-sum bound"


def most_rooks(n: int) -> int:
    """k independent rooks have k distinct values of each coordinate, so 3k(k − 1)/2 ≤ k(n − 1)."""
    return (2 * n + 1) // 3


def construction(n: int) -> Placement:
    """`most_rooks(n)` independent rooks: b runs m ahead of a, modulo 2m + 1, so a + b takes each of m..3m once."""
    m = n // 3
    pairs = [(a, (a + m) % (2 * m + 1)) for a in range(2 * m + 1)]
    return tuple(sorted(triangle_cell(a, b) for a, b in pairs if a + b < n))


def start(instance: Instance, deadline: float) -> Start:
    return Start(construction(instance.n), most_rooks(instance.n), THEOREM)


def search(instance: Instance, start: Start, request: Request) -> Outcome:
    """The sweep cannot be divided, so share 0 does everything."""
    n, k = instance.n, most_rooks(instance.n)
    if request.share or (not request.count and len(start.witness) == k):
        return Outcome()
    witness = construction(n)
    if not request.count:
        return Outcome(witness=witness)

    # Imported here, because the value needs no Numba.
    from puzzletables.engine.special.rook_independence.sweep import Sweep, count, placements

    sweep = Sweep(n, k, request.symmetry, request.deadline, request.most_bytes)
    try:
        total = count(sweep)
        stabilisers = total + 2 * fixed_by_rotation(n, k) + 3 * fixed_by_reflection(n, k)
        solutions = tuple(placements(sweep)) if stabilisers <= 6 * request.listed else None
    except GaveUp as stop:
        return Outcome(gave_up=stop.cause, witness=witness, bound=k)
    except MemoryError:
        return Outcome(gave_up="memory", witness=witness, bound=k)
    return Outcome(witness=witness, total=total, stabilisers=stabilisers, solutions=solutions)
