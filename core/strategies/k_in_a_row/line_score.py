"""The 3x3 opponent that scores each cell by the other two of every line through it."""

from collections.abc import Sequence

from core.rules.actions import Action
from core.rules.grid import Point
from core.rules.k_in_a_row.position import RowsPosition
from core.strategies.k_in_a_row.player import RowsPlayer
from core.strategies.k_in_a_row.runs import run_index_of
from core.strategies.strategy import Choice, Turn

#: By how many of a line's other two cells are one's own, and how many the opponent's.
VALUES = {(2, 0): 50, (0, 2): 25, (1, 0): 10, (0, 1): 8, (0, 0): 4, (1, 1): 0}


def cell_score(position: RowsPosition, cell: Point) -> int:
    """Return the sum of `VALUES` over the lines through an empty cell."""
    grid = position.board.grid
    run_index = run_index_of(grid, 3)
    score = 0
    for run in run_index.through[grid.points.index(cell)]:
        marks = [position.stone_at(grid.points[index]) for index in run_index.runs[run]]
        score += VALUES[marks.count(position.turn), marks.count(position.turn.opponent)]
    return score


def _pick(turn: Turn, position: RowsPosition, points: Sequence[Point]) -> Choice:
    best = max(points, key=lambda cell: cell_score(position, cell))  # The lowest digit on a tie.
    return Choice(Action.place(best), cell_score(position, best), nodes=len(points))


line_score = RowsPlayer(_pick)
