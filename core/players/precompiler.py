"""Having a game's engine compiled in the background, before anything asks for it."""

import asyncio
import os
import subprocess
import threading
from contextlib import suppress
from pathlib import Path

from core.files.confinement import is_guest
from core.files.die_with_parent import kill_group
from core.files.processes import command_for, open_log
from core.players.catalogue import kernels_of

PRECOMPILE = command_for("core.engines.precompile")
#: Set it to `off` to have an engine compiled only when it is needed.
PRECOMPILE_VARIABLE = "STONEHALL_PRECOMPILE"
#: How long a game must stay the wanted one. An arrow key passes a game in less.
DELAY_SECONDS = 0.6


class Precompiler:
    """Runs one precompiling process at a time.

    Each engine gets one try, unless its process is killed to make way for another engine's. After
    a failure, the engine is compiled when it is needed.
    """

    def __init__(self, logs: Path) -> None:
        self._log = logs / "worker.log"
        # A guest may start no process. The hall has the engines.
        self._is_on = os.environ.get(PRECOMPILE_VARIABLE) != "off" and not is_guest()
        self._timer: asyncio.TimerHandle | None = None
        self._process: subprocess.Popen[bytes] | None = None
        #: The packages of kernels that the latest process was given.
        self._latest: list[str] = []
        #: The packages that have had their try, or are having it.
        self._begun: set[str] = set()

    def want(self, *games: str) -> None:
        """Compile the named games' engines after a delay, unless others are wanted by then."""
        if self._timer:
            self._timer.cancel()
        if self._is_on:
            self._timer = asyncio.get_running_loop().call_later(DELAY_SECONDS, self._start, games)

    def close(self) -> None:
        """End the process, and start no other."""
        self._is_on = False
        if self._timer:
            self._timer.cancel()
        self._kill()

    def _start(self, games: tuple[str, ...]) -> None:
        wanted = dict.fromkeys(map(kernels_of, games))
        packages = [package for package in wanted if package and package not in self._begun]
        if not packages:
            return
        self._kill()
        self._latest = packages
        self._begun.update(packages)
        # With asyncio's processes, quitting would have to wait for this one. On a busy machine, a
        # process of low priority is slow to end, even if it is killed.
        with suppress(OSError), open_log(self._log) as log:
            self._process = subprocess.Popen(
                [*PRECOMPILE, *packages], stdin=subprocess.PIPE, stdout=log, stderr=log
            )
            threading.Thread(target=_reap, args=(self._process,), daemon=True).start()

    def _kill(self) -> None:
        process, self._process = self._process, None
        if process and process.returncode is None:
            self._begun.difference_update(self._latest)
            kill_group(process.pid)
            process.kill()  # It may not have made its group yet.


def _reap(process: subprocess.Popen[bytes]) -> None:
    """Wait for a process to end, and only then close its input."""
    with process:
        process.wait()
