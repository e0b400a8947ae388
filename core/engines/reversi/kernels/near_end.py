"""The solver, from about ten empty squares down: fastest first, and a small table of its own.

The shared hash table is in main memory, and a look at it would cost more than these searches do.
"""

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
from core.engines.reversi.kernels.moves import final_score, flips, legal_moves
from core.engines.reversi.kernels.ordering import (
    pick_next_move,
    potential_mobility,
    square_value,
    weighted_mobility,
)
from core.engines.reversi.kernels.stability import stability_bound
from core.engines.reversi.kernels.state import NOTE_WORDS, NOTEBOOK_ENTRIES, Searcher
from core.engines.reversi.kernels.table import place_of

_OWN, _OTHER, _LOWER, _UPPER = range(NOTE_WORDS)
# These were tuned for the time to solve endings of 19 to 22 empty squares from self-play.
_BY_PARITY_UP_TO = 5
_REPLY, _ODD_REGION, _OPENING, _SQUARE = 32, 16, 4, 2


@kernel
def solve_near_end(searcher: Searcher, own: int, other: int, alpha: int, empties: int) -> int:
    empty = ~(own | other)
    if empties > _BY_PARITY_UP_TO:
        return _fastest_first(searcher, own, other, alpha, odd_quadrants(empty), empties)
    if empties > 3:
        return solve_by_parity(searcher, own, other, alpha, odd_quadrants(empty), empties)
    if empties == 3:
        return solve_3(searcher, own, other, alpha, odd_quadrants(empty))
    if empties == 2:
        return solve_2(own, other, trailing_zeros(empty), trailing_zeros(empty & (empty - 1)))
    return solve_1(own, trailing_zeros(empty)) if empties else final_score(own, other)


@kernel
def _fastest_first(
    searcher: Searcher, own: int, other: int, alpha: int, odd: int, empties: int
) -> int:
    """The move that leaves the fewest replies is often good, and always quick to search."""
    searcher.nodes += 1
    note = _note_on(searcher, own, other)
    if note[_OWN] == own and note[_OTHER] == other:
        if note[_LOWER] > alpha:
            return note[_LOWER]
        if note[_UPPER] <= alpha:
            return note[_UPPER]
    most = stability_bound(own, other, alpha, empties)
    if most <= alpha:
        return most
    legal = legal_moves(own, other)
    if not legal:
        if not legal_moves(other, own):
            return final_score(own, other)
        return -_fastest_first(searcher, other, own, -alpha - 1, odd, empties)
    moves, turns = stack_words(), stack_words()
    length = _list_moves(moves, turns, legal, own, other, odd)
    best, done = WORST_SCORE, 0
    while done < length and best <= alpha:
        square = pick_next_move(moves, done, length)
        theirs, ours = other ^ turns[square], own | turns[square] | 1 << square
        then_odd = odd ^ quadrant_of(square)
        if empties - 1 > _BY_PARITY_UP_TO:
            score = -_fastest_first(searcher, theirs, ours, -alpha - 1, then_odd, empties - 1)
        else:
            score = -solve_by_parity(searcher, theirs, ours, -alpha - 1, then_odd, empties - 1)
        best, done = max(best, score), done + 1
    note[_OWN], note[_OTHER] = own, other
    note[_LOWER], note[_UPPER] = (best, 64) if best > alpha else (-64, best)
    return best


@inline
def _note_on(searcher: Searcher, own: int, other: int) -> Words:
    return words_at(
        searcher.notebook + (place_of(own, other) & (NOTEBOOK_ENTRIES - 1)) * NOTE_WORDS * 8
    )


@inline
def _list_moves(moves: Words, turns: Words, legal: int, own: int, other: int, odd: int) -> int:
    length = 0
    while legal:
        square = trailing_zeros(legal)
        legal &= legal - 1
        turns[square] = flipped = flips(square, own, other)
        theirs, ours = other ^ flipped, own | flipped | 1 << square
        promise = _SQUARE * square_value(square) + _ODD_REGION * (odd >> square & 1)
        promise -= _REPLY * weighted_mobility(theirs, ours) + _OPENING * potential_mobility(
            theirs, ours
        )
        moves[length] = promise * 64 + square
        length += 1
    return length
