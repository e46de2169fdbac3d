"""The commands that hold our terms against others': `compare` for the user's, and `oeis` for those of the OEIS."""

import argparse
import os
import re
import sys
from pathlib import Path

from puzzletables.cli.looking_up import add_results_option
from puzzletables.core.errors import InputError
from puzzletables.core.project import RESOURCES

_TYPED_TERMS = re.compile(r"[\[{(].*|[-−0-9,;.…\s]+|[0-9]+ *,.*", re.DOTALL)


def _given_terms(words: list[str]) -> tuple[str, str]:
    """Where the terms are, and their text. A file wins over terms that are spelt like its name."""
    from puzzletables.publish.oeis.term_files import text_of

    typed = " ".join(words).strip()
    if words != ["-"] and (len(words) > 1 or (_TYPED_TERMS.fullmatch(typed) and not os.path.exists(words[0]))):
        return "the command line", typed if typed.startswith(tuple("[{(")) else f"[{typed}]"
    origin = "standard input" if words == ["-"] else words[0]
    try:
        if words == ["-"]:
            return origin, text_of(sys.stdin.buffer)
        with open(origin, "rb") as file:
            return origin, text_of(file)
    except (OSError, InputError) as error:
        raise InputError(f"{origin}: {getattr(error, 'strerror', error)}") from None


def _compare(arguments: argparse.Namespace) -> int:
    from puzzletables.publish.oeis.compare import compare_text

    origin, text = _given_terms(arguments.terms)
    agree, lines = compare_text(arguments.sequence, origin, text, arguments.column, Path(arguments.results), RESOURCES)
    print(*lines, sep="\n")
    return 0 if agree else 1


def _draft(arguments: argparse.Namespace) -> int:
    from puzzletables.cli.drawing import draw_marks
    from puzzletables.publish.oeis.draft import draft

    print(*draft(arguments.sequence, Path(arguments.results), RESOURCES, draw_marks), sep="\n")
    return 0


def _refresh(arguments: argparse.Namespace) -> int:
    from puzzletables.publish.oeis.refresh import refresh
    from puzzletables.publish.oeis.sources import open_source

    if arguments.results and not (arguments.results / "tables" / "sequences.parquet").exists():
        raise InputError(f"{arguments.results} holds no run's sequences")
    source = open_source(arguments.source)
    if source.pause:
        print(f"The site asks for {source.pause:g} s between requests, and there are over 100.", file=sys.stderr)
    agree, lines = refresh(source, arguments.results or Path("results"), RESOURCES)
    print(*lines, sep="\n")
    return 0 if agree else 1


def add_commands(commands: argparse._SubParsersAction) -> None:
    compare = commands.add_parser("compare", help="compare your terms with ours; exit 1 if they differ")
    compare.add_argument("sequence", metavar="SEQUENCE", help="our name for it, or an A-number")
    compare.add_argument(
        "terms",
        metavar="FILE",
        nargs="+",
        help="a b-file, list, table or OEIS entry; or - for standard input; or the terms themselves, as in 1,1,2,2",
    )
    compare.add_argument(
        "--column", metavar="HEADING", help="where a table has the terms: a heading, or a number from 1"
    )
    add_results_option(compare)
    compare.set_defaults(command=_compare)

    actions = commands.add_parser("oeis", help="work with the OEIS").add_subparsers(required=True, metavar="ACTION")
    refresh = actions.add_parser("refresh", help="update our copies of the entries, in ./oeis; exit 1 if one disagrees")
    refresh.add_argument(
        "--from",
        dest="source",
        metavar="FOLDER_OR_URL",
        default="https://oeis.org",
        help="a checkout of oeis/oeisdata, or a site; by default %(default)s",
    )
    refresh.add_argument("--results", metavar="DIR", type=Path, help="the run to compare with; by default ./results")
    refresh.set_defaults(command=_refresh)
    draft = actions.add_parser("draft", help="print what to paste into the OEIS: a new entry, or a change to one")
    draft.add_argument("sequence", metavar="SEQUENCE", help="our name for it, or an A-number")
    add_results_option(draft)
    draft.set_defaults(command=_draft)
