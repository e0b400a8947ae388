"""What the surfaces draw alike, from block glyphs: discs, dots and the cursor."""

from core.rules.position import Colour
from tui.terminal import palette
from tui.widgets.board.canvas import Canvas
from tui.widgets.board.cells import Cell, Scale

INK = {Colour.BLACK: palette.BLACK_STONE, Colour.WHITE: palette.WHITE_STONE}
LETTERS = {Colour.BLACK: "X", Colour.WHITE: "O"}
SMALL = 0.75  # The size of a stone that is only previewed, or offered.
#: For each size of cell, the columns and rows that a disc spans.
_DISCS = {
    Scale(5, 2): (4.2, 1.72),
    Scale(7, 3): (5.7, 2.6),
    Scale(9, 4): (7.2, 3.5),
    Scale(11, 5): (9.0, 4.4),
    Scale(13, 6): (10.8, 5.3),
}


def _round(x: float, y: float) -> bool:
    return x * x + y * y <= 1


def disc(canvas: Canvas, colour: Colour, paper: str, size: float = 1, face: float = 1) -> None:
    width, height = _DISCS[canvas.scale]
    canvas.shape(_round, width * size * face, height * size, INK[colour], paper)


def dot(canvas: Canvas, ink: str, paper: str, large: bool = True) -> None:
    """In the very centre, which in an even number of rows lies between two of them."""
    if canvas.scale.rows % 2:
        canvas.put_in_centre("■" if large else "•", ink, paper)
    else:
        width, height = (1.5, 0.5) if large else (2.0, 0.25)
        canvas.shape(_round, width, height, ink, paper)


def pip(canvas: Canvas, ink: str, on: Colour, large: bool) -> None:
    if canvas.scale.rows == 2:
        # A character has two colours, so one with a pip loses its rim of board. With both rows
        # so marked, the discs of a column would run together.
        canvas.put_in_centre("▃" if large else "▂", ink, INK[on])
    else:
        dot(canvas, ink, INK[on], large)


def cursor_corners(canvas: Canvas, cell: Cell, paper: str, ink: str) -> None:
    """Four corners: they leave the point in view, and moving them costs few bytes."""
    corners = {(0, 0): "▛", (-1, 0): "▜", (0, -1): "▙", (-1, -1): "▟"}
    if canvas.scale.rows > 3:
        corners = dict.fromkeys(corners, "█")
        corners |= {(1, 0): "▀", (-2, 0): "▀", (1, -1): "▄", (-2, -1): "▄"}
    elif cell.stone and canvas.scale.rows == 2 and cell.face == 1:
        paper = INK[cell.stone]  # The smallest disc reaches into the corners.
    for (x, y), glyph in corners.items():
        canvas.put(x, y, glyph, ink, paper)
