"""The widget that draws a board, and finds the point under the mouse."""

from collections.abc import Callable, Mapping

from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.geometry import Offset, Region, Size
from textual.strip import Strip
from textual.widget import Widget

from core.rules.grid import Point
from core.rules.rules import Rules
from tui.terminal import palette
from tui.widgets.board.canvas import Picture
from tui.widgets.board.cells import Cell, Scale
from tui.widgets.board.surfaces import PAINTERS

_RIM = Offset(3, 1)  # The frame, which holds the coordinates.
_FRAME = Style(color=palette.MUTED, bgcolor=palette.FRAME)
_OUTER_RIM = Style(color=palette.FRAME, bgcolor=palette.BACKGROUND)


class BoardView(Widget):
    def __init__(
        self,
        rules: Rules,
        cells: Mapping[Point, Cell],
        *,
        ascii_only: bool,
        on_choose: Callable[[Point], None] = lambda point: None,
        on_hover: Callable[[Point | None], None] = lambda point: None,
    ) -> None:
        super().__init__()
        self.auto_links = False  # They would repaint on every motion of the mouse.
        self._rules, self._cells, self._ascii_only = rules, cells, ascii_only
        self._on_choose, self._on_hover = on_choose, on_hover
        self._room = Size(0, 0)
        self._scale = PAINTERS[rules.surface].scales[0]

    def fit(self, room: Size) -> Size:
        """Take the largest scale that there is room for, and give the size that this needs."""
        self._room = room
        scales = PAINTERS[self._rules.surface].scales
        fitting = [scale for scale in scales if self._fits(scale, room)]
        self._scale = fitting[-1] if fitting else scales[0]
        self.styles.width, self.styles.height = size = self._size_at(self._scale)
        self.refresh()
        return size

    def show(self, rules: Rules, cells: Mapping[Point, Cell]) -> None:
        """Only the lines that differ are painted again."""
        before, self._cells = self._cells, cells
        if rules != self._rules:
            self._rules = rules
            self.fit(self._room)
            return
        changed = [
            line
            for point, cell in cells.items()
            if cell != before[point]
            for line in self._lines_changed(point, before[point], cell)
        ]
        if changed:
            self.refresh(*changed)

    def region_of(self, point: Point) -> Region:
        columns, rows = self._scale
        return Region(point.column * columns, point.row * rows, columns, rows).translate(_RIM)

    def point_at(self, offset: Offset) -> Point | None:
        x, y = offset - _RIM
        point = Point(x // self._scale.columns, y // self._scale.rows)
        return point if point in self._rules.grid else None

    def click_at(self, offset: Offset) -> None:
        if point := self.point_at(offset):
            self._on_choose(point)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        self._on_hover(self.point_at(event.offset))

    def on_leave(self) -> None:
        self._on_hover(None)

    def render_line(self, y: int) -> Strip:
        grid, scale = self._rules.grid, self._scale
        width = self._size_at(scale).width
        row, line = divmod(y - _RIM.y, scale.rows)
        if row < 0:
            labels = "".join(grid.column_label(x).center(scale.columns) for x in range(grid.width))
            return Strip([Segment((" " * _RIM.x + labels).ljust(width), _FRAME)], width)
        if row >= grid.height:
            rim = " " if self._ascii_only else "▀"
            return Strip([Segment(rim * width, _OUTER_RIM)], width)
        label = grid.row_label(row) if line == (scale.rows - 1) // 2 else ""
        segments = [Segment(f"{label:>2} ", _FRAME)]
        for point in grid.points[row * grid.width : (row + 1) * grid.width]:
            segments += self._picture(point, self._cells[point])[line]
        return Strip([*segments, Segment(" ", _FRAME)], width)

    def _picture(self, point: Point, cell: Cell) -> Picture:
        paint = PAINTERS[self._rules.surface].paint
        return paint(self._rules.grid, point, cell, self._scale, self._ascii_only)

    def _lines_changed(self, point: Point, before: Cell, after: Cell) -> list[Region]:
        x, top, width, _ = self.region_of(point)
        lines = zip(self._picture(point, before), self._picture(point, after), strict=True)
        return [Region(x, y, width, 1) for y, (old, new) in enumerate(lines, top) if old != new]

    def _fits(self, scale: Scale, room: Size) -> bool:
        width, height = self._size_at(scale)
        return width <= room.width and height <= room.height

    def _size_at(self, scale: Scale) -> Size:
        grid = self._rules.grid
        return Size(grid.width * scale.columns + _RIM.x + 1, grid.height * scale.rows + _RIM.y + 1)
