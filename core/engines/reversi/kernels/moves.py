"""Move generation on bitboards.

A vector's four lanes are the board's four axes: the row, the column and the two diagonals. Along
each, "up" is towards higher squares, which is a shift to the left, and "down" is towards lower.
"""

import numpy as np

from core.engines.compiler.cdata import to_signed
from core.engines.compiler.intrinsics import popcount
from core.engines.compiler.kernel import inline
from core.engines.compiler.tables import constant_table
from core.engines.compiler.target import has_features
from core.engines.compiler.vectors import Lanes, broadcast, keep_where, leading_zeros, reduce_or

_AXES = ((1, 0), (0, 1), (1, 1), (-1, 1))
_INNER_COLUMNS = 0x7E7E7E7E7E7E7E7E
_TOP_BIT = to_signed(1 << 63)
_HAS_LEADING_ZEROS = has_features("avx512cd", "avx512vl")


def _ray(square: int, dx: int, dy: int) -> int:
    """Return the squares from this one, which is left out, to the edge of the board."""
    points = ((square % 8 + n * dx, square // 8 + n * dy) for n in range(1, 8))
    return to_signed(sum(1 << (8 * y + x) for x, y in points if 0 <= x < 8 and 0 <= y < 8))


def _rays(sign: int) -> list[list[int]]:
    return [[_ray(square, sign * dx, sign * dy) for dx, dy in _AXES] for square in range(64)]


#: The shift that moves a bitboard one square along each axis. The table has one row.
axis_shifts = constant_table(
    "axis_shifts", np.array([[dx + 8 * dy for dx, dy in _AXES]], np.int64), Lanes
)
#: Where a run may lie on each axis. One through the a or h column would wrap round to the next row.
_run_masks = constant_table(
    "run_masks", np.array([[_INNER_COLUMNS, -1, _INNER_COLUMNS, _INNER_COLUMNS]], np.int64), Lanes
)
_rays_up = constant_table("rays_up", np.array(_rays(1), np.int64), Lanes)
_rays_down = constant_table("rays_down", np.array(_rays(-1), np.int64), Lanes)


@inline
def legal_moves(own: int, other: int) -> int:
    """Return the bitboard of the mover's legal moves.

    Runs of the other's discs grow from every own disc at once: by one, one, two and two squares,
    which makes the longest run of six. A move is an empty square just beyond a run.
    """
    shift, flippable = axis_shifts(0), _run_masks(0) & other
    double_shift = shift + shift
    up = (broadcast(own) << shift) & flippable
    down = (broadcast(own) >> shift) & flippable
    up |= (up << shift) & flippable
    down |= (down >> shift) & flippable
    pairs_up = flippable & (flippable << shift)
    pairs_down = pairs_up >> shift
    for _ in range(2):
        up |= (up << double_shift) & pairs_up
        down |= (down >> double_shift) & pairs_down
    return reduce_or((up << shift) | (down >> shift)) & ~(own | other)


@inline
def flips(square: int, own: int, other: int) -> int:
    """Return the discs that a move on this empty square flips. If none, the move is illegal."""
    return reduce_or(_flips_up(square, own, other) | _flips_down(square, own, other))


@inline
def _flips_up(square: int, own: int, other: int) -> Lanes:
    ray = _rays_up(square)
    blockers = ray & ~other
    # Subtracting one borrows up to the first square that is not the other's.
    run_and_end = (blockers ^ (blockers - 1)) & ray
    return keep_where(run_and_end & own, run_and_end & other)


@inline
def _flips_down(square: int, own: int, other: int) -> Lanes:
    # No borrow runs downwards, so the run's end is found by counting zeros, or by a fill.
    ray = _rays_down(square)
    if _HAS_LEADING_ZEROS:
        outflank = (broadcast(_TOP_BIT) >> leading_zeros((ray & ~other) | 1)) & ray & own
        return (broadcast(0) - outflank - outflank) & ray
    shift, beyond_run = axis_shifts(0), ray & ~other
    beyond_run |= beyond_run >> shift
    beyond_run |= beyond_run >> (shift + shift)
    beyond_run |= beyond_run >> (shift << 2)
    run = ray & (beyond_run ^ -1)
    return keep_where(((run | 1 << square) >> shift) & ray & own, run)


@inline
def apply_flips(square: int, flipped: int, own: int, other: int) -> tuple[int, int]:
    """Return `own` and `other` after a move whose flips are known. The sides change places."""
    return other ^ flipped, own | flipped | 1 << square


@inline
def play(square: int, own: int, other: int) -> tuple[int, int]:
    """Return `own` and `other` after a legal move. The sides change places."""
    return apply_flips(square, flips(square, own, other), own, other)


@inline
def count_empties(own: int, other: int) -> int:
    return popcount(~(own | other))


@inline
def final_score(own: int, other: int) -> int:
    """Return the score of a finished game in discs. The empty squares go to the winner."""
    lead, empties = popcount(own) - popcount(other), count_empties(own, other)
    if lead > 0:
        return lead + empties
    if lead < 0:
        return lead - empties
    return 0
