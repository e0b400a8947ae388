"""Reasons that are about edges and stable discs."""

from core.coach.explanation import Explanation
from core.coach.reversi.features import (
    EDGE_SQUARES,
    edge_neighbours,
    is_wedge,
    stable_on_edges,
    unbalanced_edges,
)
from core.coach.reversi.variation import NEAR_PLIES, Ply, Variation
from core.coach.theme import Theme
from core.coach.why import Why

#: The least difference between the lines that is worth naming: in stable discs, and edge discs.
_STABLE_DISCS, _EDGE_DISCS = 4, 2
_PLIES_FOR_A_WEDGE = 4


def wedge_allowed(played: Variation, best: Variation) -> Explanation | None:
    """Find a wedge of the opponent's beside a disc that the move has placed or flipped."""
    changed = played.first.square | played.first.flipped
    for index in range(1, min(len(played.plies), _PLIES_FOR_A_WEDGE), 2):
        gap = played.plies[index].square
        if (
            is_wedge(gap, played.first.own)
            and is_wedge(gap, played.plies[index].own)
            and edge_neighbours(gap) & changed
            and not is_wedge(gap, best.first.own)
            and not _opponent_wedges(best, gap)
        ):
            shown = edge_neighbours(gap)
            return played.explanation(Why.ALLOWS_WEDGE, Theme.EDGES, {"wedge": gap}, shown=shown)
    return None


def wedge_missed(played: Variation, best: Variation) -> Explanation | None:
    """Find that the better move is a wedge, which the mover does not get later."""
    better = best.first.square
    if not is_wedge(better, best.first.other) or is_wedge(played.first.square, played.first.other):
        return None
    if played.mover_takes(better):
        return None
    shown = edge_neighbours(better)
    return played.explanation(Why.MISSES_WEDGE, Theme.EDGES, {"better": better}, shown=shown)


def edge_unbalanced(played: Variation, best: Variation) -> Explanation | None:
    """Find an unbalanced edge that the move makes."""
    for five, corner in unbalanced_edges(played.first.own, played.first.empty):
        is_made_anyway = any(
            (five, corner) in unbalanced_edges(ply.own, ply.empty) for ply in best.plies
        )
        if five & played.first.square and not is_made_anyway:
            return played.explanation(
                Why.UNBALANCED_EDGE, Theme.EDGES, {"corner": corner}, shown=five
            )
    return None


def edge_lost(played: Variation, best: Variation) -> Explanation | None:
    """Find a reply that flips several of the mover's edge discs."""
    reply = played.reply
    if not reply or not best.reply:
        return None
    lost = reply.flipped & EDGE_SQUARES
    is_lost_anyway = any(ply.flipped & lost for ply in best.plies[1:NEAR_PLIES:2])
    is_won_back = any(ply.flipped & lost for ply in played.plies[2:NEAR_PLIES:2])
    more = lost.bit_count() - (best.reply.flipped & EDGE_SQUARES).bit_count()
    if more < _EDGE_DISCS or is_lost_anyway or is_won_back:
        return None
    squares = {"reply": reply.square}
    return played.explanation(
        Why.LOSES_EDGE, Theme.EDGES, squares, shown=lost, count=lost.bit_count()
    )


def edge_disc_taken(played: Variation, best: Variation) -> Explanation | None:
    """Find that the reply flips the edge disc just played, and that it stays flipped."""
    move, reply = played.first.square & EDGE_SQUARES, played.reply
    if not reply or not best.reply or not reply.flipped & move:
        return None
    if best.reply.flipped & EDGE_SQUARES or any(ply.flipped & move for ply in played.plies[2:]):
        return None
    return played.explanation(Why.EDGE_DISC_TAKEN, Theme.EDGES, {"reply": reply.square}, shown=move)


def stable_discs_lost(played: Variation, best: Variation) -> Explanation | None:
    """Find stable edge discs that one side soon gets in only one of the lines."""
    last = NEAR_PLIES - 2
    if not (played.reaches(last) and best.reaches(last)):
        return None
    if _stable_lead(best.at(last)) - _stable_lead(played.at(last)) < _STABLE_DISCS:
        return None
    end, better_end = played.plies[-1], best.plies[-1]
    for index in range(last + 1):
        ply, better_ply = played.at(index), best.at(index)
        missed = stable_on_edges(better_ply.own, better_ply.empty)
        missed &= ~stable_on_edges(end.own, end.empty)
        given = stable_on_edges(ply.other, ply.empty)
        given &= ~stable_on_edges(better_end.other, better_end.empty)
        for why, discs, line in (
            (Why.GIVES_STABLE_DISCS, given, played),
            (Why.MISSES_STABLE_DISCS, missed, best),
        ):
            if discs.bit_count() >= _STABLE_DISCS:
                moves = tuple(ply.action for ply in line.plies[: index + 1])
                return played.explanation(
                    why, Theme.STABILITY, {}, shown=discs, line=moves, count=discs.bit_count()
                )
    return None


def _stable_lead(ply: Ply) -> int:
    own, other = (stable_on_edges(discs, ply.empty) for discs in (ply.own, ply.other))
    return own.bit_count() - other.bit_count()


def _opponent_wedges(line: Variation, gap: int) -> bool:
    return any(ply.square == gap and is_wedge(gap, ply.own) for ply in line.plies[1::2])
