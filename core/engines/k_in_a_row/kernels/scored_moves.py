"""A cell and a value in one word, so that comparing two words compares their values.

In a search's result the value is the move's. In a move list it is a sort key, and lower is sooner.
A plain cell is a scored move with a value of zero.
"""

from core.engines.compiler.kernel import Words, inline
from core.engines.k_in_a_row.kernels.constants import CELL_BITS, CELL_MASK


@inline
def pack(value: int, cell: int) -> int:
    return value << CELL_BITS | cell


@inline
def value_of(move: int) -> int:
    return move >> CELL_BITS


@inline
def cell_of(move: int) -> int:
    return move & CELL_MASK


@inline
def add_value(move: int, amount: int) -> int:
    return move + (amount << CELL_BITS)


@inline
def pick_next_move(moves: Words, start: int, end: int) -> int:
    """Swap the lowest of `moves[start:end]` to `start`, and return it.

    This is one step of a selection sort, since a cutoff ends most lists early.
    """
    lowest = moves[start]
    for index in range(start + 1, end):
        lowest = min(lowest, moves[index])
    index = start
    while moves[index] != lowest:
        index += 1
    moves[index], moves[start] = moves[start], lowest
    return lowest
