"""How a window is shared among the board, the panel and the message line."""

from collections.abc import Callable
from typing import NamedTuple

from textual.geometry import Size, clamp

from tui.widgets.geometry import has_room_for

_BARS, _MESSAGE = 2, 2  # Rows: the header and the footer; the message line.
_BESIDE_BOARD = 30  # Columns: the narrowest panel, and the margins.
_WIDEST_PANEL, _WIDEST_LARGE_PANEL = 40, 64
#: Rows of the panel: as it likes to be; the least with a move list; the least of all.
_USUAL_PANEL, _LISTING_PANEL, _LOWEST_PANEL = 17, 13, 6
_MESSAGE_IN_PANEL = 4
_CLEARLY_LARGER, _WORTH_THE_MOVE_LIST = 1.2, 1.5  # Times as wide.
#: A board fills an upright phone with about so many columns. With too few, no panel would fit.
USUAL_PHONE_COLUMNS, FEWEST_PHONE_COLUMNS = 36, _BESIDE_BOARD


class BoardLayout(NamedTuple):
    #: What the board may take.
    room: Size
    panel: Size
    #: Whether the panel is under the board.
    stacked: bool = False
    #: Whether the message is in the panel, since the board needs the rows of the message line.
    message_aside: bool = False
    spare_rows: int = 0

    @property
    def rows_above_message(self) -> int:
        """The panel's rows that are left for its own widgets."""
        return self.panel.height - (_MESSAGE_IN_PANEL if self.message_aside else 0)

    @property
    def compact(self) -> bool:
        """Whether the panel goes without its move list."""
        return self.rows_above_message < _LISTING_PANEL


def sizes_needed(board: Size) -> list[Size]:
    """Return the least windows for a board of this size: with the panel beside it, and below."""
    lowest = _LOWEST_PANEL + _MESSAGE_IN_PANEL
    return [
        Size(board.width + _BESIDE_BOARD, max(board.height, lowest) + _BARS),
        Size(max(board.width, _BESIDE_BOARD), board.height + _LOWEST_PANEL + _MESSAGE + _BARS),
    ]


def layout_for(window: Size, smallest: Size, size_in: Callable[[Size], Size]) -> BoardLayout:
    """Return the usual layout for a window, unless another has a clearly larger board."""
    fits_beside, fits_below = (has_room_for(window, needed) for needed in sizes_needed(smallest))
    if fits_below and not fits_beside:
        return _below(window, size_in)
    usual, aside = (_beside(window, size_in, message_aside) for message_aside in (False, True))
    best = usual if has_room_for(usual.room, smallest) else aside
    for other in (aside, _below(window, size_in)) if fits_below else (aside,):
        needed = _WORTH_THE_MOVE_LIST if other.compact and not best.compact else _CLEARLY_LARGER
        if size_in(other.room).width >= needed * size_in(best.room).width:
            best = other
    return best


def with_large_panel(layout: BoardLayout, window: Size, board: Size) -> BoardLayout:
    """Return the layout with its panel grown into the room that the board leaves."""
    if layout.stacked:
        rows = window.height - _BARS - _MESSAGE - board.height
        return layout._replace(panel=Size(layout.panel.width, rows))
    width = clamp(window.width - board.width - 4, 1, _WIDEST_LARGE_PANEL)
    # Of the spare rows, one goes above the board and one to the message.
    height = max(layout.room.height - clamp(layout.spare_rows, 0, 2), 1)
    return layout._replace(panel=Size(width, height))


def _beside(window: Size, size_in: Callable[[Size], Size], message_aside: bool) -> BoardLayout:
    room = window - Size(_BESIDE_BOARD, _BARS if message_aside else _BARS + _MESSAGE)
    board = size_in(room)
    spare_rows = 0 if message_aside else room.height - max(board.height, _USUAL_PANEL)
    panel = Size(
        clamp(window.width - board.width - 4, 1, _WIDEST_PANEL),
        clamp(room.height, 1, max(board.height - 1, _USUAL_PANEL)),
    )
    return BoardLayout(room, panel, message_aside=message_aside, spare_rows=spare_rows)


def _below(window: Size, size_in: Callable[[Size], Size]) -> BoardLayout:
    rows = window.height - _BARS - _MESSAGE
    room = Size(window.width, rows - _LOWEST_PANEL)
    board = size_in(room)
    width = min(max(board.width, _WIDEST_PANEL), window.width)
    return BoardLayout(room, Size(width, min(rows - board.height, _USUAL_PANEL)), stacked=True)
