"""Seeded random instances over every kind of board, piece, problem and size, for `libraries.py`."""

import math
from bisect import bisect
from random import Random

import networkx

import puzzletables
from puzzletables.core.boards import board_named
from puzzletables.core.geometry import cell_count
from puzzletables.core.problems import PROBLEMS
from puzzletables.engine.instance import AnyInstance, graph_instance, instance_named
from puzzletables.engine.routing import LARGEST_SIDE, MOST_CELLS

FEWEST_CELLS = 25
BOARDS = ("square", "triangle", "hexagon", "torus", "strip", "rectangle", "drawn", "graph")
PIECES = (
    *("rook", "bishop", "queen", "king", "knight", "nightrider"),
    *("leaper_0_1", "leaper_1_1", "leaper_1_3", "leaper_2_3", "leaper_0_2+leaper_1_1"),
    *("bishop+king", "rook+knight", "king+knight", "queen+knight"),
)


def _drawing(chance: Random, cells: int) -> str:
    """A rectangle of squares or of hexagons, less some blocks and some single cells."""
    height = chance.randint(3, math.isqrt(cells))
    width, scattered, is_hexagons = cells // height, chance.choice([0, 0.05, 0.2]), chance.random() < 0.4
    marks = [["#" if chance.random() < scattered else "." for _ in range(width)] for _ in range(height)]
    for _ in range(chance.randint(1, 3)):
        top, left = chance.randrange(height), chance.randrange(width)
        for row in marks[top : top + max(height // 3, 1)]:
            row[left : left + width // 3] = "#" * len(row[left : left + width // 3])
    return "\n".join(" " * (number % 2 * is_hexagons) + " ".join(row) for number, row in enumerate(marks))


def _graph(chance: Random, cells: int) -> tuple[str, networkx.Graph]:
    degree, width = chance.choice([2, 3, 4, 6, 10]), chance.randint(3, math.isqrt(cells))
    makers = {
        f"random of degree {degree}": lambda: networkx.gnm_random_graph(cells, cells * degree // 2, chance),
        f"{degree + 1}-regular": lambda: networkx.random_regular_graph(degree + 1, cells // 2 * 2, chance),
        f"geometric of degree {2 * degree}": lambda: networkx.random_geometric_graph(
            cells, math.sqrt(2 * degree / math.pi / cells), seed=chance
        ),
        f"preferential of degree {2 * (degree // 2)}": lambda: networkx.barabasi_albert_graph(
            cells, degree // 2, chance
        ),
        f"cylinder of girth {width}": lambda: networkx.grid_2d_graph(width, cells // width, periodic=(True, False)),
        "dense": lambda: networkx.gnp_random_graph(20 + math.isqrt(8 * cells), 0.05 * degree, chance),
    }
    kind = chance.choice(list(makers))
    return kind, networkx.convert_node_labels_to_integers(makers[kind]())


def instance_of(seed: int, number: int) -> tuple[str, AnyInstance]:
    """What to call it, and the instance. The number of cells is uniform on a logarithmic scale."""
    chance = Random(f"{seed} {number}")
    board, piece, problem = (chance.choice(list(among)) for among in (BOARDS, PIECES, PROBLEMS))
    cells = round(FEWEST_CELLS * (MOST_CELLS / FEWEST_CELLS) ** chance.random())
    if board == "graph":
        kind, graph = _graph(chance, cells)
        neighbours = [graph[vertex] for vertex in range(len(graph))]
        return f"graph, {kind}, {len(graph)} vertices, {problem}", graph_instance(neighbours, PROBLEMS[problem])
    if board == "drawn":
        drawing = _drawing(chance, cells)
        instance = instance_named(puzzletables.board(drawing).board, piece, problem, 0)
        return f"drawn {instance.board.lattice.name}, {instance.cells} cells, {piece} {problem}", instance
    if board in ("strip", "rectangle"):
        board = f"{chance.randint(1, 6) if board == 'strip' else chance.randint(5, math.isqrt(cells))}xn"
    n = bisect(range(1, LARGEST_SIDE + 1), cells, key=lambda n: cell_count(board_named(board), n))
    return f"{board} {piece} {problem} {n}", instance_named(board, piece, problem, n)
