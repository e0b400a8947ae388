"""A wooden board, with stones on the intersections of its lines."""

from functools import lru_cache
from typing import NamedTuple

from core.rules.grid import Grid, Point
from core.rules.position import Colour
from tui.terminal import palette
from tui.widgets.board import stones
from tui.widgets.board.canvas import Canvas, Picture
from tui.widgets.board.cells import Cell, Scale

SCALES = (Scale(2, 1), Scale(3, 1), Scale(5, 2), Scale(7, 3), Scale(9, 4), Scale(11, 5))
LEGEND = (
    "The last stone has a red mark, and a winning row is lit. A red cross is a foul for Black. "
    "Blue dots show where an opening lets a stone go, and the moves on offer are lit in gold. "
    "Bright green is where the computer is looking."
)
_CROSSINGS = ("┌┬┐", "├┼┤", "└┴┘")


class _Spot(NamedTuple):
    """Which of the four lines leave an intersection, and whether it is a star point."""

    left: bool
    right: bool
    up: bool
    down: bool
    star: bool


def paint(grid: Grid, point: Point, cell: Cell, scale: Scale, ascii_only: bool) -> Picture:
    return _paint(cell, _spot_at(grid, point), scale, ascii_only)


@lru_cache(maxsize=2048)
def _spot_at(grid: Grid, point: Point) -> _Spot:
    x, y = point
    star = x in _star_lines(grid.width) and y in _star_lines(grid.height)
    if grid.width < 19:  # Only the largest boards have stars at the middle of each side.
        star = star and (x == grid.width // 2) == (y == grid.height // 2)
    return _Spot(x > 0, x < grid.width - 1, y > 0, y < grid.height - 1, star)


def _star_lines(side: int) -> set[int]:
    inset = 3 if side > 11 else 2
    return ({inset, side - 1 - inset} if side > 6 else set()) | ({side // 2} if side % 2 else set())


@lru_cache(maxsize=2048)
def _paint(cell: Cell, spot: _Spot, scale: Scale, ascii_only: bool) -> Picture:
    lit = (
        palette.EXAMINING
        if cell.examining
        else palette.WINNING
        if cell.winning or cell.offered
        else None
    )
    paper = lit or palette.WOOD
    if scale.rows == 1 or ascii_only:
        canvas = Canvas(scale, palette.WOOD)
        _lines(canvas, spot, palette.WOOD, in_blocks=False)
        _in_glyphs(canvas, cell, palette.BLUE if cell.cursor else paper, ascii_only)
    else:
        canvas = Canvas(scale, paper)
        _in_blocks(canvas, cell, spot, paper)
    return canvas.picture()


def _lines(canvas: Canvas, spot: _Spot, paper: str, in_blocks: bool) -> None:
    columns, rows = canvas.scale
    centre_x, centre_y = canvas.centre
    # In an even number of rows the line lies between two of them, where glyphs cannot cross.
    between = in_blocks and rows % 2 == 0
    for x in range(columns):
        if spot.left if x < centre_x else spot.right:
            canvas.put(x, centre_y, "_" if between else "─", palette.GRAIN, paper)
    for y in range(rows):
        upright = spot.up if y <= centre_y else spot.down
        canvas.put(centre_x, y, "│" if upright else " ", palette.GRAIN, paper)
    if between and not spot.up and spot.left and spot.right:
        canvas.put_in_centre("_", palette.GRAIN, paper)
    if between and spot.star:
        stones.dot(canvas, palette.GRAIN, paper)
    elif not between:
        crossing = _CROSSINGS[spot.up - spot.down + 1][spot.left - spot.right + 1]
        glyph, ink = ("╋", palette.BACKGROUND) if spot.star else (crossing, palette.GRAIN)
        canvas.put_in_centre(glyph, ink, paper)


def _in_blocks(canvas: Canvas, cell: Cell, spot: _Spot, paper: str) -> None:
    small_stone = Colour.BLACK if cell.offered else cell.preview
    if cell.stone:
        stones.disc(canvas, cell.stone, paper)
        if cell.number:
            _number(canvas, cell, cell.stone, str(cell.number))
        elif cell.last or cell.winning:
            stones.pip(
                canvas, palette.LAST_PIP if cell.last else palette.PIP, cell.stone, cell.last
            )
    elif cell.examining:
        canvas.put_in_centre("◆", palette.BLACK_STONE, paper)
    else:
        _lines(canvas, spot, paper, in_blocks=True)
        if cell.forbidden:
            canvas.write(" × ", palette.WHITE_STONE, palette.ALARM)
        elif small_stone:
            stones.disc(canvas, small_stone, paper, size=stones.SMALL)
        elif cell.marked:
            stones.dot(canvas, palette.ALLOWED, paper)
    if cell.cursor:
        stones.cursor_corners(canvas, cell, paper, palette.ALLOWED)


def _number(canvas: Canvas, cell: Cell, stone: Colour, text: str) -> None:
    paper = palette.LAST_PIP if cell.last else stones.INK[stone]
    canvas.write(text, stones.INK[stone if cell.last else stone.opponent], paper)


def _in_glyphs(canvas: Canvas, cell: Cell, paper: str, ascii_only: bool) -> None:
    """One character for the point. What else is to be said of it goes on the line beside it."""
    black, white = palette.BLACK_STONE, palette.WHITE_STONE
    if cell.stone and cell.number and len(str(cell.number)) <= canvas.scale.columns:
        _number(canvas, cell, cell.stone, f"{cell.number:2}")
    elif cell.stone:
        glyph = stones.LETTERS[cell.stone] if ascii_only else "★" if cell.winning else "●"
        canvas.put_in_centre(glyph, stones.INK[cell.stone], paper)
        if cell.last or (cell.winning and ascii_only):
            canvas.flank("▸", "◂", palette.LAST_PIP, palette.WOOD)
    elif cell.examining:
        canvas.put_in_centre("?" if ascii_only else "◆", black, paper)
    elif cell.forbidden:
        canvas.put_in_centre("×", white, palette.ALARM)
    elif small_stone := (Colour.BLACK if cell.offered else cell.preview):
        canvas.put_in_centre("○", stones.INK[small_stone], paper)
    elif cell.marked:
        canvas.put_in_centre("•", palette.ALLOWED, paper)
    elif cell.cursor:
        canvas.put_in_centre("+", black, paper)
    if cell.cursor and canvas.scale.columns > 2:
        canvas.flank("[", "]", black, palette.BLUE)
    elif cell.cursor:
        canvas.flank("", "‹", palette.ALLOWED, palette.WOOD)
