"""Wins that need no search, and victory by continuous fours (VCF)."""

from core.engines.compiler.kernel import inline, kernel
from core.engines.k_in_a_row.kernels import threats
from core.engines.k_in_a_row.kernels.board import place, take_back
from core.engines.k_in_a_row.kernels.fouls import is_foul
from core.engines.k_in_a_row.kernels.lines import are_in_line
from core.engines.k_in_a_row.kernels.moves import (
    add_threats,
    five_point,
    pick_next_move,
    room_for_moves,
)
from core.engines.k_in_a_row.kernels.state import CELL_BITS, CELL_MASK, MAX_PLIES, WIN, Searcher
from core.engines.k_in_a_row.kernels.threats import count_threats, threat_at
from core.engines.k_in_a_row.kernels.tuning import PATIENCE


@inline
def must_block(searcher: Searcher) -> bool:
    return count_threats(searcher, searcher.side ^ 1, threats.FIVES) > 0


@kernel
def immediate_result(searcher: Searcher) -> int:
    """The value, if the counts of threats settle it. Otherwise 0."""
    side, other, win = searcher.side, searcher.side ^ 1, WIN - searcher.ply
    if count_threats(searcher, side, threats.FIVES):
        return win - 1
    if must_block(searcher):
        lost = count_threats(searcher, other, threats.FIVES) > 1
        return 2 - win if lost or is_foul(searcher, side, five_point(searcher, other)) else 0
    if count_threats(searcher, side, threats.OPEN_FOURS):
        return win - 3
    # A foul point may turn into a four, once a white stone has cut one of its lines.
    counters = count_threats(searcher, other, threats.FOURS) + count_threats(
        searcher, other, threats.FOUL_POINTS
    )
    return win - 5 if count_threats(searcher, side, threats.DOUBLE_THREES) and not counters else 0


@inline
def search_vcf(searcher: Searcher) -> int:
    """The value of such a win, or 0. The result must not be foregone."""
    searcher.patience = searcher.nodes + PATIENCE
    return _next_four(searcher, 0, searcher.fours)


@kernel
def _next_four(searcher: Searcher, last: int, most: int) -> int:
    """To be quick it tries only fours that make something more, and after the `last` one only those
    that build on it. Against a Black with foul points any four will do, as the block may be one.
    """
    side, cells = searcher.side, room_for_moves(searcher)
    if most == 0 or searcher.nodes > searcher.patience or searcher.ply > MAX_PLIES - 4:
        return 0
    if must_block(searcher):
        cell = five_point(searcher, side ^ 1)
        is_four = threat_at(searcher, side, cell) >= threats.FOUR
        return _after_four(searcher, cell, most) if is_four else 0
    traps = count_threats(searcher, side ^ 1, threats.FOUL_POINTS) > 0
    if not count_threats(searcher, side, threats.FOURS if traps else threats.GOOD_FOURS):
        return 0
    count = add_threats(searcher, side, threats.FOUR if traps else threats.FOUR_PLUS, cells, 0)
    for at in range(count):
        cells[at] -= threat_at(searcher, side, cells[at]) << CELL_BITS
    for at in range(count):
        cell = pick_next_move(cells, at, count) & CELL_MASK
        if (
            not last
            or are_in_line(cell, last)
            or threat_at(searcher, side, cell) >= threats.FOUR_THREE
        ):
            value = 0 if is_foul(searcher, side, cell) else _after_four(searcher, cell, most)
            if value:
                return value
    return 0


@kernel
def _after_four(searcher: Searcher, cell: int, most: int) -> int:
    place(searcher, cell)
    value = -immediate_result(searcher)
    if not value:
        block = five_point(searcher, searcher.side ^ 1)
        place(searcher, block)
        value = immediate_result(searcher) or _next_four(searcher, cell, most - 1)
        take_back(searcher, block)
    take_back(searcher, cell)
    return max(value, 0)
