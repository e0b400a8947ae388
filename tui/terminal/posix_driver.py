"""Textual's driver, with an input loop that survives what terminals really send."""

import os
import select
import signal
import threading
import time
from contextlib import suppress
from typing import Any

from textual.drivers.linux_driver import LinuxDriver

from tui.terminal.input_decoder import InputDecoder


class PosixDriver(LinuxDriver):
    """The original crashes on bytes that are not UTF-8, spins at the end of input, and polls."""

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self._told_to_stop, self._tell_to_stop = os.pipe()

    @property
    def _is_reading(self) -> bool:
        return self._key_thread is not None and self._key_thread.is_alive()

    def resume_application_mode(self) -> None:
        """After SIGSTOP, which gives no warning, the old threads are still there to be ended."""
        if self._is_reading:
            self.suspend_application_mode()
            self._must_signal_resume = True
        super().resume_application_mode()

    def disable_input(self) -> None:
        if self._is_reading:
            os.write(self._tell_to_stop, b".")
        super().disable_input()

    def run_input_thread(self) -> None:
        decoder = InputDecoder()
        while True:
            ready = select.select([self.fileno, self._told_to_stop], [], [], decoder.patience)[0]
            if self._told_to_stop in ready:
                os.read(self._told_to_stop, 1)
                return
            data = self._read() if ready else b""
            if ready and not data:
                signal.pthread_kill(threading.main_thread().ident or 0, signal.SIGHUP)
                return
            now = time.monotonic()
            for event in decoder.feed(data, now) if data else decoder.time_out(now):
                self.process_message(event)

    def _read(self) -> bytes:
        with suppress(OSError):
            return os.read(self.fileno, 4096)
        return b""
