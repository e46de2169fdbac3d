"""Tables for LaTeX: a booktabs float, or a longtable where that would not fit on a page."""

import re
import unicodedata
from collections.abc import Iterator, Sequence

from puzzletables.publish.language import _, digit_groups, foreign, group_mark
from puzzletables.publish.tables.layout import Block, lay_out
from puzzletables.publish.tables.model import Cell, Row, Table
from puzzletables.publish.tables.text import Span, Text, plain, width

_MOST_LINES_IN_A_FLOAT = 38
_LONGEST_UNBROKEN_WORD = 24
_SMALL = r"\small\setlength{\tabcolsep}{.45em}"

_GREEK = (
    "alpha beta gamma delta varepsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho varsigma sigma tau "
    "upsilon varphi chi psi omega"
)
_NAMED_SYMBOLS = (
    "≤leq ≥geq ≠neq ≈approx ≡equiv ∞infty √surd ∈in ∑sum ∏prod ⌊lfloor ⌋rfloor ⌈lceil ⌉rceil ⊂subset ⊆subseteq "
    "∪cup ∩cap ⇒Rightarrow ⇔Leftrightarrow ↔leftrightarrow ⋅cdot ∼sim "
    "ΓGamma ΔDelta ΘTheta ΛLambda ΞXi ΠPi ΣSigma ΦPhi ΨPsi ΩOmega"
)
_MATHEMATICS = {
    **{chr(ord("α") + i): f"\\{name}" for i, name in enumerate(_GREEK.split())},
    **{pair[0]: f"\\{pair[1:]}" for pair in _NAMED_SYMBOLS.split()},
    "ο": "o",
    "−": "-",
}
_ESCAPES = {
    **{character: f"\\{character}" for character in "#$%&_{}"},
    **{character: f"{{{character}}}" for character in "[]*"},
    **{character: rf"\ensuremath{{{command}}}" for character, command in _MATHEMATICS.items()},
    **{c: rf"\textsubscript{{{unicodedata.normalize('NFKC', c)}}}" for c in "₀₁₂₃₄₅₆₇₈₉ₙₖ"},
    **{c: rf"\textsuperscript{{{unicodedata.normalize('NFKC', c)}}}" for c in "⁰⁴⁵⁶⁷⁸⁹ⁿ"},
    "\\": r"\textbackslash{}",
    "^": r"\textasciicircum{}",
    "~": r"\textasciitilde{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    '"': r"\textquotedbl{}",
    "'": r"\textquotesingle{}",
    "`": r"\textasciigrave{}",
    "†": r"\dag{}",
    "±": r"\ensuremath{\pm}",
    "×": r"\ensuremath{\times}",
    "\n": r"\mbox{}\newline{}",
    "\N{NO-BREAK SPACE}": "~",
    "\N{THIN SPACE}": r"\,",
    "\N{NARROW NO-BREAK SPACE}": r"\,",
}
_IN_T1 = re.compile(r"[\x00-\x7f²³–—‘’“”„À-ĥĨ-ķĹ-ľŁ-ňŊ-ťŨ-ž]")
# pdfLaTeX stops at a character that its fonts lack. This prints the code point of such a one instead.
_FALLBACK = (
    r"\DeclareRobustCommand\puzzlechar[2]{\ifdefined\Umathcode#1\else"
    r"\ifcsname u8:\detokenize{#1}\endcsname#1\else[U+#2]\fi\fi}"
)
_COMMANDS = {"italic": "textit", "sub": "textsubscript", "sup": "textsuperscript"}


def _character(character: str) -> str:
    if character in _ESCAPES or _IN_T1.match(character):
        return _ESCAPES.get(character, character)
    return rf"\puzzlechar{{{character}}}{{{ord(character):04X}}}"


def escape(text: str, room: float = _LONGEST_UNBROKEN_WORD) -> str:
    """The text as it was typed: with no ligature of punctuation, and with breaks in any word wider than `room`."""
    words = []
    for word in re.split(r"([ \n])", text):
        joint = r"\hspace{0pt plus 1pt}" if width((Span(word),)) > room else ""
        words.append(joint.join(map(_character, word)))
    return re.sub(r"(?<= ) ", r"\\ ", re.sub(r"([-,])(?=\1)", r"\1\\mbox{}", "".join(words)))


def inline(text: Text, room: float = _LONGEST_UNBROKEN_WORD) -> str:
    def span(part: str, style: str) -> str:
        if style == "digits":
            return group_mark(r"\," if width(text) <= room else r"\hspace{.1667em}").join(digit_groups(part))
        return rf"\{_COMMANDS[style]}{{{escape(part)}}}" if style in _COMMANDS else escape(part, room)

    return "".join(span(*one) for one in text)


def _cell(cell: Cell, room: float, left: bool, header: bool) -> str:
    content = inline(cell.text, room) + r"\rlap{\textsuperscript{\dag}}" * cell.marked
    if width(cell.text) <= room and "\n" not in plain(cell.text):
        return content
    content = content.replace(r"\newline{}", r"\\{}").replace(")/(", r")/\allowbreak(")
    ragged = r"\raggedright" if left else r"\raggedleft"
    return rf"\parbox[{'b' if header else 't'}]{{{room / 2:.2f}em}}{{{ragged}\strut {content}\strut}}"


def _row(row: Row, block: Block, across: bool, header: bool) -> str:
    cells = enumerate(zip(row, block.widths, strict=True))
    return " & ".join(_cell(cell, room, across and i == 0, header) for i, (cell, room) in cells) + r" \\"


def _caption(caption: Text, label: str) -> str:
    text = plain(caption)
    full, listed = escape(text), re.sub(r"\\puzzlechar\{.\}\{(\w+)\}", r"U+\1", escape(text.replace("\n", " ")))
    if "\n" in text:
        full = rf"\parbox[t]{{.7\linewidth}}{{{full}}}"
    return rf"\caption{f'[{listed}]' * (listed != full)}{{{full}}}\label{{{label}}}"


def _columns(table: Table, block: Block) -> str:
    return ("l" if table.across else "r") + "r" * (len(block.widths) - 1)


def _float(table: Table, blocks: Sequence[Block]) -> Iterator[str]:
    yield from (r"\begin{table}[htbp]", r"\centering" + _SMALL, _caption(table.caption, f"tab:{table.name}"))
    for block in blocks:
        yield rf"\par\medskip\begin{{tabular}}{{{_columns(table, block)}}}"
        for i, (header, *rows) in enumerate(block.bands):
            yield r"\addlinespace[2.5ex]" if i else r"\toprule"
            yield from (_row(header, block, table.across, True), r"\midrule")
            yield from (_row(row, block, table.across, False) for row in rows)
        yield from (r"\bottomrule", r"\end{tabular}")
    if table.notes:
        yield rf"\par\smallskip{{\footnotesize {inline(table.notes)}\par}}"
    yield r"\end{table}"


def _long_bands(block: Block) -> Iterator[str]:
    """A page may end only between bands. It could end after a `\\midrule`, so the rule under n is drawn by hand."""
    for i, (header, *rows) in enumerate(block.bands):
        yield (r"\addlinespace[2.5ex]" if i else r"\toprule") + f" {_row(header, block, True, True)}*"
        yield rf"\noalign{{\vskip\aboverulesep}}\multispan{{{len(header)}}}\hrulefill\cr"
        yield r"\noalign{\nobreak\vskip\belowrulesep}"
        together = Block(block.widths, [rows]).lines <= _MOST_LINES_IN_A_FLOAT // 2
        for j, row in enumerate(rows, start=1):
            yield _row(row, block, True, False) + "*" * (together and j < len(rows))


def _longtable(table: Table, blocks: Sequence[Block]) -> Iterator[str]:
    yield from (_SMALL, r"\setlength{\LTcapwidth}{\linewidth}")
    for i, block in enumerate(blocks):
        yield r"\addtocounter{table}{-1}" * (i > 0) + rf"\begin{{longtable}}{{{_columns(table, block)}}}"
        head = "" if table.across else rf"\toprule {_row(block.bands[0][0], block, False, True)} \midrule"
        if i == 0:
            yield rf"{_caption(table.caption, f'tab:{table.name}')} \\ {head}\endfirsthead"
        if table.across:
            yield from _long_bands(block)
        else:
            yield rf"{head}\endhead"
            yield from (_row(row, block, False, False) for row in block.bands[0][1:])
        yield from (r"\bottomrule", r"\end{longtable}")
    if table.notes:
        yield rf"{{\vspace{{-\medskipamount}}\centering\footnotesize {inline(table.notes)}\par\bigskip}}"


def latex_table(table: Table, page: int) -> str:
    blocks = lay_out(table, page)
    fits = sum(block.lines for block in blocks) + width(table.caption) / page <= _MOST_LINES_IN_A_FLOAT
    body = "\n".join(_float(table, blocks) if fits else _longtable(table, blocks))
    return _file(f"lmodern,booktabs{'' if fits else ',longtable'}", rf"\def\tablename{{{escape(_('Table'))}}}", body)


def latex_figure(name: str, caption: Text) -> str:
    """The picture keeps its size, unless it is wider than the line."""
    picture = rf"\sbox0{{\includegraphics{{{name}.pdf}}}}"
    fitted = r"\ifdim\wd0>\linewidth\resizebox{\linewidth}{!}{\usebox0}\else\usebox0\fi"
    body = [r"\begin{figure}[htbp]\centering", picture + fitted, _caption(caption, f"fig:{name}"), r"\end{figure}"]
    return _file("lmodern,graphicx", rf"\def\figurename{{{escape(_('Figure'))}}}", "\n".join(body))


def _file(packages: str, naming: str, body: str) -> str:
    """In English the manuscript names its own tables and figures."""
    needs = rf"% Needs \usepackage[T1]{{fontenc}} and \usepackage{{{packages}}}."
    start = r"\begingroup" + naming * bool(foreign())
    return "\n".join([needs, *[_FALLBACK] * (r"\puzzlechar" in body), start, body, r"\endgroup", ""])
