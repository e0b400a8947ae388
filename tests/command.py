"""Running the `stonehall` command without waiting for Python to start and import each time.

The command still has a process of its own, which is forked from tests/command_server.py. Use
`subprocess` instead to test the start itself: what is imported, or how the streams are opened.
"""

import atexit
import os
import pickle
import subprocess
import sys
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from tools.terminal import STONEHALL

SERVER = Path(__file__).with_name("command_server.py")


def run_command(arguments, stdin=b"", variables=None):
    """Run the command to its end, and return what `subprocess.run` would, with output as bytes."""
    command = [STONEHALL, *map(str, arguments)]
    environment = os.environ | (variables or {})
    if sys.platform != "linux":  # Windows cannot fork, and on macOS it is not safe.
        return subprocess.run(command, input=stdin, capture_output=True, env=environment)
    server = _server_for(_read_at_the_start(environment))
    with TemporaryDirectory() as folder:
        stdout, stderr = Path(folder, "stdout"), Path(folder, "stderr")
        request = {"command": command, "environment": environment, "cwd": Path.cwd()}
        pickle.dump(request | {"stdin": stdin, "stdout": stdout, "stderr": stderr}, server.stdin)
        server.stdin.flush()
        status = int(server.stdout.readline())
        return subprocess.CompletedProcess(
            command, status, stdout.read_bytes(), stderr.read_bytes()
        )


def _read_at_the_start(environment):
    """Return the variables that Python reads as it starts, which a fork is too late for.

    PYTHONPATH is left out: it only holds each test's alarm for the compiler, which is not forked.
    """
    return frozenset(
        (name, value)
        for name, value in environment.items()
        if name.startswith(("PYTHON", "LC_", "LANG")) and name != "PYTHONPATH"
    )


@cache
def _server_for(variables):
    command, pipe = [sys.executable, "-P", SERVER], subprocess.PIPE
    server = subprocess.Popen(command, stdin=pipe, stdout=pipe, env=os.environ | dict(variables))
    atexit.register(server.communicate)  # It ends when its input does.
    return server
