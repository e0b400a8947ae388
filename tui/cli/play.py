"""`stonehall play`."""

from dataclasses import replace

import click

from core.errors import StonehallError
from core.files.folders import Folders
from core.game.setup import Seat
from core.players.catalogue import find_player, why_unplayable
from core.storage.settings.lineup import Lineup
from core.storage.settings.settings import Settings
from core.storage.user_data import UserData
from tui.cli.game_options import game_options
from tui.cli.help import help_text
from tui.cli.launch import is_dumb_terminal, launch, launch_plain
from tui.cli.output import plain_option
from tui.cli.positions import FROM_INPUT, game_at, position_options
from tui.cli.reasons import BadUsage
from tui.i18n import _


@click.command(
    short_help=_("Go straight to the board."),
    help=help_text(
        _("Go straight to the board. A side that is not named is as the settings have it."),
        examples=[
            "stonehall play reversi --white search-3",
            "stonehall play reversi --black search-1 --white human",
            "stonehall play gomoku --size 19 --opening swap2 --clock 15m+5s",
            'stonehall play renju --white human --moves "h8 h9 i9"',
            "stonehall play reversi --white level-2 --coach",
            "stonehall play reversi --plain",
        ],
    ),
)
@game_options
@click.option("--black", "--first", metavar="PLAYER", help=_("A strategy, or human."))
@click.option("--white", "--second", metavar="PLAYER", help=_("A strategy, or human."))
@click.option("--lot/--no-lot", default=None, help=_("Draw the colours by lot."))
@click.option(
    "--coach/--no-coach",
    default=None,
    help=_("Stop after a blunder, and offer to take it back. [default: play.coach]"),
)
@click.option(
    "--given",
    type=click.IntRange(0),
    metavar="N",
    help=_("The moves up to number N are not the players' own. [default: all of --moves]"),
)
@plain_option
@position_options
def play(
    lineup: Lineup,
    settings: Settings,
    black: str | None,
    white: str | None,
    lot: bool | None,
    coach: bool | None,
    given: int | None,
    plain: bool,
    moves: str | None,
    position: str | None,
) -> None:
    if FROM_INPUT in (moves, position):
        raise StonehallError(BadUsage.PLAY_READS_NO_POSITIONS())
    for seat, name in zip(Seat, (black, white), strict=True):
        if name is not None:
            lineup = lineup.with_player(seat, find_player(lineup.rules, name, lineup.engines))
    if lot is not None:
        lineup = replace(lineup, by_lot=lot)
    if coach is not None:
        lineup = replace(lineup, coached=coach)
        if coach and not lineup.has_coach:
            raise StonehallError(BadUsage.COACH_NEEDS_THE_COMPUTER())
    user_data = UserData(Folders.of_user())
    game = game_at(lineup.new_setup(), position, moves)
    reason = why_unplayable(game.setup)
    if reason:
        raise StonehallError(reason)
    if given is not None:
        game = game.given_up_to(given)
    elif not game.outcome:  # A whole game can only be meant for review.
        game = game.with_given_entries(len(game.history))
    if plain or is_dumb_terminal():
        from_the_start = position is None and moves is None
        launch_plain(
            user_data, game, lambda old: from_the_start and old.rules.name == game.rules.name
        )
    else:
        launch(user_data, game)
