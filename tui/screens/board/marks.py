"""What the board shows: the game, and over it the marks that change from moment to moment."""

from core.game.game import Game
from core.rules.grid import Point
from core.table.events import TableState
from tui.screens.board.advice import add_advice
from tui.widgets.board.cells import Cell, cells_of, mark_reason
from tui.widgets.board.surfaces import PAINTERS
from tui.wording.turns import pressing_dangers


def game_cells(shown: Game, *, markers: bool, numbers: bool, warnings: bool) -> dict[Point, Cell]:
    """Return the cells as they stay until the next move."""
    numbers = numbers and PAINTERS[shown.rules.surface].numbers_stones
    cells = cells_of(shown, markers=markers, numbers=numbers)
    for danger in pressing_dangers(shown) if warnings else ():
        cell = cells[danger.point]
        cells[danger.point] = cell._replace(danger=not cell.forbidden)
    return cells


def add_live_marks(
    cells: dict[Point, Cell], state: TableState, cursor: Point | None, hovered: Point | None
) -> None:
    """Add the coach's points, the advice, the cursor, the search and the stone under the mouse."""
    game = state.game
    if state.blunder and state.blunder.explanation:
        mark_reason(cells, state.blunder.explanation.points)
    if game.outcome:
        return
    add_advice(cells, state)
    if cursor:
        cells[cursor] = cells[cursor]._replace(cursor=True)
    if state.examining:
        cells[state.examining] = cells[state.examining]._replace(examining=True)
    if hovered and game.player_to_move.is_person and hovered in game.position.legal_points:
        cells[hovered] = cells[hovered]._replace(preview=game.looks_of(game.position.next_stone))
