"""The opponents on offer. This is plain data: listing them imports none of their code."""

import pkgutil
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from core.errors import StonehallError
from core.game.setup import HUMAN, PERSON, Player, Setup
from core.protocols.external_engine import PROTOCOLS, ExternalEngineConfig
from core.rules.actions import UnreadableText
from core.rules.names import choose_name, fold
from core.rules.rules import Rules
from core.strategies.strategy import Analyst, Strategy, Waiting

_PATIENTLY = Waiting()


@dataclass(frozen=True)
class Opponent:
    name: str
    #: Where the strategy is, below `core`.
    location: str
    #: How it plays. Mode select has room for 39 characters.
    manner: str
    #: If it does not play all of its game's variants: the options it needs, and what to call them.
    needs: tuple[tuple[str, str], ...] = ()
    plays_only: str = ""
    #: The module, below `core`, whose `prepare` must have run first.
    engine: str = ""
    outside: ExternalEngineConfig | None = None

    @classmethod
    def of(cls, engine: ExternalEngineConfig) -> "Opponent":
        manner = f"Your own engine, by {engine.protocol}"
        return cls(engine.name, PROTOCOLS[engine.protocol][1], manner, outside=engine)

    def suits(self, rules: Rules) -> bool:
        return all(rules.chosen.get(name, value) == value for name, value in self.needs)

    def load(self, waiting: Waiting = _PATIENTLY) -> Strategy:
        """Once this returns, a move takes only its thinking."""
        if self.engine:
            _find(f"{self.engine}:prepare")(waiting)
        strategy: Strategy = _find(self.location)
        return _find(self.location)(self.outside, waiting) if self.outside else strategy


@dataclass(frozen=True)
class Ladder:
    """A game's opponents, weakest first, and the easy one that a newcomer meets."""

    default: str
    opponents: tuple[Opponent, ...]
    #: The module, below `core`, that can `analyse` the game, if there is one.
    engine: str = ""
    #: How many random moves open each game of a match, to vary it without deciding it.
    random_moves: int = 0


RANDOM = Opponent("random", "strategies.any_game:random_move", "Plays any legal move")

_RANDOM_STONE = replace(RANDOM, location="strategies.k_in_a_row.player:random_move")
_LINE_SCORE = Opponent(
    "line-score",
    "strategies.k_in_a_row.line_score:line_score",
    "Scores the lines through each cell",
    (("size", "3"), ("win", "3")),
    "three in a row on 3x3",
)
_WIN_TABLE = Opponent(
    "win-table", "strategies.k_in_a_row.win_table:win_table", "Counts the rows that can still win"
)
_PATTERN = Opponent(
    "pattern",
    "strategies.k_in_a_row.pattern:pattern",
    "Knows threes, fours and forks",
    (("win", "5"),),
    "five in a row",
)
_SEARCH = Opponent(
    "search", "strategies.k_in_a_row.search:search", "Looks as far ahead as its time allows"
)
_REVERSI_ENGINE, _ROWS_ENGINE = "engines.reversi.master", "engines.k_in_a_row.master"


def _classic(name: str, module: str, manner: str) -> Opponent:
    return Opponent(name, f"strategies.reversi.{module}:{name.replace('-', '_')}", manner)


def _level(family: str, number: int, manner: str) -> Opponent:
    module = f"engines.{family}.levels"
    return Opponent(f"level-{number}", f"{module}:level_{number}", manner, engine=module)


def _master(engine: str) -> Opponent:
    return Opponent("master", f"{engine}:master", "The engine at full strength", engine=engine)


_REVERSI = (
    _classic("fewest-flips", "beginners", "Flips as few as it can"),
    RANDOM,
    _classic("most-flips", "beginners", "Flips as many as it can"),
    _level("reversi", 1, "A beginner, who wants many discs"),
    _classic("hybrid", "beginners", "Takes corners and edges, then grabs"),
    _classic("greedy", "greedy", "Plans a big haul, and hopes you help"),
    _level("reversi", 2, "Has noticed that corners matter"),
    _level("reversi", 3, "Knows the traps, and is still tempted"),
    _classic("composite", "searchers", "Knows edge shapes; never looks ahead"),
    _level("reversi", 4, "Judges well, but overlooks your reply"),
    _classic("search-1", "searchers", "Looks 4 ahead for mobility, safe discs"),
    _classic("search-2", "searchers", "Looks 5 ahead for corners and edges"),
    _level("reversi", 5, "Sees your reply, and often misjudges"),
    _classic("search-3", "searchers", "Looks 5 ahead, and knows edge shapes"),
    _level("reversi", 6, "Plays for moves more than for discs"),
    _level("reversi", 7, "Looks 3 ahead; counts the last 8"),
    _level("reversi", 8, "Looks 4 ahead; counts the last 10"),
    _level("reversi", 9, "Looks 5 ahead, and seldom slips"),
    _master(_REVERSI_ENGINE),
)
_ROWS = (
    _RANDOM_STONE,
    _level("k_in_a_row", 1, "A beginner, who often misses a three"),
    _level("k_in_a_row", 2, "Keen on its own rows, less on yours"),
    _PATTERN,
    _level("k_in_a_row", 3, "Now and then overlooks your last move"),
    _WIN_TABLE,
    _level("k_in_a_row", 4, "Blocks well, and plans little"),
    _level("k_in_a_row", 5, "Knows good shapes; misses no threat"),
    _SEARCH,
    _level("k_in_a_row", 6, "Sees a four-three coming"),
    _level("k_in_a_row", 7, "Thinks a few moves ahead"),
    _level("k_in_a_row", 8, "Wins by chains of threes and fours"),
    _level("k_in_a_row", 9, "Reads deeply, and seldom slips"),
    _master(_ROWS_ENGINE),
)
# After only two random moves Black is so far ahead that the colour decides many games.
_FIVE_IN_A_ROW = Ladder("pattern", _ROWS, _ROWS_ENGINE, random_moves=3)
_ANY_ROW = (_RANDOM_STONE, _LINE_SCORE, _PATTERN, _WIN_TABLE, _SEARCH)

LADDERS = {
    "reversi": Ladder("most-flips", _REVERSI, _REVERSI_ENGINE, random_moves=4),
    "gomoku": _FIVE_IN_A_ROW,
    "renju": _FIVE_IN_A_ROW,
    "tictactoe": Ladder("win-table", _ANY_ROW, "strategies.k_in_a_row.advice"),
}


def opponents_for(
    rules: Rules, engines: Sequence[ExternalEngineConfig] = ()
) -> tuple[Opponent, ...]:
    """The user's engines come last. One keeps its name even if a later version takes it too."""
    outside = [Opponent.of(engine) for engine in engines if engine.game == rules.name]
    taken = {fold(it.name) for it in outside}
    ours = (it for it in LADDERS[rules.name].opponents if it.suits(rules))
    return (*(it for it in ours if fold(it.name) not in taken), *outside)


def find_opponent(
    rules: Rules, name: str, engines: Sequence[ExternalEngineConfig] = ()
) -> Opponent:
    """Raises `UnreadableText`, with the reason and the valid names."""
    by_name = {opponent.name: opponent for opponent in opponents_for(rules, engines)}
    for ladder in LADDERS.values():
        for it in ladder.opponents:
            if it.plays_only and fold(it.name) == fold(name) and it.name not in by_name:
                choices = ", ".join(by_name)
                raise UnreadableText(f"{it.name} plays only {it.plays_only}. Choices: {choices}.")
    return by_name[choose_name(name, by_name, f"a {rules.title} strategy")]


def find_player(rules: Rules, name: str, engines: Sequence[ExternalEngineConfig] = ()) -> Player:
    return PERSON if fold(name) == HUMAN else Player(find_opponent(rules, name, engines).name)


def has_engine(rules: Rules) -> bool:
    return bool(LADDERS[rules.name].engine)


def engine_opponents(setup: Setup) -> list[Opponent]:
    """Those of its players that need the game's engine."""
    opponents = opponents_for(setup.rules)
    return [it for it in opponents if it.engine and Player(it.name) in setup.players]


def analyst_for(rules: Rules, waiting: Waiting = _PATIENTLY) -> Analyst:
    """Raises `StonehallError` for a game that has no engine."""
    if not (engine := LADDERS[rules.name].engine):
        raise StonehallError(f"{rules.title} has no engine.")
    _find(f"{engine}:prepare")(waiting)
    analyst: Analyst = _find(f"{engine}:analyse")
    return analyst


def _find(location: str) -> Any:
    return pkgutil.resolve_name(f"core.{location}")
