"""Doing without Unicode, for terminals that lack it or draw `●` two columns wide."""

import os

from rich.segment import Segment
from textual.color import Color
from textual.filter import LineFilter

_ASCII = str.maketrans("•·▸◂‹›←→↑↓…─│╭╮╰╯┌┬┐├┼┤└┴┘╋×○★▀", "*.><<><>^v~-|+++++++++++++*x?*=")


def wants_ascii(setting: str) -> bool:
    if setting != "auto":
        return setting == "ascii"
    # Python takes the C locale for UTF-8, so only a locale that names its encoding counts.
    locale = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_CTYPE", "LANG"))), "")
    encoding = locale.partition(".")[2].lower().replace("-", "")
    return bool(encoding) and not encoding.startswith("utf8")


class AsciiFilter(LineFilter):
    """Swaps the decorations of every screen. The board has ASCII pieces of its own."""

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [Segment(text.translate(_ASCII), style) for text, style, _ in segments]
