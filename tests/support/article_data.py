"""A small results folder with awkward contents, and the programs that typeset what is made from it."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from puzzletables.core.project import ROOT
from puzzletables.families.index import TABLES
from puzzletables.publish.settings import ArticleSettings, TableEntry
from puzzletables.storage.parquet import write_table

RESOURCES = ROOT / "resources"
CAPTIONS = [
    r"50% & <b>_x_</b> #1 $ | \input{x}",
    "=1+1; {a} {{b}} \"c\" 'd' -- --- @x `e` ~^ [f](g) *h* // /* ,, << !` &amp; :smile: \\",
    "- Trójkąt, Świat Nauki “Frénicle”\n1. second line",
]
W_MIN = {n: str(n // 2) for n in [*range(1, 27), 40]}
HUGE = {n: str(7**n).rjust(200, "9") for n in range(1, 31)}
CLAIMS = [
    {"id": "a", "source": "Penszko", "kind": "statement", "stated": "<b>ten</b>", "computed": "11", "verdict": "wrong"},
    {"id": "b", "source": "Penszko", "kind": "task", "stated": "Most kings", "computed": "9" * 90, "verdict": "holds"},
]


def entry(*sequences, **more):
    return TableEntry(sequences=list(sequences), **more)


def tables(**entries):
    return ArticleSettings(tables=entries)


def default_article():
    config = yaml.safe_load((ROOT / "config" / "config.yaml").read_text(encoding="utf-8"))
    return ArticleSettings.model_validate(config["article"])


def solver_imports(*modules):
    """What of Numba, the solvers and the layers above `publish` comes with importing its modules."""
    code = f"import sys, {', '.join(f'puzzletables.publish.{name}' for name in modules)}; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert {f"puzzletables.publish.{name}" for name in modules} <= set(loaded)
    barred = r"numba|puzzletables\.(cli|pipeline|compiled|families\.\w+\.(?!(schema|kinds|sequences)$))"
    return [name for name in loaded if re.match(barred, name)]


def write_results(results, **rows):
    """Every table but `term_grades`, empty unless rows are given. Columns that a row leaves out are null."""
    for name in TABLES.keys() - {"term_grades"}:
        table = TABLES[name]
        write_table(results, table, [{key: row.get(key) for key in table.schema} for row in rows.get(name, [])])
    return results


def awkward_results(results, many=200):
    terms = {"w_min": W_MIN, "huge": HUGE, "many": {n: str(n * n) for n in range(1, many + 1)}}
    rooks = {"board": "triangle", "piece": "rook", "problem": "domination"}
    return write_results(
        results,
        sequences=[
            {"name": name, "n": n, "value": value, "title": f"The {name} terms"}
            for name, values in terms.items()
            for n, value in values.items()
        ],
        placements=[{**rooks, "n": 27, "lower": 12, "upper": 14, "witness": [{"row": 3, "column": 1}]}],
        grades=[{**rooks, "n": 26, "grade": "certified"}],
        magic_estimates=[{"n": 6, "log10_classes": 19.25, "log10_error": 0.025}],
        polygons=[{"n": 5, "reading": "in_order", "sum_of_sides": 55, "difference": -2, "total": 2}],
        claims=CLAIMS,
    )


def program(name):
    path = shutil.which(name)
    if path is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} is not installed")
    return path


def module(name):
    return __import__(name, fromlist=["_"]) if os.environ.get("CI") else pytest.importorskip(name)


def pdf_text(pdf, *options):
    return subprocess.check_output([program("pdftotext"), *options, pdf, "-"], encoding="utf-8")


def babel(language):
    """The line that a manuscript in that language has in its preamble."""
    if subprocess.run([program("kpsewhich"), f"{language}.ldf"], capture_output=True).returncode:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"LaTeX lacks {language}")
    return rf"\usepackage[{language}]{{babel}}"


def run_latex(folder: Path, body, more=""):
    preamble = r"\documentclass{article}\usepackage[T1]{fontenc}\usepackage{lmodern,booktabs,longtable,graphicx}" + more
    (folder / "main.tex").write_text(f"{preamble}\\begin{{document}}\n{body}\n\\end{{document}}\n", encoding="utf-8")
    command = [program("pdflatex"), "-interaction=nonstopmode", "-halt-on-error", "-no-shell-escape", "main.tex"]
    return subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8", errors="replace")


def compile_latex(folder, body, preamble=""):
    done = run_latex(folder, body, preamble)
    assert done.returncode == 0, done.stdout[-3000:]
    assert "Overfull" not in done.stdout, done.stdout[-3000:]
    assert "too large" not in done.stdout
    return folder / "main.pdf"


def compile_typst(folder, body):
    (folder / "main.typ").write_text(body, encoding="utf-8")
    module("typst").compile(str(folder / "main.typ"), output=str(folder / "typst.pdf"), ignore_system_fonts=True)
    return folder / "typst.pdf"
