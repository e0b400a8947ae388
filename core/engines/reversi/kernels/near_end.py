"""The solver from about ten empty squares down: fastest first, with a small table of its own.

The shared transposition table is in main memory, and a probe would cost more than these searches.
"""

from core.engines.compiler.constants import WORD_BYTES
from core.engines.compiler.intrinsics import stack_words, trailing_zeros, words_at
from core.engines.compiler.kernel import Words, inline, kernel
from core.engines.reversi.kernels.last_square import solve_1
from core.engines.reversi.kernels.last_squares import (
    WORST_SCORE,
    odd_quadrants,
    quadrant_of,
    solve_2,
    solve_3,
    solve_by_parity,
)
from core.engines.reversi.kernels.moves import apply_flips, final_score, flips, legal_moves
from core.engines.reversi.kernels.ordering import (
    pack_move,
    pick_next_move,
    potential_mobility,
    square_value,
    weighted_mobility,
)
from core.engines.reversi.kernels.stability import stability_bound
from core.engines.reversi.kernels.state import LOCAL_ENTRY_WORDS, LOCAL_TABLE_ENTRIES, Searcher
from core.engines.reversi.kernels.table import hash_index

#: The words of an entry in the local table: the position itself, and the bounds on its score.
_OWN, _OTHER, _LOWER, _UPPER = range(LOCAL_ENTRY_WORDS)
# These were tuned for the time to solve endings of 19 to 22 empty squares from self-play.
_PARITY_MAX_EMPTIES = 5
_MOBILITY_WEIGHT, _PARITY_WEIGHT, _POTENTIAL_MOBILITY_WEIGHT, _SQUARE_WEIGHT = 32, 16, 4, 2


@kernel
def solve_near_end(searcher: Searcher, own: int, other: int, alpha: int, empties: int) -> int:
    """Hand the position to the solver that is quickest for its number of empty squares."""
    empty = ~(own | other)
    if empties > _PARITY_MAX_EMPTIES:
        return _solve_fastest_first(searcher, own, other, alpha, odd_quadrants(empty), empties)
    if empties > 3:
        return solve_by_parity(searcher, own, other, alpha, odd_quadrants(empty), empties)
    if empties == 3:
        return solve_3(searcher, own, other, alpha, odd_quadrants(empty))
    if empties == 2:
        return solve_2(own, other, trailing_zeros(empty), trailing_zeros(empty & (empty - 1)))
    return solve_1(own, trailing_zeros(empty)) if empties else final_score(own, other)


@kernel
def _solve_fastest_first(
    searcher: Searcher, own: int, other: int, alpha: int, odd: int, empties: int
) -> int:
    """Try first the move that leaves the fewest replies: often good, and always quick to search."""
    searcher.nodes += 1
    entry = _local_entry(searcher, own, other)
    if entry[_OWN] == own and entry[_OTHER] == other:
        if entry[_LOWER] > alpha:
            return entry[_LOWER]
        if entry[_UPPER] <= alpha:
            return entry[_UPPER]
    upper = stability_bound(own, other, alpha, empties)
    if upper <= alpha:
        return upper
    legal = legal_moves(own, other)
    if not legal:
        if not legal_moves(other, own):
            return final_score(own, other)
        return -_solve_fastest_first(searcher, other, own, -alpha - 1, odd, empties)
    moves, flips_at = stack_words(), stack_words()
    move_count = _score_moves(moves, flips_at, legal, own, other, odd)
    best, searched = WORST_SCORE, 0
    while searched < move_count and best <= alpha:
        square = pick_next_move(moves, searched, move_count)
        next_own, next_other = apply_flips(square, flips_at[square], own, other)
        next_odd, next_empties = odd ^ quadrant_of(square), empties - 1
        if next_empties > _PARITY_MAX_EMPTIES:
            score = -_solve_fastest_first(
                searcher, next_own, next_other, -alpha - 1, next_odd, next_empties
            )
        else:
            score = -solve_by_parity(
                searcher, next_own, next_other, -alpha - 1, next_odd, next_empties
            )
        best = max(best, score)
        searched += 1
    entry[_OWN], entry[_OTHER] = own, other
    entry[_LOWER] = best if best > alpha else -64
    entry[_UPPER] = 64 if best > alpha else best
    return best


@inline
def _local_entry(searcher: Searcher, own: int, other: int) -> Words:
    index = hash_index(own, other) & (LOCAL_TABLE_ENTRIES - 1)
    return words_at(searcher.local_table + index * LOCAL_ENTRY_WORDS * WORD_BYTES)


@inline
def _score_moves(moves: Words, flips_at: Words, legal: int, own: int, other: int, odd: int) -> int:
    """List the moves with their priorities, keep their flips by square, and return their number."""
    move_count = 0
    while legal:
        square = trailing_zeros(legal)
        legal &= legal - 1
        flips_at[square] = flipped = flips(square, own, other)
        next_own, next_other = apply_flips(square, flipped, own, other)
        merit = _SQUARE_WEIGHT * square_value(square) + _PARITY_WEIGHT * ((odd >> square) & 1)
        replies = _MOBILITY_WEIGHT * weighted_mobility(next_own, next_other)
        replies += _POTENTIAL_MOBILITY_WEIGHT * potential_mobility(next_own, next_other)
        moves[move_count] = pack_move(merit - replies, square)
        move_count += 1
    return move_count
