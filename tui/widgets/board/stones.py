"""What the surfaces draw alike: stones, the marks on them, dots and the cursor."""

from core.rules.position import Colour
from tui.terminal.look import Look
from tui.terminal.palette import Ink
from tui.widgets.board.canvas import Canvas
from tui.widgets.board.cells import Cell, Scale

INK = {Colour.BLACK: Ink.BLACK_STONE, Colour.WHITE: Ink.WHITE_STONE}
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


def ink_of(colour: Colour, look: Look) -> Ink:
    return Ink.OUTLINE if colour is look.hollow else INK[colour]


def in_one_glyph(canvas: Canvas, colour: Colour, paper: str) -> None:
    look = canvas.look
    if look.ascii_only:
        canvas.put_in_centre(LETTERS[colour], INK[colour.opponent], INK[colour])
    else:
        canvas.put_in_centre("○" if colour is look.hollow else "●", ink_of(colour, look), paper)


def disc(canvas: Canvas, colour: Colour, paper: str, size: float = 1, face: float = 1) -> None:
    width, height = _DISCS[canvas.scale]
    if canvas.look.ascii_only:
        _lettered(canvas, colour, paper, size < 1)
    elif colour is canvas.look.hollow:
        _outline(canvas, paper, inset=int((canvas.scale.columns - width * size * face) / 2 + 0.3))
    else:
        canvas.shape(_round, width * size * face, height * size, INK[colour], paper)


def _outline(canvas: Canvas, paper: str, inset: int) -> None:
    columns, rows = canvas.scale
    inset = min(inset, (columns - 3) // 2)
    for y in range(rows):
        left, middle, right = "╭─╮" if y == 0 else "╰─╯" if y == rows - 1 else "│ │"
        for x, glyph in enumerate(left + middle * (columns - 2 * inset - 2) + right, inset):
            canvas.put(x, y, glyph, Ink.OUTLINE, paper)


def _lettered(canvas: Canvas, colour: Colour, paper: str, small: bool) -> None:
    """A tile with a letter. The row left free keeps the stones of a column apart."""
    columns, rows = canvas.scale
    if small:
        canvas.write(f"({LETTERS[colour].lower()})", ink_of(colour, canvas.look), paper)
        return
    for y in range(rows - 1):
        for x in range(1, columns - 1):
            canvas.put(x, y, " ", INK[colour], INK[colour])
    canvas.write(f"({LETTERS[colour]})", INK[colour.opponent], INK[colour])


def dot(canvas: Canvas, ink: str, paper: str, large: bool = True) -> None:
    """In the very centre, which in an even number of rows lies between two of them."""
    if canvas.look.ascii_only:
        canvas.put_in_centre("*", ink, paper)
    elif canvas.scale.rows % 2:
        canvas.put_in_centre("■" if large and canvas.scale.rows > 1 else "•", ink, paper)
    else:
        width, height = (1.5, 0.5) if large else (2.0, 0.25)
        canvas.shape(_round, width, height, ink, paper)


def traces(canvas: Canvas, cell: Cell, on: Colour) -> None:
    """The mark on a stone that was played last, was turned by that move, or has won."""
    ink, look = Ink.LAST_PIP if cell.last else Ink.PIP, canvas.look
    if look.ascii_only:
        left, right = "★★" if cell.winning else "▸◂" if cell.last else "~~"
        colours = (Ink.ON_DEEP, Ink.ALARM) if cell.last else (INK[on.opponent], INK[on])
        canvas.write(f"{left} {right}", *colours)
        in_one_glyph(canvas, on, INK[on])
    elif look.hollow or cell.winning:
        glyph = "★" if cell.winning else "■" if cell.last else "•"
        canvas.put_in_centre(glyph, ink, Ink.GROUND if on is look.hollow else INK[on])
    elif canvas.scale.rows == 2:
        # A character has two colours, so one with a pip loses its rim of board. With both rows
        # so marked, the discs of a column would run together.
        canvas.put_in_centre("▃" if cell.last else "▂", ink, INK[on])
    else:
        dot(canvas, ink, INK[on], cell.last)


def cursor(canvas: Canvas, cell: Cell, paper: str, ink: str) -> None:
    """Four corners: they leave the point in view, and moving them costs few bytes."""
    rows, look = canvas.scale.rows, canvas.look
    if canvas.scale.columns == 2:
        # With no room for a bracket on either side, an arrow points back at it.
        canvas.flank("", "{" if look.ascii_only else "‹", Ink.ON_BRIGHT, Ink.HIGHLIGHT)
        if not cell.stone:
            canvas.recolour_centre(Ink.ON_BRIGHT, Ink.HIGHLIGHT)
        return
    if rows == 1 or look.ascii_only:
        canvas.flank("[", "]", Ink.ON_BRIGHT, Ink.HIGHLIGHT)
        return
    corners = {(0, 0): "▛", (-1, 0): "▜", (0, -1): "▙", (-1, -1): "▟"}
    if rows > 3:
        corners = dict.fromkeys(corners, "█")
        corners |= {(1, 0): "▀", (-2, 0): "▀", (1, -1): "▄", (-2, -1): "▄"}
    elif cell.stone and rows == 2 and cell.face == 1 and not look.hollow:
        paper = INK[cell.stone]  # The smallest disc reaches into the corners.
        ink = Ink.ALLOWED if cell.stone is Colour.WHITE else Ink.HIGHLIGHT
    for (x, y), glyph in corners.items():
        canvas.put(x, y, glyph, ink, paper)
