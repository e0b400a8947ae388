"""A position in the kernels' terms: cells for points, and sides for colours."""

from dataclasses import dataclass, replace

from core.engines.k_in_a_row.kernels.constants import (
    BLACK,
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


def to_cell(point: Point) -> int:
    return (point.row + REACH) * STRIDE + point.column + REACH


def to_point(cell: int) -> Point:
    return Point(cell % STRIDE - REACH, cell // STRIDE - REACH)


@dataclass(frozen=True)
class EnginePosition:
    width: int
    height: int
    #: What wins for Black and for White.
    rules: tuple[int, int]
    #: Each stone's cell and side.
    stones: tuple[tuple[int, int], ...] = ()
    #: The side of the next stone, whichever player places it.
    side: int = BLACK

    @classmethod
    def of(cls, position: RowsPosition) -> "EnginePosition":
        board, variant = position.board, position.variant
        black_rule, white_rule = (
            EXACTLY_FIVE if colour in variant.exact else FIVE_OR_MORE for colour in Colour
        )
        return cls(
            board.grid.width,
            board.grid.height,
            (WITH_FOULS if variant.fouls else black_rule, white_rule),
            tuple((to_cell(point), side_of(colour)) for point, colour in board.stones.items()),
            side_of(position.turn),
        )

    @property
    def is_renju(self) -> bool:
        return self.rules[BLACK] == WITH_FOULS

    def after(self, cell: int) -> "EnginePosition":
        """Return the position after a stone on this cell."""
        return replace(self, stones=(*self.stones, (cell, self.side)), side=1 - self.side)

    def empty_cells(self) -> list[int]:
        taken = {cell for cell, _ in self.stones}
        rows, columns = range(REACH, REACH + self.height), range(REACH, REACH + self.width)
        cells = (row * STRIDE + column for row in rows for column in columns)
        return [cell for cell in cells if cell not in taken]
