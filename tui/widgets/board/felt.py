"""Felt squares, with discs that have two faces."""

from functools import lru_cache

from rich.segment import Segment

from core.rules.grid import Grid, Point
from tui.i18n import N_
from tui.terminal.display_profile import DisplayProfile
from tui.terminal.roles import Role
from tui.widgets.board import large_stones, stones
from tui.widgets.board.advice import has_advice, paint_advice
from tui.widgets.board.canvas import Canvas, Picture, style_of
from tui.widgets.board.cells import LARGE_SCALES, Cell, Scale
from tui.widgets.board.cursor import paint_cursor
from tui.widgets.board.figures import SQUARE_SCALES
from tui.widgets.board.notes import note_of, paint_note

LEGEND = N_(
    "Markers (•) show the legal moves. The last move has a large mark, and the discs that it "
    "turned have a small one. A lit ◆ is where the computer is looking, and a ★ is a hint. A value "
    "is the difference in discs that a move should end with, and = marks one that is exact."
)


def scales(profile: DisplayProfile) -> tuple[Scale, ...]:
    if profile.has_figures:
        return SQUARE_SCALES
    if profile.large_stone:
        return (large_stones.SCALE, *LARGE_SCALES)
    return (Scale(2, 1), Scale(3, 1), *LARGE_SCALES)


def paint(grid: Grid, point: Point, cell: Cell, scale: Scale, profile: DisplayProfile) -> Picture:
    return _paint(cell, Role.DARK_FELT if sum(point) % 2 else Role.FELT, scale, profile)


@lru_cache(maxsize=1024)
def _paint(cell: Cell, felt: Role, scale: Scale, profile: DisplayProfile) -> Picture:
    if large_stones.applies(cell, scale, profile):
        empty = Segment("  " if profile.chequered else "⠐⠂", style_of(Role.FELT_DOT, felt, profile))
        return large_stones.paint(cell, profile, felt, empty)
    framed = cell.last and (scale.rows == 1 or not profile.is_lettered)
    if cell.hinted:
        background = Role.HIGHLIGHT
    elif cell.examining:
        background = Role.EXAMINING
    else:
        background = Role.LAST_MOVE if framed else felt
    canvas = Canvas(scale, profile, background)
    has_discs = scale.rows > 1 or canvas.has_figures
    if cell.stone and not has_discs:
        stones.in_one_glyph(canvas, cell.stone, background)
        if cell.last:
            canvas.flank("▸", "◂", Role.LAST_PIP, background)
    elif cell.stone:
        stones.disc(canvas, cell.stone, background, visible_width=cell.visible_width)
        is_marked = cell.last or (cell.flipped and cell.visible_width == 1)
        if is_marked and not note_of(cell, 3, profile):
            stones.mark_stone(canvas, cell, cell.stone)
    elif cell.examining:
        canvas.put_in_centre("◆", Role.ON_MARK, background)
    elif has_advice(cell):
        paint_advice(canvas, cell, Role.ON_FELT, background)
    elif cell.preview and has_discs:
        stones.disc(canvas, cell.preview, background, tentative=True)
    elif cell.preview:
        canvas.put_in_centre("+", stones.role_of(cell.preview, profile), background)
    elif cell.marked:
        stones.dot(canvas, Role.MARKER, background)
    elif not profile.chequered and canvas.has_figures:
        stones.dot(canvas, Role.FELT_DOT, background, large=False)
    elif not profile.chequered:
        canvas.put_in_centre("·" if scale.rows % 2 else ".", Role.FELT_DOT, background)
    paint_note(canvas, cell)
    if cell.cursor:
        paint_cursor(canvas, cell, background, Role.ALLOWED if cell.hinted else Role.CURSOR)
    return canvas.picture()
