"""The moves that could stop a threat. Proofs rest on this: any move that is left out does lose.

So only threats that are sure count here. One that depends on which of Black's threes are real is
left to the search, which then tries every move against it.
"""

from core.engines.compiler.intrinsics import pointer_add, trailing_zeros
from core.engines.compiler.kernel import Words, inline, kernel
from core.engines.k_in_a_row.kernels import shapes
from core.engines.k_in_a_row.kernels.constants import DIRECTIONS, MAX_POINTS, WITH_FOULS
from core.engines.k_in_a_row.kernels.lines import (
    empty_in,
    neighbour,
    read_shapes,
    toggle_stone,
    window_at,
    with_stone,
)
from core.engines.k_in_a_row.kernels.moves import add_once, add_threats
from core.engines.k_in_a_row.kernels.state import Searcher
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

#: The plies from a move that ignores each threat to the opponent's five.
_LOSES_TO_OPEN_FOUR_IN, _LOSES_TO_FOUR_THREE_IN = 4, 6


@kernel
def list_defences(searcher: Searcher, cells: Words) -> tuple[int, int]:
    """List the defences. Return their number, and in how many plies any other move loses.

    Both are 0 if nothing threatens. Neither side may have a four on the board. The defender's own
    fours always count as defences, since they gain a move.
    """
    defender, attacker = searcher.side, searcher.side ^ 1
    attacks = pointer_add(cells, MAX_POINTS)  # The next ply's list is free until a move is made.
    if count_threats(searcher, attacker, OPEN_FOURS):
        attack_count = add_threats(searcher, attacker, OPEN_FOUR, attacks, 0)
        count = _add_cells_of_shapes(searcher, attacker, attacks[0], shapes.CLOSED_FOUR, cells, 0)
        for index in range(attack_count):
            count = _keep_those_that_stop(searcher, attacks[index], cells, count)
        return _add_own_fours(searcher, cells, count), _LOSES_TO_OPEN_FOUR_IN
    if count_threats(searcher, attacker, FOUR_THREES):
        for index in range(add_threats(searcher, attacker, FOUR_THREE, attacks, 0)):
            attack = attacks[index]
            block = _block_of_winning_four_three(searcher, attack)
            if block:
                # Either spoil the four or the three, or prepare to block the four with a four.
                count = _add_cells_of_shapes(
                    searcher, attacker, attack, shapes.OPEN_THREE, cells, 0
                )
                count = _add_cells_of_shapes(
                    searcher, defender, block, shapes.CLOSED_THREE, cells, count
                )
                return _add_own_fours(searcher, cells, count), _LOSES_TO_FOUR_THREE_IN
    return 0, 0


@kernel
def _add_cells_of_shapes(
    searcher: Searcher, side: int, cell: int, minimum: int, cells: Words, count: int
) -> int:
    """Add a cell, and the empty cells that share in each of its shapes of `minimum` or more."""
    count = add_once(cell, cells, count)
    for direction in range(DIRECTIONS):
        if _stored_shape(searcher, side, cell, direction) >= minimum:
            empty = empty_in(window_at(searcher, cell, direction))
            while empty:
                near = neighbour(cell, direction, trailing_zeros(empty))
                if _stored_shape(searcher, side, near, direction) >= shapes.CLOSED_THREE:
                    count = add_once(near, cells, count)
                empty &= empty - 1
    return count


@inline
def _keep_those_that_stop(searcher: Searcher, open_four: int, cells: Words, count: int) -> int:
    """Keep only the cells that stop the attacker's open four at this cell. Return their number."""
    defender, kept = searcher.side, 0
    for index in range(count):
        cell = cells[index]
        toggle_stone(searcher, cell, defender)
        if cell == open_four or _read_threat(searcher, defender ^ 1, open_four) != OPEN_FOUR:
            cells[kept] = cell
            kept += 1
        toggle_stone(searcher, cell, defender)
    return kept


@kernel
def _add_own_fours(searcher: Searcher, cells: Words, count: int) -> int:
    fours = pointer_add(cells, MAX_POINTS)
    for index in range(add_threats(searcher, searcher.side, FOUR, fours, 0)):
        count = add_once(fours[index], cells, count)
    return count


@kernel
def _block_of_winning_four_three(searcher: Searcher, four_three: int) -> int:
    """Return where its four would have to be blocked, if the three then wins for sure. Else 0."""
    attacker, block, three_is_real = searcher.side ^ 1, 0, False
    rule = searcher.rules[attacker]
    toggle_stone(searcher, four_three, attacker)
    for direction in range(DIRECTIONS):
        window = window_at(searcher, four_three, direction)
        is_part = _stored_shape(searcher, attacker, four_three, direction) >= shapes.OPEN_THREE
        empty = empty_in(window) if is_part else 0
        while empty:
            bit = trailing_zeros(empty)
            near = neighbour(four_three, direction, bit)
            next_shape = shapes.shape_in(with_stone(window, bit, attacker), attacker, rule)
            if next_shape == shapes.FIVE:
                block = near
            elif next_shape == shapes.OPEN_FOUR and not three_is_real:
                three_is_real = (
                    rule != WITH_FOULS or _read_threat(searcher, attacker, near) == OPEN_FOUR
                )
            empty &= empty - 1
    toggle_stone(searcher, four_three, attacker)
    block_threat = threat_at(searcher, searcher.side, block)
    return block if three_is_real and block_threat != FOUL and block_threat < FOUR else 0


@inline
def _stored_shape(searcher: Searcher, side: int, cell: int, direction: int) -> int:
    """Return a cell's shape as of the last move, whatever stones have been toggled since."""
    return shapes.shape_along(shapes.shapes_of_side(searcher.shapes[cell], side), direction)


@inline
def _read_threat(searcher: Searcher, side: int, cell: int) -> int:
    """Return a cell's threat from the lines, so that toggled stones count too."""
    return threat_of(read_shapes(searcher, side, cell), searcher.rules[side])
