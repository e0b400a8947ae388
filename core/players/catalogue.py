"""The opponents on offer. This is plain data: listing them imports none of their code."""

import pkgutil
from dataclasses import dataclass, replace

from core.game.setup import HUMAN, PERSON, Player
from core.rules.actions import UnreadableText
from core.rules.names import choose_name, fold
from core.rules.rules import Rules
from core.strategies.strategy import Strategy


@dataclass(frozen=True)
class Opponent:
    name: str
    #: Where the strategy is, below `core.strategies`.
    location: str
    #: How it plays. Mode select has room for 39 characters.
    manner: str
    #: If it does not play all of its game's variants: the options it needs, and what to call them.
    needs: tuple[tuple[str, str], ...] = ()
    plays_only: str = ""

    def suits(self, rules: Rules) -> bool:
        return all(rules.chosen.get(name, value) == value for name, value in self.needs)

    def load(self) -> Strategy:
        strategy: Strategy = pkgutil.resolve_name(f"core.strategies.{self.location}")
        return strategy


@dataclass(frozen=True)
class Ladder:
    """A game's opponents, weakest first, and the easy one that a newcomer meets."""

    default: str
    opponents: tuple[Opponent, ...]
    #: How many random moves open each game of a match, to vary it without deciding it.
    random_moves: int = 0


RANDOM = Opponent("random", "any_game:random_move", "Plays any legal move")

_RANDOM_STONE = replace(RANDOM, location="rows.player:random_move")
_LINE_SCORE = Opponent(
    "line-score",
    "rows.line_score:line_score",
    "Scores the lines through each cell",
    (("size", "3"), ("win", "3")),
    "three in a row on 3x3",
)
_WIN_TABLE = Opponent("win-table", "rows.win_table:win_table", "Counts the rows that can still win")
_PATTERN = Opponent(
    "pattern",
    "rows.pattern:pattern",
    "Knows threes, fours and forks",
    (("win", "5"),),
    "five in a row",
)
_SEARCH = Opponent("search", "rows.search:search", "Looks as far ahead as its time allows")
_FIVE_IN_A_ROW = Ladder("pattern", (_RANDOM_STONE, _PATTERN, _WIN_TABLE, _SEARCH), random_moves=2)

LADDERS = {
    "reversi": Ladder(
        "most-flips",
        (
            Opponent("fewest-flips", "reversi.beginners:fewest_flips", "Flips as few as it can"),
            RANDOM,
            Opponent("most-flips", "reversi.beginners:most_flips", "Flips as many as it can"),
            Opponent("hybrid", "reversi.beginners:hybrid", "Takes corners and edges, then grabs"),
            Opponent("greedy", "reversi.greedy:greedy", "Plans a big haul, and hopes you help"),
            Opponent(
                "composite", "reversi.searchers:composite", "Knows edge shapes; never looks ahead"
            ),
            Opponent(
                "search-1", "reversi.searchers:search_1", "Looks 4 ahead for mobility, safe discs"
            ),
            Opponent(
                "search-2", "reversi.searchers:search_2", "Looks 5 ahead for corners and edges"
            ),
            Opponent(
                "search-3", "reversi.searchers:search_3", "Looks 5 ahead, and knows edge shapes"
            ),
        ),
        random_moves=4,
    ),
    "gomoku": _FIVE_IN_A_ROW,
    "renju": _FIVE_IN_A_ROW,
    "tictactoe": Ladder("win-table", (_RANDOM_STONE, _LINE_SCORE, _PATTERN, _WIN_TABLE, _SEARCH)),
}


def opponents_for(rules: Rules) -> tuple[Opponent, ...]:
    return tuple(it for it in LADDERS[rules.name].opponents if it.suits(rules))


def find_opponent(rules: Rules, name: str) -> Opponent:
    """Raises `UnreadableText`, with the reason and the valid names."""
    by_name = {opponent.name: opponent for opponent in opponents_for(rules)}
    for ladder in LADDERS.values():
        for it in ladder.opponents:
            if it.plays_only and fold(it.name) == fold(name) and it.name not in by_name:
                choices = ", ".join(by_name)
                raise UnreadableText(f"{it.name} plays only {it.plays_only}. Choices: {choices}.")
    return by_name[choose_name(name, by_name, f"a {rules.title} strategy")]


def find_player(rules: Rules, name: str) -> Player:
    return PERSON if fold(name) == HUMAN else Player(find_opponent(rules, name).name)
