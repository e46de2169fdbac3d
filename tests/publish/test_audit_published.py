"""The files of published terms, on which every claim to go further rests."""

import tomllib
from collections import Counter, defaultdict

import pytest

from audit_tables import RESOURCES
from puzzletables import solve
from puzzletables.core.boards import board_named
from puzzletables.families.index import declared_sequences
from puzzletables.publish.wording import remarks
from puzzletables.reference.published import LICENCE, Entry, read_published

ENTRIES = read_published(RESOURCES)


def test_keys_are_distinct_across_the_files():
    assert len({entry.key for entry in ENTRIES}) == len(ENTRIES)


def test_every_entry_names_a_sequence_of_ours():
    names = {entry.sequence for entry in ENTRIES}
    assert names - declared_sequences(names).keys() == set()


def test_no_source_is_cited_twice_for_a_term():
    cited = Counter((entry.sequence, n, entry.citation) for entry in ENTRIES for n in entry.by_n())
    assert [place for place, times in cited.items() if times > 1] == []


@pytest.mark.parametrize("offset", [0, 1])
@pytest.mark.parametrize("layout", ["triangle", "antidiagonals"])
def test_a_table_is_read_by_rows_or_by_its_diagonal(layout, offset):
    sides = range(offset, 12)
    if layout == "triangle":
        cells = [(m, n) for m in sides for n in sides if n <= m]
    else:
        cells = sorted(((m, n) for m in sides for n in sides), key=sum)
    value = {cell: 100 * max(cell) + min(cell) for cell in cells}
    wrong = {offset + cells.index((2, 2)): "evidence"}
    fields = {"layout": layout, "known_to": offset + 40, "disputed": wrong}

    def lines(sequence):
        return Entry("A000001", sequence, "", "", "", offset, tuple(value.values())[:24], **fields).lines

    def listed(most):
        return {one for cell in cells[:most] for one in (cell, cell[::-1])}

    rows = {int(row.sequence.removesuffix("xn_king")): row for row in lines("Mxn_king")}
    held = {(m, n): term for m, row in rows.items() for n, term in row.by_n().items()}
    assert held == {cell: 100 * max(cell) + min(cell) for cell in listed(24) - {(2, 2)} if cell[0]}
    covered = {(m, n) for m, row in rows.items() for n in range(1, 20) if row.covers(n)}
    assert covered == {cell for cell in listed(41) if all(cell)}
    assert "we hold no term of row" in rows[max(rows)].holding
    (diagonal,) = lines("torus_king")
    assert diagonal.by_n() == {n: 101 * n for n in sides if (n, n) in listed(24) and n != 2}


@pytest.mark.marathon
def test_every_entry_of_placements_starts_as_we_do():
    declared, differing = declared_sequences(), []
    for entry in ENTRIES:
        if (source := declared[entry.sequence].source) and source.table == "placements":
            for n, term in entry.by_n().items():
                small = n >= 1 and sum(map(len, board_named(source.where["board"]).rows(n))) <= 25
                if small and getattr(solve(**source.where, n=n, count=True), source.column) != term:
                    differing.append((entry.key, n))
    assert differing == []


def test_the_sources_agree_with_each_other():
    terms = defaultdict(set)
    for entry in ENTRIES:
        for n, term in entry.by_n().items():
            if n >= 1:
                terms[entry.sequence, n].add(term)
    assert [place for place, values in terms.items() if len(values) > 1] == []


def test_a_disputed_term_stays_as_published_and_its_evidence_holds():
    by_key = {entry.key: entry for entry in ENTRIES}
    assert (by_key["A002563"].terms[15], 16 in by_key["A002563"].by_n()) == (43, False)
    assert 8 * 43 < by_key["A002564"].by_n()[16] <= 8 * by_key["Rostami-Bright-16"].by_n()[16]


def test_every_copy_from_the_oeis_bears_its_licence():
    assert {entry.licence for entry in ENTRIES if entry.cites_oeis} == {LICENCE}
    package = tomllib.loads((RESOURCES.parent / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    assert package["license"].split(" AND ") == ["MIT", LICENCE.replace(" ", "-")]


@pytest.mark.parametrize(
    ("sequence", "covered", "not_covered"),
    [
        ("w_min", [24], [25]),
        ("w_max", [10**6], []),
        ("w_max_classes", [19, 21], [22]),
        ("w_max_total", [28, 31], [29, 30]),
        ("square_king_independence_total", [3, 52, 55], [54]),
        ("triangle_king_independence_total", [38, 40], [39, 41]),
        ("triangle_knight_domination_total", [16, 18, 19], [17, 20]),
        ("triangle_knight_independence", [255], [256]),
        ("h_min_square_classes", [16, 19], [20]),
        ("exactly_n_offsets_triangle", [25, 27, 36], [26, 28]),
        ("squared_distances_triangle", [10**6], []),
        ("18xn_queen_domination", [3, 18], [19]),
        ("8xn_queen_domination", [18, 19, 22], [20, 21]),
        ("10xn_queen_domination", [27, 28], [26]),
        ("11xn_queen_domination", [30], [29]),
        ("square_bishop_independent_sets", [6, 1000], []),
        ("triangle_knight_independent_sets", [14], [15]),
        ("square_leaper_0_1_connected_domination", [16], [17]),
        ("semi_magic_squares_total", [5], [6]),
        ("5xn_queen_domination", [19, 100], []),
        ("13xn_king_domination_total", [31], [32]),
        ("torus_queen_domination", [22, 24], [23, 25]),
        ("n_queens_torus_total", [34, 36, 39], [35, 37]),
        ("square_queen_connected_domination", [14], [15]),
    ],
)
def test_terms_in_b_files_formulas_and_other_entries_are_no_news(sequence, covered, not_covered):
    entries = [entry for entry in ENTRIES if entry.sequence == sequence]
    assert [n for n in covered + not_covered if any(entry.covers(n) for entry in entries)] == covered


@pytest.mark.parametrize(
    ("sequence", "sides", "said"),
    [
        ("square_knight_domination", [21, 22], ["At n = 22 the upper bound 75 is already in OEIS A006075."]),
        (
            "h_min_square",
            [46, 50, 51, 140],
            ["n = 51, 140 may be in Neuhaus", "n = 51 may be in Östergård and Weakley"],
        ),
        ("square_queen_independent_domination", [32, 33], ["n = 33 may be in Neuhaus", "n = 33 may be in Östergård"]),
        ("h_min_square", [25, 50], []),
    ],
)
def test_what_others_may_have_is_named_beside_a_term_that_goes_further(sequence, sides, said):
    found = list(remarks([entry for entry in ENTRIES if entry.sequence == sequence], sides))
    assert len(found) == len(said)
    assert all(map(str.__contains__, found, said))
