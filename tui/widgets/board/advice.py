"""A hint, a move's value or a warning, alike on every surface."""

from tui.terminal.palette import Ink
from tui.widgets.board.canvas import Canvas
from tui.widgets.board.cells import Cell, Worth


def has_advice(cell: Cell) -> bool:
    return bool(cell.worth or cell.hinted or cell.danger)


def paint_advice(canvas: Canvas, cell: Cell, ink: str, paper: str) -> None:
    """`ink` and `paper` are for a value that is neither hinted nor the best."""
    if cell.hinted:
        ink, paper = Ink.ON_BRIGHT, Ink.HIGHLIGHT
    if cell.worth:
        _worth(canvas, cell.worth, ink, paper)
    elif cell.hinted:
        canvas.write(_padded(canvas, "★"), ink, paper)
    else:
        canvas.write(_padded(canvas, "!"), Ink.ON_DEEP, Ink.ALARM)


def _padded(canvas: Canvas, glyph: str) -> str:
    return f" {glyph} " if canvas.scale.rows > 1 else glyph


def _worth(canvas: Canvas, worth: Worth, ink: str, paper: str) -> None:
    """The best moves are lit. In cells of one row, only the words say that a margin is exact."""
    columns, rows = canvas.scale
    text = next(it for it in worth.texts if len(it) <= columns)
    paper = Ink.FELT if worth.striped and columns == 2 and paper == Ink.DARK_FELT else paper
    lit = (Ink.ON_BRIGHT, Ink.BANNER) if worth.best else (ink, paper)
    canvas.write(text.center(min(columns, 3)), *lit)
    if rows > 1 and worth.exact:
        canvas.put(canvas.centre[0], canvas.centre[1] + 1, "=", ink, paper)
