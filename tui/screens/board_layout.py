"""How a window is shared among the board, the panel and the message line."""

from collections.abc import Callable
from typing import NamedTuple

from textual.geometry import Size, clamp

from tui.widgets.geometry import has_room_for

_BARS, _MESSAGE = 2, 2  # Rows: the header and the footer; the message line.
_BESIDE_BOARD = 30  # Columns: the narrowest panel, and the margins.
_WIDEST_PANEL = 40
#: Rows of the panel: as it likes to be; the least with a move list; the least of all.
_USUAL_PANEL, _LISTING_PANEL, _LOWEST_PANEL = 17, 13, 6
_MESSAGE_IN_PANEL = 4
_USUAL_WIDTH = 80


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
    def compact(self) -> bool:
        """Whether the panel goes without its move list."""
        message_rows = _MESSAGE_IN_PANEL if self.message_aside else 0
        return self.panel.height < _LISTING_PANEL + message_rows


def sizes_needed(board: Size) -> list[Size]:
    """Return the least windows for a board of this size: with the panel beside it, and below."""
    lowest = _LOWEST_PANEL + _MESSAGE_IN_PANEL
    return [
        Size(board.width + _BESIDE_BOARD, max(board.height, lowest) + _BARS),
        Size(max(board.width, _BESIDE_BOARD), board.height + _LOWEST_PANEL + _MESSAGE + _BARS),
    ]


def layout_for(window: Size, smallest: Size, size_in: Callable[[Size], Size]) -> BoardLayout:
    """Return the layout for a window. A narrow one gets whichever has the larger board."""
    beside, below = _beside(window, size_in), _below(window, size_in)
    fits_beside, fits_below = (has_room_for(window, needed) for needed in sizes_needed(smallest))
    larger_below = size_in(below.room).width > size_in(beside.room).width
    if fits_below and (not fits_beside or (larger_below and window.width < _USUAL_WIDTH)):
        return below
    return beside


def _beside(window: Size, size_in: Callable[[Size], Size]) -> BoardLayout:
    room = window - Size(_BESIDE_BOARD, _BARS + _MESSAGE)
    spare_rows = room.height - max(size_in(room).height, _USUAL_PANEL)
    message_aside = size_in(room).height > room.height
    if message_aside:
        room += Size(0, _MESSAGE)
    board = size_in(room)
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
