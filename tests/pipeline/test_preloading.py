"""A job that is handed over behaves as a process of its own would."""

import os
import subprocess
import sys
import time

import psutil
import pytest

from puzzletables.pipeline.run import commands, preloading

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="jobs are handed over only on Linux")

SCRIPT = """import os, sys, time
print(os.getpid(), "preloading" in " ".join(sys.orig_argv), *sys.argv[1:], os.environ.get("LATER", ""), flush=True)
time.sleep(60 * ("wait" in sys.argv))
assert "fail" not in sys.argv, "a planted fault"
"""


@pytest.fixture
def job(tmp_path, monkeypatch):
    (tmp_path / "scripts").mkdir()
    for name in ("one", "two"):
        (tmp_path / "scripts" / f"{name}.py").write_text(SCRIPT)
    monkeypatch.setenv(commands.SOCKET, "")
    monkeypatch.setattr("atexit.register", (endings := []).append)
    preloading._server.cache_clear()
    preloading.preload(*(tmp_path / "scripts").iterdir())
    line = commands.job_function(tmp_path) + "job log one "
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    yield lambda words: subprocess.Popen(["bash", "-c", line + words], cwd=tmp_path, text=True, **pipes)
    endings[0]()


@pytest.mark.parametrize("is_reachable", [True, False])
def test_arguments_output_and_failure_come_through(job, is_reachable, monkeypatch):
    os.environ[commands.SOCKET] += "" if is_reachable else "-gone"
    monkeypatch.setenv("LATER", "set after its start")
    good, bad = job("'ż ó'"), job("fail")
    assert good.communicate()[0].split(maxsplit=1)[1] == f"{is_reachable} ż ó set after its start\n"
    assert "a planted fault" in bad.communicate()[1]
    assert (good.returncode, bad.returncode) == (0, 1)


@pytest.mark.parametrize("victim", ["the fork", "the process that waits for it"])
def test_killing_either_side_ends_both(job, victim):
    with job("wait") as waiting:
        fork = psutil.Process(int(waiting.stdout.readline().split()[0]))
        (fork if victim == "the fork" else psutil.Process(waiting.pid).children(recursive=True)[-1]).kill()
        assert waiting.wait(30) == 1
        deadline = time.monotonic() + 30
        while fork.is_running():
            assert time.monotonic() < deadline
            time.sleep(0.01)
