"""Black's fouls in Renju. The tables know all of them but which threes are only apparent."""

from core.engines.compiler.intrinsics import trailing_zeros
from core.engines.compiler.kernel import inline, kernel
from core.engines.k_in_a_row.kernels import shapes
from core.engines.k_in_a_row.kernels.lines import empty_in, neighbour, shapes_now, toggle, window_at
from core.engines.k_in_a_row.kernels.state import WITH_FOULS, Searcher
from core.engines.k_in_a_row.kernels.threats import (
    FIVE,
    FOUL,
    POSSIBLE_FOUL_FOUR,
    POSSIBLE_FOUL_THREE,
    threat_at,
    threat_of,
)


@inline
def is_foul(searcher: Searcher, side: int, cell: int) -> bool:
    return _is_foul_as(searcher, cell, threat_at(searcher, side, cell))


@inline
def _is_foul_as(searcher: Searcher, cell: int, threat: int) -> bool:
    if 1 << threat & (1 << POSSIBLE_FOUL_THREE | 1 << POSSIBLE_FOUL_FOUR):
        return _real_threes(searcher, cell) > 1
    return threat == FOUL


@kernel
def _real_threes(searcher: Searcher, cell: int) -> int:
    made, threes = shapes_now(searcher, 0, cell), 0
    toggle(searcher, cell, 1)
    for direction in range(4):
        if shapes.OPEN_THREE <= made >> 4 * direction & 15 <= shapes.WIDE_THREE:
            threes += _can_be_opened(searcher, cell, direction)
    toggle(searcher, cell, 1)
    return threes


@inline
def _can_be_opened(searcher: Searcher, cell: int, direction: int) -> bool:
    """By a stone that is neither a five nor a foul itself."""
    window = window_at(searcher, cell, direction)
    empty = empty_in(window)
    while empty:
        if shapes.shape_in(window | empty & -empty, 0, WITH_FOULS) == shapes.OPEN_FOUR:
            opener = neighbour(cell, direction, trailing_zeros(empty))
            threat = threat_of(shapes_now(searcher, 0, opener), WITH_FOULS)
            if threat != FIVE and not _is_foul_as(searcher, opener, threat):
                return True
        empty &= empty - 1
    return False
