"""What a stone would make on its four lines together, and the count of such cells."""

from functools import cache

import numpy as np

from core.engines.compiler.kernel import inline
from core.engines.compiler.vectors import constant_table
from core.engines.k_in_a_row.kernels import shapes
from core.engines.k_in_a_row.kernels.state import CELLS, WITH_FOULS, Searcher

# In rising order. A doubtful one has two open threes, and so is a foul unless one is only apparent.
NOTHING, FOUL, TWO, CLOSED_THREE, THREE, POSSIBLE_FOUL_THREE, DOUBLE_THREE = range(7)
FOUR, FOUR_PLUS, POSSIBLE_FOUL_FOUR, FOUR_THREE, OPEN_FOUR, FIVE = range(7, 13)

#: The counters of a tally, each with the threats that it counts.
_COUNTED = (
    (FOUL, POSSIBLE_FOUL_THREE, POSSIBLE_FOUL_FOUR),
    (DOUBLE_THREE,),
    range(FOUR, FIVE + 1),
    range(FOUR_PLUS, FIVE + 1),
    (FOUR_THREE,),
    (OPEN_FOUR,),
    (FIVE,),
)
_BITS = 9
FOUL_POINTS, DOUBLE_THREES, FOURS, GOOD_FOURS, FOUR_THREES, OPEN_FOURS, FIVES = range(0, 63, _BITS)


@cache
def _threat(has_fouls: bool, *made: int) -> int:
    """`made` is in rising order."""
    second, best = made[-2:]
    threes = sum(shapes.OPEN_THREE <= shape <= shapes.WIDE_THREE for shape in made)
    if best == shapes.FIVE:
        return FIVE
    if has_fouls and (best >= shapes.TWO_FOURS or second >= shapes.CLOSED_FOUR):
        return FOUL
    if has_fouls and threes > 1:
        return POSSIBLE_FOUL_FOUR if best >= shapes.CLOSED_FOUR else POSSIBLE_FOUL_THREE
    if best == shapes.OPEN_FOUR or second >= shapes.CLOSED_FOUR:
        return OPEN_FOUR
    if best == shapes.CLOSED_FOUR:
        return FOUR_THREE if threes else FOUR_PLUS if second >= shapes.OPEN_TWO else FOUR
    if threes:
        return DOUBLE_THREE if threes > 1 else THREE
    if best == shapes.CLOSED_THREE:
        return CLOSED_THREE
    return TWO if best >= shapes.CLOSED_TWO else NOTHING


_MADE = np.sort(np.indices((16,) * 4).reshape(4, -1).T).tolist()
_THREATS = [_threat(has_fouls, *made) for has_fouls in (False, True) for made in _MADE]
_TALLIES = [
    sum(1 << _BITS * place for place, counted in enumerate(_COUNTED) if threat in counted)
    for threat in range(FIVE + 1)
]
_threat_of = constant_table("threats", np.array(_THREATS, np.int8), int)
tally_of = constant_table("tallies", np.array(_TALLIES, np.int64), int)


@inline
def threat_of(made: int, rule: int) -> int:
    """`made` has one side's four shapes, in four bits each."""
    return _threat_of((rule == WITH_FOULS) << 16 | made & 0xFFFF)


@inline
def threat_at(searcher: Searcher, side: int, cell: int) -> int:
    return searcher.threats[side * CELLS + cell]


@inline
def count_threats(searcher: Searcher, side: int, counter: int) -> int:
    return searcher.threat_counts[2 * searcher.ply + side] >> counter & (1 << _BITS) - 1
