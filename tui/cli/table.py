"""Printing a table whose columns line up in a terminal's cells."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from tui.cli.output import encodable, say
from tui.wording.text import cell_width


class Column(NamedTuple):
    heading: str
    #: Numbers line up at the right.
    is_number: bool = False


def say_table(columns: Sequence[Column], rows: Iterable[Sequence[object]]) -> None:
    """Print the headings, and then a line for each row."""
    headings = [column.heading for column in columns]
    lines = [[encodable(str(value)) for value in row] for row in (headings, *rows)]
    widths = [max(map(cell_width, texts)) for texts in zip(*lines, strict=True)]
    for line in lines:
        say("  ".join(map(_padded, line, columns, widths)).rstrip())


def _padded(text: str, column: Column, width: int) -> str:
    padding = " " * (width - cell_width(text))
    return padding + text if column.is_number else text + padding
