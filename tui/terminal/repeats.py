"""Telling a fresh press from the echo of a held key or a double click."""

import math
from dataclasses import dataclass

from textual.geometry import Offset

REPEAT_SECONDS = 0.25
HELD_SECONDS = 0.1  # Slower than a keyboard's auto-repeat, and faster than a finger.
#: Keyboards wait up to about this long before a held key begins to repeat.
FIRST_REPEAT_SECONDS = 0.75
_STEERING = ("up", "down", "left", "right", "tab", "shift+tab", "pageup", "pagedown", "backspace")


@dataclass(frozen=True)
class Press:
    key: str
    #: What the key types, or for the key `paste` the whole text.
    text: str = ""
    #: Seconds since the same key, if no other has come between.
    gap: float = math.inf

    def means(self, key: str) -> bool:
        """Whether it is this key of a command. A sign goes by what it types."""
        return bool(key) and self.key != "paste" and key in (self.key.lower(), self.text)

    @property
    def repeated(self) -> bool:
        return self.gap < REPEAT_SECONDS

    @property
    def held(self) -> bool:
        return self.gap < HELD_SECONDS

    @property
    def steers(self) -> bool:
        return self.key in _STEERING

    @property
    def may_be_first_repeat(self) -> bool:
        """Only what follows can tell: a repeat has another close behind it."""
        return REPEAT_SECONDS <= self.gap < FIRST_REPEAT_SECONDS


class Repeats:
    """Each repeat counts from the one before, so a key stays a repeat for as long as it is held."""

    def __init__(self) -> None:
        self._last: str | Offset = ""
        self._when = 0.0
        self._clicked_on: object = None

    def gap_before(self, key: str, when: float) -> float:
        gap = when - self._when if key == self._last else math.inf
        self._last, self._when = key, when
        return gap

    def is_double_click(self, at: Offset, screen: object, when: float) -> bool:
        """A hand drifts. More is forgiven on a screen that the first click has only just opened."""
        last, gap = self._last, when - self._when
        columns, rows = (1, 0) if screen is self._clicked_on else (2, 1)
        self._last, self._when, self._clicked_on = at, when, screen
        if isinstance(last, str) or gap >= REPEAT_SECONDS:
            return False
        return abs(at.x - last.x) <= columns and abs(at.y - last.y) <= rows
