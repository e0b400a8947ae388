"""Victory by continuous fours (VCF): a win in which each of the defender's moves is forced.

It is the search's quiescence search. Values are the attacker's: a win, or 0 if none is found.
"""

from core.engines.compiler.kernel import inline, kernel
from core.engines.k_in_a_row.kernels import threats
from core.engines.k_in_a_row.kernels.board import place, take_back
from core.engines.k_in_a_row.kernels.constants import LAST_SEARCHED_PLY
from core.engines.k_in_a_row.kernels.fouls import is_foul
from core.engines.k_in_a_row.kernels.immediate import immediate_result, must_block
from core.engines.k_in_a_row.kernels.lines import are_in_line
from core.engines.k_in_a_row.kernels.moves import add_threats, five_point, move_list
from core.engines.k_in_a_row.kernels.scored_moves import add_value, cell_of, pick_next_move
from core.engines.k_in_a_row.kernels.state import Searcher
from core.engines.k_in_a_row.kernels.threats import count_threats, threat_at

_NO_FOUR_YET = 0  # No point of the board has this cell.


@inline
def search_vcf(searcher: Searcher) -> int:
    """Return the value of a VCF for the side to move, or 0. There must be no immediate result."""
    searcher.vcf_node_limit = searcher.nodes + searcher.tuning.vcf_nodes
    return _try_fours(searcher, _NO_FOUR_YET, searcher.vcf_depth)


@kernel
def _try_fours(searcher: Searcher, last_four: int, depth: int) -> int:
    """Try the attacker's fours, the strongest first.

    To be quick it tries only fours that make something more, and after the first only those that
    build on the last. Against a Black with foul points any four will do, as the block may be one.
    """
    side, moves = searcher.side, move_list(searcher)
    if depth == 0 or searcher.nodes > searcher.vcf_node_limit or searcher.ply > LAST_SEARCHED_PLY:
        return 0
    if must_block(searcher):  # The defender's block made a four. Blocking that must make one too.
        cell = five_point(searcher, side ^ 1)
        is_four = threat_at(searcher, side, cell) >= threats.FOUR
        return _play_four(searcher, cell, depth) if is_four else 0
    any_four = count_threats(searcher, side ^ 1, threats.FOUL_POINTS) > 0
    if not count_threats(searcher, side, threats.FOURS if any_four else threats.STRONG_FOURS):
        return 0
    count = add_threats(searcher, side, threats.FOUR if any_four else threats.FOUR_PLUS, moves, 0)
    for index in range(count):
        moves[index] = add_value(moves[index], -threat_at(searcher, side, moves[index]))
    for index in range(count):
        cell = cell_of(pick_next_move(moves, index, count))
        if (
            last_four == _NO_FOUR_YET
            or are_in_line(cell, last_four)
            or threat_at(searcher, side, cell) >= threats.FOUR_THREE
        ):
            value = 0 if is_foul(searcher, side, cell) else _play_four(searcher, cell, depth)
            if value:
                return value
    return 0


@kernel
def _play_four(searcher: Searcher, cell: int, depth: int) -> int:
    """Play a four and its block, and search on."""
    place(searcher, cell)
    value = -immediate_result(searcher)
    if not value:
        block = five_point(searcher, searcher.side ^ 1)
        place(searcher, block)
        value = immediate_result(searcher) or _try_fours(searcher, cell, depth - 1)
        take_back(searcher, block)
    take_back(searcher, cell)
    return max(value, 0)
