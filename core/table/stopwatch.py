"""The time that the turn in progress has taken."""

import asyncio
import math
import time
from collections.abc import Callable
from dataclasses import dataclass

from core.game.game import Game
from core.game.setup import Seat

_TICK_SECONDS = 1.0
FROZEN_SECONDS = 3.0


@dataclass(frozen=True)
class Stopwatch:
    """A value that goes on counting, so a front end can show a clock without being told."""

    counted: float = 0.0
    running_since: float | None = None

    @property
    def seconds(self) -> float:
        if self.running_since is None:
            return self.counted
        return self.counted + (time.monotonic() - self.running_since)

    def time_left(self, game: Game, seat: Seat) -> float:
        """Return a seat's seconds at this moment, in the game whose turn is being timed."""
        seconds = game.time_left(seat)
        if seat is game.seat_to_move and not game.outcome:
            seconds -= self.seconds
        return max(seconds, 0.0)


class TurnClock:
    """The stopwatch of the turn in progress, with an alarm for when its time has run out.

    With time to run out, it ticks each second. A long gap means that the process was stopped or
    its terminal stalled, and such time is not counted.
    """

    def __init__(
        self, seconds: float, on_tick: Callable[[], None], on_flag: Callable[[], None]
    ) -> None:
        self.seconds_at_last_key = seconds
        self._stopwatch, self._notify_tick, self._on_flag = Stopwatch(seconds), on_tick, on_flag
        self._tick: asyncio.TimerHandle | None = None

    @property
    def stopwatch(self) -> Stopwatch:
        """The turn's stopwatch, without any time for which the process was frozen."""
        counted, since = self._stopwatch.counted, self._stopwatch.running_since
        if self._tick and since is not None and time.monotonic() - since > FROZEN_SECONDS:
            self._stopwatch = Stopwatch(counted, time.monotonic())
        return self._stopwatch

    @property
    def is_running(self) -> bool:
        return self._stopwatch.running_since is not None

    @property
    def is_running_out(self) -> bool:
        """Whether it is running, in a game with a clock."""
        return self._tick is not None

    def start(self, allowed: float) -> None:
        """Go on counting, until the turn has taken `allowed` seconds in all."""
        self.stop()
        self._stopwatch = Stopwatch(self._stopwatch.counted, time.monotonic())
        if allowed < math.inf:
            wait = min(allowed - self._stopwatch.counted, _TICK_SECONDS)
            self._tick = asyncio.get_running_loop().call_later(wait, self._on_tick, allowed)

    def stop(self, at: float | None = None) -> None:
        """Stop counting, and set the stopwatch to `at` if that is given."""
        self._stopwatch = Stopwatch(self.stopwatch.seconds if at is None else at)
        if self._tick:
            self._tick.cancel()
        self._tick = None

    def reset(self) -> None:
        self.stop(at=0.0)
        self.note_key()

    def note_key(self) -> None:
        self.seconds_at_last_key = self.stopwatch.seconds

    def _on_tick(self, allowed: float) -> None:
        if self.stopwatch.seconds >= allowed:
            self._on_flag()
        else:
            self.start(allowed)
            self._notify_tick()
