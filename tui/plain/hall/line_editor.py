"""A guest's typing, echoed and edited here in place of the terminal's driver.

The driver keeps a line to itself until Enter. So it can neither show it again after a message has
cut into it, nor say when it was begun.
"""

import asyncio
import codecs
import os
import re
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from queue import SimpleQueue
from typing import NamedTuple

import click

from tui.cli.output import encodable
from tui.terminal.stdin_lines import LONGEST_LINE
from tui.wording.text import cell_width

_PROMPT = "> "
_BACKSPACE, _DELETE = "\b", "\x7f"
_CTRL_C, _CTRL_D, _CTRL_R, _CTRL_U, _CTRL_W = "\x03", "\x04", "\x12", "\x15", "\x17"
#: What an arrow or a function key sends, and the start of that.
_SPECIAL_KEY = re.compile(r"\x1b(\[[0-?]*[@-~]|O[@-~])")
_START_OF_A_KEY = re.compile(r"\x1b(\[[0-?]{0,16}|O)?\Z")
_CONTROL_OR_TEXT = re.compile(r"([\x00-\x1f\x7f-\x9f])|([^\x00-\x1f\x7f-\x9f]+)")
_CHUNK_BYTES = 4096


class _Line(NamedTuple):
    text: str
    began_at: float


class LineEditor:
    def __init__(self, encoding: str) -> None:
        self._decode = codecs.getincrementaldecoder(encoding)("ignore").decode
        self._lines: SimpleQueue[_Line | None] = SimpleQueue()
        self._typed = self._part_of_a_key = ""
        self._typing_since = 0.0
        self._is_prompting = False
        #: Whether the cursor stands behind the prompt or the typed text.
        self._is_shown = False
        #: When the last of `lines` got its first key, by `time.monotonic`.
        self.began_at = 0.0

    @contextmanager
    def reading_the_terminal(self) -> Iterator[None]:
        """Take the keys of standard input as they come."""
        if sys.platform == "win32":  # It hosts no hall.
            raise NotImplementedError
        import termios
        import tty

        loop, modes = asyncio.get_running_loop(), termios.tcgetattr(0)
        tty.setcbreak(0, termios.TCSANOW)  # Keys that were typed ahead are kept.
        loop.add_reader(0, self._read)
        try:
            yield
        finally:
            loop.remove_reader(0)
            with suppress(termios.error):  # The guest may have hung up.
                termios.tcsetattr(0, termios.TCSANOW, modes)

    def lines(self) -> Iterator[str]:
        """Yield each line that is entered, until `close`. It blocks, and so is for a thread."""
        for line in iter(self._lines.get, None):
            self.began_at = line.began_at
            yield line.text

    def close(self) -> None:
        self._lines.put(None)

    def feed(self, keys: bytes) -> None:
        """Act on keys that have come."""
        text = _SPECIAL_KEY.sub("", self._part_of_a_key + self._decode(keys))
        unfinished = _START_OF_A_KEY.search(text)
        self._part_of_a_key = unfinished[0] if unfinished else ""
        for control, letters in _CONTROL_OR_TEXT.findall(text.removesuffix(self._part_of_a_key)):
            if control:
                self._press(control)
            else:
                self._add(letters)

    def prompt(self) -> None:
        """Show the prompt, and again after each message, until `end_prompt`."""
        if self._is_prompting and self._is_shown:
            return
        self.make_way()
        self._is_prompting = True
        self._show()

    def end_prompt(self) -> None:
        self._is_prompting = False

    def make_way(self) -> None:
        """Go to a new row for a message. What is being typed is shown again below it."""
        if self._is_shown:
            _write("\n")
        self._is_shown = False
        asyncio.get_running_loop().call_soon(self._show)

    def _read(self) -> None:
        keys = b""
        with suppress(OSError):
            keys = os.read(0, _CHUNK_BYTES)
        if keys:
            self.feed(keys)
        else:
            asyncio.get_running_loop().remove_reader(0)
            self.close()

    def _press(self, key: str) -> None:
        """Act on a control character. One without a meaning here is dropped."""
        typed = self._typed
        if key in ("\r", "\n"):
            self._enter()
        elif key in (_BACKSPACE, _DELETE):
            self._erase_from(len(typed) - 1)
        elif key == _CTRL_W:
            self._erase_from(typed.rstrip().rfind(" ") + 1)
        elif key in (_CTRL_U, _CTRL_C):
            self._erase_from(0)
        elif key == _CTRL_R:
            self.make_way()
        elif key == _CTRL_D and not typed:
            self.close()
        elif key == "\t":
            self._add(" ")

    def _add(self, text: str) -> None:
        self._show()
        if not self._typed:
            self._typing_since = time.monotonic()
        text = text[: LONGEST_LINE - len(self._typed)]
        self._typed += text
        self._is_shown = True
        _write(text)

    def _erase_from(self, index: int) -> None:
        self._show()
        self._typed, erased = self._typed[:index], self._typed[index:]
        _write("\b \b" * cell_width(encodable(erased)))

    def _enter(self) -> None:
        self._lines.put(_Line(self._typed, self._typing_since if self._typed else time.monotonic()))
        self._typed, self._is_prompting, self._is_shown = "", False, False
        _write("\n")

    def _show(self) -> None:
        text = _PROMPT + self._typed if self._is_prompting else self._typed
        if text and not self._is_shown:
            self._is_shown = True
            _write(text)


def _write(text: str) -> None:
    click.echo(encodable(text), nl=False)
