"""The text of the help: some paragraphs, and a table of keys."""

from collections.abc import Sequence

from tui.terminal import palette
from tui.widgets.rows import Row, Span, wrapped

_KEY_COLUMN = 13


def help_rows(paragraphs: Sequence[str], keys: Sequence[tuple[str, str]], width: int) -> list[Row]:
    rows: list[Row] = []
    for paragraph in paragraphs:
        rows += [*wrapped(paragraph, width, palette.PLAIN), ()]
    for key, meaning in keys:
        for number, line in enumerate(wrapped(meaning, width - _KEY_COLUMN, palette.PLAIN)):
            rows.append([Span(("" if number else key).ljust(_KEY_COLUMN), palette.KEY), *line])
    return rows
