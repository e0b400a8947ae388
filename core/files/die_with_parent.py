"""Ending another program, with all that it has started, however this process ends.

The program leads a process group. Beside it runs this module, which waits for its input to end and
then kills that group. Its input ends even if this process is killed.
"""

import os
import signal
import subprocess
import sys
from contextlib import suppress

from core.files.processes import command_for


class DieWithParent:
    """Kills the process group of `leader` when this process ends."""

    def __init__(self, leader: int) -> None:
        self._leader = leader
        self._watchdog = subprocess.Popen(
            [*command_for(__name__), str(leader)],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )

    def kill_now(self) -> None:
        kill_group(self._leader)
        self._watchdog.kill()
        self._watchdog.communicate()


def kill_group(leader: int) -> None:
    """Kill a process group, if there is one. On Windows, only its leader is killed."""
    with suppress(OSError):
        if sys.platform == "win32":
            os.kill(leader, signal.SIGTERM)
        else:
            os.killpg(leader, signal.SIGKILL)


if __name__ == "__main__":
    os.read(0, 1)
    kill_group(int(sys.argv[1]))
