"""Reasons in tic-tac-toe, on any board: rows that lack one mark, and forks."""

from core.coach.explanation import Explanation
from core.coach.k_in_a_row.variation import Variation
from core.coach.theme import Theme
from core.coach.why import Why


def fork_missed(played: Variation, best: Variation) -> Explanation | None:
    """Find a fork that the better move makes, or reaches by threats."""
    win = best.own_fours
    if not win or played.is_won or played.may_win_by_fours:
        return None
    if len(win.stones) == 1:
        first, second, *_ = win.fives
        return played.explanation(
            Why.MISSES_FORK, Theme.FORKS, better=best.move, first=first, second=second
        )
    return played.explanation(
        Why.MISSES_FORCED_FORK, Theme.FORKS, win.fours, better=best.move, fork=win.stones[-1]
    )


def fork_allowed(played: Variation, best: Variation) -> Explanation | None:
    """Find a fork that the opponent now makes, or reaches by threats."""
    win = played.opponents_fours
    if not win or best.is_lost or not best.threats.has_no_win_by_fours(best.after, best.opponent):
        return None
    if len(win.stones) > 1:
        return played.explanation(
            Why.ALLOWS_FORCED_FORK, Theme.FORKS, win.fours, start=win.stones[0], fork=win.stones[-1]
        )
    first, second, *_ = win.fives
    why = Why.FORCES_INTO_FORK if played.fives else Why.ALLOWS_FORK
    return played.explanation(why, Theme.FORKS, fork=win.stones[0], first=first, second=second)


def fork_made(best: Variation) -> Explanation | None:
    """Find a fork that a move makes, or reaches by threats."""
    win = best.own_fours
    if not win:
        return None
    if len(win.stones) == 1:
        first, second, *_ = win.fives
        return best.explanation(Why.FORKS, Theme.FORKS, first=first, second=second)
    return best.explanation(Why.FORCES_FORK, Theme.FORKS, win.fours, fork=win.stones[-1])


def fork_prevented(best: Variation) -> Explanation | None:
    """Find a fork that the opponent was ready to make or to force, and no longer can."""
    win = best.threats.win_by_fours(best.before, best.opponent)
    if not win or best.is_lost or not best.threats.has_no_win_by_fours(best.after, best.opponent):
        return None
    return best.explanation(Why.STOPS_FORK, Theme.NEVER_LOSING, fork=win.stones[-1])
