"""What each ink looks like in each theme, chosen apart for true colour, 256 colours and 16.

Taking the nearest colour would not do: among 16, most greens and wood tones are nearest to grey.
The Linux console has no bright grounds, so there a ground must also work as its dark namesake.
"""

from typing import NamedTuple

from tui.terminal.palette import Ink

BLACK, RED, GREEN, YELLOW, BLUE, MAGENTA, CYAN, WHITE = range(8)
BRIGHT = 8


class Shades(NamedTuple):
    true: str
    cube: int
    basic: int


Theme = dict[Ink, Shades]

_DARK = {
    ink: Shades(ink.value, cube, basic)
    for ink, cube, basic in (
        (Ink.GROUND, 234, BLACK),
        (Ink.SUNKEN, 235, BLACK),
        (Ink.RAISED, 236, BLACK),
        (Ink.SELECTED, 238, BLUE),
        (Ink.TEXT, 255, BRIGHT + WHITE),
        (Ink.MUTED, 248, WHITE),
        (Ink.FAINT, 242, BRIGHT + BLACK),
        (Ink.ACCENT, 220, BRIGHT + YELLOW),
        (Ink.FOCUS, 45, BRIGHT + CYAN),
        (Ink.GOOD, 114, BRIGHT + GREEN),
        (Ink.BAD, 210, BRIGHT + RED),
        (Ink.BLACK_SHARE, 16, BRIGHT + BLACK),
        (Ink.WHITE_SHARE, 255, BRIGHT + WHITE),
        (Ink.HIGHLIGHT, 45, CYAN),
        (Ink.BANNER, 220, YELLOW),
        (Ink.ON_BRIGHT, 16, BLACK),
        (Ink.PRIMARY, 28, BLUE),
        (Ink.ALARM, 124, RED),
        (Ink.ON_DEEP, 231, BRIGHT + WHITE),
        (Ink.BLACK_STONE, 16, BLACK),
        (Ink.WHITE_STONE, 255, BRIGHT + WHITE),
        (Ink.OUTLINE, 255, BRIGHT + WHITE),
        (Ink.FELT, 28, GREEN),
        (Ink.DARK_FELT, 22, GREEN),
        (Ink.STITCH, 16, BLACK),
        (Ink.ON_FELT, 231, BLACK),
        (Ink.MARKER, 151, BRIGHT + WHITE),
        (Ink.LAST_MOVE, 178, YELLOW),
        (Ink.WOOD, 137, YELLOW),
        (Ink.GRAIN, 239, BRIGHT + BLACK),
        (Ink.BRAND, 16, BLACK),
        (Ink.ALLOWED, 20, BLUE),
        (Ink.SLATE, 237, BLACK),
        (Ink.DARK_SLATE, 235, BLACK),
        (Ink.CHALK, 248, WHITE),
        (Ink.GHOST, 242, BRIGHT + BLACK),
        (Ink.CROSS, 210, BRIGHT + RED),
        (Ink.NOUGHT, 117, BRIGHT + CYAN),
        (Ink.CURSOR, 51, BLUE),
        (Ink.PIP, 136, GREEN),
        (Ink.LAST_PIP, 160, RED),
        (Ink.WINNING, 220, GREEN),
        (Ink.EXAMINING, 46, CYAN),
        (Ink.ON_LIT, 16, BLACK),
    )
}

_LIGHT = _DARK | {
    Ink.GROUND: Shades("#f7f3ea", 231, BRIGHT + WHITE),
    Ink.SUNKEN: Shades("#ede8db", 255, BRIGHT + WHITE),
    Ink.RAISED: Shades("#e3dccb", 254, WHITE),
    Ink.SELECTED: Shades("#d2c9b3", 252, BRIGHT + YELLOW),
    Ink.TEXT: Shades("#22201c", 234, BLACK),
    Ink.MUTED: Shades("#57524a", 239, BLACK),
    Ink.FAINT: Shades("#8a8476", 244, BRIGHT + BLACK),
    Ink.ACCENT: Shades("#8a3c00", 88, RED),
    Ink.FOCUS: Shades("#0b5394", 25, BLUE),
    Ink.GOOD: Shades("#1a6b34", 22, BLUE),
    Ink.BAD: Shades("#b3261e", 124, RED),
    Ink.BLACK_SHARE: Shades("#08090b", 16, BLACK),
    Ink.WHITE_SHARE: Shades("#c4bba4", 249, BRIGHT + BLACK),
}

_BLACK, _WHITE = Shades("#000000", 16, BLACK), Shades("#ffffff", 231, BRIGHT + WHITE)
_GREY, _NAVY = Shades("#a8a8a8", 248, WHITE), Shades("#0000af", 19, BLUE)
_YELLOW, _CYAN = Shades("#ffff00", 226, BRIGHT + YELLOW), Shades("#00ffff", 51, BRIGHT + CYAN)
#: No ground can be far from both black and white, so the board is black, and Black is hollow.
_HIGH_CONTRAST = _DARK | {
    **dict.fromkeys((Ink.GROUND, Ink.SUNKEN, Ink.RAISED, Ink.BLACK_STONE), _BLACK),
    **dict.fromkeys((Ink.FELT, Ink.DARK_FELT, Ink.LAST_MOVE, Ink.WOOD), _BLACK),
    **dict.fromkeys((Ink.SLATE, Ink.DARK_SLATE), _BLACK),
    **dict.fromkeys((Ink.TEXT, Ink.MUTED, Ink.WHITE_SHARE, Ink.BRAND, Ink.CHALK), _WHITE),
    **dict.fromkeys((Ink.WHITE_STONE, Ink.OUTLINE, Ink.ON_FELT), _WHITE),
    **dict.fromkeys((Ink.FAINT, Ink.STITCH, Ink.GRAIN, Ink.GHOST), _GREY),
    **dict.fromkeys((Ink.SELECTED, Ink.PRIMARY), _NAVY),
    **dict.fromkeys((Ink.ACCENT, Ink.MARKER, Ink.CROSS), _YELLOW),
    **dict.fromkeys((Ink.FOCUS, Ink.CURSOR, Ink.ALLOWED, Ink.NOUGHT), _CYAN),
    Ink.BLACK_SHARE: _GREY,
    Ink.LAST_PIP: Shades("#ff0000", 196, BRIGHT + RED),
}

#: Nothing rests on red against green. The hues are those of Okabe and Ito's palette.
_COLOUR_BLIND = _DARK | {
    Ink.GOOD: Shades("#56b4e9", 117, BRIGHT + CYAN),
    Ink.BAD: Shades("#ffb000", 214, BRIGHT + YELLOW),
    Ink.PRIMARY: Shades("#0072b2", 25, BLUE),
    Ink.FELT: Shades("#2f7cb8", 32, GREEN),
    Ink.DARK_FELT: Shades("#276ca3", 25, GREEN),
    Ink.STITCH: Shades("#12395a", 16, BLACK),
    Ink.MARKER: Shades("#d5e9f7", 153, BRIGHT + WHITE),
    Ink.LAST_MOVE: Shades("#e69f00", 214, MAGENTA),
    Ink.CROSS: Shades("#ffb000", 214, BRIGHT + YELLOW),
    Ink.CURSOR: Shades("#f0e442", 227, BLUE),
    Ink.PIP: Shades("#8a8a8a", 245, CYAN),
    Ink.LAST_PIP: Shades("#1f3fe0", 21, BRIGHT + BLUE),
    Ink.WINNING: Shades("#56b4e9", 74, CYAN),
    Ink.EXAMINING: Shades("#fff6b0", 230, WHITE),
}

THEMES: dict[str, Theme] = {
    "dark": _DARK,
    "light": _LIGHT,
    "high-contrast": _HIGH_CONTRAST,
    "colour-blind": _COLOUR_BLIND,
}
