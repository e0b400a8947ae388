"""The solver, while enough squares are empty for care in ordering to pay.

It answers one question: is the final score, in discs, above `alpha`? Short of `CERTAIN`, ProbCut
may leave out lines that look hopeless.
"""

from core.engines.compiler import transposition
from core.engines.compiler.constants import NO_MOVE
from core.engines.compiler.intrinsics import popcount, prefetch, stack_words, trailing_zeros
from core.engines.compiler.kernel import Words, inline, kernel
from core.engines.reversi.kernels import parallel
from core.engines.reversi.kernels.last_squares import WORST_SCORE
from core.engines.reversi.kernels.midgame import NO_CUT, search, try_probcut
from core.engines.reversi.kernels.moves import final_score, flips, legal_moves
from core.engines.reversi.kernels.near_end import solve_near_end
from core.engines.reversi.kernels.ordering import TOP_PRIORITY, pick_next_move, weighted_mobility
from core.engines.reversi.kernels.stability import stability_bound
from core.engines.reversi.kernels.state import CERTAIN, DISC, Searcher
from core.engines.reversi.kernels.table import bucket_of, is_stopped, key_of

_OPEN = 99  # No score: the question is still open.
# Empty squares, tuned for the time to solve endings of 19 to 23 from self-play.
_NEAR_THE_END = 10
_FORESIGHT_FROM = 16  # Every three beyond this, ordering looks one ply further.
_PROBCUT_FROM = 12
_REPLY = 3 * DISC  # A cut is wanted soon, more than by a wide margin.
_BELOW, _ABOVE = 8, 12  # Discs from `alpha`, beyond which moves need not be told apart.


@kernel
def solve(searcher: Searcher, own: int, other: int, alpha: int) -> int:
    empties = popcount(~(own | other))
    if empties <= _NEAR_THE_END:
        return solve_near_end(searcher, own, other, alpha, empties)
    searcher.nodes += 1
    if is_stopped(searcher):
        return 0
    most = stability_bound(own, other, alpha, empties)
    if most <= alpha:
        return most
    legal = legal_moves(own, other)
    if not legal:
        if not legal_moves(other, own):
            return final_score(own, other)
        return -solve(searcher, other, own, -alpha - 1)
    bucket, key = bucket_of(searcher, own, other), key_of(own, other)
    known = transposition.probe(bucket, key)
    score = _settled_by(searcher, known, alpha, empties)
    if score != _OPEN:
        return score
    low, high = DISC * alpha, DISC * (alpha + 1)
    if searcher.confidence != CERTAIN and empties >= _PROBCUT_FROM:
        cut = try_probcut(searcher, own, other, low, high, empties)
        if cut != NO_CUT:
            return _even_beyond(alpha, cut == high)
    best, move = _best_move(searcher, own, other, legal, alpha, transposition.move_of(known))
    if not is_stopped(searcher):
        confidence = searcher.confidence if empties >= _PROBCUT_FROM else CERTAIN
        tt_entry = transposition.make_entry(DISC * best, low, high, empties, confidence, move)
        transposition.store(bucket, key, tt_entry, searcher.age)
    return best


@inline
def _even_beyond(alpha: int, above: bool) -> int:
    """Every final score is even."""
    return (alpha + 2) & ~1 if above else alpha & ~1


@inline
def _settled_by(searcher: Searcher, known: int, alpha: int, empties: int) -> int:
    if transposition.is_deep_enough(known, empties, searcher.confidence):
        lower = -(-transposition.lower_bound(known) // DISC)
        if lower > alpha:
            return lower
        upper = transposition.upper_bound(known) // DISC
        if upper <= alpha:
            return upper
    return _OPEN


@inline
def _best_move(
    searcher: Searcher, own: int, other: int, legal: int, alpha: int, hint: int
) -> tuple[int, int]:
    moves, length, empties = stack_words(), popcount(legal), popcount(~(own | other))
    hinted = hint != NO_MOVE and legal >> hint & 1 != 0
    shared = searcher.busy != 0
    best, best_square, done = WORST_SCORE, NO_MOVE, 0
    moves[0] = TOP_PRIORITY * 64 + hint
    while done < length and best <= alpha:
        if done == hinted:
            _list_moves(searcher, moves, done, legal ^ (hinted << (hint & 63)), own, other, alpha)
        square = pick_next_move(moves, done, length if done >= hinted else 1)
        flipped = flips(square, own, other)
        theirs, ours = other ^ flipped, own | flipped | 1 << square
        if shared and not parallel.claim(searcher, moves, done, theirs, ours):
            continue
        score = -solve(searcher, theirs, ours, -alpha - 1)
        if score > best:
            best, best_square = score, square
        done += 1
        if shared:
            parallel.release(searcher, theirs, ours)
            known = transposition.probe(bucket_of(searcher, own, other), key_of(own, other))
            score = _settled_by(searcher, known, alpha, empties)
            if score != _OPEN:
                return score, transposition.move_of(known)  # Another thread has got there first.
    return best, best_square


@inline
def _list_moves(
    searcher: Searcher, moves: Words, start: int, legal: int, own: int, other: int, alpha: int
) -> None:
    empties, end = popcount(~(own | other)), start + popcount(legal)
    for at in range(start, end):
        moves[at] = square = trailing_zeros(legal)
        legal &= legal - 1
        flipped = flips(square, own, other)
        prefetch(bucket_of(searcher, other ^ flipped, own | flipped | 1 << square))
    if end - start == 1:
        return
    foresight = max(empties - _FORESIGHT_FROM, 0) // 3
    low, high = DISC * (alpha - _BELOW), DISC * (alpha + _ABOVE)
    for at in range(start, end):
        flipped = flips(moves[at], own, other)
        theirs, ours = other ^ flipped, own | flipped | 1 << moves[at]
        guess = search(searcher, theirs, ours, -high, -low, foresight)
        promise = -guess - _REPLY * weighted_mobility(theirs, ours)
        if empties - 1 > _NEAR_THE_END:
            known = transposition.probe(bucket_of(searcher, theirs, ours), key_of(theirs, ours))
            if _settled_by(searcher, known, -alpha - 1, empties - 1) <= -alpha - 1:
                moves[at] += TOP_PRIORITY * 64  # The table already knows that this move cuts.
                return
        moves[at] += promise * 64
