"""Green felt squares, with discs that have two faces."""

from functools import lru_cache

from core.rules.grid import Grid, Point
from core.rules.position import Colour
from tui.terminal import palette
from tui.widgets.board import stones
from tui.widgets.board.canvas import Canvas, Picture
from tui.widgets.board.cells import Cell, Scale

SCALES = (Scale(2, 1), Scale(3, 1), *(Scale(2 * rows + 1, rows) for rows in range(2, 7)))
LEGEND = (
    "Grey markers show the legal moves. The last move has a yellow frame, and the discs that it "
    "turned have a small mark. Bright green is where the computer is looking."
)


def paint(grid: Grid, point: Point, cell: Cell, scale: Scale, ascii_only: bool) -> Picture:
    return _paint(cell, palette.FELT[sum(point) % 2], scale, ascii_only)


@lru_cache(maxsize=1024)
def _paint(cell: Cell, felt: str, scale: Scale, ascii_only: bool) -> Picture:
    paper = palette.EXAMINING if cell.examining else palette.LAST_MOVE if cell.last else felt
    canvas = Canvas(scale, paper)
    in_blocks = scale.rows > 1 and not ascii_only
    if cell.stone and in_blocks:
        stones.disc(canvas, cell.stone, paper, face=cell.face)
        if cell.last or (cell.flipped and cell.face == 1):
            stones.pip(
                canvas, palette.LAST_PIP if cell.last else palette.PIP, cell.stone, cell.last
            )
    elif cell.stone:
        _disc_in_glyphs(canvas, cell, cell.stone, paper, ascii_only)
    elif cell.examining:
        canvas.put_in_centre("?" if ascii_only else "◆", palette.BLACK_STONE, paper)
    elif cell.preview and in_blocks:
        stones.disc(canvas, cell.preview, paper, size=stones.SMALL)
    elif cell.marked and in_blocks:
        stones.dot(canvas, palette.MARKER, paper)
    elif cell.marked:
        canvas.put_in_centre("·", palette.MARKER, paper)
    if cell.cursor and in_blocks:
        stones.cursor_corners(canvas, cell, paper, palette.BLUE)
    elif cell.cursor:
        canvas.flank("[", "]", palette.BLUE, paper)
    return canvas.picture()


def _disc_in_glyphs(
    canvas: Canvas, cell: Cell, stone: Colour, paper: str, ascii_only: bool
) -> None:
    columns, rows = canvas.scale
    if rows == 1:
        canvas.put_in_centre(stones.LETTERS[stone] if ascii_only else "●", stones.INK[stone], paper)
        return
    letter = (
        "@"
        if cell.last
        else stones.LETTERS[stone].lower()
        if cell.flipped
        else stones.LETTERS[stone]
    )
    for y in range(rows):
        for x in range(1, columns - 1):
            canvas.put(x, y, letter, stones.INK[stone.opponent], stones.INK[stone])
