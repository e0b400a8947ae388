"""Textual's driver, with an input loop that survives what terminals really send.

Private to Textual: `_key_thread`, the only sign of whether its driver is reading, and `_file`.
"""

import os
import select
import signal
import sys
import termios
import threading
import time
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from textual.drivers.linux_driver import LinuxDriver
from textual.events import CursorPosition
from textual.message import Message

from tui.terminal.environment import over_ssh
from tui.terminal.input_decoder import InputDecoder
from tui.terminal.probe import QUESTIONS, Probe, Reply, TraitsFound

if TYPE_CHECKING:
    from tui.terminal.terminal_app import TerminalApp

assert sys.platform != "win32"  # There, Textual's own driver is used, and mypy stops here.


class PosixDriver(LinuxDriver):
    """Textual's driver with another input loop.

    The original crashes on bytes that are not UTF-8, spins at the end of input, and polls.
    """

    def __init__(self, app: "TerminalApp", **options: Any) -> None:
        super().__init__(app, **options)
        self._asks_questions = not app.profile.ascii_only
        self._told_to_stop, self._tell_to_stop = os.pipe()
        self._modes: list[Any] = []
        self._probe = Probe()
        self._writes_at_once, self._writing = app.WRITES_AT_ONCE, threading.Lock()

    @property
    def _is_reading(self) -> bool:
        return self._key_thread is not None and self._key_thread.is_alive()

    def start_application_mode(self) -> None:
        if self._is_reading:
            # SIGSTOP gives no warning, so nothing was shut down. But a shell may have had the
            # terminal meanwhile: it needs its modes again, and the whole screen.
            with suppress(termios.error):
                termios.tcsetattr(self.fileno, termios.TCSANOW, self._modes)
            self.send_message(self.SignalResume())
            return
        super().start_application_mode()  # type: ignore[no-untyped-call]
        with suppress(termios.error):
            self._modes = termios.tcgetattr(self.fileno)
        if self._asks_questions:
            self.write(QUESTIONS)
            self.flush()

    def write(self, data: str) -> None:
        if not (self._writes_at_once and self._file):
            super().write(data)
            return
        with self._writing, suppress(OSError):  # The terminal has gone, and a hang-up follows.
            self._file.write(data)
            self._file.flush()

    def process_message(self, message: Message) -> None:
        if not isinstance(message, Reply | CursorPosition):
            super().process_message(message)
            return
        before = self._probe.traits
        self.write(self._probe.take(message))
        self.flush()
        if self._probe.traits != before:
            self.send_message(TraitsFound(self._probe.traits))

    def disable_input(self) -> None:
        if self._is_reading:
            os.write(self._tell_to_stop, b".")
        super().disable_input()

    def run_input_thread(self) -> None:
        decoder = InputDecoder(over_ssh=over_ssh())
        while True:
            ready = select.select(
                [self.fileno, self._told_to_stop], [], [], decoder.timeout_seconds
            )[0]
            if self._told_to_stop in ready:
                os.read(self._told_to_stop, 1)
                return
            data = self._read() if ready else b""
            if ready and not data:
                os.kill(os.getpid(), signal.SIGHUP)
                return
            now = time.monotonic()
            for event in decoder.feed(data, now) if data else decoder.time_out(now):
                self.process_message(event)

    def _read(self) -> bytes:
        with suppress(OSError):
            return os.read(self.fileno, 4096)
        return b""
