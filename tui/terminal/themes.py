"""The Textual theme for a display profile."""

from textual.theme import Theme

from tui.terminal.display_profile import DisplayProfile
from tui.terminal.environment import Depth
from tui.terminal.roles import Role

#: Textual would blend these from other colours, and among 16 colours no blend can be shown.
_STOCK_VARIABLES = {
    "text": Role.TEXT,
    "border": Role.ACCENT,
    "border-blurred": Role.DISABLED,
    "block-cursor-background": Role.HIGHLIGHT,
    "block-cursor-foreground": Role.ON_BRIGHT,
    "block-cursor-blurred-background": Role.SELECTED,
    "block-cursor-blurred-foreground": Role.TEXT,
    "block-hover-background": Role.SELECTED,
    "input-cursor-background": Role.HIGHLIGHT,
    "input-cursor-foreground": Role.ON_BRIGHT,
    "input-selection-background": Role.BANNER,
    "input-selection-foreground": Role.ON_BRIGHT,
    "scrollbar": Role.DISABLED,
    "scrollbar-hover": Role.MUTED,
    "scrollbar-active": Role.ACCENT,
    "scrollbar-background": Role.SURFACE,
    "scrollbar-background-hover": Role.SURFACE,
    "scrollbar-background-active": Role.SURFACE,
}


def theme_for(profile: DisplayProfile) -> Theme:
    """Return the profile's theme, with only such colours as the terminal has."""
    colours = {role.value: profile.colour(role) for role in Role}
    stock = {name: colours[role] for name, role in _STOCK_VARIABLES.items()}
    suffix = "" if profile.depth is Depth.TRUE else f"-{profile.depth.value}"
    return Theme(
        name=profile.theme + suffix,
        dark=profile.theme != "light",
        primary=colours[Role.PRIMARY],
        secondary=colours[Role.FOCUS],
        accent=colours[Role.ACCENT],
        warning=colours[Role.BANNER],
        error=colours[Role.ERROR],
        success=colours[Role.SUCCESS],
        foreground=colours[Role.TEXT],
        background=colours[Role.BACKGROUND],
        surface=colours[Role.SURFACE],
        panel=colours[Role.PANEL],
        variables=colours | stock,
    )
