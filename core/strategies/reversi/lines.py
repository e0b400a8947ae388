"""Edges and diagonals as text, so that a shape can be written the way it is drawn.

A line reads from corner to corner: `X` is the side being judged, `O` its opponent, `-` empty.
"""

from collections.abc import Callable, Iterable
from functools import cache

from core.rules.reversi.bitboard import squares_in

EDGES = (0x00000000000000FF, 0xFF00000000000000, 0x0101010101010101, 0x8080808080808080)
DIAGONALS = (0x8040201008040201, 0x0102040810204080)


def line_as_text(line: int, own: int, other: int) -> str:
    return "".join(_mark(square, own, other) for square in squares_in(line))


def _mark(square: int, own: int, other: int) -> str:
    if square & own:
        return "X"
    return "O" if square & other else "-"


def line_evaluation(lines: Iterable[int], worth: Callable[[str], int]) -> Callable[[int, int], int]:
    """Return an evaluation: what these lines are worth to one side, less to the other."""

    # A line has only 6,561 states, so a search soon finds all that it needs in the cache.
    @cache
    def balance(line: int, own: int, other: int) -> int:
        return worth(line_as_text(line, own, other)) - worth(line_as_text(line, other, own))

    def evaluate(own: int, other: int) -> int:
        total = 0
        for line in lines:
            total += balance(line, own & line, other & line)
        return total

    return evaluate
