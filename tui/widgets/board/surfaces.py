"""The table of painters: one for each surface that a game can be played on."""

from collections.abc import Callable
from dataclasses import dataclass

from rich.style import Style

from core.rules.grid import Grid, Point
from core.rules.position import Colour
from core.rules.rules import Rules, Surface
from tui.terminal import palette
from tui.terminal.display_profile import DisplayProfile
from tui.terminal.palette import Role
from tui.widgets.board import felt, slate, wood
from tui.widgets.board.canvas import Picture
from tui.widgets.board.cells import Cell, Scale
from tui.widgets.rows import Span

_DARK_FRAME = Style(color=Role.MUTED, bgcolor=Role.PANEL)
_WOODEN_FRAME = Style(color=Role.ON_WOOD, bgcolor=Role.WOOD)


@dataclass(frozen=True)
class Painter:
    #: Smallest first. Each painter has 3x1, in which a stone stands beside its player's name.
    scales: tuple[Scale, ...]
    paint: Callable[[Grid, Point, Cell, Scale, DisplayProfile], Picture]
    #: What its marks mean, for the help.
    legend: str
    #: Around the board, where the coordinates are.
    frame: Style = _DARK_FRAME
    numbers_stones: bool = False


PAINTERS = {
    Surface.FELT: Painter(felt.SCALES, felt.paint, felt.LEGEND),
    Surface.WOOD: Painter(wood.SCALES, wood.paint, wood.LEGEND, _WOODEN_FRAME, numbers_stones=True),
    Surface.SLATE: Painter(slate.SCALES, slate.paint, slate.LEGEND),
}


def token(rules: Rules, colour: Colour, profile: DisplayProfile) -> Span:
    """A side's stone, three columns wide."""
    paint = PAINTERS[rules.surface].paint
    (segments,) = paint(rules.grid, Point(0, 0), Cell(colour), Scale(3, 1), profile)
    return Span(f" {segments[1].text} ", segments[1].style or palette.PLAIN)
