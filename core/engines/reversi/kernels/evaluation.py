"""The value of a position without looking ahead: the sum of the weights of its patterns."""

from typing import Annotated, Any

import numpy as np
from llvmlite import ir

from core.engines.compiler.intrinsics import WORD, Builder, intrinsic, popcount, shorts_at
from core.engines.compiler.kernel import inline, kernel
from core.engines.compiler.vectors import Vector, constant_table
from core.engines.reversi.kernels.moves import final_score, legal_moves
from core.engines.reversi.kernels.patterns import (
    EMPTIES,
    GROUPS,
    OTHER_MOVES,
    OWN_MOVES,
    PHASE_MOVES,
    WEIGHTS,
    row_numbers,
)
from core.engines.reversi.kernels.state import DISC, Searcher

_LANES = 48
_LIMIT = 63 * DISC  # Only a finished game can be worth more.
#: Every group's number in base 3.
Fillings = Annotated[Any, Vector(_LANES, 16)]
_of_row = constant_table(
    "rows", row_numbers(_LANES).reshape(-1, _LANES).astype(np.uint16), Fillings
)


@intrinsic
def _weighed(builder: Builder, fillings: Fillings, weights: int) -> int:
    """The sum over the groups, written out so that each start is a constant."""
    short = ir.IntType(16)
    with builder.goto_entry_block():
        memory = builder.alloca(fillings.type)
    builder.store(fillings, memory)
    numbers = builder.bitcast(memory, short.as_pointer())
    base, total = builder.inttoptr(weights, short.as_pointer()), WORD(0)
    for lane, (start, _) in enumerate(GROUPS):
        # As an atomic load it stays a load. Picking lanes out of registers is slower.
        number = builder.load_atomic(builder.gep(numbers, [WORD(lane)]), "monotonic", 2)
        place = builder.add(builder.zext(number, WORD), WORD(start))
        total = builder.add(total, builder.sext(builder.load(builder.gep(base, [place])), WORD))
    return total


@kernel
def evaluate(searcher: Searcher, own: int, other: int) -> int:
    searcher.nodes += 1
    own_moves, other_moves = popcount(legal_moves(own, other)), popcount(legal_moves(other, own))
    if own_moves + other_moves == 0:
        return DISC * final_score(own, other)
    empties = popcount(~(own | other)) & 63
    address = searcher.weights + empties // PHASE_MOVES * WEIGHTS * 2
    weights = shorts_at(address)
    value = _weighed(_fillings(own, other), address) + weights[EMPTIES + empties]
    value += weights[OWN_MOVES + own_moves] + weights[OTHER_MOVES + other_moves]
    return max(-_LIMIT, min(value, _LIMIT))


@inline
def _fillings(own: int, other: int) -> Fillings:
    ones, twos = _of_row(own & 255), _of_row(other & 255)
    for row in range(1, 8):
        ones += _of_row(256 * row + (own >> 8 * row & 255))
        twos += _of_row(256 * row + (other >> 8 * row & 255))
    return ones + twos + twos
