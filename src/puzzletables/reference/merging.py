"""What two records of one thing make together. Neither is changed, and a conflict is an `InputError`."""

from collections.abc import Callable
from math import hypot

from puzzletables.core.errors import InputError
from puzzletables.core.problems import problem_named
from puzzletables.families.placements.schema import has_no_placement
from puzzletables.families.sets.kinds import sum_of
from puzzletables.reference.record_tables import terms_in
from puzzletables.reference.records import Record, Records, counted_sets, key_of, origin, proved_by_certificate

_COUNTS = ("total", "classes")
_TOLERANCE = 5  # standard errors


def _require_equal(ours: Record, theirs: Record, field: str) -> None:
    if None not in (ours[field], theirs[field]) and ours[field] != theirs[field]:
        raise InputError(f"its {field} is {theirs[field]}, but the records have {ours[field]}")


def _placement(ours: Record, theirs: Record) -> Record:
    """The better bound, the better witness and every count. Of equals ours stay, and so does our certificate."""
    if has_no_placement(ours) != has_no_placement(theirs):
        raise InputError("it and the records differ on whether any placement exists")
    if has_no_placement(ours):
        return ours
    for field in ("value", *_COUNTS):
        _require_equal(ours, theirs, field)
    lower, upper = max(ours["lower"], theirs["lower"]), min(ours["upper"], theirs["upper"])
    if lower > upper:
        its, held = (f"{one['lower']} to {one['upper']}" for one in (theirs, ours))
        raise InputError(f"its bounds are {its}, but the records have {held}")
    bounds = {"lower": lower, "upper": upper}
    witnessed, proved = ("lower", "upper") if problem_named(ours["problem"]).maximising else ("upper", "lower")
    # One that has both bounds comes first, so that a row keeps a single origin wherever it can.
    both = sorted((ours, theirs), key=lambda one: (one["lower"], one["upper"]) != (lower, upper))
    main = next(one for one in both if one[proved] == bounds[proved])
    givers = {"witness": next(one for one in both if one[witnessed] == bounds[witnessed])}
    givers |= {column: one for column in _COUNTS for one in (theirs, ours) if one[column] is not None}

    merged = {field: main[field] for field in main if field not in ("parts", "certificate")}
    merged |= bounds | {"value": lower if lower == upper else None} | {part: one[part] for part, one in givers.items()}
    parts = {part: origin(one, part) for part, one in givers.items() if origin(one, part) != origin(main, "value")}
    certificate = certificate_for(merged, ours) or certificate_for(merged, theirs)
    return merged | {field: extra for field, extra in (("parts", parts), ("certificate", certificate)) if extra}


def certificate_for(row: Record, giver: Record) -> Record | None:
    """Another record's entry for its certificate, as `row` would hold it. None if it proves less than `row` knows."""
    if not giver.get("certificate") or not row["lower"] <= proved_by_certificate(giver) <= row["upper"]:
        return None
    entry = giver["certificate"]  # one that names no commit has that of its row
    return entry if "commit" in entry or giver["commit"] == row["commit"] else entry | {"commit": giver["commit"]}


def _term(ours: Record, theirs: Record) -> Record:
    _require_equal(ours, theirs, "value")
    return ours


def _sets(ours: Record, theirs: Record) -> Record:
    """Counts by size replace their sum alone."""
    (held,), (its,) = counted_sets([ours]).values(), counted_sets([theirs]).values()
    if sum_of(held) != sum_of(its) or (type(held) is type(its) and held != its):
        raise InputError("its counts are not those of the records")
    return max(ours, theirs, key=lambda one: "counts" in one)


def _estimate(ours: Record, theirs: Record) -> Record:
    """The one made with more work. Choosing the smaller error would favour errors that came out too small."""
    apart = abs(ours["log10_classes"] - theirs["log10_classes"])
    if apart > _TOLERANCE * hypot(ours["log10_error"], theirs["log10_error"]):
        raise InputError(f"it is more than {_TOLERANCE} standard errors from the records' {ours['log10_classes']}")
    return max(ours, theirs, key=lambda one: one["effort"] * one["replicas"])


def _family(ours: Record, theirs: Record) -> Record:
    """The one that has all of the other's terms, and else ours. The tables follow from the terms."""
    held, sent = terms_in(ours["path"]), terms_in(theirs["path"])
    if differing := sorted(term for term in held.keys() & sent.keys() if held[term] != sent[term]):
        raise InputError("its term of {} at n = {} is not that of the records".format(*differing[0]))
    return theirs if sent.keys() > held.keys() else ours


_RULES: dict[str, Callable[[Record, Record], Record]] = {
    "placements": _placement,
    "sequences": _term,
    "confirmations": _term,
    "magic_estimates": _estimate,
    "sets": _sets,
    "families": _family,
}


def merged(ours: Records, theirs: Records) -> tuple[Records, list[str]]:
    """The records of both, and a line for each conflict."""
    result, conflicts = {}, []
    for kind, rule in _RULES.items():
        held = {key_of(kind, one): one for one in ours[kind]}
        for one in theirs[kind]:
            key = key_of(kind, one)
            try:
                held[key] = rule(held[key], one) if key in held else one
            except InputError as error:
                conflicts.append(f"{kind} [{' '.join(map(str, key))}]: {error}")
        result[kind] = list(held.values())
    return result, conflicts
