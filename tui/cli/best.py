"""`stonehall best`."""

from functools import cache
from time import perf_counter

import click

from core.errors import Reason, StonehallError, reason_of
from core.game.game import Ending, Game
from core.game.setup import Player, Setup
from core.players.catalogue import find_opponent
from core.protocols.external_engine import EngineFailed
from core.rules.notation import write_action
from core.rules.position import Outcome
from core.storage.settings.lineup import Lineup
from core.storage.settings.settings import Settings
from core.strategies.strategy import Resigned, Strategy, Turn
from tui.cli.game_options import game_options
from tui.cli.help import help_text
from tui.cli.limits import REPORT_COMPILING, book_option, limit_options, limits_from, with_book
from tui.cli.output import json_option
from tui.cli.positions import Answer, answer_each, position_options
from tui.cli.reasons import NoMove
from tui.i18n import _
from tui.wording.players import word_side
from tui.wording.text import join_list, with_remark
from tui.wording.values import word_search_cost


@click.command(
    short_help=_("Print a strategy's choice of move."),
    help=help_text(
        _("Print a strategy's choice of move, after any forced pass."),
        _(
            "The score is the mover's. One marked exact is the final margin with perfect play; "
            "any other is on the strategy's own scale. With - for --moves or --position, it "
            "reads one a line and answers one a line."
        ),
        examples=[
            'stonehall best reversi --strategy search-3 --moves "f5 d6"',
            "stonehall best reversi --strategy master --time 5 --threads 2",
            "stonehall best reversi --strategy composite --position - --json < ends.txt",
        ],
    ),
)
@game_options
@click.option("--strategy", required=True, metavar="NAME", help=_("Whose choice to print."))
@position_options
@limit_options
@book_option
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
    book: bool | None,
    as_json: bool,
) -> None:
    rules = lineup.rules
    opponent = find_opponent(rules, strategy, settings.engines)
    limits = with_book(limits_from(settings, time, threads), settings, book)
    load = cache(
        lambda: opponent.load(REPORT_COMPILING)
    )  # Not before there is a position to answer.

    def answer(game: Game) -> Answer:
        if game.outcome:
            raise StonehallError(_why_no_move(game.outcome))
        try:
            return _answer(load(), Turn(game, limits))
        except EngineFailed as error:
            raise EngineFailed(
                NoMove.ENGINE_FAILED(name=opponent.name, reason=reason_of(error))
            ) from None

    player = Player(opponent.name)
    answer_each(Setup(rules, rules.start, (player, player), seed), position, moves, answer, as_json)


def _why_no_move(outcome: Outcome) -> Reason:
    cause = outcome.cause or outcome.reason
    if outcome.winner:
        return NoMove.GAME_WON(side=outcome.winner, cause=cause)
    return NoMove.GAME_DRAWN(cause=cause)


def _word_score(score: int | None, exact: bool) -> str:
    if score is None:
        return ""
    text = _("exact score {score}") if exact else _("score {score}")
    return text.format(score=f"{score:+}")


def _answer(choose: Strategy, turn: Turn) -> Answer:
    began, mover = perf_counter(), turn.game.position.to_move
    try:
        choice = choose(turn)
    except Resigned:
        move, score, exact, nodes, from_book = Ending.RESIGN.value, None, False, 0, False
    else:
        move = write_action(turn.game.rules.grid, choice.action)
        score, exact, nodes, from_book = choice.score, choice.exact, choice.nodes, choice.from_book
    seconds = perf_counter() - began
    source = _("from the book") if from_book else word_search_cost(nodes, seconds)
    details = join_list((word_side(mover), _word_score(score, exact), source))
    return Answer(
        with_remark(move, details),
        {
            "move": move,
            "to_move": mover.value,
            "score": score,
            "exact": exact,
            "nodes": nodes,
            "seconds": round(seconds, 6),
            "book": from_book,
        },
    )
