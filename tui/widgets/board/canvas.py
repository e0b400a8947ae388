"""The characters of one cell, as a painter builds them up."""

from itertools import groupby

from rich.segment import Segment
from rich.style import Style

from tui.terminal.display_profile import DisplayProfile
from tui.widgets.board.blocks import Shape, fitted
from tui.widgets.board.cells import Scale

Picture = tuple[tuple[Segment, ...], ...]


class Canvas:
    def __init__(self, scale: Scale, profile: DisplayProfile, background: str) -> None:
        self.scale, self.profile = scale, profile
        self.centre = ((scale.columns - 1) // 2, (scale.rows - 1) // 2)
        self._rows = [[(" ", background, background)] * scale.columns for _ in range(scale.rows)]

    def put(self, x: int, y: int, glyph: str, foreground: str, background: str) -> None:
        """Negative places count from the right and from the bottom."""
        self._rows[y][x] = (glyph, foreground, background)

    def put_in_centre(self, glyph: str, foreground: str, background: str) -> None:
        self.put(*self.centre, glyph, foreground, background)

    def recolour_centre(self, foreground: str, background: str) -> None:
        x, y = self.centre
        self.put(x, y, self._rows[y][x][0], foreground, background)

    def write(self, text: str, foreground: str, background: str) -> None:
        left = (self.scale.columns - len(text)) // 2
        for x, glyph in enumerate(text, left):
            self.put(x, self.centre[1], glyph, foreground, background)

    def flank(self, left: str, right: str, foreground: str, background: str) -> None:
        """Either side of the centre. The narrowest cell has room on the right alone."""
        self.put(-1, self.centre[1], right, foreground, background)
        if self.scale.columns > 2:
            self.put(0, self.centre[1], left, foreground, background)

    def shape(
        self, shape: Shape, width: float, height: float, foreground: str, background: str
    ) -> None:
        for (x, y), (glyph, inverted) in fitted(shape, self.scale, width, height).items():
            self.put(
                x, y, glyph, *((background, foreground) if inverted else (foreground, background))
            )

    def rule_off(self, right: bool, below: bool, foreground: str, background: str) -> None:
        """Grow by a column and a row, which hold the lines to the neighbours that there are."""
        columns, rows = self.scale
        for row in self._rows:
            row.append(("│" if right else " ", foreground, background))
        last = "─" * below or " "
        corner = "┼" if right and below else "│" if right else last
        self._rows.append([(glyph, foreground, background) for glyph in last * columns + corner])
        self.scale = Scale(columns + 1, rows + 1)

    def picture(self) -> Picture:
        """The outer columns stay segments of their own, so a cursor rewrites nothing between."""
        rim = 2 if self.scale.rows > 3 else 1
        return tuple(
            tuple(
                Segment(
                    "".join(glyph for glyph, *_ in run), Style(color=foreground, bgcolor=background)
                )
                for part in (row[:rim], row[rim:-rim], row[rim:][-rim:])
                for (foreground, background), run in groupby(
                    part, key=lambda character: character[1:]
                )
            )
            for row in self._rows
        )
