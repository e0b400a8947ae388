"""What the surfaces draw alike: stones, the marks on them, and dots."""

from core.rules.position import Colour
from tui.terminal.display_profile import DisplayProfile
from tui.terminal.roles import Role
from tui.widgets.board.blocks import Block
from tui.widgets.board.canvas import Canvas
from tui.widgets.board.cells import Cell
from tui.widgets.board.figures import Figure

STONE_ROLES = {Colour.BLACK: Role.BLACK_STONE, Colour.WHITE: Role.WHITE_STONE}
_FAINT_ON_WOOD = {Colour.BLACK: Role.FAINT_BLACK, Colour.WHITE: Role.FAINT_WHITE}
_FAINT_ON_FELT = {Colour.BLACK: Role.FAINT_BLACK_ON_FELT, Colour.WHITE: Role.FAINT_WHITE_ON_FELT}
LETTERS = {Colour.BLACK: "X", Colour.WHITE: "O"}
_SMALL = 0.75  # The size of a tentative stone, where there are too few colours for a faint one.
#: By the rows of a cell, the columns and rows of the disc whose glyphs meet most smoothly.
_DISC_SIZES = {
    3: (5.7, 2.7),
    4: (7.1, 3.6),
    5: (9.3, 4.5),
    6: (10.9, 5.3),
    7: (13.3, 6.6),
    8: (15.4, 7.5),
}
#: Discs of two rows are drawn by hand, since fitted ones have teeth. By columns, and by whether
#: there are diagonals. Their middle is solid, so that a mark can go there.
_SMALL_DISCS = {
    (5, True): ("🭉🭂█🭍🬾", "🭤🭓█🭞🭙"),
    (5, False): ("▗███▖", "▝▇▇▇▘"),
    (4, True): ("🭄██🭏", "🭕██🭠"),
    (4, False): ("▗██▖", "▝▇▇▘"),
}
_QUARTERS = {(1, 0): Block("▗", inverted=False), (2, 0): Block("▖", inverted=False)}


def _round(x: float, y: float) -> bool:
    return x * x + y * y <= 1


def role_of(colour: Colour, profile: DisplayProfile) -> Role:
    return Role.OUTLINE if colour is profile.hollow else STONE_ROLES[colour]


def faint_role(colour: Colour, ground: Role) -> Role:
    """Return the colour of a stone through which the board shows."""
    return (_FAINT_ON_FELT if ground in (Role.FELT, Role.DARK_FELT) else _FAINT_ON_WOOD)[colour]


def in_one_glyph(canvas: Canvas, colour: Colour, background: Role) -> None:
    profile = canvas.profile
    if profile.is_lettered:
        canvas.put_in_centre(LETTERS[colour], STONE_ROLES[colour.opponent], STONE_ROLES[colour])
    else:
        canvas.put_in_centre(
            "○" if colour is profile.hollow else "●", role_of(colour, profile), background
        )


def disc(
    canvas: Canvas,
    colour: Colour,
    background: Role,
    *,
    tentative: bool = False,
    visible_width: float = 1,
) -> None:
    """Draw a disc of several rows.

    It is `tentative` if it is only previewed or offered. `visible_width` is less than 1 while it
    turns over.
    """
    profile, (columns, rows) = canvas.profile, canvas.scale
    is_faint = tentative and profile.chequered and not profile.is_lettered
    role = faint_role(colour, background) if is_faint else STONE_ROLES[colour]
    size = _SMALL if tentative and not is_faint else 1
    width, height = _DISC_SIZES.get(rows, (0.85 * columns, 0.9 * rows))
    width, height = width * size * visible_width, height * size
    if canvas.has_figures and colour is profile.hollow:
        canvas.add_figure(Figure.RING, Role.OUTLINE)
    elif canvas.has_figures:
        canvas.add_figure(Figure.SMALL_DISC if size < 1 else _disc_figure(visible_width), role)
    elif profile.is_lettered:
        _lettered(canvas, colour, background, tentative)
    elif colour is profile.hollow:
        _outline(canvas, background, inset=int((columns - width) / 2 + 0.3))
    elif rows == 2 and size == visible_width == 1:
        canvas.draw(_small_disc(columns, profile), role, background)
    else:
        has_diagonals = profile.has_diagonals and rows > 2
        canvas.shape(_round, width, height, role, background, has_diagonals)


def _disc_figure(visible_width: float) -> Figure:
    if visible_width == 1:
        return Figure.DISC
    return Figure.TURNING_DISC if visible_width > 1 / 2 else Figure.DISC_ON_EDGE


def _small_disc(columns: int, profile: DisplayProfile) -> dict[tuple[int, int], Block]:
    rim = Block("_" if profile.avoids_ambiguous else "▁", inverted=True)
    special = {"█": Block(" ", inverted=True), "▇": rim}
    return {
        (x, y): special.get(glyph, Block(glyph, inverted=False))
        for y, row in enumerate(_SMALL_DISCS[columns, profile.has_diagonals])
        for x, glyph in enumerate(row)
    }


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
    if canvas.has_figures:
        canvas.add_figure(Figure.DOT if large else Figure.SMALL_DOT, foreground)
    elif canvas.profile.is_lettered:
        canvas.put_in_centre("*", foreground, background)
    elif canvas.scale.rows % 2:
        canvas.put_in_centre(
            "●" if large and canvas.scale.rows > 1 else "•", foreground, background
        )
    elif canvas.scale.columns % 2 == 0:
        canvas.draw(_QUARTERS, foreground, background)
    else:
        canvas.draw(_pip(canvas, large), foreground, background)


def _pip(canvas: Canvas, large: bool) -> dict[tuple[int, int], Block]:
    """Return a dot of which half is above the middle of the cell, and half below."""
    (x, y), profile = canvas.centre, canvas.profile
    if profile.avoids_ambiguous and not profile.has_diagonals:
        return {(x, y): Block("▪" if large else "∙", inverted=False)}
    above, below = "▂▆" if large else "▁▇"
    if profile.avoids_ambiguous:
        above, below = "🬭🬹"
    return {(x, y): Block(above, inverted=False), (x, y + 1): Block(below, inverted=True)}


def mark_stone(canvas: Canvas, cell: Cell, on: Colour) -> None:
    """Mark a stone that was played last, was turned by that move, or has won."""
    foreground, profile = Role.LAST_PIP if cell.last else Role.PIP, canvas.profile
    if canvas.has_figures and cell.winning:
        canvas.add_figure(Figure.STAR, foreground)
    elif canvas.has_figures:
        dot(canvas, foreground, STONE_ROLES[on], cell.last)
    elif profile.is_lettered:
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
    elif canvas.scale.rows == 2 and not (profile.has_diagonals or profile.avoids_ambiguous):
        # A character has two colours, and the lower row needs one of them for the disc's rim.
        canvas.put_in_centre("▂" if cell.last else "▁", foreground, STONE_ROLES[on])
    else:
        dot(canvas, foreground, STONE_ROLES[on], cell.last)
