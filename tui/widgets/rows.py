"""The base of the text widgets: rows of styled spans, any of which may be clicked."""

import textwrap
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Self

from rich.cells import cell_len, set_cell_size
from rich.segment import Segment
from rich.style import Style
from textual.geometry import Offset, Region, Size
from textual.strip import Strip
from textual.widget import Widget

from core.files.text import printable
from tui.terminal import palette


@dataclass(frozen=True)
class Span:
    """Text that is shown as it is. Nothing in it is read as markup."""

    text: str
    style: Style = palette.PLAIN
    on_click: Callable[[], object] | None = None


Row = Sequence[Span]


def fitted(text: str, width: int) -> str:
    """Padded to the width, or cut to it with an ellipsis."""
    if cell_len(text) <= width or width < 1:
        return set_cell_size(text, max(width, 0))
    return set_cell_size(text, width - 1) + "…"


def wrapped(text: str, width: int, style: Style) -> list[Row]:
    """`textwrap` counts characters, so a wide one is given a filler for its second column."""
    text = printable(text)
    lines = text if text.isascii() else "".join(it + "\0" * (cell_len(it) == 2) for it in text)
    return [
        [Span(part.replace("\0", ""), style)]
        for line in lines.splitlines()
        for part in textwrap.wrap(line, max(width, 1), break_on_hyphens=False) or [""]
    ]


def spread(left: Row, right: Row, width: int) -> Row:
    """Two runs of spans, pushed to either end of a row."""
    gap = width - sum(cell_len(span.text) for span in (*left, *right))
    return [*left, Span(" " * max(gap, 1)), *right]


def restyled(row: Row, style: Style, on_click: Callable[[], object] | None = None) -> Row:
    return [Span(it.text, it.style + style, on_click or it.on_click) for it in row]


def holds(room: Size, size: Size) -> bool:
    return size.width <= room.width and size.height <= room.height


def window(total: int, room: int, chosen: int) -> range:
    """The part of a list to show, so that the chosen item is in it."""
    room = max(room, 1)
    first = min(max(chosen - room // 2, 0), max(total - room, 0))
    return range(first, min(first + room, total))


class Rows(Widget):
    """Shows what `draw` gives. Call `redraw` when that may have changed."""

    def __init__(self, id: str | None = None) -> None:
        self._strips: dict[tuple[Region, Size], list[Strip]] = {}
        super().__init__(id=id)
        self.auto_links = False  # They would repaint on every motion of the mouse.
        self._shown: Sequence[Row] = ()
        self._drawn_for: Size | None = None
        self._height_wanted = 0

    def draw(self, width: int, height: int) -> Sequence[Row]:
        raise NotImplementedError

    def redraw(self) -> None:
        if not self.is_mounted:
            return
        before, self._drawn_for = self._shown, None
        if not self.display:
            self._strips.clear()
            return
        if self.styles.height and self.styles.height.is_auto:
            wanted = self._height_wanted
            if wanted != self.get_content_height(self.size, self.size, self.size.width):
                self.refresh(layout=True)
        after = self._rows()
        width, height = self.size
        if changed := [y for y in range(height) if _looks(before, y) != _looks(after, y)]:
            self.refresh(*(Region(0, y, width, 1) for y in changed))

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        self._height_wanted = len(self.draw(width, 1000))
        return self._height_wanted

    def refresh(self, *regions: Region, **what: bool) -> Self:
        self._strips.clear()
        return super().refresh(*regions, **what)

    def render_lines(self, crop: Region) -> list[Strip]:
        """Every frame asks all widgets near a change, and Textual's own cache is slow to answer."""
        if (key := (crop, self.outer_size)) not in self._strips:
            self._strips[key] = super().render_lines(crop)
        return self._strips[key]

    def render_line(self, y: int) -> Strip:
        base = self.rich_style
        segments = [Segment(text, base + style) for text, style in _looks(self._rows(), y)]
        return Strip(segments).adjust_cell_length(self.size.width, base)

    def click_at(self, offset: Offset) -> None:
        x = offset.x
        for span in self._shown[offset.y] if 0 <= offset.y < len(self._shown) else ():
            if 0 <= x < cell_len(span.text) and span.on_click:
                span.on_click()
                return
            x -= cell_len(span.text)

    def _rows(self) -> Sequence[Row]:
        if self._drawn_for != (size := self.size):
            self._drawn_for, self._shown = size, self.draw(*size)
        return self._shown


class Sketch(Rows):
    """Rows that a function draws, for what has no state of its own."""

    def __init__(self, draw: Callable[[int, int], Sequence[Row]], id: str | None = None) -> None:
        super().__init__(id)
        self._draw = draw

    def draw(self, width: int, height: int) -> Sequence[Row]:
        return self._draw(width, height)


def _looks(rows: Sequence[Row], y: int) -> list[tuple[str, Style]]:
    return [(span.text, span.style) for span in rows[y]] if y < len(rows) else []
