"""A position as the kernels take it."""

from dataclasses import dataclass, replace

from core.engines.k_in_a_row.kernels.state import (
    EXACTLY_FIVE,
    FIVE_OR_MORE,
    REACH,
    STRIDE,
    WITH_FOULS,
)
from core.rules.grid import Point
from core.rules.k_in_a_row.position import RowsPosition
from core.rules.position import Colour
from core.strategies.k_in_a_row.runs import side_of


def cell_of(point: Point) -> int:
    return (point.row + REACH) * STRIDE + point.column + REACH


def point_of(cell: int) -> Point:
    return Point(cell % STRIDE - REACH, cell // STRIDE - REACH)


@dataclass(frozen=True)
class EnginePosition:
    width: int
    height: int
    #: Black's and White's.
    rules: tuple[int, int]
    #: Each stone's cell and side.
    stones: tuple[tuple[int, int], ...] = ()
    side: int = 0

    @classmethod
    def of(cls, position: RowsPosition) -> "EnginePosition":
        """The side to move is that of the next stone, whoever places it."""
        board, variant = position.board, position.variant
        black, white = (
            EXACTLY_FIVE if colour in variant.exact else FIVE_OR_MORE for colour in Colour
        )
        return cls(
            board.grid.width,
            board.grid.height,
            (WITH_FOULS if variant.fouls else black, white),
            tuple((cell_of(at), side_of(colour)) for at, colour in board.stones.items()),
            side_of(position.turn),
        )

    @property
    def is_renju(self) -> bool:
        return self.rules[0] == WITH_FOULS

    def after(self, cell: int) -> "EnginePosition":
        return replace(self, stones=(*self.stones, (cell, self.side)), side=1 - self.side)

    def empty_cells(self) -> list[int]:
        taken = dict(self.stones)
        rows, columns = (range(REACH, REACH + length) for length in (self.height, self.width))
        return [cell for y in rows for x in columns if (cell := y * STRIDE + x) not in taken]
