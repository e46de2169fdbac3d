"""The JSON files that jobs hand to each other, sealed with a checksum so that damage is never merged."""

import json
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from puzzletables.core.errors import InputError
from puzzletables.core.seals import sealed, unsealed
from puzzletables.storage.files import write_file


class DamagedFileError(InputError):
    """A sealed file is unreadable, altered, or under another's name."""


@dataclass(frozen=True)
class Shard:
    """The result of one costly job."""

    payload: Any
    cpu_seconds: float
    left_open: Mapping[str, float]
    """The rows whose time ran out, each with the budget that it had."""


def write_sealed(path: Path, content: Any) -> None:
    write_file(path, sealed(path, json.dumps(content).encode()))


def _body(path: Path) -> bytes:
    if (body := unsealed(path)) is None:
        raise DamagedFileError(f"{path} is damaged; run the workflow again to recompute it")
    return body


def read_sealed(path: Path) -> Any:
    return json.loads(_body(path))


def read_if_whole(path: Path) -> Any:
    """For a sealed file that a run can do without. None if it is missing or damaged."""
    with suppress(FileNotFoundError, DamagedFileError):
        return read_sealed(path)
    return None


def write_shard(path: Path, payload: Any, cpu_seconds: float = 0, left_open: Mapping[str, float] | None = None) -> None:
    write_sealed(path, {"payload": payload, "cpu_seconds": cpu_seconds, "left_open": left_open or {}})


def read_shard(path: Path) -> Shard:
    return Shard(**read_sealed(path))


def left_open_by(path: Path) -> Mapping[str, float]:
    """A shard's `left_open`. It stands last, so the payload need not be parsed."""
    return json.loads(_body(path).rpartition(b'"left_open": ')[2].removesuffix(b"}"))
