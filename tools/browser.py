"""Debian's Chromium, used as a person would: on the page of `stonehall web`, or of a hall."""

import os
import re
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
from playwright.sync_api import Browser, BrowserContext, sync_playwright
from playwright.sync_api import TimeoutError as PlaywrightTimeout
from rich.cells import cell_len

from tools.terminal import STONEHALL

CHROMIUM = shutil.which("chromium")
DESKTOP = {"viewport": {"width": 1280, "height": 720}}
PHONE = {
    "viewport": {"width": 390, "height": 844},
    "device_scale_factor": 3,
    "is_mobile": True,
    "has_touch": True,
}
_FLAGS = [
    "--disable-gpu",
    # It can reach this machine, and nothing else.
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
]
_LINES = """(window.terminal ? Array.from({length: terminal.rows},
    (_, y) => terminal.buffer.active.getLine(y).translateToString(true)) : [])"""
_WAIT_SECONDS = 30


@contextmanager
def chromium() -> Iterator[Browser]:
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=CHROMIUM, args=_FLAGS) as browser,
    ):
        yield browser


class Tab:
    """A tab with the page. Its screen is read from the terminal emulator, as text."""

    def __init__(self, context: BrowserContext, url: str) -> None:
        self.page = context.new_page()
        self.page.set_default_timeout(1000 * _WAIT_SECONDS)
        #: The page's errors, with what its content security policy has refused.
        self.errors: list[str] = []
        #: The addresses of all that it has asked for.
        self.requests: list[str] = []
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("console", self._note_console)
        self.page.on("request", lambda request: self.requests.append(request.url))
        self.page.goto(url)

    @property
    def lines(self) -> list[str]:
        return self.page.evaluate(f"() => {_LINES}")

    @property
    def text(self) -> str:
        return "\n".join(self.lines)

    def until(self, words: str, *, are_shown: bool = True) -> None:
        """Wait until the screen has these words, or no longer has them."""
        check = f"([words, shown]) => {_LINES}.some(line => line.includes(words)) === shown"
        try:
            self.page.wait_for_function(check, arg=[words, are_shown], polling=20)
        except PlaywrightTimeout:
            around = self.page.inner_text("body")
            raise AssertionError(f"{words!r}:\n{self.text}\n{around}\n{self.errors}") from None

    def find(self, words: str) -> tuple[int, int]:
        """Return the column and the row at which these words begin, once they are shown."""
        self.until(words)
        y, line = next((y, line) for y, line in enumerate(self.lines) if words in line)
        return cell_len(line[: line.index(words)]), y

    def pixels_of(self, column: int, row: int) -> tuple[float, float]:
        """Return the middle of a cell, in the window."""
        box = self.page.locator(".xterm-screen").bounding_box()
        columns, rows = self.page.evaluate("() => [terminal.cols, terminal.rows]")
        x, y = (column + 0.5) * box["width"] / columns, (row + 0.5) * box["height"] / rows
        return box["x"] + x, box["y"] + y

    def click(self, words: str) -> None:
        self.page.mouse.click(*self.pixels_of(*self.find(words)))

    def tap(self, words: str) -> None:
        self.page.touchscreen.tap(*self.pixels_of(*self.find(words)))

    def type(self, text: str) -> None:
        self.page.keyboard.type(text)

    def _note_console(self, message) -> None:
        if message.type == "error":
            self.errors.append(message.text)


class OwnServer:
    """Runs `stonehall web` with these flags, and `folder` as its STONEHALL_HOME."""

    def __init__(
        self, folder: Path, *flags: str, program: object = STONEHALL, opens: bool = False
    ) -> None:
        if not opens:
            flags += ("--no-open",)
        self.process = psutil.Popen(
            [program, "web", *flags],
            stdout=subprocess.PIPE,
            env=os.environ | {"STONEHALL_HOME": str(folder)},
            cwd=folder.parent,
            text=True,
        )
        self.url = re.search(r"http://\S+", self.process.stdout.readline())[0]

    def __enter__(self) -> "OwnServer":
        return self

    def __exit__(self, *error: object) -> None:
        with suppress(psutil.NoSuchProcess):
            self.process.terminate()
        self.process.wait()
        self.process.stdout.close()
