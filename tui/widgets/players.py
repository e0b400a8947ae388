"""Who plays each side, and the score."""

from collections.abc import Callable

from rich.style import Style

from core.game.game import Game
from core.game.setup import Seat
from core.rules.position import Colour, Position
from tui.terminal import palette
from tui.terminal.display_profile import DisplayProfile
from tui.terminal.palette import Role
from tui.widgets.board.surfaces import token
from tui.widgets.rows import Row, Span, fitted, restyled, spread
from tui.wording.players import word_player, word_side
from tui.wording.times import clock_face

_BLACK_SHARE, _WHITE_SHARE = Style(color=Role.BLACK_SHARE), Style(color=Role.WHITE_SHARE)
_SHORT_OF_TIME = 20  # Seconds.
_ROOM_FOR_ALL = 32  # Columns for a stone, a name, a colour and a clock.


def player_rows(
    game: Game, time_left: Callable[[Seat], float], width: int, look: DisplayProfile
) -> list[Row]:
    rows: list[Row] = []
    for colour in Colour:
        to_move = colour is game.position.to_move and not game.outcome
        right = [Span(f"{word_side(colour, game)} ", palette.QUIET)]
        if (score := game.position.score(colour)) is not None:
            right.append(Span(f"{score:3} ", palette.STRONG))
        if game.setup.clock:
            seconds = time_left(game.seat_of(colour))
            style = palette.BAD if seconds < _SHORT_OF_TIME else palette.PLAIN
            right.append(Span(f"{clock_face(seconds):>6} ", style))
        if game.setup.clock and width < _ROOM_FOR_ALL + 4 * (score is not None):
            del right[0]  # The stone and the status line tell the colour too.
        name = fitted(
            f" {word_player(game, colour)}", width - 6 - sum(len(it.text) for it in right)
        )
        left = [Span(" ▸" if to_move else "  ", palette.ACCENT), Span(name, palette.STRONG)]
        shade = palette.ON_SELECTED if to_move else palette.ON_RAISED
        stone = token(game.rules, game.looks_of(colour), look)
        rows.append([stone, *restyled(spread(left, right, width - 3), shade)])
    return rows


def score_bar(position: Position, width: int, look: DisplayProfile) -> Row:
    """Black's share from the left and White's from the right, in a game that keeps a score."""
    black, white = (position.score(colour) or 0 for colour in Colour)
    if not black + white:
        return ()
    split = round(width * black / (black + white))
    shares = {
        Colour.BLACK: (split, _BLACK_SHARE),
        Colour.WHITE: (width - split, _WHITE_SHARE),
    }
    return [
        Span(("─" if colour is look.hollow else "▀") * length, style)
        for colour, (length, style) in shares.items()
    ]
