"""The escape sequence (SGR, "select graphic rendition") that turns a style on."""

from functools import cache

from rich.color import Color, ColorSystem
from rich.style import Style

from tui.terminal.display_profile import DisplayProfile, ansi_colour
from tui.terminal.environment import Depth
from tui.terminal.palettes import BRIGHT
from tui.terminal.roles import Role

_RESET, _BOLD, _DIM, _UNDERLINE, _REVERSE = "0", "1", "2", "4", "7"
#: Without colours, a grey in this range is dim. A darker one is blank, and a lighter one normal.
_DIM_GREYS = range(96, 176)


def sgr_for(style: Style | None, profile: DisplayProfile) -> str:
    """Return the sequence for a style. A colour that the terminal lacks goes to its nearest."""
    style = style or Style()
    foreground = style.color or Color.parse(profile.colour(Role.TEXT))
    background = style.bgcolor or Color.parse(profile.colour(Role.BACKGROUND))
    if style.reverse:
        foreground, background = background, foreground
    is_bold = bool(style.bold)
    if profile.depth is Depth.NONE:
        colour_codes = _codes_without_colour(foreground, background)
    else:
        foreground = _nearest(foreground, profile.depth)
        background = _nearest(background, profile.depth)
        colour_codes = [*foreground.get_ansi_codes(), *background.get_ansi_codes(foreground=False)]
        if profile.depth is Depth.ANSI_16 and (foreground.number or 0) < BRIGHT:
            is_bold = (
                False  # Many terminals show bold black as grey, and so on for the first eight.
            )
    codes = [_RESET]
    if is_bold:
        codes.append(_BOLD)
    if style.underline:
        codes.append(_UNDERLINE)
    return f"\x1b[{';'.join(codes + colour_codes)}m"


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
