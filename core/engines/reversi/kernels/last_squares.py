"""The solver for the last few empty squares, where most nodes are, and where no bookkeeping pays.

Moves are ordered by parity: who moves first in a region with an odd number of empty squares tends
to move last there too. The regions are the board's quadrants, and `odd` is those that are odd.
"""

import numpy as np

from core.engines.compiler.intrinsics import popcount, select, trailing_zeros
from core.engines.compiler.kernel import inline, kernel
from core.engines.compiler.tables import constant_table
from core.engines.reversi.kernels.last_square import solve_1
from core.engines.reversi.kernels.moves import apply_flips, final_score, flips, legal_moves, play
from core.engines.reversi.kernels.ordering import CORNERS
from core.engines.reversi.kernels.stability import stability_bound
from core.engines.reversi.kernels.state import Searcher

WORST_SCORE = -65  # Below every score.
_A1_QUADRANT = 0x0F0F0F0F
_QUADRANT_BITS = 32 | 4  # Of a square's number: in the lower half, and in the right half.
quadrant_of = constant_table(
    "quadrants",
    np.array([_A1_QUADRANT << (square & _QUADRANT_BITS) for square in range(64)], np.uint64),
    int,
)


@inline
def odd_quadrants(empty: int) -> int:
    """Return all squares of the quadrants that have an odd number of empty ones."""
    odd = 0
    for corner in (0, 7, 56, 63):
        quadrant = quadrant_of(corner)
        odd |= quadrant if popcount(empty & quadrant) & 1 else 0
    return odd


@inline
def solve_2(own: int, other: int, a: int, b: int) -> int:
    """Return the exact score with only the squares `a` and `b` empty."""
    best = _best_of_2(own, other, a, b)
    return best if best != WORST_SCORE else _solve_2_after_pass(own, other, a, b)


@kernel
def _solve_2_after_pass(own: int, other: int, a: int, b: int) -> int:
    best = _best_of_2(other, own, a, b)
    return -best if best != WORST_SCORE else final_score(own, other)


@inline
def _best_of_2(own: int, other: int, a: int, b: int) -> int:
    """Return the better move's score, or `WORST_SCORE` if neither square is a move."""
    # Both are worked out even if illegal, since a mispredicted branch would cost more.
    flips_a, flips_b = flips(a, own, other), flips(b, own, other)
    score_a, score_b = -solve_1(other ^ flips_a, b), -solve_1(other ^ flips_b, a)
    return max(
        select(flips_a != 0, score_a, WORST_SCORE), select(flips_b != 0, score_b, WORST_SCORE)
    )


@kernel
def solve_3(searcher: Searcher, own: int, other: int, alpha: int, odd: int) -> int:
    """Solve three empty squares by trying each, which is quicker than generating the moves."""
    searcher.nodes += 1
    empty = ~(own | other)
    a = trailing_zeros(empty & odd)
    b = trailing_zeros(empty ^ (1 << a))
    c = trailing_zeros(empty ^ (1 << a) ^ (1 << b))
    best = WORST_SCORE
    for square, second, third in ((a, b, c), (b, a, c), (c, a, b)):
        flipped = flips(square, own, other)
        if flipped:
            searcher.nodes += 1
            next_own, next_other = apply_flips(square, flipped, own, other)
            best = max(best, -solve_2(next_own, next_other, second, third))
            if best > alpha:
                return best
    if best != WORST_SCORE:
        return best
    if not legal_moves(other, own):
        return final_score(own, other)
    return -solve_3(searcher, other, own, -alpha - 1, odd)


@kernel
def solve_by_parity(
    searcher: Searcher, own: int, other: int, alpha: int, odd: int, empties: int
) -> int:
    """Solve four or more empty squares, with no list of moves and no table."""
    searcher.nodes += 1
    upper = stability_bound(own, other, alpha, empties)
    if upper <= alpha:
        return upper
    best, moves = WORST_SCORE, legal_moves(own, other)
    if not moves:
        if not legal_moves(other, own):
            return final_score(own, other)
        return -solve_by_parity(searcher, other, own, -alpha - 1, odd, empties)
    while moves and best <= alpha:
        square = _next_by_parity(moves, odd)
        moves ^= 1 << square
        next_own, next_other = play(square, own, other)
        next_odd = odd ^ quadrant_of(square)
        if empties == 4:
            score = -solve_3(searcher, next_own, next_other, -alpha - 1, next_odd)
        else:
            score = -solve_by_parity(
                searcher, next_own, next_other, -alpha - 1, next_odd, empties - 1
            )
        best = max(best, score)
    return best


@inline
def _next_by_parity(moves: int, odd: int) -> int:
    """Return one of the moves: in an odd quadrant if possible, and of those a corner."""
    moves = select((moves & odd) != 0, moves & odd, moves)
    return trailing_zeros(select((moves & CORNERS) != 0, moves & CORNERS, moves))
