"""Numbers for prose: a LaTeX macro and a Typst function that give any term, and refuse one that was not computed."""

from collections.abc import Iterable

from puzzletables.core.parts import Doer, part
from puzzletables.publish.language import speaking
from puzzletables.publish.tables import latex, typst
from puzzletables.publish.tables.columns import Column, Value, value_text
from puzzletables.publish.tables.text import Text

MOST_TERMS = 1000  # of each sequence; TeX's memory is fixed

_LATEX_HEAD = r"""\providecommand\puzzlenumber[2]{\ifcsname puzzletables/\detokenize{#1}/#2\endcsname
  \csname puzzletables/\detokenize{#1}/#2\expandafter\endcsname\else
  \PackageError{puzzletables}{No term #2 of \detokenize{#1} was computed}{Check the name, or widen the range.}\fi}
\begingroup
\def\term#1#2{\expandafter\gdef\csname puzzletables/\detokenize{#1}/#2\endcsname}"""
_TYPST_TAIL = """)
#let puzzlenumber(name, n) = {
  let key = if n < 0 { "-" + str(-n) } else { str(n) }
  assert(key in numbers.at(name, default: (:)), message: "No term " + key + " of " + name + " was computed")
  numbers.at(name).at(key)
}
"""


def _set(name: str, values: list[tuple[int, Value]], language: str) -> tuple[str, str]:
    """One sequence's lines of LaTeX, and its line of Typst."""

    def boxed(text: Text) -> str:
        return latex.inline(text) if text[-1].style == "digits" else rf"\mbox{{{latex.inline(text)}}}"

    with speaking(language):
        terms = [(n, value_text(value)) for n, value in values]
        return (
            "\n".join(rf"\term{{{name}}}{{{n}}}{{{boxed(text)}}}%" for n, text in terms),
            f'  "{name}": (' + ", ".join(f'"{n}": {typst.inline(text)}' for n, text in terms) + "),",
        )


def numbers_files(columns: Iterable[Column], language: str, note: str, do: Doer) -> dict[str, str]:
    held = (one for one in columns if one.values)
    lines = do([part(_set, one.name, sorted(one.values.items())[:MOST_TERMS], language) for one in held])
    latex_note = r"% \puzzlenumber{w_min}{26} prints that term." + note
    typst_note = '// #import "numbers.typ": puzzlenumber\n// #puzzlenumber("w_min", 26) prints that term.' + note
    return {
        "numbers.tex": "\n".join([latex_note, _LATEX_HEAD + "%", *(one for one, _ in lines), r"\endgroup", ""]),
        "numbers.typ": "\n".join([typst_note, "#let numbers = (", *([one for _, one in lines] or [":"]), _TYPST_TAIL]),
    }
