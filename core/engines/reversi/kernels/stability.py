"""Discs that can never be turned, which put a ceiling on the other side's score."""

import numpy as np

from core.engines.compiler.intrinsics import popcount
from core.engines.compiler.kernel import inline, kernel
from core.engines.compiler.vectors import Lanes, broadcast, constant_table, reduce_and
from core.engines.reversi.kernels.moves import axis_shifts

_A, _H, _ENDS = 0x0101010101010101, 0x8080808080808080, 0xFF000000000000FF

#: The squares that have the rim beside them on each axis.
_rim = constant_table("rim", np.array([[_A | _H, _ENDS, *[_A | _H | _ENDS] * 2]], np.uint64), Lanes)
#: Where a step up, or down, lands only by wrapping round.
_wrapped_up = constant_table("wrapped_up", np.array([[_A, 0, _A, _H]], np.uint64), Lanes)
_wrapped_down = constant_table("wrapped_down", np.array([[_H, 0, _H, _A]], np.uint64), Lanes)


@inline
def stability_bound(own: int, other: int, alpha: int, empties: int) -> int:
    """A score that the mover cannot beat. It is worked out only if it may be as low as `alpha`."""
    # With many squares empty, few discs are stable, and only a high `alpha` is worth the try.
    if alpha < 2 * empties or 64 - 2 * popcount(other) > alpha:
        return 64
    return 64 - 2 * popcount(stable_discs(other, ~(own | other)))


@kernel
def stable_discs(discs: int, empty: int) -> int:
    """A disc is safe on an axis if that line is full, or the rim or a stable disc is beside it."""
    step, safe = axis_shifts(0), _full_lines(empty) | _rim(0)
    stable, before = reduce_and(safe) & discs, 0
    while stable != before:
        before = stable
        stable = (
            reduce_and(safe | (broadcast(stable) << step) | (broadcast(stable) >> step)) & discs
        )
    return stable


@inline
def _full_lines(empty: int) -> Lanes:
    """Emptiness spreads along each line, twice as far each time. What it leaves is full."""
    step, up, down = axis_shifts(0), broadcast(empty), broadcast(empty)
    open_up, open_down = _wrapped_up(0) ^ -1, _wrapped_down(0) ^ -1
    for _ in range(3):
        up |= (up << step) & open_up
        down |= (down >> step) & open_down
        open_up &= open_up << step
        open_down &= open_down >> step
        step += step
    return (up | down) ^ -1
