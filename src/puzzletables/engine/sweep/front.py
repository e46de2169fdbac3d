"""The states of a sweep between two steps. It drives the kernels, and looks after memory, time and the limbs."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import psutil  # type: ignore[import-untyped, unused-ignore]

from puzzletables.core.giving_up import GaveUp, check_time
from puzzletables.engine.sweep.kernels import BATCH, REPLACED, Source, advance
from puzzletables.engine.sweep.layer import (
    CLUSTERS,
    LIMB_BITS,
    NODE,
    OCCURS,
    ROW_BITS,
    ROWS,
    STATE,
    TOP_BITS,
    Counts,
    Layer,
    count_of,
)
from puzzletables.engine.sweep.links import links_of, words_for
from puzzletables.engine.sweep.outdone import drop_outdone
from puzzletables.engine.sweep.parts import Part
from puzzletables.engine.sweep.steps import Step
from puzzletables.engine.sweep.trail import NODE_BITS, Trail, tidy

MAX_BYTES = 1400 << 20
"""Unless the request has a limit of its own."""
LEAST_FREE_BYTES = 500 << 20
"""A large sweep gives up when the machine has less left, sooner than have the system end the process."""
WORDS_PER_CLOCK = 1 << 22
STATES_PER_STEP = 1000
"""A step takes as long as this many states, even if it has only one."""
SPARE_BITS = 28
"""A count is a sum of at most two counts for each row before it. So a top limb that has this many bits to spare cannot
overflow in one step."""


@dataclass
class Allowance:
    """What all the sweeps of one search may spend."""

    deadline: float = math.inf
    most_bytes: float | None = None
    states: float = math.inf
    """How many may still take a step."""


class Front:
    """The states after the steps taken so far, and the memory that the next step uses again.

    Unless it `counts`, it drops outdone states. `by_size` gives each state a count for each number of pieces.
    """

    def __init__(
        self,
        part: Part,
        steps: Sequence[Step],
        allowance: Allowance,
        listed: int = 0,
        counts: bool = True,
        by_size: bool = False,
    ) -> None:
        self.part, self.allowance, self.listed, self.counts, self.by_size = part, allowance, listed, counts, by_size
        links = links_of(part) if part.problem.connected else [None] * len(steps)
        self.steps_left = list(zip(steps, links, part.sites, strict=True))[::-1]
        self._words = len(steps[0].reached) + part.problem.connected
        self.rows, self._held = (
            np.array([[0] * (STATE + self._words) + [1]], np.int64),
            Counts(STATE + self._words, 1, 1),
        )
        self._least_size, self._limbs, self._clusters = 0, 1, 0
        self.trail = Trail(np.zeros((1024, 2), np.int32), np.ones(1, np.int64))
        self._buffers: dict[str, np.ndarray] = {
            "rows": self.rows.ravel(),
            "spare": np.empty(0, np.int64),
            "table": np.empty(0, np.int32),
        }

    def step(self, most_waste: int = REPLACED // 2) -> bool:
        """Take the next step, and say whether any state is left."""
        step, links, site = self.steps_left.pop()
        self.allowance.states -= len(self.rows) + STATES_PER_STEP
        if self.allowance.states < 0:
            raise GaveUp("time")
        words, pieces = len(step.reached) + (words_for(self._clusters, links) if links else 0), len(site) * self.by_size
        new = self._empty_layer(Counts(STATE + words, self._held.sizes + pieces, self._limbs), step.site >= 0)
        work = new.rows.shape[1] + len(step.reached) * (len(step.groups) + len(step.rules)) // 4
        for first in range(0, len(self.rows), length := max(WORDS_PER_CLOCK // work, BATCH)):
            rows = self.rows[first : first + length]
            self._require_room(new, 2 * len(rows))
            advance(
                Source(rows, self._words, self._held, pieces, most_waste, self.listed), step, links, new, self.trail
            )
        self._adopt(new)
        if not self.counts and len(step.bit_weights):
            chains = self._buffer("table", 2 * len(self.rows))
            chains.fill(-1)
            for first in range(0, len(self.rows), length):
                check_time(self.allowance.deadline)
                drop_outdone(self.rows, first, min(first + length, len(self.rows)), step, chains)
        return len(self.rows) > 0

    def counts_of(self, row: int) -> list[int]:
        """The one count of a row, or those by size from 0."""
        column, sizes, limbs = self._held
        held = self.rows[row, column : column + sizes * limbs].reshape(sizes, limbs)
        return [0] * self._least_size + list(map(count_of, held.tolist()))

    def _empty_layer(self, counts: Counts, traced: bool) -> Layer:
        """The two layers share equally the memory that the table and the trail leave."""
        moves, width, (nodes, size) = 2 * len(self.rows), counts.column + counts.sizes * counts.limbs, self.trail
        if traced and size.item() + 2 * moves > len(nodes):
            kept = tidy(self.trail, self.rows[:, NODE], np.zeros(size.item(), np.int32))
            if 2 * kept + 2 * moves > len(nodes):
                self.trail = Trail(np.empty((3 * kept + 2 * moves + moves // 2, 2), np.int32), size)
                self.trail.nodes[:kept] = nodes[:kept]
        free = (self.allowance.most_bytes or MAX_BYTES) - self.trail.nodes.nbytes - 8 * moves
        if free < 0 or moves >> ROW_BITS or (size.item() + 2 * moves) >> NODE_BITS:  # or their numbers would not fit
            raise GaveUp("memory")
        room, table = int(min(moves, free / (16 * width))), self._buffer("table", 2 * moves)
        table.fill(-1)
        rows = self._buffer("spare", room * width).reshape(room, width)
        return Layer(rows, table, counts, np.zeros(OCCURS + counts.sizes, np.int64))

    def _buffer(self, name: str, length: int) -> np.ndarray:
        """An array takes no memory until it is written, but writing it for the first time is slow."""
        if length > len(self._buffers[name]):
            self._buffers[name] = np.empty(length * 3 // 2, self._buffers[name].dtype)
        return self._buffers[name][:length]

    def _require_room(self, new: Layer, rows: int) -> None:
        check_time(self.allowance.deadline)
        filled = new.marks[ROWS] + rows
        is_large = new.rows[:filled].nbytes > LEAST_FREE_BYTES >> 5
        if filled > len(new.rows) or (is_large and psutil.virtual_memory().available < LEAST_FREE_BYTES):
            raise GaveUp("memory")

    def _adopt(self, new: Layer) -> None:
        """The next step reads only the range of sizes that occur."""
        marks, (column, _, limbs) = new.marks.tolist(), new.counts
        sizes = [size for size, occurs in enumerate(marks[OCCURS:]) if occurs] or [0]
        self.rows, self._words, self._clusters = new.rows[: marks[ROWS]], column - STATE, marks[CLUSTERS]
        self._held = Counts(column + sizes[0] * limbs, sizes[-1] + 1 - sizes[0], limbs)
        self._least_size += sizes[0]
        self._limbs += marks[TOP_BITS] >> (LIMB_BITS - SPARE_BITS) > 0
        self._buffers |= {"rows": self._buffers["spare"], "spare": self._buffers["rows"]}
