import json
import re
from collections import Counter
from html import unescape

import pytest

from article_data import CAPTIONS, CLAIMS, RESOURCES, awkward_results, entry, pdf_text, write_results
from browsing import PHONE, make_report, opened
from puzzletables.core.main_tables import MAIN
from puzzletables.families.gathered import GRADES
from puzzletables.pipeline.records import as_results
from puzzletables.publish.audit.claims import read_claims
from puzzletables.publish.report.catalogue import catalogue
from puzzletables.publish.report.page import write_report
from puzzletables.publish.report.sequences import Listed
from puzzletables.publish.settings import ArticleSettings
from puzzletables.publish.tables.columns import Column
from puzzletables.reference.published import REFRESHED, Entry, read_published
from puzzletables.storage.parquet import write_table

pytestmark = pytest.mark.xdist_group("browser")

HOSTILE = "</script><!--<script>console.log(1)</script><img src=//x onerror=console.log(2)> \"'&amp;{{ 1 }}"
TEXTS = [*CAPTIONS, HOSTILE]
ENTRIES = {
    **{f"caption_{i}": entry("w_min", caption=caption, layout="across") for i, caption in enumerate(TEXTS)},
    "huge": entry("huge", "many", caption="x" * 300),
    "many": entry("many", layout="across"),
}
IDS = "cards => cards.map(card => card.id)"
SEARCHES = {
    "fewest queens dominating the triangle": "h_min_triangle",
    "rook domination triangle": "w_min",
    "Non-attacking rooks on triangular boards?": "w_max",
    "minimum dominating set of queens on a chessboard": "h_min_square",
    "total domination, queen, square": "square_queen_total_domination",
    "Wmin": "w_min",
    "w_min_total": "w_min_total",
    "Wagon": "w_min",
    "[9, 9, 9, 10, 10, 11, 11, 12, 12, 13, 13, 14, 14, 14, …]": "w_min",
}
ROOKS = {"board": "triangle", "piece": "rook", "problem": "domination"}


def words(html):
    return " ".join(unescape(re.sub(r"<(script|style).*?</\1>|<[^>]*>", "", html, flags=re.DOTALL)).split())


def edition(key):
    return next(one for one in read_published(RESOURCES) if one.key == key).edition


def refresh_a229803(**fields):
    REFRESHED.parent.mkdir()
    copy = {"title": "Rooks", "offset": 1, "terms": [0, 1, 1], "revised": "2099-01-02"} | fields
    REFRESHED.write_text(json.dumps({"copies": {"A229803": copy}, "candidates": {"many": ["A000290"], "huge": []}}))


@pytest.fixture(scope="module")
def of_records(tmp_path_factory):
    results = tmp_path_factory.mktemp("records")
    as_results.write_results(RESOURCES, results)
    return make_report(results, tables={"t": entry("w_min")})


def test_the_report_of_an_empty_run(tmp_path):
    page = make_report(write_results(tmp_path), tables={"w_min": entry("w_min")}).read_text(encoding="utf-8")
    assert "No sequence of this run goes past" in page
    assert "This run has no placements to show" in page
    assert "<figure" not in page
    assert "stored records" not in page


def test_a_term_is_new_only_against_a_dated_entry_and_if_no_paper_has_it():
    def listed(*entries):
        return Listed(Column("x", "X", published=entries), {1: "1", 2: "1", 3: "2"}, {}, None, {}, False)

    dated, undated = (Entry("A000001", "x", "", "", "", 1, (1,), revised=date) for date in ("2020-01-01", ""))
    paper = Entry("paper", "x", "", "A paper", "", 1, (1, 1))
    assert (listed(dated).past, listed(dated, paper).past, listed().past) == ([2, 3], [3], [])
    assert [listed(*held).is_new for held in ([dated], [dated, paper], [undated], [paper], [])] == [1, 1, 0, 0, 0]
    assert listed(dated, paper).elsewhere == ["Not new at n = 2: see A paper."]


@pytest.mark.slow
def test_the_report_is_reproducible(tmp_path):
    first, second = (make_report(awkward_results(tmp_path / name), tables={"t": entry("w_min")}) for name in ("1", "2"))
    assert first.read_bytes() == second.read_bytes()


@pytest.mark.slow
def test_only_the_articles_own_tables_follow_its_language(tmp_path):
    page = make_report(awkward_results(tmp_path), tables={"t": entry("w_min")}, language="pl").read_text("utf-8")
    own, _, article = page.partition('lang="pl"')
    assert "The range of the published terms" in own
    assert "†" in article
    assert "published terms" not in article


@pytest.mark.slow
def test_the_headlines_of_the_records(of_records):
    page = of_records.read_text(encoding="utf-8")
    new, theorem, correction, unlisted = map(words, re.findall("<article.*?</article>", page, re.DOTALL))
    assert new.startswith(
        f"The fewest rooks that dominate the triangle of side 26: 12 New against {edition('A229803')}"
    )
    assert "the upper bound 12 is already in Wagon" in new
    assert re.search(r"certified n = 25–\d+", new)
    assert theorem.startswith("A theorem: a(n) = ⌊(11n + 18)/24⌋")
    assert "for every n ≥ 1. A model wrote the proof, Lean has checked it, and no person has read it." in theorem
    assert "no proof" not in theorem
    assert "side 16, up to symmetry: 371" in correction
    assert "a(16) = 43 needs correcting" in correction
    assert "No entry linked. Goes past Penszko" in unlisted
    assert "None was computed by this run" in page
    assert "(From the stored records.)" in page


@pytest.mark.slow
def test_awkward_contents_stay_text_and_fit_a_phone(browser, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    refresh_a229803(title=HOSTILE, disputed={"2": HOSTILE})
    results = awkward_results(tmp_path, many=400)
    write_table(results, GRADES, [dict.fromkeys(GRADES.schema) | ROOKS | {"n": 27, "grade": HOSTILE}])
    (results / "findings").mkdir()
    (results / "findings" / "unchecked.json").write_text(json.dumps([HOSTILE]))
    report = make_report(results, tables=ENTRIES, boards={"open": ROOKS | {"sides": [27], "caption": HOSTILE}})
    with opened(browser, report) as page:
        for summary in page.locator("summary").all():
            summary.click()
        for width in (1100, 320):
            page.set_viewport_size({"width": width, "height": 700})
            assert page.evaluate("document.documentElement.scrollWidth") <= width
            assert page.locator("#table-many table:visible").count() == 1
        assert [page.inner_text(f"#table-caption_{i} figcaption") for i in range(len(TEXTS))] == TEXTS
        assert page.evaluate("[...document.images].map(image => image.naturalWidth > 0)") == [True] * 4
        assert page.inner_text("#figure-board_open figcaption") == page.inner_text("#unchecked li") == HOSTILE
        assert json.loads(page.text_content("script.instance"))["grade"] == HOSTILE
        card, text = (" ".join(page.inner_text(one).split()) for one in ("#sequence-w_min", "main"))
    assert card.count(HOSTILE) == 2
    assert "New against OEIS A229803 as of 2099-01-02, at n = " in card
    assert "n = 27: between 12 and 14" in card
    assert "many · Its terms occur in A000290, which may be this sequence." in text
    assert "huge · Not found in the OEIS." in text
    assert "Only the first 300 of 400 terms" in text
    assert all(claim["stated"] in text for claim in CLAIMS)


@pytest.mark.slow
def test_a_run_that_would_not_fit_says_what_is_left_out(tmp_path):
    def kings(n):
        witness = [{"row": row, "column": column} for row in range(0, n, 2) for column in range(0, n, 2)]
        size = dict.fromkeys(("value", "lower", "upper"), len(witness))
        return {"board": "square", "piece": "king", "problem": "independence", "n": n, "witness": witness, **size}

    terms = [{"name": f"s{i}", "n": 1, "value": "7" * 4000, "title": "ż" * 4000} for i in range(200)]
    results = write_results(tmp_path, sequences=terms, placements=[kings(n) for n in (*range(150, 170), 224)])
    figures = tmp_path / "figures"
    figures.mkdir()
    (figures / "captions.json").write_text(json.dumps({f"f{i}": "" for i in range(30)}))
    for i in range(30):
        (figures / f"f{i}.svg").write_bytes(b" " * 30_000)
    settings = ArticleSettings(tables={"long": entry(*(f"s{i}" for i in range(12)))})
    write_report(results, RESOURCES, settings, catalogue(results, RESOURCES), figures, tmp_path / "report.html")
    page = (tmp_path / "report.html").read_bytes()
    assert 2_800_000 < len(page) <= 3_000_000
    omitted = [words(one) for one in re.findall('<p class="aside omitted">.*', page.decode())]
    assert [re.findall(r"See (.*)\.", one)[0] for one in omitted] == [
        "puzzletables list",
        "tables/placements.parquet",
        "article/tables/",
        "article/figures/",
    ]
    assert f"({200 - page.count(b'<li id=')})" in omitted[0]
    assert f"({21 - page.count(b'application/json')})" in omitted[1]


@pytest.mark.slow
def test_searching_on_a_phone_and_then_printing_the_summary(browser, of_records, tmp_path):
    with opened(browser, of_records, **PHONE) as page:

        def found(query):
            page.fill("#search", query)
            return [one.removeprefix("sequence-") for one in page.eval_on_selector_all("#list > li:visible", IDS)]

        proved = page.locator("header dd").first
        assert proved.inner_text().startswith("Proved")
        assert proved.bounding_box()["y"] + proved.bounding_box()["height"] < PHONE["viewport"]["height"]
        assert re.search(r"hold [\d\s]+ terms of \d+ sequences", page.inner_text("#lead"))
        text = page.inner_text("body")
        assert 0 < text.index("Placements up to symmetry") < text.index("class")
        assert found("a229803") == found("9 9 9, 10 10 11 11 12 12 13 13 14 14 14")[:1] == ["w_min"]
        assert page.get_attribute("#sequence-w_min a:has-text('A229803')", "href") == "https://oeis.org/A229803"
        assert found("2 9 9 9 10 10") == found("<img>") == []
        assert "h_min_square" in found("SQUARE fewest  queens")
        assert {query: found(query)[0] for query in SEARCHES} == SEARCHES
        assert (
            found("A274138") == found("queens dominating the 8×n board: fewest, m x n")[:1] == ["Mxn_queen_domination"]
        )
        assert words(page.locator(".grid:visible tr").nth(11).inner_text()) == "11 1 2 3 4 4 5 5 6 5 5 5"
        assert page.locator(".grid:visible tr").nth(19).locator(".new").count() == 10  # a paper has m ≤ 8
        page.select_option("#filter", label="with no entry linked")
        assert "h_min_square" not in found("square fewest queens")
        page.select_option("#filter", label="all")
        few = found("")
        assert few[: len(MAIN)] == list(MAIN)
        page.click("#show-all")
        assert len(few) < len(found("")) == page.locator("#list > li").count()
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["viewport"]["width"]
        page.tap("[data-kind=correction] [href^='#viewer']")
        page.wait_for_selector("#known:has-text('side 16')")
        assert page.inner_text("#known").startswith("The fewest queens that dominate the square of side 16: 9")
        page.fill("#search", "nothing matches this")
        page.pdf(path=tmp_path / "report.pdf", format="A4")
    pages = pdf_text(tmp_path / "report.pdf").split("\f")[:-1]
    assert len(pages) <= 5
    assert "A theorem" in pages[0]
    assert all(text in " ".join("".join(pages).split()) for text in ("w_min_total", "CC BY-SA 4.0", "comparisons with"))


@pytest.mark.slow
def test_the_audit_names_its_sources_counts_what_it_lists_and_prints_what_is_wrong(browser, tmp_path):
    kinds = [("statement", "wrong"), ("statement", "qualified"), ("editorial", "qualified"), ("statement", "holds")]
    kinds += [("task", "holds"), ("task", "not_reproduced"), ("statement", "not_computed")]
    claims = [
        {"id": str(i), "source": "Penszko", "kind": kind, "stated": f"Claim {i}.", "verdict": verdict}
        for i, (kind, verdict) in enumerate(kinds)
    ]
    with opened(browser, make_report(write_results(tmp_path, claims=claims))) as page:
        counted = {
            label: int(count)
            for count, label in (one.split(" ", 1) for one in page.locator("#tally dt").all_inner_texts())
        }
        assert counted == Counter(page.locator("#audit li .tag").all_text_contents())
        assert (counted["qualified"], counted["solved"], counted["holds"]) == (2, 1, 1)
        text = page.inner_text("#audit")
        page.pdf(path=tmp_path / "report.pdf", format="A4")
    assert all(claim.citation in text for claim in read_claims(RESOURCES))
    printed = " ".join(pdf_text(tmp_path / "report.pdf").split())
    assert all(words in printed for words in ("Świat Nauki 11/2023", "our paraphrase", "has a counterexample"))
    assert sorted(re.findall(r"Claim (\d)", printed)) == ["0", "1", "2"]


@pytest.mark.slow
def test_without_scripts_the_whole_list_shows_and_no_dead_control(browser, of_records):
    with opened(browser, of_records, java_script_enabled=False) as page:
        assert page.locator("#list > li:visible").count() == page.locator("#list > li").count() > 50
        assert page.locator(":is(input, select, button, [href^='#viewer?']):visible").count() == 0
        assert "needs JavaScript" in page.inner_text("#viewer")
