import gzip
import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pytest

import workflows
from article_data import RESOURCES, write_results
from puzzletables.cli import main
from puzzletables.pipeline.records.as_results import _name
from puzzletables.publish.oeis import sources
from puzzletables.publish.oeis.bfiles import bfiles, entry_bfile
from puzzletables.reference.published import REFRESHED, read_copies, read_published, read_refreshed
from puzzletables.verify.tables.grades import read_grades

SHIPPED = {entry.key: entry for entry in read_published(RESOURCES)}
W_MIN = [*SHIPPED["A229803"].terms, 12, 12, 13]
BFILE = "# A comment\n" + "".join(f"{n} {term}\n" for n, term in enumerate(W_MIN, start=1))
LINK = 'Someone, <a href="/A229803/b229803.txt">Table of n, a(n) for n = 1..27</a>'
TRIANGLE_QUEENS = "1,1,1,1,2,2,3,3,3,3,3,4,4"
LATER = "Jan 02 2099"


@pytest.fixture(autouse=True)
def working_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("no_proxy", "*")


def joined(terms):
    return ",".join(map(str, terms))


def put(path, text):
    Path("data", path).parent.mkdir(parents=True, exist_ok=True)
    Path("data", path).write_text(text, encoding="utf-8")


def check_in(number, terms, day=LATER, offset=1, name="A name.", link=""):
    first, _, rest = joined(terms).partition(",")
    lines = {"I": f"#9 {day} 10:00:00", "S": f"{first},", "T": rest, "N": name, "H": link, "O": f"{offset},3"}
    put(f"seq/{number[:4]}/{number}.seq", "".join(f"%{letter} {number} {text}\n" for letter, text in lines.items()))


def refresh(source="data"):
    return main(["oeis", "refresh", "--from", source])


def copy(key="A229803"):
    return next(entry for entry in read_published(RESOURCES) if entry.key == key)


@pytest.fixture
def site():
    """Pages by path. A page is its bytes, a status, or its bytes with the length that is promised."""
    pages, asked = {}, []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            page = pages.get(self.path, 404)
            content, length = page if isinstance(page, tuple) else (page, None)
            self.send_response(page if isinstance(page, int) else 200)
            if length:
                self.send_header("Content-Length", length)
            self.end_headers()
            self.wfile.write(b"" if isinstance(page, int) else content)

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}", pages, asked
        server.shutdown()


RECORD = {"number": 229803, "name": "A name.", "data": joined(W_MIN[:25]), "offset": "1,3", "link": [LINK]}
RECORD["time"] = "2099-01-02T10:00:00-05:00"
ENTRY_PAGE, BFILE_PAGE = "/search?q=id:A229803&fmt=json", "/A229803/b229803.txt"


def test_a_checkout_with_its_bfile_changes_what_is_new(capsys):
    check_in("A229803", W_MIN[:25], link=LINK, name="Rooks\r\x1b[2J\u2028<b>1 1</b>")
    check_in("A900001", TRIANGLE_QUEENS.split(","))
    check_in("A900002", [*TRIANGLE_QUEENS.split(","), 99])
    put("files/A229/b229803.txt", BFILE)
    cached = _name(RESOURCES)
    assert refresh() == 0
    said = capsys.readouterr().out
    assert "A229803: grew from a(24) to a(27)" in said
    assert "h_min_triangle: its terms occur in A900001\n" in said
    assert (list(copy().terms), copy().revised, copy().title.isprintable()) == (W_MIN, "2099-01-02", True)
    assert _name(RESOURCES) != cached

    rows = [{"name": "w_min", "n": n, "value": str(term)} for n, term in enumerate([*W_MIN, 13], start=1)]
    rows.append({"name": "h_min_triangle", "n": 1, "value": "1", "title": ""})
    files = bfiles(write_results(Path("results"), sequences=rows), RESOURCES)
    assert "| OEIS A229803 as of 2099-01-02 | `w_min` | **computed** at n = 28: 13 |" in files["summary.md"]
    assert "Its terms occur in A900001" in files["summary.md"]
    assert [line for line in files["b229803.txt"].splitlines() if line[0] != "#"][:2] == ["1 1", "2 1"]


def test_a_refreshed_table_reaches_the_sequence_of_each_row(capsys):
    table = next(one for one in read_copies(RESOURCES) if one.key == "A274138")
    check_in("A274138", [*table.terms, 1, 2, 99])
    rows = [{"name": "15xn_queen_domination", "n": 3, "value": "3"}]
    write_results(Path("results"), sequences=rows)
    assert refresh() == 1
    assert "A274138-row-15: DISAGREES with 15xn_queen_domination at n = 3" in capsys.readouterr().out
    assert (copy("A274138-row-15").terms, copy("A274138-row-3").by_n()[15]) == ((1, 2, 99), 99)


def test_a_pointer_to_a_bfile_gives_only_its_extent():
    check_in("A229803", W_MIN[:25], link=LINK)
    put("files/A229/b229803.txt", "version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 9\n")
    assert (refresh(), len(copy().terms), copy().last) == (0, 25, 27)


@pytest.mark.parametrize("day", ["Jul 14 2026", LATER])
@pytest.mark.parametrize(
    "words",
    [
        "Rows n = 0..14, flattened",
        "Rows n = 0..100, flattened",
        "Antidiagonals n = 0..9000, flattened",
        "Table of n, a(n) for n = 0..100, flattened",
        "Table of n, a(n) for n = 0..100 (rows, flattened)",
        "Table of n, a(n) for rows n = 0..100",
        "Table of n, a(n) for n = 0..14",
        "Table of n, a(n) for n = 0..100,000",
    ],
)
def test_a_link_that_gives_no_index_changes_neither_the_extent_nor_its_date(day, words, capsys):
    knights = SHIPPED["A244081"]
    link = f'Anon, <a href="/A244081/b244081.txt">{words}</a> (terms n = 0..99 from another)'
    check_in("A244081", knights.terms, day, offset=0, link=link)
    assert (refresh(), copy("A244081").last, copy("A244081").revised) == (0, 527, knights.revised)
    assert "shrank" not in capsys.readouterr().out


@pytest.mark.parametrize(
    ("day", "link", "bfile", "last"),
    [
        ("Jan 02 2100", LINK.replace("27", "26"), None, 26),
        ("Jan 02 2100", "", None, 25),
        ("Jan 02 2100", LINK.replace("Table of n, a(n) for", "Rows"), BFILE.removesuffix("27 13\n"), 27),
        (LATER, "", None, 27),
        (LATER, LINK, None, 27),
    ],
)
def test_a_copy_shrinks_only_if_a_later_revision_says_so(day, link, bfile, last):
    check_in("A229803", W_MIN[:25], link=LINK)
    put("files/A229/b229803.txt", BFILE)
    assert (refresh(), copy().last) == (0, 27)
    check_in("A229803", W_MIN[:25], day, link=link)
    put("files/A229/b229803.txt", bfile or "version https://git-lfs.github.com/spec/v1\n")
    assert (refresh(), copy().last) == (0, last)
    assert day != LATER or list(copy().terms) == W_MIN


def test_an_earlier_releases_copies_lose_nothing_and_confirm_nothing():
    fields = {"title": "", "revised": "2099-01-02", "disputed": {}}
    copies = {
        "A244081": fields | {"offset": 0, "known_to": 14, "terms": list(map(str, SHIPPED["A244081"].terms))},
        "A229803": fields | {"offset": 1, "known_to": 0, "terms": list(map(str, W_MIN))},
    }
    REFRESHED.parent.mkdir()
    REFRESHED.write_text(json.dumps({"copies": copies, "candidates": {}}))
    assert (copy("A244081").last, copy().echoed) == (527, {25, 26, 27})


def confirmed(name, terms, folder="elsewhere"):
    rows = [{"name": name, "n": n, "value": str(term)} for n, term in terms.items()]
    grades = read_grades(write_results(Path(folder), sequences=rows), RESOURCES)
    return [n for n in terms if grades[name][n] == "confirmed"]


def test_terms_that_the_records_held_confirm_nothing_however_often_they_come_back():
    check_in("A229803", W_MIN)
    for _ in range(2):
        assert refresh() == 0
        assert confirmed("w_min", {24: 11, 25: 12, 27: 13}) == [24]


def test_a_term_confirms_only_if_it_was_published_before_the_run_had_it():
    zebras, later = "square_leaper_2_3_connected_domination", {14: 40, 15: 45}
    assert confirmed(zebras, {14: 40}, "mine") == []
    check_in("A382071", [*SHIPPED["A382071"].terms, *later.values()], offset=6)
    assert main(["oeis", "refresh", "--from", "data", "--results", "nowhere"]) == 2
    assert main(["oeis", "refresh", "--from", "data", "--results", "mine"]) == 0
    assert confirmed(zebras, later, "results") == [15]
    assert (refresh(), confirmed(zebras, later)) == (0, [15])


def test_our_own_bfile_confirms_nothing_even_where_the_run_is_gone():
    zebras = SHIPPED["A382071"]
    check_in("A382071", zebras.terms, offset=6)
    put("files/A382/b382071.txt", "\n".join([*entry_bfile(zebras, zebras.by_n() | {14: 40}), ""]))
    assert (refresh(), confirmed(zebras.sequence, {13: 37, 14: 40})) == (0, [13])


def test_a_cell_of_a_table_that_we_held_confirms_nothing_in_its_transpose():
    table = next(one for one in read_copies(RESOURCES) if one.key == "A381475")
    check_in("A381475", [*table.terms, 11, 12])  # 1×13 and 2×12
    assert confirmed("2xn_leaper_0_1_connected_domination", {12: 12}, "results") == []
    assert refresh() == 0
    assert confirmed("12xn_leaper_0_1_connected_domination", {1: 10, 2: 12}) == [1]


def test_only_a_search_of_the_whole_oeis_finds_a_sequence_not_there():
    def summary():
        rows = [{"name": name, "n": 1, "value": "1", "title": ""} for name in ("h_min_triangle", "rooks_and_bishops")]
        return bfiles(write_results(Path("elsewhere"), sequences=rows), RESOURCES)["summary.md"]

    check_in("A229803", W_MIN)
    assert (refresh(), "Not found" in summary(), "## No entry linked" in summary()) == (0, False, True)
    for number in {key[:7] for key, entry in SHIPPED.items() if entry.cites_oeis}:
        check_in(number, [1, 1], "Jan 02 2001", offset=99)
    assert (refresh(), read_refreshed().candidates["h_min_triangle"]) == (0, [])
    (line,) = (line for line in summary().splitlines() if "Not found in the OEIS" in line)
    assert "h_min_triangle" in line


def test_a_last_term_that_may_have_lost_digits_is_not_copied():
    check_in("A229803", W_MIN[:25], link=LINK)
    put("files/A229/b229803.txt", BFILE[:-2])
    assert (refresh(), len(copy().terms), copy().last) == (0, 26, 27)


@pytest.mark.parametrize("unusable", [{"day": "Jan 02 2001"}, {"offset": 0}])
def test_an_older_revision_or_another_offset_is_not_taken(capsys, unusable):
    check_in("A229803", W_MIN, **unusable)
    assert (refresh(), copy()) == (0, SHIPPED["A229803"])
    assert "A229803: kept" in capsys.readouterr().out


def test_a_second_use_follows_its_entry_and_a_part_does_not():
    check_in("A000170", [*SHIPPED["A000170"].terms, 7], offset=0)
    check_in("A239572", [1, 1, 2, 2, 1])
    assert refresh() == 0
    assert copy("A000170-square_queen_independence_total").by_n()[28] == 7
    assert copy("A239572-row-ends") == SHIPPED["A239572-row-ends"]


def test_a_disagreement_is_copied_and_a_dispute_lasts_until_the_term_changes(capsys):
    check_in("A229803", [*W_MIN[:24], 11])
    assert refresh() == 1
    assert "DISAGREES with w_min at n = 25; at n = 25 it has 11, and we have 12" in capsys.readouterr().out
    stored = json.loads(REFRESHED.read_text())
    stored["copies"]["A229803"]["disputed"] = {"25": "A certificate."}
    REFRESHED.write_text(json.dumps(stored))
    assert (refresh(), copy().terms[24], list(copy().disputed)) == (0, 11, [25])
    check_in("A229803", W_MIN)
    assert (refresh(), copy().disputed) == (0, {})


def test_a_later_shipped_revision_wins_and_a_damaged_file_is_named(capsys):
    check_in("A229803", W_MIN)
    assert refresh() == 0
    REFRESHED.write_text(REFRESHED.read_text().replace("2099", "2001"))
    assert copy() == SHIPPED["A229803"]
    REFRESHED.write_text("{")
    assert (refresh(), "copies.json is damaged" in capsys.readouterr().err) == (2, True)


def test_a_cut_off_entry_or_a_wrong_folder_writes_nothing():
    assert refresh() == 2
    put("seq/A229/A229803.seq", "%I A229803\n%S A229803 1,1,2")
    assert (refresh(), REFRESHED.exists()) == (2, False)


def test_a_site_that_allows_searching(site, capsys):
    url, pages, _ = site
    pages |= {ENTRY_PAGE: json.dumps([RECORD]).encode(), BFILE_PAGE: BFILE.encode()}
    pages["/search?q=1,1,2,2,3,3,3,3&fmt=json"] = json.dumps([{"number": 900001, "data": TRIANGLE_QUEENS}]).encode()
    assert (refresh(url), list(copy().terms), copy().revised) == (0, W_MIN, "2099-01-02")
    assert "h_min_triangle: its terms occur in A900001\n" in capsys.readouterr().out


def test_robots_txt_sets_the_pace_and_the_paths(site, monkeypatch, capsys):
    url, pages, asked = site
    pauses, stripped = [], gzip.compress(f"# A header\nA900001 ,{TRIANGLE_QUEENS},\n".encode())
    monkeypatch.setattr(sources.time, "sleep", pauses.append)
    pages["/robots.txt"] = b"User-Agent: *\nCrawl-Delay: 10\nDisallow: /search\n"
    pages |= {"/A229803?fmt=json": json.dumps(RECORD).encode(), BFILE_PAGE: BFILE.encode(), "/stripped.gz": stripped}
    assert (refresh(url), list(copy().terms)) == (0, W_MIN)
    assert "h_min_triangle: its terms occur in A900001\n" in capsys.readouterr().out
    assert (pauses.count(10), [path for path in asked if "search" in path]) == (len(asked) - 1, [])
    pages["/stripped.gz"] = stripped[:-9]
    assert refresh(url) == 2


@pytest.mark.slow
@pytest.mark.parametrize(
    ("path", "page"),
    [
        (ENTRY_PAGE, json.dumps([RECORD]).encode()[:-9]),
        (ENTRY_PAGE, b"<html>Just a moment</html>"),
        (ENTRY_PAGE, json.dumps([RECORD | {"data": "1,x"}]).encode()),
        (ENTRY_PAGE, 429),
        (BFILE_PAGE, BFILE.encode()[:-6]),
        (BFILE_PAGE, (BFILE.encode(), 9999)),
        (BFILE_PAGE, BFILE.replace("\n5 3", "").encode()),
        (BFILE_PAGE, 500),
    ],
    ids=range(8),
)
def test_a_failure_leaves_the_old_copies_whole(site, capsys, path, page):
    url, pages, _ = site
    check_in("A229803", W_MIN[:25])
    assert refresh() == 0
    before = REFRESHED.read_bytes()
    pages |= {ENTRY_PAGE: json.dumps([RECORD]).encode(), BFILE_PAGE: BFILE.encode(), path: page}
    assert (refresh(url), REFRESHED.read_bytes()) == (2, before)
    assert "A229803" in capsys.readouterr().err


@pytest.mark.slow
def test_a_run_in_the_folder_sees_a_refresh(tmp_path):
    small = ["first_moves", "--config", "first_moves={sides: 1-8}"]
    workflows.run(tmp_path, *small)
    check_in("A008805", [1, 1, 3, 4], offset=0)
    assert refresh() == 1
    said = workflows.run(tmp_path, *small, ok=False)
    assert "computed 3, expected 4 (OEIS A008805, which may have it from us)" in said
