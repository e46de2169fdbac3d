"""Exact search for dominating sets of a given size: branch on few candidates, and bound with weights."""

from typing import NamedTuple

import numpy as np

from puzzletables.compiled.bits import lowest_bit, popcount, without_lowest
from puzzletables.compiled.jit import in_place, inlined
from puzzletables.compiled.vectors import aligned_zeros
from puzzletables.engine.general.linking import FINISHED, HOPELESS, Links, link, outgrown
from puzzletables.engine.general.walk import BEATEN, Walk, enters, must_pause, record
from puzzletables.engine.general.weights import MAX_WEIGHT, Node, Scratch, heavy, inherit, tighten
from puzzletables.engine.search.reach import bitboard


class Stack(NamedTuple):
    """What a Node has beside the walk's candidates, with a row for each number of pieces placed."""

    undominated: np.ndarray
    weight: np.ndarray
    gain: np.ndarray
    total: np.ndarray
    """The sum of the weights."""
    links: Links
    """All nodes share it."""


def workspace(reach: np.ndarray, size: int, needy: int, links: Links) -> tuple[Stack, Scratch]:
    """The memory for searches in which `size` pieces must dominate the cells of the mask `needy`."""
    cells, words = reach.shape
    undominated = np.tile(bitboard(needy, words), (size + 1, 1))
    weight, gain = aligned_zeros((2, size + 1, 64 * words), np.int16)
    slope, momentum = aligned_zeros((2, 64 * words), np.int16)
    table = aligned_zeros((words, cells, 64), np.uint8)
    bits = np.unpackbits(reach.T.astype("<i8", order="C").view(np.uint8), bitorder="little")
    table[:] = 255 * bits.reshape(table.shape)
    stack = Stack(undominated, weight, gain, np.zeros(size + 1, np.int64), links)
    heaviest = min(MAX_WEIGHT, 32766 // int(np.bitwise_count(reach.view(np.uint64)).sum(axis=1).max(initial=1)))
    rows, amounts = np.zeros(cells + 3, np.uint32), np.zeros(cells + 3, np.uint8)
    return stack, Scratch(table, rows, amounts, slope, momentum, heaviest)


@inlined
def _node(stack: Stack, walk: Walk, placed: int) -> Node:
    return Node(stack.undominated[placed], walk.candidates[placed], stack.weight[placed], stack.gain[placed])


@inlined
def _choose_branches(reach: np.ndarray, node: Node, total: int, left: int, few: int, branches: np.ndarray) -> None:
    """Find few candidates of which one must be a piece: the heavy ones, or those that reach an undominated cell."""
    words, fewest = len(branches), 0
    for w in range(words):
        branches[w] = heavy(node, total, left, w)
        fewest += popcount(branches[w])
    if fewest <= few:
        return
    for w in range(words):
        rest = node.undominated[w]
        while rest:
            cell = 64 * w + lowest_bit(rest)
            rest = without_lowest(rest)
            options = 0
            for v in range(words):
                options += popcount(reach[cell, v] & node.candidates[v])
            if options < fewest:
                fewest = options
                for v in range(words):
                    branches[v] = reach[cell, v]


@inlined
def _best_candidate(among: np.ndarray, node: Node) -> int:
    """The candidate of greatest gain in a bitboard, or −1."""
    best = -1
    for w in range(len(among)):
        rest = among[w] & node.candidates[w]
        while rest:
            cell = 64 * w + lowest_bit(rest)
            rest = without_lowest(rest)
            best = max(best, node.gain[cell] << 32 | cell)
    return best if best < 0 else best & 0xFFFFFFFF


@inlined
def _steps(placed: int, left: int, children: int) -> int:
    """How often to change the weights of a node before its next child; −1 to skip the bound. It affects speed only."""
    if children == 0:
        return 30 if placed == 1 else 5 if left > 2 else 0
    return 1 if left > 2 and children % (2 if left > 4 else 7) == 0 else -1


@in_place
def search_dominating(
    reach: np.ndarray, independent: bool, connected: bool, stack: Stack, scratch: Scratch, walk: Walk, placed: int
) -> int:
    """Go on recording dominating sets, from the node with `placed` pieces."""
    words, size = reach.shape[1], len(walk.pieces)
    while placed >= 0 and not must_pause(walk, placed):
        node = _node(stack, walk, placed)
        left = size - placed
        steps = _steps(placed, left, walk.children[placed])
        few = 6 if left <= 4 else 0  # so near the end, trying a handful of children costs less than better weights
        if placed and steps >= 0:
            stack.total[placed] = tighten(scratch, node, stack.total[placed], left, steps, few)
            if stack.total[placed] < 0:
                placed -= 1
                continue
            if walk.children[placed] == 0:
                _choose_branches(reach, node, stack.total[placed], left, few, walk.branches[placed])
        if connected and (walk.children[placed] == 0 or placed == 0):
            verdict = link(reach, stack.links, node, walk.pieces, placed, walk.branches[placed])
            if verdict == FINISHED:
                return BEATEN
            if verdict == HOPELESS:
                placed -= 1
                continue
        piece = _best_candidate(walk.branches[placed], node)
        if piece < 0:
            placed -= 1
            continue
        node.gain[piece] = 0
        if not enters(walk, placed, piece):
            continue
        child, unfinished = _node(stack, walk, placed + 1), 0
        for w in range(words):
            child.undominated[w] = node.undominated[w] & ~reach[piece, w]
            # An independent piece stands where no other reaches.
            child.candidates[w] = node.candidates[w] & (child.undominated[w] if independent else -1)
            unfinished |= child.undominated[w]
        if placed + 1 < size:
            if not unfinished and not connected:
                return BEATEN
            # The growth weights may differ between machines, so they must not change the numbers of the units.
            if connected and placed + 1 >= walk.unit_depth and outgrown(stack.links, child, walk.pieces, placed + 1):
                continue
            stack.total[placed + 1] = stack.total[placed] - inherit(scratch, node, child, reach[piece])
            placed += 1
        elif not unfinished:
            record(walk)
    return placed
