"""Filling the caches that every guest's app would otherwise fill for itself."""

from core.rules.games import GAMES, rules_for
from core.storage.settings.keys import all_keys

_OPENING_MOVES = 3  # Enough for a game to load the names of its openings.


def fill_caches() -> None:
    """Fill them. Nothing here may depend on the language or the terminal."""
    all_keys()
    for name in GAMES:
        position = rules_for(name, {}).start
        for _ in range(_OPENING_MOVES):
            position = position.play(position.legal_actions[0])
            _ = position.opening_name
