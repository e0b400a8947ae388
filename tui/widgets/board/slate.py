"""A slate ruled into cells, with crosses and noughts as large as there is room for."""

from functools import lru_cache

from core.rules.grid import Grid, Point
from core.rules.position import Colour
from tui.terminal import palette
from tui.widgets.board import stones
from tui.widgets.board.canvas import Canvas, Picture
from tui.widgets.board.cells import Cell, Scale

SCALES = (
    Scale(2, 1),
    Scale(3, 1),
    Scale(5, 2),
    Scale(7, 3),
    Scale(9, 4),
    Scale(13, 5),
    Scale(21, 10),
)
LEGEND = (
    "On 3x3, a digit plays its cell at once. The last mark has a dot in its corner, and a winning "
    "row is lit. Bright green is where the computer is looking."
)
_SMALL_MARKS = {Colour.BLACK: ("▀▄▀", "▄▀▄"), Colour.WHITE: ("▄▀▄", "▀▄▀")}
_INK = {Colour.BLACK: palette.CROSS, Colour.WHITE: palette.NOUGHT}


def paint(grid: Grid, point: Point, cell: Cell, scale: Scale, ascii_only: bool) -> Picture:
    name = grid.name(point)
    return _paint(cell, name * (len(name) == 1), palette.SLATE[sum(point) % 2], scale, ascii_only)


@lru_cache(maxsize=1024)
def _paint(cell: Cell, digit: str, slate: str, scale: Scale, ascii_only: bool) -> Picture:
    paper = palette.EXAMINING if cell.examining else palette.WINNING if cell.winning else slate
    canvas = Canvas(scale, paper)
    in_blocks = scale.rows > 2 and not ascii_only
    if mark := cell.stone or cell.preview:
        ink = palette.BLACK_STONE if cell.winning else _INK[mark] if cell.stone else palette.FAINT
        _mark(canvas, mark, ink, paper, ascii_only)
    elif cell.examining:
        canvas.put_in_centre("?" if ascii_only else "◆", palette.BLACK_STONE, paper)
    elif digit:
        canvas.put_in_centre(digit, palette.MUTED, paper)
    if cell.last or cell.winning:
        ink = palette.BLACK_STONE if cell.winning else palette.GOLD
        canvas.put(-1, 0, "★" if cell.winning else "•", ink, paper)
    if cell.cursor and in_blocks:
        stones.cursor_corners(canvas, cell._replace(stone=None), paper, palette.BLUE)
    elif cell.cursor:
        canvas.flank("[", "]", palette.BLUE, paper)
    return canvas.picture()


def _mark(canvas: Canvas, colour: Colour, ink: str, paper: str, ascii_only: bool) -> None:
    if ascii_only or canvas.scale.rows == 1:
        canvas.put_in_centre(stones.LETTERS[colour], ink, paper)
    elif canvas.scale.rows == 2:
        for y, line in enumerate(_SMALL_MARKS[colour]):
            for x, glyph in enumerate(line, 1):
                canvas.put(x, y, glyph, ink, paper)
    else:
        canvas.shape(_cross if colour is Colour.BLACK else _nought, *_extent(canvas), ink, paper)


def _extent(canvas: Canvas) -> tuple[float, float]:
    """A square, a character being twice as high as it is wide."""
    height = canvas.scale.rows * 0.8
    return 2 * height, height


def _cross(x: float, y: float) -> bool:
    return abs(abs(x) - abs(y)) < 0.24 and abs(x) + abs(y) < 1.8


def _nought(x: float, y: float) -> bool:
    return 0.64**2 < x * x + y * y <= 1
