"""Doing without Unicode, for terminals that lack it or draw `●` two columns wide."""

from rich.cells import cell_len
from rich.segment import Segment
from textual.color import Color
from textual.filter import LineFilter

_ASCII = str.maketrans("•·▸◂‹›←→↑↓…─│╭╮╰╯┌┬┐├┼┤└┴┘╋×★◆▀♪–━", "*.><<><>^v.-|++++++++++++++!#?=~-=")


class AsciiFilter(LineFilter):
    """Swaps the decorations of every screen. The board has ASCII pieces of its own."""

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [Segment(_in_ascii(text), style) for text, style, _ in segments]


def _in_ascii(text: str) -> str:
    """What has no stand-in, such as a letter in a file's name, keeps at least its width."""
    if (text := text.translate(_ASCII)).isascii():
        return text
    return "".join(it if it.isascii() else "?" * cell_len(it) for it in text)
