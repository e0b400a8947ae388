"""The very last square. With no other gap on the board, each line through it is a single byte."""

import numpy as np

from core.engines.compiler.cdata import to_signed
from core.engines.compiler.intrinsics import popcount, select, shift_right_logical
from core.engines.compiler.kernel import inline
from core.engines.compiler.vectors import constant_table

_COLUMN = 0x0101010101010101  # Times this, a diagonal lands in the top byte.
_COLUMN_TO_ROW = 0x0102040810204080


def _flips_in_line(place: int, own: int) -> int:
    """Every square but `place` that is not in `own` is the other's."""
    below = [n for n in range(place) if own >> n & 1]
    above = [n for n in range(place + 1, 8) if own >> n & 1]
    return sum(abs(end - place) - 1 for end in below[-1:] + above[:1])


def _diagonals(slope: int) -> list[int]:
    def line(square: int) -> int:
        return square % 8 + slope * (square // 8)

    return [to_signed(sum(1 << it for it in range(64) if line(it) == line(sq))) for sq in range(64)]


_in_line = constant_table(
    "flips_in_line",
    np.array([_flips_in_line(place, own) for place in range(8) for own in range(256)], np.int8),
    int,
)
_rising = constant_table("rising", np.array(_diagonals(1), np.int64), int)
_falling = constant_table("falling", np.array(_diagonals(-1), np.int64), int)


@inline
def _flip_count(own: int, square: int) -> int:
    x, y = square & 7, square >> 3
    return (
        _in_line(256 * x + (own >> 8 * y & 255))
        + _in_line(256 * y + shift_right_logical((own >> x & _COLUMN) * _COLUMN_TO_ROW, 56))
        + _in_line(256 * x + shift_right_logical((own & _rising(square)) * _COLUMN, 56))
        + _in_line(256 * x + shift_right_logical((own & _falling(square)) * _COLUMN, 56))
    )


@inline
def solve_1(own: int, square: int) -> int:
    """Both sides' moves are worked out, since that is quicker than guessing which is needed."""
    gained, lost = _flip_count(own, square), _flip_count(~own ^ 1 << square, square)
    lead = 2 * popcount(own) - 63
    unplayed = select(lost != 0, lead - 2 * lost - 1, select(lead > 0, lead + 1, lead - 1))
    return select(gained != 0, lead + 2 * gained + 1, unplayed)
