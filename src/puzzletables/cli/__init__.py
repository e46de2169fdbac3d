"""The `puzzletables` command. Each subcommand imports what it needs, so that `check` loads no solver."""

import argparse
import os
import signal
import sys
from collections.abc import Sequence
from typing import NoReturn

from puzzletables.cli import checking, comparing, looking_up, magic, recording, reproducing, running, solving
from puzzletables.core.errors import InputError
from puzzletables.publish.language import ENGLISH, speaking


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message} (see `{self.prog} --help`)")


class _Version(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_: object, **__: object) -> NoReturn:
        from importlib.metadata import version

        print(parser.prog, version("puzzletables"))
        parser.exit()


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(prog="puzzletables", description="Computed and checkable tables of recreational combinatorics.")
    parser.add_argument("--version", action=_Version, nargs=0, help="show the version and exit")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    commands.add_parser("run", help="run the workflow, writing ./results; takes Snakemake's arguments")
    for group in (reproducing, solving, magic, checking, looking_up, comparing, recording):
        group.add_commands(commands)
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    if argv is None:  # Ctrl-C ends a command at once, and with no traceback
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    try:
        if words[:1] == ["run"]:
            return running.run(words[1:])
        arguments = _parser().parse_args(words)
        with speaking(getattr(arguments, "language", ENGLISH)):
            status = arguments.command(arguments)
        sys.stdout.flush()
        return status
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except MemoryError:
        print("error: the machine's memory ran out", file=sys.stderr)
        return 1
    except (InputError, OSError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 2
