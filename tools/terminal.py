"""A program on a real pseudo-terminal, and the screen that it has drawn."""

import os
import re
import select
import sysconfig
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

import pexpect
import psutil
import pyte
from pyte.screens import wcwidth

STONEHALL = str(Path(sysconfig.get_path("scripts"), "stonehall"))
HOME, END, DELETE = "\x1b[H", "\x1b[F", "\x1b[3~"
ENTER, TAB = "\r", "\t"
UP, DOWN, RIGHT, LEFT = "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D"
#: Long enough for the same key or click to count as a new one.
BETWEEN_PRESSES = 0.3
_FULL_READ = 2000  # Bytes. A pseudo-terminal hands a long frame over in pieces of 2 to 4 kB.


def control(letter: str) -> str:
    """Return what a terminal sends for ctrl and this letter."""
    return chr(ord(letter) & 0x1F)


def square_in(lines: Sequence[str], name: str) -> tuple[int, int]:
    """Return the column and row of a Reversi square, going by the board's coordinates."""
    for top, line in enumerate(lines):
        if letters := re.match(r" +(a) +(b) +(c) +(d) +(e) +(f) +(g) +(h)", line):
            digits = [row[: letters.start(1)].strip()[:1] for row in lines]
            return letters.start("abcdefgh".index(name[0]) + 1), digits.index(name[1], top + 1)
    raise LookupError("there is no board:\n" + "\n".join(lines))


class _Screen(pyte.Screen):
    """Puts only the lines that have changed into words anew. The stock one takes milliseconds."""

    _shown: Sequence[str] = ()

    @property
    def display(self) -> list[str]:
        self._shown = [
            self._line(y) if y in self.dirty or y >= len(self._shown) else self._shown[y]
            for y in range(self.lines)
        ]
        self.dirty.clear()
        return list(self._shown)

    def _line(self, y: int) -> str:
        """Return a line's characters. A wide one hides the cell after it."""
        cells, characters, x = self.buffer[y], [], 0
        while x < self.columns:
            character = cells[x].data
            characters.append(character)
            x += 1 if character.isascii() or wcwidth(character[0]) != 2 else 2
        return "".join(characters)


class Terminal:
    """Runs a command with `home` as STONEHALL_HOME, and kills it on leaving the `with` block."""

    def __init__(
        self,
        command: Sequence[str],
        home: Path,
        size: tuple[int, int] = (80, 24),
        env: Mapping[str, str] | None = None,
        cwd: Path | None = None,
    ) -> None:
        dropped = ("COLUMNS", "LINES", "COLORTERM", "NO_COLOR", "PYTHONPATH", "SSH_", "TMUX")
        dropped += ("LC_", "LANGUAGE")
        environment = {
            name: value for name, value in os.environ.items() if not name.startswith(dropped)
        }
        environment["STONEHALL_SOUND"] = "none"
        environment |= {"TERM": "xterm-256color", "LANG": "C.UTF-8", "STONEHALL_HOME": str(home)}
        self.screen = _Screen(*size)
        self._stream = pyte.ByteStream(self.screen)
        self.output = bytearray()
        #: A benchmark switches the screen off, since keeping it up takes time.
        self.emulating = True
        self.started = self.last_output_at = time.perf_counter()
        self.child = pexpect.spawn(
            command[0],
            list(command[1:]),
            dimensions=size[::-1],
            env=environment | dict(env or {}),
            cwd=str(cwd) if cwd else None,
        )
        self.process = psutil.Process(self.child.pid)

    def __enter__(self) -> "Terminal":
        return self

    def __exit__(self, *error: object) -> None:
        with suppress(psutil.NoSuchProcess):
            self.process.kill()
        self.child.close(force=True)

    @property
    def text(self) -> str:
        return "\n".join(line.rstrip() for line in self.screen.display)

    @property
    def moves(self) -> list[str]:
        """What the move list shows, in order."""
        return re.findall(r"(?<=\d\.[ ▸])[a-h][1-8]\b|(?<=  [ ▸])pass\b", self.text)

    def send(self, keys: str | bytes) -> None:
        os.write(self.child.child_fd, keys.encode() if isinstance(keys, str) else keys)

    def click(self, x: int, y: int) -> None:
        self.send(f"\x1b[<0;{x + 1};{y + 1}M\x1b[<0;{x + 1};{y + 1}m")

    def resize(self, columns: int, rows: int) -> None:
        self.screen.resize(rows, columns)
        self.child.setwinsize(rows, columns)

    def find(self, text: str) -> tuple[int, int]:
        """Wait for the text, and return its column and row."""
        self.until(text)
        lines = self.screen.display
        return next((line.index(text), y) for y, line in enumerate(lines) if text in line)

    def square(self, name: str) -> tuple[int, int]:
        return square_in(self.screen.display, name)

    def read(self, seconds: float) -> bytes:
        """Take in and return the next output, if there is any in time."""
        data = b""
        with suppress(OSError):  # The program has ended.
            while select.select([self.child.child_fd], [], [], max(seconds, 0))[0]:
                chunk = os.read(self.child.child_fd, 65536)
                self.last_output_at = time.perf_counter()
                data += chunk
                if len(chunk) < _FULL_READ:
                    break
                seconds = 0.02  # The rest of the frame is on its way.
        self.output += data
        if self.emulating:
            self._stream.feed(data)
        return data

    @contextmanager
    def emulating_later(self) -> Iterator[None]:
        """Bring the screen up to date only after the block, so as not to delay its reads."""
        self.emulating, start = False, len(self.output)
        yield
        self.emulating = True
        self._stream.feed(bytes(self.output[start:]))

    def watch(self, seconds: float) -> None:
        """Take in output for so long."""
        end = time.monotonic() + seconds
        while time.monotonic() < end:
            left = max(end - time.monotonic(), 0)
            if not self.read(left):
                time.sleep(min(left, 0.01))

    def until(self, wanted: str | Callable[[], object], seconds: float = 30) -> None:
        """Take in output until the screen shows a text, or a condition holds."""
        end = time.monotonic() + seconds
        while not (wanted() if callable(wanted) else wanted in self.text):
            if time.monotonic() > end:
                raise TimeoutError(f"never came: {wanted}\n{self.text}")
            self.read(0.02)

    def play_reversi(self, turns: int = 60, choose: Callable[[], None] | None = None) -> None:
        """Play against the computer. Without `choose`, each move is the first that Tab finds."""
        for _ in range(turns):
            self.until(lambda: "Your move" in self.text or "Game over" in self.text)
            self.watch(0.05)
            if "Game over" in self.text:
                return
            before = self.moves
            if choose:
                choose()
            else:
                self.send(TAB + ENTER)
            self.until(lambda before=before: self.moves != before)

    def ask_for_the_answer(self) -> None:
        """Take all of a puzzle's hints, with pauses, since a key that is held counts once."""
        for _ in range(3):
            self.send(control("f"))
            self.watch(BETWEEN_PRESSES)
        self.until("The answer is")

    def until_ended(self, *others: psutil.Process) -> None:
        """Wait until the program and these other processes have ended."""
        self.until(lambda: not any(map(is_running, (self.process, *others))))
        while self.read(0):
            pass


def is_running(process: psutil.Process) -> bool:
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
