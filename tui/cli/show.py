"""`stonehall show`."""

from functools import partial

import click

from core.game.game import Game
from core.game.setup import PERSON, Setup
from core.rules.games import rules_for
from core.rules.notation import board_rows, write_position
from core.rules.position import Colour
from tui import wording
from tui.cli.output import json_option
from tui.cli.positions import FROM_INPUT, Answer, answer_each, position_options


@click.command(short_help="Print a position.")
@click.argument("game")
@position_options
@json_option
def show(game: str, moves: str | None, position: str | None, as_json: bool) -> None:
    """Print a position, with any forced pass already made.

    With - for --moves or --position, it reads one a line and answers one a line.

    \b
    Examples:
      stonehall show reversi --moves "f5 d6 c3"
      stonehall show reversi --position - --json < positions.txt
    """
    rules = rules_for(game)
    setup = Setup(rules, rules.start, (PERSON, PERSON), seed=0)
    describe = partial(_describe, on_one_line=FROM_INPUT in (moves, position))
    answer_each(setup, position, moves, describe, as_json)


def _describe(game: Game, on_one_line: bool) -> Answer:
    grid, position, outcome = game.rules.grid, game.position, game.outcome
    rows = board_rows(grid, position)
    legal = [grid.name(point) for point in position.legal_points]
    data: dict[str, object] = {
        "board": rows,
        "to_move": position.to_move.value,
        "legal": legal,
        "forbidden": [grid.name(point) for point in position.forbidden_points],
        "score": {colour.value: position.score(colour) for colour in Colour},
        "result": outcome
        and {"winner": outcome.winner and outcome.winner.value, "reason": outcome.reason},
    }
    turn = f"{position.to_move} to move: {' '.join(legal)}"
    if outcome:
        turn = f"Game over. {outcome}: {outcome.reason}"
    elif passed := game.forced_to_pass:
        turn = f"{passed} has no move, and passes. {turn}"
    state = ". ".join(filter(None, (wording.score(position), turn)))
    if on_one_line:
        return Answer(f"{write_position(grid, position)} ; {state}", data)
    labels = " ".join(map(grid.column_label, range(grid.width)))
    diagram = [f"{grid.row_label(y):>2} {' '.join(row)}" for y, row in enumerate(rows)]
    return Answer("\n".join([f"   {labels}", *diagram, state]), data)
