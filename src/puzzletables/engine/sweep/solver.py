"""The sweep as a solver. It does all its work in share 0.

Besides `start` and `search`, two functions serve a solver that chooses among methods. Neither takes given or forbidden
cells:

    log_states(instance)                          about log₂ of the most states, by the best order that is quickly found
    limited_search(instance, start, states, ...)  the search for the value, with a limit on its work and not its time
"""

import math

from puzzletables.engine.search.contract import Outcome, Question, Request, Start
from puzzletables.engine.search.guess import first_guess
from puzzletables.engine.sweep.counting import swept_outcome
from puzzletables.engine.sweep.parts import bare_parts


def start(instance: Question, deadline: float) -> Start:
    """A placement that costs almost nothing. The search guesses better, once it has a bound at which to stop.

    With no time left, the first guess does its least fixed amount of work. Connected pieces get all of it, since the
    search may have no guess for them.
    """
    return first_guess(instance, deadline if instance.problem.connected else 0.0)


def search(instance: Question, start: Start, request: Request) -> Outcome:
    if request.share or not start.exists or (not request.count and start.bound == len(start.witness)):
        return Outcome()
    return swept_outcome(instance, start, request)


def log_states(instance: Question) -> float:
    """That of the widest part. The figure is the same on any CPU, and needs no compiled code."""
    graph, problem = instance.graph, instance.problem
    if problem.total and not all(graph.attacks):
        return 0
    return max(part.log_states for part in bare_parts(graph, problem, range(len(graph))))


def limited_search(instance: Question, start: Start, states: int, deadline: float = math.inf) -> Outcome:
    """As `search` without a count, but it gives up, with the cause `time`, once so many states have taken a step.

    The outcome then has the bound proved, unless it is None, and the best placement. A state takes about 20 ns; the
    linear program and the masks of the steps come on top. That program is solved in floating point, so whether a search
    near its limit ends can depend on the CPU. The witness of one that ends does not.
    """
    if not start.exists or start.bound == len(start.witness):
        return Outcome()
    return swept_outcome(instance, start, Request(deadline=deadline), states)
