"""An engine that is another program: how it is described, and the process that runs it."""

import atexit
import os
import subprocess
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from queue import Empty, SimpleQueue

from core.errors import StonehallError
from core.files.folders import cause

#: For each protocol, the games that it is for, and where its client is, below `core`.
PROTOCOLS = {
    "gtp": (("reversi",), "protocols.gtp_client:GtpClient"),
    "nboard": (("reversi",), "protocols.nboard_client:NBoardClient"),
}
_GLANCE_SECONDS = 0.01
_LONGEST_LINE = 2**16


class EngineFailed(StonehallError):
    """Its text follows the engine's name and a colon."""


@dataclass(frozen=True)
class Outside:
    name: str
    command: tuple[str, ...]
    protocol: str
    game: str
    #: Where it runs. Many engines look for their data there.
    folder: str = ""
    #: For a protocol that sets the strength by depth.
    depth: int = 10
    #: Seconds, beyond those of the move, after which it is taken to hang.
    timeout: float = 30.0


class Program:
    def __init__(self, engine: Outside) -> None:
        command = [os.path.expanduser(engine.command[0]), *engine.command[1:]]  # noqa: PTH111
        try:
            self._process = subprocess.Popen(
                command, cwd=engine.folder or None, stdin=subprocess.PIPE, stdout=subprocess.PIPE
            )
        except OSError as error:
            raise EngineFailed(
                f"{error.filename or command[0]} could not be started: {cause(error)}"
            ) from None
        self._lines: SimpleQueue[str | None] = SimpleQueue()
        self._deadline = self._allowed = 0.0
        self._check_stop: Callable[[], None] = lambda: None
        threading.Thread(target=self._listen, daemon=True).start()
        atexit.register(self.close)

    def allow(self, seconds: float, check_stop: Callable[[], None]) -> None:
        """For all that is read from now on."""
        self._deadline, self._allowed = time.monotonic() + seconds, seconds
        self._check_stop = check_stop

    def send(self, line: str) -> None:
        assert self._process.stdin
        with suppress(OSError):  # If it has ended, reading will tell how.
            self._process.stdin.write(line.encode() + b"\n")
            self._process.stdin.flush()

    def read(self) -> str:
        while time.monotonic() < self._deadline:
            self._check_stop()
            with suppress(Empty):
                if (line := self._lines.get(timeout=_GLANCE_SECONDS)) is None:
                    raise EngineFailed(f"its process ended{self._how()}")
                return line
        raise EngineFailed(f"it gave no answer in {self._allowed:.3g} s")

    def close(self) -> None:
        atexit.unregister(self.close)
        assert self._process.stdin
        self._process.kill()
        self._process.wait()
        with suppress(OSError):
            self._process.stdin.close()

    def _how(self) -> str:
        with suppress(subprocess.TimeoutExpired):
            status = self._process.wait(1)
            return f" with status {status}" if status >= 0 else f" by signal {-status}"
        return ""

    def _listen(self) -> None:
        assert self._process.stdout
        with self._process.stdout as output:
            while line := output.readline(_LONGEST_LINE):
                self._lines.put(line.decode(errors="replace").strip())
        self._lines.put(None)
