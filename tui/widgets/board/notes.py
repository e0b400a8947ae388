"""What is written on a point, alike on every surface: a number, a label or a shape."""

from rich.cells import cell_len, chop_cells

from core.files.text import printable
from core.game.tree import Shape
from core.rules.position import Colour
from tui.terminal.display_profile import DisplayProfile
from tui.terminal.roles import Role
from tui.widgets.board.canvas import Canvas
from tui.widgets.board.cells import Cell
from tui.widgets.board.figures import Figure, number_character
from tui.widgets.board.stones import STONE_ROLES

_SHADED_ROLES = {Colour.BLACK: Role.SHADED_BLACK, Colour.WHITE: Role.SHADED_WHITE}
#: Each shape as one glyph, and as two that stand in the middle of two columns.
_SHAPES = {
    Shape.CIRCLE: ("○", "()"),
    Shape.CROSS: ("×", "><"),
    Shape.SQUARE: ("□", "[]"),
    Shape.TRIANGLE: ("△", "/\\"),
}
_SHAPE_FIGURES = {
    Shape.CIRCLE: Figure.CIRCLE_MARK,
    Shape.CROSS: Figure.CROSS_MARK,
    Shape.SQUARE: Figure.SQUARE_MARK,
    Shape.TRIANGLE: Figure.TRIANGLE_MARK,
}


def note_of(cell: Cell, columns: int, profile: DisplayProfile) -> str:
    """Return what is written on a point, in at most so many columns. Advice comes before it."""
    if cell.value or cell.hinted:
        return ""
    if cell.label:
        visible = "".join(filter(cell_len, printable(" ".join(cell.label.split()))))
        return "".join(chop_cells(visible, columns)[:1])
    if cell.shape:
        glyph, pair = _SHAPES[cell.shape]
        return glyph if columns > 2 and profile.has_blocks and not profile.hollow else pair
    # Where stones are told by shape alone, the last one keeps its mark.
    has_number = cell.stone and 0 < cell.number < 10**columns
    return f"{cell.number}" if has_number and not (cell.last and profile.hollow) else ""


def note_colours(cell: Cell, *, is_tile: bool) -> tuple[Role, Role]:
    """Return a note's colour and its background, which on a stone is the stone's.

    It `is_tile` if it fills its point, and so touches its neighbours.
    """
    if not cell.stone:
        return Role.ON_DEEP, Role.NOTE
    if cell.last:
        return Role.LAST_PIP, STONE_ROLES[cell.stone]
    grounds = _SHADED_ROLES if is_tile and cell.shaded else STONE_ROLES
    return STONE_ROLES[cell.stone.opponent], grounds[cell.stone]


def _paint_as_figure(canvas: Canvas, cell: Cell) -> bool:
    """Paint a shape, or the number of a small stone, and return whether the note is such."""
    if cell.label or not note_of(cell, 3, canvas.profile):
        return False
    foreground, background = note_colours(cell, is_tile=False)
    if cell.shape:
        if not cell.stone:
            canvas.add_figure(Figure.TILE, background)
        canvas.add_figure(_SHAPE_FIGURES[cell.shape], foreground)
        return True
    if canvas.scale.rows == 1 and not cell.cursor:
        canvas.put_on_ground(1, 0, number_character(cell.number), foreground)
    return canvas.scale.rows == 1


def paint_note(canvas: Canvas, cell: Cell) -> None:
    (columns, rows), profile = canvas.scale, canvas.profile
    if canvas.has_figures and _paint_as_figure(canvas, cell):
        return
    room = columns if rows == 1 else max(columns - 2, 2)
    text = note_of(cell, canvas.text_columns if canvas.centres_text else room, profile)
    if not text:
        return
    if cell_len(text) == 1 and (rows == 1 or not cell.stone):
        text = f" {text}" if columns == 2 else f" {text} "
    canvas.write(text, *note_colours(cell, is_tile=columns == 2 and profile.chequered))
