"""The escape sequence (SGR, "select graphic rendition") that turns a style on."""

from functools import cache
from typing import NamedTuple

from rich.color import Color, ColorSystem
from rich.style import Style

from tui.terminal.display_profile import DisplayProfile, ansi_colour
from tui.terminal.environment import Depth
from tui.terminal.palettes import BRIGHT
from tui.terminal.roles import Role

_RESET, _BOLD, _DIM, _UNDERLINE, _BLINK, _REVERSE, _STRIKE = "0", "1", "2", "4", "5", "7", "9"
#: Without colours, a grey in this range is dim. A darker one is blank, and a lighter one normal.
_DIM_GREYS = range(96, 176)


class Sgr(NamedTuple):
    """A style as the terminal's codes. The colours are empty where it has none."""

    attributes: tuple[str, ...]
    foreground: tuple[str, ...] = ()
    background: tuple[str, ...] = ()

    def sequence(self, after: "Sgr | None" = None) -> str:
        """Return what turns this style on. A colour that it shares with the last is left out."""
        codes: tuple[str, ...]
        if after is None or after.attributes != self.attributes:
            codes = (_RESET, *self.attributes, *self.foreground, *self.background)
        else:
            codes = () if after.foreground == self.foreground else self.foreground
            codes += () if after.background == self.background else self.background
        return f"\x1b[{';'.join(codes)}m" if codes else ""


def sgr_for(style: Style | None, profile: DisplayProfile) -> Sgr:
    """Return the codes for a style. A colour that the terminal lacks goes to its nearest."""
    style = style or Style()
    foreground = style.color or Color.parse(profile.colour(Role.TEXT))
    background = style.bgcolor or Color.parse(profile.colour(Role.BACKGROUND))
    if style.reverse:
        foreground, background = background, foreground
    bold = (_BOLD,) if style.bold else ()
    underline = (_UNDERLINE,) if style.underline else ()
    if profile.depth is Depth.NONE:
        return Sgr((*bold, *underline, *_codes_without_colour(foreground, background)))
    foreground = _nearest(foreground, profile.depth)
    background = _nearest(background, profile.depth)
    if profile.depth is Depth.ANSI_16 and (foreground.number or 0) < BRIGHT:
        bold = ()  # Many terminals show bold black as grey, and so on for the first eight.
    attributes = bold + underline + ((_STRIKE,) if style.strike else ())
    if style.blink and profile.has_figures:  # The page takes it as a shift. Nothing ever blinks.
        attributes += (_BLINK,)
    return Sgr(attributes, foreground.get_ansi_codes(), background.get_ansi_codes(foreground=False))


def _codes_without_colour(foreground: Color, background: Color) -> list[str]:
    text_grey, background_grey = max(foreground.get_truecolor()), max(background.get_truecolor())
    codes = []
    if background_grey >= _DIM_GREYS.start:
        codes.append(_REVERSE)
    if text_grey in _DIM_GREYS or background_grey in _DIM_GREYS:
        codes.append(_DIM)
    return codes


def _nearest(colour: Color, depth: Depth) -> Color:
    if depth is Depth.TRUE:
        return colour
    number = _numbers_by_colour(depth).get(colour.get_truecolor().hex)
    if number is not None:
        return Color.from_ansi(number)
    return colour.downgrade(
        ColorSystem.EIGHT_BIT if depth is Depth.ANSI_256 else ColorSystem.STANDARD
    )


@cache
def _numbers_by_colour(depth: Depth) -> dict[str, int]:
    """Rich's `downgrade` rounds, and may miss a colour that the terminal has exactly."""
    numbers = range(16, 256) if depth is Depth.ANSI_256 else range(16)
    return {ansi_colour(number): number for number in numbers}
