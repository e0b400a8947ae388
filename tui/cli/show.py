"""`stonehall show`."""

from functools import partial

import click

from core.game.game import Game
from core.game.setup import PERSON, Setup
from core.rules.notation import board_rows, write_position
from core.rules.position import Colour
from core.storage.settings.lineup import Lineup
from core.storage.settings.settings import Settings
from tui.cli.game_options import game_options
from tui.cli.output import json_option
from tui.cli.positions import FROM_INPUT, Answer, answer_each, position_options
from tui.wording.games import word_score
from tui.wording.moves import diagram, word_legal_actions
from tui.wording.turns import word_instruction


@click.command(short_help="Print a position.")
@game_options
@position_options
@json_option
def show(
    lineup: Lineup, settings: Settings, moves: str | None, position: str | None, as_json: bool
) -> None:
    """Print a position, with any forced pass already made.

    With - for --moves or --position, it reads one a line and answers one a line.

    \b
    Examples:
      stonehall show reversi --moves "f5 d6 c3"
      stonehall show renju --opening rif --moves "h8 h9 i9 swap i8 offer:g7"
      stonehall show reversi --position - --json < positions.txt
    """
    rules = lineup.rules
    setup = Setup(rules, rules.start, (PERSON, PERSON), seed=0)
    describe = partial(_describe, on_one_line=FROM_INPUT in (moves, position))
    answer_each(setup, position, moves, describe, as_json)


def _describe(game: Game, on_one_line: bool) -> Answer:
    grid, position, outcome = game.rules.grid, game.position, game.outcome
    rows = board_rows(grid, position)
    legal = [grid.name(point) for point in position.legal_points]
    offered = [grid.name(point) for point in position.offered_points]
    decisions = [action.word for action in position.decisions]
    forbidden = [grid.name(point) for point in position.forbidden_points(position.next_stone)]
    data: dict[str, object] = {
        "board": rows,
        "to_move": position.to_move.value,
        "legal": legal,
        "forbidden": forbidden,
        "offered": offered,
        "decisions": decisions,
        "opening": game.opening or None,
        "score": {colour.value: position.score(colour) for colour in Colour},
        "result": outcome
        and {"winner": outcome.winner and outcome.winner.value, "reason": outcome.reason},
    }
    turn = f"{position.to_move} to move: {word_legal_actions(grid, position)}"
    if outcome:
        turn = f"Game over. {outcome}: {outcome.reason}"
    elif passed := game.forced_to_pass:
        turn = f"{passed} has no move, and passes. {turn}"
    fouls = f"Fouls: {' '.join(forbidden)}" if forbidden else ""
    offers = f"On offer: {' '.join(offered)}" if offered else ""
    advice = word_instruction(game).rstrip(".")
    state = ". ".join(filter(None, (word_score(game), game.opening, turn, fouls, offers, advice)))
    if on_one_line:
        return Answer(f"{write_position(grid, position)} ; {state}", data)
    lines = diagram(grid, lambda point: rows[point.row][point.column])
    return Answer("\n".join([*lines, state]), data)
