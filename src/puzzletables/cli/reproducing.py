"""`puzzletables reproduce`."""

from __future__ import annotations

import argparse
import json
import signal
import sys
from typing import TYPE_CHECKING

from puzzletables.api import cores_of, seconds_of
from puzzletables.core.project import RESOURCES

if TYPE_CHECKING:
    from puzzletables.pipeline.reproducing import Reproduction

_INTERRUPTED = 128 + signal.SIGINT


def _summary(found: Reproduction) -> str:
    if not found:
        return f"No term was computed: {found.ended}. On first use, allow half a minute for compiling."
    compared, wrong = sum(one.published is not None for one in found), [one.n for one in found if one.differs]
    verdict = f"Compared with {compared} published term{'s' * (compared != 1)}: all agree."
    if wrong:
        verdict = f"The terms DIFFER at n = {', '.join(map(str, wrong))}."
    elif not compared:
        verdict = "There is no published term to compare."
    further = (found.published_end or 0) > found[-1].n
    end = f"It ends at n = {found[-1].n}{f' of {found.published_end} published' * further}: {found.ended}."
    return f"{verdict} {end}"


def _reproduce(arguments: argparse.Namespace) -> int:
    from puzzletables.pipeline.reproducing import Reproduction, reproduce

    found, status = Reproduction(), None

    def show(so_far: Reproduction) -> None:
        nonlocal found
        found, term = so_far, so_far[-1]
        if arguments.json:
            print(json.dumps(term._asdict() | {"seconds": round(term.seconds, 3)}), flush=True)
            return
        if len(found) == 1:
            print(f"{found.title}\n{'n':>5} {'computed':>20} {'published':>20} {'seconds':>8}")
        ours, theirs = ("-" if value is None else value for value in (term.value, term.published))
        print(f"{term.n:5} {ours:>20} {theirs:>20} {term.seconds:8.2f}" + "  DIFFERS" * term.differs, flush=True)

    sys.set_int_max_str_digits(0)
    limits, earlier = (seconds_of(arguments.budget), cores_of(arguments.cores)), signal.getsignal(signal.SIGINT)
    try:
        signal.signal(signal.SIGINT, signal.default_int_handler)
        found = reproduce(arguments.sequence, arguments.n, *limits, RESOURCES, show)
    except KeyboardInterrupt:
        found.ended, status = "Ctrl-C was pressed", _INTERRUPTED
    finally:
        signal.signal(signal.SIGINT, earlier)
    print(_summary(found), file=sys.stderr if arguments.json else sys.stdout)
    return status or int(not found.agrees)


def add_commands(commands: argparse._SubParsersAction) -> None:
    words = "compute a sequence now, beside its published terms; exit 1 if one differs, or none was computed"
    command = commands.add_parser("reproduce", help=words, description=words)
    command.add_argument("sequence", metavar="SEQUENCE", help="an A-number, or our name for it")
    command.add_argument("--n", metavar="RANGE", nargs="+", help="such as 1-12; by default to the published end")
    command.add_argument("--budget", metavar="SECONDS", type=float, default=60, help="total time limit; by default 60")
    command.add_argument("--cores", metavar="N", type=int, default=1, help="share the searches among N cores")
    command.add_argument("--json", action="store_true", help="print each term as one JSON object")
    command.set_defaults(command=_reproduce)
