"""Reasons that need both lines solved to the end of the game: parity, and counting."""

from core.coach.explanation import Explanation
from core.coach.reversi.features import regions
from core.coach.reversi.variation import NEAR_PLIES, Variation
from core.coach.theme import Theme
from core.coach.why import Why

_LARGEST_REGION = 6
#: The least difference in discs that are flipped for good that is worth naming.
_DISCS = 3
_MOST_EMPTIES_TO_COUNT = 16


def last_move_lost(played: Variation, best: Variation) -> Explanation | None:
    """Find a small region, entered by either move, whose last move changes hands."""
    if not (played.is_solved and best.is_solved):
        return None
    if _last_moves(played) >= _last_moves(best):
        return None
    entered = played.first.square | best.first.square
    for region in regions(played.empty):
        last, better_last = played.last_in(region), best.last_in(region)
        count = region.bit_count()
        if not (region & entered and 1 < count <= _LARGEST_REGION) or min(last, better_last) < 0:
            continue
        if last % 2 == 1 and better_last % 2 == 0:
            is_opened = region & played.first.square and not region & best.first.square
            why = Why.OPENS_EVEN_REGION if is_opened and count % 2 == 0 else Why.LOSES_LAST_MOVE
            squares = {"last": played.plies[last].square, "better": best.first.square}
            return played.explanation(why, Theme.PARITY, squares, shown=region, count=count)
    return None


def fewer_discs_kept(played: Variation, best: Variation) -> Explanation | None:
    """Find that the better move flips far more discs that are never flipped back."""
    if not _can_be_counted(played, best):
        return None
    kept, fewer = flipped_for_good(best, 0), flipped_for_good(played, 0)
    count, instead = kept.bit_count(), fewer.bit_count()
    if count - instead < _DISCS or (kept & played.plies[-1].other).bit_count() < _DISCS:
        return None
    squares = {"better": best.first.square}
    return played.explanation(
        Why.KEEPS_FEWER_DISCS, Theme.COUNTING, squares, shown=kept, count=count, instead=instead
    )


def big_reply_allowed(played: Variation, best: Variation) -> Explanation | None:
    """Find a move of the opponent's that takes for good many discs that the mover could keep."""
    if not _can_be_counted(played, best):
        return None
    for index in range(1, min(len(played.plies), NEAR_PLIES), 2):
        lost = flipped_for_good(played, index) & best.plies[-1].own
        if lost.bit_count() > _DISCS:
            squares = {"reply": played.plies[index].square, "better": best.first.square}
            return played.explanation(
                Why.LOSES_DISCS, Theme.COUNTING, squares, shown=lost, count=lost.bit_count()
            )
    return None


def _can_be_counted(played: Variation, best: Variation) -> bool:
    return played.is_solved and best.is_solved and played.start.empties <= _MOST_EMPTIES_TO_COUNT


def flipped_for_good(line: Variation, index: int) -> int:
    """Return the discs that this ply flips, and no later one flips back."""
    flipped = line.plies[index].flipped
    for ply in line.plies[index + 1 :]:
        flipped &= ~ply.flipped
    return flipped


def _last_moves(line: Variation) -> int:
    """Return in how many regions the mover has the last move."""
    return sum(line.last_in(region) % 2 == 0 for region in regions(line.empty))
