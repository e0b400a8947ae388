"""Discs turning over. It changes only what is painted, so no key ever waits for it."""

from collections.abc import Callable, Mapping

from textual.timer import Timer
from textual.widget import Widget

from core.rules.grid import Point
from tui.widgets.board.cells import Cell

_FRAME_SECONDS = 0.06
#: How much of a disc's width shows in each frame. Negative is its old face.
_WIDTHS = (-0.65, -0.25, 0.25, 0.65)


class FlipAnimation:
    def __init__(self, owner: Widget, repaint: Callable[[], None]) -> None:
        self._owner, self._repaint = owner, repaint
        self._widths_to_come: list[float] = []
        self._timer: Timer | None = None

    def start(self) -> None:
        self.stop()
        self._widths_to_come = list(_WIDTHS)
        self._timer = self._owner.set_interval(_FRAME_SECONDS, self._advance)

    def stop(self) -> None:
        if self._timer:
            self._timer.stop()
        self._widths_to_come, self._timer = [], None

    def apply_to(self, cells: Mapping[Point, Cell]) -> dict[Point, Cell]:
        """Return the cells, with the flipped discs as the present frame has them."""
        shown = dict(cells)
        if self._widths_to_come:
            width = self._widths_to_come[0]
            for point, cell in cells.items():
                if cell.flipped and cell.stone:
                    stone = cell.stone if width > 0 else cell.stone.opponent
                    shown[point] = cell._replace(stone=stone, visible_width=abs(width))
        return shown

    def _advance(self) -> None:
        del self._widths_to_come[:1]
        self._repaint()
        if not self._widths_to_come:
            self.stop()
