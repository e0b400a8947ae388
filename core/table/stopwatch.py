"""The time that the turn in progress has taken."""

import time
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

    def stopped(self) -> "Stopwatch":
        return Stopwatch(self.seconds)
