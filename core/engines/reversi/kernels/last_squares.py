"""The last few empty squares, where most nodes are, and where no bookkeeping pays.

Like the whole solver, these answer one question: is the score above `alpha`? A result above it is
a lower bound, and any other is an upper bound.
"""

import numpy as np

from core.engines.compiler.intrinsics import popcount, select, trailing_zeros
from core.engines.compiler.kernel import inline, kernel
from core.engines.compiler.vectors import constant_table
from core.engines.reversi.kernels.last_square import solve_1
from core.engines.reversi.kernels.moves import final_score, flips, legal_moves
from core.engines.reversi.kernels.ordering import CORNERS
from core.engines.reversi.kernels.stability import stability_bound
from core.engines.reversi.kernels.state import Searcher

WORST_SCORE = -65
_QUADRANT = 0x0F0F0F0F
quadrant_of = constant_table(
    "quadrants", np.array([_QUADRANT << (it & 36) for it in range(64)], np.uint64), int
)


@inline
def odd_quadrants(empty: int) -> int:
    """Who moves first in a region with an odd number of empty squares tends to move last too."""
    odd = 0
    for corner in (0, 7, 56, 63):
        odd |= quadrant_of(corner) * (popcount(empty & quadrant_of(corner)) & 1)
    return odd


@inline
def _first_of_two(own: int, other: int, a: int, b: int) -> int:
    """`WORST_SCORE` if neither square is a move. Both are tried, since a jump would cost more."""
    at_a, at_b = flips(a, own, other), flips(b, own, other)
    by_a, by_b = -solve_1(other ^ at_a, b), -solve_1(other ^ at_b, a)
    return max(select(at_a != 0, by_a, WORST_SCORE), select(at_b != 0, by_b, WORST_SCORE))


@inline
def solve_2(own: int, other: int, a: int, b: int) -> int:
    best = _first_of_two(own, other, a, b)
    return best if best != WORST_SCORE else _passed_with_two(own, other, a, b)


@kernel
def _passed_with_two(own: int, other: int, a: int, b: int) -> int:
    best = _first_of_two(other, own, a, b)
    return -best if best != WORST_SCORE else final_score(own, other)


@inline
def _next_by_parity(moves: int, odd: int) -> int:
    moves = select(moves & odd != 0, moves & odd, moves)
    return trailing_zeros(select(moves & CORNERS != 0, moves & CORNERS, moves))


@kernel
def solve_3(searcher: Searcher, own: int, other: int, alpha: int, odd: int) -> int:
    """Looking at three squares is quicker than finding the legal moves first."""
    searcher.nodes += 1
    empty = ~(own | other)
    a = trailing_zeros(empty & odd)
    b = trailing_zeros(empty ^ 1 << a)
    c = trailing_zeros(empty ^ 1 << a ^ 1 << b)
    best = WORST_SCORE
    for square, rest, last in ((a, b, c), (b, a, c), (c, a, b)):
        flipped = flips(square, own, other)
        if flipped:
            searcher.nodes += 1
            best = max(best, -solve_2(other ^ flipped, own | flipped | 1 << square, rest, last))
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
    """From four empty squares up. Moves are tried by parity alone."""
    searcher.nodes += 1
    most = stability_bound(own, other, alpha, empties)
    if most <= alpha:
        return most
    best, moves = WORST_SCORE, legal_moves(own, other)
    if not moves:
        if not legal_moves(other, own):
            return final_score(own, other)
        return -solve_by_parity(searcher, other, own, -alpha - 1, odd, empties)
    while moves and best <= alpha:
        square = _next_by_parity(moves, odd)
        moves ^= 1 << square
        flipped, then_odd = flips(square, own, other), odd ^ quadrant_of(square)
        theirs, ours = other ^ flipped, own | flipped | 1 << square
        if empties == 4:
            score = -solve_3(searcher, theirs, ours, -alpha - 1, then_odd)
        else:
            score = -solve_by_parity(searcher, theirs, ours, -alpha - 1, then_odd, empties - 1)
        best = max(best, score)
    return best
