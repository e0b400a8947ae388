"""What a terminal can draw beyond the glyphs that every font has."""

import os
from typing import NamedTuple

from tui.terminal.environment import in_browser

# The ways to draw a round stone that fills two columns. No one way works in every terminal.
#: One column, from which most terminals let it spread over the space that follows.
LARGE_CIRCLE = "⬤ "
#: Two columns. xterm cuts the large circle in half, but draws this one in the colour of the text.
NEW_MOON = "🌑"
#: These meet in xterm's bitmap fonts. In other fonts there is a gap between them.
HALF_CIRCLES = "◖◗"
#: Where `●` takes two columns. Textual would count one, so this stands for it until it is written.
WIDE_CIRCLE = "⚫"

#: These draw the diagonal blocks of Unicode 13 themselves, whatever the font.
_SMOOTH_TERMINALS = ("kitty", "vte", "foot", "wezterm", "ghostty")
_LARGE_CIRCLE_TERMINALS = ("alacritty", "konsole", "iterm2")


class TerminalTraits(NamedTuple):
    #: One of the four ways above, or empty if none is known to work.
    large_stone: str = ""
    has_diagonals: bool = False
    #: Whether it draws characters of ambiguous width, such as `●` and `─`, two columns wide.
    ambiguous_is_wide: bool = False
    #: Whether it is our own page in a browser, which draws `tui.widgets.board.figures`.
    has_figures: bool = False

    @classmethod
    def from_environment(cls) -> "TerminalTraits":
        """Return what is known before the terminal has been asked. On Windows it never is."""
        if in_browser():
            return cls(LARGE_CIRCLE, has_figures=True)
        if os.name == "nt" and os.environ.get("WT_SESSION"):
            return cls(LARGE_CIRCLE)
        return cls().with_name(os.environ.get("TERM", ""))

    def with_name(self, name: str) -> "TerminalTraits":
        """Add what a terminal with such a name can draw."""
        if any(known in name.lower() for known in _SMOOTH_TERMINALS):
            return self._replace(large_stone=LARGE_CIRCLE, has_diagonals=True)
        if any(known in name.lower() for known in _LARGE_CIRCLE_TERMINALS):
            return self._replace(large_stone=LARGE_CIRCLE)
        return self
