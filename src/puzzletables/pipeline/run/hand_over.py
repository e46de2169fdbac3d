"""`python hand_over.py SOCKET SCRIPT ARGUMENTS...`: have the process of `preloading.py` run a script, and wait for it.

If that does not answer, the script runs here. This file is run by its path, so as to import next to nothing.
"""

import json
import os
import signal
import socket
import sys
from contextlib import suppress

if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    _, name, *command = sys.argv
    with socket.socket(socket.AF_UNIX) as server:
        has_begun = b""
        with suppress(OSError):
            server.connect(f"\0{name}")
            socket.send_fds(server, [b"\0"], [1, 2])
            server.sendall(json.dumps([command, dict(os.environ)]).encode() + b"\n")
            has_begun = server.recv(1)
        if has_begun:
            sys.exit(server.recv(1) != b"\0")
    os.execv(sys.executable, [sys.executable, *command])
