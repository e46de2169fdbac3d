"""The commands with which people check us, or have us check them."""

import argparse
import json
import re
import sys
import warnings
from pathlib import Path

from puzzletables.api import judge
from puzzletables.cli.subject import add_language, add_subject, cells_in, require_drawable, subject_of
from puzzletables.core.boards import board_named
from puzzletables.core.errors import choose
from puzzletables.core.pieces import piece_named
from puzzletables.core.problems import problem_named
from puzzletables.core.project import RESOURCES


def _check_file(path: Path) -> int:
    from puzzletables.verify.proofs.certificate import CertificateError, UnusableCertificate, check_certificate

    try:
        proof = check_certificate(path)
    except UnusableCertificate:
        raise
    except CertificateError as error:
        print(f"FAILED {error}", file=sys.stderr)
        return 1
    board, piece, problem = board_named(proof.board), piece_named(proof.piece), problem_named(proof.problem)
    kind = "independent " * problem.independent + "connected " * problem.connected
    pieces = f"{proof.bound} {kind}{piece.plural.removesuffix('s' * (proof.bound == 1))}"
    where = re.sub(r"\bn\b", str(proof.n), board.title)
    if problem.maximising:
        print(f"{path} proves that the {where} holds at most {pieces}.")
    else:
        task = "attack every cell of" if problem.total else "dominate"
        print(f"{path} proves that it takes at least {pieces} to {task} the {where}.")
    return 0


def _check(arguments: argparse.Namespace) -> int:
    path = arguments.results
    if not arguments.records and not path.is_dir() and (path.exists() or path.suffix):
        return _check_file(path)

    from puzzletables.publish.wording import theorems
    from puzzletables.verify.tables.folder import check_records, check_results

    verdict = check_records(RESOURCES) if arguments.records else check_results(path, RESOURCES)
    if not verdict.failures and not arguments.records and (path / "tables" / "claims.parquet").exists():
        from puzzletables.publish.audit.claims import claim_findings

        verdict.take("claims", claim_findings(path, RESOURCES, verdict.tables["claims"]))
    if verdict.failures:
        print("\n".join(f"FAILED {failure}" for failure in verdict.failures), file=sys.stderr)
        return 1
    names = dict.fromkeys(row["name"] for row in verdict.tables["sequences"])
    print(*verdict.summary, *(line for name in names for line in theorems(name, name)), sep="\n")
    print("\nDue for a second method:")
    print(*(f"  {line}" for line in verdict.overdue or ["nothing"]), sep="\n")
    print("\nNOT checked:", *(f"  {line}" for line in verdict.unchecked), sep="\n")
    print(
        f"\nEverything passed, {len(verdict.certificates)} certificates included. What was not checked is listed above."
    )
    return 0


def _judge(arguments: argparse.Namespace) -> int:
    from puzzletables.cli.drawing import describe_judgement, pieces_and_faults
    from puzzletables.questions import listable_instance

    subject = subject_of(arguments, has_cells=True)
    board = listable_instance(*subject[:3], subject.n).board
    require_drawable(subject, arguments.figure)
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "CONTRADICTION")
        judged = judge(*subject[:3], subject.n, cells_in(subject.rest) if subject.rest else None)
    for contradiction in judged.contradictions:
        print(f"CONTRADICTION: {contradiction}. Please keep it and report it.", file=sys.stderr)
    if arguments.figure:
        from puzzletables.publish.figures.board import Faults
        from puzzletables.publish.figures.single import board_figure, save

        pieces, uncovered, attacks, unlinked = pieces_and_faults(judged, board)
        faults = Faults(uncovered, attacks, unlinked)
        save(board_figure(board, str(judged.piece), judged.n or 0, pieces, faults), arguments.figure)
    print(json.dumps(vars(judged)) if arguments.json else describe_judgement(judged, board))
    return 0 if judged.valid else 1


def _export(arguments: argparse.Namespace) -> int:
    from puzzletables.families.placements.export import FORMATS
    from puzzletables.questions import listable_instance

    subject = subject_of(arguments)
    instance = listable_instance(*subject[:3], subject.n)
    sys.stdout.writelines(FORMATS[choose("format", arguments.format, FORMATS)](instance))
    return 0


def add_commands(commands: argparse._SubParsersAction) -> None:
    check = commands.add_parser("check", help="verify a results folder or one certificate without trusting the solvers")
    subject = check.add_mutually_exclusive_group()
    subject.add_argument(
        "results",
        metavar="RESULTS|FILE",
        nargs="?",
        type=Path,
        default=Path("results"),
        help="a results folder, by default ./results, or a certificate; exit 1 if it does not pass",
    )
    subject.add_argument("--records", action="store_true", help="verify the records that ship with the project instead")
    check.set_defaults(command=_check)

    judging = commands.add_parser("judge", help="judge your own placement; exit 1 if it is not valid")
    add_subject(judging, more="CELLS ")
    cells = "numbers as in 3,17,40, pairs (row,column) from 0, d4, a diagram, FEN or our JSON; or a file, or - for"
    judging.add_argument("cells", metavar="CELLS", nargs="+", help=f"{cells} standard input").required = False
    judging.add_argument("--json", action="store_true", help="print the judgement as one JSON object")
    judging.add_argument("--figure", metavar="FILE", type=Path, help="save it with its faults as .svg, .pdf or .png")
    add_language(judging)
    judging.set_defaults(command=_judge)

    export = commands.add_parser("export", help="print a problem for another solver, with cell numbers as vertices")
    add_subject(export)
    export.add_argument("--format", metavar="dimacs|lp", required=True, help="the graph, or a 0/1 programme")
    export.set_defaults(command=_export)
