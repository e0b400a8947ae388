"""Telling a fresh press from the echo of a held key or a double click."""

import math
from collections.abc import Hashable
from dataclasses import dataclass

REPEAT_SECONDS = 0.25
HELD_SECONDS = 0.1  # Slower than a keyboard's auto-repeat, and faster than a finger.


@dataclass(frozen=True)
class Press:
    key: str
    #: What the key types, if anything.
    character: str = ""
    #: Seconds since the same key, if no other has come between.
    gap: float = math.inf

    @property
    def repeated(self) -> bool:
        return self.gap < REPEAT_SECONDS

    @property
    def held(self) -> bool:
        return self.gap < HELD_SECONDS


class Repeats:
    """Each repeat counts from the one before, so a key stays a repeat for as long as it is held."""

    def __init__(self) -> None:
        self._last: Hashable = None
        self._when = 0.0

    def gap_before(self, what: Hashable, when: float) -> float:
        gap = when - self._when if what == self._last else math.inf
        self._last, self._when = what, when
        return gap
