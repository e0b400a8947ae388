"""The base of the screens that have a board, and a panel beside or under it."""

from rich.cells import cell_len
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.geometry import Offset, Size

from core.rules.grid import Point
from tui.i18n import _
from tui.screens.base import BaseScreen
from tui.screens.board_layout import (
    FEWEST_PHONE_COLUMNS,
    USUAL_PHONE_COLUMNS,
    layout_for,
    sizes_needed,
    with_large_panel,
)
from tui.terminal.terminal_app import DOUBLE_CLICKS
from tui.widgets.board.playable import PlayableBoard
from tui.widgets.message_line import MessageLine
from tui.widgets.text import TextLabel
from tui.wording.status_message import StatusMessage, Tone

#: A point of fewer CSS pixels than this is too small for a finger to be sure of.
_FINGER_PIXELS = 38


class BoardAndPanelScreen(BaseScreen, inherit_bindings=False):
    """The board keeps the focus, so Tab is the board's key here."""

    AUTO_FOCUS = "PlayableBoard"
    #: Whether the panel takes all the room that the board leaves.
    HAS_LARGE_PANEL = False
    DEFAULT_CSS = """
    BoardAndPanelScreen {
        /* Invisible containers are not painted. Their children are made visible again. */
        #body, #panel { visibility: hidden; }
        PlayableBoard, #panel > * { visibility: visible; }
        #body { align: center middle; }
        #panel { margin-left: 2; }
        #panel > MessageLine { height: 4; padding: 1 0 0 0; }
        #typed { height: 1; background: $panel; }
        &.stacked #body { layout: vertical; }
        &.stacked #panel { margin: 0; }
        &.compact MoveList { display: none; }
        &.spaced.compact #panel ButtonRow { grid-gutter: 0 1; }
        &.touch #panel #typed { display: none; }
        &.touch.stacked #panel {
            & > #headline, #detail, #remark, #explanation { padding: 0 1; }
            ButtonRow { padding-left: 1; }
        }
    }
    """

    def __init__(self, board: PlayableBoard, status: StatusMessage | None) -> None:
        super().__init__(status)
        self.board, self.panel_width, self.panel_height = board, 0, 0
        self._message_below = self.message_line
        #: For when the board needs the rows of the other.
        self._message_in_panel = MessageLine(self.preferences.key_of("message"))

    @property
    def cursor_screen_offset(self) -> Offset | None:
        """Where the next character of a typed move appears, as for an `Input`."""
        field = self.query_one_optional("#typed", TextLabel)
        if not field:
            return None
        gap = 0 if self.board.move_input.text else 1
        return field.region.offset + Offset(cell_len(str(field.content).rstrip()) + gap, 0)

    @property
    def phone_columns(self) -> int:
        """The columns with which the board is as wide as an upright phone."""
        width = self.board.width_near(USUAL_PHONE_COLUMNS, FEWEST_PHONE_COLUMNS)
        # The page leaves room for a square board, which a tall one has to fit into.
        return max(width, 2 * self.board.smallest.height)

    def needs_aiming(self, point: Point) -> bool:
        """Return whether a tap would play this point, and may have been meant for its neighbour."""
        column_pixels = self.app.page.touch_column_pixels if self.app.page else 0
        is_small = 0 < column_pixels * self.board.region_of(point).width < _FINGER_PIXELS
        return is_small and point in self.board.position.legal_points

    def aims_at(self, point: Point, *, must_confirm: bool) -> bool:
        """Put the cursor on a clicked point if it takes a second click, and return whether so."""
        is_aiming = must_confirm and self.board.move_input.cursor != point
        # A double click is one action, unless a second click is what has been asked for.
        self.board.set_class(is_aiming, DOUBLE_CLICKS, update=False)
        self.board.aim_at(point, visible=is_aiming)
        if is_aiming:
            self.say(StatusMessage(_("Click there again to play it."), Tone.PLAIN))
        return is_aiming

    def compose_panel(self) -> ComposeResult:
        raise NotImplementedError

    def compose_body(self) -> ComposeResult:
        with Horizontal(id="body"):
            yield self.board
            with Vertical(id="panel"):
                yield from self.compose_panel()
                yield self._message_in_panel

    def sizes_needed(self) -> list[Size]:
        return sizes_needed(self.board.smallest)

    def fit_to(self, window: Size) -> None:
        layout = layout_for(window, self.board.smallest, self.board.size_in)
        if self.HAS_LARGE_PANEL:
            layout = with_large_panel(layout, window, self.board.size_in(layout.room))
        self.board.fit(layout.room)
        indent = (layout.panel.width - self.board.size_in(layout.room).width) // 2
        self.board.styles.margin = (0, 0, 0, max(indent, 0) if layout.stacked else 0)
        self.set_class(layout.stacked, "stacked")
        self.set_class(layout.compact, "compact")
        self._message_in_panel.display = layout.message_aside
        self._message_below.display = not layout.message_aside
        self.message_line = self._message_in_panel if layout.message_aside else self._message_below
        # Its height is fixed, so that a message never moves the board from under the mouse.
        self._message_below.styles.height = 3 if layout.spare_rows >= 2 else 2
        self.query_one("#body").styles.padding = (1 if layout.spare_rows >= 1 else 0, 0, 0, 0)
        panel = self.query_one("#panel").styles
        panel.width, panel.height = layout.panel
        self.panel_width, self.panel_height = layout.panel.width, layout.rows_above_message
