import csv
import html
import re
from collections import Counter
from dataclasses import replace

import pytest

from article_data import (
    CAPTIONS,
    HUGE,
    RESOURCES,
    awkward_results,
    compile_latex,
    compile_typst,
    default_article,
    entry,
    module,
    pdf_text,
    run_latex,
    tables,
    write_results,
)
from puzzletables.core.errors import InputError
from puzzletables.publish.tables.columns import Column
from puzzletables.publish.tables.layout import lay_out
from puzzletables.publish.tables.model import build_table
from puzzletables.publish.tables.reading import read_columns
from puzzletables.publish.tables.text import plain
from puzzletables.publish.tables.write import write_numbers, write_tables
from puzzletables.reference.published import Entry

ENTRIES = {
    **{f"caption_{i}": entry("w_min", n=[1, 2], caption=c, headings={"w_min": c}) for i, c in enumerate(CAPTIONS)},
    "marks": entry("w_min", "magic_squares_estimate", n=[6, 24, 25, 27, 28, 40]),
    "pentagon": entry("pentagon_in_order", layout="across"),
    "empty": entry("w_max", "7xn_leaper_2_9_domination", layout="across"),
    "symbols": entry("w_min", n=[1], caption="α ≤ p₂ 小学 " + "x" * 150),
    "many_across": entry("many", "w_min", "many", "many", layout="across"),
    "many_down": entry("many", caption=CAPTIONS[2]),
    "huge_across": entry("huge", layout="across"),
    "huge_down": entry("w_min", "huge", "many"),
    "wide": entry(*["many"] * 25, n=[199, 200]),
}


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    return awkward_results(tmp_path_factory.mktemp("results"))


@pytest.fixture(scope="module")
def article(results):
    for write in write_tables, write_numbers:
        write(results, RESOURCES, tables(**ENTRIES), results / "article")
    return results / "article"


@pytest.fixture(scope="module", params=["latex", "typst"])
def pdf(request, article):
    if request.param == "latex":
        prose = r"\input{numbers}Prose: \puzzlenumber{w_min}{26} rooks, \puzzlenumber{pentagon_in_order}{-2} ways."
        return compile_latex(article, "\n".join([prose, "", *(rf"\input{{tables/{name}}}" for name in ENTRIES)]))
    prose = 'Prose: #puzzlenumber("w_min", 26) rooks, #puzzlenumber("pentagon_in_order", -2) ways.'
    included = (f'#include "tables/{name}.typ"' for name in ENTRIES)
    return compile_typst(article, "\n".join(['#import "numbers.typ": puzzlenumber', prose, *included]))


def read_csv(article, name):
    with (article / "tables" / f"{name}.csv").open(encoding="utf-8", newline="") as file:
        return list(csv.reader(file))


def test_captions_and_prose_are_typeset_as_typed(pdf):
    text = " ".join(pdf_text(pdf, "-raw").split())
    for number, caption in enumerate(CAPTIONS, start=1):
        assert f"Table {number}: {' '.join(caption.split())}" in text
    assert "Prose: 13 rooks, 2 ways." in text
    assert "[12, 14]" in text


def test_long_tables_stay_on_the_page_and_lose_no_digit(pdf):
    pages = re.findall(r'<page width="(.+?)" height="(.+?)">(.*?)</page>', pdf_text(pdf, "-bbox"), re.DOTALL)
    assert len(pages) > 8
    for width, height, words in pages:
        assert max(map(float, re.findall(r'xMax="(.+?)"', words))) < float(width) - 60
        assert max(map(float, re.findall(r'yMax="(.+?)"', words))) < float(height) - 40
    assert pdf_text(pdf, "-raw").count("9") >= 2 * "".join(HUGE.values()).count("9")


def test_prose_refuses_a_term_that_was_not_computed(article, tmp_path):
    for suffix in ("tex", "typ"):
        (tmp_path / f"numbers.{suffix}").write_bytes((article / f"numbers.{suffix}").read_bytes())
    assert "No term 30 of w_min" in run_latex(tmp_path, r"\input{numbers}\puzzlenumber{w_min}{30}").stdout
    with pytest.raises(module("typst").TypstError, match="No term 30 of w_min"):
        compile_typst(tmp_path, '#import "numbers.typ": *\n#puzzlenumber("w_min", 30)')


@pytest.mark.parametrize(("i", "caption"), list(enumerate(CAPTIONS)))
def test_captions_and_headings_are_plain_text_in_markdown_and_csv(article, i, caption):
    parser = module("markdown_it").MarkdownIt("commonmark", {"typographer": True})
    parser.enable(["table", "strikethrough", "replacements", "smartquotes"])
    page = parser.render((article / "tables" / f"caption_{i}.md").read_text(encoding="utf-8"))
    escaped = html.escape(caption).replace("&#x27;", "'").replace("\n", "<br>")
    assert f"<p>Table: {escaped}</p>" in page
    assert f">{escaped}</th>" in page
    guarded = "'" * (caption[0] in "=-") + caption
    assert read_csv(article, f"caption_{i}")[:2] == [[guarded, ""], ["n", guarded]]


@pytest.mark.parametrize("start", ["=", "+", "-", "@", "\t=", "\r\n="])
def test_no_caption_is_a_formula(results, tmp_path, start):
    write_tables(results, RESOURCES, tables(t=entry("w_min", caption=f"{start}SUM(A1)", formats=["csv"])), tmp_path)
    assert read_csv(tmp_path, "t")[0][0] == f"'{start.strip()}SUM(A1)"


def test_new_open_and_estimated_values(article):
    assert read_csv(article, "marks")[1:] == [
        ["n", "W_min", "Magic squares estimate", "Past the published terms"],
        ["6", "3", "(1.78 ± 0.10) × 10^19", ""],
        ["24", "12", "", ""],
        ["25", "12", "", "W_min"],
        ["27", "[12, 14]", "", ""],
        ["40", "20", "", "W_min"],
    ]
    assert read_csv(article, "pentagon")[1:] == [["d", "-2"], ["Pentagon in order", "2"]]
    markdown = (article / "tables" / "marks.md").read_text(encoding="utf-8")
    assert re.findall(r"^\| (\d+) \| \d+†", markdown, re.MULTILINE) == ["25", "40"]


def test_an_exact_count_replaces_its_estimate_unless_both_are_shown(tmp_path):
    exact = [{"name": "magic_squares", "n": 4, "value": "880", "title": ""}]
    estimates = [{"n": n, "log10_classes": log10, "log10_error": 0.007} for n, log10 in ((4, 2.94), (6, 19.25))]
    columns = read_columns(write_results(tmp_path, sequences=exact, magic_estimates=estimates), RESOURCES)

    def cells(*names):
        return [plain(row[-1].text) for row in build_table("t", entry(*names), columns).rows]

    assert cells("magic_squares_estimate") == ["880", "(1.778 ± 0.029) × 10^19"]
    assert cells("magic_squares", "magic_squares_estimate")[0] == "(8.71 ± 0.14) × 10^2"


def test_an_empty_range_or_caption_is_not_the_default(results):
    columns = read_columns(results, RESOURCES)
    default, emptied = (build_table("t", entry("w_min", **more), columns) for more in ({}, {"n": False, "caption": ""}))
    assert (len(default.rows), plain(default.caption)) == (28, "The w_min terms")
    assert (len(emptied.rows), plain(emptied.caption)) == (0, "")


def test_only_a_term_that_continues_a_published_list_is_past_it():
    even_sides = Entry("A000000", "s", "", "", "", offset=2, terms=(1, 1), step=2, known_to=4)
    column = Column("s", "", dict.fromkeys(range(1, 14), "1"), published=[even_sides])
    assert [n for n in range(1, 20) if column.is_past_published(n)] == [10, 12]
    assert not replace(column, published=[replace(even_sides, formula=True)]).is_past_published(10)


@pytest.mark.parametrize("name", ENTRIES)
@pytest.mark.parametrize("page", [30, 72, 400])
def test_a_layout_fits_and_keeps_each_value_with_its_n(results, name, page):
    table = build_table(name, ENTRIES[name], read_columns(results, RESOURCES))

    def values(headings, rows):
        cells = ((row[0], heading, cell) for row in rows for heading, cell in zip(headings[1:], row[1:], strict=True))
        return Counter(tuple(plain(one.text) for one in three) for three in cells if three[2].text)

    found = Counter()
    for block in lay_out(table, page):
        assert sum(block.widths) + 2 * len(block.widths) <= page + 1e-9
        for band in block.bands:
            headings, *rows = zip(*band, strict=True) if table.across and table.rows else band
            found += values(headings, rows)
    assert found == values(table.headings, table.rows)


def test_an_unknown_sequence_is_one_line_and_spoils_nothing(results, tmp_path):
    write_tables(results, RESOURCES, tables(kept=entry("W-min", formats=["csv"])), tmp_path)
    message = r"^article.tables.t.sequences: there is no sequence 'wmin'; the nearest name is 'w_min'$"
    with pytest.raises(InputError, match=message):
        write_tables(results, RESOURCES, tables(t=entry("wmin")), tmp_path)
    assert [path.name for path in (tmp_path / "tables").iterdir()] == ["kept.csv"]


def test_a_second_writing_is_the_same(results, article, tmp_path):
    write_tables(results, RESOURCES, tables(**ENTRIES), tmp_path)
    ours, theirs = ({p.name: p.read_bytes() for p in (one / "tables").iterdir()} for one in (tmp_path, article))
    assert ours == theirs


def test_the_default_tables_compile_when_nothing_was_computed(tmp_path):
    entries = default_article().tables
    for write in write_tables, write_numbers:
        write(write_results(tmp_path), RESOURCES, default_article(), tmp_path)
    for pdf in (
        compile_latex(tmp_path, r"\input{numbers}" + "".join(rf"\input{{tables/{name}}}" for name in entries)),
        compile_typst(tmp_path, '#import "numbers.typ"\n' + "".join(f'#include "tables/{n}.typ"\n' for n in entries)),
    ):
        assert pdf_text(pdf).count("This run computed none") == len(entries)
