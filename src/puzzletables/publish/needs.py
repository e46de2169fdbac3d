"""Which families a single published file is made from, so that asking for it computes no other."""

from collections.abc import Iterable
from pathlib import Path

from puzzletables.core.errors import InputError, spelt
from puzzletables.families.index import FAMILIES
from puzzletables.publish.settings import FIGURE_TABLES, FORMATS, ArticleSettings
from puzzletables.reference.published import read_copies

_COMPANIONS = {"magic_squares_": "magic", "partitions_": "first_moves", "w_max_": "placements", "pentagon_": "polygons"}
"""By the start of its name, the family of a column that is no sequence."""


def _of_columns(names: Iterable[str]) -> set[str]:
    found: set[str] = set()
    for name in map(spelt, names):
        own = {one.name for one in FAMILIES if one.spelt_out(name) or any(s.name == name for s in one.sequences())}
        own = own or {family for start, family in _COMPANIONS.items() if name.startswith(start)}
        found |= own or {family.name for family in FAMILIES}
    return found


def for_table(settings: ArticleSettings, file: str) -> set[str]:
    for name, entry in settings.tables.items():
        if file in (f"{name}.{FORMATS[one]}" for one in entry.formats):
            return _of_columns(entry.sequences)
    raise InputError(f"article.tables makes no file {file}")


def for_figure(settings: ArticleSettings, file: str) -> set[str]:
    name = Path(file).stem
    if name in (f"board_{board}" for board in settings.boards):
        return {"placements"}
    if name in (f"growth_{spelt(plot)}" for plot in settings.plots):
        return _of_columns([name.removeprefix("growth_")])
    if name in settings.figures:
        return {one.name for one in FAMILIES if any(table.name in FIGURE_TABLES[name] for table in one.tables)}
    if file == "left_out.txt":
        return {family.name for family in FAMILIES}
    raise InputError(f"the config's section `article` has no figure {name}")


def for_bfile(resources: Path, file: str) -> set[str]:
    entries = (one for one in read_copies(resources) if one.in_oeis and f"b{one.key[1:]}.txt" == file)
    name = next((entry.sequence.replace("Mxn", "1xn") for entry in entries), file.removesuffix(".txt"))
    if len(families := _of_columns([name])) > 1:
        raise InputError(f"no sequence has the b-file {file}")
    return families
