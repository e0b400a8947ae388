"""Announcing a forced pass for a moment."""

import asyncio
from collections.abc import Callable

from core.game.game import Game
from core.rules.position import Colour


class PassNotice:
    """Says who has just had to pass. A pass that an undo leads back to is not announced again.

    `known_entries` of the game's history are no news. `ended` is called when the time is up.
    """

    def __init__(self, known_entries: int, ended: Callable[[], None]) -> None:
        self._known_entries, self._ended = known_entries, ended
        self._timer: asyncio.TimerHandle | None = None
        self.passed: Colour | None = None

    @property
    def seconds_left(self) -> float:
        if not self._timer:
            return 0.0
        return max(self._timer.when() - asyncio.get_running_loop().time(), 0.0)

    def follow(self, game: Game, seconds: float) -> None:
        """End any notice, and begin one of so many seconds if the game has gone on to a pass."""
        self.cancel()
        if len(game.history) > self._known_entries:
            self.passed = game.forced_to_pass
        self._known_entries = len(game.history)
        if self.passed:
            self._timer = asyncio.get_running_loop().call_later(seconds, self._end)

    def cancel(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = self.passed = None

    def _end(self) -> None:
        self.cancel()
        self._ended()
