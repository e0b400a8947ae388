"""Telling a fresh press from the repeats of a held key, and a click from a double click."""

import math

from textual.geometry import Offset

#: The same command key or click within this time counts once.
REPEAT_SECONDS = 0.25
#: Slower than a keyboard's auto-repeat, and faster than a finger.
HELD_SECONDS = 0.1
#: Keyboards wait up to about this long before a held key begins to repeat.
FIRST_REPEAT_SECONDS = 0.75


class Repeats:
    """Remembers the last key or click. A held key stays a repeat, since each renews the time."""

    def __init__(self) -> None:
        self._last_input: str | Offset = ""
        self._last_time = 0.0
        self._last_screen: object = None

    def seconds_since_same_key(self, key: str, time: float) -> float:
        """Note a key, and return how long ago it came before, if nothing has come between."""
        gap = time - self._last_time if key == self._last_input else math.inf
        self._last_input, self._last_time = key, time
        return gap

    def is_double_click(self, at: Offset, screen: object, time: float) -> bool:
        """Note a click, and return whether it is the second of two.

        A hand drifts. More is forgiven on a screen that the first click has only just opened.
        """
        last, gap = self._last_input, time - self._last_time
        columns, rows = (1, 0) if screen is self._last_screen else (2, 1)
        self._last_input, self._last_time, self._last_screen = at, time, screen
        if isinstance(last, str) or gap >= REPEAT_SECONDS:
            return False
        return abs(at.x - last.x) <= columns and abs(at.y - last.y) <= rows
