"""The game against the opponent whom the library suggests."""

from core.game.setup import PERSON, Mode, Player, Seat, Setup
from core.storage.library.library import Library
from core.storage.settings.settings import Settings


def suggested_game(library: Library, settings: Settings, game: str) -> Setup:
    """Set up a game against the suggested opponent, with the user's rules, side and clock."""
    opponent, lineup = Player(library.suggestion(game).opponent), settings.lineup(game)
    own, other = Seat.FIRST, Seat.SECOND
    if lineup.mode is Mode.PERSON_SECOND:
        own, other = other, own
    return lineup.with_player(own, PERSON).with_player(other, opponent).new_setup()
