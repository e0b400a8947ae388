"""Making and unmaking moves, with the hash key and every empty cell's shapes and threats."""

from core.engines.compiler.intrinsics import mul_fold, trailing_zeros, words_at
from core.engines.compiler.kernel import inline, kernel
from core.engines.k_in_a_row.kernels.changes import pack_change, unpack_change
from core.engines.k_in_a_row.kernels.constants import (
    BLACK,
    CELLS,
    DIRECTIONS,
    FIVE_OR_MORE,
    LINES_PER_DIRECTION,
    REACH,
    STRIDE,
    WHITE,
)
from core.engines.k_in_a_row.kernels.lines import (
    MIDDLE_BIT,
    OFF_BOARD,
    empty_in,
    locate,
    neighbour,
    read_shapes,
    toggle,
    toggle_stone,
    window_around,
)
from core.engines.k_in_a_row.kernels.shapes import (
    pack_sides,
    replace_direction,
    shape_in,
    shapes_of_side,
)
from core.engines.k_in_a_row.kernels.state import Searcher
from core.engines.k_in_a_row.kernels.threats import count_increment, threat_of

_HASH_MULTIPLIER = 0x2545F4914F6CDD1D
_WHITE_TO_MOVE_KEY = 0x1B873593CC9E2D51
#: The bits of a window, less those that `empty_in` uses for its two outermost points.
_WITHIN_A_FIVE = (1 << (2 * MIDDLE_BIT)) - 2
_NO_PASS = -2  # As the ply of the last pass: not even the one before the root.


@inline
def _zobrist(number: int) -> int:
    """Return a random-looking key for a number. It is computed, so that no table is needed."""
    return mul_fold(mul_fold(number + 1, _HASH_MULTIPLIER), _HASH_MULTIPLIER)


@inline
def stone_key(cell: int, side: int) -> int:
    return _zobrist(2 * cell + side)


@inline
def key_after(searcher: Searcher, cell: int) -> int:
    """Return the hash key that the position will have after a move on this cell."""
    return searcher.key ^ stone_key(cell, searcher.side) ^ _WHITE_TO_MOVE_KEY


@kernel
def place(searcher: Searcher, cell: int) -> None:
    """Play a stone for the side to move."""
    searcher.nodes += 1
    searcher.key = key_after(searcher, cell)
    toggle_stone(searcher, cell, searcher.side)
    _push_ply(searcher)
    change = _update_cell(searcher, cell, 0, searcher.first_change[searcher.ply - 1])
    # Written out, so that each direction is a constant in its own copy of the code.
    change = _update_line(searcher, cell, 0, change)
    change = _update_line(searcher, cell, 1, change)
    change = _update_line(searcher, cell, 2, change)
    change = _update_line(searcher, cell, 3, change)
    searcher.first_change[searcher.ply] = change


@kernel
def take_back(searcher: Searcher, cell: int) -> None:
    """Undo the last move, which was on this cell."""
    _pop_ply(searcher)
    searcher.key = key_after(searcher, cell)
    toggle_stone(searcher, cell, searcher.side)
    start, end = searcher.first_change[searcher.ply], searcher.first_change[searcher.ply + 1]
    for change in range(start, end):
        changed, shapes, black, white = unpack_change(searcher.changes[change])
        searcher.shapes[changed] = shapes
        searcher.threats[changed], searcher.threats[CELLS + changed] = black, white


@inline
def make_pass(searcher: Searcher) -> None:
    _push_ply(searcher)
    searcher.key ^= _WHITE_TO_MOVE_KEY
    searcher.first_change[searcher.ply] = searcher.first_change[searcher.ply - 1]


@inline
def take_back_pass(searcher: Searcher) -> None:
    _pop_ply(searcher)
    searcher.key ^= _WHITE_TO_MOVE_KEY


@inline
def _push_ply(searcher: Searcher) -> None:
    ply, counts = searcher.ply, searcher.threat_counts
    counts[2 * (ply + 1) + BLACK] = counts[2 * ply + BLACK]
    counts[2 * (ply + 1) + WHITE] = counts[2 * ply + WHITE]
    searcher.ply, searcher.side = ply + 1, searcher.side ^ 1


@inline
def _pop_ply(searcher: Searcher) -> None:
    searcher.ply, searcher.side = searcher.ply - 1, searcher.side ^ 1


@inline
def _update_line(searcher: Searcher, cell: int, direction: int, change: int) -> int:
    """Update the empty cells within a new stone's reach on one line. Return the next change."""
    line, shift = locate(cell, direction)
    stones = searcher.lines[line]
    black_rule, white_rule = searcher.rules[BLACK], searcher.rules[WHITE]
    empty = empty_in(window_around(stones, shift))
    if black_rule == FIVE_OR_MORE:  # A longer row wins too, so the point beyond a five is moot.
        empty &= _WITHIN_A_FIVE
    while empty:
        bit = trailing_zeros(empty)
        near = neighbour(cell, direction, bit)
        window = window_around(stones, shift + bit - MIDDLE_BIT)
        black, white = shape_in(window, BLACK, black_rule), shape_in(window, WHITE, white_rule)
        shapes = replace_direction(searcher.shapes[near], direction, black, white)
        change = _update_cell(searcher, near, shapes, change)
        empty &= empty - 1
    return change


@inline
def _update_cell(searcher: Searcher, cell: int, shapes: int, change: int) -> int:
    """Give a cell new shapes and their threats, and log that. Return the next change's index."""
    old_shapes, threats, counts = searcher.shapes[cell], searcher.threats, 2 * searcher.ply
    old_black, old_white = threats[cell], threats[CELLS + cell]
    black = threat_of(shapes_of_side(shapes, BLACK), searcher.rules[BLACK])
    white = threat_of(shapes_of_side(shapes, WHITE), FIVE_OR_MORE)  # White never has fouls.
    # The log is written even if nothing has changed, which is quicker than a branch.
    searcher.changes[change] = pack_change(cell, old_shapes, old_black, old_white)
    searcher.shapes[cell], threats[cell], threats[CELLS + cell] = shapes, black, white
    searcher.threat_counts[counts + BLACK] += count_increment(black) - count_increment(old_black)
    searcher.threat_counts[counts + WHITE] += count_increment(white) - count_increment(old_white)
    return change + (shapes != old_shapes)


@inline
def cell_at(searcher: Searcher, point: int) -> int:
    """Return the cell of one of the board's points, which are numbered in reading order."""
    return (point // searcher.width + REACH) * STRIDE + point % searcher.width + REACH


@kernel
def set_up(searcher: Searcher, address: int, side: int) -> None:
    """Set up the root from a word for each point: 0, or a stone's side plus one."""
    points, contents = searcher.width * searcher.height, words_at(address)
    # The same stones on another board or under other rules are another position.
    variant = searcher.width | searcher.height << 5 | searcher.rules[BLACK] << 10
    searcher.key = _zobrist(2 * CELLS + variant)
    if side == WHITE:
        searcher.key ^= _WHITE_TO_MOVE_KEY
    searcher.side, searcher.ply, searcher.passed_at = side, 0, _NO_PASS
    searcher.threat_counts[BLACK] = searcher.threat_counts[WHITE] = 0
    for line in range(DIRECTIONS * LINES_PER_DIRECTION):
        searcher.lines[line] = -1  # Every point is `OFF_BOARD`, until it is toggled below.
    for cell in range(CELLS):
        searcher.shapes[cell] = searcher.threats[cell] = searcher.threats[CELLS + cell] = 0
    for point in range(points):
        toggle(searcher, cell_at(searcher, point), OFF_BOARD ^ contents[point])
    for point in range(points):
        cell = cell_at(searcher, point)
        if contents[point]:
            searcher.key ^= stone_key(cell, contents[point] - 1)
        else:
            black, white = read_shapes(searcher, BLACK, cell), read_shapes(searcher, WHITE, cell)
            _update_cell(searcher, cell, pack_sides(black, white), 0)
