"""What the surfaces draw alike: stones, the marks on them, dots and the cursor."""

from core.rules.position import Colour
from tui.terminal.display_profile import DisplayProfile
from tui.terminal.roles import Role
from tui.widgets.board.canvas import Canvas
from tui.widgets.board.cells import Cell, Scale

STONE_ROLES = {Colour.BLACK: Role.BLACK_STONE, Colour.WHITE: Role.WHITE_STONE}
LETTERS = {Colour.BLACK: "X", Colour.WHITE: "O"}
SMALL = 0.75  # The size of a stone that is only previewed, or offered.
#: For each size of cell, the columns and rows that a disc spans.
_DISCS = {
    Scale(5, 2): (4.2, 1.72),
    Scale(7, 3): (5.7, 2.6),
    Scale(9, 4): (7.2, 3.5),
    Scale(11, 5): (9.0, 4.4),
    Scale(13, 6): (10.8, 5.3),
}


def _round(x: float, y: float) -> bool:
    return x * x + y * y <= 1


def role_of(colour: Colour, profile: DisplayProfile) -> Role:
    return Role.OUTLINE if colour is profile.hollow else STONE_ROLES[colour]


def in_one_glyph(canvas: Canvas, colour: Colour, background: Role) -> None:
    profile = canvas.profile
    if profile.ascii_only:
        canvas.put_in_centre(LETTERS[colour], STONE_ROLES[colour.opponent], STONE_ROLES[colour])
    else:
        canvas.put_in_centre(
            "○" if colour is profile.hollow else "●", role_of(colour, profile), background
        )


def disc(
    canvas: Canvas, colour: Colour, background: Role, size: float = 1, visible_width: float = 1
) -> None:
    width, height = _DISCS[canvas.scale]
    if canvas.profile.ascii_only:
        _lettered(canvas, colour, background, size < 1)
    elif colour is canvas.profile.hollow:
        _outline(
            canvas,
            background,
            inset=int((canvas.scale.columns - width * size * visible_width) / 2 + 0.3),
        )
    else:
        canvas.shape(
            _round, width * size * visible_width, height * size, STONE_ROLES[colour], background
        )


def _outline(canvas: Canvas, background: Role, inset: int) -> None:
    columns, rows = canvas.scale
    inset = min(inset, (columns - 3) // 2)
    for y in range(rows):
        left, middle, right = list({rows - 1: "╰─╯", 0: "╭─╮"}.get(y, "│ │"))
        for x, glyph in enumerate(left + middle * (columns - 2 * inset - 2) + right, inset):
            canvas.put(x, y, glyph, Role.OUTLINE, background)


def _lettered(canvas: Canvas, colour: Colour, background: Role, small: bool) -> None:
    """Draw a tile with a letter. The row left free keeps the stones of a column apart."""
    columns, rows = canvas.scale
    if small:
        canvas.write(f"({LETTERS[colour].lower()})", role_of(colour, canvas.profile), background)
        return
    for y in range(rows - 1):
        for x in range(1, columns - 1):
            canvas.put(x, y, " ", STONE_ROLES[colour], STONE_ROLES[colour])
    canvas.write(f"({LETTERS[colour]})", STONE_ROLES[colour.opponent], STONE_ROLES[colour])


def dot(canvas: Canvas, foreground: Role, background: Role, large: bool = True) -> None:
    """Draw a dot in the very centre, which in an even number of rows lies between two of them."""
    if canvas.profile.ascii_only:
        canvas.put_in_centre("*", foreground, background)
    elif canvas.scale.rows % 2:
        canvas.put_in_centre(
            "■" if large and canvas.scale.rows > 1 else "•", foreground, background
        )
    else:
        width, height = (1.5, 0.5) if large else (2.0, 0.25)
        canvas.shape(_round, width, height, foreground, background)


def mark_stone(canvas: Canvas, cell: Cell, on: Colour) -> None:
    """Mark a stone that was played last, was turned by that move, or has won."""
    foreground, profile = Role.LAST_PIP if cell.last else Role.PIP, canvas.profile
    if profile.ascii_only:
        left, right = "▸◂" if cell.last else "~~"
        if cell.winning:
            left, right = "★★"
        colours = (
            (Role.ON_DEEP, Role.ALARM) if cell.last else (STONE_ROLES[on.opponent], STONE_ROLES[on])
        )
        canvas.write(f"{left} {right}", *colours)
        in_one_glyph(canvas, on, STONE_ROLES[on])
    elif profile.hollow or cell.winning:
        glyph = "■" if cell.last else "•"
        if cell.winning:
            glyph = "★"
        canvas.put_in_centre(
            glyph, foreground, Role.BACKGROUND if on is profile.hollow else STONE_ROLES[on]
        )
    elif canvas.scale.rows == 2:
        # A character has two colours, so one with a pip loses its rim of board. With both rows
        # so marked, the discs of a column would run together.
        canvas.put_in_centre("▃" if cell.last else "▂", foreground, STONE_ROLES[on])
    else:
        dot(canvas, foreground, STONE_ROLES[on], cell.last)


def cursor(canvas: Canvas, cell: Cell, background: Role, foreground: Role) -> None:
    """Draw four corners: they leave the point in view, and moving them costs few bytes."""
    rows, profile = canvas.scale.rows, canvas.profile
    if canvas.scale.columns == 2:
        # With no room for a bracket on either side, an arrow points back at it.
        canvas.flank("", "{" if profile.ascii_only else "‹", Role.ON_BRIGHT, Role.HIGHLIGHT)
        if not cell.stone:
            canvas.recolour_centre(Role.ON_BRIGHT, Role.HIGHLIGHT)
        return
    if rows == 1 or profile.ascii_only:
        canvas.flank("[", "]", Role.ON_BRIGHT, Role.HIGHLIGHT)
        return
    corners = {(0, 0): "▛", (-1, 0): "▜", (0, -1): "▙", (-1, -1): "▟"}
    if rows > 3:
        corners = dict.fromkeys(corners, "█")
        corners |= {(1, 0): "▀", (-2, 0): "▀", (1, -1): "▄", (-2, -1): "▄"}
    elif cell.stone and rows == 2 and cell.visible_width == 1 and not profile.hollow:
        background = STONE_ROLES[cell.stone]  # The smallest disc reaches into the corners.
        foreground = Role.ALLOWED if cell.stone is Colour.WHITE else Role.HIGHLIGHT
    for (x, y), glyph in corners.items():
        canvas.put(x, y, glyph, foreground, background)
