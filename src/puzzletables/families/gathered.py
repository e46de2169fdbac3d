"""The tables that gather and judge the results of all families."""

import polars as pl

from puzzletables.core.table import Column, Table
from puzzletables.families.placements.schema import PLACEMENTS

NUMBER = pl.col("value").cast(pl.Int64, strict=False)

SEQUENCES = Table(
    "sequences",
    "Every computed sequence, term by term",
    ("name", "n"),
    (
        Column("name", pl.String, "The name of the sequence"),
        Column("n", pl.Int64, "The side or order; in a list of values, the rank from 1"),
        Column("value", pl.String, "The term in decimal, since some pass 64 bits"),
        Column("oeis", pl.String, "The matching OEIS entry, whose index may be shifted; null if none was found"),
        Column("title", pl.String, "What the sequence counts"),
        Column("number", pl.Int64, "The term as a number, to sort and add; null if it does not fit", 2, NUMBER),
    ),
)

CATALOGUE = Table(
    "catalogue",
    "Every sequence that has a term in `sequences`",
    ("name",),
    (
        *(column for column in SEQUENCES.columns if column.name in ("name", "oeis", "title")),
        Column("board", pl.String, "The board of its rows in `placements`; null if it is no column of that table"),
        Column("piece", pl.String, "Their piece; null like `board`"),
        Column("problem", pl.String, "Their problem; null like `board`"),
        Column("column", pl.String, "`value`, `total` or `classes`; null like `board`"),
        Column("first_n", pl.Int64, "The least n that has a term"),
        Column("last_n", pl.Int64, "The greatest"),
        Column("terms", pl.Int64, "How many terms there are, which tells whether there are gaps"),
    ),
    since=2,
)

CHECKS = Table(
    "checks",
    "Every comparison with a published term, a stored record or a second method",
    ("sequence", "n", "what", "source"),
    (
        Column("what", pl.String, "What was compared"),
        Column("sequence", pl.String, "The sequence, or the table, that the value belongs to"),
        Column("n", pl.Int64, "The side, order or rank"),
        Column("computed", pl.String, "Our value"),
        Column("expected", pl.String, "The value it was held against"),
        Column("source", pl.String, "Where the expected value comes from"),
        Column("passed", pl.Boolean, "Whether they agree"),
        Column("kind", pl.String, "`published`, `record` or `method`"),
    ),
)

GRADES = Table(
    "grades",
    "How far the value and the counts of each row of `placements` can be trusted",
    ("board", "piece", "problem", "n"),
    (
        *PLACEMENTS.columns[:4],
        Column("grade", pl.String, "Of the value: `certified`, `confirmed` or `computed`"),
        Column("evidence", pl.String, "What the grade rests on"),
        Column("total_grade", pl.String, "`confirmed` or `computed`; null if the row is not counted", since=2),
        Column("total_evidence", pl.String, "What that rests on", since=2),
        Column("classes_grade", pl.String, "The same for the classes", since=2),
        Column("classes_evidence", pl.String, "What that rests on", since=2),
    ),
)

TERM_GRADES = Table(
    "term_grades",
    "How far each term of `sequences` can be trusted",
    ("name", "n"),
    (*SEQUENCES.columns[:2], Column("grade", pl.String, "`certified`, which means proved, `confirmed` or `computed`")),
    since=3,
)

DERIVATIONS = Table(
    "derivations",
    "The runs of terms that the checker derived again with its own code, which confirms them",
    ("name", "first_n"),
    (
        Column("name", pl.String, "The name of the sequence"),
        Column("first_n", pl.Int64, "The first n of the run"),
        Column("last_n", pl.Int64, "The last"),
    ),
    since=2,
)

CONJECTURES = Table(
    "conjectures",
    "Formulas that were fitted on a sequence's early terms and predict the rest, which is no proof, and proved ones",
    ("name", "formula"),
    (
        Column("name", pl.String, "The name of the sequence"),
        Column("formula", pl.String, "Such as `a(n) = floor((2*n + 1)/3)` or `a(n) = 2*a(n-1)`"),
        Column("kind", pl.String, "`polynomial`, `quasi-polynomial` or `recurrence`"),
        Column("holds_from", pl.Int64, "The n from which the formula gives every term"),
        Column("fitted_from", pl.Int64, "The first n that it was fitted on; a recurrence needs terms to start from"),
        Column("fitted", pl.Int64, "How many consecutive terms it was fitted on"),
        Column("predicted", pl.Int64, "How many terms follow those; it gives them all"),
        Column("status", pl.String, "`conjecture`, or `theorem` for a proved formula, which was fitted on no term"),
    ),
    since=2,
)

CLAIMS = Table(
    "claims",
    "What the sources state, beside what this run computed",
    ("id",),
    (
        Column("id", pl.String, "A stable name for the claim"),
        Column("source", pl.String, "`Penszko`, `Tutorial` or `Blog`"),
        Column("kind", pl.String, "`statement`, `editorial` (a slip of algebra) or `task` (set for the reader)"),
        Column("stated", pl.String, "What the source states or asks, paraphrased"),
        Column("computed", pl.String, "What this run found, or what it lacks to decide"),
        Column("verdict", pl.String, "`holds`, `wrong`, `qualified`, `not_reproduced` or `not_computed`"),
        Column("note", pl.String, "How the claim is read, or what is true in its place; may be empty"),
    ),
)

TABLES = (SEQUENCES, CATALOGUE, CONJECTURES, CHECKS, GRADES, TERM_GRADES, DERIVATIONS)
