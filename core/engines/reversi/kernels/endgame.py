"""The endgame solver, while enough squares are empty for careful move ordering to pay.

The whole solver uses null windows. It answers one question: is the final score, in discs, above
`alpha`? A result above it is a lower bound, and any other is an upper bound. At a confidence short
of `CERTAIN`, ProbCut may leave out lines that look hopeless.
"""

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
from core.engines.reversi.kernels import parallel
from core.engines.reversi.kernels.evaluation import evaluate
from core.engines.reversi.kernels.last_squares import WORST_SCORE
from core.engines.reversi.kernels.midgame import NO_CUTOFF, try_probcut
from core.engines.reversi.kernels.moves import count_empties, final_score, legal_moves, play
from core.engines.reversi.kernels.near_end import solve_near_end
from core.engines.reversi.kernels.ordering import (
    TOP_PRIORITY,
    is_among,
    pack_move,
    pick_next_move,
    weighted_mobility,
)
from core.engines.reversi.kernels.parallel import is_stopped
from core.engines.reversi.kernels.proof_cost import proof_priority
from core.engines.reversi.kernels.stability import stability_bound
from core.engines.reversi.kernels.state import CERTAIN, DISC, Searcher
from core.engines.reversi.kernels.table import bucket_of, hash_key, probe_position

_UNKNOWN = 99  # Above every score, so it never passes for an upper bound.
# Numbers of empty squares, tuned for the time to solve endings of 19 to 23 from self-play.
_NEAR_END_EMPTIES = 10
_PROBCUT_MIN_EMPTIES = 12
#: Up to so many empty squares, `solve_near_end` also gets the positions whose evaluation is more
#: than so many discs from `alpha`. There careful ordering gains little.
_ONE_SIDED_EMPTIES, _ONE_SIDED_MARGIN = 12, 20
#: From each of these numbers of empty squares on, move ordering searches one ply deeper.
_SORT_DEEPER_FROM = (15, 17, 20, 24)
#: A side that is more discs than this below `alpha` has to try all its moves, in whatever order.
_HOPELESS_MARGIN = 12
#: Move ordering need not tell moves apart that are further than this below the best.
_SORT_WINDOW = 3 * DISC


@kernel
def solve(searcher: Searcher, own: int, other: int, alpha: int) -> int:
    """Return a bound on the final score that says whether it is above `alpha`."""
    empties = count_empties(own, other)
    if empties <= _NEAR_END_EMPTIES:
        return solve_near_end(searcher, own, other, alpha, empties)
    searcher.nodes += 1
    if is_stopped(searcher):
        return 0
    upper = stability_bound(own, other, alpha)
    if upper <= alpha:
        return upper
    legal = legal_moves(own, other)
    if not legal:
        if not legal_moves(other, own):
            return final_score(own, other)
        return -solve(searcher, other, own, -alpha - 1)
    bucket, key = bucket_of(searcher, own, other), hash_key(own, other)
    tt_entry = transposition.probe(bucket, key)
    score = _tt_cutoff(searcher, tt_entry, alpha, empties)
    if score != _UNKNOWN:
        return score
    low, high = DISC * alpha, DISC * (alpha + 1)  # The window, in the midgame's units.
    static_eval = evaluate(searcher, own, other, legal)
    if searcher.confidence != CERTAIN and empties >= _PROBCUT_MIN_EMPTIES:
        cutoff = try_probcut(searcher, own, other, low, high, empties, static_eval)
        if cutoff != NO_CUTOFF:
            return _round_down_to_even(alpha + 2 if cutoff == high else alpha)
    lead = static_eval // DISC - alpha
    if empties <= _ONE_SIDED_EMPTIES and abs(lead) > _ONE_SIDED_MARGIN:
        best, move = solve_near_end(searcher, own, other, alpha, empties), NO_MOVE
    else:
        tt_move = _solved_move(tt_entry, empties)
        best, move = _solve_moves(searcher, own, other, legal, alpha, lead, tt_move)
    if not is_stopped(searcher):
        confidence = searcher.confidence if empties >= _PROBCUT_MIN_EMPTIES else CERTAIN
        result = transposition.make_entry(DISC * best, low, high, empties, confidence, move)
        transposition.store(bucket, key, result, searcher.age)
    return best


@inline
def _round_down_to_even(score: int) -> int:
    """Return the nearest possible score at or below this one. Every final score is even."""
    return score & ~1


@inline
def _solved_move(tt_entry: int, empties: int) -> int:
    """Return the entry's move if the solver chose it. The midgame's is often slow to prove."""
    if transposition.depth_of(tt_entry) < empties:
        return NO_MOVE
    return transposition.move_of(tt_entry)


@inline
def _tt_cutoff(searcher: Searcher, tt_entry: int, alpha: int, empties: int) -> int:
    """Return the entry's bound in discs if that answers the question, and otherwise `_UNKNOWN`."""
    if transposition.is_deep_enough(tt_entry, empties, searcher.confidence):
        lower = -(-transposition.lower_bound(tt_entry) // DISC)  # Rounded up.
        if lower > alpha:
            return lower
        upper = transposition.upper_bound(tt_entry) // DISC
        if upper <= alpha:
            return upper
    return _UNKNOWN


@inline
def _solve_moves(
    searcher: Searcher, own: int, other: int, legal: int, alpha: int, lead: int, tt_move: int
) -> tuple[int, int]:
    """Return the best score and its move, as soon as one is above `alpha`.

    `lead` is by how many discs the position's evaluation exceeds `alpha`.
    """
    moves, move_count, empties = stack_words(), popcount(legal), count_empties(own, other)
    is_parallel = searcher.busy != 0
    # The table's move comes first, and the rest are scored only if it causes no cutoff.
    moves[0] = pack_move(TOP_PRIORITY, tt_move)
    rest_start, unscored = 0, legal
    if is_among(tt_move, legal):
        rest_start, unscored = 1, legal ^ (1 << tt_move)
    best, best_square, searched = WORST_SCORE, NO_MOVE, 0
    while searched < move_count and best <= alpha:
        if searched == rest_start and unscored:
            _score_moves(searcher, pointer_add(moves, searched), unscored, own, other, alpha, lead)
            unscored = 0  # To score them again would undo a deferral.
        square = pick_next_move(moves, searched, move_count if searched >= rest_start else 1)
        next_own, next_other = play(square, own, other)
        if is_parallel and not parallel.claim(searcher, moves, searched, next_own, next_other):
            continue
        score = -solve(searcher, next_own, next_other, -alpha - 1)
        if score > best:
            best, best_square = score, square
        searched += 1
        if is_parallel:
            parallel.release(searcher, next_own, next_other)
            tt_entry = probe_position(searcher, own, other)
            score = _tt_cutoff(searcher, tt_entry, alpha, empties)
            if score != _UNKNOWN:  # Another thread has got there first.
                return score, transposition.move_of(tt_entry)
    return best, best_square


@inline
def _score_moves(
    searcher: Searcher, moves: Words, squares: int, own: int, other: int, alpha: int, lead: int
) -> None:
    """List the moves on these squares, with the highest priority for the quickest cutoff."""
    empties, move_count = count_empties(own, other), popcount(squares)
    for index in range(move_count):
        square = trailing_zeros(squares)
        squares &= squares - 1
        moves[index] = square  # Which is the packed move with a priority of zero.
        next_own, next_other = play(square, own, other)
        if empties - 1 > _NEAR_END_EMPTIES:
            prefetch(bucket_of(searcher, next_own, next_other))
    if move_count == 1:
        return
    if empties - 1 > _NEAR_END_EMPTIES:
        for index in range(move_count):
            # An enhanced transposition cutoff: the table may already know that this move is enough.
            next_own, next_other = play(moves[index], own, other)
            tt_entry = probe_position(searcher, next_own, next_other)
            if _tt_cutoff(searcher, tt_entry, -alpha - 1, empties - 1) <= -alpha - 1:
                moves[index] = pack_move(TOP_PRIORITY, moves[index])
                return
    depth, floor = _sort_depth(searcher, empties), -transposition.INFINITE
    for index in range(move_count):
        next_own, next_other = play(moves[index], own, other)
        if lead < -_HOPELESS_MARGIN or is_stopped(searcher):
            priority = -weighted_mobility(next_own, next_other)
        else:
            priority = proof_priority(searcher, next_own, next_other, alpha, floor, depth)
            floor = max(floor, priority - _SORT_WINDOW)
        moves[index] = pack_move(priority, moves[index])


@inline
def _sort_depth(searcher: Searcher, empties: int) -> int:
    """Return the depth for move ordering. Each step less of confidence counts as a square less."""
    depth = 0
    for threshold in _SORT_DEEPER_FROM:
        depth += empties - (CERTAIN - searcher.confidence) >= threshold
    return depth
