"""What a table or a plot can show: the sequences of a run, and a few columns that stand beside them in an article."""

import math
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches

from puzzletables.core.boards import BOARDS
from puzzletables.core.errors import InputError, spelt
from puzzletables.core.pieces import FAIRY_PIECES, PIECES
from puzzletables.core.sequence import Sequence as Declared
from puzzletables.core.settings import SettingError
from puzzletables.families.index import declared_sequences
from puzzletables.publish import wording
from puzzletables.publish.language import _, decimal, pgettext
from puzzletables.publish.settings import ArticleSettings
from puzzletables.publish.tables.text import Span, Text, literal, notation, whole_number
from puzzletables.reference.published import Entry, is_past

_HEADINGS = {
    "h_min_square": "*H*_{min}",
    "h_min_triangle": "*H*_{min}",
    "w_min": "*W*_{min}",
    "w_max": "*W*_{max}",
    "n_queens_classes": "*S*_{n}",
    "first_moves_square": "CR",
    "first_moves_triangle": "CR",
    "first_moves_hexagon": "CR",
    "partitions_article": "*p*_{2}(*n*) + *p*_{3}(*n*)",
    "partitions_true": "1 + *p*_{2}(*n*−1) + *p*_{3}(*n*−1)",
    "w_max_formula": "⌊(2*n*+1)/3⌋",
    "w_max_article": "⌊2(*n*+1)/3⌋",
    "w_max_bound": "⌊3*n*(*n*+1)/(4*n*+2)⌋",
}
"""A symbol that heads several sequences is followed by the board."""
W_MAX_FORMULAS: dict[str, Callable[[int], int]] = {
    "w_max_formula": lambda n: (2 * n + 1) // 3,
    "w_max_article": lambda n: 2 * (n + 1) // 3,
    "w_max_bound": lambda n: 3 * n * (n + 1) // (4 * n + 2),
}
PENTAGON_COUNTS = {
    "pentagon_in_order": ("in_order", "total", "in order"),
    "pentagon_any_order": ("any_order", "total", "in any order"),
    "pentagon_any_order_classes": ("any_order", "classes", "in any order, up to symmetry"),
}


@dataclass(frozen=True)
class Interval:
    """The bounds of a value that its time budget left open."""

    lower: int
    upper: int


@dataclass(frozen=True)
class Estimate:
    log10: float
    log10_error: float


@dataclass(frozen=True)
class Impossible:
    """Where no placement exists."""


Value = str | Interval | Estimate | Impossible
"""An exact value is its decimal digits, since some are too long for Python to convert."""


@dataclass(frozen=True)
class Column:
    name: str
    title: str
    values: Mapping[int, Value] = field(default_factory=dict)
    index: str = "n"
    published: Sequence[Entry] = ()
    estimates: Mapping[int, Value] = field(default_factory=dict)
    """What a plot shows where there is no value."""
    where: wording.About = field(default_factory=dict)
    """What picks its rows in the table that it comes from."""
    counted_in: str = ""
    """Of a column of estimates, the sequence that they estimate."""
    grades: Mapping[int, str] = field(default_factory=dict)

    @property
    def _about(self) -> wording.About:
        """A sequence that comes from no table has its board and its piece in its name alone."""
        words, tables = self.name.split("_"), {"board": set(BOARDS), "piece": set(PIECES | FAIRY_PIECES)}
        return self.where or {key: word for key, table in tables.items() for word in words if word in table}

    @property
    def caption(self) -> str:
        """The title, in the language that is spoken."""
        return wording.title(self.title, self._about)

    @property
    def heading(self) -> Text:
        if (symbol := _HEADINGS.get(self.name)) is None:
            return literal(wording.heading(self.name, self._about))
        is_shared = list(_HEADINGS.values()).count(symbol) > 1
        return notation(f"{symbol}, {pgettext('board', str(self._about['board']))}" if is_shared else symbol)

    def is_published(self, n: int) -> bool:
        return any(entry.covers(n) for entry in self.published)

    def is_past_published(self, n: int) -> bool:
        return isinstance(self.values.get(n), str) and is_past(self.published, n)


COMPANIONS = {
    column.name: column
    for column in (
        Column("magic_squares_estimate", "Estimated classes of magic squares of order n", counted_in="magic_squares"),
        Column("partitions_article", "Partitions of n into two or three parts"),
        Column("partitions_true", "Partitions of n − 1 into at most three parts"),
        *(Column(name, _HEADINGS[name].replace("*", "")) for name in W_MAX_FORMULAS),
        *(
            Column(name, f"Labellings of the pentagon with difference d, {words}", index="d")
            for name, (*_keys, words) in PENTAGON_COUNTS.items()
        ),
    )
}
"""The columns that are no sequence of a run, without their values."""


def _estimate_text(estimate: Estimate) -> Text:
    """The error has two significant digits, and the value as many decimals as the error."""
    exponent = math.floor(estimate.log10)
    mantissa = 10 ** (estimate.log10 - exponent)
    error = mantissa * math.log(10) * estimate.log10_error
    places = max(0, 1 - math.floor(math.log10(error))) if error else 3
    return Span(f"({decimal(mantissa, places)} ± {decimal(error, places)}) × 10"), Span(str(exponent), "sup")


def value_text(value: Value) -> Text:
    if isinstance(value, Interval):
        return (Span(_("[{lower}, {upper}]", lower=value.lower, upper=value.upper)),)
    if isinstance(value, Impossible):
        return (Span("–"),)
    return _estimate_text(value) if isinstance(value, Estimate) else whole_number(value)


def declared_column(sequence: Declared) -> Column:
    """Without its values."""
    return Column(sequence.name, sequence.title, where=sequence.source.where if sequence.source else {})


def _known(given: str, names: Collection[str], *keys: str) -> str:
    if spelt(given) not in names:
        (nearest,) = get_close_matches(spelt(given), names, n=1, cutoff=0)
        raise SettingError(f"there is no sequence {given!r}; the nearest name is {nearest!r}", *keys)
    return spelt(given)


def find_columns(columns: Mapping[str, Column], names: Collection[str], key: str) -> list[Column]:
    """The columns that the config names under `key`. One with an open-ended name may be in no table of this run."""
    if lacking := [name for name in map(spelt, names) if name not in columns]:
        declared = declared_sequences(lacking)
        columns = {**columns, **{name: declared_column(declared[name]) for name in lacking if name in declared}}
    try:
        return [columns[_known(given, columns)] for given in names]
    except SettingError as error:
        raise InputError(f"{key}: {error}") from None


def check_names(article: ArticleSettings) -> None:
    """Refuse a name that no run can have, and a table whose columns share no index. It reads no results."""
    given_names = [*article.plots, *(one for entry in article.tables.values() for one in entry.sequences)]
    declared = declared_sequences(map(spelt, given_names))
    indices = dict.fromkeys(declared, "n") | {name: one.index for name, one in COMPANIONS.items()}
    for given in article.plots:
        _known(given, indices, "article", "plots")
    for name, entry in article.tables.items():
        keys = "article", "tables", name
        if len({indices[_known(given, indices, *keys, "sequences")] for given in entry.sequences}) > 1:
            cause = "the pentagon's columns run by difference, and the others by n; part them"
            raise SettingError(cause, *keys, "sequences")
        for given in entry.headings:
            _known(given, indices, *keys, "headings", given)
