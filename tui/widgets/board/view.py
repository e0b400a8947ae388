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
from tui.terminal.display_profile import DisplayProfile
from tui.terminal.environment import Depth
from tui.terminal.palette import Role
from tui.widgets.board.canvas import Picture
from tui.widgets.board.cells import Cell, Scale
from tui.widgets.board.surfaces import PAINTERS
from tui.widgets.rows import holds, window


class BoardView(Widget):
    def __init__(
        self,
        rules: Rules,
        cells: Mapping[Point, Cell],
        profile: DisplayProfile,
        *,
        on_choose: Callable[[Point], None] = lambda point: None,
        on_choose_again: Callable[[Point], None] = lambda point: None,
        on_hover: Callable[[Point | None], None] = lambda point: None,
    ) -> None:
        super().__init__()
        self.auto_links = False  # They would repaint on every motion of the mouse.
        self._rules, self._cells, self._profile = rules, cells, profile
        self._on_choose, self._on_hover = on_choose, on_hover
        self._on_choose_again = on_choose_again
        self._clicked: Point | None = None
        self._room = Size(0, 0)
        self._rows, self._columns = range(rules.grid.height), range(rules.grid.width)
        self._scale = PAINTERS[rules.surface].scales[0]

    @property
    def smallest(self) -> Size:
        """The least room that holds the whole board, which then goes without its lower rim."""
        return self._size_at(PAINTERS[self._rules.surface].scales[0]) - Size(0, 1)

    def fits_in(self, room: Size) -> bool:
        return holds(room, self.smallest)

    def size_in(self, room: Size) -> Size:
        size = self._size_at(self._scale_for(room))
        # The lower rim holds nothing, and 20 rows need its place.
        return size - Size(0, int(size.height > room.height))

    def fit(self, room: Size) -> None:
        """Take the largest scale that there is room for."""
        self._room, self._scale = room, self._scale_for(room)
        self._rows, self._columns = range(self._rules.grid.height), range(self._rules.grid.width)
        self.styles.width, self.styles.height = self.size_in(room)
        self.refresh()

    def crop_to(self, room: Size) -> Size:
        """After `fit`: of a board that is still too large, show the part round the last move."""
        grid, size = self._rules.grid, self._size_at(self._scale)
        middle = Point(grid.width // 2, grid.height // 2)
        last = next((point for point, cell in self._cells.items() if cell.last), middle)
        if size.height > room.height:
            self._rows = window(grid.height, room.height - 2, last.row)
        if size.width > room.width:
            most = (room.width - self._rim.x - 1) // self._scale.columns
            self._columns = window(grid.width, most, last.column)
        self.styles.width, self.styles.height = size = self._size_shown
        return size

    def show(self, rules: Rules, cells: Mapping[Point, Cell], profile: DisplayProfile) -> None:
        """Only the lines that differ are painted again."""
        before, self._cells = self._cells, cells
        if profile != self._profile:
            self._profile = profile
            self.refresh()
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

    @property
    def _rim(self) -> Offset:
        """The frame to the left and above, which holds the coordinates if there are any."""
        return Offset(3 if self._rules.grid.row_label(0) else 1, 1)

    def region_of(self, point: Point) -> Region:
        columns, rows = self._scale
        return Region(point.column * columns, point.row * rows, columns, rows).translate(self._rim)

    def point_at(self, offset: Offset) -> Point | None:
        x, y = offset - self._rim
        point = Point(x // self._scale.columns, y // self._scale.rows)
        return point if point in self._rules.grid else None

    def click_at(self, offset: Offset) -> None:
        self._clicked = self.point_at(offset)
        if self._clicked:
            self._on_choose(self._clicked)

    def second_click_at(self, offset: Offset) -> None:
        if self.point_at(offset) and self._clicked:
            self._on_choose_again(self._clicked)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        self._on_hover(self.point_at(event.offset))

    def on_leave(self) -> None:
        self._on_hover(None)

    def render_line(self, y: int) -> Strip:
        grid, scale = self._rules.grid, self._scale
        width, frame = self._size_shown.width, PAINTERS[self._rules.surface].frame
        row, line = divmod(y - self._rim.y, scale.rows)
        if row < 0 and not grid.column_label(0):
            return self._half_rim("▄", width, frame)
        if row < 0:
            labels = "".join(grid.column_label(x).center(scale.columns) for x in self._columns)
            return Strip([Segment((" " * self._rim.x + labels).ljust(width), frame)], width)
        if (row := row + self._rows.start) >= self._rows.stop:
            return self._half_rim("▀", width, frame)
        label = grid.row_label(row) if line == (scale.rows - 1) // 2 else ""
        segments = [Segment(f"{label} ".rjust(self._rim.x), frame)]
        for point in (Point(x, row) for x in self._columns):
            segments += self._picture(point, self._cells[point])[line]
        return Strip([*segments, Segment(" ", frame)], width)

    def _half_rim(self, glyph: str, width: int, frame: Style) -> Strip:
        style = Style(color=frame.bgcolor, bgcolor=Role.BACKGROUND)
        shown = self._profile.depth is not Depth.NONE and not self._profile.ascii_only
        return Strip([Segment((glyph if shown else " ") * width, style)], width)

    def _picture(self, point: Point, cell: Cell) -> Picture:
        paint = PAINTERS[self._rules.surface].paint
        return paint(self._rules.grid, point, cell, self._scale, self._profile)

    def _lines_changed(self, point: Point, before: Cell, after: Cell) -> list[Region]:
        x, top, width, _ = self.region_of(point)
        lines = zip(self._picture(point, before), self._picture(point, after), strict=True)
        return [Region(x, y, width, 1) for y, (old, new) in enumerate(lines, top) if old != new]

    def _scale_for(self, room: Size) -> Scale:
        scales = PAINTERS[self._rules.surface].scales
        fitting = (it for it in scales[::-1] if holds(room, self._size_at(it)))
        return next(fitting, scales[0])

    @property
    def _size_shown(self) -> Size:
        columns, rows = self._scale
        return Size(len(self._columns) * columns + self._rim.x + 1, len(self._rows) * rows + 2)

    def _size_at(self, scale: Scale) -> Size:
        grid = self._rules.grid
        return Size(
            grid.width * scale.columns + self._rim.x + 1, grid.height * scale.rows + self._rim.y + 1
        )
