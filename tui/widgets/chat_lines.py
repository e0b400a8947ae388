"""The latest lines of a chat, with the newest at the bottom.

It is no scrolling container, since each line added to one has the whole screen laid out again.
"""

from collections.abc import Sequence

from textual import events
from textual.content import Content
from textual.widget import Widget

from core.hall.chat.line import ChatLine
from tui.widgets.text import plain
from tui.wording.chat import word_line, word_speaker


class ChatLines(Widget):
    def __init__(self) -> None:
        super().__init__()
        self.auto_links = False
        self._said: Sequence[ChatLine] = ()
        #: How many rows the user has scrolled back.
        self._rows_back = 0

    def show(self, lines: Sequence[ChatLine]) -> None:
        """Show these lines. Someone who has scrolled back keeps their place."""
        last, self._said = self._said[-1] if self._said else None, lines
        if self._rows_back and last in lines:
            added = lines[lines.index(last) + 1 :]
            self.look_back(sum(len(_rows_of(line, self.size.width)) for line in added))
        else:
            self.show_newest()

    def show_newest(self) -> None:
        self._rows_back = 0
        self.refresh()

    def look_back(self, rows: int) -> None:
        """Scroll towards earlier lines, or with a negative number towards later ones."""
        wanted, height = max(self._rows_back + rows, 0), self.size.height
        self._rows_back = max(len(self._last_rows(wanted + height)) - height, 0)
        self.refresh()

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        event.stop()
        self.look_back(1)

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        event.stop()
        self.look_back(-1)

    def render(self) -> Content:
        height = self.size.height
        rows = self._last_rows(self._rows_back + height)[:height]
        return Content("\n").join([*[Content()] * (height - len(rows)), *rows])

    def _last_rows(self, count: int) -> list[Content]:
        rows: list[Content] = []
        for line in reversed(self._said):
            if len(rows) >= count:
                break
            rows[:0] = _rows_of(line, self.size.width)
        return rows[len(rows) - min(count, len(rows)) :]


def _rows_of(line: ChatLine, width: int) -> list[Content]:
    """Wrap a line. Its further rows are indented, so that none passes for another's line."""
    style = "bold" if line.name else "bold $accent"
    text = plain(word_line(line)).stylize(style, 0, len(word_speaker(line)))
    first, *others = text.wrap(max(width - 2, 1))
    return [first.rstrip(), *(plain("  ") + row.rstrip() for row in others)]
