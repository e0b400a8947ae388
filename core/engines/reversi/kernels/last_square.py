"""The solver for the very last square, which only counts flips.

With no other gap on the board, one side's discs say all about a line. So each line through the
square is gathered into a byte, and a table has the number of flips.
"""

import numpy as np

from core.engines.compiler.cdata import to_signed
from core.engines.compiler.intrinsics import popcount, select, shift_right_logical
from core.engines.compiler.kernel import inline
from core.engines.compiler.tables import constant_table

_COLUMN_A = 0x0101010101010101
# Multiplying by these gathers a diagonal, or column a, in the top byte.
_GATHER_DIAGONAL, _GATHER_COLUMN = _COLUMN_A, 0x0102040810204080


def _count_flips_in_line(move: int, own: int) -> int:
    """Count the flips in a line of eight, where all but `move` and `own` is the other's."""
    below = [square for square in range(move) if own & (1 << square)]
    above = [square for square in range(move + 1, 8) if own & (1 << square)]
    return sum(abs(outflank - move) - 1 for outflank in below[-1:] + above[:1])


def _diagonals(slope: int) -> list[int]:
    """Return, for each square, the bitboard of its diagonal with this slope."""
    diagonal_of = [square % 8 + slope * (square // 8) for square in range(64)]
    return [
        to_signed(sum(1 << square for square in range(64) if diagonal_of[square] == diagonal))
        for diagonal in diagonal_of
    ]


_FLIP_COUNTS = [_count_flips_in_line(move, own) for move in range(8) for own in range(256)]
_flip_counts = constant_table("flip_counts", np.array(_FLIP_COUNTS, np.int8), int)
_rising_diagonal = constant_table("rising_diagonals", np.array(_diagonals(1), np.int64), int)
_falling_diagonal = constant_table("falling_diagonals", np.array(_diagonals(-1), np.int64), int)


@inline
def _count_flips(own: int, square: int) -> int:
    x, y = square & 7, square >> 3
    row = (own >> (8 * y)) & 0xFF
    column = shift_right_logical(((own >> x) & _COLUMN_A) * _GATHER_COLUMN, 56)
    rising = shift_right_logical((own & _rising_diagonal(square)) * _GATHER_DIAGONAL, 56)
    falling = shift_right_logical((own & _falling_diagonal(square)) * _GATHER_DIAGONAL, 56)
    return (
        _flip_counts(256 * x + row)
        + _flip_counts(256 * y + column)
        + _flip_counts(256 * x + rising)
        + _flip_counts(256 * x + falling)
    )


@inline
def solve_1(own: int, alpha: int, square: int) -> int:
    """Return the score with only this square empty. If not above `alpha`, it is an upper bound."""
    gained, lead = _count_flips(own, square), 2 * popcount(own) - 63
    if_nobody_moves = select(lead > 0, lead + 1, lead - 1)
    # The other's move can only lower the score, so it is seldom worked out. The two conditions
    # share one branch, which is easier to predict than either.
    if select(gained != 0, alpha, if_nobody_moves) <= alpha:
        return select(gained != 0, lead + 2 * gained + 1, if_nobody_moves)
    lost = _count_flips(~own ^ (1 << square), square)
    return select(lost != 0, lead - 2 * lost - 1, if_nobody_moves)
