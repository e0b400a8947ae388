"""Discs, lines and marks that a browser's page draws in outline, over the whole of a point.

No font has such glyphs. So in each row of a point, one character of Unicode's private use planes
stands for a figure, in the figure's colour. `tui/web/static/figures.js` reads it, and draws that
row's part. Such a point is twice as many columns wide as it is rows high.

The middle of such a point lies between two columns, and often between two rows. So the page draws
text that is struck through half a column to the right, and text that blinks half a row lower.
"""

from enum import IntEnum

from rich.style import Style

from tui.widgets.board.cells import Scale

SQUARE_SCALES = tuple(Scale(2 * rows, rows) for rows in range(1, 25))
#: A figure's character stands in one of a point's first columns, since its code has to say which.
FIGURE_COLUMNS = 4
_FIRST_CODE, _FIRST_NUMBER_CODE = 0xF0000, 0x10F000


class Figure(IntEnum):
    """Of two figures, the later is drawn over the other. `figures.js` lists them in this order."""

    # The lines of a wooden board, by where their intersection is.
    TOP_LEFT = 0
    TOP = 1
    TOP_RIGHT = 2
    LEFT = 3
    MIDDLE = 4
    RIGHT = 5
    BOTTOM_LEFT = 6
    BOTTOM = 7
    BOTTOM_RIGHT = 8
    STAR_POINT = 9

    DISC = 10
    TURNING_DISC = 11
    DISC_ON_EDGE = 12
    SMALL_DISC = 13
    RING = 14
    CROSS = 15
    NOUGHT = 16
    #: The background of a text.
    TILE = 17

    DOT = 18
    SMALL_DOT = 19
    STAR = 20
    # What a study puts on a point.
    CIRCLE_MARK = 21
    CROSS_MARK = 22
    SQUARE_MARK = 23
    TRIANGLE_MARK = 24
    CURSOR = 25

    @property
    def is_solid(self) -> bool:
        return Figure.DISC <= self <= Figure.TILE

    def character(self, x: int, y: int, rows: int) -> str:
        """Return what stands for the figure in this column and row of a point."""
        return chr(_FIRST_CODE + (self << 12 | x << 10 | y << 5 | rows))


def number_character(number: int) -> str:
    """Return what stands for a stone's number, in the second column of a point of one row."""
    return chr(_FIRST_NUMBER_CODE + number)


def half_shift(*, right: bool = False, down: bool = False) -> Style:
    """Return the style of a text that the page is to draw half a cell off its place."""
    return Style(strike=right or None, blink=down or None)


def most_telling(figures: list[Figure], count: int) -> list[Figure]:
    """Return so many of the figures, lowest first. What is solid stays, and then those on top."""
    return sorted(sorted(figures, key=lambda each: (each.is_solid, each), reverse=True)[:count])
