"""Move generation. Each `add_` function appends to the first `count` cells of a list, and returns
the new count.
"""

from core.engines.compiler.intrinsics import pointer_add, stack_words, trailing_zeros
from core.engines.compiler.kernel import Words, inline, kernel
from core.engines.compiler.vectors import bytes_at_least
from core.engines.k_in_a_row.kernels.board import cell_at
from core.engines.k_in_a_row.kernels.constants import BLACK, CELLS, MAX_POINTS, REACH, STRIDE
from core.engines.k_in_a_row.kernels.lines import column_of, is_empty, row_of
from core.engines.k_in_a_row.kernels.scored_moves import cell_of
from core.engines.k_in_a_row.kernels.state import Searcher
from core.engines.k_in_a_row.kernels.threats import FIVE, FOUL, NOTHING

_ANY_THREAT, _NO_THREAT_IS_ENOUGH = NOTHING + 1, FIVE + 1
SCAN_START = REACH * STRIDE
SCAN_CELLS = 2 * STRIDE  # `bytes_at_least` looks at two rows at once.


@inline
def move_list(searcher: Searcher) -> Words:
    """Return the room for the present ply's moves."""
    return pointer_add(searcher.moves, MAX_POINTS * searcher.ply)


@inline
def is_excluded(searcher: Searcher, cell: int) -> bool:
    """Return whether this is the root, and it has been told not to play the cell."""
    return searcher.ply == 0 and searcher.excluded[cell] != 0


@inline
def add_threats(searcher: Searcher, side: int, minimum: int, cells: Words, count: int) -> int:
    """Add the cells where this side would make the threat `minimum` or a greater one."""
    black_minimum = minimum if side == BLACK else _NO_THREAT_IS_ENOUGH
    white_minimum = _NO_THREAT_IS_ENOUGH if side == BLACK else minimum
    return _add_either_sides(searcher, black_minimum, white_minimum, cells, count)


@inline
def add_live(searcher: Searcher, cells: Words, count: int) -> int:
    """Add the live cells: those where either side would make a two or more."""
    return _add_either_sides(searcher, _ANY_THREAT, _ANY_THREAT, cells, count)


@inline
def add_active(searcher: Searcher, cells: Words, count: int) -> int:
    """Add the active cells: those where either side would make a three or more, or a foul."""
    return _add_either_sides(searcher, FOUL, FOUL, cells, count)


@kernel
def _add_either_sides(
    searcher: Searcher, black_minimum: int, white_minimum: int, cells: Words, count: int
) -> int:
    for start in range(SCAN_START, SCAN_START + searcher.height * STRIDE, SCAN_CELLS):
        found = bytes_at_least(searcher.threats, start, black_minimum)
        found |= bytes_at_least(searcher.threats, CELLS + start, white_minimum)
        while found:
            cells[count] = start + trailing_zeros(found)
            count += 1
            found &= found - 1
    return count


@inline
def add_once(cell: int, cells: Words, count: int) -> int:
    """Add a cell, unless it is listed already."""
    for index in range(count):
        if cell_of(cells[index]) == cell:
            return count
    cells[count] = cell
    return count + 1


@kernel
def add_remaining(searcher: Searcher, cells: Words, count: int) -> int:
    """Add every empty cell that is not listed yet."""
    listed = stack_words()  # A bit for each column of each row.
    for row in range(STRIDE):
        listed[row] = 0
    for index in range(count):
        cell = cell_of(cells[index])
        listed[row_of(cell)] |= 1 << column_of(cell)
    for point in range(searcher.width * searcher.height):
        cell = cell_at(searcher, point)
        if is_empty(searcher, cell) and not (listed[row_of(cell)] >> column_of(cell)) & 1:
            cells[count] = cell
            count += 1
    return count


@inline
def five_point(searcher: Searcher, side: int) -> int:
    """Return the first cell where this side would make a five. There must be one."""
    start = SCAN_START
    while not bytes_at_least(searcher.threats, side * CELLS + start, FIVE):
        start += SCAN_CELLS
    return start + trailing_zeros(bytes_at_least(searcher.threats, side * CELLS + start, FIVE))
