"""The chosen game's last position and its details, beside the library's table."""

from collections.abc import Sequence

from textual.containers import Vertical, VerticalScroll
from textual.content import Content
from textual.geometry import Size

from core.game.game import Game
from tui.widgets.board.cells import cells_of
from tui.widgets.board.view import BoardView
from tui.widgets.text import TextLabel, lines


class GamePreview(Vertical):
    def __init__(self, game: Game) -> None:
        self._board = BoardView(game.rules, cells_of(game))
        self._details = TextLabel(id="details")
        super().__init__(self._board, VerticalScroll(self._details, can_focus=False))

    def show(self, game: Game, details: Sequence[Content], board_room: Size) -> None:
        self.styles.width = board_room.width
        self._board.show(game.rules, cells_of(game))
        self._board.fit(board_room)
        self._board.crop_to(board_room)
        self._details.show(lines(*details))
