"""The widget that draws a board, line by line, and finds the point under the mouse."""

from collections.abc import Mapping
from itertools import takewhile

from rich.segment import Segment
from rich.style import Style
from textual.geometry import Offset, Region, Size
from textual.strip import Strip

from core.rules.grid import Point
from core.rules.rules import Rules
from core.rules.symmetry import IDENTITY, Symmetry
from tui.terminal.environment import Depth
from tui.terminal.roles import Role
from tui.terminal.terminal_app import profile_of
from tui.widgets.board.canvas import Picture, style_of
from tui.widgets.board.cells import Cell, Scale
from tui.widgets.board.figures import half_shift
from tui.widgets.board.surfaces import PAINTERS
from tui.widgets.geometry import has_room_for
from tui.widgets.line_widget import LineWidget


class BoardView(LineWidget):
    def __init__(self, rules: Rules, cells: Mapping[Point, Cell]) -> None:
        super().__init__()
        self._rules, self.cells = rules, cells
        #: What takes a point to where it is shown. Its name goes with it.
        self.orientation = IDENTITY
        self._room = Size(0, 0)
        self._rows, self._columns = range(rules.grid.height), range(rules.grid.width)
        self._scale = self._scales[0]

    @property
    def smallest(self) -> Size:
        """The least room that holds the whole board, which then goes without its lower rim."""
        return self._size_at(self._scales[0]) - Size(0, 1)

    def width_near(self, wanted: int, least: int) -> int:
        """Return the width nearest to `wanted` that the board can have, of `least` or more."""
        widths = (self._size_at(scale).width for scale in self._scales)
        return min((width for width in widths if width >= least), key=lambda w: abs(w - wanted))

    def fits_in(self, room: Size) -> bool:
        return has_room_for(room, self.smallest)

    def size_in(self, room: Size) -> Size:
        """Return the size that the board would take in this room."""
        size = self._size_at(self._scale_for(room))
        # The lower rim holds nothing, so it gives way to a larger board.
        return size - Size(0, 1) if size.height > room.height else size

    def fit(self, room: Size) -> None:
        """Take the largest scale that there is room for."""
        self._room, self._scale = room, self._scale_for(room)
        self._rows, self._columns = range(self._rules.grid.height), range(self._rules.grid.width)
        self.styles.width, self.styles.height = self.size_in(room)
        self.refresh()

    def crop_to(self, room: Size) -> Size:
        """After `fit`, cut a board that is still too large to the part round its last move."""
        grid, size = self._rules.grid, self._size_at(self._scale)
        middle = Point(grid.width // 2, grid.height // 2)
        last = next((point for point, cell in self.cells.items() if cell.last), middle)
        if size.height > room.height:
            self._rows = _range_around(last.row, room.height - 2, grid.height)
        if size.width > room.width:
            most = (room.width - self._rim.x - 1) // self._scale.columns
            self._columns = _range_around(last.column, most, grid.width)
        self.styles.width, self.styles.height = self._size_shown
        return self._size_shown

    def show(self, rules: Rules, cells: Mapping[Point, Cell]) -> None:
        """Show these cells. Only the lines that differ are painted again."""
        before, self.cells = self.cells, cells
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

    def orient(self, orientation: Symmetry) -> None:
        if orientation != self.orientation:
            self.orientation = orientation
            self.refresh()

    def region_of(self, point: Point) -> Region:
        (columns, rows), point = self._scale, self.orientation.point(self._rules.grid, point)
        x, y = point.column - self._columns.start, point.row - self._rows.start
        return Region(x * columns, y * rows, columns, rows).translate(self._rim)

    def point_at(self, offset: Offset) -> Point | None:
        x, y = offset - self._rim
        point = Point(x // self._scale.columns, y // self._scale.rows)
        return self._point_shown_at(point) if point in self._rules.grid else None

    def render_line(self, y: int) -> Strip:
        grid, scale, width = self._rules.grid, self._scale, self._size_shown.width
        frame = self._style(*PAINTERS[self._rules.surface].frame)
        row, line = divmod(y - self._rim.y, scale.rows)
        if row < 0 and not grid.column_label(0):
            return self._half_rim("▄", width)
        if row < 0:
            return self._labels_above(frame)
        row += self._rows.start
        if row >= self._rows.stop:
            return self._half_rim("▀", width)
        label = self._labels_at(Point(0, row))[1] if line == (scale.rows - 1) // 2 else ""
        label_style = frame
        if label and profile_of(self).has_figures:  # Off the screen's edge, and level with its row.
            label_style += half_shift(right=self._rules.grid.height > 9, down=scale.rows % 2 == 0)
        segments = [Segment(f"{label} ".rjust(self._rim.x), label_style)]
        for point in (self._point_shown_at(Point(x, row)) for x in self._columns):
            segments += self._picture(point, self.cells[point])[line]
        return Strip([*segments, Segment(" ", frame)], width)

    @property
    def _rim(self) -> Offset:
        """The frame to the left and above, which holds the coordinates if there are any."""
        return Offset(3 if self._rules.grid.row_label(0) else 1, 1)

    def _point_shown_at(self, place: Point) -> Point:
        if self.orientation == IDENTITY:
            return place
        return self.orientation.inverse.point(self._rules.grid, place)

    def _labels_at(self, place: Point) -> tuple[str, str]:
        """Return the coordinates that stand above a place, and to the left of it."""
        grid, point = self._rules.grid, self._point_shown_at(place)
        column, row = grid.column_label(point.column), grid.row_label(point.row)
        return (row, column) if self.orientation.transposes else (column, row)

    def _labels_above(self, style: Style) -> Strip:
        labels = [self._labels_at(Point(x, 0))[0] for x in self._columns]
        if self._scale.columns == 2:  # Numbers of two digits would run together.
            labels = [label if len(label) == 1 or int(label) % 2 else "" for label in labels]
        rim, columns = " " * self._rim.x, self._scale.columns
        if not (profile_of(self).has_figures and columns % 2 == 0):
            text = rim + "".join(label.center(columns) for label in labels)
            return Strip([Segment(text.ljust(self._size_shown.width), style)])
        shifted = style + half_shift(right=True)
        segments = [
            Segment(label.center(columns), shifted if len(label) == 1 else style)
            for label in labels
        ]
        return Strip([Segment(rim, style), *segments, Segment(" ", style)])

    def _style(self, foreground: Role, background: Role) -> Style:
        return style_of(foreground, background, profile_of(self))

    def _half_rim(self, glyph: str, width: int) -> Strip:
        _labels, frame = PAINTERS[self._rules.surface].frame
        if profile_of(self).depth is Depth.NONE or not profile_of(self).has_blocks:
            glyph = " "
        return Strip([Segment(glyph * width, self._style(frame, Role.BACKGROUND))], width)

    def _picture(self, point: Point, cell: Cell) -> Picture:
        grid, paint = self._rules.grid, PAINTERS[self._rules.surface].paint
        if self.orientation != IDENTITY:
            name = "" if grid.column_label(0) else grid.name(point)
            cell, point = cell._replace(name=name), self.orientation.point(grid, point)
        return paint(grid, point, cell, self._scale, profile_of(self))

    def _lines_changed(self, point: Point, before: Cell, after: Cell) -> list[Region]:
        x, top, width, _height = self.region_of(point)
        lines = zip(self._picture(point, before), self._picture(point, after), strict=True)
        return [Region(x, y, width, 1) for y, (old, new) in enumerate(lines, top) if old != new]

    def _scale_for(self, room: Size) -> Scale:
        """Return the largest scale that fits, if need be without the lower rim."""
        room += Size(0, 1)
        fitting = takewhile(lambda scale: has_room_for(room, self._size_at(scale)), self._scales)
        return max(fitting, default=self._scales[0])

    @property
    def _scales(self) -> tuple[Scale, ...]:
        return PAINTERS[self._rules.surface].scales(profile_of(self))

    @property
    def _size_shown(self) -> Size:
        columns, rows = self._scale
        return Size(len(self._columns) * columns + self._rim.x + 1, len(self._rows) * rows + 2)

    def _size_at(self, scale: Scale) -> Size:
        grid = self._rules.grid
        return Size(
            grid.width * scale.columns + self._rim.x + 1, grid.height * scale.rows + self._rim.y + 1
        )


def _range_around(centre: int, length: int, total: int) -> range:
    """Return `length` of the numbers below `total`, with `centre` as near the middle as can be."""
    length = max(length, 1)
    first = min(max(centre - length // 2, 0), max(total - length, 0))
    return range(first, min(first + length, total))
