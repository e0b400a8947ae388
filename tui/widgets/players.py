"""Who plays each side, with the score and the clocks."""

from collections.abc import Callable
from typing import NamedTuple

from rich.segment import Segment
from rich.style import Style
from textual.geometry import Offset
from textual.strip import Strip

from core.game.game import Game
from core.game.setup import Seat
from core.rules.position import Colour, Position
from tui.terminal.display_profile import DisplayProfile
from tui.terminal.roles import Role
from tui.terminal.terminal_app import TerminalApp, profile_of
from tui.widgets.board.canvas import style_of
from tui.widgets.board.surfaces import stone_icon
from tui.widgets.line_widget import LineWidget
from tui.widgets.text import fitted, plain
from tui.wording.players import word_player, word_side
from tui.wording.times import clock_face

_SHORT_OF_TIME = 20  # Seconds.
_SHORTEST_NAME = 12  # Columns, for which the side's name gives way.
_SHORTEST_RATED_NAME = 6  # The same, for a rating.
_BOLD = Style(bold=True)


class _ClockFace(NamedTuple):
    text: str
    is_short: bool


class PlayersView(LineWidget):
    """A row for each side. A third row, if it is given one, has the shares of the score.

    The tick of a clock writes only its face.
    """

    DEFAULT_CSS = """
    PlayersView { height: 2; }
    """

    def __init__(self) -> None:
        super().__init__()
        self._game: Game | None = None
        self._clocks: dict[Colour, _ClockFace] = {}
        self._ratings: dict[Seat, str] = {}

    def show_ratings(self, ratings: dict[Seat, str]) -> None:
        """Show these after the players' names."""
        if ratings != self._ratings:
            self._ratings = ratings
            self.refresh()

    def show(self, game: Game, time_left: Callable[[Seat], float]) -> None:
        """Show a game's players. Nothing is painted unless it or a clock's face has changed."""
        before, self._clocks = self._clocks, {}
        for colour in Colour if game.setup.clock else ():
            seconds = time_left(game.seat_of(colour))
            self._clocks[colour] = _ClockFace(
                f"{clock_face(seconds):>6} ", seconds < _SHORT_OF_TIME
            )
        if game is not self._game or _widths_of(before) != _widths_of(self._clocks):
            self._game = game
            self.refresh()
            return
        for y, (colour, face) in enumerate(self._clocks.items()):
            if face != before[colour]:
                assert isinstance(self.app, TerminalApp)
                at = Offset(self.size.width - len(face.text), y)
                self.app.write_strip(self, at, Strip([self._clock(game, colour)]))

    def render_line(self, y: int) -> Strip:
        game, width = self._game, self.size.width
        if not game:
            return Strip.blank(width, self.rich_style)
        if y < len(Colour):
            return self._row(game, list(Colour)[y], width)
        return _score_bar(game.position, width, profile_of(self))

    def _row(self, game: Game, colour: Colour, width: int) -> Strip:
        profile = profile_of(self)
        background = _background_of(game, colour)
        is_to_move = background is Role.SELECTED

        def part(text: str, role: Role, *, bold: bool = False) -> Segment:
            style = style_of(role, background, profile)
            return Segment(text, style + _BOLD if bold else style)

        left = [
            stone_icon(game.rules, game.looks_of(colour), profile),
            part(" ▸ " if is_to_move else "   ", Role.ACCENT, bold=True),
        ]
        right, score = [], game.position.score(colour)
        if score is not None:
            right.append(part(f"{score:3} ", Role.TEXT, bold=True))
        if colour in self._clocks:
            right.append(self._clock(game, colour))
        room = width - Segment.get_line_length(left + right)
        rating = self._ratings.get(game.seat_of(colour))
        if rating and room - len(rating) > _SHORTEST_RATED_NAME:
            right.insert(0, part(f" {rating} ", Role.MUTED))
            room -= right[0].cell_length
        side = part(f" {word_side(colour, game)} ", Role.MUTED)
        if room - side.cell_length >= _SHORTEST_NAME:  # The stone and the status tell it too.
            right.insert(0, side)
            room -= side.cell_length
        name = fitted(plain(word_player(game, colour)), room).plain
        return Strip([*left, part(name, Role.TEXT, bold=True), *right]).adjust_cell_length(width)

    def _clock(self, game: Game, colour: Colour) -> Segment:
        text, is_short = self._clocks[colour]
        role = Role.ERROR if is_short else Role.TEXT
        return Segment(text, style_of(role, _background_of(game, colour), profile_of(self)))


def _widths_of(clocks: dict[Colour, _ClockFace]) -> list[int]:
    return [len(face.text) for face in clocks.values()]


def _background_of(game: Game, colour: Colour) -> Role:
    is_to_move = colour is game.position.to_move and not game.outcome
    return Role.SELECTED if is_to_move else Role.PANEL


def _score_bar(position: Position, width: int, profile: DisplayProfile) -> Strip:
    """Return Black's share from the left and White's from the right, if the game has a score."""
    black, white = (position.score(colour) or 0 for colour in Colour)
    if not black + white:
        return Strip.blank(width, style_of(Role.TEXT, Role.BACKGROUND, profile))
    black_width = round(width * black / (black + white))
    shares = (
        (Colour.BLACK, black_width, Role.BLACK_SHARE),
        (Colour.WHITE, width - black_width, Role.WHITE_SHARE),
    )
    segments = []
    for colour, length, role in shares:
        glyph = "─" if colour is profile.hollow else "▀"
        segments.append(Segment(glyph * length, style_of(role, Role.BACKGROUND, profile)))
    return Strip(segments, width)
