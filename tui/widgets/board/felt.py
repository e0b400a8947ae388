"""Felt squares, with discs that have two faces."""

from functools import lru_cache

from core.rules.grid import Grid, Point
from tui.terminal.look import Look
from tui.terminal.palette import Ink
from tui.widgets.board import stones
from tui.widgets.board.advice import has_advice, paint_advice
from tui.widgets.board.canvas import Canvas, Picture
from tui.widgets.board.cells import Cell, Scale

SCALES = (Scale(2, 1), Scale(3, 1), *(Scale(2 * rows + 1, rows) for rows in range(2, 7)))
LEGEND = (
    "Markers (•) show the legal moves. The last move has a large mark, and the discs that it "
    "turned have a small one. A lit ◆ is where the computer is looking, and a ★ is a hint. A value "
    "is the difference in discs that a move should end with, and = marks one that is exact."
)


def paint(grid: Grid, point: Point, cell: Cell, scale: Scale, look: Look) -> Picture:
    return _paint(cell, Ink.DARK_FELT if sum(point) % 2 else Ink.FELT, scale, look)


@lru_cache(maxsize=1024)
def _paint(cell: Cell, felt: Ink, scale: Scale, look: Look) -> Picture:
    framed = cell.last and (scale.rows == 1 or not look.ascii_only)
    paper = Ink.EXAMINING if cell.examining else Ink.LAST_MOVE if framed else felt
    paper = Ink.HIGHLIGHT if cell.hinted else paper
    canvas = Canvas(scale, look, paper)
    if cell.stone and scale.rows == 1:
        stones.in_one_glyph(canvas, cell.stone, paper)
        if cell.last:
            canvas.flank("▸", "◂", Ink.LAST_PIP, paper)
    elif cell.stone:
        stones.disc(canvas, cell.stone, paper, face=cell.face)
        if cell.last or (cell.flipped and cell.face == 1):
            stones.traces(canvas, cell, cell.stone)
    elif cell.examining:
        canvas.put_in_centre("◆", Ink.ON_LIT, paper)
    elif has_advice(cell):
        paint_advice(canvas, cell, Ink.ON_FELT, paper)
    elif cell.preview and scale.rows > 1:
        stones.disc(canvas, cell.preview, paper, size=stones.SMALL)
    elif cell.marked:
        stones.dot(canvas, Ink.MARKER, paper)
    elif not look.chequered:
        canvas.put_in_centre("·" if scale.rows % 2 else ".", Ink.STITCH, paper)
    if cell.cursor:
        stones.cursor(canvas, cell, paper, Ink.ALLOWED if cell.hinted else Ink.CURSOR)
    return canvas.picture()
