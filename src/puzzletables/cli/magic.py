"""`puzzletables magic` and `lucas`: making, checking, completing and listing magic squares."""

from __future__ import annotations

import argparse
import json
import re
import sys
from decimal import Decimal
from math import isqrt
from typing import TYPE_CHECKING, Any

from puzzletables.api import seconds_of
from puzzletables.core.errors import InputError
from puzzletables.core.giving_up import GaveUp
from puzzletables.core.user_files import read_file, within

if TYPE_CHECKING:
    from puzzletables.families.magic.judging import Verdict

_MOST_MADE, _MOST_COMPLETED, _MOST_LISTED, _MOST_NAMED = 1000, 100, 5, 20


def _read(path: str, gaps: bool) -> list[Any]:
    from puzzletables.families.magic.text import read_squares

    file = read_file(path)
    with within(file.name):
        return read_squares(file.text, gaps)


def _print(rows: list[list[int]], as_json: bool, **more: str) -> None:
    from puzzletables.families.magic.text import square_text

    print(json.dumps({"n": len(rows), **more, "rows": rows}) if as_json else square_text(rows))


def _make(arguments: argparse.Namespace) -> int:
    from puzzletables.families.magic.making import make_square

    if arguments.n == 2:
        raise InputError("there is no magic square of order 2")
    if not 1 <= arguments.n <= _MOST_MADE:
        raise InputError(f"the order must be from 1 to {_MOST_MADE}, not {arguments.n}")
    _print(make_square(arguments.n).tolist(), arguments.json)
    return 0


def _described(verdict: Verdict) -> str:
    n, kinds = verdict.n, [kind for kind in verdict.kinds if kind not in ("magic", "semi_magic")]
    holds = f"It {'holds' if verdict.normal else 'does not hold'} the numbers 1..{n * n}."
    if verdict.magic:
        kinds += [f"in Dudeney's group {verdict.dudeney_group}"] * bool(verdict.dudeney_group)
        said = f" It is {' and '.join(kinds)}." * bool(kinds)
        return f"A magic square of order {n}, with the sum {verdict.sum}. {holds}{said}"
    faults = [f"{number} is repeated" for number in verdict.repeated]
    faults += [f"{line} adds up to {total}, not {verdict.sum}" for line, total in verdict.wrong_lines.items()]
    faults[_MOST_NAMED:] = [f"and {len(faults) - _MOST_NAMED} more, which --json lists"] * (len(faults) > _MOST_NAMED)
    return "\n  ".join([f"Not a magic square{', but a semi-magic one' * bool(verdict.kinds)}. {holds}", *faults])


def _check(arguments: argparse.Namespace) -> int:
    from puzzletables.families.magic.judging import judge_square

    status = 0
    for verdict in map(judge_square, _read(arguments.file, gaps=False)):
        print(json.dumps(vars(verdict)) if arguments.json else _described(verdict))
        status |= not verdict.magic
    return status


def _complete(arguments: argparse.Namespace) -> int:
    from puzzletables.families.magic.completing import complete_square
    from puzzletables.families.magic.judging import repeated_in

    budget, (square, *others) = seconds_of(arguments.budget), _read(arguments.file, gaps=True)
    n, given = isqrt(len(square)), [number for number in square if number is not None]
    if others or n > _MOST_COMPLETED:
        raise InputError(f"only one square is completed at a time, of order {_MOST_COMPLETED} at most")
    if 0 in given:
        raise InputError(f"0 is not among 1..{n * n}; write . for a gap")
    faults = [f"{number} is not among 1..{n * n}" for number in given if not 0 < number <= n * n]
    faults += [f"{number} is repeated" for number in repeated_in(given)]
    status, reason = "impossible", faults[0] if faults else f"no magic square of 1..{n * n} has these numbers there"
    try:
        if not faults and (found := complete_square([number or 0 for number in square], budget)):
            _print([found[n * row : n * row + n] for row in range(n)], arguments.json, status="completed")
            return 0
    except GaveUp:
        status, reason = "open", f"the budget of {budget:g} s ran out before a square was found or ruled out"
    answer = {"n": n, "status": status, "rows": None, "reason": reason}
    print(json.dumps(answer) if arguments.json else f"{status}: {reason}")
    return 1


def _list(arguments: argparse.Namespace) -> int:
    from puzzletables.families.magic.by_cells import list_squares
    from puzzletables.families.magic.listing import stream_squares

    if not 1 <= (n := arguments.n) <= _MOST_LISTED:
        raise InputError(f"the order must be from 1 to {_MOST_LISTED}, not {n}: order 6 has more than 10^19 squares")
    row = f"[{', '.join(['%d'] * n)}]"
    line = f'{{"n": {n}, "rows": [{", ".join([row] * n)}]}}\n' if arguments.json else " ".join(["%d"] * n * n) + "\n"
    for squares in (batch.tolist() for batch in stream_squares(n)) if n == _MOST_LISTED else [list_squares(n, "magic")]:
        sys.stdout.write("".join(line % tuple(square) for square in squares))
    return 0


def _whole_number(word: str) -> int:
    """Of any length: `int` alone stops at 4,300 digits."""
    if not re.fullmatch(r"\s*[-+]?\d+(_\d+)*\s*", word):
        raise argparse.ArgumentTypeError(f"{word[:40]!r} is not a whole number")
    return int(Decimal(word))


def _lucas(arguments: argparse.Namespace) -> int:
    from puzzletables.families.magic.lucas import lucas_square
    from puzzletables.families.magic.text import square_text

    print(square_text(lucas_square(arguments.a, arguments.b, arguments.c)))
    return 0


def add_commands(commands: argparse._SubParsersAction) -> None:
    magic = commands.add_parser("magic", help="make, check, complete or list magic squares")
    actions = magic.add_subparsers(required=True, metavar="ACTION")
    for name, command, words in (
        ("make", _make, f"print a magic square of any order but 2, up to {_MOST_MADE}"),
        ("check", _check, "name a square's kinds, or its faults; exit 1 if it is not magic"),
        ("complete", _complete, "fill a square's gaps from 1..n^2; exit 1 if that is impossible, or still open"),
        ("list", _list, f"print the magic squares up to symmetry, one on each line, to order {_MOST_LISTED}"),
    ):
        action = actions.add_parser(name, help=words, description=words)
        if name in ("make", "list"):
            action.add_argument("n", metavar="N", type=int, help="the order")
        else:
            action.add_argument("file", metavar="FILE", help="rows of numbers, with . for a gap; - is standard input")
        if name == "complete":
            action.add_argument("--budget", metavar="SECONDS", type=float, default=60, help="time limit; by default 60")
        action.add_argument("--json", action="store_true", help="print one JSON object a line")
        action.set_defaults(command=command)

    lucas = commands.add_parser("lucas", help="print Lucas's 3x3 magic square, for 0 < A < B < C - A and B != 2A")
    for name in "abc":
        lucas.add_argument(name, metavar=name.upper(), type=_whole_number)
    lucas.set_defaults(command=_lucas)
