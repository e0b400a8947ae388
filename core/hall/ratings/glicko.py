"""Glicko-2, as in Mark Glickman's "Example of the Glicko-2 system". The steps are the paper's."""

import math
from collections.abc import Sequence
from typing import NamedTuple

_SCALE = 173.7178  # Rating points for one unit of the paper's own scale.
_TAU = 0.5  # How freely a volatility changes. The paper advises 0.3 to 1.2.
_TOLERANCE = 1e-6
_GREATEST_DEVIATION = 350.0
_PROVISIONAL_DEVIATION = 110.0


class Rating(NamedTuple):
    """The defaults are a newcomer's."""

    points: float = 1500.0
    #: The true strength lies within twice this of `points`, with 95% confidence.
    deviation: float = _GREATEST_DEVIATION
    #: How erratic the player's results are.
    volatility: float = 0.06

    @property
    def is_provisional(self) -> bool:
        return self.deviation > _PROVISIONAL_DEVIATION


def after_idle(rating: Rating, periods: int) -> Rating:
    """Return the rating after so many periods without a game, which make it less certain."""
    deviation = math.hypot(rating.deviation, rating.volatility * _SCALE * math.sqrt(periods))
    return rating._replace(deviation=min(deviation, _GREATEST_DEVIATION))


def after_games(rating: Rating, games: Sequence[tuple[Rating, float]]) -> Rating:
    """Return the rating after one period. A game is an opponent and a score: 1, 0.5 or 0."""
    information = surprise = 0.0
    for opponent, score in games:  # Steps 2 to 4.
        weight = 1 / math.sqrt(1 + 3 * (opponent.deviation / _SCALE / math.pi) ** 2)
        expected = 1 / (1 + math.exp(-weight * (rating.points - opponent.points) / _SCALE))
        information += weight**2 * expected * (1 - expected)
        surprise += weight * (score - expected)
    variance = 1 / information
    volatility = _new_volatility(rating, variance, improvement=variance * surprise)
    widened = math.hypot(rating.deviation / _SCALE, volatility)  # Step 6.
    deviation = 1 / math.sqrt(1 / widened**2 + information)  # Step 7.
    points = rating.points + _SCALE * deviation**2 * surprise
    return Rating(points, min(_SCALE * deviation, _GREATEST_DEVIATION), volatility)


def _new_volatility(rating: Rating, variance: float, improvement: float) -> float:
    """Do step 5: find the logarithm of the squared volatility, by the Illinois algorithm."""
    start = math.log(rating.volatility**2)
    spread = (rating.deviation / _SCALE) ** 2 + variance

    def slope(x: float) -> float:
        total = spread + math.exp(x)
        return math.exp(x) * (improvement**2 - total) / (2 * total**2) - (x - start) / _TAU**2

    kept = start
    if improvement**2 > spread:
        latest = math.log(improvement**2 - spread)
    else:
        latest = start - _TAU
        while slope(latest) < 0:
            latest -= _TAU
    kept_slope, latest_slope = slope(kept), slope(latest)
    while abs(latest - kept) > _TOLERANCE:
        guess = kept + (kept - latest) * kept_slope / (latest_slope - kept_slope)
        guess_slope = slope(guess)
        if guess_slope * latest_slope <= 0:
            kept, kept_slope = latest, latest_slope
        else:
            kept_slope /= 2
        latest, latest_slope = guess, guess_slope
    return math.exp(kept / 2)
