"""Textual's driver, with an input loop that survives what terminals really send."""

import codecs
import os
import select
import signal
import threading
from contextlib import suppress
from typing import Any

from textual import constants
from textual._xterm_parser import XTermParser
from textual.drivers.linux_driver import LinuxDriver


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
        parser = XTermParser()
        decode = codecs.getincrementaldecoder("utf-8")("ignore").decode
        timeout = None
        while True:
            ready = select.select([self.fileno, self._told_to_stop], [], [], timeout)[0]
            if self._told_to_stop in ready:
                os.read(self._told_to_stop, 1)
                return
            data = self._read() if ready else b""
            if ready and not data:
                signal.pthread_kill(threading.main_thread().ident or 0, signal.SIGHUP)
                return
            for character in decode(data):
                try:
                    events = list(parser.feed(character))
                except (ValueError, OverflowError, ZeroDivisionError):
                    # A sequence with senseless numbers has ended the parser. Keys may follow it.
                    parser, events = XTermParser(), []
                for event in events:
                    self.process_message(event)
            for event in parser.tick():
                self.process_message(event)
            # Only a lone Esc needs a time-out, to tell it from the start of a sequence.
            timeout = constants.ESCAPE_DELAY * 1.1 if ready else None

    def _read(self) -> bytes:
        with suppress(OSError):
            return os.read(self.fileno, 4096)
        return b""
