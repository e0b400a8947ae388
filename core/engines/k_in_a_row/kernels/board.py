"""Placing a stone and taking it back, with every empty cell's shapes and threats kept up to date.

Each cell that changes gets two words in `changes`: its shapes after and before, and then its two
threats before and its number. Taking back reads them, and so does the network.
"""

from core.engines.compiler.intrinsics import mul_fold, trailing_zeros, words_at
from core.engines.compiler.kernel import inline, kernel
from core.engines.k_in_a_row.kernels.lines import empty_in, neighbour, place_on, shapes_now, toggle
from core.engines.k_in_a_row.kernels.shapes import shape_in
from core.engines.k_in_a_row.kernels.state import CELL_MASK, CELLS, REACH, STRIDE, Searcher
from core.engines.k_in_a_row.kernels.threats import tally_of, threat_of

_SCRAMBLER = 0x2545F4914F6CDD1D
_OTHER_SIDE = 0x1B873593CC9E2D51


@inline
def key_of(number: int) -> int:
    return mul_fold(mul_fold(number + 1, _SCRAMBLER), _SCRAMBLER)


@inline
def key_after(searcher: Searcher, cell: int) -> int:
    return searcher.key ^ key_of(2 * cell + searcher.side) ^ _OTHER_SIDE


@inline
def _change(searcher: Searcher, cell: int, made: int, at: int) -> int:
    """Gives the next place in `changes`. It always writes, which is quicker than to ask first."""
    before, threats, tally = searcher.shapes[cell], searcher.threats, 2 * searcher.ply
    black_before, white_before = threats[cell], threats[CELLS + cell]
    black, white = threat_of(made, searcher.rules[0]), threat_of(made >> 16, 0)
    searcher.changes[at] = made << 32 | before
    searcher.changes[at + 1] = white_before << 24 | black_before << 16 | cell
    searcher.shapes[cell], threats[cell], threats[CELLS + cell] = made, black, white
    searcher.threat_counts[tally] += tally_of(black) - tally_of(black_before)
    searcher.threat_counts[tally + 1] += tally_of(white) - tally_of(white_before)
    return at + 2 * (made != before)


@inline
def _change_along(searcher: Searcher, cell: int, direction: int, at: int) -> int:
    line, shift = place_on(cell, direction)
    stones, black_rule, white_rule = searcher.lines[line], searcher.rules[0], searcher.rules[1]
    empty = empty_in(stones >> shift - 2 * REACH)
    if not black_rule:  # Where a longer row wins too, the point beyond a five does not matter.
        empty &= (1 << 4 * REACH) - 2
    while empty:
        bit = trailing_zeros(empty)
        window, near = stones >> shift + bit - 4 * REACH, neighbour(cell, direction, bit)
        pair = shape_in(window, 0, black_rule) | shape_in(window, 1, white_rule) << 16
        kept = searcher.shapes[near] & ~(0xF000F << 4 * direction)
        at = _change(searcher, near, kept | pair << 4 * direction, at)
        empty &= empty - 1
    return at


@inline
def _next_ply(searcher: Searcher) -> None:
    ply = searcher.ply
    searcher.threat_counts[2 * ply + 2] = searcher.threat_counts[2 * ply]
    searcher.threat_counts[2 * ply + 3] = searcher.threat_counts[2 * ply + 1]
    searcher.ply, searcher.side = ply + 1, searcher.side ^ 1


@inline
def _last_ply(searcher: Searcher) -> None:
    searcher.ply, searcher.side = searcher.ply - 1, searcher.side ^ 1
    searcher.summed = min(searcher.summed, searcher.ply)


@kernel
def place(searcher: Searcher, cell: int) -> None:
    searcher.nodes += 1
    searcher.key = key_after(searcher, cell)
    toggle(searcher, cell, searcher.side + 1)
    _next_ply(searcher)
    at = _change(searcher, cell, 0, searcher.first_change[searcher.ply - 1])
    at = _change_along(searcher, cell, 1, _change_along(searcher, cell, 0, at))
    at = _change_along(searcher, cell, 3, _change_along(searcher, cell, 2, at))
    searcher.first_change[searcher.ply] = at


@kernel
def take_back(searcher: Searcher, cell: int) -> None:
    _last_ply(searcher)
    searcher.key = key_after(searcher, cell)
    toggle(searcher, cell, searcher.side + 1)
    for at in range(
        searcher.first_change[searcher.ply], searcher.first_change[searcher.ply + 1], 2
    ):
        before = searcher.changes[at + 1]
        near = before & CELL_MASK
        searcher.shapes[near] = searcher.changes[at] & 0xFFFFFFFF
        searcher.threats[near], searcher.threats[CELLS + near] = before >> 16, before >> 24


@inline
def make_pass(searcher: Searcher) -> None:
    _next_ply(searcher)
    searcher.key ^= _OTHER_SIDE
    searcher.first_change[searcher.ply] = searcher.first_change[searcher.ply - 1]


@inline
def take_back_pass(searcher: Searcher) -> None:
    _last_ply(searcher)
    searcher.key ^= _OTHER_SIDE


@inline
def cell_at(searcher: Searcher, number: int) -> int:
    """The board's points, in reading order."""
    return (number // searcher.width + REACH) * STRIDE + number % searcher.width + REACH


@kernel
def arrange(searcher: Searcher, contents: int, side: int) -> None:
    """`contents` is the address of a word for each point: 0, or a stone as `toggle` takes it."""
    points, stones = searcher.width * searcher.height, words_at(contents)
    variant = searcher.width | searcher.height << 5 | searcher.rules[0] << 10
    searcher.key = key_of(2 * CELLS + variant) ^ _OTHER_SIDE * side
    searcher.side, searcher.ply, searcher.passed_at = side, 0, -2
    searcher.threat_counts[0] = searcher.threat_counts[1] = 0
    for line in range(4 * 64):
        searcher.lines[line] = -1
    for cell in range(CELLS):
        searcher.shapes[cell] = searcher.threats[cell] = searcher.threats[CELLS + cell] = 0
    for number in range(points):
        toggle(searcher, cell_at(searcher, number), 3 ^ stones[number])
    for number in range(points):
        cell = cell_at(searcher, number)
        if stones[number]:
            searcher.key ^= key_of(2 * cell + stones[number] - 1)
        else:
            made = shapes_now(searcher, 0, cell) | shapes_now(searcher, 1, cell) << 16
            _change(searcher, cell, made, 0)
