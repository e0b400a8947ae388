"""The inks that everything is painted in, and the styles of text.

An ink is a role, and its value is what the dark theme gives that role in true colour. Every other
palette is applied as the screen is written (`pens.py`), so no widget needs to know which is in use.
"""

from enum import StrEnum, unique

from rich.style import Style


@unique
class Role(StrEnum):
    # Grounds, from the back to the front.
    BACKGROUND = "#17191c"
    SURFACE = "#202328"
    PANEL = "#2b2f35"
    SELECTED = "#3f454e"
    # Text on those.
    TEXT = "#ecebe6"
    MUTED = "#a6abb2"
    DISABLED = "#6b717a"
    ACCENT = "#f2c94c"
    FOCUS = "#56ccf2"
    GOOD = "#8fd694"
    BAD = "#ff8f85"
    BLACK_SHARE = "#020203"
    WHITE_SHARE = "#ecebe7"
    # Grounds that call for attention, and the text on them.
    HIGHLIGHT = "#56ccf3"
    BANNER = "#f2c94d"
    ON_BRIGHT = "#101113"
    PRIMARY = "#1f7a45"
    ALARM = "#b3261e"
    ON_DEEP = "#fffffe"
    # Stones, and the rim of one that is drawn hollow.
    BLACK_STONE = "#08090b"
    WHITE_STONE = "#f4f2ec"
    OUTLINE = "#f4f2ed"
    # The felt.
    FELT = "#23854d"
    DARK_FELT = "#1d7543"
    FELT_DOT = "#0f4526"
    ON_FELT = "#fffffd"
    MARKER = "#b9e4c6"
    LAST_MOVE = "#e0b030"
    # The wood.
    WOOD = "#bf9458"
    WOOD_LINE = "#5a4224"
    ON_WOOD = "#21160a"
    ALLOWED = "#1238c4"
    # The slate.
    SLATE = "#363b43"
    DARK_SLATE = "#272b31"
    ON_SLATE = "#a6abb3"
    SLATE_LINE = "#6b717b"
    CROSS = "#ff8f86"
    NOUGHT = "#8fd3ff"
    # Marks on any of them.
    CURSOR = "#6fe3ff"
    PIP = "#b08a1e"
    LAST_PIP = "#d92b1f"
    WINNING = "#f0c53d"
    EXAMINING = "#8dff6b"
    ON_MARK = "#08090c"


PLAIN = Style(color=Role.TEXT)
STRONG = Style(color=Role.TEXT, bold=True)
QUIET = Style(color=Role.MUTED)
DISABLED = Style(color=Role.DISABLED)
ACCENT = Style(color=Role.ACCENT, bold=True)
KEY = Style(color=Role.ACCENT)
FOCUS = Style(color=Role.FOCUS, bold=True)
GOOD = Style(color=Role.GOOD)
BAD = Style(color=Role.BAD)
ON_RAISED = Style(bgcolor=Role.PANEL)
ON_SELECTED = Style(bgcolor=Role.SELECTED)
FOCUSED = Style(color=Role.ON_BRIGHT, bgcolor=Role.HIGHLIGHT, bold=True)
PRIMARY = Style(color=Role.ON_DEEP, bgcolor=Role.PRIMARY, bold=True)
BANNER = Style(color=Role.ON_BRIGHT, bgcolor=Role.BANNER, bold=True)
WARNING = Style(color=Role.ON_DEEP, bgcolor=Role.ALARM, bold=True)

STYLESHEET_VARIABLES = {
    "ground": Role.BACKGROUND.value,
    "sunken": Role.SURFACE.value,
    "raised": Role.PANEL.value,
    "gold": Role.ACCENT.value,
}
