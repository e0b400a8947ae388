"""The time that the turn in progress has taken."""

import asyncio
import math
import time
from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class Stopwatch:
    """A value that goes on counting, so a front end can show a clock without being told."""

    counted: float = 0.0
    running_since: float | None = None

    @property
    def seconds(self) -> float:
        since = self.running_since
        return self.counted + (0.0 if since is None else time.monotonic() - since)

    def started(self) -> "Stopwatch":
        return Stopwatch(self.seconds, time.monotonic())


class TurnClock:
    """The stopwatch of the turn in progress, and an alarm for when its time has run out."""

    def __init__(self, seconds: float, on_flag: Callable[[], None]) -> None:
        self.stopwatch = Stopwatch(seconds)
        self.seconds_at_last_key = seconds
        self._on_flag = on_flag
        self._alarm: asyncio.TimerHandle | None = None

    @property
    def is_running_out(self) -> bool:
        return self._alarm is not None

    def start(self, allowed: float) -> None:
        self.stop()
        self.stopwatch = self.stopwatch.started()
        if allowed < math.inf:
            left = allowed - self.stopwatch.seconds
            self._alarm = asyncio.get_running_loop().call_later(left, self._on_flag)

    def stop(self, at: float | None = None) -> None:
        if self._alarm:
            self._alarm.cancel()
        self._alarm = None
        self.stopwatch = Stopwatch(self.stopwatch.seconds if at is None else at)

    def reset(self) -> None:
        self.stop(at=0.0)
        self.note_key()

    def note_key(self) -> None:
        self.seconds_at_last_key = self.stopwatch.seconds
