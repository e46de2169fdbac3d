"""Terms with no headings to go by: a b-file, two columns, or a bare list."""

import csv
import re
from dataclasses import replace
from itertools import pairwise

from puzzletables.publish.oeis.term_cells import (
    COMMENT,
    LETTER,
    Line,
    Reading,
    Term,
    integer,
    is_number,
    is_term_in_a_comment,
    without_padding,
)

_WIDEST_TABLE = 8  # longer lines are those of a wrapped list


def split(number: int, text: str) -> Line:
    unquoted = re.sub(r'"[^"]*"', "_", text)
    delimiter = next((mark for mark in "\t;|," if mark in unquoted.strip()), " ")
    if delimiter == " ":
        text = re.sub(r"(?<![0-9])[\u00a0\u2009\u202f]|[\u00a0\u2009\u202f](?![0-9]{3})", " ", text).strip()
    try:
        cells = [cell.strip() for cell in next(csv.reader([text], delimiter=delimiter, skipinitialspace=True))]
    except csv.Error:
        raise Line(number, [], delimiter).refuse("a cell is too long to be a term") from None
    line = Line(number, [cell.rstrip(",;") for cell in cells] if delimiter == "\t" else cells, delimiter)
    if delimiter == "," and not is_title(trimmed(line)):
        if re.search(r", +[0-9]", unquoted) and re.search(r"[0-9],[0-9]{3}\b", unquoted):
            raise line.refuse("commas seem to separate both terms and thousands; put such numbers in quotes")
        if re.search(r"[0-9] +[0-9]", unquoted):
            raise line.refuse("both spaces and commas stand between digits; put numbers with separators in quotes")
    return line


def trimmed(line: Line) -> Line:
    cells = list(line.cells)
    while cells and cells[-1] in ("", "...", "…"):
        cells.pop()
    return replace(line, cells=cells)


def is_title(line: Line) -> bool:
    """Words, and no run of numbers that would be lost with them."""
    cells = [cell for cell in line.cells if cell]
    text = " ".join(cells)
    if re.search(r"\(\d+\)\s*=", text) or not (LETTER.search(text) or re.search(r"[-=_*]{3}", text)):
        return False
    numbers = list(map(is_number, cells))
    if not re.search(r"[^\W\d]{3}", text) and (any(numbers) or text[0].isdigit()):
        return False  # a mistyped term, such as "n=1 5" or "1O"
    if line.delimiter == " ":
        words = sum(bool(LETTER.search(cell)) for cell in cells)
        return not (numbers[:2] == [True] * 2 or numbers[-3:] == [True] * 3 or (numbers[0] and words < 2))
    return not any(numbers) or (not numbers[0] and sum(numbers) == 1 and len(cells[0].split()) > 1)


def content_lines(text: str, reading: Reading) -> list[Line]:
    lines = []
    for number, whole in enumerate(text.split("\n"), start=1):
        content = COMMENT.sub("", whole).strip("[]{}() ")
        if content.strip() and trimmed(line := split(number, content)).cells:
            lines.append(line)
        elif is_term_in_a_comment(whole):
            reading.passed_over[number] = whole
    return lines


def _pairs(lines: list[Line], rows: list[list[int]], has_header: bool) -> list[Term]:
    if len(rows) == 1 and not has_header:
        raise lines[0].refuse("this may be two terms, or an index and a term; add a header, or write one term a line")
    first_counts_up, second_counts_up = (
        all(b - a == 1 for a, b in pairwise(column)) for column in zip(*rows, strict=True)
    )
    if len(rows) > 3 and second_counts_up and not first_counts_up and not has_header:
        raise lines[0].refuse("the index seems to be in the second column; put it first, or add the header value,n")
    return [Term(index, value, line.number) for line, (index, value) in zip(lines, rows, strict=True)]


def _may_be_a_table(lines: list[Line], header_width: int) -> bool:
    """Whether lines of three cells or more may be rows with their indices first, and not one wrapped list."""
    rows = [trimmed(line).cells for line in lines]
    is_even = len({len(line.cells) for line in lines}) == 1
    if len(rows) == 1:
        return header_width == len(rows[0]) and lines[0].delimiter != " "
    if not all(is_number(cell) for row in rows for cell in row):
        return is_even
    if any(len(row) <= 2 for row in rows[:-1]) or (is_even and len(rows[0]) == header_width):
        return True
    if all(line.delimiter == "," and not line.cells[-1] for line in lines[:-1]) and not is_even:
        return False  # each line ends in the comma that leads to the next
    numbers = [[integer(line, cell) for cell in row] for line, row in zip(lines, rows, strict=True)]
    firsts, flat = [row[0] for row in numbers], [number for row in numbers for number in row]
    if is_even and (len(rows) == 2 or all(b == a + 1 for a, b in pairwise(firsts))):
        return True
    is_tall = len(rows) > 2 and max(map(len, rows)) <= _WIDEST_TABLE
    return is_tall and len(set(firsts)) == len(firsts) and flat != sorted(flat)


def _without_empty_columns(lines: list[Line]) -> list[Line]:
    """In a lone line only the empty cells before the first are a margin; the others are missing terms."""
    used = sorted({i for line in lines for i, cell in enumerate(line.cells) if cell})
    unused = set(range(used[-1] if len(lines) > 1 else used[0])) - set(used)
    return [replace(line, cells=[cell for i, cell in enumerate(line.cells) if i not in unused]) for line in lines]


def _chosen_column(lines: list[Line], column: str) -> list[Term]:
    first = min(i for line in lines for i, cell in enumerate(line.cells) if cell)
    places = [i for i in range(first + 1, max(len(line.cells) for line in lines)) if str(i + 1) == column]
    if not places:
        raise lines[0].refuse(f"there is no column {column!r} beside the indices")
    for line in lines:
        if line.delimiter == " " and len(line.cells) != len(lines[0].cells):
            raise line.refuse(f"{len(line.cells)} cells, but line {lines[0].number} has {len(lines[0].cells)}")
    cells = [(line, line.cell(first), line.cell(places[0])) for line in lines]
    return [Term(integer(line, n), integer(line, value) if value else None, line.number) for line, n, value in cells]


def _terms(lines: list[Line], header_width: int) -> list[Term]:
    uncut, all_end_empty = _without_empty_columns(lines), not any(line.cells[-1] for line in lines)
    lines = [trimmed(line) for line in uncut]
    width = len(lines[0].cells)
    if width > 2 and _may_be_a_table(uncut, header_width):
        raise lines[0].refuse(
            f"this may be a table of {width} columns, or a list; "
            "pick the terms' column, as in --column 2, or head the indices n, or put a list in brackets"
        )
    rows = [[integer(line, cell) for cell in line.cells] for line in lines]
    for line, row in zip(lines, rows, strict=True):
        if width <= 2 and len(row) != width:
            raise line.refuse(
                f"{len(row)} numbers, but line {lines[0].number} has {width}; give every line as many, or add "
                "a header such as n,value, and put numbers with thousands separators in quotes"
            )
    if width == 2:
        return _pairs(lines, rows, has_header=header_width == 2)
    if width == 1 and all_end_empty and len(rows) > 2 and all(b == a + 1 for (a,), (b,) in pairwise(rows)):
        raise lines[0].refuse("these may be indices beside an empty column; if they are terms, put them in brackets")
    return [Term(None, value, line.number) for line, row in zip(lines, rows, strict=True) for value in row]


def read_lines(text: str, column: str | None) -> Reading:
    reading = Reading()
    lines = content_lines(text, reading)
    start = next((i for i, line in enumerate(lines) if not is_title(line)), len(lines))
    titles, lines = lines[:start], without_padding(lines[start:])
    reading.passed_over |= {line.number: line.text for line in titles}
    if not lines:
        return reading
    header = [cell for cell in titles[-1].cells if cell] if titles else []
    if any(map(is_number, header)) and titles[-1].delimiter != " ":
        raise titles[-1].refuse(f"{header[0][:40]!r} is not a whole number; start a title with # to skip it")
    reading.terms = _terms(lines, len(header)) if column is None else _chosen_column(lines, column)
    gaps = [one.number + 1 for one, later in pairwise(lines) if later.number > one.number + 1]
    if gaps and reading.terms[0].index is None:
        reading.notes.append(f"Line {gaps[0]} has no term, and takes up no index.")
    return reading
