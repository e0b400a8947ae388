"""The table of games and studies.

Textual's `DataTable` holds every row that its scroll bar counts, and needs seconds to take ten
thousand. This table asks the `Listing` for just the rows that are in view.
"""

from dataclasses import dataclass
from typing import ClassVar

from rich.segment import Segment
from textual import events
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.geometry import Size, clamp
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.strip import Strip

from core.storage.database.query import Column
from tui.screens.library.columns import ColumnLayout
from tui.screens.library.selection import LibrarySelection
from tui.terminal.terminal_app import DOUBLE_CLICKS
from tui.widgets.text import fitted, plain

_FOCUSED, _BLURRED = "bold $on-bright on $highlight", "$text on $selected"


class GameTable(ScrollView, can_focus=True, inherit_bindings=False):
    """Its first line is the header. The chosen row is always in view."""

    DEFAULT_CLASSES = DOUBLE_CLICKS
    DEFAULT_CSS = """
    GameTable {
        height: 1fr;
        overflow-x: hidden;
        background: $surface;
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "step(-1)", show=False),
        Binding("down", "step(1)", show=False),
        Binding("pageup", "turn_page(-1)", show=False),
        Binding("pagedown", "turn_page(1)", show=False),
        Binding("home", "first", show=False),
        Binding("end", "last", show=False),
    ]

    class Chosen(Message):
        """Posted when the user has chosen another row."""

    class Opened(Message):
        """Posted for a click on the row that is chosen already."""

    @dataclass
    class HeaderClicked(Message):
        column: Column

    def __init__(self, selection: LibrarySelection) -> None:
        super().__init__()
        self.auto_links = False
        self._selection = selection
        #: What is shown, which follows the selection at each `show`.
        self._listing, self._index = selection.listing, selection.index
        self._layout: ColumnLayout | None = None

    @property
    def columns(self) -> ColumnLayout:
        width = self.scrollable_content_region.width
        if not self._layout or self._layout.width != width:
            self._layout = ColumnLayout(self._listing, width, self._selection.has_many_games)
        return self._layout

    def show(self) -> None:
        """Follow the selection. Among other rows, the chosen one keeps its line where it can."""
        listing, index, top = self._selection.listing, self._selection.index, self.scroll_offset.y
        if listing is not self._listing:
            top += index - self._index
            self._listing = listing
            self.reword()
        elif index != self._index:
            self.refresh_line(self._index + 1)
            self.refresh_line(index + 1)
        self._index = index
        self.virtual_size = Size(0, len(listing) + 1)
        # The layout adds a scroll bar a frame late. Rows that overfill the window surely need one.
        if len(listing) >= self.app.size.height:
            self.show_vertical_scrollbar = True
        self._scroll_to_line(top)

    def reword(self) -> None:
        self._layout = None
        self.refresh()

    def render_line(self, y: int) -> Strip:
        index, width = self.scroll_offset.y + y - 1, self.columns.width
        summary = self._listing.at(index) if y else None
        if y == 0:
            line = self.columns.header().stylize_before("on $panel")
        elif not summary:
            line = Content()
        elif index == self._index:
            # Coloured parts of the row might not be legible on the highlight.
            text = "▸" + self.columns.row(summary).plain[1:]
            line = plain(text, _FOCUSED if self.has_focus else _BLURRED)
        else:
            line = self.columns.row(summary)
        # `Visual.to_strips` would also wrap the line and prepare a selection, in twice the time.
        parse_style = self.app.stylesheet.parse_style
        spans = fitted(line, width).render(self.visual_style, end="", parse_style=parse_style)
        return Strip([Segment(text, style.rich_style) for text, style in spans], width)

    def on_resize(self) -> None:
        self._scroll_to_line(self.scroll_offset.y)

    def on_click(self, event: events.Click) -> None:
        index = self.scroll_offset.y + event.y - 1
        if event.y == 0:
            column = self.columns.column_at(event.x)
            if column:
                self.post_message(self.HeaderClicked(column))
        elif index == self._index:
            self.post_message(self.Opened())
        elif index < len(self._listing):
            self._choose(index)

    def watch_scroll_y(self, old_value: float, new_value: float) -> None:
        """Take the choice along with the wheel and the scroll bar."""
        super().watch_scroll_y(old_value, new_value)
        top = round(new_value)
        self._choose(clamp(self._index, top, top + self._rows_in_view - 1))

    def action_step(self, by: int) -> None:
        self._choose(self._index + by)

    def action_turn_page(self, by: int) -> None:
        rows = by * self._rows_in_view
        top = self.scroll_offset.y + rows
        self._choose(self._index + rows)
        self._scroll_to_line(top)

    def action_first(self) -> None:
        self._choose(0)

    def action_last(self) -> None:
        self._choose(len(self._listing) - 1)

    @property
    def _rows_in_view(self) -> int:
        return max(self.size.height - 1, 1)

    def _choose(self, index: int) -> None:
        index = max(min(index, len(self._listing) - 1), 0)
        if index != self._index:
            self._selection.index = index
            self.show()
            self.post_message(self.Chosen())

    def _scroll_to_line(self, top: int) -> None:
        """Scroll until this row is the first, or as near to that as shows the chosen one."""
        top = clamp(top, self._index - self._rows_in_view + 1, self._index)
        if self.size.height:
            self.scroll_to(y=top, animate=False, force=True)
