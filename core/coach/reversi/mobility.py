"""Reasons that are about who has moves: mobility, passes, the frontier and tempo."""

from core.coach.explanation import Explanation
from core.coach.reversi.features import CORNERS, EDGE_SQUARES, frontier, safe_moves
from core.coach.reversi.variation import NEAR_PLIES, Ply, Variation
from core.coach.theme import Theme
from core.coach.why import Why
from core.rules.reversi.bitboard import around, legal_moves

#: The least differences between the two moves that are worth naming.
_MOVES, _FRONTIER_DISCS, _FLIPS = 3, 3, 3
#: A side with no more moves than this is short of them.
_NOT_MANY_MOVES, _FEW_MOVES, _FEW_SAFE_MOVES = 6, 4, 2
#: With fewer empty squares, a game is decided by counting, and not by these rules of thumb.
_EMPTIES_FOR_MOBILITY, _EMPTIES_FOR_THE_FRONTIER, _EMPTIES_FOR_FEW_DISCS = 12, 20, 32
_PLIES_FOR_A_PASS = 5
_MANY_MORE_MOVES = 1.5  # Times as many.


def wipe_out(played: Variation, best: Variation) -> Explanation | None:
    """Find that the mover loses every disc within a few moves."""
    index = len(played.plies) - 1
    if played.plies[index].own or index >= NEAR_PLIES or not best.plies[-1].own:
        return None
    line = played.actions_before(index + 1)
    return played.explanation(Why.WIPE_OUT, Theme.MOBILITY, {}, line=line)


def pass_forced(played: Variation, best: Variation) -> Explanation | None:
    """Find that the mover soon has to pass, and never has to in the better line."""
    for index in range(2, min(len(played.plies), _PLIES_FOR_A_PASS), 2):
        if not played.plies[index].square and best.reaches(index) and not best.mover_takes(0):
            line = played.actions_before(index)
            return played.explanation(Why.MUST_PASS, Theme.MOBILITY, {}, line=line)
    return None


def pass_not_forced(played: Variation, best: Variation) -> Explanation | None:
    """Find that the better move leaves the opponent without a move."""
    if best.first.other_moves or not best.first.own_moves or not played.first.other_moves:
        return None
    if played.opponent_takes(0):
        return None
    return played.explanation(Why.MISSES_PASS, Theme.TEMPO, {"better": best.first.square})


def few_moves_left(played: Variation, best: Variation) -> Explanation | None:
    """Find that the mover has few moves after the reply, and far fewer than the opponent had."""
    if not (played.reply and best.reply and played.reply.square and _mobility_matters(played)):
        return None
    moves = played.reply.own_moves
    count, instead = moves.bit_count(), best.reply.own_moves.bit_count()
    if not 0 < count <= _FEW_MOVES or instead - count < _MOVES or _gain(played, best) < _MOVES:
        return None
    squares = {"reply": played.reply.square, "better": best.first.square}
    return played.explanation(
        Why.FEW_MOVES, Theme.MOBILITY, squares, shown=moves, count=count, instead=instead
    )


def safe_moves_given(played: Variation, best: Variation) -> Explanation | None:
    """Find that the better move leaves the opponent hardly a safe move, and this one several."""
    if not _mobility_matters(played) or not best.first.other_moves:
        return None
    moves, fewer = (safe_moves(line.first.other, line.first.own) for line in (played, best))
    count, instead = moves.bit_count(), fewer.bit_count()
    if instead > _FEW_SAFE_MOVES or count - instead < (2 if instead else 1):
        return None
    squares = {"better": best.first.square}
    return played.explanation(
        Why.GIVES_SAFE_MOVES, Theme.MOBILITY, squares, shown=moves, count=count, instead=instead
    )


def moves_given(played: Variation, best: Variation) -> Explanation | None:
    """Find that the opponent has many more moves than after the better move."""
    moves, fewer = played.first.other_moves, best.first.other_moves
    count, instead = moves.bit_count(), fewer.bit_count()
    if not _mobility_matters(played) or count - instead < _MOVES or _gain(played, best) < _MOVES:
        return None
    if count < instead * _MANY_MORE_MOVES:
        return None
    squares, shown = {"better": best.first.square}, moves & ~fewer
    return played.explanation(
        Why.GIVES_MOVES, Theme.MOBILITY, squares, shown=shown, count=count, instead=instead
    )


def moves_lost_soon(played: Variation, best: Variation) -> Explanation | None:
    """Find that the mover has far fewer moves than in the better line, within three turns."""
    if not _mobility_matters(played):
        return None
    for index in range(1, min(len(played.plies), len(best.plies), NEAR_PLIES - 2), 2):
        ply, better_ply = played.plies[index], best.plies[index]
        count, instead = ply.own_moves.bit_count(), better_ply.own_moves.bit_count()
        is_behind = _lead(better_ply) - _lead(ply) >= _MOVES
        if 0 < count <= _NOT_MANY_MOVES and instead - count > _MOVES and is_behind:
            return played.explanation(
                Why.LOSES_MOBILITY,
                Theme.MOBILITY,
                {"better": best.first.square},
                line=played.actions_before(index + 1),
                count=count,
                instead=instead,
            )
    return None


def too_many_flips(played: Variation, best: Variation) -> Explanation | None:
    """Find a move that flips far more discs than the better one early on, and gives more moves."""
    flipped = played.first.flipped
    count, instead = flipped.bit_count(), best.first.flipped.bit_count()
    if played.start.empties < _EMPTIES_FOR_FEW_DISCS or count - instead < _FLIPS:
        return None
    if played.first.other_moves.bit_count() <= best.first.other_moves.bit_count():
        return None
    squares = {"better": best.first.square}
    return played.explanation(
        Why.TOO_MANY_DISCS, Theme.FEW_DISCS, squares, shown=flipped, count=count, instead=instead
    )


def loud_move(played: Variation, best: Variation) -> Explanation | None:
    """Find a move that flips several frontier discs, where the better one flips at most one."""
    loud, quiet = (frontier(line.first.flipped, line.first.empty) for line in (played, best))
    count, instead = loud.bit_count(), quiet.bit_count()
    if played.start.empties < _EMPTIES_FOR_THE_FRONTIER or instead > 1 or count - instead < 2:
        return None
    squares = {"better": best.first.square}
    return played.explanation(
        Why.LOUD_MOVE, Theme.QUIET_MOVES, squares, shown=loud, count=count, instead=instead
    )


def long_frontier(played: Variation, best: Variation) -> Explanation | None:
    """Find a move that leaves the mover far more frontier discs than the better one."""
    more, fewer = (frontier(line.first.own, line.first.empty) for line in (played, best))
    count, instead = more.bit_count(), fewer.bit_count()
    if played.start.empties < _EMPTIES_FOR_THE_FRONTIER or count - instead < _FRONTIER_DISCS:
        return None
    squares, shown = {"better": best.first.square}, more & ~fewer
    return played.explanation(
        Why.LONG_FRONTIER, Theme.QUIET_MOVES, squares, shown=shown, count=count, instead=instead
    )


def free_move_missed(played: Variation, best: Variation) -> Explanation | None:
    """Find that the better move gives the opponent no new move, and that this one gives some."""
    before = legal_moves(played.start.other, played.start.own)
    opened = played.first.other_moves & ~before
    if not _mobility_matters(played) or best.first.other_moves & ~before:
        return None
    if not played.reply or not played.reply.square & opened:
        return None
    squares = {"reply": played.reply.square, "better": best.first.square}
    return played.explanation(Why.LOSES_TEMPO, Theme.TEMPO, squares)


def quiet_move_left(played: Variation, best: Variation) -> Explanation | None:
    """Find that the opponent answers on the better move's square, and quietly."""
    reply = played.reply
    if not reply or reply.square != best.first.square or not _mobility_matters(played):
        return None
    if any(frontier(ply.flipped, ply.empty).bit_count() > 1 for ply in (reply, best.first)):
        return None
    theme = Theme.TEMPO if reply.square & EDGE_SQUARES else Theme.QUIET_MOVES
    return played.explanation(Why.LEAVES_QUIET_MOVE, theme, {"better": reply.square})


def lone_square_left(played: Variation, best: Variation) -> Explanation | None:
    """Find that the better move fills a lone empty square, and that the opponent now does."""
    better = best.first.square
    if around(better) & played.empty != better or not played.reply:
        return None
    if played.reply.square != better:
        return None
    return played.explanation(Why.LEAVES_LONE_SQUARE, Theme.TEMPO, {"better": better})


def quiet_reply_given(played: Variation, best: Variation) -> Explanation | None:
    """Find a quiet reply that only the played move makes legal."""
    reply = played.reply
    if not reply or not reply.square or not _mobility_matters(played):
        return None
    before = legal_moves(played.start.other, played.start.own)
    if reply.square & (CORNERS | before | best.first.other_moves | best.first.square):
        return None
    if frontier(reply.flipped, reply.empty).bit_count() > 1 or best.opponent_takes(reply.square):
        return None
    squares = {"reply": reply.square, "better": best.first.square}
    return played.explanation(Why.GIVES_QUIET_MOVE, Theme.QUIET_MOVES, squares)


def _mobility_matters(played: Variation) -> bool:
    return played.start.empties >= _EMPTIES_FOR_MOBILITY


def _lead(ply: Ply) -> int:
    return ply.own_moves.bit_count() - ply.other_moves.bit_count()


def _gain(played: Variation, best: Variation) -> int:
    """Return by how much the better move improves the mover's moves less the opponent's.

    Each side's are counted on its next turn, as far as both lines go.
    """
    gain = played.first.other_moves.bit_count() - best.first.other_moves.bit_count()
    if played.reply and best.reply:
        gain += best.reply.own_moves.bit_count() - played.reply.own_moves.bit_count()
    return gain
