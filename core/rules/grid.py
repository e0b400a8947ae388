"""The points of a board, and their names."""

from dataclasses import dataclass
from functools import cached_property
from string import ascii_lowercase
from typing import ClassVar, NamedTuple


class Point(NamedTuple):
    """A square or an intersection, counted from 0 at the top left."""

    column: int
    row: int


@dataclass(frozen=True)
class Grid:
    """A board whose points are named by column and row, with a1 at the top left."""

    width: int
    height: int

    #: What a point's name looks like, on the board or off it. It splits `f5d6` in two.
    name_pattern: ClassVar[str] = r"[a-z][0-9]+"

    def column_label(self, column: int) -> str:
        return ascii_lowercase[column]

    def row_label(self, row: int) -> str:
        return str(row + 1)

    def name(self, point: Point) -> str:
        """Return a point's name, such as `f5`."""
        return self._names[point]

    def find(self, name: str) -> Point | None:
        """Return the point with this name in lower case, or None if the board has none."""
        return self._by_name.get(name)

    def __contains__(self, point: Point) -> bool:
        return 0 <= point.column < self.width and 0 <= point.row < self.height

    @cached_property
    def points(self) -> tuple[Point, ...]:
        """Every point, in reading order."""
        return tuple(Point(x, y) for y in range(self.height) for x in range(self.width))

    @cached_property
    def _names(self) -> dict[Point, str]:
        return {
            point: self.column_label(point.column) + self.row_label(point.row)
            for point in self.points
        }

    @cached_property
    def _by_name(self) -> dict[str, Point]:
        return {self.name(point): point for point in self.points}
