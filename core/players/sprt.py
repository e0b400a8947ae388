"""The sequential probability ratio test (SPRT), which ends a match once its result is clear.

This is the generalised test on pairs of games, as in Fishtest and fastchess with logistic Elo. A
pair has one of five results. Each hypothesis fixes only their mean, and is given the five
probabilities with that mean under which the counts are likeliest.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from core.players.tally import PAIR_SCORES

#: The chance of accepting either hypothesis when the other is true.
_ERROR_RATE = 0.05
#: The test ends when the log-likelihood ratio reaches this, or its negative.
BOUND = math.log((1 - _ERROR_RATE) / _ERROR_RATE)
_BISECTIONS = 40


@dataclass(frozen=True)
class Sprt:
    """Tests whether the first strategy is stronger by `elo0` (H0), or by `elo1` (H1)."""

    elo0: float
    elo1: float

    def llr(self, pairs: Sequence[int]) -> float:
        """Return the log-likelihood ratio of H1 to H0, given the counts of `Tally.pairs`."""
        return _log_likelihood(pairs, self.elo1) - _log_likelihood(pairs, self.elo0)

    def accepted(self, pairs: Sequence[int]) -> Literal["H0", "H1"] | None:
        """Return the hypothesis that these counts decide for, if they decide."""
        llr = self.llr(pairs)
        if abs(llr) < BOUND:
            return None
        return "H1" if llr > 0 else "H0"


def _log_likelihood(pairs: Sequence[int], elo: float) -> float:
    """Return the counts' greatest log-likelihood at this Elo, less that at any Elo.

    The likeliest probabilities are the observed shares, each divided by `1 + multiplier * gap`.
    The gap is the result less the mean, and the Lagrange multiplier makes the gaps average zero.
    """
    mean = 1 / (1 + 10 ** (-elo / 400))
    seen = [(count, score - mean) for count, score in zip(pairs, PAIR_SCORES, strict=True) if count]
    low, high = -1 / (1 - mean), 1 / mean  # Beyond these, a probability would be negative.
    for _ in range(_BISECTIONS):
        multiplier = (low + high) / 2
        if sum(count * gap / (1 + multiplier * gap) for count, gap in seen) > 0:
            low = multiplier
        else:
            high = multiplier
    return -sum(count * math.log1p(multiplier * gap) for count, gap in seen)
