"""Say why the pinned packages cannot be installed here, before pip fails at length. An old Python can run this too."""

import os
import platform
import shlex
import subprocess
import sys
import sysconfig


def can_build_extensions():
    compiler = shlex.split(os.environ.get("CC") or sysconfig.get_config_var("CC") or "cc")
    command = [*compiler, "-fsyntax-only", "-I", sysconfig.get_path("include"), "-x", "c", "-"]
    try:
        return subprocess.run(command, input=b"#include <Python.h>\n", stderr=subprocess.DEVNULL).returncode == 0
    except OSError:
        return False


def obstacle(python, system, machine):
    if python < (3, 11):
        return "puzzletables needs Python 3.11 or later. Choose one with `make PYTHON=python3.13`."
    if (system, machine) == ("Darwin", "x86_64"):
        return (
            "the pinned llvmlite has no wheel for an Intel Mac, or for an Intel build of Python. "
            "In an environment of your own, use `pip install . 'numba<0.63'`."
        )
    if python >= (3, 14) and not can_build_extensions():
        return (
            "Snakemake needs `immutables`, which has no wheel for Python 3.14 or later. "
            "Install a C compiler and Python's headers, or use `make PYTHON=python3.13`."
        )
    return None


if __name__ == "__main__":
    cause = obstacle(sys.version_info, platform.system(), platform.machine())
    sys.exit(cause and "error: " + cause + " See docs/guides/install.md.")
