"""What the games of a match add up to."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from core.players.match import MatchGame

_Z = 1.96  # A 95% interval.


@dataclass(frozen=True)
class Timing:
    """Seconds a move: what 95% of them stayed within, the longest, and their sum."""

    p95: float
    longest: float
    total: float

    @classmethod
    def of(cls, seconds: Sequence[float]) -> "Timing":
        ordered = sorted(seconds) or [0.0]
        return cls(ordered[math.ceil(0.95 * len(ordered)) - 1], ordered[-1], sum(ordered))


@dataclass(frozen=True)
class Tally:
    """The result for the first strategy."""

    wins: int
    draws: int
    losses: int
    timings: tuple[Timing, Timing]
    #: How many of the games differ in a move, or in which strategy had which colour.
    distinct: int = 0

    @classmethod
    def of(cls, games: Sequence[MatchGame]) -> "Tally":
        points = [game.points for game in games]
        first, second = (
            Timing.of([move for game in games for move in game.seconds[side]]) for side in (0, 1)
        )
        distinct = len({(number % 2, game.actions) for number, game in enumerate(games)})
        return cls(points.count(1), points.count(0.5), points.count(0), (first, second), distinct)

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses

    @property
    def share(self) -> float:
        """The points that it won, as a share of those to be had."""
        return (self.wins + self.draws / 2) / self.games

    @property
    def elo(self) -> int:
        return _elo(self._softened_share)

    @property
    def elo_interval(self) -> tuple[int, int]:
        """Wilson's 95% interval, which unlike the usual one holds up for lopsided results."""
        share, n = self._softened_share, self.games + 1
        centre = share + _Z**2 / (2 * n)
        spread = _Z * math.sqrt(share * (1 - share) / n + _Z**2 / (4 * n**2))
        scale = 1 + _Z**2 / n
        return _elo((centre - spread) / scale), _elo((centre + spread) / scale)

    @property
    def _softened_share(self) -> float:
        """The share with one draw added, since a clean sweep would give an infinite Elo."""
        return (self.wins + (self.draws + 1) / 2) / (self.games + 1)


def _elo(share: float) -> int:
    return round(400 * math.log10(share / (1 - share)))
