"""Reversi as a game on offer."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from core.rules.actions import Action
from core.rules.grid import Grid, Point
from core.rules.position import Colour, OpeningName
from core.rules.reversi.bitboard import GRID, square_at
from core.rules.reversi.openings import lines_from_f5
from core.rules.reversi.position import TITLE, ReversiPosition
from core.rules.rules import Rules, Surface

if TYPE_CHECKING:
    from core.rules.impossible import Flaw


class Reversi(Rules):
    name = "reversi"
    title = TITLE
    surface = Surface.FELT
    given_stones = 4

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

    def named_openings(self) -> Mapping[OpeningName, tuple[Action, ...]]:
        actions = {GRID.name(point): Action.place(point) for point in GRID.points}
        return {
            OpeningName(name): tuple(actions[moves[at : at + 2]] for at in range(0, len(moves), 2))
            for moves, name in lines_from_f5().items()
        }

    def flaws_of(self, stones: Mapping[Point, Colour], to_move: Colour) -> "list[Flaw]":
        from core.rules.reversi.impossible import flaws_of

        return flaws_of(self.arrange(stones, to_move))
