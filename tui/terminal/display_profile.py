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
from tui.terminal.traits import HALF_CIRCLES, LARGE_CIRCLE, WIDE_CIRCLE, TerminalTraits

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
    #: Whether to do without the characters that Chinese terminals draw two columns wide.
    avoids_ambiguous: bool = False
    #: A round stone of two columns, or empty if a stone in one row is a single character.
    large_stone: str = ""
    has_diagonals: bool = False
    #: Whether the board is drawn with the figures of a browser's page, and not with glyphs.
    has_figures: bool = False

    @classmethod
    def of(cls, settings: Settings, traits: TerminalTraits) -> "DisplayProfile":
        colours, glyphs = settings.word("display.colours"), settings.word("display.glyphs")
        depth = environment.colour_depth() if colours == AUTO else Depth(colours)
        profile = cls(settings.word("display.theme"), depth)
        if glyphs == AUTO:
            glyphs = glyphs_for(traits)
        match glyphs:
            case "ascii":
                return profile._replace(ascii_only=True)
            case "unicode":
                return profile
            case "smooth" | "cjk" if traits.has_figures:
                # The page has no wide glyphs to avoid, and takes a figure's colour only as RGB.
                if depth is Depth.TRUE:
                    return profile._replace(large_stone=traits.large_stone, has_figures=True)
                return profile
            case "smooth" if not traits.large_stone:  # The user knows more than the terminal told.
                traits = TerminalTraits(LARGE_CIRCLE, has_diagonals=True)
            case "cjk" if traits.large_stone in ("", HALF_CIRCLES):
                stone = WIDE_CIRCLE if traits.ambiguous_is_wide else HALF_CIRCLES
                traits = traits._replace(large_stone=stone)
        return profile._replace(
            avoids_ambiguous=glyphs == "cjk",
            # The marks on large stones are colours.
            large_stone="" if depth is Depth.NONE else traits.large_stone,
            has_diagonals=traits.has_diagonals,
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
    def has_blocks(self) -> bool:
        """Whether half blocks and eighths can be used, all of which are of ambiguous width."""
        return not (self.ascii_only or self.avoids_ambiguous)

    @property
    def is_lettered(self) -> bool:
        """Whether stones are the letters X and O. Outlines need lines of ambiguous width."""
        return self.ascii_only or (self.avoids_ambiguous and self.hollow is not None)

    @property
    def chequered(self) -> bool:
        """Whether a board has two shades to tell its squares apart with."""
        return self.depth in (Depth.TRUE, Depth.ANSI_256) and not self.hollow


def glyphs_for(traits: TerminalTraits) -> str:
    """Return the value of `display.glyphs` that `auto` stands for."""
    if not environment.has_unicode():
        return "ascii"
    if traits.ambiguous_is_wide:
        return "cjk"
    return "smooth" if traits.large_stone else "unicode"


def ansi_colour(number: int) -> str:
    """Return the usual `#rrggbb` of one of a terminal's 256 numbered colours."""
    return Color.from_ansi(number).get_truecolor().hex
