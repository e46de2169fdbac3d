"""`puzzletables records merge`: adding folders of records to another, all or nothing."""

import os
import shutil
from collections.abc import Container, Iterable, Iterator
from contextlib import contextmanager
from operator import ne
from pathlib import Path
from typing import NamedTuple

from puzzletables.core.errors import InputError
from puzzletables.core.locks import lock
from puzzletables.pipeline.records.refuting import refutations
from puzzletables.reference.merging import certificate_for, merged
from puzzletables.reference.record_tables import GATHERED, TABLES_OF, copy_tables, findings_of
from puzzletables.reference.records import (
    KINDS,
    Record,
    Records,
    as_text,
    certificate_name,
    key_of,
    proved_by_certificate,
    read_folder,
    read_records,
)
from puzzletables.storage.files import write_file
from puzzletables.verify.tables.certificates import vouched_for
from puzzletables.verify.tables.folder import Verdict, judge_records


class Offer(NamedTuple):
    """A checked certificate, with the record that came with it."""

    size: int
    path: Path
    record: Record


def _refuse(what: str, failures: list[str]) -> None:
    Verdict(failures).require_passed(f"nothing was merged, because {what}:")


def _source(given: Path) -> Path:
    """A folder of records, or the one in a results folder."""
    for folder in (given, given / "records"):
        if any((folder / f"{kind}.json").is_file() for kind in KINDS):
            return folder
    raise InputError(f"{given} holds no records; a run makes them with `puzzletables run records`")


def _take_certificates(records: Records, offers: Iterable[Offer], kept: set[str], room: float) -> dict[str, Offer]:
    """The smallest first, for the rows that have no file yet, while there is room. Each row's entry is set to suit."""
    rows, taken = {certificate_name(one): i for i, one in enumerate(records["placements"])}, {}
    for offer in sorted(offers, key=lambda offer: offer.size):
        name = offer.path.name
        row = records["placements"][rows[name]]
        entry = certificate_for(row, offer.record)
        if entry and name not in kept and name not in taken and offer.size <= room:
            taken[name], room = offer, room - offer.size
            if entry["sha256"] != row["certificate"]["sha256"]:
                records["placements"][rows[name]] = row | {"certificate": entry}
    return taken


def _proof(row: Record) -> tuple[str, str, int] | None:
    if not row.get("certificate"):
        return None
    return certificate_name(row), row["certificate"]["sha256"], proved_by_certificate(row)


def _without_unchecked_hashes(rows: list[Record], files: Container[str], accepted: Iterable[Record]) -> list[Record]:
    """A row keeps its certificate's entry if the file has just been checked, or was when `accepted` took the hash."""
    checked = set(map(_proof, accepted))
    return [
        row
        if certificate_name(row) in files or _proof(row) in checked
        else {field: row[field] for field in row if field != "certificate"}
        for row in rows
    ]


def _idle_confirmations(records: Records) -> list[str]:
    """A confirmation of no recorded term is held against nothing now, and would confirm whatever came later."""
    terms = {(one.name, n) for one, its in findings_of(records).terms.items() for n in its}
    idle = (one for one in records["confirmations"] if (one["name"], one["n"]) not in terms)
    return [f"confirmations: the records have no term of {one['name']} at n = {one['n']}" for one in idle]


@contextmanager
def _alone_in(folder: Path) -> Iterator[None]:
    """Lock the folder itself, so that no lock file lands in git. One that was made for nothing is removed."""
    is_new = not folder.exists()
    folder.mkdir(parents=True, exist_ok=True)
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        lock(descriptor)
        yield
    finally:
        if is_new and not any(folder.iterdir()):
            folder.rmdir()
        os.close(descriptor)


def _changes(before: Records, after: Records) -> Iterator[str]:
    for kind in KINDS:
        old = {key_of(kind, one): one for one in before[kind]}
        added = len(after[kind]) - len(old)
        improved = sum(old.get(key_of(kind, one), one) != one for one in after[kind])
        yield f"{kind}: {added} added, {improved} improved, {len(after[kind])} in all"


def merge_folders(sources: Iterable[Path], into: Path, resources: Path, most_bytes: float) -> list[str]:
    """Check every source in full, merge them, and say what changed. No certificate is added past `most_bytes`."""
    with _alone_in(into):
        records = before = read_folder(into)
        folder, offers, left_out = into / "certificates", [], 0
        held, strays = vouched_for(folder, before["placements"])
        _refuse(f"{into} fails the check", strays)
        for source in map(_source, sources):
            theirs = read_folder(source)
            verdict = judge_records(theirs, resources, source / "certificates")
            _refuse(f"{source} fails the check", verdict.failures)
            accepted = [*records["placements"], *read_records(resources, "placements")]
            sent, checked = theirs["placements"], {one.file for one in verdict.certificates}
            theirs["placements"] = _without_unchecked_hashes(sent, checked, accepted)
            left_out += sum(map(ne, map(_proof, sent), map(_proof, theirs["placements"])))
            both, conflicts = merged(records, theirs)
            _refuse(f"{source} conflicts with the records", conflicts)
            _refuse(f"{source} contradicts what is known", list(refutations(theirs, records, resources)))
            records = both
            rows = {certificate_name(one): one for one in theirs["placements"]}
            offers += [
                Offer(one.bytes, source / "certificates" / one.file, rows[one.file]) for one in verdict.certificates
            ]
        _refuse(
            "the merged records fail the check",
            judge_records(records, resources).failures or _idle_confirmations(records),
        )

        named = {
            (certificate_name(one), one["certificate"]["sha256"])
            for one in records["placements"]
            if one.get("certificate")
        }
        kept = {one.file: one.bytes for one in held if (one.file, one.sha256) in named}
        taken = _take_certificates(records, offers, set(kept), most_bytes - sum(kept.values()))

        # In this order the folder passes the check wherever a crash stops us, and merging again finishes the work.
        for superseded in {one.file for one in held} - kept.keys():
            (folder / superseded).unlink()
        for one in (one for one in records["families"] if one not in before["families"]):
            copy_tables(one["path"], into / "families" / one["folder"], [*TABLES_OF[one["family"]], *GATHERED])
        for kind in KINDS:
            if records[kind] != before[kind]:
                write_file(into / f"{kind}.json", as_text(kind, records[kind]))
        for one in before["families"]:
            if all(one["folder"] != other["folder"] for other in records["families"]):
                shutil.rmtree(one["path"])
        for name, offer in taken.items():
            write_file(folder / name, offer.path.read_bytes())

    megabytes = (sum(kept.values()) + sum(offer.size for offer in taken.values())) / 1e6
    files = len(kept) + len(taken)
    return [
        *_changes(before, records),
        f"certificates: {len(taken)} added, {files} in all ({megabytes:.1f} MB), {len(named) - files} by hash only",
        *[f"hashes left out, since their certificates were not there to check: {left_out}"] * bool(left_out),
    ]
