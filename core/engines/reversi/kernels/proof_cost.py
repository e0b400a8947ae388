"""Move ordering for the solver: a shallow search for the move that is quickest to prove.

To prove a move good enough, the solver has to refute every reply to it. Each refutation takes
longer the less there is to spare: about e times as long for every `_DISCS_PER_E` discs less. So the
search is minimax, but that the minimum over the replies is a *soft* one, which adds those times up.
A move with ten fair replies then ranks below one that allows a single better reply.

A *priority* is in the evaluation's units, for the side that wants the proof. Higher is quicker.
"""

from math import exp, log1p

import numpy as np

from core.engines.compiler.intrinsics import popcount, trailing_zeros
from core.engines.compiler.kernel import inline, kernel
from core.engines.compiler.tables import constant_table
from core.engines.compiler.transposition import INFINITE
from core.engines.reversi.kernels.evaluation import evaluate
from core.engines.reversi.kernels.moves import legal_moves, play
from core.engines.reversi.kernels.ordering import count_moves, potential_mobility
from core.engines.reversi.kernels.state import DISC, Searcher

# These were tuned for the time to solve positions of 19 empty squares, met in self-play endings.
_DISCS_PER_E = 8
#: What each reply costs where the search ends, and does not look at the replies.
_LEAF_MOBILITY_WEIGHT = 4 * DISC
#: What it costs elsewhere. That is less, since the soft minimum counts the replies too.
_MOBILITY_WEIGHT = 2 * DISC
_POTENTIAL_MOBILITY_WEIGHT = DISC // 2
#: What a pass is worth, for which there are no replies to add up.
_PASS_BONUS = 12 * DISC
#: Each disc that a value lacks of this many above `alpha` counts twice, since the proof may fail.
_SAFE_MARGIN = 6
#: A reply's refutation need not be improved once it is this far above the soft minimum so far.
_NEGLIGIBLE_GAP = 6 * DISC

_MAX_GAP = 63  # In discs.
_DISCOUNTS = [DISC * _DISCS_PER_E * log1p(exp(-gap / _DISCS_PER_E)) for gap in range(_MAX_GAP + 1)]
#: How far the soft minimum of two values lies below the lesser, by the gap between them.
_discount = constant_table("soft_min_discounts", np.rint(_DISCOUNTS).astype(np.int16), int)


@kernel
def proof_priority(
    searcher: Searcher, own: int, other: int, alpha: int, floor: int, depth: int
) -> int:
    """Return the priority of the move that has led here. At `floor` or below, it is only a bound.

    `alpha` is the score in discs that the side who made the move has to beat.
    """
    replies = legal_moves(own, other)
    if depth == 0 or not replies:
        priority = _with_risk(-evaluate(searcher, own, other, replies), alpha)
        priority -= _LEAF_MOBILITY_WEIGHT * count_moves(replies)
        priority -= _POTENTIAL_MOBILITY_WEIGHT * potential_mobility(own, other)
        ends_by_a_pass = depth > 0
        return priority + _PASS_BONUS if ends_by_a_pass else priority
    total, penalty = INFINITE, _MOBILITY_WEIGHT * count_moves(replies)
    while replies and total - penalty > floor:
        next_own, next_other = play(trailing_zeros(replies), own, other)
        replies &= replies - 1
        enough = total + _NEGLIGIBLE_GAP
        refutation = _best_priority(searcher, next_own, next_other, alpha, enough, depth - 1)
        total = _soft_min(total, refutation)
    return total - penalty


@inline
def _best_priority(
    searcher: Searcher, own: int, other: int, alpha: int, enough: int, depth: int
) -> int:
    """Return the highest priority among the mover's moves, or the first that is `enough`."""
    moves = legal_moves(own, other)
    if depth == 0 or not moves:
        priority = _with_risk(evaluate(searcher, own, other, moves), alpha)
        return priority - _MOBILITY_WEIGHT * popcount(legal_moves(other, own))
    best = -INFINITE
    while moves and best < enough:
        next_own, next_other = play(trailing_zeros(moves), own, other)
        moves &= moves - 1
        best = max(best, proof_priority(searcher, next_own, next_other, alpha, best, depth - 1))
    return best


@inline
def _with_risk(value: int, alpha: int) -> int:
    return value - max(DISC * (alpha + _SAFE_MARGIN) - value, 0)


@inline
def _soft_min(first: int, second: int) -> int:
    return min(first, second) - _discount(min(abs(first - second) // DISC, _MAX_GAP))
