"""The search over line sets as a second solver, on the hexagons that `filled_hexagon` has counted."""

from puzzletables.families.placements.solvers.batches.solver import start
from puzzletables.families.placements.solvers.hexagonal_queen_independence.solver import search

__all__ = ["search", "start"]
