import csv
import io
import json
import random
from itertools import product

import pytest

from puzzletables.core.errors import InputError
from puzzletables.publish.oeis.term_files import read_text, text_of
from puzzletables.publish.oeis.term_tables import Wanted

LISTED = [(None, 7), (None, 0), (None, 12), (None, 5)]
INDEXED = [(3, 7), (4, 0), (5, 12), (6, 5)]
ENTRY = {"number": 45, "data": "7,0,12,5", "name": "n, value", "offset": "3,1"}


def terms(text, **wanted):
    return [(term.index, term.value) for term in read_text(text, Wanted(**wanted)).terms]


@pytest.mark.parametrize(
    "text",
    [
        "[7, 0,\n 12, 5]",
        "(7, 0, 12, 5)",
        "{7, 0, 12, 5};",
        "? vector(4, n, f(n))\n%12 = [7, 0, 12, 5]~",
        "In[2]:= Table[f[n], {n, 4}]\n\nOut[2]= {7, 0, 1\\\n2, 5}",
        ">>> counts\narray([ 7,  0, 12,  5])",
        "[ 7  0 12  5]",
        "counts = [\n    7,  # checked\n    0,\n    12,\n    5,\n]\n",
        "['7', '0', '12', '5']",
        "7\t0\t12\t5\t",
        "7,\n0,\n12,\n5,\n",
    ],
)
def test_lists_as_programs_print_them(text):
    assert terms(text) == LISTED


@pytest.mark.parametrize(
    "text",
    [
        "%I A000045 M0692\n%S A000045 7,0,\n%T A000045 12,\n%U A000045 5\n%N A000045 Made up: 1,2,3.\n%O A000045 3,1\n",
        json.dumps(ENTRY),
        json.dumps([ENTRY], indent=1),
        json.dumps({"count": 1, "results": [ENTRY]}),
        "[(3, 7), (4, 0), (5, 12), (6, 5)]",
        "{{3, 7}, {4, 0},\n {5, 12}, {6, 5}}",
        '{"3": 7, "4": 0, "5": 12, "6": 5}',
        "(3, 7)\n(4, 0)\n(5, 12)\n(6, 5)",
        "Counts\n3: 7\n4: 0\n5: 12\n6: 5",
        "a(3) = 7\na(4) = 0\na(5) = 12\na(6) = 5",
        "| *n* | note | **a(n)** |\n|--:|:--|--:|\n| 3 | | 7 |\n| 4 | a \\| b | 0 |\n| 5 | | 12† |\n| 6 | | 5 |",
        "n | ways\n--- | ---\n3 | 7\n4 | 0\n5 | 12\n6 | 5",
        "```csv\n3,7\n4,0\n5,12\n6,5\n```",
        "n,3,4,5,6\nways,7,0,12,5",
        "n 3 4 5 6\na(n) 7 0 12 5",
        "Title;;\n;side;3;4\n;seconds;1;\n;value;7;0\n;side;5;6\n;value;12;5",
        "n  count  time (s)\n3  7  0.1\n4  0  0.2\n5  12  3\n6  5  40",
        "n\t\tvalue\n3\t\t7\n4\t0\n5\t\t12\n6\t\t5",
        "#,size,value\n1,3,7\n2,4,0\n3,5,12\n4,6,5\n,Total,24",
        "board,size\n3,7\n4,0\n5,12\n6,5",
        "n queens, first try\n3 7\n4 0\n5 12\n6 5",
        "n,value\n3,7 # so far, so good\n4,0\n5,12\n6,5\nSource: my own program",
    ],
)
def test_terms_with_their_indices(text):
    assert terms(text) == INDEXED


@pytest.mark.parametrize(
    ("delimiter", "encoding", "quoting"),
    list(product(",;\t", ["utf-8", "utf-8-sig", "utf-16", "cp1252"], [csv.QUOTE_MINIMAL, csv.QUOTE_ALL])),
)
def test_four_columns_with_empty_cells_however_they_are_saved(delimiter, encoding, quoting):
    table = [
        ["n", "note", "value", "seconds"],
        [1, 'ok; "größer", or\nnot', 1, ""],
        [2, "", 99, 2],
        ["", "", "", ""],
        [3, "#3 is slow", "", 5],
        [4, "", 8, ""],
    ]
    titles = [["Results by side, order", "", "", ""], ["Year", 2026, "", ""], [""] * 4]
    for above, left, right, across in product([[], titles], [[], [""]], [[], ["", ""]], [False, True]):
        rows = zip(*table, strict=True) if across else table
        saved = io.StringIO()
        csv.writer(saved, delimiter=delimiter, quoting=quoting).writerows([*left, *r, *right] for r in [*above, *rows])
        text = text_of(io.BytesIO(saved.getvalue().encode(encoding)))
        assert terms(text) == [(1, 1), (2, 99), (3, None), (4, 8)], text


@pytest.mark.parametrize("gap", [" ", "  ", "\t", ",", " | "])
@pytest.mark.parametrize(
    "heading", ["time(one core)", "time (one core)", "time[wall clock]", "t(cpu (user) s)", "f(n)", "time(s)"]
)
def test_a_heading_with_brackets_is_one_heading(heading, gap):
    table = [["n", heading, "knights"], ["4", "1", "6"], ["5", "2", "7"]]
    for order in ([0, 1, 2], [0, 2, 1], [1, 0, 2]):
        text = "\n".join(gap.join(row[i] for i in order) for row in table)
        assert terms(text, column="knights") == terms(text, headings=[["knights"]]) == [(4, 6), (5, 7)]
        assert terms(text, column=heading) == [(4, 1), (5, 2)]


def test_headings_of_several_words_over_aligned_columns():
    table = "My results\n n   CPU time   fewest knights\n 4   0.1 s      6\n10   2 min      32\n"
    assert terms(table, column="fewest knights") == terms(table, column="3") == [(4, 6), (10, 32)]
    with pytest.raises(InputError):
        terms(table + "11              36\n", column="fewest knights")


def test_a_column_is_picked_by_heading_or_number_and_never_guessed():
    table = "n,kings,rooks\n1,5,6\n2,,8"
    with pytest.raises(InputError, match=r"several columns.*--column.*2 'kings', 3 'rooks'"):
        terms(table)
    with pytest.raises(InputError, match="'queens' picks no one column"):
        terms(table, column="queens")
    assert terms(table, column="Rooks") == terms(table, column="3") == [(1, 6), (2, 8)]
    assert terms(table, headings=[["kings"]]) == terms("1\t5\t6\n2\t\t8", column="2") == [(1, 5), (2, None)]
    assert terms("bok;uwaga;ile\n1;;5", column="ile") == [(1, 5)]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("n=1 5\n2 1\n3 2", "line 1: 'n=1' is not"),
        ("1O\n2\n3", "line 1: '1O' is not"),
        ("3 7 0\n5 12 0\n8 90 1\n13 700 5", "line 1: this may be a table of 3"),
        ("1\t1\t\n2\t\t1\n3\t2\t", "line 2: "),
        ("1\t1\t\t2\t3", "line 1: a cell is empty"),
        ("1,\n2,\n3,\n", "line 1: these may be indices beside an empty column"),
        ("[1, 1,,\n 2]", "line 1: a cell is empty"),
        ("n;value\n1;1\n2,0", "line 3: '2,0' is not"),
        ("[1, 1, , 2]", "line 1: a cell is empty"),
        ("n note value\n1 ok 1\n2 9", "line 3: 2 cells, but the header has 3"),
        ("n,value\n1,1\n2 9\n3,2", "line 3: "),
        ("1,9\nn,value\n2,1", "line 1: '1,9' looks like a term"),
        ("n,value\n1,1\n,9", "line 3: a cell is empty"),
        ('n,note,value\n1,",1\n2,",9\n3,,2', "line 2: a quote is left open"),
        ("n,1,two,3\nvalue,1,9,2", "line 1: 'two' is not"),
        ("n,1,2\nvalue,1,1,9", "line 2: 4 cells"),
        ("%S A000045 1,2,3", "no line %O"),
        ("%S A000045 1,2\n%O A000045 1\n%S A000046 3", "line 3: a second entry"),
        ("[9, 9, 9]\n[1, 1, 2]", "line 1: this may be a table"),
        (json.dumps([ENTRY, ENTRY]), "one entry"),
    ],
)
def test_what_may_hide_a_term_is_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        terms(text)


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("one 5\n2 1\n3 2", [1]),
        ("# by hand\n1 1\n# 2 9\n3 2", [3]),
        ("n,value\n1,1\n#2,9\ntwo,nine\n3,2", [3, 4]),
        ("1: 1\nsecond is 9\n3: 2", [2]),
        ("%1 = [1, 1, 2]\n%2 = [9, 9, 9]", [2]),
    ],
)
def test_a_line_that_is_passed_over_is_named(text, lines):
    assert sorted(read_text(text, Wanted()).passed_over) == lines


def test_a_mangled_text_is_read_or_refused():
    samples = ["n,note,value\n1,a,5\n2,,6", "| n | 1 | 2 |\n|-|-|-|\n| a | 5 | 6 |", "n\tvalue\n1\t\t5\n2\t6"]
    samples += ["%1 = [5, 6,\n 7]", "{1: 5, 2: 6}", "%S A000045 5,6\n%O A000045 1", json.dumps(ENTRY), "1: 5\n2: 6"]
    generator, outcomes = random.Random(8), set()
    for _ in range(2000):
        mutant = list(generator.choice(samples))
        for _ in range(generator.randint(1, 4)):
            where = generator.randrange(len(mutant))
            mutant[where : where + generator.randint(0, 2)] = generator.choice(' \t\n,;|:"#%n-1[]()†')
        try:
            outcomes.add(bool(terms("".join(mutant), column=generator.choice([None, None, "2", "a"]))))
        except InputError:
            outcomes.add(False)
    assert outcomes == {True, False}
