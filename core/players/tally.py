"""What the games of a match add up to."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from core.players.match_game import MatchGame

_Z = 1.96  # A 95% interval.
#: The five results of a pair of games, as shares of its two points.
PAIR_SCORES = (0, 0.25, 0.5, 0.75, 1)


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


class Tally:
    """The result for the first strategy. Games may be added in any order."""

    def __init__(self) -> None:
        self.wins = self.draws = self.losses = 0
        #: How many pairs of games with the same opening have had each of `PAIR_SCORES`.
        self.pairs = [0] * len(PAIR_SCORES)
        #: What each move took: the first strategy's, and the second's.
        self.seconds: tuple[list[float], list[float]] = ([], [])
        #: By the number of a pair, the points of the one game that it has had.
        self._half_pairs: dict[int, float] = {}
        self._hashes: set[int] = set()

    def add(self, game: MatchGame) -> None:
        self.wins += game.points == 1
        self.draws += game.points == 0.5
        self.losses += game.points == 0
        pair, place = divmod(game.number, 2)
        if pair in self._half_pairs:
            self.pairs[PAIR_SCORES.index((self._half_pairs.pop(pair) + game.points) / 2)] += 1
        else:
            self._half_pairs[pair] = game.points
        for so_far, seconds in zip(self.seconds, game.seconds, strict=True):
            so_far += seconds
        self._hashes.add(hash((place, *(entry.action for entry in game.history))))

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses

    @property
    def points(self) -> float:
        return self.wins + self.draws / 2

    @property
    def distinct(self) -> int:
        """How many of the games differ in a move, or in which strategy had which colour."""
        return len(self._hashes)

    @property
    def timings(self) -> tuple[Timing, Timing]:
        return Timing.of(self.seconds[0]), Timing.of(self.seconds[1])

    @property
    def share(self) -> float:
        """The points that it won, as a share of those to be had."""
        return self.points / self.games

    @property
    def share_interval(self) -> tuple[float, float]:
        """The 95% interval of `share`."""
        return _wilson_interval(self.share, self._effective_games)

    @property
    def elo(self) -> int:
        return _elo(self._softened_share)

    @property
    def elo_interval(self) -> tuple[int, int]:
        """`share_interval` as Elo. An end that would be infinite comes from the softened share."""
        low, high = self.share_interval
        soft_low, soft_high = _wilson_interval(self._softened_share, self._effective_games)
        if self.share == 0:
            low = soft_low
        if self.share == 1:
            high = soft_high
        return _elo(low), _elo(high)

    @property
    def _softened_share(self) -> float:
        """The share with one draw added, since a clean sweep would give an infinite Elo."""
        return (self.points + 0.5) / (self.games + 1)

    @property
    def _effective_games(self) -> float:
        """How many independent games without draws would give as precise a score as the pairs do.

        A lost pair and a won pair are added, so that a few equal results do not pass for certain.
        """
        counts = [*zip(PAIR_SCORES, self.pairs, strict=True), (0, 1), (1, 1)]
        total = sum(count for _, count in counts)
        mean = sum(score * count for score, count in counts) / total
        variance = sum((score - mean) ** 2 * count for score, count in counts) / total
        return self.games / 2 * mean * (1 - mean) / variance


def _wilson_interval(share: float, trials: float) -> tuple[float, float]:
    """Return Wilson's 95% interval, which unlike the usual one holds up for lopsided results."""
    centre = share + _Z**2 / (2 * trials)
    spread = _Z * math.sqrt(share * (1 - share) / trials + _Z**2 / (4 * trials**2))
    scale = 1 + _Z**2 / trials
    return max((centre - spread) / scale, 0.0), min((centre + spread) / scale, 1.0)


def _elo(share: float) -> int:
    return round(400 * math.log10(share / (1 - share)))
