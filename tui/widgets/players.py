"""Who plays each side, and the score."""

from core.game.game import Game
from core.rules.position import Colour, Position
from tui import wording
from tui.terminal import palette
from tui.widgets.board.surfaces import token
from tui.widgets.rows import Row, Span, restyled, spread


def player_rows(game: Game, width: int, ascii_only: bool) -> list[Row]:
    rows: list[Row] = []
    for colour in Colour:
        to_move = colour is game.position.to_move and not game.outcome
        score = game.position.score(colour)
        name = Span(f" {wording.side_name(game, colour)}", palette.STRONG)
        arrow = Span(" ▸" if to_move else "  ", palette.ACCENT)
        tally = Span(" " if score is None else f"{score:4} ", palette.STRONG)
        text = spread([arrow, name], [Span(str(colour), palette.QUIET), tally], width - 3)
        shade = palette.ON_SELECTED if to_move else palette.ON_RAISED
        rows.append([token(game.rules, colour, ascii_only), *restyled(text, shade)])
    return rows


def score_bar(position: Position, width: int) -> Row:
    """Black's share from the left and White's from the right, in a game that keeps a score."""
    black, white = (position.score(colour) or 0 for colour in Colour)
    if not black + white:
        return ()
    split = round(width * black / (black + white))
    return [Span("▀" * split, palette.BLACK_SHARE), Span("▀" * (width - split), palette.PLAIN)]
