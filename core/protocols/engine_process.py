"""The process of an external engine, as lines to send and to read."""

import atexit
import os
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from queue import Empty, SimpleQueue
from subprocess import PIPE, Popen, TimeoutExpired

from core.errors import Reason, quoted
from core.files.die_with_parent import DieWithParent
from core.files.reasons import os_reason
from core.protocols.external_engine import EngineFailed, EngineProblem, ExternalEngineConfig

_POLL_SECONDS = 0.01
_LONGEST_LINE = 2**16


class EngineProcess:
    def __init__(self, engine: ExternalEngineConfig) -> None:
        self._process = _start(engine)
        self._watchdog = DieWithParent(self._process.pid)
        self._lines: SimpleQueue[str | None] = SimpleQueue()
        self._deadline = self._allowed = 0.0
        self._check_stop: Callable[[], None] = lambda: None
        self._last_error = ""
        self._stderr_thread = threading.Thread(target=self._forward_stderr, daemon=True)
        self._stderr_thread.start()
        threading.Thread(target=self._read_stdout, daemon=True).start()
        atexit.register(self.close)

    def allow(self, seconds: float, check_stop: Callable[[], None]) -> None:
        """Set the time limit for all that is read from now on, and the check for a stop."""
        self._deadline, self._allowed = time.monotonic() + seconds, seconds
        self._check_stop = check_stop

    def send(self, line: str) -> None:
        assert self._process.stdin
        with suppress(OSError):  # If it has ended, reading will tell how.
            self._process.stdin.write(line.encode() + b"\n")
            self._process.stdin.flush()

    def read(self) -> str:
        """Return the next line. Raises `EngineFailed` if the engine ends, or time runs out."""
        while time.monotonic() < self._deadline:
            self._check_stop()
            with suppress(Empty):
                line = self._lines.get(timeout=_POLL_SECONDS)
                if line is None:
                    raise EngineFailed(self._why_it_ended())
                return line
        raise EngineFailed(EngineProblem.TIMED_OUT(seconds=self._allowed))

    def read_until(self, is_wanted: Callable[[str], object]) -> str:
        """Return the next line that is wanted, and pass over those before it."""
        while True:
            line = self.read()
            if is_wanted(line):
                return line

    def close(self) -> None:
        """Kill the engine, with all that it has started."""
        atexit.unregister(self.close)
        assert self._process.stdin
        self._watchdog.kill_now()
        self._process.wait()
        with suppress(OSError):
            self._process.stdin.close()

    def _why_it_ended(self) -> Reason:
        reason = EngineProblem.ENDED()
        with suppress(TimeoutExpired):
            status = self._process.wait(1)
            if status >= 0:
                reason = EngineProblem.ENDED_WITH_STATUS(status=status)
            else:
                reason = EngineProblem.ENDED_BY_SIGNAL(signal=-status)
        self._stderr_thread.join(0.2)
        if not self._last_error:
            return reason
        return EngineProblem.WITH_LAST_OUTPUT(reason=reason, output=quoted(self._last_error, 60))

    def _read_stdout(self) -> None:
        assert self._process.stdout
        with self._process.stdout as output:
            while line := output.readline(_LONGEST_LINE):
                self._lines.put(line.decode(errors="replace").strip())
        self._lines.put(None)

    def _forward_stderr(self) -> None:
        assert self._process.stderr
        with self._process.stderr as errors:
            while line := errors.readline(_LONGEST_LINE):
                self._last_error = line.decode(errors="replace").strip() or self._last_error
                with suppress(OSError, ValueError, AttributeError):  # Ours may be closed.
                    os.write(sys.stderr.fileno(), line)


def _start(engine: ExternalEngineConfig) -> Popen[bytes]:
    program = os.path.expanduser(engine.command[0])  # noqa: PTH111
    try:
        return Popen(
            [program, *engine.command[1:]],
            cwd=engine.folder or None,
            stdin=PIPE,
            stdout=PIPE,
            stderr=PIPE,
            start_new_session=True,
        )
    except OSError as error:
        cause = os_reason(error)
        if engine.folder and error.filename == engine.folder:
            raise EngineFailed(
                EngineProblem.BAD_FOLDER(folder=engine.folder, cause=cause)
            ) from None
        raise EngineFailed(EngineProblem.NOT_STARTED(program=program, cause=cause)) from None
