"""Who plays each side, with the score and the clocks."""

from collections.abc import Callable

from textual.content import Content

from core.game.game import Game
from core.game.setup import Seat
from core.rules.position import Colour, Position
from tui.terminal.display_profile import DisplayProfile
from tui.terminal.terminal_app import profile_of
from tui.widgets.board.surfaces import stone_icon
from tui.widgets.cached_lines import CachedLines
from tui.widgets.text import lines, plain, spread
from tui.wording.players import word_player, word_side
from tui.wording.times import clock_face

_SHORT_OF_TIME = 20  # Seconds.
_SHORTEST_NAME = 12  # Columns, for which the side's name gives way.


class PlayersView(CachedLines):
    """A row for each side. A third row, if it is given one, has the shares of the score."""

    DEFAULT_CSS = """
    PlayersView {
        height: 2;
        text-wrap: nowrap;
    }
    """

    def __init__(self) -> None:
        super().__init__()
        self.auto_links = False
        self._game: Game | None = None
        self._seconds_left: dict[Colour, float] = {}
        self._clock_faces: list[str] = []

    def show(self, game: Game, time_left: Callable[[Seat], float]) -> None:
        """Show a game's players. Nothing is painted unless it or a clock's face has changed."""
        timed = Colour if game.setup.clock else ()
        self._seconds_left = {colour: time_left(game.seat_of(colour)) for colour in timed}
        faces = [clock_face(seconds) for seconds in self._seconds_left.values()]
        if game is not self._game or faces != self._clock_faces:
            self._game, self._clock_faces = game, faces
            self.refresh()

    def render(self) -> Content:
        game = self._game
        if not game:
            return Content()
        rows = (self._row(game, colour) for colour in Colour)
        return lines(*rows, _score_bar(game.position, self.size.width, profile_of(self)))

    def _row(self, game: Game, colour: Colour) -> Content:
        is_to_move = colour is game.position.to_move and not game.outcome
        stone = stone_icon(game.rules, game.looks_of(colour), profile_of(self))
        width = self.size.width - stone.cell_length
        pointer = plain(" ▸ " if is_to_move else "   ", "bold $accent")
        figures, score = Content(), game.position.score(colour)
        if score is not None:
            figures += plain(f"{score:3} ", "bold")
        if colour in self._seconds_left:
            seconds = self._seconds_left[colour]
            figures += plain(
                f"{clock_face(seconds):>6} ", "$error" if seconds < _SHORT_OF_TIME else ""
            )
        side = plain(f" {word_side(colour, game)} ", "$text-muted")
        # The stone and the status tell the side too.
        if width - (pointer + side + figures).cell_length >= _SHORTEST_NAME:
            figures = side + figures
        row = spread(pointer + plain(word_player(game, colour), "bold"), figures, width)
        return stone + row.stylize_before("on $selected" if is_to_move else "on $panel")


def _score_bar(position: Position, width: int, profile: DisplayProfile) -> Content:
    """Return Black's share from the left and White's from the right, if the game has a score."""
    black, white = (position.score(colour) or 0 for colour in Colour)
    if not black + white:
        return Content()
    black_width = round(width * black / (black + white))
    black_glyph, white_glyph = ("─" if colour is profile.hollow else "▀" for colour in Colour)
    black_share = plain(black_glyph * black_width, "$black-share")
    return black_share + plain(white_glyph * (width - black_width), "$white-share")
