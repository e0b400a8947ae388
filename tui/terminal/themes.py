"""What each ink looks like in each theme, chosen apart for true colour, 256 colours and 16.

Taking the nearest colour would not do: among 16, most greens and wood tones are nearest to grey.
The Linux console has no bright grounds, so there a ground must also work as its dark namesake.
"""

from typing import NamedTuple

from tui.terminal.palette import Role

BLACK, RED, GREEN, YELLOW, BLUE, MAGENTA, CYAN, WHITE = range(8)
BRIGHT = 8


class Shades(NamedTuple):
    true: str
    cube: int
    basic: int


Theme = dict[Role, Shades]

_DARK = {
    ink: Shades(ink.value, cube, basic)
    for ink, cube, basic in (
        (Role.BACKGROUND, 234, BLACK),
        (Role.SURFACE, 235, BLACK),
        (Role.PANEL, 236, BLACK),
        (Role.SELECTED, 238, BLUE),
        (Role.TEXT, 255, BRIGHT + WHITE),
        (Role.MUTED, 248, WHITE),
        (Role.DISABLED, 242, BRIGHT + BLACK),
        (Role.ACCENT, 220, BRIGHT + YELLOW),
        (Role.FOCUS, 45, BRIGHT + CYAN),
        (Role.GOOD, 114, BRIGHT + GREEN),
        (Role.BAD, 210, BRIGHT + RED),
        (Role.BLACK_SHARE, 16, BRIGHT + BLACK),
        (Role.WHITE_SHARE, 255, BRIGHT + WHITE),
        (Role.HIGHLIGHT, 45, CYAN),
        (Role.BANNER, 220, YELLOW),
        (Role.ON_BRIGHT, 16, BLACK),
        (Role.PRIMARY, 28, BLUE),
        (Role.ALARM, 124, RED),
        (Role.ON_DEEP, 231, BRIGHT + WHITE),
        (Role.BLACK_STONE, 16, BLACK),
        (Role.WHITE_STONE, 255, BRIGHT + WHITE),
        (Role.OUTLINE, 255, BRIGHT + WHITE),
        (Role.FELT, 28, GREEN),
        (Role.DARK_FELT, 22, GREEN),
        (Role.FELT_DOT, 16, BLACK),
        (Role.ON_FELT, 231, BLACK),
        (Role.MARKER, 151, BRIGHT + WHITE),
        (Role.LAST_MOVE, 178, YELLOW),
        (Role.WOOD, 137, YELLOW),
        (Role.WOOD_LINE, 239, BRIGHT + BLACK),
        (Role.ON_WOOD, 16, BLACK),
        (Role.ALLOWED, 20, BLUE),
        (Role.SLATE, 237, BLACK),
        (Role.DARK_SLATE, 235, BLACK),
        (Role.ON_SLATE, 248, WHITE),
        (Role.SLATE_LINE, 242, BRIGHT + BLACK),
        (Role.CROSS, 210, BRIGHT + RED),
        (Role.NOUGHT, 117, BRIGHT + CYAN),
        (Role.CURSOR, 51, BLUE),
        (Role.PIP, 136, GREEN),
        (Role.LAST_PIP, 160, RED),
        (Role.WINNING, 220, GREEN),
        (Role.EXAMINING, 46, CYAN),
        (Role.ON_MARK, 16, BLACK),
    )
}

_LIGHT = _DARK | {
    Role.BACKGROUND: Shades("#f7f3ea", 231, BRIGHT + WHITE),
    Role.SURFACE: Shades("#ede8db", 255, BRIGHT + WHITE),
    Role.PANEL: Shades("#e3dccb", 254, WHITE),
    Role.SELECTED: Shades("#d2c9b3", 252, BRIGHT + YELLOW),
    Role.TEXT: Shades("#22201c", 234, BLACK),
    Role.MUTED: Shades("#57524a", 239, BLACK),
    Role.DISABLED: Shades("#8a8476", 244, BRIGHT + BLACK),
    Role.ACCENT: Shades("#8a3c00", 88, RED),
    Role.FOCUS: Shades("#0b5394", 25, BLUE),
    Role.GOOD: Shades("#1a6b34", 22, BLUE),
    Role.BAD: Shades("#b3261e", 124, RED),
    Role.BLACK_SHARE: Shades("#08090b", 16, BLACK),
    Role.WHITE_SHARE: Shades("#c4bba4", 249, BRIGHT + BLACK),
}

_BLACK, _WHITE = Shades("#000000", 16, BLACK), Shades("#ffffff", 231, BRIGHT + WHITE)
_GREY, _NAVY = Shades("#a8a8a8", 248, WHITE), Shades("#0000af", 19, BLUE)
_YELLOW, _CYAN = Shades("#ffff00", 226, BRIGHT + YELLOW), Shades("#00ffff", 51, BRIGHT + CYAN)
#: No ground can be far from both black and white, so the board is black, and Black is hollow.
_HIGH_CONTRAST = _DARK | {
    **dict.fromkeys((Role.BACKGROUND, Role.SURFACE, Role.PANEL, Role.BLACK_STONE), _BLACK),
    **dict.fromkeys((Role.FELT, Role.DARK_FELT, Role.LAST_MOVE, Role.WOOD), _BLACK),
    **dict.fromkeys((Role.SLATE, Role.DARK_SLATE), _BLACK),
    **dict.fromkeys((Role.TEXT, Role.MUTED, Role.WHITE_SHARE, Role.ON_WOOD, Role.ON_SLATE), _WHITE),
    **dict.fromkeys((Role.WHITE_STONE, Role.OUTLINE, Role.ON_FELT), _WHITE),
    **dict.fromkeys((Role.DISABLED, Role.FELT_DOT, Role.WOOD_LINE, Role.SLATE_LINE), _GREY),
    **dict.fromkeys((Role.SELECTED, Role.PRIMARY), _NAVY),
    **dict.fromkeys((Role.ACCENT, Role.MARKER, Role.CROSS), _YELLOW),
    **dict.fromkeys((Role.FOCUS, Role.CURSOR, Role.ALLOWED, Role.NOUGHT), _CYAN),
    Role.BLACK_SHARE: _GREY,
    Role.LAST_PIP: Shades("#ff0000", 196, BRIGHT + RED),
}

#: Nothing rests on red against green. The hues are those of Okabe and Ito's palette.
_COLOUR_BLIND = _DARK | {
    Role.GOOD: Shades("#56b4e9", 117, BRIGHT + CYAN),
    Role.BAD: Shades("#ffb000", 214, BRIGHT + YELLOW),
    Role.PRIMARY: Shades("#0072b2", 25, BLUE),
    Role.FELT: Shades("#2f7cb8", 32, GREEN),
    Role.DARK_FELT: Shades("#276ca3", 25, GREEN),
    Role.FELT_DOT: Shades("#12395a", 16, BLACK),
    Role.MARKER: Shades("#d5e9f7", 153, BRIGHT + WHITE),
    Role.LAST_MOVE: Shades("#e69f00", 214, MAGENTA),
    Role.CROSS: Shades("#ffb000", 214, BRIGHT + YELLOW),
    Role.CURSOR: Shades("#f0e442", 227, BLUE),
    Role.PIP: Shades("#8a8a8a", 245, CYAN),
    Role.LAST_PIP: Shades("#1f3fe0", 21, BRIGHT + BLUE),
    Role.WINNING: Shades("#56b4e9", 74, CYAN),
    Role.EXAMINING: Shades("#fff6b0", 230, WHITE),
}

THEMES: dict[str, Theme] = {
    "dark": _DARK,
    "light": _LIGHT,
    "high-contrast": _HIGH_CONTRAST,
    "colour-blind": _COLOUR_BLIND,
}
