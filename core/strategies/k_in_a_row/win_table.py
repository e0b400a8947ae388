"""The opponent that sums the live runs through each point."""

from collections.abc import Sequence

from core.rules.grid import Point
from core.rules.k_in_a_row.position import RowsPosition
from core.strategies.k_in_a_row.player import RowsPlayer, attack_or_block
from core.strategies.k_in_a_row.runs import WINNING_WORTH, RunTable, side_of
from core.strategies.strategy import Choice, Turn

_WIN = 10**15  # A point that wins is as good as one that wins twice over. JSON can hold this.


def _capped(score: int) -> int:
    return _WIN if score >= WINNING_WORTH else min(score, _WIN - 1)


def _pick(turn: Turn, position: RowsPosition, points: Sequence[Point]) -> Choice:
    table, side = RunTable.of(position), side_of(position.turn)
    width = position.board.grid.width

    def scores(side: int) -> dict[Point, int]:
        table_scores = table.scores[side]
        return {point: _capped(table_scores[point.row * width + point.column]) for point in points}

    return attack_or_block(turn, scores(side), scores(1 - side))


win_table = RowsPlayer(_pick)
