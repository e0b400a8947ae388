"""The last few empty squares, where most nodes are, and where no bookkeeping pays.

Like the whole solver, these answer one question: is the score above `alpha`? A result above it is
a lower bound, and any other is an upper bound.
"""

import numpy as np

from core.engines.compiler.instructions import count, either, lowest
from core.engines.compiler.kernel import inline, kernel
from core.engines.compiler.vectors import table
from core.engines.reversi.kernels.last_square import last_one
from core.engines.reversi.kernels.moves import final_score, flips, legal_moves
from core.engines.reversi.kernels.ordering import CORNERS
from core.engines.reversi.kernels.stability import ceiling
from core.engines.reversi.kernels.state import Searcher

WORST = -65
_QUADRANT = 0x0F0F0F0F
quadrant_of = table(
    "quadrants", np.array([_QUADRANT << (it & 36) for it in range(64)], np.uint64), int
)


@inline
def odd_quadrants(empty: int) -> int:
    """Who moves first in a region with an odd number of empty squares tends to move last too."""
    odd = 0
    for corner in (0, 7, 56, 63):
        odd |= quadrant_of(corner) * (count(empty & quadrant_of(corner)) & 1)
    return odd


@inline
def _first_of_two(own: int, other: int, a: int, b: int) -> int:
    """`WORST` if neither square is a move. Both are tried, since a jump would cost more."""
    at_a, at_b = flips(a, own, other), flips(b, own, other)
    by_a, by_b = -last_one(other ^ at_a, b), -last_one(other ^ at_b, a)
    return max(either(at_a != 0, by_a, WORST), either(at_b != 0, by_b, WORST))


@inline
def last_two(own: int, other: int, a: int, b: int) -> int:
    best = _first_of_two(own, other, a, b)
    return best if best != WORST else _passed_with_two(own, other, a, b)


@kernel
def _passed_with_two(own: int, other: int, a: int, b: int) -> int:
    best = _first_of_two(other, own, a, b)
    return -best if best != WORST else final_score(own, other)


@inline
def _next_by_parity(moves: int, odd: int) -> int:
    moves = either(moves & odd != 0, moves & odd, moves)
    return lowest(either(moves & CORNERS != 0, moves & CORNERS, moves))


@kernel
def last_three(searcher: Searcher, own: int, other: int, alpha: int, odd: int) -> int:
    """Looking at three squares is quicker than finding the legal moves first."""
    searcher.nodes += 1
    empty = ~(own | other)
    a = lowest(empty & odd)
    b = lowest(empty ^ 1 << a)
    c = lowest(empty ^ 1 << a ^ 1 << b)
    best = WORST
    for square, rest, last in ((a, b, c), (b, a, c), (c, a, b)):
        turned = flips(square, own, other)
        if turned:
            searcher.nodes += 1
            best = max(best, -last_two(other ^ turned, own | turned | 1 << square, rest, last))
            if best > alpha:
                return best
    if best != WORST:
        return best
    if not legal_moves(other, own):
        return final_score(own, other)
    return -last_three(searcher, other, own, -alpha - 1, odd)


@kernel
def last_few(searcher: Searcher, own: int, other: int, alpha: int, odd: int, empties: int) -> int:
    """From four empty squares up. Moves are tried by parity alone."""
    searcher.nodes += 1
    most = ceiling(own, other, alpha, empties)
    if most <= alpha:
        return most
    best, moves = WORST, legal_moves(own, other)
    if not moves:
        if not legal_moves(other, own):
            return final_score(own, other)
        return -last_few(searcher, other, own, -alpha - 1, odd, empties)
    while moves and best <= alpha:
        square = _next_by_parity(moves, odd)
        moves ^= 1 << square
        turned, then_odd = flips(square, own, other), odd ^ quadrant_of(square)
        theirs, ours = other ^ turned, own | turned | 1 << square
        if empties == 4:
            score = -last_three(searcher, theirs, ours, -alpha - 1, then_odd)
        else:
            score = -last_few(searcher, theirs, ours, -alpha - 1, then_odd, empties - 1)
        best = max(best, score)
    return best
