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
        self._length = len(line.history)
        self._timer: Timer | None = None

    @property
    def shown(self) -> Game:
        return self.line.rewound_to(self._length)

    @property
    def is_playing(self) -> bool:
        return self._timer is not None

    def play(self, line: Game, first: int) -> None:
        """Show a line after `first` of its entries, and then go on to its end."""
        self.line, self._length = line, first
        self._stop()
        if first < len(line.history):
            self._timer = self._owner.set_interval(_MOVE_SECONDS, self._advance)

    def show(self, line: Game) -> None:
        self.play(line, len(line.history))

    def finish(self) -> None:
        self.show(self.line)

    def step(self, by: int) -> None:
        self._stop()
        self._length = min(max(self._length + by, 0), len(self.line.history))

    def _advance(self) -> None:
        self._length += 1
        if self._length == len(self.line.history):
            self._stop()
        self._stepped()

    def _stop(self) -> None:
        if self._timer:
            self._timer.stop()
        self._timer = None
