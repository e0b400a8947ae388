"""A page with a board, and a panel beside or under it."""

from textual.geometry import Size

from tui.screens.board.layout import layout_for, sizes_needed
from tui.screens.page import Page
from tui.widgets.board.view import BoardView


class BoardPage(Page):
    """Its `#body` holds the `_board` and a `#panel`, which ends in the `side_message`."""

    _board: BoardView

    def sizes_needed(self) -> list[Size]:
        return sizes_needed(self._board.smallest)

    def arrange_for(self, size: Size) -> None:
        layout = layout_for(size, self._board.smallest, self._board.size_in)
        self._board.fit(layout.room)
        indent = (layout.panel.width - self._board.size_in(layout.room).width) // 2
        self._board.styles.margin = (0, 0, 0, max(indent, 0) * layout.stacked)
        self.set_class(layout.stacked, "stacked")
        self.set_class(layout.compact, "compact")
        self.put_message_aside(layout.message_aside)
        self.query_one("#body").styles.padding = (int(layout.spare_rows >= 1), 0, 0, 0)
        # Its height is fixed, so that a message never moves the board from under the mouse.
        self.query_one("Page > MessageLine").styles.height = 3 if layout.spare_rows >= 2 else 2
        panel = self.query_one("#panel").styles
        panel.width, panel.height = layout.panel
        self.redraw()
