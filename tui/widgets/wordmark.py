"""The name in large letters, for windows with room to spare."""

from tui.terminal import palette
from tui.widgets.rows import Row, Span

_LETTERS = (
    "▄▀▀▀ ▀█▀ ▄▀▀▀▄ █▄  █ █▀▀▀ █  █ ▄▀▀▄ █    █",
    " ▀▀▄  █  █   █ █ ▀▄█ █▀▀  █▀▀█ █▀▀█ █    █",
    "▀▀▀   ▀   ▀▀▀  ▀   ▀ ▀▀▀▀ ▀  ▀ ▀  ▀ ▀▀▀▀ ▀▀▀▀",
)


def wordmark(height: int, ascii_only: bool) -> list[Row]:
    letters = (" ".join("STONEHALL"),) if ascii_only else _LETTERS
    rows: list[Row] = [[Span(line, palette.KEY)] for line in letters]
    rows.append([Span("Stop when you like. Every move is kept.", palette.QUIET)])
    return [*[()] * ((height - len(rows)) // 2), *rows]
