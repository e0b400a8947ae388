"""Legal moves and flips. The four lanes are the four axes: across, down, and the diagonals."""

import numpy as np

from core.engines.compiler.cdata import to_signed
from core.engines.compiler.intrinsics import popcount
from core.engines.compiler.kernel import CPU_FEATURES, inline
from core.engines.compiler.vectors import (
    Lanes,
    broadcast,
    constant_table,
    keep_where,
    leading_zeros,
    reduce_or,
)

_AXES = ((1, 0), (0, 1), (1, 1), (-1, 1))
_INNER = 0x7E7E7E7E7E7E7E7E  # A run through the a or h column would wrap round to the next row.
_TOP_BIT = to_signed(1 << 63)
_HAS_LEADING_ZEROS = {"avx512cd", "avx512vl"} <= CPU_FEATURES


def _ray(square: int, across: int, down: int) -> int:
    points = ((square % 8 + n * across, square // 8 + n * down) for n in range(1, 8))
    return to_signed(sum(1 << 8 * y + x for x, y in points if 0 <= x < 8 and 0 <= y < 8))


def _rays(sign: int) -> list[list[int]]:
    return [[_ray(square, sign * x, sign * y) for x, y in _AXES] for square in range(64)]


axis_shifts = constant_table("steps", np.array([[x + 8 * y for x, y in _AXES]], np.int64), Lanes)
_bridges = constant_table("bridges", np.array([[_INNER, -1, _INNER, _INNER]], np.int64), Lanes)
#: From each square to the rim: towards higher squares, and towards lower ones.
_rays_up = constant_table("rays_up", np.array(_rays(1), np.int64), Lanes)
_rays_down = constant_table("rays_down", np.array(_rays(-1), np.int64), Lanes)


@inline
def legal_moves(own: int, other: int) -> int:
    """Runs of the other's discs grow from every own disc at once: by one, one, two and two."""
    step, bridge = axis_shifts(0), _bridges(0) & other
    double = step + step
    up, down = (broadcast(own) << step) & bridge, (broadcast(own) >> step) & bridge
    up |= (up << step) & bridge
    down |= (down >> step) & bridge
    pairs_up = bridge & (bridge << step)
    pairs_down = pairs_up >> step
    for _ in range(2):
        up |= (up << double) & pairs_up
        down |= (down >> double) & pairs_down
    return reduce_or((up << step) | (down >> step)) & ~(own | other)


@inline
def flips(square: int, own: int, other: int) -> int:
    """What a disc on this empty square turns over. Nothing means that it is no move."""
    return reduce_or(_flips_up(square, own, other) | _flips_down(square, own, other))


@inline
def _flips_up(square: int, own: int, other: int) -> Lanes:
    """Subtracting one finds the first square of a ray that is not the other's."""
    ray = _rays_up(square)
    ends = ray & ~other
    run_and_end = (ends ^ (ends - 1)) & ray
    return keep_where(run_and_end & own, run_and_end & other)


@inline
def _flips_down(square: int, own: int, other: int) -> Lanes:
    """No borrow runs downwards, so the run's end is found by counting zeros, or by walking."""
    ray = _rays_down(square)
    if _HAS_LEADING_ZEROS:
        end = (broadcast(_TOP_BIT) >> leading_zeros(ray & ~other | 1)) & ray & own
        return (broadcast(0) - end - end) & ray
    step, beyond = axis_shifts(0), ray & ~other
    beyond |= beyond >> step
    beyond |= beyond >> (step + step)
    beyond |= beyond >> (step << 2)
    run = ray & (beyond ^ -1)
    return keep_where(((run | 1 << square) >> step) & ray & own, run)


@inline
def final_score(own: int, other: int) -> int:
    """In discs. The empty squares go to the winner."""
    lead = popcount(own) - popcount(other)
    empties = popcount(~(own | other))
    return lead + empties if lead > 0 else lead - empties if lead < 0 else 0
