"""How things are to be drawn, as the settings and the terminal decide between them."""

from typing import NamedTuple

from rich.color import Color

from core.rules.position import Colour
from core.storage.settings.keys import AUTO
from core.storage.settings.settings import Settings
from tui.terminal import environment
from tui.terminal.environment import Depth
from tui.terminal.palettes import PALETTES
from tui.terminal.roles import Role

#: A terminal without colours has three looks. These colours stand for them until they are written.
MONO_BLANK, MONO_DIM, MONO_NORMAL = "#000000", "#808080", "#ffffff"
_BLANK_ROLES = {
    *(Role.BACKGROUND, Role.SURFACE, Role.PANEL, Role.SELECTED, Role.LAST_MOVE, Role.WINNING),
    *(Role.FELT, Role.DARK_FELT, Role.WOOD, Role.SLATE, Role.DARK_SLATE),
}
_DIM_ROLES = {Role.DISABLED, Role.SLATE_LINE, Role.WOOD_LINE, Role.FELT_DOT}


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

    def colour(self, role: Role) -> str:
        """Return the role's colour as `#rrggbb`. It is one that this terminal has."""
        shades = PALETTES[self.theme][role]
        match self.depth:
            case Depth.TRUE:
                return shades.true
            case Depth.ANSI_256:
                return ansi_colour(shades.cube)
            case Depth.ANSI_16:
                return ansi_colour(shades.basic)
        hollow_stone = Role.WHITE_STONE if self.hollow is Colour.WHITE else Role.BLACK_STONE
        if role in _BLANK_ROLES or role is hollow_stone:
            return MONO_BLANK
        return MONO_DIM if role in _DIM_ROLES else MONO_NORMAL

    @property
    def hollow(self) -> Colour | None:
        """The side whose stones would vanish in the background, and so are drawn as outlines.

        Without colours, the theme says only whether the terminal's own background is light or dark.
        """
        if self.depth is Depth.NONE:
            return Colour.WHITE if self.theme == "light" else Colour.BLACK
        return Colour.BLACK if self.theme == "high-contrast" else None

    @property
    def chequered(self) -> bool:
        """Whether a board has two shades to tell its squares apart with."""
        return self.depth in (Depth.TRUE, Depth.ANSI_256) and not self.hollow


def ansi_colour(number: int) -> str:
    """Return the usual `#rrggbb` of one of a terminal's 256 numbered colours."""
    return Color.from_ansi(number).get_truecolor().hex
