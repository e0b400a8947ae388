"""What a stone would make on one line, by look-up.

Each half of the line matters only as far as the first point that is the opponent's or off the
board. That leaves 63 halves, so the table of both is small enough to stay in the nearest cache.
"""

from functools import cache

import numpy as np

from core.engines.compiler.kernel import inline
from core.engines.compiler.vectors import constant_table
from core.engines.k_in_a_row.kernels.state import EXACTLY_FIVE, FIVE_OR_MORE, REACH, WITH_FOULS

# An open shape is one stone short of the next open one. A wide one has more ways to get there.
DEAD, CLOSED_ONE, OPEN_ONE, WIDE_ONE = range(4)
CLOSED_TWO, OPEN_TWO, WIDE_TWO, WIDEST_TWO = range(4, 8)
CLOSED_THREE, OPEN_THREE, WIDE_THREE = range(8, 11)
CLOSED_FOUR, OPEN_FOUR, TWO_FOURS, OVERLINE, FIVE = range(11, 16)

_HALF_BITS = 2 * REACH
_HALF = (1 << _HALF_BITS) - 1


@cache
def _shape(left: str, right: str, rule: int) -> int:
    """Each half is written outwards from the stone. A shape is known by what it can become."""
    row = 1 + sum(len(half) - len(half.lstrip("X")) for half in (left, right))
    if row >= 5:
        return (
            FIVE
            if row == 5
            else {FIVE_OR_MORE: FIVE, EXACTLY_FIVE: DEAD, WITH_FOULS: OVERLINE}[rule]
        )
    then = [_shape(grown, right, rule) for grown in _grown(left)]
    then += [_shape(left, grown, rule) for grown in _grown(right)]

    def ways(first: int, last: int) -> int:
        return sum(first <= shape <= last for shape in then)

    if then.count(FIVE) > 1:
        return TWO_FOURS if rule == WITH_FOULS and row < 4 else OPEN_FOUR
    if FIVE in then:
        return CLOSED_FOUR
    if OPEN_FOUR in then:
        return WIDE_THREE if then.count(OPEN_FOUR) > 1 else OPEN_THREE
    if ways(CLOSED_FOUR, TWO_FOURS):
        return CLOSED_THREE
    if threes := ways(OPEN_THREE, WIDE_THREE):
        return OPEN_TWO + (threes > 2) + (threes > 3)
    if CLOSED_THREE in then:
        return CLOSED_TWO
    if twos := ways(OPEN_TWO, WIDEST_TWO):
        return WIDE_ONE if twos > 4 else OPEN_ONE
    return CLOSED_ONE if CLOSED_TWO in then else DEAD


def _grown(half: str) -> list[str]:
    return [f"{half[:at]}X{half[at + 1 :]}" for at, it in enumerate(half[: REACH - 1]) if it == "-"]


def _number(points: list[int], side: int) -> int:
    """A one, and after it a bit for each point of the half."""
    number = 1
    for point in points:
        if point not in (0, side + 1):
            break
        number = 2 * number + bool(point)
    return number


def _numbers(shifts: range) -> list[int]:
    """For each ten bits of a line, Black's half and above it White's."""
    halves = ([bits >> shift & 3 for shift in shifts] for bits in range(_HALF + 1))
    return [_number(points, 0) | _number(points, 1) << 8 for points in halves]


_WRITTEN = [f"{number:b}"[1:].replace("0", "-").replace("1", "X") for number in range(64)]
_SHAPES = [
    _shape(a, b, rule)
    for rule in (FIVE_OR_MORE, EXACTLY_FIVE, WITH_FOULS)
    for a in _WRITTEN
    for b in _WRITTEN
]
_shape_of = constant_table("shapes", np.array(_SHAPES, np.int8), int)
_lower = constant_table(
    "lower_halves", np.array(_numbers(range(_HALF_BITS - 2, -1, -2)), np.int16), int
)
_upper = constant_table("upper_halves", np.array(_numbers(range(0, _HALF_BITS, 2)), np.int16), int)


@inline
def shape_in(window: int, side: int, rule: int) -> int:
    """`window` is a line, shifted so that the stone's point is its sixth."""
    lower = _lower(window & _HALF) >> 8 * side & 63
    upper = _upper(window >> _HALF_BITS + 2 & _HALF) >> 8 * side & 63
    return _shape_of(rule << 12 | lower << 6 | upper)
