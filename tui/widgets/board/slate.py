"""A slate ruled into cells, with crosses and noughts as large as there is room for."""

from functools import lru_cache

from core.rules.grid import Grid, Point
from core.rules.position import Colour
from tui.i18n import N_
from tui.terminal.display_profile import DisplayProfile
from tui.terminal.roles import Role
from tui.widgets.board import stones
from tui.widgets.board.advice import has_advice, paint_advice
from tui.widgets.board.canvas import Canvas, Picture
from tui.widgets.board.cells import LARGE_SCALES, Cell, Scale
from tui.widgets.board.cursor import paint_cursor
from tui.widgets.board.figures import SQUARE_SCALES, Figure
from tui.widgets.board.notes import paint_note

LEGEND = N_(
    "On 3x3, a digit plays its cell at once. The last mark has a dot in its corner, and a winning "
    "row has stars. A lit ◆ is where the computer is looking, a lit ★ is a hint, and a ! warns. "
    "Of the values, W2 wins in two moves, L2 loses in two, and a number is a rough chance in 100."
)
_SMALL_MARKS = {Colour.BLACK: ("▀▄▀", "▄▀▄"), Colour.WHITE: ("▄▀▄", "▀▄▀")}
_LETTERED_MARKS = {
    Colour.BLACK: ("XX XX", " XXX ", "XX XX"),
    Colour.WHITE: (" OOO ", "OO OO", " OOO "),
}
_MARK_ROLES = {Colour.BLACK: Role.CROSS, Colour.WHITE: Role.NOUGHT}


def scales(profile: DisplayProfile) -> tuple[Scale, ...]:
    if profile.has_figures and profile.chequered:  # Ruled lines would leave a cell not square.
        return SQUARE_SCALES
    return (Scale(2, 1), Scale(3, 1), *LARGE_SCALES)


def paint(grid: Grid, point: Point, cell: Cell, scale: Scale, profile: DisplayProfile) -> Picture:
    name = cell.name or grid.name(point)
    is_covered = profile.has_figures and cell.shape  # A text would be drawn over the shape.
    digit = name if len(name) == 1 and not is_covered else ""
    slate = Role.DARK_SLATE if sum(point) % 2 else Role.SLATE
    neighbours = (point.column < grid.width - 1, point.row < grid.height - 1)
    return _paint(cell, digit, slate, neighbours, scale, profile)


@lru_cache(maxsize=1024)
def _paint(
    cell: Cell,
    digit: str,
    slate: Role,
    neighbours: tuple[bool, bool],
    scale: Scale,
    profile: DisplayProfile,
) -> Picture:
    background = Role.EXAMINING if cell.examining else Role.WINNING if cell.winning else slate
    if scale.rows == 1:  # Two columns cannot hold a figure, a dot and the cursor.
        profile = profile._replace(has_figures=False)
    ruled = not profile.chequered and scale.rows > 1
    canvas = Canvas(
        Scale(scale.columns - 1, scale.rows - 1) if ruled else scale, profile, background
    )
    mark = cell.stone or (None if has_advice(cell) else cell.preview)
    if mark:
        foreground = (
            Role.ON_MARK if cell.winning else _MARK_ROLES[mark] if cell.stone else Role.SLATE_LINE
        )
        _mark(canvas, mark, foreground, background)
    elif cell.examining:
        canvas.put_in_centre("◆", Role.ON_MARK, background)
    elif has_advice(cell):
        paint_advice(canvas, cell, Role.ON_SLATE, background)
    elif digit or not (profile.chequered or ruled):
        canvas.put_in_centre(digit or "·", Role.ON_SLATE, background)
    if canvas.has_figures and cell.stone:  # On a cross and on a nought alike, a note is light.
        paint_note(canvas, cell._replace(stone=Colour.BLACK))
    else:
        paint_note(canvas, cell._replace(number=0) if scale.rows == 1 else cell)
    if cell.winning:
        canvas.put(-1, 0, "★", Role.ON_MARK, background)
    elif cell.last:
        canvas.put(-1, 0, "•", Role.ON_SLATE, background)
    if cell.cursor:
        paint_cursor(canvas, cell._replace(stone=None), background, Role.HIGHLIGHT)
    if ruled:
        canvas.rule_off(*neighbours, Role.SLATE_LINE, slate)
    return canvas.picture()


def _mark(canvas: Canvas, colour: Colour, foreground: Role, background: Role) -> None:
    rows = canvas.scale.rows
    if canvas.has_figures:
        canvas.add_figure(Figure.CROSS if colour is Colour.BLACK else Figure.NOUGHT, foreground)
    elif canvas.profile.is_lettered and rows > 2:
        for y, line in enumerate(_LETTERED_MARKS[colour], canvas.centre[1] - 1):
            for x, glyph in enumerate(line, (canvas.scale.columns - len(line)) // 2):
                canvas.put(x, y, glyph, foreground, background)
    elif canvas.profile.is_lettered or rows == 1 or (rows == 2 and canvas.profile.avoids_ambiguous):
        canvas.put_in_centre(stones.LETTERS[colour], foreground, background)
    elif rows == 2:
        for y, line in enumerate(_SMALL_MARKS[colour]):
            for x, glyph in enumerate(line, 1):
                canvas.put(x, y, glyph, foreground, background)
    else:
        canvas.shape(
            _cross if colour is Colour.BLACK else _nought, *_extent(canvas), foreground, background
        )


def _extent(canvas: Canvas) -> tuple[float, float]:
    """Return the width and height of a square, given that characters are twice as high as wide."""
    height = canvas.scale.rows * 0.8
    return 2 * height, height


def _cross(x: float, y: float) -> bool:
    return abs(abs(x) - abs(y)) < 0.24 and abs(x) + abs(y) < 1.8


def _nought(x: float, y: float) -> bool:
    return 0.64**2 < x * x + y * y <= 1
