"""A wooden board, with stones on the intersections of its lines."""

from functools import lru_cache

from core.game.tree import Shape
from core.rules.grid import Grid, Point
from core.rules.position import Colour
from tui.i18n import N_
from tui.terminal.display_profile import DisplayProfile
from tui.terminal.environment import Depth
from tui.terminal.roles import Role
from tui.widgets.board import large_stones, stones
from tui.widgets.board.advice import has_advice, paint_advice
from tui.widgets.board.canvas import Canvas, Picture
from tui.widgets.board.cells import LARGE_SCALES, Cell, Scale
from tui.widgets.board.cursor import paint_cursor
from tui.widgets.board.figures import SQUARE_SCALES
from tui.widgets.board.notes import note_of, paint_note
from tui.widgets.board.wood_lines import (
    Spot,
    crossing_for_large_stones,
    is_dotted,
    paint_lines,
    spot_at,
)

LEGEND = N_(
    "The last stone is marked, and so is a winning row. A cross is a foul for Black. Dots show "
    "where an opening lets a stone go, and faint or small stones are the moves on offer. A lit "
    "diamond is where the computer is looking, a lit ★ is a hint, and a ! warns. A value is a "
    "move's chance in 100; W3 wins in three moves, and L3 loses in three."
)
_MARKED_STONES = {Shape.CIRCLE: "◉", Shape.CROSS: "×", Shape.SQUARE: "■", Shape.TRIANGLE: "▲"}


def scales(profile: DisplayProfile) -> tuple[Scale, ...]:
    """Return the scales. Those with a square point come first, so that a row reads as a row."""
    if profile.has_figures:
        return SQUARE_SCALES
    if profile.large_stone and not is_dotted(profile) and not profile.avoids_ambiguous:
        return (large_stones.SCALE, Scale(4, 2), *LARGE_SCALES)
    if profile.large_stone:
        return (large_stones.SCALE, *LARGE_SCALES)
    if is_dotted(profile) or profile.depth is Depth.ANSI_16:  # Marks need room beside a stone.
        return (Scale(2, 1), Scale(3, 1), *LARGE_SCALES)
    return (Scale(2, 1), Scale(4, 2), *LARGE_SCALES)


def paint(grid: Grid, point: Point, cell: Cell, scale: Scale, profile: DisplayProfile) -> Picture:
    return _paint(cell, spot_at(grid, point), scale, profile)


@lru_cache(maxsize=2048)
def _paint(cell: Cell, spot: Spot, scale: Scale, profile: DisplayProfile) -> Picture:
    if large_stones.applies(cell, scale, profile):
        empty = crossing_for_large_stones(spot, profile)
        return large_stones.paint(cell, profile, Role.WOOD, empty)
    is_lit = (cell.winning or cell.offered) and not profile.hollow
    background = Role.WINNING if is_lit else Role.WOOD
    if cell.examining:
        background = Role.EXAMINING
    canvas = Canvas(scale, profile, background)
    if scale.rows == 1 and not canvas.has_figures:
        canvas = Canvas(scale, profile, Role.WOOD)
        paint_lines(canvas, spot, Role.WOOD)
        _in_one_row(canvas, cell, background)
    else:
        _in_several_rows(canvas, cell, spot, background)
    return canvas.picture()


def _in_several_rows(canvas: Canvas, cell: Cell, spot: Spot, background: Role) -> None:
    tentative = Colour.BLACK if cell.offered else cell.preview
    if cell.stone:
        if canvas.has_figures and not canvas.profile.hollow:
            paint_lines(canvas, spot, background)
        stones.disc(canvas, cell.stone, background)
        if (cell.last or cell.winning) and not note_of(cell, 3, canvas.profile):
            stones.mark_stone(canvas, cell, cell.stone)
    elif cell.examining:
        canvas.put_in_centre("◆", Role.ON_MARK, background)
    else:
        paint_lines(canvas, spot, background)
        if has_advice(cell):
            paint_advice(canvas, cell, Role.ON_FELT, Role.DARK_FELT)
        elif cell.forbidden:
            canvas.write(" × ", Role.ON_DEEP, Role.ALARM)
        elif tentative:
            stones.disc(canvas, tentative, background, tentative=True)
        elif cell.marked and canvas.profile.is_lettered:
            canvas.write("(*)", Role.ALLOWED, background)
        elif cell.marked:
            stones.dot(canvas, Role.ALLOWED, background)
    paint_note(canvas, cell)
    if cell.cursor:
        paint_cursor(canvas, cell, background, Role.ALLOWED)


def _has_small_stones(canvas: Canvas) -> bool:
    """Return whether a stone is a coloured glyph, beside which a note's tile would be too large."""
    profile = canvas.profile
    return canvas.scale.columns == 2 and profile.has_blocks and not is_dotted(profile)


def _in_one_row(canvas: Canvas, cell: Cell, background: Role) -> None:
    """Paint a point as one character. Any further mark goes on the line beside it."""
    profile, tentative = canvas.profile, Colour.BLACK if cell.offered else cell.preview
    if cell.stone:
        is_lit = cell.last and canvas.scale.columns == 2 and not is_dotted(profile)
        stones.in_one_glyph(canvas, cell.stone, Role.LAST_SQUARE if is_lit else background)
        if cell.last:
            canvas.flank("▸", "◂", Role.LAST_PIP, Role.WOOD)
        if cell.winning and is_dotted(profile):
            canvas.flank("★", "★", Role.LAST_PIP, Role.WOOD)
        elif cell.winning:
            canvas.put_in_centre("★", stones.STONE_ROLES[cell.stone], background)
    elif cell.examining:
        canvas.put_in_centre("◆", Role.ON_MARK, background)
    elif has_advice(cell):
        paint_advice(canvas, cell, Role.ON_FELT, Role.DARK_FELT)
    elif cell.forbidden:
        canvas.put_in_centre("×", Role.ON_DEEP, Role.ALARM)
    elif tentative:
        glyph = "◊" if profile.hollow else "○"
        if profile.is_lettered:
            glyph = "%"
        canvas.put_in_centre(glyph, stones.role_of(tentative, profile), background)
    elif cell.marked:
        canvas.put_in_centre("*" if is_dotted(profile) else "•", Role.ALLOWED, background)
    if cell.stone and cell.shape and not cell.label and _has_small_stones(canvas):
        canvas.put_in_centre(
            _MARKED_STONES[cell.shape], stones.STONE_ROLES[cell.stone], Role.WINNING
        )
    else:
        paint_note(canvas, cell)
    if cell.cursor:
        paint_cursor(canvas, cell, background, Role.ALLOWED)
