"""The key by which a book finds a position, however it is turned and however it was reached."""

from hashlib import blake2b
from typing import NamedTuple

from core.rules.grid import Grid, Point
from core.rules.position import Colour, Position
from core.rules.rules import Rules
from core.rules.symmetry import Symmetry, symmetries_of


class BookKey(NamedTuple):
    #: A 64-bit hash of the stones in their standard orientation, and of the next stone's colour.
    number: int
    #: Each of these takes the position to that orientation. A symmetric position has several.
    symmetries: tuple[Symmetry, ...]


def book_key(grid: Grid, position: Position) -> BookKey:
    """Return the key of a position's stones and next colour. Opening rules play no part in it."""
    stones = _stones_of(grid, position)
    images = {
        symmetry: sorted(
            (point_number(grid, symmetry.point(grid, point)), colour is Colour.BLACK)
            for point, colour in stones.items()
        )
        for symmetry in symmetries_of(grid)
    }
    standard = min(images.values())
    content = bytes(number for stone in standard for number in stone)
    digest = blake2b(content + position.next_stone.value.encode(), digest_size=8).digest()
    symmetries = tuple(symmetry for symmetry, image in images.items() if image == standard)
    return BookKey(int.from_bytes(digest, "little"), symmetries)


def standard_position(rules: Rules, position: Position) -> Position:
    """Return a position's stones in the orientation in which a book has its moves."""
    grid = rules.grid
    symmetry = book_key(grid, position).symmetries[0]
    stones = _stones_of(grid, position)
    turned = {symmetry.point(grid, point): colour for point, colour in stones.items()}
    return rules.arrange(turned, position.next_stone)


def _stones_of(grid: Grid, position: Position) -> dict[Point, Colour]:
    contents = ((point, position.stone_at(point)) for point in grid.points)
    return {point: colour for point, colour in contents if colour}


def point_number(grid: Grid, point: Point) -> int:
    """Return a point's index in `grid.points`."""
    return point.row * grid.width + point.column
