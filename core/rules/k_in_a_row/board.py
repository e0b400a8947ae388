"""Stones on a board, kept as one string so that any line through a point is a slice of it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from operator import itemgetter

from core.rules.grid import Point
from core.rules.k_in_a_row.grids import GoGrid
from core.rules.position import Colour

EMPTY, OFF_BOARD = "-", "#"
STONES = {Colour.BLACK: "X", Colour.WHITE: "O"}
_BLACK = Colour.BLACK  # An enum's members are slow to look up.
_COLOURS = {letter: colour for colour, letter in STONES.items()}
#: How far `lines` looks each way: the rest of a five, and the point beyond that.
REACH = 5


@dataclass(frozen=True)
class Board:
    """An immutable board. In `cells`, `OFF_BOARD` ends each row, and pads the top and bottom."""

    grid: GoGrid
    cells: str

    @classmethod
    def empty(cls, grid: GoGrid) -> "Board":
        margin = OFF_BOARD * (REACH * (grid.width + 2))
        return cls(grid, margin + (EMPTY * grid.width + OFF_BOARD) * grid.height + margin)

    def __getitem__(self, point: Point) -> Colour | None:
        return _COLOURS.get(self.cells[_index_of(self.grid.width, point)])

    def with_stone(self, point: Point, colour: Colour) -> "Board":
        return self._with(point, STONES[colour])

    def without_stone(self, point: Point) -> "Board":
        return self._with(point, EMPTY)

    def _with(self, point: Point, content: str) -> "Board":
        at = _index_of(self.grid.width, point)
        return Board(self.grid, self.cells[:at] + content + self.cells[at + 1 :])

    @cached_property
    def stones(self) -> dict[Point, Colour]:
        contents = zip(self.grid.points, self.cells.replace(OFF_BOARD, ""), strict=True)
        return {point: _COLOURS[letter] for point, letter in contents if letter != EMPTY}

    @property
    def empty_points(self) -> list[Point]:
        contents = zip(self.grid.points, self.cells.replace(OFF_BOARD, ""), strict=True)
        return [point for point, letter in contents if letter == EMPTY]

    def views(self) -> list[dict[Point, Colour]]:
        """Return the stones under each rotation and reflection, in the order of `images`."""
        images = {point: self.grid.images(point) for point in self.stones}
        return [{images[at][n]: colour for at, colour in self.stones.items()} for n in range(8)]

    @property
    def stone_count(self) -> int:
        return len(self.grid.points) - self.cells.count(EMPTY)

    @property
    def is_full(self) -> bool:
        return EMPTY not in self.cells

    def lines(self, point: Point) -> tuple[str, ...]:
        """Return for each of `DIRECTIONS` the cells within `REACH`, this point in the middle."""
        return _line_getter(self.grid.width, point)(self.cells)

    def with_stone_short_of(self, point: Point, colour: Colour, length: int) -> "Board | None":
        """Return the board with a stone on an empty point, or None if it may make such a row."""
        grid, cells = self.grid, self.cells
        column, row = point
        if not (0 <= column < grid.width and 0 <= row < grid.height):
            return None
        at, stone = _index_of(grid.width, point), "X" if colour is _BLACK else "O"
        if cells[at] != EMPTY:
            return None
        cells = f"{cells[:at]}{stone}{cells[at + 1 :]}"
        lines = OFF_BOARD.join(_line_getter(grid.width, point)(cells))
        return None if stone * min(length, REACH + 1) in lines else Board(grid, cells)

    def rows_through(self, point: Point, colour: Colour) -> Iterator[list[Point]]:
        """Yield for each direction the unbroken row that a stone of this colour here is in."""
        at, stone = _index_of(self.grid.width, point), STONES[colour]
        for direction, step in zip(DIRECTIONS, _steps_of(self.grid.width), strict=True):
            first = last = 0
            while self.cells[at + (first - 1) * step] == stone:
                first -= 1
            while self.cells[at + (last + 1) * step] == stone:
                last += 1
            yield [along(point, direction, n) for n in range(first, last + 1)]


def _index_of(width: int, point: Point) -> int:
    return REACH * (width + 2) + point.row * (width + 1) + point.column


def _steps_of(width: int) -> tuple[int, ...]:
    """Return how far apart in `cells` two neighbours are, for each of `DIRECTIONS`."""
    stride = width + 1
    return 1, stride, stride + 1, stride - 1


@cache
def _line_getter(width: int, point: Point) -> Callable[[str], tuple[str, ...]]:
    """Return a function that cuts the lines through a point out of a board's `cells`."""
    at = _index_of(width, point)
    across, down, *diagonals = (
        slice(at - REACH * by, at + REACH * by + 1, by) for by in _steps_of(width)
    )
    return itemgetter(across, down, *diagonals)


DIRECTIONS = ((1, 0), (0, 1), (1, 1), (-1, 1))


def along(point: Point, direction: tuple[int, int], steps: int) -> Point:
    """Return the point that lies so many steps away in a direction."""
    return Point(point.column + steps * direction[0], point.row + steps * direction[1])
