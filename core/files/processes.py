"""Starting the processes that work for the app. Each is to end when its input does."""

import os
import sys
import threading
from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext
from io import BufferedReader
from pathlib import Path
from subprocess import DEVNULL, PIPE
from typing import IO, TYPE_CHECKING

if TYPE_CHECKING:
    from asyncio.subprocess import Process

_LARGEST_LOG = 2**20  # Bytes. A log that has outgrown this begins again.


def command_for(module: str) -> tuple[str, ...]:
    """Return the command that runs one of our modules in this Python."""
    # -P keeps a folder named `core` in the current directory from being taken for ours.
    return (sys.executable, "-P", "-m", module)


def take_standard_input() -> BufferedReader:
    """Return standard input as a stream of its own, and put the null device in its place.

    A thread that waits for input must use this. On Windows, a library that inspects standard input
    as it loads, as NumPy does, would otherwise hang until that thread's read returns.
    """
    stream = os.fdopen(os.dup(0), "rb")
    with Path(os.devnull).open("rb") as nothing:
        os.dup2(nothing.fileno(), 0)
    return stream


def exit_when_input_ends() -> None:
    """Have a thread end this process at once when its standard input closes."""
    stream = take_standard_input()

    def wait_and_exit() -> None:
        stream.read(1)
        os._exit(1)

    threading.Thread(target=wait_and_exit, daemon=True).start()


async def spawn(command: Sequence[str], log: Path) -> "Process":
    """Start a child on pipes. Its standard error goes to `log`, since the app draws on ours."""
    import asyncio  # The children import this module too, and start sooner without it.

    with open_log(log) as errors:
        return await asyncio.create_subprocess_exec(
            *command, stdin=PIPE, stdout=PIPE, stderr=errors
        )


def open_log(log: Path) -> AbstractContextManager[IO[bytes] | int]:
    """Open a log for a child's standard error. If that cannot be done, its errors go nowhere."""
    try:
        log.parent.mkdir(parents=True, exist_ok=True)
        too_long = log.exists() and log.stat().st_size > _LARGEST_LOG
        return log.open("wb" if too_long else "ab")
    except OSError:
        return nullcontext(DEVNULL)
