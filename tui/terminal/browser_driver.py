"""Textual's driver for textual-serve, with our input loop and our page's messages.

Private to Textual: `_key_thread` and `_write`, and the packets that `WebDriver` reads. Each has a
byte for its type, four for its size, and then its content.
"""

import json
import os
import sys
import threading
import time
from contextlib import suppress
from typing import TYPE_CHECKING, Any, NoReturn

from textual.drivers.web_driver import WebDriver

from core.files.processes import take_standard_input
from tui.terminal.input_decoder import InputDecoder
from tui.terminal.page import Upload

if TYPE_CHECKING:
    from tui.terminal.terminal_app import TerminalApp

_HEADER_BYTES = 5
_KEYS, _MESSAGE, _UPLOAD = b"DMU"


class BrowserDriver(WebDriver):
    """Ends the app when the page has gone, as a terminal's hang-up does.

    The original spins at the end of its input, and stops reading after a senseless sequence.
    """

    def __init__(self, app: "TerminalApp", **options: Any) -> None:
        super().__init__(app, **options)
        assert app.page
        self._page = app.page
        self._page.send = self.write_meta
        self._key_thread.daemon = True  # Nothing can end its wait for input.
        self._write = self._write_whole  # type: ignore[assignment]
        self._writing = threading.Lock()
        self._decoder = InputDecoder(over_ssh=False)
        self._upload_name = ""

    def run_input_thread(self) -> None:
        with suppress(OSError), take_standard_input() as packets:
            while True:
                header = packets.read(_HEADER_BYTES)
                size = int.from_bytes(header[1:])
                content = packets.read(size)
                if len(header) < _HEADER_BYTES or len(content) < size:
                    break
                self._take_packet(header[0], content)
        self._hang_up()

    def _take_packet(self, kind: int, content: bytes) -> None:
        if kind == _KEYS:
            # A page sends each key whole, so an Esc need not wait for the rest of a sequence.
            now = time.monotonic()
            for event in (*self._decoder.feed(content, now), *self._decoder.time_out(now)):
                self.process_message(event)
        elif kind == _UPLOAD:
            self._app.call_later(self._page.receive, Upload(self._upload_name, content))
        elif kind == _MESSAGE:
            self._take_message(json.loads(content))

    def _take_message(self, message: dict[str, Any]) -> None:
        if message["type"] == "touch":
            self._page.touch_column_pixels = message["column_pixels"]
        elif message["type"] == "upload":
            self._upload_name = message["name"]
        else:
            self.on_meta(message["type"], message)

    def _write_whole(self, packet: bytes) -> None:
        """Write a packet in one piece. The input thread writes too, for a download."""
        with self._writing, suppress(OSError):  # The server has gone, and the input ends too.
            while packet:
                packet = packet[os.write(self.fileno, packet) :]

    def _hang_up(self) -> NoReturn:
        """End at once. Every move is on disk already, and the worker ends with its input."""
        try:
            print(self._page.unsaved_message(), end="", file=sys.__stderr__, flush=True)
        finally:
            os._exit(0)
