"""Which part of a long list is in view."""

from collections.abc import Callable

from tui.widgets.rows import window


class Scroll:
    """It moves when asked, or to bring a new choice into view, but never under a click."""

    def __init__(self, redraw: Callable[[], None]) -> None:
        self._redraw = redraw
        self._first = 0
        self._shape: tuple[int, int] | None = None
        self._chosen = 0

    def shown(self, total: int, room: int, chosen: int) -> range:
        room = max(room, 1)
        if (total, room) != self._shape:
            self._first = window(total, room, chosen).start
        elif chosen != self._chosen:
            self._first = max(min(self._first, chosen), chosen - room + 1)
        self._shape, self._chosen = (total, room), chosen
        self._first = max(min(self._first, total - room), 0)
        return range(self._first, min(self._first + room, total))

    def move(self, rows: int) -> None:
        self._first += rows
        self._redraw()
