"""The very last square. With no other gap on the board, each line through it is a single byte."""

import numpy as np

from core.engines.compiler.instructions import count, down, either
from core.engines.compiler.kernel import inline
from core.engines.compiler.record import signed
from core.engines.compiler.vectors import table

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

    return [signed(sum(1 << it for it in range(64) if line(it) == line(sq))) for sq in range(64)]


_in_line = table(
    "flips_in_line",
    np.array([_flips_in_line(place, own) for place in range(8) for own in range(256)], np.int8),
    int,
)
_rising = table("rising", np.array(_diagonals(1), np.int64), int)
_falling = table("falling", np.array(_diagonals(-1), np.int64), int)


@inline
def _flip_count(own: int, square: int) -> int:
    x, y = square & 7, square >> 3
    return (
        _in_line(256 * x + (own >> 8 * y & 255))
        + _in_line(256 * y + down((own >> x & _COLUMN) * _COLUMN_TO_ROW, 56))
        + _in_line(256 * x + down((own & _rising(square)) * _COLUMN, 56))
        + _in_line(256 * x + down((own & _falling(square)) * _COLUMN, 56))
    )


@inline
def last_one(own: int, square: int) -> int:
    """Both sides' moves are worked out, since that is quicker than guessing which is needed."""
    gained, lost = _flip_count(own, square), _flip_count(~own ^ 1 << square, square)
    lead = 2 * count(own) - 63
    unplayed = either(lost != 0, lead - 2 * lost - 1, either(lead > 0, lead + 1, lead - 1))
    return either(gained != 0, lead + 2 * gained + 1, unplayed)
