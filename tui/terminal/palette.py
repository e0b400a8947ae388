"""The colours. All are in the 256-colour set, since sshd does not say that more are possible."""

from rich.style import Style

BACKGROUND = "#1c1c1c"
SUNKEN = "#262626"
RAISED = "#303030"
SELECTED = "#444444"
TEXT = "#eeeeee"
MUTED = "#a8a8a8"
FAINT = "#626262"
GOLD = "#ffd700"
BLUE = "#00d7ff"
GREEN = "#87d787"
RED = "#ff8787"
ALARM = "#af0000"

FELT = ("#008700", "#005f00")
FRAME = "#303030"
WOOD = "#af875f"
GRAIN = "#4e4e4e"
ALLOWED = "#0000d7"
WINNING = "#d7af00"
SLATE = ("#3a3a3a", "#262626")
CROSS, NOUGHT = "#ff8787", "#87d7ff"
BLACK_STONE = "#000000"
WHITE_STONE = "#eeeeee"
MARKER = "#b2b2b2"
PIP = "#af8700"
LAST_MOVE = "#d7af00"
LAST_PIP = "#d70000"
EXAMINING = "#00ff00"

#: Among 16 colours the wood would come out light grey, and hide the white stones.
STAND_INS_AMONG_16 = {WOOD: "#af8700"}

PLAIN = Style(color=TEXT)
STRONG = Style(color=TEXT, bold=True)
QUIET = Style(color=MUTED)
DISABLED = Style(color=FAINT)
ACCENT = Style(color=GOLD, bold=True)
KEY = Style(color=GOLD)
FOCUS = Style(color=BLUE, bold=True)
GOOD = Style(color=GREEN)
BAD = Style(color=RED)
ON_RAISED = Style(bgcolor=RAISED)
ON_SELECTED = Style(bgcolor=SELECTED)
FOCUSED = Style(color=BLACK_STONE, bgcolor=BLUE, bold=True)
BLACK_SHARE = Style(color=BLACK_STONE)
PRIMARY = Style(color=TEXT, bgcolor=FELT[0], bold=True)
BANNER = Style(color=BLACK_STONE, bgcolor=GOLD, bold=True)
WARNING = Style(color=TEXT, bgcolor=ALARM, bold=True)

STYLESHEET_VARIABLES = {"ground": BACKGROUND, "sunken": SUNKEN, "raised": RAISED, "gold": GOLD}
