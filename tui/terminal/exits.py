"""Ending at once on a signal or a hang-up, with the terminal left usable.

Textual handles neither, and its event loop freezes while nobody reads the terminal. Nor will a
Python handler do: one whose signal comes just as the loop goes to sleep does not run until the
next key. So a thread waits for the signal. Every move is on disk already, and the worker ends
with its input.
"""

import os
import signal
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import NoReturn

_SIGNALS = ("SIGHUP", "SIGTERM", "SIGINT", "SIGQUIT")
_GRACE_SECONDS = 0.5  # For a stalled terminal to take the last bytes.
RESET_TERMINAL = (
    "\x1b[?2026l\x1b[?2048l\x1b[?2004l\x1b[?1004l"  # Batched output, and reports of all kinds.
    "\x1b[?1000l\x1b[?1003l\x1b[?1015l\x1b[?1006l\x1b[?1016l"  # The mouse.
    "\x1b[<u\x1b[m\x1b[?7h\x1b[?1049l\x1b[?25h"  # Keys, colours, wrap, main screen, cursor.
)


def exit_on_signals(unsaved_games_message: Callable[[], str]) -> None:
    """Start the thread that waits for a signal. Call this before the app takes the terminal."""
    if sys.platform == "win32":
        return
    import termios

    modes = termios.tcgetattr(0)
    numbers = [getattr(signal, name) for name in _SIGNALS]
    read_end, write_end = os.pipe()

    def wait_and_leave() -> NoReturn:
        while (number := os.read(read_end, 1)[0]) not in numbers:
            pass
        status = 128 + number
        threading.Timer(_GRACE_SECONDS, os._exit, [status]).start()
        with suppress(termios.error):
            termios.tcsetattr(0, termios.TCSANOW, modes)
            termios.tcflush(0, termios.TCIFLUSH)
        with suppress(OSError):
            # Frames that are still queued must not land on the shell's screen.
            terminal = os.dup(2)
            os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
            os.write(terminal, (RESET_TERMINAL + unsaved_games_message()).encode(errors="replace"))
        os._exit(status)

    os.set_blocking(write_end, False)
    signal.set_wakeup_fd(write_end)
    threading.Thread(target=wait_and_leave, daemon=True).start()
    for number in numbers:
        signal.signal(number, lambda number, frame: None)
