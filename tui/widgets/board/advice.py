"""A hint, a move's value or a warning, alike on every surface."""

from tui.terminal.roles import Role
from tui.widgets.board.canvas import Canvas
from tui.widgets.board.cells import Cell, MoveValue
from tui.widgets.board.figures import Figure


def has_advice(cell: Cell) -> bool:
    return bool(cell.value or cell.hinted or cell.danger)


def paint_advice(canvas: Canvas, cell: Cell, foreground: Role, background: Role) -> None:
    """Paint a cell's hint or value. The two colours are for one neither hinted nor the best."""
    if cell.hinted:
        foreground, background = Role.ON_BRIGHT, Role.HIGHLIGHT
    if cell.value:
        _write_value(canvas, cell.value, foreground, background)
    elif cell.hinted and canvas.has_figures and not canvas.centres_text:
        if not cell.cursor:  # A point of one row holds only two figures.
            canvas.add_figure(Figure.TILE, background)
        canvas.add_figure(Figure.STAR, foreground)
    elif cell.hinted:
        canvas.write(_padded(canvas, "★"), foreground, background)
    else:
        canvas.write(_padded(canvas, "!"), Role.ON_DEEP, Role.ALARM)


def _padded(canvas: Canvas, glyph: str) -> str:
    return f" {glyph} " if canvas.scale.rows > 1 else glyph


def _write_value(canvas: Canvas, value: MoveValue, foreground: Role, background: Role) -> None:
    """Write a value, and light it if it is the best. In a single row, no mark says "exact"."""
    columns, rows = canvas.scale
    room = canvas.text_columns if canvas.centres_text else columns
    text = next(text for text in value.texts if len(text) <= room)
    background = (
        Role.FELT if value.striped and columns == 2 and background == Role.DARK_FELT else background
    )
    lit = (Role.ON_BRIGHT, Role.BANNER) if value.best else (foreground, background)
    is_exact = rows > 1 and value.exact
    if canvas.centres_text:
        canvas.write_on_figure(text, *lit, below="=" if is_exact else "")
        return
    canvas.write(text.center(min(columns, 3)), *lit)
    if is_exact:
        canvas.put(canvas.centre[0], canvas.centre[1] + 1, "=", foreground, background)
