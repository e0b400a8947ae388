"""The moves so far, Black's on the left and White's on the right."""

from collections.abc import Callable, Mapping
from functools import partial

from core.game.document import write_entry
from core.game.game import Game
from core.rules.position import Colour
from tui.terminal import palette
from tui.widgets.board.surfaces import PAINTERS
from tui.widgets.rows import Row, Span

_NUMBER, _NARROWEST_MOVE = 5, 7


def move_rows(
    game: Game,
    shown: int,
    width: int,
    height: int,
    look_at: Callable[[int], None],
    signs: Mapping[int, Span] | None = None,
) -> list[Row]:
    """`shown` is how many entries lead to the position on the board. It is kept in view.

    A review has `signs` for some entries, by index, and numbers every stone.
    """
    marks = [(signs or {}).get(index, Span("")) for index in range(len(game.history))]
    words = [
        write_entry(game.rules.grid, entry) + mark.text
        for entry, mark in zip(game.history, marks, strict=True)
    ]
    move_width = max([_NARROWEST_MOVE, *(len(word) + 2 for word in words)])
    blank = Span(" " * move_width)
    pairs: list[list[Span]] = []
    # Where the stones can show their numbers, the list has the same ones.
    by_stone = signs is not None or PAINTERS[game.rules.surface].numbers_stones
    row_shown, stones = 0, game.move_number(0) - 1
    for length, (word, entry, before) in enumerate(
        zip(words, game.history, game.positions, strict=False), 1
    ):
        colour = (
            before.next_stone if entry.point else game.rewound_to(length - 1).colour_of(entry.seat)
        )
        place = 1 if colour is Colour.BLACK else 2
        if not pairs or place == 1 or pairs[-1][2] is not blank:
            label = "" if by_stone else f"{len(pairs) + 1}. "
            pairs.append([Span(label.rjust(_NUMBER), palette.QUIET), blank, blank])
        stones += entry.point is not None
        if by_stone and entry.point and not pairs[-1][0].text.strip():
            pairs[-1][0] = Span(f"{stones}. ".rjust(_NUMBER), palette.QUIET)
        pairs[-1][place] = Span(
            f"{'▸' if length == shown else ' '}{word}".ljust(move_width),
            palette.ACCENT if length == shown else marks[length - 1].style,
            partial(look_at, length),
        )
        row_shown = len(pairs) - 1 if length == shown else row_shown
    if height < 1:
        return []
    # Columns fill one by one, and scroll a whole column at a time: a move then repaints one row.
    columns = max(width // (_NUMBER + 2 * move_width), 1)
    first = max(row_shown // height - columns + 1, 0) * height
    if columns == 1:
        first = max(row_shown - height + 1, 0)
    page = pairs[first : first + columns * height]
    return [[span for pair in page[y::height] for span in pair] for y in range(height)]
