"""What a side threatens, for telling a learner."""

from collections.abc import Iterator

from core.rules.k_in_a_row.board import STONES, Board
from core.rules.k_in_a_row.shapes import Shape, shape_on
from core.rules.k_in_a_row.variant import Variant
from core.rules.position import Colour, Danger, Threat


def dangers_from(variant: Variant, board: Board, colour: Colour) -> Iterator[Danger]:
    """Yield the points where this colour would win, or in five in a row make an open four."""
    for point in (point for point in board.grid.points if not board[point]):
        if variant.win != 5:
            if variant.winning_rows(board, point, colour):
                yield Danger(point, Threat.ROW_LACKING_ONE)
            continue
        exact = colour in variant.exact
        made = max(shape_on(line, STONES[colour], exact) for line in board.lines(point))
        if made is Shape.FIVE:
            yield Danger(point, Threat.FOUR)
        elif made is Shape.OPEN_FOUR and not variant.foul(board, point, colour):
            yield Danger(point, Threat.OPEN_THREE)
