"""Long work that goes on beside the app or a command, in a thread or in a process of its own.

The process is this module. It takes the pickled work on standard input, and writes pickled reports
to standard output. One more byte of input cancels it. If the input ends, it exits at once.
"""

import os
import pickle
import signal
import subprocess
import sys
import threading
import traceback
from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import IO, Generic, TypeVar

from core.errors import Reason
from core.files.confinement import is_guest
from core.files.processes import command_for, open_log, take_standard_input
from core.files.reasons import os_reason
from core.storage.importing.reasons import JobProblem

_NICENESS = 10


@dataclass(kw_only=True)
class JobReport:
    """What every job says of itself."""

    #: From 0 to 1.
    progress: float = 0.0
    #: What ended the whole job early, such as a full disk. It is a sentence.
    stopped_by: Reason | None = None
    is_cancelled: bool = False
    is_done: bool = False


ReportT = TypeVar("ReportT", bound=JobReport)


@dataclass(frozen=True)
class Channel(Generic[ReportT]):
    """How work hears from its job, and tells it how far it is."""

    #: Takes a report, which must not change afterwards.
    send: Callable[[ReportT], None]
    cancelled: threading.Event
    may_use_workers: bool


class BackgroundJob(ABC, Generic[ReportT]):
    """Runs work, and keeps its latest `report`. Only `wait` blocks."""

    def __init__(
        self, work: Callable[[Channel[ReportT]], ReportT], report: ReportT, log: Path
    ) -> None:
        """`work` must be fit to pickle. It returns the last report."""
        self.report = report
        self._work, self._log = work, log
        self._cancelled, self._done = threading.Event(), threading.Event()
        self._commands: IO[bytes] | None = None
        self._commands_lock = threading.Lock()

    def start(self, *, lower_priority: bool = True) -> None:
        threading.Thread(target=self._run, args=(lower_priority,), daemon=True).start()

    def cancel(self) -> None:
        """Ask the work to stop. The report says when it has."""
        with self._commands_lock, suppress(OSError):
            was_cancelled = self._cancelled.is_set()
            self._cancelled.set()
            if self._commands and not was_cancelled:
                os.write(self._commands.fileno(), b"\n")

    def wait(self, seconds: float | None = None) -> bool:
        """Wait until the job is done, for at most so long. Return whether it is."""
        return self._done.wait(seconds)

    @abstractmethod
    def _is_quick(self) -> bool:
        """Return whether the work would be done before a process had started."""

    def _run(self, lower_priority: bool) -> None:
        try:
            if is_guest() or self._is_quick():  # A guest may start no process.
                channel = Channel(self._take, self._cancelled, may_use_workers=False)
                self._take(replace(self._work(channel), is_done=True))
            else:
                self._run_in_process(lower_priority)
        except OSError as error:
            cause = JobProblem.FAILED(cause=os_reason(error))
            self._take(replace(self.report, stopped_by=cause, is_done=True))
        finally:
            if not self.report.is_done:
                is_cancelled = self._cancelled.is_set()  # Ctrl+C kills a process that is starting.
                why = None if is_cancelled else JobProblem.ENDED(path=self._log)
                self._take(
                    replace(self.report, stopped_by=why, is_cancelled=is_cancelled, is_done=True)
                )
            self._done.set()

    def _take(self, report: ReportT) -> None:
        self.report = report

    def _run_in_process(self, lower_priority: bool) -> None:
        with open_log(self._log) as errors:
            process = subprocess.Popen(
                command_for(__name__), stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=errors
            )
        with suppress(BrokenPipeError, EOFError, pickle.UnpicklingError), process:
            assert process.stdin
            assert process.stdout
            pickle.dump((self._work, lower_priority), process.stdin)
            process.stdin.flush()
            pickle.load(process.stdout)  # From now on, its buffer cannot swallow a cancellation.
            try:
                self._connect(process.stdin)
                while not self.report.is_done:
                    self._take(pickle.load(process.stdout))
            finally:
                self._connect(None)

    def _connect(self, commands: IO[bytes] | None) -> None:
        with self._commands_lock, suppress(OSError):
            self._commands = commands
            if commands and self._cancelled.is_set():
                os.write(commands.fileno(), b"\n")


def _serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the command to handle.
    commands, reports = take_standard_input(), os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # So that the workers do not hold the pipe open.

    def send(report: object) -> None:
        pickle.dump(report, reports)
        reports.flush()

    try:
        work, lower_priority = pickle.load(commands)
        if lower_priority:
            _lower_priority()
        cancelled = threading.Event()
        threading.Thread(target=_follow, args=(commands.fileno(), cancelled), daemon=True).start()
        send(None)
        send(replace(work(Channel(send, cancelled, may_use_workers=True)), is_done=True))
    except Exception:
        traceback.print_exc()
    finally:
        os._exit(0)  # On Windows, closing the input would wait for the thread that reads it.


def _follow(commands: int, cancelled: threading.Event) -> None:
    while os.read(commands, 1):
        cancelled.set()
    os._exit(1)


def _lower_priority() -> None:
    """Let other programs go first. The workers inherit this."""
    if sys.platform == "win32":
        import psutil

        psutil.Process().nice(psutil.BELOW_NORMAL_PRIORITY_CLASS)
    else:
        os.nice(_NICENESS)


if __name__ == "__main__":
    _serve()
