"""Lines from a terminal or a pipe, read only when one is wanted."""

import asyncio
import os
import threading
from collections.abc import Awaitable, Callable, Iterator
from concurrent.futures import Future

from core.errors import StonehallError
from core.rules.names import plain_form
from tui.terminal.stdin_lines import input_lines


class Keyboard:
    def __init__(self, typed_lines: Iterator[str] | None = None) -> None:
        """`typed_lines` are a person's, and stand in for standard input."""
        self.is_terminal = typed_lines is not None or os.isatty(0)
        #: In a hall, what `intercept` asks.
        self.interceptor: Callable[[], Awaitable[bool]] | None = None
        self.lines_read = 0
        #: The last line that was read, with its case and its spaces.
        self.as_typed = ""
        self._lines = typed_lines or input_lines()
        self._next: asyncio.Future[str | None] | None = None

    def peek(self) -> asyncio.Future[str | None]:
        """Return the next line in lower case, or None at the end, and keep it for `take`."""
        if self._next is None:
            self._next = _in_a_thread(self._read)
        return self._next

    async def take(self) -> str | None:
        """Return the next line as `peek` does, and move on from it."""
        line, self._next = await self.peek(), None
        return line

    async def intercept(self) -> bool:
        """Let the hall have the next line, if it is one of its commands. Return whether it was."""
        return self.interceptor is not None and await self.interceptor()

    async def take_as_typed(self) -> str | None:
        """Return the next line unchanged, even if it begins with `#`. None may be peeked at."""
        assert self._next is None
        return await _in_a_thread(self._read_as_typed)

    def _read(self) -> str | None:
        while self._read_as_typed() is not None:
            typed = " ".join(plain_form(self.as_typed).lower().split())
            if not typed.startswith("#"):
                return typed
        return None

    def _read_as_typed(self) -> str | None:
        line = next(self._lines, None)
        if line is not None:
            self.lines_read, self.as_typed = self.lines_read + 1, line
        return line


def _in_a_thread(read: Callable[[], str | None]) -> asyncio.Future[str | None]:
    """Start to read a line. Not in an executor, whose threads are waited for at the exit."""
    line: Future[str | None] = Future()
    line.set_running_or_notify_cancel()

    def run() -> None:
        try:
            line.set_result(read())
        except StonehallError as error:
            line.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return asyncio.wrap_future(line)
