"""The rows that a run's config, as `provenance.json` has it, says must be there."""

import json
from collections.abc import Iterable, Iterator
from itertools import product
from pathlib import Path
from typing import Any

from puzzletables.core.ranges import parse_range
from puzzletables.families.sets.kinds import SMALL
from puzzletables.families.sets.sequences import sums_in
from puzzletables.verify.geometry.definitions import BOARDS
from puzzletables.verify.tables.rows import Row, Tables, Terms, against, instance_of, sides_of
from puzzletables.verify.tables.unchecked import ROWS, Finding, Gap

_SAMPLING = ("seed", "effort", "replicas")
_NO_CONFIG = "there is no config in a provenance.json to hold it against"


def config_of(results: Path) -> Row | None:
    path = results / "provenance.json"
    return json.loads(path.read_bytes()).get("config") if path.exists() else None


def _numbers(spelt: Any) -> list[int]:
    return parse_range([str(spelt)], 0, 100_000) if spelt else []


def _same(table: str, columns: str, tables: Tables, asked: Iterable[tuple]) -> Iterator[str]:
    names, wanted = columns.split(), set(asked)
    held = {tuple(row[name] for name in names) for row in tables[table]}
    for key in sorted(held ^ wanted):
        where = ", ".join(f"{name}={value}" for name, value in zip(names, key, strict=True))
        cause = "the config asks for it, but it is missing" if key in wanted else "the config does not ask for it"
        yield f"{table} [{where}]: {cause}"


def _placements(section: Row, tables: Tables) -> Iterator[str]:
    boards = {*BOARDS, *filter(BOARDS.spelt_out, section), *(row["board"] for row in tables["placements"])}
    instances = (
        (board, piece, problem, n)
        for board in boards
        for piece, problems in section.get(board, {}).items()
        for problem, entry in problems.items()
        for n in _numbers(entry["sides"])
    )
    yield from _same("placements", "board piece problem n", tables, instances)
    few = (row for row in tables["placements"] if row["classes"] and row["classes"] <= section["solutions"])
    yield from _same("solutions", "board piece problem n", tables, map(instance_of, few))
    yield from _same("rooks_and_bishops", "n", tables, zip(_numbers(section["rooks_and_bishops"]["sides"])))

    falling = sorted(tables["coverage"], key=lambda row: -row["uncovered"])
    least = {(row["board"], row["piece"], row["n"], row["k"]): row["uncovered"] for row in falling}
    cases = (
        (*case, least.get(case, 0) + more)
        for one in section["coverage"].values()
        for case in product([one["board"]], [one["piece"]], _numbers(one["sides"]), _numbers(one["k"]))
        for more in range(one["above"] + 1)
    )
    yield from _same("coverage", "board piece n k uncovered", tables, cases)


def _sets(section: Row, tables: Tables, terms: Terms) -> Iterator[Finding]:
    asked, alone = (
        {
            (board, piece, kind, n)
            for board in section.keys() - {"budget"}
            for piece, kinds in section[board].items()
            for kind, entry in kinds.items()
            for n in _numbers(entry.get(sides))
        }
        for sides in ("sides", "sum_alone")
    )
    large, held = {key for key in asked if BOARDS[key[0]].size(key[3]) > SMALL}, sums_in(terms)
    left_out = large - held.keys()
    yield from _same("sets_by_size", "board piece kind n", tables, asked - left_out - (large & alone))
    yield from (f"sequences {list(key)}: the config does not ask for it" for key in sorted(held.keys() - asked))
    if left_out:
        yield Gap("sets_by_size", (ROWS,), f"these are missing, as if time or memory had run out: {sorted(left_out)}")


def findings(config: Row | None, tables: Tables, terms: Terms) -> Iterator[Finding]:
    """A table that is not named here follows from one that is, or from a sequence."""
    if config is None:
        yield Gap("any table", (ROWS,), f"{_NO_CONFIG}, so a side that is gone from all of them goes unnoticed")
        yield from (Gap(table, (ROWS,), _NO_CONFIG) for table in ("solutions", "coverage", "polygon_labellings"))
        yield Gap("magic_estimates", ("n", *_SAMPLING, ROWS), _NO_CONFIG)
        return
    distances, moves, magic, polygons = (config[one] for one in ("distances", "first_moves", "magic", "polygons"))
    yield from _placements(config["placements"], tables)
    yield from _sets(config.get("sets", {}), tables, terms)
    measured, marked = (section.get("boards", ["square", "triangle"]) for section in (distances, moves))
    for name, sides in (
        *((f"distinct_distances_{board}", _numbers(distances["sides"]) * (board in measured)) for board in BOARDS),
        ("all_squared_distances_square", list(range(1, distances["terms"] + 1))),
    ):
        if sides_of(terms, name) != sides:
            yield f"sequences [name={name}]: its terms are not those that the config asks for"
    repeats = product(measured, _numbers(distances["repeats"]))
    yield from _same("repeated_distances", "board m", tables, repeats)
    yield from _same("first_moves", "board n", tables, product(marked, _numbers(moves["sides"])))
    yield from _same("openings", "n k", tables, product(_numbers(moves["sides"]), _numbers(moves["marked"])))
    yield from _same("magic_counts", "n", tables, zip(_numbers(magic["orders"])))
    yield from _same("magic_series", "n", tables, zip(_numbers(magic["series"])))
    sampling = {key: magic["estimates"][key] for key in _SAMPLING}
    estimates = ({"n": n} | sampling for n in _numbers(magic["estimates"]["orders"]))
    yield from against("magic_estimates", tables["magic_estimates"], estimates)

    counted = {(n, reading) for reading in ("in_order", "any_order") for n in _numbers(polygons[reading])}
    yield from _same("polygons", "n reading", tables, counted)
    magic_sizes = {*_numbers(polygons["magic"]), *(n for n, _ in counted)}
    yield from _same("magic_polygons", "n", tables, zip(magic_sizes))
    cases = {(one["n"], way, one["sum_of_sides"]) for one in polygons["labellings"].values() for way in one["readings"]}
    occurring, listed = (
        {(row["n"], row["reading"], row["sum_of_sides"]) for row in tables[name]}
        for name in ("polygons", "polygon_labellings")
    )
    yield from _same("polygon_labellings", "n reading sum_of_sides", tables, cases & (occurring | listed))
    if unknown := sorted(case for case in cases - listed if case[:2] not in counted):
        yield Gap("polygon_labellings", (ROWS,), f"nothing says that these cases have no labelling: {unknown}")
