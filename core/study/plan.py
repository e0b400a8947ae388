"""Which position of a game is searched next, and for how long.

A glance at each fills the graph. Then each gets its share, from the end back, so that the hash
table already knows what the game led to. The last of the time goes to the moves that matter.
"""

from typing import NamedTuple

from core.strategies.analysis import EVEN
from core.study.review import Review
from core.study.verdict import share

GLANCE = 0.008  # Seconds.
_FOR_ALL = 0.7  # Of the time.
#: Shares for a position whose successor is solved: it may well be solvable too.
_NEAR_THE_END = 3
_MOST_FOR_ONE = 0.4  # Of the time.
_SECOND_LOOK = 4  # Times as long as the first.
_PROMISING = 85  # Points of a hundred games. Above this, a forced win is worth looking for.


class Job(NamedTuple):
    """A position to search, and the time to give it."""

    at: int
    seconds: float


def next_job(review: Review, whole: float, spent: float) -> Job | None:
    """Return the next search, or None when the review is complete.

    `whole` is the seconds for the whole game, of which `spent` are gone.
    """
    findings = review.findings
    unseen = [at for at in review.to_search if at not in findings]
    if unseen:
        return Job(unseen[0], GLANCE)
    if spent >= whole:
        return None
    unsure = [at for at in review.to_search if not findings[at].best.exact]
    waiting = [at for at in unsure if findings[at].seconds <= GLANCE]
    if waiting:
        at, left = waiting[-1], max(whole * _FOR_ALL - spent, 0)
        shares = _NEAR_THE_END if _is_solved(review, at + 1) else 1
        seconds = left * shares / (len(waiting) - 1 + shares)
        return Job(at, max(min(seconds, whole * _MOST_FOR_ONE), 2 * GLANCE))
    priorities = {at: _importance(review, at) / findings[at].seconds for at in unsure}
    for at in sorted(unsure, key=lambda at: -priorities[at]):
        seconds = findings[at].seconds * _SECOND_LOOK
        if priorities[at] and seconds <= min(whole - spent, whole / 2):
            return Job(at, seconds)
    return None


def _is_solved(review: Review, at: int) -> bool:
    best = review.best_at(at)
    return best is not None and best.exact


def _importance(review: Review, at: int) -> float:
    """Return how much hangs on this position: as the place of a mistake, or as what one led to."""
    own, before = review.verdicts.get(at), review.verdicts.get(at - 1)
    importance = float(max((verdict.mark for verdict in (own, before) if verdict), default=0))
    if own and own.best.is_chance and not own.best.exact and share(own.best) > _PROMISING:
        importance += 2 + (share(own.best) - share(own.played)) / EVEN
    return importance
