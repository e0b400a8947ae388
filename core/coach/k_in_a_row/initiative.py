"""Reasons in five in a row that are about who attacks: blocks, threats and the initiative."""

from core.coach.explanation import Explanation
from core.coach.k_in_a_row.forced_wins import both_block_a_three
from core.coach.k_in_a_row.variation import Variation
from core.coach.theme import Theme
from core.coach.why import Why
from core.rules.grid import Point
from core.strategies.analysis import EVEN

#: A threat that comes within so many plies of a line is put down to its first move.
_NEAR_PLIES = 6


def wrong_block(played: Variation, best: Variation) -> Explanation | None:
    """Find that both moves block a three, and what the better block does besides."""
    if not both_block_a_three(played, best):
        return None
    if best.is_forcing(0) and not played.is_forcing(0):
        return played.explanation(Why.PASSIVE_BLOCK, Theme.BLOCKING, better=best.move)
    attack = _prevented_threat(played, best)
    if attack == best.move:
        return played.explanation(Why.WRONG_SIDE, Theme.BLOCKING, better=best.move)
    if attack:
        return played.explanation(Why.WRONG_BLOCK, Theme.BLOCKING, reply=attack, better=best.move)
    if len(best.lines_built) > len(played.lines_built) and not played.is_forcing(0):
        shown = best.stones_built_on
        return played.explanation(Why.IDLE_BLOCK, Theme.BLOCKING, shown, better=best.move)
    return None


def threat_wasted(played: Variation, best: Variation) -> Explanation | None:
    """Find a four or three that the better line keeps in hand, and that is simply blocked."""
    if played.is_won or not played.is_forcing(0) or played.move in best.stones[2:3]:
        return None
    threats, reply = played.threats, played.fives[0] if played.fives else played.reply
    if not reply or played.may_win_by_fours:
        return None
    if not played.fives and threats.open_four_points(played.boards[2], played.mover):
        return None  # The reply is no block.
    is_countered = threats.is_forcing(played.after, reply, played.opponent)
    if is_countered and best.reply and not best.is_forcing(1):
        return played.explanation(Why.BLOCKED_WITH_THREAT, Theme.FOURS_AND_THREES, reply=reply)
    if played.fives and not best.fives:
        return played.explanation(Why.WASTES_FOUR, Theme.FOURS_AND_THREES, reply=reply)
    if played.fives or not played.is_quiet(2) or (best.is_forcing(0) and not best.is_forcing(2)):
        return None
    return played.explanation(Why.WASTES_THREE, Theme.FOURS_AND_THREES, reply=reply)


def initiative_lost(played: Variation, best: Variation) -> Explanation | None:
    """Find that the opponent now attacks, where the better move would have attacked first."""
    if not played.reply or played.is_forcing(0) or not played.is_forcing(1):
        return None
    if not best.is_forcing(0) or not best.reply or best.is_forcing(1) or played.reply == best.move:
        return None
    return played.explanation(
        Why.LOSES_INITIATIVE, Theme.WIN_BY_THREATS, reply=played.reply, better=best.move
    )


def line_left_open(played: Variation, best: Variation) -> Explanation | None:
    """Find a three or four of the opponent's that the better move would have prevented."""
    attack = _prevented_threat(played, best)
    if not attack:
        return None
    if attack == best.move:
        return played.explanation(Why.LEAVES_ATTACKING_POINT, Theme.BLOCKING, better=best.move)
    return played.explanation(Why.LEAVES_LINE_OPEN, Theme.BLOCKING, reply=attack, better=best.move)


def attack_missed(played: Variation, best: Variation) -> Explanation | None:
    """Find a run of threats that the better move starts, where the played move is no threat."""
    run = best.attack_from(0)
    if len(run) < 2 or best.line.value <= EVEN or played.is_won or not played.is_quiet(0):
        return None
    return played.explanation(
        Why.MISSES_ATTACK, Theme.WIN_BY_THREATS, run, start=run[0], then=run[1]
    )


def attack_allowed(played: Variation, best: Variation) -> Explanation | None:
    """Find a run of the opponent's threats, which the better line does not have."""
    run = played.attack_from(1)
    if len(run) < 2 or not best.is_quiet(1):
        return None
    return played.explanation(
        Why.ALLOWS_ATTACK, Theme.WIN_BY_THREATS, run, start=run[0], then=run[1]
    )


def _prevented_threat(played: Variation, best: Variation) -> Point | None:
    """Return a four or three that the opponent soon plays, and could not after the better move."""
    is_forcing, opponent = played.threats.is_forcing, played.opponent
    if best.reply == played.move and best.is_forcing(1):
        return None  # The opponent attacks on whichever of the two points is left.
    for index in range(1, min(len(played.stones), _NEAR_PLIES), 2):
        point = played.stones[index]
        is_ready = played.is_forcing(index) and is_forcing(played.after, point, opponent)
        if is_ready and (point == best.move or not is_forcing(best.after, point, opponent)):
            return point
    return None
