"""`stonehall play`."""

import click

from core.errors import StonehallError
from core.files.folders import Folders
from core.game.setup import HUMAN, Player, Seat
from core.players.catalogue import opponents_for
from core.rules.games import rules_for
from core.rules.names import choose_name
from core.storage.home import Home
from tui.cli.launch import launch
from tui.cli.positions import FROM_INPUT, game_at, position_options


@click.command(short_help="Go straight to the board.")
@click.argument("game")
@click.option("--black", "--first", metavar="PLAYER", help="A strategy, or human.")
@click.option("--white", "--second", metavar="PLAYER", help="A strategy, or human.")
@position_options
def play(
    game: str, black: str | None, white: str | None, moves: str | None, position: str | None
) -> None:
    """Go straight to the board. A side that is not named is as the settings have it.

    \b
    Examples:
      stonehall play reversi --white search-3
      stonehall play reversi --black search-1 --white human
      stonehall play reversi --white human --moves "f5 d6 c3"
    """
    if FROM_INPUT in (moves, position):
        raise StonehallError("play needs standard input for its keys, so give the position itself.")
    home = Home(Folders.of_user())
    lineup = home.settings.lineup(rules_for(game).name)
    names = [HUMAN, *(opponent.name for opponent in opponents_for(lineup.rules))]
    for seat, name in zip(Seat, (black, white), strict=True):
        if name is not None:
            player = Player(choose_name(name, names, f"a {lineup.rules.title} player"))
            lineup = lineup.with_player(seat, player)
    launch(home, game_at(lineup.new_setup(), position, moves))
