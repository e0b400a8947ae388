"""The midgame search: principal variation search (PVS) to a fixed depth, with ProbCut."""

from core.engines.compiler import transposition
from core.engines.compiler.constants import NO_MOVE
from core.engines.compiler.intrinsics import (
    pointer_add,
    popcount,
    prefetch,
    stack_words,
    trailing_zeros,
)
from core.engines.compiler.kernel import Words, inline, kernel
from core.engines.compiler.transposition import INFINITE
from core.engines.reversi.kernels import parallel, probcut
from core.engines.reversi.kernels.evaluation import evaluate
from core.engines.reversi.kernels.moves import count_empties, final_score, legal_moves, play
from core.engines.reversi.kernels.network import leaf_value, refine
from core.engines.reversi.kernels.ordering import (
    CORNERS,
    TOP_PRIORITY,
    count_moves,
    is_among,
    pack_move,
    pick_next_move,
)
from core.engines.reversi.kernels.parallel import is_stopped
from core.engines.reversi.kernels.state import CERTAIN, DISC, Searcher
from core.engines.reversi.kernels.table import bucket_of, hash_key, probe_position

NO_CUTOFF = INFINITE
_NOT_EVALUATED = INFINITE
_BESIDE_CORNERS = 0x42C300000000C342
# These were tuned for the quality of the move in a given time, in middle games from self-play.
_SORT_BY_NETWORK_FROM = 5  # At less depth, the patterns alone order the moves.
_SORT_DEPTH_FROM = 13  # For every three plies beyond this, move ordering searches one ply deeper.
_MOBILITY_WEIGHT = DISC // 2
_PARALLEL_MIN_DEPTH = 5  # The least depth at which threads keep out of each other's way.
#: From this depth, a thread stores ProbCut's cutoffs too, so that the others need not repeat them.
_SHARED_PROBCUT_MIN_DEPTH = 4


@inline
def search(searcher: Searcher, own: int, other: int, alpha: int, beta: int, depth: int) -> int:
    """Return the position's value at this depth. Outside the window it is only a bound.

    A pass uses no depth.
    """
    return _search(searcher, own, other, alpha, beta, depth, _NOT_EVALUATED)


@kernel
def _search(
    searcher: Searcher, own: int, other: int, alpha: int, beta: int, depth: int, static_eval: int
) -> int:
    """Do as `search` does, with the patterns' value if move ordering has found it."""
    legal = legal_moves(own, other)
    if depth == 0:
        return leaf_value(searcher, own, other, legal, alpha, beta)
    searcher.nodes += 1
    if not legal:
        if not legal_moves(other, own):
            return DISC * final_score(own, other)
        return -search(searcher, other, own, -beta, -alpha, depth)
    if depth == 1:
        return _search_last_ply(searcher, own, other, legal, alpha, beta)
    if is_stopped(searcher):
        return 0
    depth = min(depth, count_empties(own, other))
    bucket, key = bucket_of(searcher, own, other), hash_key(own, other)
    tt_entry = transposition.probe(bucket, key)
    if beta == alpha + 1:  # Only a null window is cut short, so the principal variation is whole.
        cutoff = _tt_cutoff(searcher, tt_entry, alpha, beta, depth)
        if cutoff != NO_CUTOFF:
            return cutoff
        if searcher.confidence != CERTAIN:
            if static_eval == _NOT_EVALUATED:
                static_eval = evaluate(searcher, own, other, legal)
            cutoff = try_probcut(searcher, own, other, alpha, beta, depth, static_eval)
            if cutoff != NO_CUTOFF:
                if searcher.busy and depth >= _SHARED_PROBCUT_MIN_DEPTH:
                    _store(searcher, bucket, key, cutoff, alpha, beta, depth, NO_MOVE)
                return cutoff
    tt_move = transposition.move_of(tt_entry)
    best, move = _search_moves(searcher, own, other, legal, alpha, beta, depth, tt_move)
    _store(searcher, bucket, key, best, alpha, beta, depth, move)
    return best


@inline
def _tt_cutoff(searcher: Searcher, tt_entry: int, alpha: int, beta: int, depth: int) -> int:
    """Return the entry's bound if that lies outside the window, and otherwise `NO_CUTOFF`."""
    if transposition.is_deep_enough(tt_entry, depth, searcher.confidence):
        if transposition.lower_bound(tt_entry) >= beta:
            return transposition.lower_bound(tt_entry)
        if transposition.upper_bound(tt_entry) <= alpha:
            return transposition.upper_bound(tt_entry)
    return NO_CUTOFF


@inline
def _store(
    searcher: Searcher,
    bucket: Words,
    key: int,
    score: int,
    alpha: int,
    beta: int,
    depth: int,
    move: int,
) -> None:
    """Put a result in the transposition table, unless the search was stopped before its end."""
    if not is_stopped(searcher):
        result = transposition.make_entry(score, alpha, beta, depth, searcher.confidence, move)
        transposition.store(bucket, key, result, searcher.age)


@inline
def try_probcut(
    searcher: Searcher, own: int, other: int, alpha: int, beta: int, depth: int, static_eval: int
) -> int:
    """Return `beta` or `alpha` if a shallow search says that the deep one will fail there.

    Otherwise return `NO_CUTOFF`.
    """
    empties = count_empties(own, other)
    shallow = probcut.shallow_depth(depth, empties)
    margin = probcut.margin(searcher.confidence, empties, shallow, depth)
    high, low = beta + margin, alpha - margin
    value = refine(searcher, own, other, static_eval, low, high)
    if shallow == 0:
        if value >= high:
            return beta
        return alpha if value <= low else NO_CUTOFF
    # The shallow search is worth its cost only if the evaluation already leans that way.
    slack = margin * 3 // 4
    may_fail_high, may_fail_low = value >= high - slack, value <= low + slack
    if (
        may_fail_high
        and _search(searcher, own, other, high - 1, high, shallow, static_eval) >= high
    ):
        return beta
    if may_fail_low and _search(searcher, own, other, low, low + 1, shallow, static_eval) <= low:
        return alpha
    return NO_CUTOFF


@inline
def _search_last_ply(
    searcher: Searcher, own: int, other: int, legal: int, alpha: int, beta: int
) -> int:
    """Evaluate the moves, corners first and their neighbours last. Sorting would not pay here."""
    best = -INFINITE
    for squares in (CORNERS, ~(CORNERS | _BESIDE_CORNERS), _BESIDE_CORNERS):
        moves = legal & squares
        while moves and best < beta:
            square = trailing_zeros(moves)
            moves &= moves - 1
            next_own, next_other = play(square, own, other)
            replies = legal_moves(next_own, next_other)
            value = leaf_value(searcher, next_own, next_other, replies, -beta, -max(alpha, best))
            best = max(best, -value)
    return best


@inline
def _search_moves(
    searcher: Searcher,
    own: int,
    other: int,
    legal: int,
    alpha: int,
    beta: int,
    depth: int,
    tt_move: int,
) -> tuple[int, int]:
    """Return the best score and its move.

    After the first move, each has only to be shown no better, which a null window does. One that
    turns out better is searched again with the full window.
    """
    moves, evals_at, move_count = stack_words(), stack_words(), popcount(legal)
    is_parallel = searcher.busy != 0 and depth >= _PARALLEL_MIN_DEPTH
    # The table's move comes first, and the rest are scored only if it causes no cutoff.
    moves[0] = pack_move(TOP_PRIORITY, tt_move)
    rest_start, unscored = 0, legal
    if is_among(tt_move, legal):
        rest_start, unscored = 1, legal ^ (1 << tt_move)
        evals_at[tt_move] = _NOT_EVALUATED
    best, best_square, searched = -INFINITE, NO_MOVE, 0
    while searched < move_count and best < beta:
        if searched == rest_start and unscored:
            rest = pointer_add(moves, searched)
            _score_moves(searcher, rest, evals_at, unscored, own, other, alpha, beta, depth)
            unscored = 0  # To score them again would undo a deferral.
        square = pick_next_move(moves, searched, move_count if searched >= rest_start else 1)
        next_own, next_other = play(square, own, other)
        if is_parallel and not parallel.claim(searcher, moves, searched, next_own, next_other):
            continue
        low = max(alpha, best)
        high = low + 1 if searched else beta
        score = -_search(searcher, next_own, next_other, -high, -low, depth - 1, evals_at[square])
        if searched and low < score < beta:
            score = -search(searcher, next_own, next_other, -beta, -low, depth - 1)
        if score > best:
            best, best_square = score, square
        searched += 1
        if is_parallel:
            parallel.release(searcher, next_own, next_other)
            if beta == alpha + 1 and best < beta:
                tt_entry = probe_position(searcher, own, other)
                cutoff = _tt_cutoff(searcher, tt_entry, alpha, beta, depth)
                if cutoff != NO_CUTOFF:  # Another thread has got there first.
                    return cutoff, transposition.move_of(tt_entry)
    return best, best_square


@inline
def _score_moves(
    searcher: Searcher,
    moves: Words,
    evals_at: Words,
    squares: int,
    own: int,
    other: int,
    alpha: int,
    beta: int,
    depth: int,
) -> None:
    """List moves with priority by a shallow search and by few replies.

    The patterns' values of the positions that they lead to are kept by square.
    """
    sort_depth = max(depth - _SORT_DEPTH_FROM, 0) // 3
    for index in range(popcount(squares)):
        square = trailing_zeros(squares)
        squares &= squares - 1
        next_own, next_other = play(square, own, other)
        if depth > 2:
            prefetch(bucket_of(searcher, next_own, next_other))
        replies = legal_moves(next_own, next_other)
        value = evals_at[square] = evaluate(searcher, next_own, next_other, replies)
        if sort_depth:
            value = search(searcher, next_own, next_other, -INFINITE, INFINITE, sort_depth)
        elif depth >= _SORT_BY_NETWORK_FROM:
            value = refine(searcher, next_own, next_other, value, -beta, -alpha)
        moves[index] = pack_move(-value - _MOBILITY_WEIGHT * count_moves(replies), square)
