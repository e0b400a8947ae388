"""The lines and star points of a wooden board."""

from functools import lru_cache
from typing import NamedTuple

from rich.segment import Segment
from rich.style import Style

from core.rules.grid import Grid, Point
from tui.terminal.display_profile import DisplayProfile
from tui.terminal.roles import Role
from tui.widgets.board import stones
from tui.widgets.board.canvas import Canvas, style_of
from tui.widgets.board.figures import Figure

_CROSSINGS = ("┌┬┐", "├┼┤", "└┴┘")
_STRUCK_THROUGH = Style(strike=True)


class Spot(NamedTuple):
    """Which of the four lines leave an intersection, and whether it is a star point."""

    left: bool
    right: bool
    up: bool
    down: bool
    star: bool


@lru_cache(maxsize=2048)
def spot_at(grid: Grid, point: Point) -> Spot:
    x, y = point
    star = x in _star_lines(grid.width) and y in _star_lines(grid.height)
    if grid.width < 19:  # Only the largest boards have stars at the middle of each side.
        star = star and (x == grid.width // 2) == (y == grid.height // 2)
    return Spot(x > 0, x < grid.width - 1, y > 0, y < grid.height - 1, star)


def _star_lines(side: int) -> set[int]:
    inset = 3 if side > 11 else 2
    return ({inset, side - 1 - inset} if side > 6 else set()) | ({side // 2} if side % 2 else set())


def is_dotted(profile: DisplayProfile) -> bool:
    """Return whether dots stand for the lines, among which a letter or a ring would be lost."""
    return profile.is_lettered or profile.hollow is not None


def crossing_for_large_stones(spot: Spot, profile: DisplayProfile) -> Segment:
    """Return an empty point whose middle lies between its two columns, as a large stone's does.

    No glyph has lines that cross at its edge. So an upright line at the edge is struck through.
    """
    style = style_of(Role.ON_WOOD if spot.star else Role.WOOD_LINE, Role.WOOD, profile)
    if profile.avoids_ambiguous:
        return Segment("＊" if spot.star else "＋", style)  # noqa: RUF001
    return Segment("▕▏" if spot.star else "▕ ", style + _STRUCK_THROUGH)


def paint_lines(canvas: Canvas, spot: Spot, background: Role) -> None:
    if canvas.has_figures:
        crossing = Figure(3 * _place(spot.up, spot.down) + _place(spot.left, spot.right))
        canvas.add_figure(Figure.STAR_POINT if spot.star else crossing, Role.WOOD_LINE)
        return
    if is_dotted(canvas.profile):
        dot = "·" if canvas.scale.rows % 2 else "."
        canvas.put_in_centre("+" if spot.star else dot, Role.ON_WOOD, background)
        return
    (columns, rows), (centre_x, centre_y) = canvas.scale, canvas.centre
    upright = "▕" if columns % 2 == 0 and rows > 1 else "│"
    for y in range(rows):
        if spot.up if y <= centre_y else spot.down:
            canvas.put(centre_x, y, upright, Role.WOOD_LINE, background)
    across = [x for x in range(columns) if (spot.left if x <= centre_x else spot.right)]
    if rows % 2:
        _cross_in_a_row(canvas, spot, across, background)
    else:
        _cross_between_rows(canvas, spot, across, upright if spot.up else "", background)


def _cross_in_a_row(canvas: Canvas, spot: Spot, across: list[int], background: Role) -> None:
    for x in across:
        canvas.put(x, canvas.centre[1], "─", Role.WOOD_LINE, background)
    crossing = _CROSSINGS[_place(spot.up, spot.down)][_place(spot.left, spot.right)]
    glyph, foreground = ("╋", Role.ON_WOOD) if spot.star else (crossing, Role.WOOD_LINE)
    canvas.put_in_centre(glyph, foreground, background)


def _cross_between_rows(
    canvas: Canvas, spot: Spot, across: list[int], upright: str, background: Role
) -> None:
    """Draw a line under the middle row. Only a terminal's own underline crosses the upright one."""
    centre_x, y = canvas.centre
    for x in across:
        glyph = upright if x == centre_x else ""
        if canvas.profile.large_stone:
            canvas.underline(x, y, glyph or " ", Role.WOOD_LINE, background)
        else:
            canvas.put(x, y, glyph or "_", Role.WOOD_LINE, background)
    if spot.star:
        stones.dot(canvas, Role.WOOD_LINE, background)


def _place(has_line_before: bool, has_line_after: bool) -> int:
    """Return 0 at a board's first edge, 2 at its last, and 1 between them."""
    if has_line_before == has_line_after:
        return 1
    return 2 if has_line_before else 0
