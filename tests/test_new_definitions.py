"""The toy piece and board of docs/reference/architecture.md, from its own definitions to checked and drawn rows."""

import re
import sys
from itertools import combinations
from types import ModuleType

import pytest
import yaml

from brute_force import optimum
from puzzletables import load
from puzzletables.cli import main
from puzzletables.core import boards, pieces, problems
from puzzletables.core.project import RESOURCES, ROOT
from puzzletables.engine import routing
from puzzletables.engine.instance import instance_named
from puzzletables.engine.rows import row_of
from puzzletables.engine.solving import task_for
from puzzletables.engine.tasks import attempt
from puzzletables.families.placements.plan import plan_searches
from puzzletables.families.placements.tables import write_placements
from puzzletables.pipeline.checks import write_checks
from puzzletables.pipeline.config.layers import Settings
from puzzletables.verify.geometry import definitions


@pytest.fixture
def toys(monkeypatch):
    page = (ROOT / "docs/reference/architecture.md").read_text(encoding="utf-8")
    found = re.findall(r"^Piece\(.*|^Board\((?:.*\n)+?\)", page, re.MULTILINE)
    homes = (pieces, "PIECES"), (definitions, "PIECES"), (boards, "BOARDS"), (definitions, "BOARDS")
    for text, (module, table) in zip(found, homes, strict=True):
        record = eval(text, dict(vars(module)))
        monkeypatch.setitem(getattr(module, table), record.name, record)


def dominating_camels(n):
    """The least dominating sets on the rhombus, where a camel's leap is the only one of squared length 13.

    Up to side 4 there is no room to repeat it.
    """
    cells = [(r, c) for r in range(n) for c in range(n)]
    near = {p: {q for q in cells if (d := p[0] - q[0]) ** 2 - d * (e := p[1] - q[1]) + e**2 in (0, 13)} for p in cells}
    sizes = (
        [one for one in combinations(cells, k) if len(set().union(*map(near.get, one))) == n * n] for k in range(17)
    )
    return next(filter(None, sizes))


def test_the_pages_config_takes_the_toy_piece(toys):
    page = (ROOT / "docs/reference/architecture.md").read_text(encoding="utf-8")
    settings = Settings(**yaml.safe_load(re.search(r"```yaml\n(.*?)```", page, re.DOTALL)[1]))
    assert [piece.name for (_, piece, _), _ in settings.placements.by_combination()] == ["camelrider"]


def test_a_toy_piece_on_a_toy_board_is_solved_counted_checked_and_drawn(toys, tmp_path, capsys):
    entries = {problem: {"sides": "1-5", "count": True} for problem in problems.PROBLEMS}
    settings = Settings(
        placements={"rhombus": {"camelrider": entries, "queen": entries}, "square": {"camelrider": entries}}
    )
    tasks = (task for job in plan_searches(settings.placements, str).values() for task in job.tasks)
    attempts = [attempt(task) for task in tasks if not task.confirming]
    write_checks(tmp_path, write_placements(tmp_path, attempts, most_solutions=30), RESOURCES)

    rows = load("placements", tmp_path)
    assert rows["classes"].count() == rows.height == 75
    least = dominating_camels(4)
    row = rows.filter(board="rhombus", piece="camelrider", problem="domination", n=4)
    assert row.select("value", "total").rows() == [(len(least[0]), len(least))]

    assert main(["check", str(tmp_path)]) == 0
    assert "rhombus_camelrider_domination_total: confirmed 1-4; computed 5" in capsys.readouterr().out
    assert main(["solve", "rhombus", "camelrider", "domination", "4", "--figure", str(tmp_path / "board.svg")]) == 0
    assert capsys.readouterr().out.count("C") == len(least[0])
    assert "<svg" in (tmp_path / "board.svg").read_text()

    del definitions.PIECES["camelrider"]
    assert main(["check", str(tmp_path)]) == 1
    definitions.PIECES["camelrider"] = definitions.PIECES["knight"]
    assert main(["check", str(tmp_path)]) == 1


def test_the_toy_solver_is_routed_to_counts_and_is_confirmed(monkeypatch):
    page = (ROOT / "docs/reference/architecture.md").read_text(encoding="utf-8").partition("## Adding a solver")[2]
    source, route = re.findall(r"```python\n(.*?)```", page, re.DOTALL)[:2]
    module, names = ModuleType("every_set"), dict(vars(routing))
    exec(source, vars(module))
    exec(route.replace("_row(", "ROW = _row("), names)
    monkeypatch.setitem(sys.modules, names["EVERY_SET"].module, module)
    monkeypatch.setitem(routing.BY_MODULE, names["EVERY_SET"].module, names["EVERY_SET"])
    monkeypatch.setattr(routing, "TABLE", (*routing.TABLE, names["ROW"]))

    instance = instance_named("hexagon", "king", "domination", 3)
    row = row_of([attempt(task_for(instance, count=True))])
    assert (row.value, row.total, row.classes) == optimum("hexagon", "king", "domination", 3)
    assert row.method.startswith("trying every set")
    assert routing.confirmation(instance, True, False).solver is routing.GENERAL
