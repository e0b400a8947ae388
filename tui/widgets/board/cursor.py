"""The cursor, which leaves its point in view, and costs few bytes to move."""

from tui.terminal.roles import Role
from tui.widgets.board.canvas import Canvas
from tui.widgets.board.cells import Cell
from tui.widgets.board.figures import Figure

_CORNERS = {(0, 0): "▛", (-1, 0): "▜", (0, -1): "▙", (-1, -1): "▟"}
_ARMS = {(1, 0): "▀", (-2, 0): "▀", (1, -1): "▄", (-2, -1): "▄"}


def paint_cursor(canvas: Canvas, cell: Cell, background: Role, foreground: Role) -> None:
    """Draw brackets in one row, or else four corners."""
    rows, profile = canvas.scale.rows, canvas.profile
    if canvas.has_figures:
        canvas.add_figure(Figure.CURSOR, foreground)
    elif canvas.scale.columns == 2:
        # With no room for a bracket on either side, an arrow points back at it.
        canvas.flank("", "{" if profile.is_lettered else "‹", Role.ON_BRIGHT, Role.HIGHLIGHT)
        if not cell.stone:
            canvas.recolour_centre(Role.ON_BRIGHT, Role.HIGHLIGHT)
    elif rows == 1 or profile.is_lettered:
        canvas.flank("[", "]", Role.ON_BRIGHT, Role.HIGHLIGHT)
    elif cell.stone and rows <= 3 and not profile.hollow:
        for x, y in _CORNERS:  # A disc this small reaches into the corners.
            canvas.swap_colour(x, y, background, foreground)
    elif rows <= 3:
        for (x, y), glyph in _CORNERS.items():
            canvas.put(x, y, glyph, foreground, background)
    else:
        corners = dict.fromkeys(_CORNERS, "█")
        arms = {place: glyph for place, glyph in _ARMS.items() if canvas.is_blank(*place)}
        if profile.avoids_ambiguous:  # Blank arms in the corners' colours save switching those.
            corners, arms = _CORNERS, dict.fromkeys(arms, " ")
        for (x, y), glyph in (corners | arms).items():
            canvas.put(x, y, glyph, foreground, background)
