"""The moves so far, Black's on the left and White's on the right."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from textual import events
from textual.content import Content
from textual.geometry import Region, Size
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.strip import Strip
from textual.visual import Visual

from core.game.document import write_entry
from core.game.game import Game
from core.rules.position import Colour
from tui.widgets.text import fitted, plain

_NUMBER_WIDTH, _WIDEST_COLUMN = 5, 16


class _Move(NamedTuple):
    #: Its place in the game's history.
    at: int
    #: Empty for an entry that places no stone.
    number: str
    word: str


class MoveList(ScrollView, can_focus=False):
    """Each stone has its number. The move that led to the position on the board is marked."""

    DEFAULT_CSS = """
    MoveList {
        height: 1fr;
        background: $surface;
        overflow-x: hidden;
    }
    """

    @dataclass
    class Clicked(Message):
        #: How many entries of the history lead to the position after that move.
        length: int

    def __init__(self) -> None:
        super().__init__()
        self.auto_links = False
        self._game: Game | None = None
        self._rows: list[dict[Colour, _Move]] = []
        self._shown_length = 0
        self._signs: Mapping[int, Content] = {}

    def show(self, game: Game, length: int, signs: Mapping[int, Content] | None = None) -> None:
        """List a game, of which `length` entries are on the board. `signs` go by index."""
        if game is self._game and (length, signs or {}) == (self._shown_length, self._signs):
            return
        if game is not self._game:
            self._game, self._rows = game, _rows_of(game)
        self._shown_length, self._signs = length, signs or {}
        self._scroll_to_shown()
        self.refresh()

    def on_resize(self) -> None:
        self._scroll_to_shown()

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        event.prevent_default()  # The screen steps through the game, and the list follows that.

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        event.prevent_default()

    def on_click(self, event: events.Click) -> None:
        y = self.scroll_offset.y + event.y
        colour = Colour.BLACK if event.x < self._column_width else Colour.WHITE
        if y < len(self._rows) and colour in self._rows[y]:
            self.post_message(self.Clicked(self._rows[y][colour].at + 1))

    def render_line(self, y: int) -> Strip:
        y += self.scroll_offset.y
        if y >= len(self._rows):
            return Strip.blank(self.size.width, self.rich_style)
        row = Content().join(self._cell(self._rows[y].get(colour)) for colour in Colour)
        text = fitted(row, self.size.width)
        return Visual.to_strips(self, text, self.size.width, 1, self.visual_style, pad=True)[0]

    @property
    def _column_width(self) -> int:
        return min(self.size.width // 2, _WIDEST_COLUMN)

    def _cell(self, move: _Move | None) -> Content:
        if move is None:
            return fitted(Content(), self._column_width)
        is_shown = move.at + 1 == self._shown_length
        word = plain(f"▸{move.word}", "bold $accent") if is_shown else plain(f" {move.word}")
        # A word such as `offer:g7` has no number, and may need its place.
        number_width = min(_NUMBER_WIDTH, self._column_width - word.cell_length)
        number = plain(move.number.rjust(number_width), "$text-muted")
        return fitted(number + word + self._signs.get(move.at, ""), self._column_width)

    def _scroll_to_shown(self) -> None:
        # Growing only when the list is full spares most moves a new layout of the screen.
        self.virtual_size = Size(0, max(len(self._rows), self.size.height))
        indexes = (max(move.at for move in row.values()) for row in self._rows)
        y = next((y for y, last in enumerate(indexes) if last + 1 >= self._shown_length), 0)
        self.scroll_to_region(Region(0, y, 1, 1), animate=False, force=True, immediate=True)


def _rows_of(game: Game) -> list[dict[Colour, _Move]]:
    rows: list[dict[Colour, _Move]] = []
    for index, entry in enumerate(game.history):
        if entry.point:
            colour, number = game.positions[index].next_stone, f"{game.move_number(index)}."
        else:
            colour, number = game.rewound_to(index).colour_of(entry.seat), ""
        if not rows or colour is Colour.BLACK or Colour.WHITE in rows[-1]:
            rows.append({})
        rows[-1][colour] = _Move(index, number, write_entry(game.rules.grid, entry))
    return rows
