"""What an exercise's board shows."""

from core.game.game import Game
from core.learn.attempt import Attempt, AttemptStage, Hint
from core.rules.grid import Point
from tui.widgets.board.cells import Cell, cells_of
from tui.widgets.board.surfaces import PAINTERS


def exercise_cells(attempt: Attempt, shown: Game, *, markers: bool) -> dict[Point, Cell]:
    """Return the position with the teacher's marks and the hint. A finished line is numbered."""
    is_told = attempt.stage in (AttemptStage.WRONG, AttemptStage.FINISHED)
    has_line = len(attempt.line.history) > 1 and PAINTERS[shown.rules.surface].numbers_stones
    cells = cells_of(shown, markers=markers, numbers=is_told and has_line)
    for point in shown.points_played:
        number = max(cells[point].number - shown.setup.moves_at_start, 0)
        cells[point] = cells[point]._replace(number=number)
    if len(shown.history) < len(attempt.line.history):
        return cells
    remark = attempt.remark
    for point, shape in remark.marks.items():
        cells[point] = cells[point]._replace(shape=shape)
    for point, label in remark.labels.items():
        cells[point] = cells[point]._replace(label=label)
    answer = attempt.right_move.point if attempt.hint is Hint.MOVE and not is_told else None
    if answer:
        cells[answer] = cells[answer]._replace(hinted=True)
    return cells
