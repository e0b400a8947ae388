"""From a style in inks to the escape sequence that a terminal of some look needs for it."""

from functools import lru_cache

from rich.color import Color
from rich.style import Style

from core.rules.position import Colour
from tui.terminal.environment import Depth
from tui.terminal.look import Look
from tui.terminal.palette import Ink
from tui.terminal.themes import BRIGHT, THEMES, Shades

_BOLD, _DIM, _REVERSE = "1", "2", "7"
_FOREGROUND, _BACKGROUND = 30, 40
#: Without colours, these grounds are the terminal's own, and any other is shown in reverse.
_PLAIN_GROUNDS = {
    *(Ink.GROUND, Ink.SUNKEN, Ink.RAISED, Ink.SELECTED, Ink.LAST_MOVE, Ink.WINNING),
    *(Ink.FELT, Ink.DARK_FELT, Ink.WOOD, Ink.SLATE, Ink.DARK_SLATE),
}
_DIMMED = {Ink.FAINT, Ink.GHOST, Ink.GRAIN, Ink.STITCH}
_INKS = {ink.value: ink for ink in Ink}


@lru_cache(maxsize=1024)
def pen_for(style: Style | None, look: Look) -> str:
    style = style or Style()
    ink, paper = _ink_of(style.color, Ink.TEXT), _ink_of(style.bgcolor, Ink.GROUND)
    bold = bool(style.bold)
    if look.depth is Depth.NONE:
        hollow = Ink.WHITE_STONE if look.hollow is Colour.WHITE else Ink.BLACK_STONE
        plain = paper in _PLAIN_GROUNDS or paper is hollow
        codes = [_REVERSE * (not plain), _DIM * (ink in _DIMMED or paper in _DIMMED)]
    else:
        theme = THEMES[look.theme]
        codes = [
            _colour(theme[ink], look.depth, _FOREGROUND),
            _colour(theme[paper], look.depth, _BACKGROUND),
        ]
        # Many terminals show bold black as grey, and so on for the first eight.
        bold &= look.depth is not Depth.BASIC or theme[ink].basic >= BRIGHT
    return f"\x1b[{';'.join(filter(None, ('0', _BOLD * bold, *codes)))}m"


def _ink_of(colour: Color | None, otherwise: Ink) -> Ink:
    return _INKS.get(colour.triplet.hex, otherwise) if colour and colour.triplet else otherwise


def _colour(shades: Shades, depth: Depth, layer: int) -> str:
    if depth is Depth.TRUE:
        red, green, blue = bytes.fromhex(shades.true[1:])
        return f"{layer + 8};2;{red};{green};{blue}"
    if depth is Depth.CUBE:
        return f"{layer + 8};5;{shades.cube}"
    bright, hue = divmod(shades.basic, BRIGHT)
    return str(layer + 60 * bright + hue)
