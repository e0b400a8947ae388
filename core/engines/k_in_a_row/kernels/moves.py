"""Lists of cells. Each function adds to the first `count` in `cells`, and gives the new count."""

from core.engines.compiler.intrinsics import pointer_add, stack_words, trailing_zeros
from core.engines.compiler.kernel import Words, inline, kernel
from core.engines.compiler.vectors import bytes_at_least
from core.engines.k_in_a_row.kernels.board import cell_at
from core.engines.k_in_a_row.kernels.lines import is_empty
from core.engines.k_in_a_row.kernels.state import (
    CELL_MASK,
    CELLS,
    MAX_POINTS,
    REACH,
    STRIDE,
    Searcher,
)
from core.engines.k_in_a_row.kernels.threats import FIVE, FOUL

_NEVER = FIVE + 1


@inline
def room_for_moves(searcher: Searcher) -> Words:
    return pointer_add(searcher.moves, MAX_POINTS * searcher.ply)


@kernel
def _gather(searcher: Searcher, black: int, white: int, cells: Words, count: int) -> int:
    """Two rows of the board at a time."""
    for start in range(REACH * STRIDE, (REACH + searcher.height) * STRIDE, 2 * STRIDE):
        found = bytes_at_least(searcher.threats, start, black)
        found |= bytes_at_least(searcher.threats, CELLS + start, white)
        while found:
            cells[count] = start + trailing_zeros(found)
            count, found = count + 1, found & found - 1
    return count


@inline
def add_threats(searcher: Searcher, side: int, least: int, cells: Words, count: int) -> int:
    return _gather(searcher, _NEVER if side else least, least if side else _NEVER, cells, count)


@inline
def add_live(searcher: Searcher, cells: Words, count: int) -> int:
    """Where either side would make a two or more."""
    return _gather(searcher, FOUL, FOUL, cells, count)


@inline
def add_once(cell: int, cells: Words, count: int) -> int:
    for at in range(count):
        if cells[at] & CELL_MASK == cell:
            return count
    cells[count] = cell
    return count + 1


@kernel
def add_the_rest(searcher: Searcher, cells: Words, count: int) -> int:
    listed = stack_words()
    for word in range(STRIDE):
        listed[word] = 0
    for at in range(count):
        listed[(cells[at] & CELL_MASK) >> 5] |= 1 << (cells[at] & STRIDE - 1)
    for number in range(searcher.width * searcher.height):
        cell = cell_at(searcher, number)
        if is_empty(searcher, cell) and not listed[cell >> 5] >> (cell & STRIDE - 1) & 1:
            cells[count] = cell
            count += 1
    return count


@inline
def five_point(searcher: Searcher, side: int) -> int:
    """There must be one."""
    start = REACH * STRIDE
    while not bytes_at_least(searcher.threats, side * CELLS + start, FIVE):
        start += 2 * STRIDE
    return start + trailing_zeros(bytes_at_least(searcher.threats, side * CELLS + start, FIVE))


@inline
def pick_next_move(cells: Words, start: int, count: int) -> int:
    """One step of a selection sort, since most lists are left after a few moves."""
    least = cells[start]
    for at in range(start + 1, count):
        least = min(least, cells[at])
    at = start
    while cells[at] != least:
        at += 1
    cells[at], cells[start] = cells[start], least
    return least
