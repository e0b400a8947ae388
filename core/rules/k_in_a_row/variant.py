"""The few things in which the row games differ once play has begun."""

import math
from dataclasses import dataclass

from core.rules.grid import Point
from core.rules.k_in_a_row.board import Board
from core.rules.k_in_a_row.fouls import Foul, FoulRule, foul_at
from core.rules.k_in_a_row.named import opening_on
from core.rules.position import Colour, OpeningName


@dataclass(frozen=True)
class Variant:
    win: int
    #: The colours for which a longer row does not win.
    exact: frozenset[Colour] = frozenset()
    #: Renju's, which also lets a player pass.
    fouls: FoulRule | None = None
    names_openings: bool = True

    def opening_on(self, board: Board) -> OpeningName | None:
        return opening_on(board) if self.names_openings else None

    def winning_rows(
        self, board: Board, point: Point, colour: Colour
    ) -> frozenset[tuple[Point, ...]]:
        """Return the rows with which a stone of this colour here wins."""
        longest = self.win if colour in self.exact else math.inf
        rows = board.rows_through(point, colour)
        return frozenset(tuple(row) for row in rows if self.win <= len(row) <= longest)

    def foul(self, board: Board, point: Point, colour: Colour) -> Foul | None:
        """Return the foul that a stone of this colour here would be, if this game has fouls."""
        return foul_at(board, point) if self.fouls and colour is Colour.BLACK else None
