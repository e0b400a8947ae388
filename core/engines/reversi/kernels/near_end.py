"""The solver from ten to twelve empty squares down: fastest first, with its own small table."""

from core.engines.compiler.intrinsics import popcount, stack_words, trailing_zeros
from core.engines.compiler.kernel import Words, inline, kernel
from core.engines.reversi.kernels import local_table
from core.engines.reversi.kernels.last_square import solve_1
from core.engines.reversi.kernels.last_squares import (
    LAST_SQUARES,
    WORST_SCORE,
    next_by_parity,
    odd_quadrants,
    quadrant_of,
    solve_last_squares,
)
from core.engines.reversi.kernels.moves import (
    apply_flips,
    count_empties,
    final_score,
    flips,
    legal_moves,
    play,
)
from core.engines.reversi.kernels.ordering import (
    count_moves,
    pack_move,
    square_of,
    square_value,
)
from core.engines.reversi.kernels.stability import (
    discs_needed,
    open_lines,
    stable_discs,
    unexposed_discs,
)
from core.engines.reversi.kernels.state import Searcher

# These were tuned for the time to solve endings from self-play.
_MOBILITY_WEIGHT, _PARITY_WEIGHT, _STABILITY_WEIGHT, _SQUARE_WEIGHT = 16, 8, 2, 1
#: A side with no more moves than this is mostly the loser, who has to try them all anyway.
_MAX_UNSORTED_MOVES = 2
_NONE_LEFT = -1 << 30  # Below every packed move.


@kernel
def solve_near_end(searcher: Searcher, own: int, other: int, alpha: int, empties: int) -> int:
    """Hand the position to the solver that is quickest for its number of empty squares."""
    empty = ~(own | other)
    odd = odd_quadrants(empty)
    if empties > LAST_SQUARES:
        return _solve_fastest_first(searcher, own, other, alpha, odd, legal_moves(own, other))
    if empties > 1:
        return solve_last_squares(searcher, own, other, alpha, odd, empties)
    return solve_1(own, alpha, trailing_zeros(empty)) if empties else final_score(own, other)


@kernel
def _solve_fastest_first(
    searcher: Searcher, own: int, other: int, alpha: int, odd: int, legal: int
) -> int:
    """Solve more than `LAST_SQUARES` empty squares. The caller has found the legal moves."""
    searcher.nodes += 1
    if not legal:
        replies = legal_moves(other, own)
        if not replies:
            return final_score(own, other)
        return -_solve_fastest_first(searcher, other, own, -alpha - 1, odd, replies)
    entry = local_table.entry_for(searcher, own, other)
    if local_table.holds(entry, own, other):
        if local_table.lower_bound(entry) > alpha:
            return local_table.lower_bound(entry)
        if local_table.upper_bound(entry) <= alpha:
            return local_table.upper_bound(entry)
    if popcount(legal) <= _MAX_UNSORTED_MOVES:
        best = _solve_unsorted(searcher, own, other, alpha, odd, legal)
    else:
        best = _solve_sorted(searcher, own, other, alpha, odd, legal)
    local_table.overwrite(entry, own, other, alpha, best)
    return best


@inline
def _solve_unsorted(
    searcher: Searcher, own: int, other: int, alpha: int, odd: int, legal: int
) -> int:
    best = WORST_SCORE
    while legal and best <= alpha:
        square = next_by_parity(legal, odd)
        legal ^= 1 << square
        next_own, next_other = play(square, own, other)
        next_odd, replies = odd ^ quadrant_of(square), legal_moves(next_own, next_other)
        best = max(best, _score_after(searcher, next_own, next_other, alpha, next_odd, replies))
    return best


@inline
def _solve_sorted(
    searcher: Searcher, own: int, other: int, alpha: int, odd: int, legal: int
) -> int:
    """Try first the move that leaves the fewest replies: often good, and always quick to search."""
    moves, flips_at, replies_at = stack_words(), stack_words(), stack_words()
    secured = _list_moves(moves, flips_at, own, other, alpha, odd, legal)
    if secured != WORST_SCORE:
        return secured
    best, move, move_count = WORST_SCORE, _NONE_LEFT, popcount(legal)
    for index in range(move_count):
        square = square_of(moves[index])
        next_own, next_other = apply_flips(square, flips_at[square], own, other)
        replies_at[square] = legal_moves(next_own, next_other)
        moves[index] -= pack_move(_MOBILITY_WEIGHT * count_moves(replies_at[square]), 0)
        move = max(move, moves[index])
    while move != _NONE_LEFT:
        square = square_of(move)
        next_own, next_other = apply_flips(square, flips_at[square], own, other)
        next_odd, replies = odd ^ quadrant_of(square), replies_at[square]
        best = max(best, _score_after(searcher, next_own, next_other, alpha, next_odd, replies))
        if best > alpha:
            break
        move = _next_best(moves, move_count, move)
    return best


@inline
def _list_moves(
    moves: Words, flips_at: Words, own: int, other: int, alpha: int, odd: int, legal: int
) -> int:
    """List the moves with their priorities but for mobility, and keep their flips by square.

    If one leaves enough stable discs for a score above `alpha`, stop and return that score.
    Otherwise return `WORST_SCORE`.
    """
    needed = discs_needed(alpha)
    may_secure = popcount(own) >= needed
    for index in range(popcount(legal)):
        square = trailing_zeros(legal)
        legal &= legal - 1
        flips_at[square] = flips(square, own, other)
        priority = _SQUARE_WEIGHT * square_value(square) + _PARITY_WEIGHT * ((odd >> square) & 1)
        if may_secure:
            _, discs = apply_flips(square, flips_at[square], own, other)
            lines = open_lines(~(own | other) ^ (1 << square))
            unexposed = unexposed_discs(discs, lines)
            if popcount(unexposed) >= needed:
                stable = popcount(stable_discs(unexposed, lines))
                if stable >= needed:
                    return 2 * stable - 64
            priority += _STABILITY_WEIGHT * popcount(unexposed)
        moves[index] = pack_move(priority, square)
    return WORST_SCORE


@inline
def _next_best(moves: Words, move_count: int, last: int) -> int:
    """Return the best of the moves that sort after `last`, or `_NONE_LEFT`."""
    best = _NONE_LEFT
    for index in range(move_count):
        best = max(best, moves[index] if moves[index] < last else best)
    return best


@inline
def _score_after(
    searcher: Searcher, own: int, other: int, alpha: int, odd: int, replies: int
) -> int:
    """Solve the position after a move. `alpha` and the result are those of the side that moved."""
    if count_empties(own, other) > LAST_SQUARES:
        return -_solve_fastest_first(searcher, own, other, -alpha - 1, odd, replies)
    return -solve_last_squares(searcher, own, other, -alpha - 1, odd, LAST_SQUARES)
