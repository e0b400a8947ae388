"""What is closed to a guest who has a game in play against another guest."""

from collections.abc import Iterable

from core.rules.games import game_named
from core.rules.k_in_a_row.rules import RowsRules


def could_help(studied: str, in_play: Iterable[str]) -> bool:
    """Return whether studying a game, by its name, could help with one of these that are in play.

    Comparing positions would not do, since one more stone in a corner changes nothing. Nor would
    comparing rules, since each row game can stand in for the others.
    """
    return _family_of(studied) in map(_family_of, in_play)


def _family_of(name: str) -> type:
    game = game_named(name)
    return RowsRules if issubclass(game, RowsRules) else game
