import shutil
from pathlib import Path

import pytest
from filelock import FileLock
from hypothesis import settings

import workflows

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--quick-run", type=Path, help="the folder of a finished run of config/quick.yaml, to use again")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "quick_run" in item.fixturenames or item.path.parent.name == "workflow":
            item.add_marker(pytest.mark.workflow)


@pytest.fixture(scope="session")
def quick_run(request, tmp_path_factory, worker_id):
    """The folder of one real run of config/quick.yaml, shared by all tests. Do not write to it."""
    if given := request.config.getoption("--quick-run"):
        return given
    base = tmp_path_factory.getbasetemp()
    folder = (base if worker_id == "master" else base.parent) / "quick"
    with FileLock(folder.with_suffix(".lock")):
        if not (folder / "output.txt").exists():
            folder.mkdir(exist_ok=True)
            (folder / "output.txt").write_text(workflows.run(folder, *workflows.QUICK))
    return folder


@pytest.fixture
def weighted_sweeps(monkeypatch):
    """Small boards have so few states that the sweep would use no weights, and none of the rules that rest on them."""
    monkeypatch.setattr("puzzletables.engine.sweep.sweep.FEW_STATES", 0.5)


@pytest.fixture
def quick_copy(quick_run, tmp_path):
    """A copy of the quick run's folder, dates included, to damage or to run again in."""
    return shutil.copytree(quick_run, tmp_path / "copy")
