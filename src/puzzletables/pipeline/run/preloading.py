"""A process that imports the libraries of a run's jobs once, and forks itself for each job.

Most jobs work for less time than it takes to import Numba, Polars or Matplotlib. Only time depends on this:
without it, as on Slurm or outside Linux, a job is an ordinary process. `hand_over.py` is the other side.
"""

import atexit
import json
import os
import re
import runpy
import select
import signal
import socket
import struct
import subprocess
import sys
from contextlib import ExitStack, suppress
from fcntl import F_SETFL, F_SETOWN, fcntl
from functools import cache
from importlib import import_module
from pathlib import Path

from puzzletables.pipeline.run.commands import JOB_VARIABLES, SOCKET

_ON_FIRST_USE = {
    "pyarrow": ["pyarrow.compute"],
    "puzzletables.publish.figures.write": ["matplotlib.backends.backend_pdf", "fontTools.subset"],
}
"""What these modules import only when they are put to work."""


@cache
def _server() -> subprocess.Popen[bytes]:
    """Start the process, and tell the jobs of it. It ends with this one."""
    with socket.socket(socket.AF_UNIX) as listener:
        listener.bind(f"\0{(name := f'puzzletables-{os.urandom(16).hex()}')}")
        listener.listen()
        command = [sys.executable, "-m", __name__, str(listener.fileno())]
        server = subprocess.Popen(
            command, stdin=subprocess.PIPE, pass_fds=[listener.fileno()], env=os.environ | JOB_VARIABLES
        )
    atexit.register(server.communicate)
    os.environ[SOCKET] = name
    return server


def preload(*scripts: Path) -> None:
    """Have the process import what these scripts need, in their order."""
    with suppress(OSError):
        if sys.platform == "linux" and (pipe := _server().stdin):
            os.write(pipe.fileno(), b"\0".join(map(bytes, dict.fromkeys(scripts))) + b"\0")


@cache
def _start_numba() -> None:
    """It sets itself up at its first compilation."""
    import_module("numba").njit(lambda: 0)()


def _import_for(script: str) -> None:
    with suppress(Exception):  # the job will meet the error itself, and has a log for it
        text = Path(script).read_text(encoding="utf-8")
        for module in re.findall(r"^from (\S+) import", text, re.MULTILINE):
            import_module(module)
        for module in _ON_FIRST_USE.keys() & sys.modules.keys():
            list(map(import_module, _ON_FIRST_USE[module]))
        if "write_shard(" in text:
            _start_numba()


def _next_job(listener: socket.socket) -> tuple[socket.socket, list[int]]:
    """Returns only in a fork, with the job's socket and outputs. While no job waits, it imports for those to come.

    The process itself ends when the run closes its standard input.
    """
    scripts: list[str] = []
    while True:
        ready = select.select([sys.stdin, listener], [], [], 0 if scripts else None)[0]
        if sys.stdin in ready:
            if not (named := os.read(sys.stdin.fileno(), 1 << 16)):
                break
            scripts += os.fsdecode(named).split("\0")
        if listener not in ready:
            _import_for(scripts.pop(0))
            continue
        with listener.accept()[0] as job, suppress(OSError, ValueError), ExitStack() as closing:
            _, user, _ = struct.unpack("3i", job.getsockopt(socket.SOL_SOCKET, socket.SO_PEERCRED, 12))
            if user == os.getuid():
                _, outputs, _, _ = socket.recv_fds(job, 1, 2)
                for output in outputs:
                    closing.callback(os.close, output)
                with job.makefile("rb") as lines:
                    sys.argv, environment = json.loads(lines.readline())
                _import_for(sys.argv[0])
                if os.fork() == 0:
                    listener.close()
                    os.environ.update(environment)
                    return job.dup(), list(map(os.dup, outputs))
    with suppress(ChildProcessError):
        while True:
            os.wait()
    os._exit(0)


def _run(job: socket.socket, outputs: list[int]) -> None:
    """A second fork runs the script, so that this one can report how it ended."""
    job.sendall(b"\0")
    if worker := os.fork():
        with suppress(OSError):
            job.sendall(b"\1" if os.waitpid(worker, 0)[1] else b"\0")
        os._exit(0)
    for number, output in enumerate(outputs, start=1):
        os.dup2(output, number)
    fcntl(job, F_SETOWN, os.getpid())
    fcntl(job, F_SETFL, os.O_ASYNC)  # if the job is killed, its end of the socket closes, and SIGIO ends this process
    runpy.run_path(sys.argv[0], run_name="__main__")


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    _run(*_next_job(socket.socket(fileno=int(sys.argv[1]))))
