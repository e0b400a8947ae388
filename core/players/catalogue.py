"""The opponents on offer. This is plain data: listing them imports none of their code."""

import pkgutil
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any, NamedTuple

from core.errors import Reason, StonehallError
from core.game.setup import HUMAN, PERSON, Player, Setup
from core.players.reasons import Unavailable
from core.protocols.external_engine import (
    PROTOCOLS,
    AnalystProblem,
    EngineProblem,
    ExternalEngineConfig,
)
from core.rules.actions import UnreadableText
from core.rules.aliases import PLAYER_ALIASES
from core.rules.names import choose_name, fold, unalias
from core.rules.reasons import NameKind
from core.rules.rules import Rules
from core.strategies.limits import Waiting

if TYPE_CHECKING:
    from core.protocols.analyst import ExternalAnalyst
    from core.rules.position import Colour
    from core.strategies.forced_win import WinSearch
    from core.strategies.strategy import (
        AnalysisFunction,
        ComparisonFunction,
        Prover,
        Strategy,
        Turn,
    )

_SILENT_WAIT = Waiting()
_MASTER = "master"
#: The name of our own engine as an analyst.
BUILT_IN = "built-in"


class OpponentGroup(Enum):
    """The groups in which a front end lists the opponents."""

    #: The engine, from level 1 to `master`.
    LEVELS = auto()
    CLASSIC = auto()
    #: Other programs, which the user has put in the settings.
    OWN_ENGINES = auto()


class Requirement(NamedTuple):
    """The values of options that an opponent needs, and what is said if the game has others."""

    options: tuple[tuple[str, str], ...]
    refusal: Unavailable


@dataclass(frozen=True)
class Opponent:
    #: As in the settings, in commands and in files.
    name: str
    #: Where the strategy is, below `core`.
    location: str
    group: OpponentGroup
    #: On the scale of the levels, from 0 to `master`'s 10. An outside engine has none.
    strength: float | None = None
    #: From 1 to 6 for Reversi's six classic opponents, weakest first.
    classic_rank: int | None = None
    #: None if it plays all of its game's variants.
    requirement: Requirement | None = None
    #: The module, below `core`, whose `prepare` must have run first.
    engine: str = ""
    outside: ExternalEngineConfig | None = None

    @classmethod
    def of(cls, engine: ExternalEngineConfig) -> "Opponent":
        """Return the opponent that runs this outside engine."""
        client = PROTOCOLS[engine.protocol].client
        return cls(engine.name, client, OpponentGroup.OWN_ENGINES, outside=engine)

    @property
    def needs(self) -> tuple[tuple[str, str], ...]:
        """The options that a game must have for it to play, with their values."""
        return self.requirement.options if self.requirement else ()

    @property
    def is_master(self) -> bool:
        """Whether it is our engine at full strength, and not an outside one of that name."""
        return self.group is OpponentGroup.LEVELS and self.name == _MASTER

    def can_start(self, setup: Setup) -> bool:
        """Return whether it can be told a game's start. GTP has no way to set a board up."""
        speaks_gtp = self.outside is not None and self.outside.protocol == "gtp"
        return not speaks_gtp or setup.start == setup.rules.start

    @property
    def why_unavailable(self) -> Reason | None:
        """Why it cannot play on this computer, or None if it can."""
        return _why_unavailable(self.engine)

    def suits(self, rules: Rules) -> bool:
        """Return whether it can play under these rules."""
        return all(rules.chosen.get(name, value) == value for name, value in self.needs)

    def load(self, waiting: Waiting = _SILENT_WAIT) -> "Strategy":
        """Import the strategy and get it ready, so that a move takes only its thinking."""
        if self.engine:
            _prepare(self.engine, waiting)
        found = _find(self.location)
        strategy: Strategy = found(self.outside, waiting) if self.outside else found
        return strategy


class Ladder(NamedTuple):
    """A game's opponents, weakest first, and the easy one that a newcomer meets."""

    default: str
    opponents: tuple[Opponent, ...]
    #: The module, below `core`, that can `analyse` the game, if there is one.
    engine: str = ""
    #: How many random moves open each game of a match, to vary it without deciding it.
    random_moves: int = 0
    is_row_game: bool = False


_REVERSI_ENGINE, _ROWS_ENGINE = "engines.reversi.master", "engines.k_in_a_row.master"


def _classic(
    family: str, module: str, name: str, strength: float, rank: int | None = None
) -> Opponent:
    location = f"strategies.{family}.{module}:{name.replace('-', '_')}"
    return Opponent(name, location, OpponentGroup.CLASSIC, strength, rank)


def _level(family: str, number: int) -> Opponent:
    module = f"engines.{family}.levels"
    location = f"{module}:level_{number}"
    return Opponent(f"level-{number}", location, OpponentGroup.LEVELS, number, engine=module)


def _master(engine: str) -> Opponent:
    return Opponent(_MASTER, f"{engine}:master", OpponentGroup.LEVELS, 10, engine=engine)


RANDOM = Opponent("random", "strategies.any_game:random_move", OpponentGroup.CLASSIC, 0)

# A classic opponent's strength is interpolated between the levels on either side of it, by the
# Elo differences of the ladders in docs/opponents.md.
_REVERSI = (
    _classic("reversi", "beginners", "fewest-flips", 0),
    replace(RANDOM, classic_rank=1),
    _classic("reversi", "beginners", "most-flips", 0.7),
    _level("reversi", 1),
    _classic("reversi", "beginners", "hybrid", 1.2),
    _classic("reversi", "greedy", "greedy", 1.4, rank=2),
    _level("reversi", 2),
    _level("reversi", 3),
    _classic("reversi", "searchers", "composite", 3.8, rank=3),
    _level("reversi", 4),
    _classic("reversi", "searchers", "search-1", 4.1, rank=4),
    _classic("reversi", "searchers", "search-2", 4.3, rank=5),
    _level("reversi", 5),
    _classic("reversi", "searchers", "search-3", 5.3, rank=6),
    *(_level("reversi", number) for number in range(6, 10)),
    _master(_REVERSI_ENGINE),
)

_RANDOM_STONE = replace(RANDOM, location="strategies.k_in_a_row.player:random_move")
_PATTERN = replace(
    _classic("k_in_a_row", "pattern", "pattern", 2.8),
    requirement=Requirement((("win", "5"),), Unavailable.ONLY_FIVE_IN_A_ROW),
)
_WIN_TABLE = _classic("k_in_a_row", "win_table", "win-table", 3)
_SEARCH = _classic("k_in_a_row", "search", "search", 5)
_ROWS = (
    _RANDOM_STONE,
    _level("k_in_a_row", 1),
    _level("k_in_a_row", 2),
    _PATTERN,
    _level("k_in_a_row", 3),
    _WIN_TABLE,
    _level("k_in_a_row", 4),
    _level("k_in_a_row", 5),
    _SEARCH,
    *(_level("k_in_a_row", number) for number in range(6, 10)),
    _master(_ROWS_ENGINE),
)
# After only two random moves Black is so far ahead that the colour decides many games.
_FIVE_IN_A_ROW = Ladder("pattern", _ROWS, _ROWS_ENGINE, random_moves=3, is_row_game=True)

# Tic-tac-toe has no levels to measure against, so these strengths only spread out their order.
_ANY_ROW = (
    _RANDOM_STONE,
    replace(
        _classic("k_in_a_row", "line_score", "line-score", 5),
        requirement=Requirement((("size", "3"), ("win", "3")), Unavailable.ONLY_3X3),
    ),
    replace(_PATTERN, strength=6),
    replace(_WIN_TABLE, strength=7),
    replace(_SEARCH, strength=10),
)

LADDERS = {
    "reversi": Ladder("most-flips", _REVERSI, _REVERSI_ENGINE, random_moves=4),
    "gomoku": _FIVE_IN_A_ROW,
    "renju": _FIVE_IN_A_ROW,
    "tictactoe": Ladder("win-table", _ANY_ROW, "strategies.k_in_a_row.advice", is_row_game=True),
}


def opponents_for(
    rules: Rules, engines: Sequence[ExternalEngineConfig] = ()
) -> tuple[Opponent, ...]:
    """Return the opponents that can play under these rules, with the user's engines last.

    An engine keeps its name even if a later version gives that to an opponent of ours.
    """
    outside = [Opponent.of(engine) for engine in engines if engine.game == rules.name]
    taken = {fold(opponent.name) for opponent in outside}
    ours = (
        opponent
        for opponent in LADDERS[rules.name].opponents
        if opponent.suits(rules) and fold(opponent.name) not in taken
    )
    return (*ours, *outside)


def find_opponent(
    rules: Rules, name: str, engines: Sequence[ExternalEngineConfig] = ()
) -> Opponent:
    """Return the opponent that a name spells, or raise `UnreadableText` with the valid names."""
    by_name = {opponent.name: opponent for opponent in opponents_for(rules, engines)}
    if name in by_name:
        return by_name[name]
    for ladder in LADDERS.values():
        for opponent in ladder.opponents:
            requirement = opponent.requirement
            if requirement and fold(opponent.name) == fold(name) and opponent.name not in by_name:
                choices = ", ".join(by_name)
                raise UnreadableText(requirement.refusal(name=opponent.name, choices=choices))
    return by_name[choose_name(name, by_name, NameKind.STRATEGY(game=rules.title))]


def find_player(rules: Rules, name: str, engines: Sequence[ExternalEngineConfig] = ()) -> Player:
    """Return the player that a name spells: `human`, or as `find_opponent` does."""
    # An engine may have had a name such as 玩家 before that came to mean a person.
    is_an_engine = any(fold(engine.name) == fold(name) for engine in engines)
    if not is_an_engine and fold(unalias(name, PLAYER_ALIASES)) == HUMAN:
        return PERSON
    return Player(find_opponent(rules, name, engines).name)


def has_engine(rules: Rules) -> bool:
    """Return whether the game can be analysed, for hints and reviews."""
    return bool(LADDERS[rules.name].engine)


def kernels_of(game: str) -> str | None:
    """Return the package that is compiled for a game's engine, if there is one and it can be."""
    engine = LADDERS[game].engine
    if not _is_compiled(engine) or _why_unavailable(engine):
        return None
    return f"core.{engine.rpartition('.')[0]}.kernels"


def is_row_game(rules: Rules) -> bool:
    """Return whether the game has fours and threats to win by."""
    return LADDERS[rules.name].is_row_game


def why_no_analysis(rules: Rules) -> Reason | None:
    """Return why the game's engine cannot run on this computer, or None if it can."""
    return _why_unavailable(LADDERS[rules.name].engine)


def why_unplayable(setup: Setup) -> Reason | None:
    """Return why one of a game's players cannot play on this computer, or None if both can."""
    return next((opponent.why_unavailable for opponent in engine_opponents(setup)), None)


def engine_opponents(setup: Setup) -> list[Opponent]:
    """Return those of a game's players that need the game's engine."""
    opponents = opponents_for(setup.rules)
    return [
        opponent
        for opponent in opponents
        if opponent.engine and Player(opponent.name) in setup.players
    ]


def analysis_function_for(rules: Rules, waiting: Waiting = _SILENT_WAIT) -> "AnalysisFunction":
    """Return the function that analyses this game, or raise `StonehallError` if it has none."""
    analyse: AnalysisFunction = _engine_function(rules, "analyse", waiting)
    return analyse


def find_analyst(
    rules: Rules, name: str, engines: Sequence[ExternalEngineConfig]
) -> ExternalEngineConfig | None:
    """Return the outside engine that a name spells, or None for ours. Raises `UnreadableText`."""
    by_name = {engine.name: engine for engine in engines if engine.game == rules.name}
    return by_name.get(choose_name(name, [*by_name, BUILT_IN], NameKind.ANALYST(game=rules.title)))


def why_no_analyst(engine: ExternalEngineConfig) -> Reason | None:
    """Return why an outside engine cannot analyse, if that is known without starting it."""
    if PROTOCOLS[engine.protocol].analyst:
        return None
    reason = EngineProblem.PROTOCOL_WITHOUT_LINES(protocol=engine.protocol.upper())
    return AnalystProblem.CANNOT_ANALYSE(name=engine.name, reason=reason)


def external_analyst(engine: ExternalEngineConfig) -> "ExternalAnalyst":
    """Return an analysis function that runs an outside engine, or raise `StonehallError`."""
    reason = why_no_analyst(engine)
    if reason:
        raise StonehallError(reason)
    analyst: ExternalAnalyst = _find(PROTOCOLS[engine.protocol].analyst)(engine)
    return analyst


def comparison_function_for(rules: Rules, waiting: Waiting = _SILENT_WAIT) -> "ComparisonFunction":
    """Return the function that compares moves of this game, or raise `StonehallError`."""
    compare: ComparisonFunction = _engine_function(rules, "compare", waiting)
    return compare


def fours_search_for(rules: Rules) -> "Callable[[Turn, Colour, float], WinSearch]":
    """Return the function that looks for a side's win by fours, within so many nodes."""
    if not is_row_game(rules):
        raise StonehallError(Unavailable.NO_FOURS(game=rules.title))
    from core.strategies.k_in_a_row.wins import win_by_fours

    return win_by_fours


def prover_for(rules: Rules, waiting: Waiting = _SILENT_WAIT) -> "Prover":
    """Return the function that proves wins in this row game, or raise `StonehallError`."""
    proves_win: Prover = _engine_function(rules, "proves_win", waiting)
    return proves_win


def _engine_function(rules: Rules, name: str, waiting: Waiting) -> Any:
    engine = LADDERS[rules.name].engine
    if not engine:
        raise StonehallError(Unavailable.NO_ENGINE(game=rules.title))
    _prepare(engine, waiting)
    return _find(f"{engine}:{name}")


def _is_compiled(engine: str) -> bool:
    return engine.startswith("engines.")


def _why_unavailable(engine: str) -> Reason | None:
    """Return a reason if this module needs Numba and that is missing. Numba is not imported."""
    if _is_compiled(engine) and not find_spec("numba"):
        return Unavailable.NO_NUMBA()
    return None


def _prepare(engine: str, waiting: Waiting) -> None:
    reason = _why_unavailable(engine)
    if reason:
        raise StonehallError(reason)
    _find(f"{engine}:prepare")(waiting)


def _find(location: str) -> Any:
    return pkgutil.resolve_name(f"core.{location}")
