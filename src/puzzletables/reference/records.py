"""Reading and writing a folder of records, such as `resources/records/`. docs/reference/records.md has the format.

Records are compared with, and never fill a computed table. In memory a record is a dict whose counts and terms are
integers, and a record of placements has `lower` and `upper` even when it is settled.
"""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple, Self

from pydantic import BaseModel, Field, StrictInt, ValidationError, model_validator

from puzzletables.core.errors import InputError
from puzzletables.families.placements.sequences import COLUMNS, sequence_name
from puzzletables.families.sets.kinds import Counted, Key, sum_of
from puzzletables.families.sets.sequences import sum_sequence

Record = dict[str, Any]
Records = dict[str, list[Record]]
"""By kind. Each kind has a file of its own."""

_Whole = StrictInt | Annotated[str, Field(pattern=r"^-?[0-9]{1,4000}$")]
_Count = Annotated[str, Field(pattern=r"^(0|[1-9][0-9]{0,3999})$")]
_Size = Annotated[StrictInt, Field(ge=0, lt=2**63)]
_Real = Annotated[float, Field(strict=True, allow_inf_nan=False)]


class _Origin(BaseModel):
    method: str
    cpu_seconds: _Real
    commit: str


class _Certificate(BaseModel):
    sha256: str
    bytes: _Size
    check_seconds: _Real
    proves: _Size = 0


class _Placement(_Origin):
    board: str
    piece: str
    problem: str
    n: _Size
    value: _Size | None
    lower: _Size | None = None
    upper: _Size | None = None
    total: _Whole | None
    classes: _Whole | None
    parts: dict[str, _Origin] = {}
    certificate: _Certificate | None = None
    witness: list[tuple[StrictInt, StrictInt]] | None


class _Term(BaseModel):
    name: str
    n: _Size
    value: _Whole
    commit: str


class _Confirmation(_Term):
    source: str


class _Estimate(BaseModel):
    n: _Size
    log10_classes: _Real
    log10_error: _Real
    seed: _Size
    effort: _Size
    replicas: _Size
    commit: str


class _Sets(BaseModel):
    board: str
    piece: str
    kind: str
    n: _Size
    counts: Annotated[list[_Count], Field(min_length=1)] = []
    sum: _Count = ""
    cpu_seconds: _Real = 0
    commit: str

    @model_validator(mode="after")
    def _has_one_result(self) -> Self:
        if bool(self.counts) == bool(self.sum):
            raise ValueError("it must have either counts or a sum")
        return self


class _Family(BaseModel):
    family: Literal["distances", "first_moves", "magic"]
    folder: Annotated[str, Field(pattern=r"^[a-z_]+-[0-9a-f]+$")]
    commit: str


class Kind(NamedTuple):
    model: type[BaseModel]
    key: tuple[str, ...]
    decimals: tuple[str, ...] = ()
    """The fields that may pass 64 bits. A file has them as strings, which no reader of JSON rounds."""


KINDS = {
    "placements": Kind(_Placement, ("board", "piece", "problem", "n"), ("total", "classes")),
    "sequences": Kind(_Term, ("name", "n"), ("value",)),
    "confirmations": Kind(_Confirmation, ("name", "n", "source"), ("value",)),
    "magic_estimates": Kind(_Estimate, ("n",)),
    "sets": Kind(_Sets, ("board", "piece", "kind", "n")),
    "families": Kind(_Family, ("family",)),
}


class RecordedTerm(NamedTuple):
    name: str
    n: int
    value: int
    commit: str


def key_of(kind: str, record: Record) -> tuple:
    return tuple(record[field] for field in KINDS[kind].key)


def origin(record: Record, part: str) -> Record:
    """The method, CPU time and commit behind a part of a record of placements. `parts` lists the exceptions."""
    return record.get("parts", {}).get(part) or {field: record[field] for field in _Origin.model_fields}


def certificate_name(record: Record) -> str:
    return f"{sequence_name(record['board'], record['piece'], record['problem'])}_{record['n']}.txt"


def proved_by_certificate(record: Record) -> int:
    """The bound that a record's certificate proves. Where the entry names none, it is the value."""
    return record["certificate"].get("proves", record["lower"])


def _parsed(kind: str, stored: Any) -> Record:
    KINDS[kind].model.model_validate(stored)
    record = stored | {field: int(stored[field]) for field in KINDS[kind].decimals if stored[field] is not None}
    return {"lower": record["value"], "upper": record["value"]} | record if kind == "placements" else record


def _read(folder: Path, kind: str) -> list[Record]:
    path = folder / f"{kind}.json"
    records: dict[tuple, Record] = {}
    try:
        stored = json.loads(path.read_text(encoding="utf-8-sig")) if path.exists() else []
        if not isinstance(stored, list):
            raise ValueError("it is not a list")
        for record in (_parsed(kind, one) for one in stored):
            if records.setdefault(key_of(kind, record), record) is not record:
                raise ValueError(f"it has {' '.join(map(str, key_of(kind, record)))} twice")
    except ValidationError as error:
        first = error.errors()[0]
        cause = ": ".join(map(str, [f"record {len(records) + 1}", *first["loc"][:1], first["msg"]]))
        raise InputError(f"{path} is not a file of records: {cause}") from None
    except ValueError as error:
        raise InputError(f"{path} is not a file of records: {error}") from None
    return [one | {"path": folder / kind / one["folder"]} if kind == "families" else one for one in records.values()]


def read_folder(folder: Path) -> Records:
    return {kind: _read(folder, kind) for kind in KINDS}


def read_records(resources: Path, kind: str) -> list[Record]:
    """One kind of the records that ship with the project."""
    return _read(resources / "records", kind)


def _stored(kind: str, record: Record) -> Record:
    """The fields in a fixed order, so that a record's line changes only with its content."""
    needless = ("lower", "upper") if kind == "placements" and record["value"] is not None else ("path",)
    fields = dict.fromkeys([*KINDS[kind].key, "value", "lower", "upper", "total", "classes"])
    fields |= dict.fromkeys([*KINDS[kind].model.model_fields, *record])
    decimals = {field: str(record[field]) for field in KINDS[kind].decimals if record[field] is not None}
    return {field: record[field] for field in fields if field in record and field not in needless} | decimals


def as_text(kind: str, records: Iterable[Record]) -> str:
    """A sorted JSON list with one record a line, so that git shows which ones changed."""
    ordered = sorted(records, key=lambda record: key_of(kind, record))
    return "[\n" + ",\n".join(json.dumps(_stored(kind, one), separators=(",", ":")) for one in ordered) + "\n]\n"


def counted_sets(sets: Iterable[Record]) -> dict[Key, Counted]:
    return {key_of("sets", one): int(one["sum"]) if "sum" in one else list(map(int, one["counts"])) for one in sets}


def recorded_terms(resources: Path) -> Iterator[RecordedTerm]:
    for row in read_records(resources, "placements"):
        for column in COLUMNS:
            if row[column] is not None:
                name = sequence_name(row["board"], row["piece"], row["problem"], column)
                yield RecordedTerm(name, row["n"], row[column], origin(row, column)["commit"])
    for row in read_records(resources, "sequences"):
        yield RecordedTerm(row["name"], row["n"], row["value"], row["commit"])
    for row in read_records(resources, "sets"):
        name = sum_sequence(row["board"], row["piece"], row["kind"]).name
        yield RecordedTerm(name, row["n"], sum_of(*counted_sets([row]).values()), row["commit"])
