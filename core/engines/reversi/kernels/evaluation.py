"""The quick evaluation: the sum of the weights of a position's patterns and of its mobility.

Where more accuracy matters, `network` corrects it.
"""

from typing import Annotated, Any

import numpy as np
from llvmlite import ir

from core.engines.compiler.intrinsics import WORD, Builder, intrinsic, popcount, shorts_at
from core.engines.compiler.kernel import inline, kernel
from core.engines.compiler.tables import constant_table
from core.engines.compiler.vectors import Vector
from core.engines.reversi.kernels.moves import count_empties, final_score, legal_moves
from core.engines.reversi.kernels.patterns import (
    EMPTIES_OFFSET,
    INSTANCES,
    MOVES_PER_PHASE,
    OTHER_MOBILITY_OFFSET,
    OWN_MOBILITY_OFFSET,
    WEIGHTS_PER_PHASE,
    row_contributions,
)
from core.engines.reversi.kernels.state import DISC, Searcher

_LANES = 48  # The 46 instances, rounded up to whole registers.
_WEIGHT_BYTES = 2
MAX_VALUE = 63 * DISC  # Only a finished game can be worth more.
#: The index of each instance's configuration.
PatternIndices = Annotated[Any, Vector(_LANES, 16)]
_row_contribution = constant_table(
    "row_contributions",
    row_contributions(INSTANCES, _LANES).reshape(-1, _LANES).astype(np.uint16),
    PatternIndices,
)


@kernel
def evaluate(searcher: Searcher, own: int, other: int, legal: int) -> int:
    """Return the expected final score, in units of which `DISC` make a disc.

    `legal` is the mover's legal moves, which most callers need too.
    """
    searcher.nodes += 1
    own_mobility = popcount(legal)
    other_mobility = popcount(legal_moves(other, own))
    if own_mobility + other_mobility == 0:
        return DISC * final_score(own, other)
    empties = count_empties(own, other) & 63
    address = searcher.weights + empties // MOVES_PER_PHASE * WEIGHTS_PER_PHASE * _WEIGHT_BYTES
    weights = shorts_at(address)
    value = _sum_weights(_pattern_indices(own, other), address) + weights[EMPTIES_OFFSET + empties]
    value += weights[OWN_MOBILITY_OFFSET + own_mobility]
    value += weights[OTHER_MOBILITY_OFFSET + other_mobility]
    return max(-MAX_VALUE, min(value, MAX_VALUE))


@inline
def _pattern_indices(own: int, other: int) -> PatternIndices:
    """Return every instance's index at once, by adding up what each row contributes."""
    ones, twos = _row_contribution(own & 0xFF), _row_contribution(other & 0xFF)
    for row in range(1, 8):
        ones += _row_contribution(256 * row + ((own >> (8 * row)) & 0xFF))
        twos += _row_contribution(256 * row + ((other >> (8 * row)) & 0xFF))
    return ones + twos + twos


@intrinsic
def _sum_weights(builder: Builder, indices: PatternIndices, weights: int) -> int:
    """Return the sum of the instances' weights. It is unrolled, so each offset is a constant."""
    base, total = builder.inttoptr(weights, ir.IntType(16).as_pointer()), WORD(0)
    for lane, (offset, _) in enumerate(INSTANCES):
        index = builder.extract_element(indices, WORD(lane))
        address = builder.gep(base, [builder.add(builder.zext(index, WORD), WORD(offset))])
        total = builder.add(total, builder.sext(builder.load(address), WORD))
    return total
