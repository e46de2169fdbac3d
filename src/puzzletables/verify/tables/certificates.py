"""A folder of certificates against the rows whose bounds they are to prove, or against the hashes in the records."""

import hashlib
import time
from collections.abc import Iterable
from dataclasses import astuple, dataclass
from pathlib import Path

from puzzletables.core.parts import Doer, in_turn, part
from puzzletables.families.placements.sequences import sequence_name
from puzzletables.reference.records import Record, certificate_name, proved_by_certificate
from puzzletables.verify.geometry.definitions import PROBLEMS
from puzzletables.verify.proofs.certificate import SUFFIX, CertificateError, Proof, check_certificate
from puzzletables.verify.tables.rows import Row, instance_of, key_of


@dataclass(frozen=True)
class Checked:
    proof: Proof
    file: str
    sha256: str
    bytes: int
    check_seconds: float


def _replayed(path: Path) -> tuple[tuple, float] | str:
    """What a certificate proves and the time that this took, or why it proves nothing."""
    began = time.process_time()
    try:
        return astuple(check_certificate(path)), round(time.process_time() - began, 2)
    except CertificateError as error:
        return str(error)


def check_folder(
    folder: Path, rows: Iterable[Row], table: str = "placements", names: Iterable[str] | None = None, do: Doer = in_turn
) -> tuple[list[Checked], list[str]]:
    """The certificates that prove their row's bound, and a failure for every other one. `names` limits the files.

    A file that is hidden or has another suffix, such as an editor's backup, is not a certificate. Nor is one that has
    neither the name nor the first word of one.
    """
    by_name = {f"{sequence_name(*instance_of(row)[:3])}_{row['n']}": row for row in rows}
    paths = sorted(folder.glob(f"[!.]*{SUFFIX}") if names is None else map(folder.joinpath, names))
    strays = [path for path in paths if path.stem not in by_name and path.read_bytes().startswith(b"certificate")]
    checked, failures = [], [f"{path}: {table} has no row for this certificate" for path in strays]
    digests = {path: hashlib.sha256(path.read_bytes()).hexdigest() for path in paths if path.stem in by_name}
    parts = [part(_replayed, path)._replace(source=(path.name, digest)) for path, digest in digests.items()]
    for path, replayed in zip(digests, do(parts), strict=True):
        where = f"{table} {key_of('placements', row := by_name[path.stem])}"
        if isinstance(replayed, str):
            failures.append(f"{where}: {replayed}")
            continue
        proof, seconds = Proof(*replayed[0]), replayed[1]
        if (proof.board, proof.piece, proof.problem, proof.n) != instance_of(row):
            failures.append(f"{where}: {path} is about {proof.board} {proof.piece} {proof.problem}, n = {proof.n}")
        elif row["lower"] is None or not row["lower"] <= proof.bound <= row["upper"]:
            side = "upper" if PROBLEMS[proof.problem].maximising else "lower"
            failures.append(f"{where}: {path} proves the {side} bound {proof.bound}, not {row[side]}")
        else:
            checked.append(Checked(proof, path.name, digests[path], path.stat().st_size, seconds))
    return checked, failures


def vouched_for(folder: Path, records: Iterable[Record]) -> tuple[list[Checked], list[str]]:
    """The certificates that have the hash in their record, and a failure for every other file. No step is read."""
    by_name = {certificate_name(record): record for record in records if record.get("certificate")}
    vouched, failures = [], []
    for path in sorted(folder.glob(f"[!.]*{SUFFIX}")):
        record, digest = by_name.get(path.name), hashlib.sha256(path.read_bytes()).hexdigest()
        if record is None or record["certificate"]["sha256"] != digest:
            failures.append(f"{path}: no record names this certificate by its hash")
        else:
            proof = Proof(*instance_of(record), proved_by_certificate(record))
            vouched.append(Checked(proof, path.name, digest, path.stat().st_size, 0.0))
    return vouched, failures
