"""Stable discs, which can never be flipped and so limit the other side's score.

Most positions in the solver's tree follow several bad moves by the loser. There the winner often
has enough stable discs well before the end, and the rest need not be searched.

A disc is *exposed* if one of its lines has an empty square, and on both sides of the disc, at any
distance, a square that the other side holds or may get. Exposed discs are such squares too. Once
no more turn up, which takes two or three rounds, the rest are stable.
"""

import numpy as np

from core.engines.compiler.intrinsics import popcount
from core.engines.compiler.kernel import inline
from core.engines.compiler.tables import constant_table
from core.engines.compiler.vectors import Lanes, broadcast, reduce_or
from core.engines.reversi.kernels.moves import axis_shifts

_A, _H = 0x0101010101010101, 0x8080808080808080  # Columns.
#: With fewer discs to spare than this, a side seldom has enough stable ones to be worth the try.
_SPARE_DISCS = 5

#: For each axis, where a shift up, or down, lands only by wrapping round.
_wrapped_up = constant_table("wrapped_up", np.array([[_A, 0, _A, _H]], np.uint64), Lanes)
_wrapped_down = constant_table("wrapped_down", np.array([[_H, 0, _H, _A]], np.uint64), Lanes)


@inline
def discs_needed(alpha: int) -> int:
    """Return how many discs the mover must end with, to be sure of a score above `alpha`."""
    return (alpha >> 1) + 33


@inline
def stability_bound(own: int, other: int, alpha: int) -> int:
    """Return an upper bound on the mover's score: 64, unless it may be as low as `alpha`."""
    needed = discs_needed(-alpha - 1)
    if popcount(other) < needed + _SPARE_DISCS:
        return 64
    lines = open_lines(~(own | other))
    unexposed = unexposed_discs(other, lines)
    if popcount(unexposed) < needed:
        return 64
    return 64 - 2 * popcount(stable_discs(unexposed, lines))


@inline
def stable_discs(discs: int, lines: Lanes) -> int:
    """Return those of one side's discs that are stable. `lines` is from `open_lines`."""
    discs = unexposed_discs(discs, lines)
    while True:
        unexposed = unexposed_discs(discs, lines)
        if unexposed == discs:
            return discs
        discs = unexposed


@inline
def unexposed_discs(discs: int, lines: Lanes) -> int:
    """Return the discs that are left after one round: the stable ones, and a few more."""
    up, down = _fill(~discs)
    return discs & ~reduce_or(up & down & lines)


@inline
def open_lines(empty: int) -> Lanes:
    """Return, for each axis, the squares of the lines that have an empty square."""
    up, down = _fill(empty)
    return up | down


@inline
def _fill(squares: int) -> tuple[Lanes, Lanes]:
    """Return the squares smeared to the edge along each axis: upwards, and downwards."""
    shift, up, down = axis_shifts(0), broadcast(squares), broadcast(squares)
    mask_up, mask_down = _wrapped_up(0) ^ -1, _wrapped_down(0) ^ -1
    for _ in range(3):  # Twice as far each time.
        up |= (up << shift) & mask_up
        down |= (down >> shift) & mask_down
        mask_up &= mask_up << shift
        mask_down &= mask_down >> shift
        shift += shift
    return up, down
