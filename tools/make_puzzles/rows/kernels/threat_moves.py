"""Each side's moves in a win by threats."""

from core.engines.compiler.intrinsics import pointer_add
from core.engines.compiler.kernel import Words, inline, kernel
from core.engines.k_in_a_row.kernels import shapes, threats
from core.engines.k_in_a_row.kernels.constants import DIRECTIONS, MAX_POINTS
from core.engines.k_in_a_row.kernels.fouls import is_foul
from core.engines.k_in_a_row.kernels.immediate import must_block
from core.engines.k_in_a_row.kernels.lines import MIDDLE_BIT, neighbour, window_at
from core.engines.k_in_a_row.kernels.moves import add_once, add_remaining, add_threats
from core.engines.k_in_a_row.kernels.state import Searcher
from core.engines.k_in_a_row.kernels.threats import count_threats, threat_at

#: In place of a count of moves: the mover has a five to make, or is a defender under no threat.
HAS_SUCCEEDED = -1
_NO_THREAT = -1


@kernel
def list_moves(searcher: Searcher, is_attacker: bool, cells: Words) -> int:
    """List the mover's legal attacks or defences. Return their number, or `HAS_SUCCEEDED`."""
    side = searcher.side
    if count_threats(searcher, side, threats.FIVES):
        return HAS_SUCCEEDED
    if must_block(searcher):
        count = 1 if add_threats(searcher, side ^ 1, threats.FIVE, cells, 0) == 1 else 0
    elif is_attacker:
        count = add_threats(searcher, side, threats.THREE, cells, 0)
    else:
        count = _list_blocks_of_threes(searcher, cells)
        if count == _NO_THREAT:
            return HAS_SUCCEEDED
        fours = pointer_add(cells, MAX_POINTS)  # The next ply's list is free until a move is made.
        for index in range(add_threats(searcher, side, threats.FOUR, fours, 0)):
            count = add_once(fours[index], cells, count)
    legal = 0
    for index in range(count):
        if not is_foul(searcher, side, cells[index]):
            cells[legal] = cells[index]
            legal += 1
    return legal


@kernel
def _list_blocks_of_threes(searcher: Searcher, cells: Words) -> int:
    """List the points that stop every open four of the opponent, or return `_NO_THREAT`."""
    attacker, attacks = searcher.side ^ 1, pointer_add(cells, MAX_POINTS)
    count, has_unsure_threat = _NO_THREAT, False
    for index in range(add_threats(searcher, attacker, threats.POSSIBLE_FOUL_FOUR, attacks, 0)):
        cell = attacks[index]
        for direction in range(DIRECTIONS):
            low, high = _ends_of_open_four(searcher, attacker, cell, direction)
            if not low or is_foul(searcher, attacker, cell):
                continue
            if threat_at(searcher, attacker, cell) == threats.POSSIBLE_FOUL_FOUR:
                has_unsure_threat = True  # A stone anywhere may make its double three real.
            elif count == _NO_THREAT:
                cells[0], cells[1], cells[2], count = cell, low, high, 3
            else:
                kept = 0
                for earlier in range(count):
                    if cells[earlier] in (cell, low, high):
                        cells[kept] = cells[earlier]
                        kept += 1
                count = kept
    if has_unsure_threat and count == _NO_THREAT:
        return add_remaining(searcher, cells, 0)
    return count


@inline
def _ends_of_open_four(searcher: Searcher, side: int, cell: int, direction: int) -> tuple[int, int]:
    """Return the ends of the open four that a stone would make, or zeros if it would make none."""
    own_shapes = shapes.shapes_of_side(searcher.shapes[cell], side)
    if shapes.shape_along(own_shapes, direction) != shapes.OPEN_FOUR:
        return 0, 0
    window, low, high = window_at(searcher, cell, direction), MIDDLE_BIT - 2, MIDDLE_BIT + 2
    while (window >> low) & 3 == side + 1:
        low -= 2
    while (window >> high) & 3 == side + 1:
        high += 2
    if high - low != 2 * 5:  # The engine also calls two fours on one line an open four.
        return 0, 0
    return neighbour(cell, direction, low), neighbour(cell, direction, high)
