"""Threats: what a stone would make on its four lines together, such as a four-three.

Each side also has a running count of the cells with each kind of threat, so that the search can
ask whether there is any without looking at the board.
"""

from functools import cache

import numpy as np

from core.engines.compiler.kernel import inline
from core.engines.compiler.tables import constant_table
from core.engines.k_in_a_row.kernels import shapes
from core.engines.k_in_a_row.kernels.constants import CELLS, DIRECTIONS, WITH_FOULS
from core.engines.k_in_a_row.kernels.state import Searcher

# In rising order. A possible foul has two open threes, and is a foul unless one is only apparent.
# `FOUR_PLUS` is a four with an open two or a closed three. Two fours count as an `OPEN_FOUR`.
# From `FOUL` on, a cell is active, as `shapes.is_active` says of it.
NOTHING, TWO, FOUL, CLOSED_THREE, THREE, POSSIBLE_FOUL_THREE, DOUBLE_THREE = range(7)
FOUR, FOUR_PLUS, POSSIBLE_FOUL_FOUR, FOUR_THREE, OPEN_FOUR, FIVE = range(7, 13)

#: A side's counts are seven counters in one word. Each is named by the bit at which it begins.
_COUNTER_BITS = 9
_COUNTER_MASK = (1 << _COUNTER_BITS) - 1
FOUL_POINTS, DOUBLE_THREES, FOURS, STRONG_FOURS, FOUR_THREES, OPEN_FOURS, FIVES = range(
    0, 7 * _COUNTER_BITS, _COUNTER_BITS
)
_COUNTED_THREATS = {
    FOUL_POINTS: (FOUL, POSSIBLE_FOUL_THREE, POSSIBLE_FOUL_FOUR),
    DOUBLE_THREES: (DOUBLE_THREE,),
    FOURS: range(FOUR, FIVE + 1),
    STRONG_FOURS: range(FOUR_PLUS, FIVE + 1),
    FOUR_THREES: (FOUR_THREE,),
    OPEN_FOURS: (OPEN_FOUR,),
    FIVES: (FIVE,),
}


@cache
def _classify(has_fouls: bool, *sorted_shapes: int) -> int:
    """Return the threat of a stone that makes these four shapes."""
    second, best = sorted_shapes[-2:]
    open_threes = sum(shapes.OPEN_THREE <= shape <= shapes.WIDE_THREE for shape in sorted_shapes)
    if best == shapes.FIVE:
        return FIVE
    if has_fouls and (best >= shapes.TWO_FOURS or second >= shapes.CLOSED_FOUR):
        return FOUL
    if has_fouls and open_threes > 1:
        return POSSIBLE_FOUL_FOUR if best >= shapes.CLOSED_FOUR else POSSIBLE_FOUL_THREE
    if best == shapes.OPEN_FOUR or second >= shapes.CLOSED_FOUR:
        return OPEN_FOUR
    if best == shapes.CLOSED_FOUR:
        if open_threes:
            return FOUR_THREE
        return FOUR_PLUS if second >= shapes.OPEN_TWO else FOUR
    if open_threes:
        return DOUBLE_THREE if open_threes > 1 else THREE
    if best == shapes.CLOSED_THREE:
        return CLOSED_THREE
    return TWO if best >= shapes.CLOSED_TWO else NOTHING


#: For each value of a side's 16 bits of shapes, the four shapes in rising order.
_SORTED_SHAPES = np.sort(np.indices((16,) * DIRECTIONS).reshape(DIRECTIONS, -1).T).tolist()
_THREATS = [_classify(has_fouls, *four) for has_fouls in (False, True) for four in _SORTED_SHAPES]
_INCREMENTS = [
    sum(1 << counter for counter, counted in _COUNTED_THREATS.items() if threat in counted)
    for threat in range(FIVE + 1)
]
_threat_table = constant_table("threats", np.array(_THREATS, np.int8), int)
#: What a cell with this threat adds to its side's word of counts.
count_increment = constant_table("count_increments", np.array(_INCREMENTS, np.int64), int)


@inline
def threat_of(side_shapes: int, rule: int) -> int:
    """Return the threat that one side's four shapes make together."""
    table_start = 1 << 16 if rule == WITH_FOULS else 0
    return _threat_table(table_start | (side_shapes & 0xFFFF))


@inline
def threat_at(searcher: Searcher, side: int, cell: int) -> int:
    return searcher.threats[side * CELLS + cell]


@inline
def count_threats(searcher: Searcher, side: int, counter: int) -> int:
    """Return at how many cells this side could make a kind of threat, such as `FIVES`."""
    return (searcher.threat_counts[2 * searcher.ply + side] >> counter) & _COUNTER_MASK
