"""Shapes: what a stone would make on one line, such as an open three. They are looked up.

Each half of the line matters only as far as the first point that is the opponent's or off the
board. That leaves 63 halves, so the table of both is small enough to stay in the nearest cache.

A shape takes four bits. A side's shapes at a cell, one for each direction, take 16, and
`Searcher.shapes` has Black's 16 bits with White's above them.
"""

from functools import cache

import numpy as np

from core.engines.compiler.kernel import inline
from core.engines.compiler.tables import constant_table
from core.engines.k_in_a_row.kernels.constants import (
    BLACK,
    EXACTLY_FIVE,
    FIVE_OR_MORE,
    REACH,
    WHITE,
    WITH_FOULS,
)

# In rising order. An open shape is one stone short of the next open one, and a wide one has more
# ways to get there. `TWO_FOURS` on one line and `OVERLINE` occur only as Renju's fouls.
DEAD, CLOSED_ONE, OPEN_ONE, WIDE_ONE = range(4)
CLOSED_TWO, OPEN_TWO, WIDE_TWO, WIDEST_TWO = range(4, 8)
CLOSED_THREE, OPEN_THREE, WIDE_THREE = range(8, 11)
CLOSED_FOUR, OPEN_FOUR, TWO_FOURS, OVERLINE, FIVE = range(11, 16)

_SHAPE_BITS, _SHAPE_MASK, _SIDE_BITS = 4, 0xF, 16
#: The upper two bits, and the top bit, of each of a cell's eight shapes.
TWO_OR_MORE, THREE_OR_MORE = 0xCCCCCCCC, 0x88888888
_HALF_BITS = 2 * REACH
_HALF_MASK = (1 << _HALF_BITS) - 1
_SIX_OR_MORE = {FIVE_OR_MORE: FIVE, EXACTLY_FIVE: DEAD, WITH_FOULS: OVERLINE}


@cache
def _classify(left: str, right: str, rule: int) -> int:
    """Return a stone's shape, which is known by the shapes that one more stone can make of it.

    Each half is written outwards from the stone, with X for an own stone and - for an empty point.
    """
    length = 1 + sum(len(half) - len(half.lstrip("X")) for half in (left, right))
    if length >= 5:
        return FIVE if length == 5 else _SIX_OR_MORE[rule]
    next_shapes = [_classify(half, right, rule) for half in _with_one_more_stone(left)]
    next_shapes += [_classify(left, half, rule) for half in _with_one_more_stone(right)]

    def ways_to(first: int, last: int) -> int:
        return sum(first <= shape <= last for shape in next_shapes)

    if next_shapes.count(FIVE) > 1:
        return TWO_FOURS if rule == WITH_FOULS and length < 4 else OPEN_FOUR
    if FIVE in next_shapes:
        return CLOSED_FOUR
    if OPEN_FOUR in next_shapes:
        return WIDE_THREE if next_shapes.count(OPEN_FOUR) > 1 else OPEN_THREE
    if ways_to(CLOSED_FOUR, TWO_FOURS):
        return CLOSED_THREE
    open_threes = ways_to(OPEN_THREE, WIDE_THREE)
    if open_threes > 3:
        return WIDEST_TWO
    if open_threes:
        return WIDE_TWO if open_threes == 3 else OPEN_TWO
    if CLOSED_THREE in next_shapes:
        return CLOSED_TWO
    open_twos = ways_to(OPEN_TWO, WIDEST_TWO)
    if open_twos:
        return WIDE_ONE if open_twos > 4 else OPEN_ONE
    return CLOSED_ONE if CLOSED_TWO in next_shapes else DEAD


def _with_one_more_stone(half: str) -> list[str]:
    return [
        f"{half[:index]}X{half[index + 1 :]}"
        for index, point in enumerate(half[: REACH - 1])
        if point == "-"
    ]


def _half_code(points: list[int], side: int) -> int:
    """Number a half from 1 to 63: a leading one, then a bit a point, set for an own stone."""
    code = 1
    for point in points:
        if point not in (0, side + 1):
            break
        code = 2 * code + bool(point)
    return code


def _half_codes(shifts: range) -> list[int]:
    """Return, for any ten bits of a line, Black's code in one byte and White's in the next."""
    halves = ([(bits >> shift) & 3 for shift in shifts] for bits in range(_HALF_MASK + 1))
    return [_half_code(points, BLACK) | _half_code(points, WHITE) << 8 for points in halves]


_HALVES = [f"{code:b}"[1:].replace("0", "-").replace("1", "X") for code in range(64)]
_SHAPES = [
    _classify(left, right, rule)
    for rule in (FIVE_OR_MORE, EXACTLY_FIVE, WITH_FOULS)
    for left in _HALVES
    for right in _HALVES
]
_shape_table = constant_table("shapes", np.array(_SHAPES, np.int8), int)
_lower_codes = constant_table(
    "lower_halves", np.array(_half_codes(range(_HALF_BITS - 2, -1, -2)), np.int16), int
)
_upper_codes = constant_table(
    "upper_halves", np.array(_half_codes(range(0, _HALF_BITS, 2)), np.int16), int
)


@inline
def shape_in(window: int, side: int, rule: int) -> int:
    """Return the shape that this side's stone would make in the middle of a window. See `lines`."""
    lower = (_lower_codes(window & _HALF_MASK) >> (8 * side)) & 63
    upper = (_upper_codes((window >> (_HALF_BITS + 2)) & _HALF_MASK) >> (8 * side)) & 63
    return _shape_table(rule << 12 | lower << 6 | upper)


@inline
def pack_sides(black: int, white: int) -> int:
    return black | white << _SIDE_BITS


@inline
def shapes_of_side(both: int, side: int) -> int:
    """Return one side's shapes in the low 16 bits. The bits above them are to be ignored."""
    return both >> (_SIDE_BITS * side)


@inline
def shape_along(shapes: int, direction: int) -> int:
    return (shapes >> (_SHAPE_BITS * direction)) & _SHAPE_MASK


@inline
def in_direction(shape: int, direction: int) -> int:
    """Shift a shape, or a pair from `pack_sides`, to this direction's bits."""
    return shape << (_SHAPE_BITS * direction)


@inline
def replace_direction(both: int, direction: int, black: int, white: int) -> int:
    """Return a cell's shapes, with both sides' in one direction replaced."""
    others = both & ~in_direction(pack_sides(_SHAPE_MASK, _SHAPE_MASK), direction)
    return others | in_direction(pack_sides(black, white), direction)


@inline
def shape_pairs(both: int) -> tuple[int, int, int, int]:
    """Return a byte for each direction, with Black's shape in it and White's above that."""
    even = (both & 0x0F0F) | ((both >> 12) & 0xF0F0)
    odd = ((both >> 4) & 0x0F0F) | ((both >> 16) & 0xF0F0)
    return even & 0xFF, odd & 0xFF, even >> 8, odd >> 8


@inline
def is_live(both: int) -> bool:
    """Return whether either side would make a two or more at a cell with these shapes."""
    return (both & TWO_OR_MORE) != 0


@inline
def is_active(both: int) -> bool:
    """Return whether either side would make a three or more at a cell with these shapes."""
    return (both & THREE_OR_MORE) != 0
