"""The table of games."""

from collections.abc import Mapping

from core.errors import quoted
from core.rules.actions import UnreadableText
from core.rules.names import choose_name
from core.rules.reversi.rules import Reversi
from core.rules.rules import Rules

GAMES: dict[str, type[Rules]] = {game.name: game for game in (Reversi,)}


def rules_for(name: str, options: Mapping[str, str] | None = None) -> Rules:
    """The rules of a game, with the default for each option that is not given."""
    game = GAMES[choose_name(name, GAMES, "a game")]
    given = dict(options or {})
    chosen = {
        option.name: choose_name(
            given.pop(option.name, option.choices[0]), option.choices, f"a valid {option.name}"
        )
        for option in game.options
    }
    if given:
        raise UnreadableText(f"{game.title} has no option {quoted(next(iter(given)))}.")
    return game(chosen)
