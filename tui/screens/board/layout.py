"""How a window is shared among the board, the panel and the message line."""

from collections.abc import Callable
from typing import NamedTuple

from textual.geometry import Size, clamp

from tui.widgets.rows import holds

_BARS, _MESSAGE = 2, 2  # Rows: the header and the footer; the message line.
_BESIDE_BOARD = 30  # Columns: the narrowest panel, and the margins.
_WIDEST_PANEL = 40
#: Rows of the panel: as it likes to be; the least with a move list; the least of all.
_USUAL_PANEL, _LISTING_PANEL, _LOWEST_PANEL = 17, 13, 6
_MESSAGE_IN_PANEL = 4
_USUAL_WIDTH = 80


class Layout(NamedTuple):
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
        return self.panel.height < _LISTING_PANEL + _MESSAGE_IN_PANEL * self.message_aside


def sizes_needed(board: Size) -> list[Size]:
    """For a board this small at the least: with the panel beside it, and with the panel below."""
    lowest = _LOWEST_PANEL + _MESSAGE_IN_PANEL
    return [
        Size(board.width + _BESIDE_BOARD, max(board.height, lowest) + _BARS),
        Size(max(board.width, _BESIDE_BOARD), board.height + _LOWEST_PANEL + _MESSAGE + _BARS),
    ]


def layout_for(window: Size, smallest: Size, size_in: Callable[[Size], Size]) -> Layout:
    """A narrow window gets whichever layout has the larger board."""
    beside, below = _beside(window, size_in), _below(window, size_in)
    fits_beside, fits_below = (holds(window, needed) for needed in sizes_needed(smallest))
    larger_below = size_in(below.room).width > size_in(beside.room).width
    if fits_below and (not fits_beside or (larger_below and window.width < _USUAL_WIDTH)):
        return below
    return beside


def _beside(window: Size, size_in: Callable[[Size], Size]) -> Layout:
    room = window - Size(_BESIDE_BOARD, _BARS + _MESSAGE)
    spare_rows = room.height - max(size_in(room).height, _USUAL_PANEL)
    if aside := size_in(room).height > room.height:
        room += Size(0, _MESSAGE)
    board = size_in(room)
    panel = Size(
        clamp(window.width - board.width - 4, 1, _WIDEST_PANEL),
        clamp(room.height, 1, max(board.height - 1, _USUAL_PANEL)),
    )
    return Layout(room, panel, message_aside=aside, spare_rows=spare_rows)


def _below(window: Size, size_in: Callable[[Size], Size]) -> Layout:
    rows = window.height - _BARS - _MESSAGE
    room = Size(window.width, rows - _LOWEST_PANEL)
    board = size_in(room)
    width = min(max(board.width, _WIDEST_PANEL), window.width)
    return Layout(room, Size(width, min(rows - board.height, _USUAL_PANEL)), stacked=True)
