"""Reversi as a game on offer."""

from collections.abc import Mapping

from core.rules.grid import Grid, Point
from core.rules.position import Colour
from core.rules.reversi.bitboard import GRID, square_at
from core.rules.reversi.position import ReversiPosition
from core.rules.rules import Rules, Surface


class Reversi(Rules):
    name = "reversi"
    title = "Reversi"
    surface = Surface.FELT

    @property
    def explanation(self) -> tuple[str, ...]:
        return (
            "Black moves first. Place a disc so that a straight run of opposing discs, across, "
            "down or diagonal, lies between it and another of yours. Every run so trapped turns "
            "over.",
            "A side with no such move passes. When neither side can move, the one with more "
            "discs wins. Corners never turn over, so beware of the squares next to an empty "
            "one.",
        )

    @property
    def grid(self) -> Grid:
        return GRID

    @property
    def start(self) -> ReversiPosition:
        white = dict.fromkeys((Point(3, 3), Point(4, 4)), Colour.WHITE)
        black = dict.fromkeys((Point(4, 3), Point(3, 4)), Colour.BLACK)
        return self.arrange(white | black, Colour.BLACK)

    def arrange(self, stones: Mapping[Point, Colour], to_move: Colour) -> ReversiPosition:
        own, other = (
            sum(square_at(point) for point, stone in stones.items() if stone is colour)
            for colour in (to_move, to_move.opponent)
        )
        return ReversiPosition(own, other, to_move)
