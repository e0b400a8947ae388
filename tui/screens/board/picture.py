"""What the board shows: the game, and over it what changes from moment to moment."""

from core.game.game import Game
from core.game.setup import Mode
from core.rules.grid import Point
from core.table.events import TableState
from tui.screens.board.advice import add_advice
from tui.widgets.board.cells import Cell, cells_of
from tui.wording.turns import pressing_dangers


def still_cells(shown: Game, state: TableState, numbers: bool, warns: bool) -> dict[Point, Cell]:
    for_person = shown.player_to_move.is_person or shown.setup.mode is Mode.COMPUTERS
    cells = cells_of(shown, markers=state.markers and for_person, numbers=numbers)
    for danger in pressing_dangers(shown) if warns else ():
        cells[danger.point] = cells[danger.point]._replace(danger=not cells[danger.point].forbidden)
    return cells


def add_live_marks(
    cells: dict[Point, Cell], state: TableState, cursor: Point | None, hovered: Point | None
) -> None:
    game = state.game
    if game.outcome:
        return
    add_advice(cells, state)
    if cursor:
        cells[cursor] = cells[cursor]._replace(cursor=True)
    if state.examining:
        cells[state.examining] = cells[state.examining]._replace(examining=True)
    if hovered and game.player_to_move.is_person and hovered in game.position.legal_points:
        cells[hovered] = cells[hovered]._replace(preview=game.looks_of(game.position.next_stone))
