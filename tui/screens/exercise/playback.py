"""Shows a line of play one move after another. No key ever waits for it."""

from collections.abc import Callable

from textual.timer import Timer
from textual.widget import Widget

from core.game.game import Game

_MOVE_SECONDS = 0.6


class Playback:
    """Has a `line`, and the part of it that is `shown`. Its timer calls `stepped`."""

    def __init__(self, owner: Widget, line: Game, stepped: Callable[[], None]) -> None:
        self._owner, self._stepped = owner, stepped
        self.line = line
        self._length = self._target = len(line.history)
        self._timer: Timer | None = None

    @property
    def shown(self) -> Game:
        return self.line.rewound_to(self._length)

    @property
    def is_playing(self) -> bool:
        return self._length < self._target

    def play(self, line: Game, first: int, last: int) -> None:
        """Show a line after `first` of its entries, and then go on until `last` are shown."""
        self.line, self._length, self._target = line, first, min(last, len(line.history))
        self._stop()
        if self.is_playing:
            self._timer = self._owner.set_interval(_MOVE_SECONDS, self._advance)

    def show(self, line: Game) -> None:
        self.play(line, len(line.history), len(line.history))

    def finish(self) -> None:
        """Show at once what the timer would still have added."""
        self.play(self.line, self._target, self._target)

    def step(self, by: int) -> None:
        length = min(max(self._length + by, 0), len(self.line.history))
        self.play(self.line, length, length)

    def _advance(self) -> None:
        self._length += 1
        if not self.is_playing:
            self._stop()
        self._stepped()

    def _stop(self) -> None:
        if self._timer:
            self._timer.stop()
        self._timer = None
