"""`stonehall play`."""

from collections.abc import Mapping
from dataclasses import replace

import click

from core.errors import StonehallError
from core.files.folders import Folders
from core.game.game import Game
from core.game.setup import Seat
from core.players.balanced_start import new_game, require_balanced_start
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
            "stonehall play gomoku --white master --balanced",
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
    "--balanced/--no-balanced",
    default=None,
    help=_("Begin from a random even opening. [default: GAME.balanced]"),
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
    balanced: bool | None,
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
    if balanced:
        _check_balanced(lineup, {"--moves": moves, "--position": position, "--given": given})
    if balanced is not None:
        lineup = replace(lineup, balanced=balanced)
    game = _first_game(lineup, position, moves, given)
    reason = why_unplayable(game.setup)
    if reason:
        raise StonehallError(reason)
    if plain or is_dumb_terminal():
        from_the_start = position is None and moves is None
        launch_plain(
            user_data, game, lambda old: from_the_start and old.rules.name == game.rules.name
        )
    else:
        launch(user_data, game)


def _check_balanced(lineup: Lineup, other_starts: Mapping[str, object]) -> None:
    """Raise `StonehallError` if `--balanced` cannot go with the rules or with these flags."""
    require_balanced_start(lineup.rules)
    for flag, value in other_starts.items():
        if value is not None:
            raise StonehallError(BadUsage.NOT_TOGETHER(first="--balanced", second=flag))


def _first_game(lineup: Lineup, position: str | None, moves: str | None, given: int | None) -> Game:
    """Return the game to begin with. A start on the command line overrules a balanced one."""
    if position is None and moves is None:
        return new_game(lineup.new_setup())
    game = game_at(replace(lineup, balanced=False).new_setup(), position, moves)
    if given is not None:
        return game.given_up_to(given)
    if game.outcome:  # A whole game can only be meant for review.
        return game
    return game.with_given_entries(len(game.history))
