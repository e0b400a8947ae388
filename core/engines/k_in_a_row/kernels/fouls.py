"""Black's fouls in Renju. The tables know all of them but which threes are only apparent.

A three is real if a stone that is neither a five nor a foul itself makes it an open four. That
makes the test recursive.
"""

from core.engines.compiler.intrinsics import trailing_zeros
from core.engines.compiler.kernel import inline, kernel
from core.engines.k_in_a_row.kernels import shapes
from core.engines.k_in_a_row.kernels.constants import BLACK, DIRECTIONS, WITH_FOULS
from core.engines.k_in_a_row.kernels.lines import (
    empty_in,
    neighbour,
    read_shapes,
    toggle_stone,
    window_at,
    with_stone,
)
from core.engines.k_in_a_row.kernels.state import Searcher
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
    return _is_foul_with_threat(searcher, cell, threat_at(searcher, side, cell))


@inline
def _is_foul_with_threat(searcher: Searcher, cell: int, threat: int) -> bool:
    if threat in (POSSIBLE_FOUL_THREE, POSSIBLE_FOUL_FOUR):
        return _count_real_threes(searcher, cell) > 1
    return threat == FOUL


@kernel
def _count_real_threes(searcher: Searcher, cell: int) -> int:
    black_shapes, threes = read_shapes(searcher, BLACK, cell), 0
    toggle_stone(searcher, cell, BLACK)
    for direction in range(DIRECTIONS):
        shape = shapes.shape_along(black_shapes, direction)
        is_three = shapes.OPEN_THREE <= shape <= shapes.WIDE_THREE
        if is_three and _can_become_open_four(searcher, cell, direction):
            threes += 1
    toggle_stone(searcher, cell, BLACK)
    return threes


@inline
def _can_become_open_four(searcher: Searcher, cell: int, direction: int) -> bool:
    window = window_at(searcher, cell, direction)
    empty = empty_in(window)
    while empty:
        bit = trailing_zeros(empty)
        if shapes.shape_in(with_stone(window, bit, BLACK), BLACK, WITH_FOULS) == shapes.OPEN_FOUR:
            fourth = neighbour(cell, direction, bit)
            threat = threat_of(read_shapes(searcher, BLACK, fourth), WITH_FOULS)
            if threat != FIVE and not _is_foul_with_threat(searcher, fourth, threat):
                return True
        empty &= empty - 1
    return False
