"""A strategy is a function from a turn to a choice."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from random import Random

from core.game.game import Game
from core.rules.actions import Action
from core.strategies.analysis import Analysis


class Stopped(Exception):
    """Raised inside a strategy whose answer is no longer wanted."""


class Resigned(Exception):
    """Raised by a strategy that gives the game up. Only outside engines do."""


@dataclass(frozen=True)
class Limits:
    """What a strategy may spend on a move. One that searches to a fixed depth ignores them."""

    seconds: float = 1.0
    threads: int = 1
    #: In plies, for an engine. Near the end it sees further.
    depth: int | None = None
    #: Bytes for the whole process, where a referee has set a limit.
    memory: int | None = None

    def under_clock(self, game: Game, used: float = 0.0) -> "Limits":
        """Return limits of at most a twentieth of the time left, so that the flag never falls."""
        share = (game.time_left(game.seat_to_move) - used) / 20
        return replace(self, seconds=max(min(self.seconds, share), 0.001))


@dataclass(frozen=True)
class Turn:
    """All that a strategy is given. The game is not over, and its side has a choice."""

    game: Game
    limits: Limits = Limits()
    should_stop: Callable[[], bool] = lambda: False
    #: Called with each action as the strategy begins to look into it.
    examining: Callable[[Action], None] = lambda action: None
    #: Called with an engine's analysis, now and then and at the end.
    reporting: Callable[[Analysis], None] = lambda analysis: None
    #: Called with True when an outside engine begins to load, off its clock, and then with False.
    loading: Callable[[bool], None] = lambda is_loading: None

    @cached_property
    def random(self) -> Random:
        """A generator seeded by the game and the move number, so a replayed turn is the same."""
        return Random(f"{self.game.setup.seed}/{len(self.game.history)}")

    def map_reports(self, change: Callable[[Analysis], Analysis]) -> "Turn":
        """Return a turn that passes each analysis through `change` before it reports it."""
        return replace(self, reporting=lambda analysis: self.reporting(change(analysis)))

    def check_stop(self) -> None:
        """Raise `Stopped` if the answer is no longer wanted."""
        if self.should_stop():
            raise Stopped


@dataclass(frozen=True)
class Choice:
    """A strategy's answer."""

    action: Action
    #: For the mover: the final margin if `exact`, and otherwise on the strategy's own scale.
    score: int | None = None
    exact: bool = False
    nodes: int = 0


@dataclass(frozen=True)
class Waiting:
    """The callbacks and limits for the time in which a strategy is loaded or compiled."""

    #: Called often, and raises to end the wait.
    check_stop: Callable[[], None] = lambda: None
    #: Called with True when an engine begins to be compiled, and with False when that is done.
    compiling: Callable[[bool], None] = lambda compiling: None
    #: As in `Limits`.
    memory: int | None = None


Strategy = Callable[[Turn], Choice]
#: Analyses a turn, and values the given number of best moves.
AnalysisFunction = Callable[[Turn, int], Analysis]
