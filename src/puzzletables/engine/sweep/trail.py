"""The trail: a decision diagram that all states share, from which placements are read back.

A node stands for a set of partial placements. Node 0 is the empty placement, (p, ~site) adds a site to those of node p,
and (p, q) with q ≥ 0 is the union of two nodes. A node comes after those that it names.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from puzzletables.compiled.jit import in_place, inlined

NODE_BITS = 31


class Trail(NamedTuple):
    nodes: np.ndarray
    size: np.ndarray


@inlined
def add_node(trail: Trail, first: int, second: int) -> int:
    node = trail.size[0]
    trail.nodes[node, 0], trail.nodes[node, 1], trail.size[0] = first, second, node + 1
    return node


@in_place
def tidy(trail: Trail, roots: np.ndarray, moved_to: np.ndarray) -> int:
    """Drop the nodes that no root leads to, and renumber and count the rest. `moved_to` has a 0 for each node."""
    nodes, size = trail.nodes, 1
    for i in range(len(roots)):
        moved_to[roots[i]] = 1
    for node in range(len(moved_to) - 1, 0, -1):
        if moved_to[node]:
            moved_to[nodes[node, 0]] = moved_to[max(nodes[node, 1], 0)] = 1
    moved_to[0] = 0
    for node in range(1, len(moved_to)):
        if moved_to[node]:
            second = nodes[node, 1]
            nodes[size, 0], nodes[size, 1] = moved_to[nodes[node, 0]], moved_to[second] if second >= 0 else second
            moved_to[node], size = size, size + 1
    for i in range(len(roots)):
        roots[i] = moved_to[roots[i]]
    trail.size[0] = size
    return size


def paths(trail: Trail, root: int) -> Iterator[tuple[int, ...]]:
    """The sites of each placement of a node, the earliest placement first."""
    pending: list[tuple[int, tuple[int, ...]]] = [(root, ())]
    while pending:
        node, sites = pending.pop()
        while node:
            node, second = trail.nodes[node].tolist()
            if second < 0:
                sites += (~second,)
            else:
                pending.append((second, sites))
        yield sites
