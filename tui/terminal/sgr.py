"""From a style in inks to the escape sequence that a terminal of some look needs for it."""

from functools import lru_cache

from rich.color import Color
from rich.style import Style

from core.rules.position import Colour
from tui.terminal.display_profile import DisplayProfile
from tui.terminal.environment import Depth
from tui.terminal.palette import Role
from tui.terminal.themes import BRIGHT, THEMES, Shades

_BOLD, _DIM, _REVERSE = "1", "2", "7"
_FOREGROUND, _BACKGROUND = 30, 40
#: Without colours, these grounds are the terminal's own, and any other is shown in reverse.
_PLAIN_GROUNDS = {
    *(Role.BACKGROUND, Role.SURFACE, Role.PANEL, Role.SELECTED, Role.LAST_MOVE, Role.WINNING),
    *(Role.FELT, Role.DARK_FELT, Role.WOOD, Role.SLATE, Role.DARK_SLATE),
}
_DIMMED = {Role.DISABLED, Role.SLATE_LINE, Role.WOOD_LINE, Role.FELT_DOT}
_INKS = {ink.value: ink for ink in Role}


@lru_cache(maxsize=1024)
def sgr_for(style: Style | None, look: DisplayProfile) -> str:
    style = style or Style()
    ink, paper = _ink_of(style.color, Role.TEXT), _ink_of(style.bgcolor, Role.BACKGROUND)
    bold = bool(style.bold)
    if look.depth is Depth.NONE:
        hollow = Role.WHITE_STONE if look.hollow is Colour.WHITE else Role.BLACK_STONE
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


def _ink_of(colour: Color | None, otherwise: Role) -> Role:
    return _INKS.get(colour.triplet.hex, otherwise) if colour and colour.triplet else otherwise


def _colour(shades: Shades, depth: Depth, layer: int) -> str:
    if depth is Depth.TRUE:
        red, green, blue = bytes.fromhex(shades.true[1:])
        return f"{layer + 8};2;{red};{green};{blue}"
    if depth is Depth.CUBE:
        return f"{layer + 8};5;{shades.cube}"
    bright, hue = divmod(shades.basic, BRIGHT)
    return str(layer + 60 * bright + hue)
