"""Dropping the states that another outdoes. docs/methods/sweep.md has the proof.

Where pieces may attack each other, reaching more never hurts. So a state is *outdone* by one that reaches all its sites
with no more pieces: whatever completes it completes the other. Counts need both, but values and bounds do not.
"""

import numpy as np

from puzzletables.compiled.bits import lowest_bit, scatter, without_lowest
from puzzletables.compiled.jit import in_place, inlined
from puzzletables.compiled.memory import prefetch
from puzzletables.engine.sweep.kernels import REPLACED
from puzzletables.engine.sweep.layer import STATE, WASTE, key_of
from puzzletables.engine.sweep.steps import Step

AHEAD = 16  # rows between a prefetch and its use


@inlined
def _outdoes(rows: np.ndarray, one: int, other: int, step: Step) -> bool:
    """Pieces are worth their waste plus the weight that they reach, and both rows reach all behind the frontier."""
    for word in range(len(step.near)):
        ours, theirs = rows[one, STATE + word], rows[other, STATE + word]
        if theirs & ~ours | (ours ^ theirs) & ~step.near[word]:
            return False
    worth = rows[one, WASTE]
    for word in range(len(step.near)):
        more = rows[one, STATE + word] ^ rows[other, STATE + word]
        while more:
            worth += step.bit_weights[64 * word + lowest_bit(more)]
            more = without_lowest(more)
    return worth <= rows[other, WASTE]


@inlined
def _chain_of(rows: np.ndarray, row: int, step: Step) -> int:
    """There are as many chains as rows. States that differ only in the near bits share one."""
    hashed = 0
    for word in range(len(step.near)):
        hashed = scatter(hashed, rows[row, STATE + word] & ~step.near[word])
    return key_of(hashed) * len(rows) >> 32


@inlined
def _join(rows: np.ndarray, row: int, step: Step, link: int, links: np.ndarray) -> None:
    """Follow the chain from this link and unhook the rows that ours outdoes. Unless one outdoes it, it comes last."""
    while links[link] >= 0:
        other = links[link]
        if _outdoes(rows, other, row, step):
            rows[row, WASTE] = REPLACED
            return
        if _outdoes(rows, row, other, step):
            rows[other, WASTE], links[link] = REPLACED, links[other]
        else:
            link = other
    links[link] = row


@in_place
def drop_outdone(rows: np.ndarray, first: int, last: int, step: Step, links: np.ndarray) -> None:
    """Compare each of some rows with the earlier ones of its chain.

    `links` begins as −1, which ends a chain. It has the row that follows each row, and then the first of each chain.
    """
    for row in range(first, last):
        if row + AHEAD < last:
            prefetch(links, len(rows) + _chain_of(rows, row + AHEAD, step))
        if rows[row, WASTE] != REPLACED:
            _join(rows, row, step, len(rows) + _chain_of(rows, row, step), links)
