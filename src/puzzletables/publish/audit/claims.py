"""The claims of `resources/sources/`, each put before its judge.

A judge is a function of this package that takes the run and the claim's figures. It returns a `Ruling`, or raises
`NotComputed`. The claim names it, and the same figures fill the braces in the claim's wording.
"""

import json
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from puzzletables.core.errors import InputError
from puzzletables.families.gathered import CLAIMS
from puzzletables.publish.audit import distances, magic, pentagon, placements, rooks, sequences
from puzzletables.publish.audit.page import page
from puzzletables.publish.audit.verdicts import NotComputed, Ruling, Run, listed
from puzzletables.reference.published import read_published
from puzzletables.reference.record_tables import is_of_records
from puzzletables.storage.files import write_file
from puzzletables.storage.parquet import write_table
from puzzletables.verify.tables.rows import Row
from puzzletables.verify.tables.unchecked import ROWS, Finding, Gap

_SOURCES = ("penszko", "tutorial", "blog")
_JUDGES = {one.__name__.rpartition(".")[2]: one for one in (distances, magic, pentagon, placements, rooks, sequences)}


@dataclass(frozen=True)
class Claim:
    id: str
    source: str
    citation: str
    kind: str
    stated: str
    note: str
    judge: Callable[..., Ruling]
    figures: Mapping[str, Any]


def _read_json(path: Path) -> Any:
    return json.loads(path.read_text(encoding="utf-8-sig"))


def _claims_in(path: Path) -> Iterator[Claim]:
    source = _read_json(path)
    for name, fields in source["claims"].items():
        figures = dict(fields["figures"])
        if "lines_from" in fields:
            figures["lines"] = _read_json(path.with_name(fields["lines_from"]))["lines"]
        words = {key: listed(value) if isinstance(value, list) else value for key, value in figures.items()}
        module, function = fields["judge"].split(".")
        yield Claim(
            id=name,
            source=source["name"],
            citation=source["citation"],
            kind=fields.get("kind", "statement"),
            stated=fields["stated"].format(**words),
            note=fields.get("note", ""),
            judge=getattr(_JUDGES[module], function),
            figures=figures,
        )


def read_claims(resources: Path) -> list[Claim]:
    """All claims, in the order of their sources' texts."""
    claims: list[Claim] = []
    for path in (resources / "sources" / f"{name}.json" for name in _SOURCES):
        try:
            claims += _claims_in(path)
        except (ValueError, TypeError, KeyError, AttributeError) as error:
            raise InputError(f"{path} is not a file of claims: {error!r}") from None
    return claims


def citations(resources: Path) -> dict[str, str]:
    return {claim.source: claim.citation for claim in read_claims(resources)}


def open_run(results: Path, resources: Path) -> Run:
    return Run(results, {entry.key: entry for entry in read_published(resources)})


def judged(run: Run, claim: Claim) -> dict[str, str]:
    """The claim's row of `claims`."""
    try:
        ruling = claim.judge(run, **claim.figures)
    except NotComputed as missing:
        ruling = Ruling("not_computed", f"This run lacks {missing}.")
    return {
        "id": claim.id,
        "source": claim.source,
        "kind": claim.kind,
        "stated": claim.stated,
        "computed": ruling.computed,
        "verdict": ruling.verdict,
        "note": f"{ruling.note} {claim.note}".strip(),
    }


def write_audit(results: Path, resources: Path, page_path: Path) -> None:
    run, claims = open_run(results, resources), read_claims(resources)
    rows = [judged(run, claim) for claim in claims]
    write_table(results, CLAIMS, rows)
    write_file(page_path, page(rows, citations(resources), distances.triple_distances(run)))


def claim_findings(results: Path, resources: Path, stored: list[Row]) -> Iterator[Finding]:
    """A folder's `claims` against the audit of its tables, for `puzzletables check`.

    Verdicts must be the same. Another release may have had other claims, and other words for them.
    """
    if not stored:
        yield from () if is_of_records(results) else ["claims: the table is empty"]
        return
    run, claims = open_run(results, resources), {claim.id: claim for claim in read_claims(resources)}
    reworded, unknown = [], [row for row in stored if row["id"] not in claims]
    for row in stored:
        if claim := claims.pop(row["id"], None):
            again = judged(run, claim)
            if wrong := [column for column in ("source", "kind", "verdict") if row[column] != again[column]]:
                yield f"claims [id={row['id']}]: {wrong[0]} is {row[wrong[0]]}, not {again[wrong[0]]}"
            elif row != again:
                reworded.append(row)
    yield Gap("claims", ("computed", "verdict"), "only derived again from the tables by the same code that made them")
    yield Gap("claims", ("stated", "computed", "note"), "this release words them otherwise", reworded)
    yield Gap("claims", tuple(stored[0]), "this release has no such claim", unknown)
    if claims:
        yield Gap("claims", (ROWS,), f"this release also has {', '.join(claims)}")
