"""The one place that chooses a solver, from what each declares in its `scope` module: NAME and `scopes_for`."""

from dataclasses import dataclass
from types import ModuleType

from puzzletables.core.errors import InputError
from puzzletables.families.placements.solvers.filled_hexagon import scope as filled_hexagon
from puzzletables.families.placements.solvers.general import scope as general
from puzzletables.families.placements.solvers.hexagon_rooks import scope as hexagon_rooks
from puzzletables.families.placements.solvers.hexagonal_queen_independence import scope as hexagonal_queens
from puzzletables.families.placements.solvers.interface import Instance
from puzzletables.families.placements.solvers.leaper_domination import scope as leaper_domination
from puzzletables.families.placements.solvers.queen_domination import scope as queen_domination
from puzzletables.families.placements.solvers.queen_independence import scope as queen_independence
from puzzletables.families.placements.solvers.rook_domination import scope as rook_domination
from puzzletables.families.placements.solvers.rook_independence import scope as rook_independence
from puzzletables.families.placements.solvers.scope import Scope
from puzzletables.families.placements.solvers.sweep import scope as sweep
from puzzletables.families.placements.solvers.torus_queens import scope as torus_queens
from puzzletables.families.placements.solvers.total_rook_domination import scope as total_rook_domination

_SPECIALISED = (
    hexagon_rooks,
    queen_domination,
    queen_independence,
    rook_domination,
    rook_independence,
    filled_hexagon,
    hexagonal_queens,
    torus_queens,
    total_rook_domination,
    sweep,
    leaper_domination,
)


@dataclass(frozen=True)
class Method:
    package: str
    name: str
    scope: Scope

    @property
    def module(self) -> str:
        return f"{__package__}.{self.package}.solver"


def _method(declared: ModuleType, scope: Scope) -> Method:
    return Method(declared.__name__.split(".")[-2], declared.NAME, scope)


def general_method(instance: Instance) -> Method:
    """The solver that takes any board and any piece, for the problems that it declares."""
    scope = general.scope_of(instance.board, instance.plain.piece)
    if instance.problem not in scope.problems:
        raise InputError(
            f"no solver takes the problem {instance.problem} for a {instance.piece} on the {instance.board}"
        )
    return _method(general, scope)


def special_method(instance: Instance) -> Method | None:
    """The solver that is made for this board, piece and problem, if any. It takes no given or forbidden cells."""
    instance = instance.plain
    suitable = (
        _method(declared, scope)
        for declared in _SPECIALISED
        for scope in declared.scopes_for(instance)
        if (scope.board, scope.piece) == (instance.board, instance.piece) and instance.problem in scope.problems
    )
    return next(suitable, None)


def method_for(instance: Instance, count: bool) -> Method:
    """The solver for an instance. Refuses a side that it cannot take. The general one counts for one that cannot."""
    special = None if instance.is_constrained else special_method(instance)
    method = special if special and (special.scope.counts or not count) else general_method(instance)
    if not (limit := method.scope.limit).admits(instance.n, count):
        what, most = ("counting", limit.count) if count else ("solving", limit.value)
        what += f" {instance.board} {instance.piece} {instance.problem}"
        what += " with given or forbidden cells" * instance.is_constrained
        if not most:
            raise InputError(f"every side is past the limit for {what}: a piece may reach {general.MAX_REACH} cells")
        raise InputError(
            f"side {instance.n} is past the limit of {most} for {what}: "
            "a larger board does not fit the solver's masks or memory" + ("; count fewer sides" if count else "")
        )
    return method
