"""The moves so far, two to a row."""

from collections.abc import Callable
from functools import partial

from core.game.document import write_deed
from core.game.game import Game
from core.rules.position import Colour
from tui.terminal import palette
from tui.widgets.rows import Row, Span

_NUMBER, _MOVE = 5, 7
_COLUMN = _NUMBER + 2 * _MOVE


def move_rows(
    game: Game, shown: int, width: int, height: int, look_at: Callable[[int], None]
) -> list[Row]:
    """`shown` is how many entries lead to the position on the board. It is kept in view."""
    spans = [
        Span(
            f"{'▸' if length == shown else ' '}{write_deed(game.rules.grid, entry)}".ljust(_MOVE),
            palette.ACCENT if length == shown else palette.PLAIN,
            partial(look_at, length),
        )
        for length, entry in enumerate(game.history, 1)
    ]
    if spans and game.setup.start.to_move is Colour.WHITE:
        spans, shown = [Span(" …".ljust(_MOVE), palette.QUIET), *spans], shown + 1
    pairs = [
        [Span(f"{at // 2 + 1}. ".rjust(_NUMBER), palette.QUIET), *spans[at : at + 2]]
        for at in range(0, len(spans), 2)
    ]
    if height < 1:
        return []
    # Columns fill one by one, and scroll a whole column at a time: a move then repaints one row.
    columns = max(width // _COLUMN, 1)
    first = max(max(shown - 1, 0) // 2 // height - columns + 1, 0) * height
    if columns == 1:
        first = max(max(shown - 1, 0) // 2 - height + 1, 0)
    page = pairs[first : first + columns * height]
    return [[span for pair in page[y::height] for span in pair] for y in range(height)]
