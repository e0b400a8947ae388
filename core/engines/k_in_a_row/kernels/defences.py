"""The moves that could stop a threat. Proofs rest on this: any move that is left out does lose.

So only threats that are sure count here. One that depends on which of Black's threes are real is
left to the search, which then tries every move against it.
"""

from core.engines.compiler.intrinsics import pointer_add, trailing_zeros
from core.engines.compiler.kernel import Words, inline, kernel
from core.engines.k_in_a_row.kernels import shapes
from core.engines.k_in_a_row.kernels.lines import empty_in, neighbour, shapes_now, toggle, window_at
from core.engines.k_in_a_row.kernels.moves import add_once, add_threats
from core.engines.k_in_a_row.kernels.state import MAX_POINTS, WITH_FOULS, Searcher
from core.engines.k_in_a_row.kernels.threats import (
    FOUL,
    FOUR,
    FOUR_THREE,
    FOUR_THREES,
    OPEN_FOUR,
    OPEN_FOURS,
    count_threats,
    threat_at,
    threat_of,
)


@inline
def _shape_at(searcher: Searcher, side: int, cell: int, direction: int) -> int:
    return searcher.shapes[cell] >> 16 * side + 4 * direction & 15


@inline
def _threat_now(searcher: Searcher, side: int, cell: int) -> int:
    return threat_of(shapes_now(searcher, side, cell), searcher.rules[side])


@kernel
def list_defences(searcher: Searcher, cells: Words) -> tuple[int, int]:
    """How many there are, and in how many plies any other move loses: 0 if nothing threatens.

    Neither side may have a four on the board. One's own fours always count, since they gain a move.
    """
    other, spare = searcher.side ^ 1, pointer_add(cells, MAX_POINTS)
    if count_threats(searcher, other, OPEN_FOURS):
        total = add_threats(searcher, other, OPEN_FOUR, spare, 0)
        count = _add_along(searcher, other, spare[0], shapes.CLOSED_FOUR, cells, 0)
        for at in range(total):
            count = _keep_spoilers(searcher, spare[at], cells, count)
        return _add_own_fours(searcher, cells, count), 4
    if count_threats(searcher, other, FOUR_THREES):
        for at in range(add_threats(searcher, other, FOUR_THREE, spare, 0)):
            block = _sure_block(searcher, spare[at])
            if block:
                count = _add_along(searcher, other, spare[at], shapes.OPEN_THREE, cells, 0)
                count = _add_along(searcher, other ^ 1, block, shapes.CLOSED_THREE, cells, count)
                return _add_own_fours(searcher, cells, count), 6
    return 0, 0


@kernel
def _add_along(
    searcher: Searcher, side: int, cell: int, least: int, cells: Words, count: int
) -> int:
    """The cell, and on each line where it makes `least` or more, those that share in that."""
    count = add_once(cell, cells, count)
    for direction in range(4):
        if _shape_at(searcher, side, cell, direction) >= least:
            empty = empty_in(window_at(searcher, cell, direction))
            while empty:
                near = neighbour(cell, direction, trailing_zeros(empty))
                if _shape_at(searcher, side, near, direction) >= shapes.CLOSED_THREE:
                    count = add_once(near, cells, count)
                empty &= empty - 1
    return count


@inline
def _keep_spoilers(searcher: Searcher, open_four: int, cells: Words, count: int) -> int:
    side, kept = searcher.side, 0
    for at in range(count):
        cell = cells[at]
        toggle(searcher, cell, side + 1)
        if cell == open_four or _threat_now(searcher, side ^ 1, open_four) != OPEN_FOUR:
            cells[kept] = cell
            kept += 1
        toggle(searcher, cell, side + 1)
    return kept


@kernel
def _add_own_fours(searcher: Searcher, cells: Words, count: int) -> int:
    spare = pointer_add(cells, MAX_POINTS)
    for at in range(add_threats(searcher, searcher.side, FOUR, spare, 0)):
        count = add_once(spare[at], cells, count)
    return count


@kernel
def _sure_block(searcher: Searcher, four_three: int) -> int:
    """Where its four would have to be blocked, if the three then wins for certain. Otherwise 0."""
    other, block, opens = searcher.side ^ 1, 0, False
    rule = searcher.rules[other]
    toggle(searcher, four_three, other + 1)
    for direction in range(4):
        window = window_at(searcher, four_three, direction)
        is_part = _shape_at(searcher, other, four_three, direction) >= shapes.OPEN_THREE
        empty = empty_in(window) if is_part else 0
        while empty:
            near = neighbour(four_three, direction, trailing_zeros(empty))
            then = shapes.shape_in(window | (empty & -empty) << other, other, rule)
            if then == shapes.FIVE:
                block = near
            elif then == shapes.OPEN_FOUR and not opens:
                opens = rule != WITH_FOULS or _threat_now(searcher, other, near) == OPEN_FOUR
            empty &= empty - 1
    toggle(searcher, four_three, other + 1)
    answer = threat_at(searcher, searcher.side, block)
    return block if opens and answer != FOUL and answer < FOUR else 0
