"""A position's key: a 64-bit Zobrist hash that is the same for all its mirror images.

The hashes of a position's images (eight, or four if the board is not square) are kept side by
side in one wide integer, so that a single XOR puts a stone on all of them. The key is the least.
All numbers here are part of the stored format, which docs/collections.md describes.
"""

import hashlib
import struct
from functools import cache
from typing import NamedTuple

from core.rules.grid import Grid, Point
from core.rules.k_in_a_row.rules import RowsRules
from core.rules.position import Colour, Position
from core.rules.rules import Rules
from core.rules.symmetry import symmetries_of


class BoardKind(NamedTuple):
    """What the games that are explored together have in common."""

    game: str
    width: int
    height: int
    #: The length of a winning row, or 0.
    row: int

    @classmethod
    def of(cls, rules: Rules) -> "BoardKind":
        row = rules.variant.win if isinstance(rules, RowsRules) else 0
        return cls(rules.name, rules.grid.width, rules.grid.height, row)

    def __str__(self) -> str:
        return f"{self.game} {self.width}x{self.height} {self.row}"


class Zobrist:
    """The wide hashes of one kind of board. A point's number is its place in reading order."""

    def __init__(self, kind: BoardKind) -> None:
        grid = Grid(kind.width, kind.height)
        self.points = grid.points
        self.number_of: dict[Point, int] = {point: n for n, point in enumerate(grid.points)}
        #: For each point, the numbers of the points that the symmetries take it to.
        self.images = [
            tuple(self.number_of[symmetry.point(grid, point)] for symmetry in symmetries_of(grid))
            for point in grid.points
        ]
        count = len(symmetries_of(grid))
        #: How the bytes of a wide hash are split into the hash of each image.
        self.layout = struct.Struct(f"<{count}Q")
        empty, white_next, *stones = _random_numbers(str(kind), 2 + 2 * len(grid.points))
        self.empty = self._widened([empty] * count)
        self.white_next = self._widened([white_next] * count)
        #: What a stone of each colour on each point changes.
        self.black, self.white = (
            [self._widened([numbers[image] for image in images]) for images in self.images]
            for numbers in (stones[0::2], stones[1::2])
        )

    def hash_of(self, position: Position) -> int:
        """Return the wide hash of a position's stones and the colour of its next stone."""
        wide = self.empty
        if position.next_stone is Colour.WHITE:
            wide ^= self.white_next
        for number, point in enumerate(self.points):
            colour = position.stone_at(point)
            if colour:
                wide ^= self.black[number] if colour is Colour.BLACK else self.white[number]
        return wide

    def split(self, wide: int) -> tuple[int, ...]:
        """Return the hash of each image, in the order of `symmetries_of`."""
        return self.layout.unpack(wide.to_bytes(self.layout.size, "little"))

    def stored_point(self, hashes: tuple[int, ...], number: int) -> int:
        """Return a point's number in the image that has the key.

        In a symmetric position several images have it, and the lowest number is taken.
        """
        key = min(hashes)
        pairs = zip(hashes, self.images[number], strict=True)
        return min(image for each, image in pairs if each == key)

    def _widened(self, hashes: list[int]) -> int:
        return int.from_bytes(self.layout.pack(*hashes), "little")


@cache
def zobrist_for(kind: BoardKind) -> Zobrist:
    return Zobrist(kind)


def _random_numbers(seed: str, count: int) -> tuple[int, ...]:
    return struct.unpack(f"<{count}Q", hashlib.shake_128(seed.encode()).digest(8 * count))
