"""The table of games."""

from collections.abc import Mapping

from core.errors import quoted
from core.rules.actions import UnreadableText
from core.rules.k_in_a_row.rules import Gomoku, Renju, TicTacToe
from core.rules.names import choose_name
from core.rules.reversi.rules import Reversi
from core.rules.rules import Rules

GAMES: dict[str, type[Rules]] = {game.name: game for game in (Reversi, Gomoku, Renju, TicTacToe)}


def game_named(name: str) -> type[Rules]:
    return GAMES[choose_name(name, GAMES, "a game")]


def rules_for(name: str, options: Mapping[str, str] | None = None) -> Rules:
    """The rules of a game, with the default for each option that is not given."""
    game, given = game_named(name), options or {}
    known = [option.name for option in game.options]
    if stray := next((name for name in given if name not in known), None):
        choices = f" Its options: {', '.join(known)}." if known else ""
        raise UnreadableText(f"{game.title} has no option {quoted(stray)}.{choices}")
    return game({it.name: it.read(str(given.get(it.name, it.default))) for it in game.options})
