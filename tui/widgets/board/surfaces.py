"""The table of painters: one for each surface that a game can be played on."""

from collections.abc import Callable
from dataclasses import dataclass

from rich.style import Style

from core.rules.grid import Grid, Point
from core.rules.position import Colour
from core.rules.rules import Rules, Surface
from tui.terminal import palette
from tui.terminal.look import Look
from tui.terminal.palette import Ink
from tui.widgets.board import felt, slate, wood
from tui.widgets.board.canvas import Picture
from tui.widgets.board.cells import Cell, Scale
from tui.widgets.rows import Span

_DARK_FRAME = Style(color=Ink.MUTED, bgcolor=Ink.RAISED)
_WOODEN_FRAME = Style(color=Ink.BRAND, bgcolor=Ink.WOOD)


@dataclass(frozen=True)
class Painter:
    #: Smallest first. Each painter has 3x1, in which a stone stands beside its player's name.
    scales: tuple[Scale, ...]
    paint: Callable[[Grid, Point, Cell, Scale, Look], Picture]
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


def token(rules: Rules, colour: Colour, look: Look) -> Span:
    """A side's stone, three columns wide."""
    paint = PAINTERS[rules.surface].paint
    (segments,) = paint(rules.grid, Point(0, 0), Cell(colour), Scale(3, 1), look)
    return Span(f" {segments[1].text} ", segments[1].style or palette.PLAIN)
