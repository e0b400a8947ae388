"""The characters of one cell, as a painter builds them up."""

from itertools import groupby

from rich.segment import Segment
from rich.style import Style

from tui.widgets.board.cells import Scale
from tui.widgets.board.ellipse import ellipse

Picture = tuple[tuple[Segment, ...], ...]


class Canvas:
    def __init__(self, scale: Scale, paper: str) -> None:
        self.scale = scale
        self._rows = [[(" ", paper, paper)] * scale.columns for _ in range(scale.rows)]

    def put(self, x: int, y: int, glyph: str, ink: str, paper: str) -> None:
        """Negative places count from the right and from the bottom."""
        self._rows[y][x] = (glyph, ink, paper)

    def put_in_centre(self, glyph: str, ink: str, paper: str) -> None:
        self.put((self.scale.columns - 1) // 2, (self.scale.rows - 1) // 2, glyph, ink, paper)

    def oval(self, width: float, height: float, ink: str, paper: str) -> None:
        for (x, y), (glyph, inverted) in ellipse(self.scale, width, height).items():
            self.put(x, y, glyph, *((paper, ink) if inverted else (ink, paper)))

    def picture(self) -> Picture:
        """The outer columns stay segments of their own, so a cursor rewrites nothing between."""
        rim = 2 if self.scale.rows > 3 else 1
        return tuple(
            tuple(
                Segment("".join(glyph for glyph, *_ in run), Style(color=ink, bgcolor=paper))
                for part in (row[:rim], row[rim:-rim], row[rim:][-rim:])
                for (ink, paper), run in groupby(part, key=lambda character: character[1:])
            )
            for row in self._rows
        )
