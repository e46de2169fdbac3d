"""A graph from a file or from networkx.

DIMACS    c comment, then p edge VERTICES EDGES, then e 1 2 for each edge
PACE      the same with p ds or p tw, and no e
graph6    one line, as nauty writes it
"""

import re
from collections.abc import Hashable, Iterable, Mapping
from itertools import compress
from typing import Any

from puzzletables.core.boards import Board
from puzzletables.core.errors import InputError
from puzzletables.core.lattices import SQUARES
from puzzletables.core.own_boards import require_few_cells

_GRAPH6 = re.compile(r"(?:>>graph6<<)?([?-~]+)")
_HEADER = re.compile(r"p\s+(?:edges?|col|ds|tw|td|tdp|cep)\s+([0-9]{1,18})\s+([0-9]{1,18})")
_EDGE = re.compile(r"(?:e\s+)?(-?[0-9]{1,18})\s+(-?[0-9]{1,18})")
_LOOP = "the vertex {!r} is joined to itself, and no piece attacks its own cell; delete that edge"


def _matrix(order: int) -> list[bytearray]:
    if not order:
        raise InputError("the graph has no vertex")
    require_few_cells(order, "vertices")
    return [bytearray(order) for _ in range(order)]


def _board(matrix: list[bytearray]) -> Board:
    """The vertices are the cells of one row."""
    vertices = list(range(len(matrix)))
    edges = tuple(tuple(compress(vertices, row)) for row in matrix)
    return Board("graph", SQUARES, lambda n: [range(len(edges))], lambda n, cell: [cell], title="graph", edges=edges)


def numbered(graph: Any) -> tuple[Board, list[Hashable]]:
    """A networkx graph or a dict of lists, and its vertices in the order of their cells."""
    if not isinstance(graph, Mapping):
        if not hasattr(graph, "adj") or graph.is_directed():
            raise InputError("the graph must be an undirected networkx graph, or a dict of each vertex's neighbours")
        graph = graph.adj
    if not all(isinstance(near, Iterable) and not isinstance(near, str) for near in graph.values()):
        raise InputError("the dict must have a list of neighbours for each vertex")
    number = {vertex: i for i, vertex in enumerate(graph)}
    matrix = _matrix(len(number))
    for vertex, near in graph.items():
        for other in near:
            if not isinstance(other, Hashable) or other not in number:
                raise InputError(f"{other!r} is a neighbour of {vertex!r}, but is not a key of the dict")
            if other == vertex:
                raise InputError(_LOOP.format(vertex))
            matrix[number[vertex]][number[other]] = matrix[number[other]][number[vertex]] = 1
    return _board(matrix), list(number)


def _from_graph6(code: str) -> Board:
    import networkx

    try:
        return numbered(networkx.from_graph6_bytes(code.encode()))[0]
    except (networkx.NetworkXError, IndexError):
        raise InputError("it is not graph6: its length does not fit its number of vertices") from None


def read_graph(text: str) -> Board:
    """Repeated and reversed edges change nothing."""
    matrix: list[bytearray] = []
    board, stated, listed = None, 0, 0
    for number, line in enumerate(map(str.strip, text.splitlines()), start=1):
        try:
            if matrix and (edge := _EDGE.fullmatch(line)):
                one, other = ends = int(edge[1]), int(edge[2])
                if outside := [vertex for vertex in ends if not 1 <= vertex <= len(matrix)]:
                    raise InputError(f"the vertex {outside[0]} is out of range; they run from 1 to {len(matrix)}")
                if one == other:
                    raise InputError(_LOOP.format(one))
                matrix[one - 1][other - 1] = matrix[other - 1][one - 1] = 1
                listed += 1
            elif not line or line.split()[0] == "c" or (matrix and line[0] == "c"):
                continue
            elif not (start := _HEADER.fullmatch(line) or (not matrix and _GRAPH6.fullmatch(line))):
                expected = "an edge, such as 'e 1 2'" if matrix else "'p edge VERTICES EDGES', or a graph in graph6"
                raise InputError(f"cannot read {line[:30]!r}; expected {expected}")
            elif matrix or board:
                raise InputError("a second graph begins here; keep one in the file")
            elif start.re is _GRAPH6:
                board = _from_graph6(start[1])
            else:
                matrix, stated = _matrix(int(start[1])), int(start[2])
        except InputError as error:
            raise InputError(f"line {number}: {error}") from None
    if not (matrix or board):
        raise InputError("it holds no graph, only comments")
    if listed < stated:
        raise InputError(f"line {number}: it is cut short, after {listed} of the {stated} edges that its p line states")
    return board or _board(matrix)
