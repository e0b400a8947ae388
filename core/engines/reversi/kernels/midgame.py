"""Principal variation search to a fixed depth, with the evaluation at its leaves."""

from core.engines.compiler import transposition
from core.engines.compiler.constants import NO_MOVE
from core.engines.compiler.intrinsics import popcount, prefetch, stack_words, trailing_zeros
from core.engines.compiler.kernel import Words, inline, kernel
from core.engines.compiler.transposition import INFINITE
from core.engines.reversi.kernels import parallel, probcut
from core.engines.reversi.kernels.evaluation import evaluate
from core.engines.reversi.kernels.moves import final_score, flips, legal_moves
from core.engines.reversi.kernels.ordering import (
    CORNERS,
    TOP_PRIORITY,
    pick_next_move,
    weighted_mobility,
)
from core.engines.reversi.kernels.state import CERTAIN, DISC, Searcher
from core.engines.reversi.kernels.table import bucket_of, is_stopped, key_of

NO_CUT = INFINITE
_BESIDE_CORNERS = 0x42C300000000C342
# These were tuned for the nodes to reach depth 13 in middle games from self-play.
_FORESIGHT_FROM = 9  # Every three plies beyond this, ordering looks one further.
_REPLY = DISC // 2
_SHARED_FROM = 4  # The least depth at which threads keep out of each other's way.


@kernel
def search(searcher: Searcher, own: int, other: int, alpha: int, beta: int, depth: int) -> int:
    """A score outside the window is only a bound. A pass uses no depth."""
    if depth == 0:
        return evaluate(searcher, own, other)
    searcher.nodes += 1
    legal = legal_moves(own, other)
    if not legal:
        if not legal_moves(other, own):
            return DISC * final_score(own, other)
        return -search(searcher, other, own, -beta, -alpha, depth)
    if depth == 1:
        return _one_ply(searcher, own, other, legal, beta)
    if is_stopped(searcher):
        return 0
    depth = min(depth, popcount(~(own | other)))
    bucket, key = bucket_of(searcher, own, other), key_of(own, other)
    known = transposition.probe(bucket, key)
    if beta == alpha + 1:
        if transposition.is_deep_enough(known, depth, searcher.confidence):
            if transposition.lower_bound(known) >= beta:
                return transposition.lower_bound(known)
            if transposition.upper_bound(known) <= alpha:
                return transposition.upper_bound(known)
        if searcher.confidence != CERTAIN:
            cut = try_probcut(searcher, own, other, alpha, beta, depth)
            if cut != NO_CUT:
                return cut
    best, move = _best_move(
        searcher, own, other, legal, alpha, beta, depth, transposition.move_of(known)
    )
    if not is_stopped(searcher):
        tt_entry = transposition.make_entry(best, alpha, beta, depth, searcher.confidence, move)
        transposition.store(bucket, key, tt_entry, searcher.age)
    return best


@kernel
def try_probcut(searcher: Searcher, own: int, other: int, alpha: int, beta: int, depth: int) -> int:
    """`beta` or `alpha` if the search to `depth` is all but sure to fail there, or `NO_CUT`."""
    empties = popcount(~(own | other))
    shallow = probcut.shallow_depth(depth, empties)
    margin = probcut.margin(searcher.confidence, empties, shallow, depth)
    glance = evaluate(searcher, own, other)
    # The shallow search is worth its cost only if the evaluation already leans that way.
    leeway = margin * 3 // 4 if shallow else 0
    high, low = beta + margin, alpha - margin
    if glance >= high - leeway and search(searcher, own, other, high - 1, high, shallow) >= high:
        return beta
    if glance <= low + leeway and search(searcher, own, other, low, low + 1, shallow) <= low:
        return alpha
    return NO_CUT


@inline
def _one_ply(searcher: Searcher, own: int, other: int, legal: int, beta: int) -> int:
    best = -INFINITE
    for kind in (CORNERS, ~(CORNERS | _BESIDE_CORNERS), _BESIDE_CORNERS):
        moves = legal & kind
        while moves and best < beta:
            square = trailing_zeros(moves)
            moves &= moves - 1
            flipped = flips(square, own, other)
            best = max(best, -evaluate(searcher, other ^ flipped, own | flipped | 1 << square))
    return best


@inline
def _best_move(
    searcher: Searcher,
    own: int,
    other: int,
    legal: int,
    alpha: int,
    beta: int,
    depth: int,
    hint: int,
) -> tuple[int, int]:
    """After the first move, each has only to be shown no better, which a null window does."""
    moves, length = stack_words(), popcount(legal)
    hinted = hint != NO_MOVE and legal >> hint & 1 != 0
    shared = searcher.busy != 0 and depth >= _SHARED_FROM
    best, best_square, done = -INFINITE, NO_MOVE, 0
    moves[0] = TOP_PRIORITY * 64 + hint
    while done < length and best < beta:
        if done == hinted:  # The others are ordered only once the hint has failed to cut.
            _list_moves(searcher, moves, done, legal ^ (hinted << (hint & 63)), own, other, depth)
        square = pick_next_move(moves, done, length if done >= hinted else 1)
        flipped = flips(square, own, other)
        theirs, ours = other ^ flipped, own | flipped | 1 << square
        if shared and not parallel.claim(searcher, moves, done, theirs, ours):
            continue
        floor = max(alpha, best)
        score = -search(searcher, theirs, ours, -floor - 1 if done else -beta, -floor, depth - 1)
        if done and floor < score < beta:
            score = -search(searcher, theirs, ours, -beta, -floor, depth - 1)
        if shared:
            parallel.release(searcher, theirs, ours)
        if score > best:
            best, best_square = score, square
        done += 1
    return best, best_square


@inline
def _list_moves(
    searcher: Searcher, moves: Words, at: int, legal: int, own: int, other: int, depth: int
) -> None:
    foresight = max(depth - _FORESIGHT_FROM, 0) // 3
    while legal:
        square = trailing_zeros(legal)
        legal &= legal - 1
        flipped = flips(square, own, other)
        theirs, ours = other ^ flipped, own | flipped | 1 << square
        if depth > 2:
            prefetch(bucket_of(searcher, theirs, ours))
        promise = -_REPLY * weighted_mobility(theirs, ours)
        promise -= search(searcher, theirs, ours, -INFINITE, INFINITE, foresight)
        moves[at] = promise * 64 + square
        at += 1
