import re
from dataclasses import replace

import pytest

from article_data import (
    CAPTIONS,
    RESOURCES,
    awkward_results,
    babel,
    compile_latex,
    compile_typst,
    default_article,
    entry,
    pdf_text,
)
from messages import catalogue, every_column, needed
from puzzletables.core.pieces import piece_named
from puzzletables.families.placements.sequences import placement_sequence
from puzzletables.publish.language import LANGUAGES, speaking
from puzzletables.publish.settings import ArticleSettings
from puzzletables.publish.tables.columns import declared_column
from puzzletables.publish.tables.markdown import markdown_table
from puzzletables.publish.tables.model import build_table
from puzzletables.publish.tables.reading import read_columns
from puzzletables.publish.tables.text import plain
from puzzletables.publish.tables.write import write_numbers, write_tables
from puzzletables.publish.wording import counted, editions
from puzzletables.reference.published import Entry


def spaced(text):
    return " ".join(text.split())


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    return awkward_results(tmp_path_factory.mktemp("results"))


@pytest.mark.parametrize("code", LANGUAGES[1:])
def test_a_catalogue_translates_every_message_and_no_other(code):
    messages = [one for one in catalogue(code) if one.id]
    assert {(one.context, one.id) for one in messages} == set(needed()), f"run python tests/support/messages.py {code}"
    for one in messages:
        english, forms = (one.id[0], one.string) if one.pluralizable else (one.id, [one.string])
        assert not one.fuzzy, english
        assert len(forms) == (catalogue(code).num_plurals if one.pluralizable else 1), english
        for form in forms:
            assert form, english
            assert set(re.findall(r"{.*?}", form)) == set(re.findall(r"{.*?}", english)), english


@pytest.mark.slow
def test_no_title_or_heading_keeps_an_english_word():
    def words(columns):
        return set(re.findall(r"[^\W\d_]{3,}", " ".join(f"{c.caption} {plain(c.heading)}" for c in columns).lower()))

    english = words(every_column())
    with speaking("pl"):
        assert words(every_column()) & english <= {"min", "max", "torus", "zero"}


@pytest.mark.parametrize(
    ("piece", "english", "polish"),
    [
        ("rook", "1 rook, 2 rooks", "1 wieża, 2 wieże, 5 wież, 12 wież, 22 wieże"),
        ("bishop", "1 bishop, 0 bishops", "1 goniec, 3 gońce, 21 gońców"),
        ("leaper_1_3", "1 (1,3)-leaper, 2 (1,3)-leapers", "1 skoczek (1,3), 4 skoczki (1,3), 5 skoczków (1,3)"),
        ("queen+knight", "2 queen+knight pieces", "1 figura typu hetman+skoczek, 6 figur typu hetman+skoczek"),
    ],
)
def test_plurals(piece, english, polish):
    for code, phrases in (("en", english.split(", ")), ("pl", polish.split(", "))):
        with speaking(code):
            assert [counted(int(phrase.split()[0]), piece_named(piece)) for phrase in phrases] == phrases


def test_open_ended_names_compose():
    sequence = placement_sequence("8xn", "king+leaper_1_3", "independence", "classes")
    column = declared_column(sequence)
    assert (column.caption, plain(column.heading)) == (sequence.title, "8×n king+(1,3)-leaper independence classes")
    with speaking("pl"):
        assert spaced(column.caption) == (
            "Ustawienia największej liczby nieatakujących się figur typu król+skoczek (1,3) na planszy 8×n, "
            "z dokładnością do symetrii"
        )
        assert plain(column.heading) == "Król+skoczek (1,3), 8×n: niezależność, klasy"
        foreign = "{0} kings on the 8×n board, $a$ {board}"
        assert replace(column, title=foreign).caption == foreign


def test_only_the_text_of_the_default_config_is_translated(results):
    columns, default = read_columns(results, RESOURCES), default_article().tables["w_min"]
    mine = entry("w_min", caption="Table", headings={"w_min": "In all"})
    with speaking("pl"):
        assert plain(build_table("w_min", default, columns).caption).startswith("Najmniejsza liczba wież")
        assert plain(build_table("mine", default, columns).caption) == default.caption
        table = build_table("w_min", mine, columns)
    assert (plain(table.caption), plain(table.headings[1].text)) == ("Table", "In all")


def test_numbers_and_dates(results):
    columns, shown = (
        read_columns(results, RESOURCES),
        entry("many", "w_min", "magic_squares_estimate", n=[6, 27, 99, 100]),
    )
    entries = [
        Entry("A000001", "", "", "", "", 1, (), revised="2025-11-05"),
        Entry("x", "", "", "A and B, C", "", 1, ()),
    ]
    with speaking("pl"):
        page = spaced(markdown_table(build_table("t", shown, columns), 72))
        assert spaced(editions(entries)) == "OEIS A000001, stan na 5 listopada 2025 roku; A i B, C"
        assert editions([replace(entries[0], revised="2025-13-45")]) == "OEIS A000001, kopia bez daty"
    for cell in ("(1,78 ± 0,10) × 10<sup>19</sup>", r"\[12; 14\]", "9801", "10 000"):
        assert f"| {cell} |" in page


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["latex", "typst"])
def test_the_polish_tables_compile(results, tmp_path, kind):
    entries = default_article().tables | {"mine": entry("many", "huge", n=[1, 100], caption=CAPTIONS[0])}
    for write in write_tables, write_numbers:
        write(results, RESOURCES, ArticleSettings(language="pl", tables=entries), tmp_path)
    if kind == "latex":
        body = r"\listoftables\input{numbers}\puzzlenumber{magic_squares_estimate}{6}\par"
        body += "".join(rf"\input{{tables/{name}}}" for name in entries)
        for _ in range(2):  # the second pass sets the list
            pdf = compile_latex(tmp_path, body, babel("polish") + r"\sloppy")
    else:
        body = '#import "numbers.typ": *\n#puzzlenumber("magic_squares_estimate", 6)\n'
        pdf = compile_typst(tmp_path, body + "".join(f'#include "tables/{name}.typ"\n' for name in entries))
    text = spaced(pdf_text(pdf, "-raw"))
    assert (len(re.findall(r"Tabela \d+:", text)), "Table " in text, "U+" in text) == (len(entries), False, False)
    assert "Najmniejsza liczba wież atakujących wszystkie wolne pola" in text
    assert CAPTIONS[0] in text
    assert text.count("(1,78") == 2
