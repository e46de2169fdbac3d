"""Turning a checked run into a folder of records, for `puzzletables records merge`."""

import json
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

import polars as pl

from puzzletables.core.fingerprint import digest
from puzzletables.engine.rows import by_instance, row_of
from puzzletables.engine.tasks import attempt_from
from puzzletables.families.gathered import CHECKS, SEQUENCES
from puzzletables.families.index import declared_sequences
from puzzletables.families.placements.schema import PLACEMENTS
from puzzletables.families.placements.sequences import terms_of
from puzzletables.families.results import read_table
from puzzletables.families.sets import sequences as set_sequences
from puzzletables.families.sets.kinds import Counted, Key
from puzzletables.families.sets.schema import SETS_BY_SIZE, polynomials_of
from puzzletables.families.sets.tasks import Task
from puzzletables.reference.record_tables import TABLES_OF, copy_tables, sequences_of
from puzzletables.reference.records import KINDS, Record, Records, as_text, certificate_name, key_of
from puzzletables.storage.files import write_folder
from puzzletables.storage.parquet import table_path, write_table
from puzzletables.storage.shards import read_shard

_LARGEST_CONSTRUCTION = 60
_MOST_FAMILY_BYTES = 5_000_000


def _certificates(results: Path, shards: Iterable[Path], commit: str) -> dict[tuple, Record]:
    """Each row's entry. Cheap certificates share a job, whose time is divided among them by their length."""
    seconds: dict[tuple, float] = {}
    for shard in map(read_shard, shards):
        lengths = {tuple(key): len(text) for *key, text in shard.payload if text}
        seconds |= {key: shard.cpu_seconds * length / sum(lengths.values()) for key, length in lengths.items()}
    entries = {}
    for one in json.loads((results / "findings" / "certificates.json").read_text()):
        key = key_of("placements", one["proof"])
        entries[key] = {name: one[name] for name in ("sha256", "bytes", "check_seconds")}
        entries[key] |= {"proves": one["proof"]["bound"], "cpu_seconds": round(seconds[key], 2), "commit": commit}
    return entries


def _placements(searches: Iterable[Path], starts: Iterable[Path]) -> Iterator[Record]:
    """Every row, open ones too, but for the large, uncounted ones that a construction gives at once."""
    start_seconds = {path.name.partition(".")[0]: read_shard(path).cpu_seconds for path in starts}
    grouped = by_instance(attempt_from(one) for path in searches for one in read_shard(path).payload)
    for instance, attempts in grouped.items():
        row, start = row_of(attempts), attempts[0].start
        if not (row.total is None and start.bound == row.value and start.bound > _LARGEST_CONSTRUCTION):
            spent = sum(one.cpu_seconds for one in attempts) + start_seconds.get("-".join(map(str, instance.names)), 0)
            yield {column: getattr(row, column) for column in PLACEMENTS.schema} | {"cpu_seconds": round(spent, 2)}


def _sets(counted: Mapping[Key, Counted], shards: Iterable[Path]) -> Iterator[Record]:
    """Only a board that had a job of its own has a time."""
    spent = {Task(*shard.payload[0]): round(shard.cpu_seconds, 2) for shard in map(read_shard, shards)}
    timed = {task.key: {"cpu_seconds": seconds} for task, seconds in spent.items() if not task.second}
    for key, counts in counted.items():
        result = {"sum": str(counts)} if isinstance(counts, int) else {"counts": list(map(str, counts))}
        yield dict(zip(KINDS["sets"].key, key, strict=True)) | result | timed.get(key, {})


def _confirmations(results: Path, terms: set[tuple[str, int, str]]) -> list[Record]:
    """The second methods that gave a whole term, as (name, n, value), and not a part or a residue of it."""
    checks = (
        read_table(results, "checks").filter(kind="method", passed=True).unique(("sequence", "n", "computed", "source"))
    )
    rows = checks.select(name="sequence", n="n", value="computed", source="source").to_dicts()
    return [row for row in rows if (row["name"], row["n"], row["value"]) in terms]


def write_families(results: Path, folder: Path, commit: str) -> Iterator[Record]:
    """Each family that the run computed and that is small enough. Its folder is named by its terms."""
    for family, names in TABLES_OF.items():
        own = list(sequences_of(family))
        terms = read_table(results, "sequences").filter(pl.col("name").is_in(own))
        size = sum(table_path(results, name).stat().st_size for name in names)
        if size <= _MOST_FAMILY_BYTES and not read_table(results, names[0]).is_empty():
            path = folder / "families" / f"{family}-{digest(terms['name', 'n', 'value'].rows())[:8]}"
            copy_tables(results, path, names)
            write_table(path, SEQUENCES, terms)
            write_table(
                path, CHECKS, read_table(results, "checks").filter(pl.col("sequence").is_in(own), kind="method")
            )
            yield {"family": family, "folder": path.name, "commit": commit}


def records_of(
    results: Path, searches: list[Path], starts: list[Path], proofs: list[Path], counts: list[Path], commit: str
) -> Records:
    """`searches`, `starts`, `proofs` and the `counts` of sets are the run's shards."""
    declared, entries, rows = declared_sequences(), _certificates(results, proofs, commit), []
    for row in _placements(searches, starts):
        entry = entries.get(key_of("placements", row))
        rows.append(row | {"certificate": entry} if entry else row)
    others = read_table(results, "sequences").select("name", "n", "value").to_dicts()
    sums = set_sequences.sums_in({(row["name"], row["n"]): int(row["value"]) for row in others})
    others = [row for row in others if declared[row["name"]].recorded]
    sets: dict[Key, Counted] = {**sums, **polynomials_of(read_table(results, SETS_BY_SIZE.name).to_dicts())}
    kept = terms_of(rows) | set_sequences.terms_of(sets)
    terms = {(one.name, n, str(value)) for one, its in kept.items() for n, value in its.items()}
    records = {
        "placements": rows,
        "sequences": others,
        "confirmations": _confirmations(results, terms | {(row["name"], row["n"], row["value"]) for row in others}),
        "magic_estimates": read_table(results, "magic_estimates").to_dicts(),
        "sets": list(_sets(sets, counts)),
    }
    return {kind: [one | {"commit": commit} for one in its] for kind, its in records.items()}


def write_records(records: Records, certificates: Path, folder: Path) -> None:
    """The folder gets a copy of each certificate, so that it can be sent as it is."""
    write_folder(folder, ((f"{kind}.json", as_text(kind, its)) for kind, its in records.items()))
    names = (certificate_name(one) for one in records["placements"] if "certificate" in one)
    write_folder(folder / "certificates", ((name, (certificates / name).read_bytes()) for name in names))
