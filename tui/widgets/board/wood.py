"""A wooden board, with stones on the intersections of its lines."""

from functools import lru_cache
from typing import NamedTuple

from core.rules.grid import Grid, Point
from core.rules.position import Colour
from tui.i18n import N_
from tui.terminal.display_profile import DisplayProfile
from tui.terminal.roles import Role
from tui.widgets.board import stones
from tui.widgets.board.advice import has_advice, paint_advice
from tui.widgets.board.canvas import Canvas, Picture
from tui.widgets.board.cells import Cell, Scale

SCALES = (Scale(2, 1), Scale(3, 1), Scale(5, 2), Scale(7, 3), Scale(9, 4), Scale(11, 5))
LEGEND = N_(
    "The last stone has a mark, and a winning row has stars. A × is a foul for Black. Dots show "
    "where an opening lets a stone go, and small stones are the moves on offer. A lit ◆ is where "
    "the computer is looking, a lit ★ is a hint, and a ! warns. A value is a move's chance in "
    "100; W3 wins in three moves, and L3 loses in three."
)
_CROSSINGS = ("┌┬┐", "├┼┤", "└┴┘")


class _Spot(NamedTuple):
    """Which of the four lines leave an intersection, and whether it is a star point."""

    left: bool
    right: bool
    up: bool
    down: bool
    star: bool


def paint(grid: Grid, point: Point, cell: Cell, scale: Scale, profile: DisplayProfile) -> Picture:
    return _paint(cell, _spot_at(grid, point), scale, profile)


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
def _paint(cell: Cell, spot: _Spot, scale: Scale, profile: DisplayProfile) -> Picture:
    is_gold = (cell.winning or cell.offered) and not profile.hollow
    background = Role.WINNING if is_gold else Role.WOOD
    if cell.examining:
        background = Role.EXAMINING
    if scale.rows == 1:
        canvas = Canvas(scale, profile, Role.WOOD)
        _lines(canvas, spot, Role.WOOD)
        _in_one_row(canvas, cell, background)
    else:
        canvas = Canvas(scale, profile, background)
        _in_several_rows(canvas, cell, spot, background)
    return canvas.picture()


def _is_dotted(profile: DisplayProfile) -> bool:
    """Return whether dots stand for the lines, among which a letter or a ring would be lost."""
    return profile.ascii_only or profile.hollow is not None


def _place(has_line_before: bool, has_line_after: bool) -> int:
    """Return 0 at a board's first edge, 2 at its last, and 1 between them."""
    if has_line_before == has_line_after:
        return 1
    return 2 if has_line_before else 0


def _lines(canvas: Canvas, spot: _Spot, background: Role) -> None:
    if _is_dotted(canvas.profile):
        dot = "·" if canvas.scale.rows % 2 else "."
        canvas.put_in_centre("+" if spot.star else dot, Role.ON_WOOD, background)
        return
    columns, rows = canvas.scale
    centre_x, centre_y = canvas.centre
    # In an even number of rows the line lies between two of them, where glyphs cannot cross.
    between = rows % 2 == 0
    for x in range(columns):
        if spot.left if x < centre_x else spot.right:
            canvas.put(x, centre_y, "_" if between else "─", Role.WOOD_LINE, background)
    for y in range(rows):
        upright = spot.up if y <= centre_y else spot.down
        canvas.put(centre_x, y, "│" if upright else " ", Role.WOOD_LINE, background)
    if between and not spot.up and spot.left and spot.right:
        canvas.put_in_centre("_", Role.WOOD_LINE, background)
    if between and spot.star:
        stones.dot(canvas, Role.WOOD_LINE, background)
    elif not between:
        crossing = _CROSSINGS[_place(spot.up, spot.down)][_place(spot.left, spot.right)]
        glyph, foreground = ("╋", Role.ON_WOOD) if spot.star else (crossing, Role.WOOD_LINE)
        canvas.put_in_centre(glyph, foreground, background)


def _in_several_rows(canvas: Canvas, cell: Cell, spot: _Spot, background: Role) -> None:
    small_stone = Colour.BLACK if cell.offered else cell.preview
    if cell.stone:
        stones.disc(canvas, cell.stone, background)
        if _shows_number(canvas, cell):
            _number(canvas, cell, cell.stone, str(cell.number))
        elif cell.last or cell.winning:
            stones.mark_stone(canvas, cell, cell.stone)
    elif cell.examining:
        canvas.put_in_centre("◆", Role.ON_MARK, background)
    else:
        _lines(canvas, spot, background)
        if has_advice(cell):
            paint_advice(canvas, cell, Role.ON_FELT, Role.DARK_FELT)
        elif cell.forbidden:
            canvas.write(" × ", Role.ON_DEEP, Role.ALARM)
        elif small_stone:
            stones.disc(canvas, small_stone, background, size=stones.SMALL)
        elif cell.marked and canvas.profile.ascii_only:
            canvas.write("(*)", Role.ALLOWED, background)
        elif cell.marked:
            stones.dot(canvas, Role.ALLOWED, background)
    if cell.cursor:
        stones.cursor(canvas, cell, background, Role.ALLOWED)


def _shows_number(canvas: Canvas, cell: Cell) -> bool:
    """Return whether a stone shows its number. If told by shape alone, the last keeps its mark."""
    fits = 0 < cell.number < 10**canvas.scale.columns
    return fits and not (cell.last and canvas.profile.hollow)


def _number(canvas: Canvas, cell: Cell, stone: Colour, text: str) -> None:
    background = Role.LAST_PIP if cell.last else stones.STONE_ROLES[stone]
    canvas.write(text, stones.STONE_ROLES[stone if cell.last else stone.opponent], background)


def _in_one_row(canvas: Canvas, cell: Cell, background: Role) -> None:
    """Paint a point as one character. Any further mark goes on the line beside it."""
    profile, small_stone = canvas.profile, Colour.BLACK if cell.offered else cell.preview
    if cell.stone and _shows_number(canvas, cell):
        _number(canvas, cell, cell.stone, f"{cell.number:2}")
    elif cell.stone:
        stones.in_one_glyph(canvas, cell.stone, background)
        if cell.last:
            canvas.flank("▸", "◂", Role.LAST_PIP, Role.WOOD)
        if cell.winning and _is_dotted(profile):
            canvas.flank("★", "★", Role.LAST_PIP, Role.WOOD)
        elif cell.winning:
            canvas.put_in_centre("★", stones.STONE_ROLES[cell.stone], background)
    elif cell.examining:
        canvas.put_in_centre("◆", Role.ON_MARK, background)
    elif has_advice(cell):
        paint_advice(canvas, cell, Role.ON_FELT, Role.DARK_FELT)
    elif cell.forbidden:
        canvas.put_in_centre("×", Role.ON_DEEP, Role.ALARM)
    elif small_stone:
        glyph = "◊" if profile.hollow else "○"
        if profile.ascii_only:
            glyph = "%"
        canvas.put_in_centre(glyph, stones.role_of(small_stone, profile), background)
    elif cell.marked:
        canvas.put_in_centre("*" if _is_dotted(profile) else "•", Role.ALLOWED, background)
    if cell.cursor:
        stones.cursor(canvas, cell, background, Role.ALLOWED)
