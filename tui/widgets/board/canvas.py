"""The characters of one cell, as a painter builds them up."""

from collections.abc import Mapping
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style

from tui.terminal.display_profile import DisplayProfile
from tui.terminal.roles import Role
from tui.widgets.board.blocks import Block, BlockSet, Shape, blocks_for
from tui.widgets.board.cells import Scale
from tui.widgets.board.figures import FIGURE_COLUMNS, Figure, half_shift, most_telling

#: A cell's segments, row by row.
Picture = tuple[tuple[Segment, ...], ...]


class _Character(NamedTuple):
    glyph: str
    foreground: Role
    background: Role
    underlined: bool = False
    #: How far off its place a browser's page draws it.
    shift: Style | None = None


@lru_cache(maxsize=512)
def style_of(
    foreground: Role, background: Role, profile: DisplayProfile, underlined: bool = False
) -> Style:
    colour, bgcolour = profile.colour(foreground), profile.colour(background)
    return Style(color=colour, bgcolor=bgcolour, underline=underlined or None)


class Canvas:
    def __init__(self, scale: Scale, profile: DisplayProfile, background: Role) -> None:
        self.scale, self.profile = scale, profile
        self.centre = ((scale.columns - 1) // 2, (scale.rows - 1) // 2)
        #: Whether `add_figure` can be used.
        self.has_figures = profile.has_figures and scale.columns == 2 * scale.rows
        #: Whether `write_on_figure` can be used. In one row, a text leaves no column for a figure.
        self.centres_text = self.has_figures and scale.rows > 1
        self._blank = _Character(" ", background, background)
        self._rows = [[self._blank] * scale.columns for _row in range(scale.rows)]
        self._figures: dict[Figure, Role] = {}

    @property
    def text_columns(self) -> int:
        """The widest text for `write_on_figure`. It leaves a figure one of the first columns."""
        return max(self.scale.columns - 2, FIGURE_COLUMNS - 1)

    def add_figure(self, figure: Figure, colour: Role) -> None:
        """Have a browser's page draw a figure over the whole cell, under its text."""
        self._figures[figure] = colour

    def put(self, x: int, y: int, glyph: str, foreground: Role, background: Role) -> None:
        """Set one character. Negative places count from the right and from the bottom."""
        row, x = self._rows[y], x % self.scale.columns
        # A wide glyph is followed by an empty one. Where half of it goes, the other is blanked.
        for other in (x - 1, x + 1):
            if 0 <= other < len(row) and not row[max(x, other)].glyph:
                row[other] = row[other]._replace(glyph=" ")
        row[x] = _Character(glyph, foreground, background)

    def put_on_ground(self, x: int, y: int, glyph: str, foreground: Role) -> None:
        self.put(x, y, glyph, foreground, self._blank.background)

    def is_blank(self, x: int, y: int) -> bool:
        return self._rows[y][x].foreground is self._rows[y][x].background

    def put_in_centre(self, glyph: str, foreground: Role, background: Role) -> None:
        if self.centres_text:
            self.write(glyph, foreground, background)
        else:
            self.put(*self.centre, glyph, foreground, background)

    def recolour_centre(self, foreground: Role, background: Role) -> None:
        x, y = self.centre
        self.put(x, y, self._rows[y][x].glyph, foreground, background)

    def swap_colour(self, x: int, y: int, old: Role, new: Role) -> None:
        """Give one character a new colour wherever it has the old."""
        glyph, foreground, background = self._rows[y][x][:3]
        self.put(
            x, y, glyph, *(new if colour is old else colour for colour in (foreground, background))
        )

    def underline(self, x: int, y: int, glyph: str, foreground: Role, background: Role) -> None:
        self._rows[y][x] = _Character(glyph, foreground, background, underlined=True)

    def write(self, text: str, foreground: Role, background: Role) -> None:
        """Put a text in the middle of the middle row."""
        if self.centres_text:
            self.write_on_figure(text.strip(), foreground, background)
        else:
            self._write_row(text, self.centre[1], foreground, background)

    def write_on_figure(
        self, text: str, foreground: Role, background: Role, below: str = ""
    ) -> None:
        """Write a text in the very middle, on the disc or else on a tile, and `below` under it."""
        ground = self._blank.background
        if self._figures.keys() & {Figure.CROSS, Figure.NOUGHT}:  # A tile would hide it.
            self.add_figure(Figure.DOT, background)
        elif background is not ground and not self._figures.keys() & {Figure.DISC, Figure.RING}:
            self.add_figure(Figure.TILE, background)
        is_between_rows = self.scale.rows % 2 == 0 and not below
        for y, line in enumerate(filter(None, (text, below)), self.centre[1]):
            self._write_row(line, y, foreground, ground)
            shift = half_shift(right=cell_len(line) % 2 == 1, down=is_between_rows)
            self._rows[y] = [
                part if part == self._blank else part._replace(shift=shift)
                for part in self._rows[y]
            ]

    def _write_row(self, text: str, y: int, foreground: Role, background: Role) -> None:
        x = (self.scale.columns - cell_len(text)) // 2
        for glyph in text:
            self.put(x, y, glyph, foreground, background)
            if cell_len(glyph) == 2:
                self._rows[y][x + 1] = _Character("", foreground, background)
            x += cell_len(glyph)

    def flank(self, left: str, right: str, foreground: Role, background: Role) -> None:
        """Put a glyph on either side of the centre. The narrowest cell has only the right one."""
        self.put(-1, self.centre[1], right, foreground, background)
        if self.scale.columns > 2:
            self.put(0, self.centre[1], left, foreground, background)

    def shape(
        self,
        shape: Shape,
        width: float,
        height: float,
        foreground: Role,
        background: Role,
        has_diagonals: bool = False,
    ) -> None:
        """Draw a shape of this many columns and rows in the middle."""
        block_set = BlockSet(has_diagonals, self.profile.avoids_ambiguous)
        self.draw(blocks_for(shape, self.scale, width, height, block_set), foreground, background)

    def draw(
        self, blocks: Mapping[tuple[int, int], Block], foreground: Role, background: Role
    ) -> None:
        for (x, y), block in blocks.items():
            if block.inverted:
                self.put(x, y, block.glyph, background, foreground)
            else:
                self.put(x, y, block.glyph, foreground, background)

    def rule_off(self, right: bool, below: bool, foreground: Role, background: Role) -> None:
        """Grow by a column and a row, which hold the lines to the neighbours that there are."""
        columns, rows = self.scale
        side, bottom = "│" if right else " ", "─" if below else " "
        corner = side if right else bottom
        if right and below:
            corner = "┼"
        for row in self._rows:
            row.append(_Character(side, foreground, background))
        last_row = bottom * columns + corner
        self._rows.append([_Character(glyph, foreground, background) for glyph in last_row])
        self.scale = Scale(columns + 1, rows + 1)

    def picture(self) -> Picture:
        """Return the segments. The outer columns stay apart, so a cursor rewrites none between."""
        rim = 2 if self.scale.rows > 3 else 1
        rows = map(self._with_figures, range(self.scale.rows)) if self._figures else self._rows
        return tuple(
            tuple(
                segment
                for part in (row[:rim], row[rim:-rim], row[rim:][-rim:])
                for segment in self._segments(part)
            )
            for row in rows
        )

    def _with_figures(self, y: int) -> list[_Character]:
        """Return a row with the figures' characters in its blank columns."""
        ground, row = self._blank.background, list(self._rows[y])
        free = [x for x, part in enumerate(row[:FIGURE_COLUMNS]) if part == self._blank]
        for x, figure in zip(free, most_telling(list(self._figures), len(free)), strict=False):
            glyph = figure.character(x, y, self.scale.rows)
            row[x] = _Character(glyph, self._figures[figure], ground)
        return row

    def _segments(self, characters: list[_Character]) -> list[Segment]:
        runs = groupby(characters, key=self._style_of)
        return [Segment("".join(part.glyph for part in run), style) for style, run in runs]

    def _style_of(self, part: _Character) -> Style:
        style = style_of(part.foreground, part.background, self.profile, part.underlined)
        return style + part.shift if part.shift else style
