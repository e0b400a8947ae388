"""Green felt squares, with discs that have two faces."""

from functools import lru_cache

from core.rules.grid import Grid, Point
from core.rules.position import Colour
from tui.terminal import palette
from tui.widgets.board.canvas import Canvas, Picture
from tui.widgets.board.cells import Cell, Scale

#: For each size of square, the columns and rows that a disc spans.
DISCS = {
    Scale(2, 1): (1.0, 1.0),
    Scale(3, 1): (1.0, 1.0),
    Scale(5, 2): (4.2, 1.72),
    Scale(7, 3): (5.7, 2.6),
    Scale(9, 4): (7.2, 3.5),
    Scale(11, 5): (9.0, 4.4),
    Scale(13, 6): (10.8, 5.3),
}
LEGEND = (
    "Grey markers show the legal moves. The last move has a yellow frame, and the discs that it "
    "turned have a small mark. Bright green is where the computer is looking."
)
_INK = {Colour.BLACK: palette.BLACK_STONE, Colour.WHITE: palette.WHITE_STONE}
_LETTERS = {Colour.BLACK: "X", Colour.WHITE: "O"}


def paint(grid: Grid, point: Point, cell: Cell, scale: Scale, ascii_only: bool) -> Picture:
    return _paint(cell, palette.FELT[sum(point) % 2], scale, ascii_only)


@lru_cache(maxsize=1024)
def _paint(cell: Cell, felt: str, scale: Scale, ascii_only: bool) -> Picture:
    paper = palette.EXAMINING if cell.examining else palette.LAST_MOVE if cell.last else felt
    canvas = Canvas(scale, paper)
    in_blocks = scale.rows > 1 and not ascii_only
    if cell.stone and in_blocks:
        _disc_in_blocks(canvas, cell, _INK[cell.stone], paper)
    elif cell.stone:
        _disc_in_glyphs(canvas, cell, cell.stone, paper, ascii_only)
    elif cell.examining:
        canvas.put_in_centre("?" if ascii_only else "◆", palette.BLACK_STONE, paper)
    elif cell.forbidden:
        canvas.put_in_centre("x", palette.RED, paper)
    elif cell.preview and in_blocks:
        width, height = DISCS[scale]
        canvas.oval(width * 0.66, height * 0.66, _INK[cell.preview], paper)
    elif cell.marked and in_blocks:
        _dot(canvas, palette.MARKER, paper)
    elif cell.marked:
        canvas.put_in_centre("·", palette.MARKER, paper)
    if cell.cursor:
        _cursor(canvas, cell, paper, in_blocks)
    return canvas.picture()


def _disc_in_blocks(canvas: Canvas, cell: Cell, ink: str, paper: str) -> None:
    width, height = DISCS[canvas.scale]
    canvas.oval(width * cell.face, height, ink, paper)
    if cell.last or (cell.flipped and cell.face == 1):
        pip = palette.LAST_PIP if cell.last else palette.PIP
        if canvas.scale.rows == 2:
            # A character has two colours, so one with a pip loses its rim of felt. With both
            # rows so marked, the discs of a column would run together.
            canvas.put_in_centre("▃" if cell.last else "▂", pip, ink)
        else:
            _dot(canvas, pip, ink, small=not cell.last)


def _dot(canvas: Canvas, ink: str, paper: str, small: bool = False) -> None:
    """In the very centre, which in an even number of rows lies between two of them."""
    if canvas.scale.rows % 2:
        canvas.put_in_centre("•" if small else "■", ink, paper)
    else:
        canvas.oval(*((2.0, 0.25) if small else (1.5, 0.5)), ink, paper)


def _disc_in_glyphs(
    canvas: Canvas, cell: Cell, stone: Colour, paper: str, ascii_only: bool
) -> None:
    columns, rows = canvas.scale
    if rows == 1:
        canvas.put_in_centre(_LETTERS[stone] if ascii_only else "●", _INK[stone], paper)
        return
    letter = "@" if cell.last else _LETTERS[stone].lower() if cell.flipped else _LETTERS[stone]
    for y in range(rows):
        for x in range(1, columns - 1):
            canvas.put(x, y, letter, _INK[stone.opponent], _INK[stone])


def _cursor(canvas: Canvas, cell: Cell, paper: str, in_blocks: bool) -> None:
    """Four corners: they leave the square in view, and moving them costs few bytes."""
    corners = {(0, 0): "▛", (-1, 0): "▜", (0, -1): "▙", (-1, -1): "▟"}
    if not in_blocks:
        corners = {(x, y): "]" if x else "[" for x, y in corners}
    elif canvas.scale.rows > 3:
        corners = dict.fromkeys(corners, "█")
        corners |= {(1, 0): "▀", (-2, 0): "▀", (1, -1): "▄", (-2, -1): "▄"}
    if cell.stone and in_blocks and canvas.scale.rows == 2 and cell.face == 1:
        paper = _INK[cell.stone]  # The smallest disc reaches into the corners.
    for (x, y), glyph in corners.items():
        if x or canvas.scale.columns > 2:
            canvas.put(x, y, glyph, palette.BLUE, paper)
