"""`stonehall best`."""

from functools import cache
from time import perf_counter

import click

from core.errors import StonehallError
from core.game.game import Ending, Game
from core.game.setup import Player, Setup
from core.players.catalogue import find_opponent
from core.protocols.external_engine import EngineFailed
from core.rules.notation import write_action
from core.storage.settings.lineup import Lineup
from core.storage.settings.settings import Settings
from core.strategies.strategy import Resigned, Strategy, Turn
from tui.cli.game_options import game_options
from tui.cli.limits import REPORT_COMPILING, limit_options, limits_from
from tui.cli.output import json_option
from tui.cli.positions import Answer, answer_each, position_options


@click.command(short_help="Print a strategy's choice of move.")
@game_options
@click.option("--strategy", required=True, metavar="NAME", help="Whose choice to print.")
@position_options
@limit_options
@json_option
def best(
    lineup: Lineup,
    settings: Settings,
    strategy: str,
    moves: str | None,
    position: str | None,
    time: str | None,
    threads: int,
    seed: int,
    as_json: bool,
) -> None:
    """Print a strategy's choice of move, after any forced pass.

    The score is the mover's. One marked exact is the final margin with perfect play; any other
    is on the strategy's own scale. With - for --moves or --position, it reads one a line and
    answers one a line.

    \b
    Examples:
      stonehall best reversi --strategy search-3 --moves "f5 d6"
      stonehall best reversi --strategy master --time 5 --threads 2
      stonehall best reversi --strategy composite --position - --json < endings.txt
    """
    rules = lineup.rules
    opponent = find_opponent(rules, strategy, settings.engines)
    limits = limits_from(settings, time, threads)
    load = cache(
        lambda: opponent.load(REPORT_COMPILING)
    )  # Not before there is a position to answer.

    def answer(game: Game) -> Answer:
        if outcome := game.outcome:
            raise StonehallError(
                f"the game is over, so there is no move. {outcome}: {outcome.reason}"
            )
        try:
            return _answer(load(), Turn(game, limits))
        except EngineFailed as error:
            raise EngineFailed(f"{opponent.name} failed to move: {error}.") from None

    player = Player(opponent.name)
    answer_each(Setup(rules, rules.start, (player, player), seed), position, moves, answer, as_json)


def _answer(choose: Strategy, turn: Turn) -> Answer:
    began, mover = perf_counter(), turn.game.position.to_move
    try:
        choice = choose(turn)
    except Resigned:
        move, score, exact, nodes = Ending.RESIGN.value, None, False, 0
    else:
        move = write_action(turn.game.rules.grid, choice.action)
        score, exact, nodes = choice.score, choice.exact, choice.nodes
    seconds = perf_counter() - began
    value = "" if score is None else f", {'exact ' * exact}score {score:+}"
    return Answer(
        f"{move} ({mover}{value}, {nodes} nodes, {seconds:.3f} s)",
        {
            "move": move,
            "to_move": mover.value,
            "score": score,
            "exact": exact,
            "nodes": nodes,
            "seconds": round(seconds, 6),
        },
    )
