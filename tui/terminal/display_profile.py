"""How things are to be drawn, as the settings and the terminal decide between them."""

from typing import NamedTuple

from core.rules.position import Colour
from core.storage.settings.keys import AUTO
from core.storage.settings.settings import Settings
from tui.terminal import environment
from tui.terminal.environment import Depth


class DisplayProfile(NamedTuple):
    theme: str = "dark"
    depth: Depth = Depth.TRUE
    ascii_only: bool = False

    @classmethod
    def of(cls, settings: Settings) -> "DisplayProfile":
        colours, glyphs = settings.word("display.colours"), settings.word("display.glyphs")
        return cls(
            settings.word("display.theme"),
            environment.colour_depth() if colours == AUTO else Depth(colours),
            not environment.has_unicode() if glyphs == AUTO else glyphs == "ascii",
        )

    @property
    def hollow(self) -> Colour | None:
        """The side whose stones would vanish in the ground, and so are drawn as outlines.

        Without colours, the theme says only whether the terminal's own ground is light or dark.
        """
        if self.depth is Depth.NONE:
            return Colour.WHITE if self.theme == "light" else Colour.BLACK
        return Colour.BLACK if self.theme == "high-contrast" else None

    @property
    def chequered(self) -> bool:
        """Whether there are two shades of a ground to tell its squares apart with."""
        return self.depth in (Depth.TRUE, Depth.CUBE) and not self.hollow
