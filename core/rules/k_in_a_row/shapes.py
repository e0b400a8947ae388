"""The shape that a stone makes on one line, in five in a row. Shapes may have gaps."""

from enum import IntEnum
from functools import lru_cache

from core.rules.k_in_a_row.board import EMPTY, REACH


class Shape(IntEnum):
    """Shapes from weak to strong. An open one can grow to a four with both ends free."""

    NOTHING = 0
    CLOSED_TWO = 1
    OPEN_TWO = 2
    CLOSED_THREE = 3
    OPEN_THREE = 4
    CLOSED_FOUR = 5
    #: Also two fours on one line, which are as hard to stop.
    OPEN_FOUR = 6
    FIVE = 7


_CLOSED = {2: Shape.CLOSED_TWO, 3: Shape.CLOSED_THREE, 4: Shape.CLOSED_FOUR, 5: Shape.FIVE}


@lru_cache(maxsize=1 << 16)
def shape_on(line: str, stone: str, exact: bool) -> Shape:
    """Return what `stone` makes in the middle of a line from `Board.lines`."""
    if stone not in line:
        return Shape.NOTHING
    line = line[:REACH] + stone + line[REACH + 1 :]
    # By where it starts: the stones in each five that the middle could still be part of.
    fives = {
        start: line.count(stone, start, start + 5)
        for start in range(REACH - 4, REACH + 1)
        if not line[start : start + 5].strip(stone + EMPTY)
        and not (exact and stone in (line[start - 1], line[start + 5]))
    }
    most = max(fives.values(), default=0)
    fullest = [start for start, stones in fives.items() if stones == most]
    if most == 4:
        is_open = len({line.index(EMPTY, start) for start in fullest}) > 1
    else:
        is_open = any(start + 1 in fullest and line[start] == EMPTY for start in fullest)
    closed = _CLOSED.get(most, Shape.NOTHING)
    return Shape(closed + 1) if is_open and 1 < most < 5 else closed
