"""Reasons that are about corners, and the squares next to them."""

from core.coach.explanation import Explanation
from core.coach.reversi.features import C_SQUARES, CORNERS, X_SQUARES, empty_corner_beside
from core.coach.reversi.variation import NEAR_PLIES, Variation
from core.coach.theme import Theme
from core.coach.why import Why
from core.rules.reversi.bitboard import squares_in

#: With fewer empty squares than this, X- and C-squares are ordinary moves.
_EMPTIES_FOR_AN_X_SQUARE, _EMPTIES_FOR_A_C_SQUARE = 22, 30
#: A corner that falls later than this is put down to a move only in a short ending.
_PLIES_TO_A_CORNER, _EMPTIES_IN_A_SHORT_ENDING = 6, 14
#: A corner that is taken at once is no loss if the count of corners is made up by this ply.
_SOON = 4


def corner_given_at_once(played: Variation, best: Variation) -> Explanation | None:
    """Find a corner that the opponent can take now, and could not after the better move."""
    opened = played.first.other_moves & CORNERS & ~best.first.other_moves
    for corner in squares_in(opened):
        # Without a reply to go by, a corner that can be taken is taken.
        is_taken_now = not played.reply or played.reply.square == corner
        is_behind = not played.reply or played.corner_lead(_SOON) < best.corner_lead(_SOON)
        is_lost_now = is_taken_now and is_behind and not best.opponent_takes(corner)
        is_lost = is_lost_now or corner in _corners_lost(played, best)
        if is_lost and not best.first.square & corner:
            squares = {"corner": corner, "better": best.first.square}
            return played.explanation(Why.GIVES_CORNER, Theme.CORNERS, squares)
    return None


def corner_not_taken(played: Variation, best: Variation) -> Explanation | None:
    """Find that the better move was a corner, which the mover does not get later either."""
    corner = best.first.square & CORNERS
    if not corner or played.first.square & CORNERS or played.mover_takes(corner):
        return None
    if played.opponent_takes(corner):
        return played.explanation(Why.LEAVES_CORNER, Theme.CORNERS, {"corner": corner})
    return played.explanation(Why.MISSES_CORNER, Theme.CORNERS, {"corner": corner})


def corner_lost_by_its_neighbour(played: Variation, best: Variation) -> Explanation | None:
    """Find that the move is on an X- or C-square, and that its corner soon falls."""
    move = played.first.square
    corner = empty_corner_beside(move, played.empty)
    is_soon = any(ply.square == corner for ply in played.plies[:NEAR_PLIES])
    if not is_soon or corner not in _corners_lost(played, best) or best.first.square & corner:
        return None
    why = Why.X_SQUARE_LOSES_CORNER if move & X_SQUARES else Why.C_SQUARE_LOSES_CORNER
    return played.explanation(why, Theme.X_AND_C_SQUARES, {"corner": corner, "move": move})


def corner_lost_soon(played: Variation, best: Variation) -> Explanation | None:
    """Find a corner that the opponent takes within a few moves."""
    for corner in _corners_lost(played, best):
        index = played.index_of(corner)
        if index and 1 < index < _PLIES_TO_A_CORNER:
            line = played.actions_before(index)
            return played.explanation(
                Why.LOSES_CORNER, Theme.CORNERS, {"corner": corner}, line=line
            )
    return None


def corner_not_won(played: Variation, best: Variation) -> Explanation | None:
    """Find a corner that the better move wins within a few moves."""
    for index in range(2, min(len(best.plies), _PLIES_TO_A_CORNER), 2):
        corner = best.plies[index].square & CORNERS
        if corner and _is_behind_in_corners(played, best, index) and not played.mover_takes(corner):
            squares = {"corner": corner, "better": best.first.square}
            line = best.actions_before(index)
            return played.explanation(Why.MISSES_CORNER_WIN, Theme.CORNERS, squares, line=line)
    return None


def corner_lost_in_the_end(played: Variation, best: Variation) -> Explanation | None:
    """Find a corner that changes hands between the solved lines of a short ending."""
    if played.is_solved and best.is_solved and played.start.empties <= _EMPTIES_IN_A_SHORT_ENDING:
        for corner in _corners_lost(played, best):
            if best.mover_takes(corner):
                squares = {"corner": corner, "better": best.first.square}
                return played.explanation(Why.LOSES_CORNER_IN_THE_END, Theme.CORNERS, squares)
    return None


def early_x_square(played: Variation, best: Variation) -> Explanation | None:
    """Find an X-square that is played long before the ending, and without need."""
    return _early(played, best, X_SQUARES, _EMPTIES_FOR_AN_X_SQUARE, Why.X_SQUARE)


def early_c_square(played: Variation, best: Variation) -> Explanation | None:
    """Find a C-square that is played long before the ending, and without need."""
    return _early(played, best, C_SQUARES, _EMPTIES_FOR_A_C_SQUARE, Why.C_SQUARE)


def _early(
    played: Variation, best: Variation, kind: int, least_empties: int, why: Why
) -> Explanation | None:
    move, better = played.first.square, best.first.square
    corner = empty_corner_beside(move & kind, played.empty)
    is_as_risky = empty_corner_beside(better & (kind | X_SQUARES), played.empty)
    if not corner or is_as_risky or played.start.empties < least_empties:
        return None
    if played.mover_takes(corner) or best.mover_takes(move):
        return None
    return played.explanation(why, Theme.X_AND_C_SQUARES, {"corner": corner, "move": move})


def _corners_lost(played: Variation, best: Variation) -> list[int]:
    """Return the corners that the opponent takes only in the played line, the earliest first."""
    return [
        ply.square
        for index, ply in enumerate(played.plies)
        if index % 2
        and ply.square & CORNERS
        and not best.opponent_takes(ply.square)
        and _is_behind_in_corners(played, best, index)
    ]


def _is_behind_in_corners(played: Variation, best: Variation, index: int) -> bool:
    """Return whether both lines reach a ply, and the played one ends worse for corners.

    So a corner that is only exchanged for another is no reason.
    """
    if not (played.reaches(index) and best.reaches(index)):
        return False
    lengths = [len(line.plies) for line in (played, best) if not line.is_solved]
    last = min(lengths, default=max(len(played.plies), len(best.plies))) - 1
    return played.corner_lead(last) < best.corner_lead(last)
