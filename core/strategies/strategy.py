"""A strategy is a function from a turn to a choice."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from random import Random

from core.game.game import Game
from core.rules.actions import Action
from core.strategies.analysis import Analysis
from core.strategies.limits import Limits


class Stopped(Exception):
    """Raised inside a strategy whose answer is no longer wanted."""


class Resigned(Exception):
    """Raised by a strategy that gives the game up. Only outside engines do."""


@dataclass(frozen=True)
class Turn:
    """All that a strategy is given. The game is not over, and its side has a choice."""

    game: Game
    limits: Limits = field(default_factory=Limits)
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
    from_book: bool = False


Strategy = Callable[[Turn], Choice]
#: Analyses a turn, and values the given number of best moves.
AnalysisFunction = Callable[[Turn, int], Analysis]
#: Says whether the side to move wins, or None if a search of the turn's depth cannot tell.
Prover = Callable[[Turn], bool | None]
#: Values the given actions of a turn at equal depth.
ComparisonFunction = Callable[[Turn, Sequence[Action]], Analysis]
