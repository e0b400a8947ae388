"""The opponents on offer. This is plain data: listing them imports none of their code."""

import pkgutil
from dataclasses import dataclass

from core.rules.names import choose_name
from core.rules.rules import Rules
from core.strategies.strategy import Strategy


@dataclass(frozen=True)
class Opponent:
    name: str
    #: Where the strategy is, below `core.strategies`.
    location: str
    #: How it plays. Mode select has room for 39 characters.
    manner: str

    def load(self) -> Strategy:
        strategy: Strategy = pkgutil.resolve_name(f"core.strategies.{self.location}")
        return strategy


@dataclass(frozen=True)
class Ladder:
    """A game's opponents, weakest first, and the easy one that a newcomer meets."""

    default: str
    opponents: tuple[Opponent, ...]


RANDOM = Opponent("random", "any_game:random_move", "Plays any legal move")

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
    ),
}


def opponents_for(rules: Rules) -> tuple[Opponent, ...]:
    return LADDERS[rules.name].opponents


def find_opponent(rules: Rules, name: str) -> Opponent:
    """Raises `UnreadableText`, with the nearest names."""
    by_name = {opponent.name: opponent for opponent in opponents_for(rules)}
    return by_name[choose_name(name, by_name, f"a {rules.title} strategy")]
