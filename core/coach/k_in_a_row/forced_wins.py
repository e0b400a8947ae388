"""Reasons in five in a row that are about a forced win, missed or allowed."""

from core.coach.explanation import Explanation
from core.coach.k_in_a_row.threats import Finish, FoursWin
from core.coach.k_in_a_row.variation import Variation
from core.coach.theme import Theme
from core.coach.why import Why
from core.rules.grid import Point

THEMES = {
    Finish.OPEN_FOUR: Theme.FOURS_AND_THREES,
    Finish.DOUBLE_FOUR: Theme.DOUBLE_THREATS,
    Finish.FOUR_THREE: Theme.FOUR_THREE,
    Finish.FOUL: Theme.FOUL_TRAPS,
    Finish.MORE_FOURS: Theme.WIN_BY_FOURS,
}
_MISSED = {
    Finish.OPEN_FOUR: Why.MISSES_OPEN_FOUR,
    Finish.DOUBLE_FOUR: Why.MISSES_DOUBLE_FOUR,
    Finish.FOUR_THREE: Why.MISSES_FOUR_THREE,
    Finish.FOUL: Why.MISSES_FOUL_TRAP,
    Finish.MORE_FOURS: Why.MISSES_WIN_BY_FOURS,
}
_ALLOWED = {
    Finish.OPEN_FOUR: Why.ALLOWS_OPEN_FOUR,
    Finish.DOUBLE_FOUR: Why.ALLOWS_DOUBLE_FOUR,
    Finish.FOUR_THREE: Why.ALLOWS_FOUR_THREE,
    Finish.FOUL: Why.ALLOWS_FOUL_TRAP,
    Finish.MORE_FOURS: Why.ALLOWS_WIN_BY_FOURS,
}


def points_of(win: FoursWin) -> dict[str, Point]:
    """Return the points that a sentence on a win by fours names."""
    named = {"start": win.stones[0]}
    return named | {"foul": win.fives[0]} if win.finish is Finish.FOUL else named


def fours_missed(played: Variation, best: Variation) -> Explanation | None:
    """Find a win by fours that the better move starts."""
    win = best.own_fours
    if not win or played.may_win_by_fours:
        return None
    if played.is_won:
        return played.explanation(Why.SLOWER_WIN, THEMES[win.finish], win.fours, start=best.move)
    return played.explanation(_MISSED[win.finish], THEMES[win.finish], win.fours, **points_of(win))


def fours_allowed(played: Variation, best: Variation) -> Explanation | None:
    """Find a win by fours that the opponent has only after the played move."""
    win = played.opponents_fours
    if not win or best.is_lost or not best.threats.has_no_win_by_fours(best.after, best.opponent):
        return None
    start = win.stones[0]
    if played.fives:
        return played.explanation(Why.FOUR_BACKFIRES, Theme.WIN_BY_FOURS, win.fours, start=start)
    if win.finish is not Finish.FOUL and both_block_a_three(played, best):
        return played.explanation(
            Why.WRONG_BLOCK_LOSES, Theme.BLOCKING, win.fours, start=start, better=best.move
        )
    return played.explanation(_ALLOWED[win.finish], THEMES[win.finish], win.fours, **points_of(win))


def threats_missed(played: Variation, best: Variation) -> Explanation | None:
    """Find a proved win that the better move starts with threats."""
    if not best.is_won or played.is_won:
        return None
    if is_double_three(best, 0) and not is_double_three(played, 0):
        return played.explanation(Why.MISSES_DOUBLE_THREE, Theme.DOUBLE_THREATS, start=best.move)
    attack = best.attack_from(0)
    if len(attack) < 2:
        return None
    return played.explanation(
        Why.MISSES_WIN_BY_THREATS, Theme.WIN_BY_THREATS, attack, start=attack[0], then=attack[1]
    )


def threats_allowed(played: Variation, best: Variation) -> Explanation | None:
    """Find a proved win of the opponent's that starts with threats."""
    if not played.is_lost or best.is_lost or not played.reply:
        return None
    if is_double_three(played, 1) and not is_double_three(best, 1):
        return played.explanation(Why.ALLOWS_DOUBLE_THREE, Theme.DOUBLE_THREATS, start=played.reply)
    attack = played.attack_from(1)
    if len(attack) < 2:
        return None
    if both_block_a_three(played, best):
        return played.explanation(
            Why.WRONG_BLOCK_LOSES, Theme.BLOCKING, attack, start=attack[0], better=best.move
        )
    return played.explanation(
        Why.ALLOWS_WIN_BY_THREATS, Theme.WIN_BY_THREATS, attack, start=attack[0], then=attack[1]
    )


def is_double_three(line: Variation, index: int) -> bool:
    """Return whether a line has this ply, and it legally makes two open threes and no four."""
    return line.is_forcing(index) and len(line.threes_at(index)) > 1 and not line.fives_at(index)


def both_block_a_three(played: Variation, best: Variation) -> bool:
    return played.blocks_a_three and best.blocks_a_three
