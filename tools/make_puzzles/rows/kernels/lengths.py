"""Whether there is a win within so many of the attacker's moves. The network only orders them."""

from core.engines.compiler.kernel import kernel
from core.engines.k_in_a_row.kernels import threats
from core.engines.k_in_a_row.kernels.board import place, take_back
from core.engines.k_in_a_row.kernels.constants import LAST_SEARCHED_PLY
from core.engines.k_in_a_row.kernels.immediate import must_block
from core.engines.k_in_a_row.kernels.moves import move_list
from core.engines.k_in_a_row.kernels.network import apply_policy
from core.engines.k_in_a_row.kernels.scored_moves import cell_of, pick_next_move
from core.engines.k_in_a_row.kernels.state import Searcher
from core.engines.k_in_a_row.kernels.threats import threat_at
from tools.make_puzzles.rows.kernels.table import DISPROOF, ENOUGH, TOO_FEW, own_entry
from tools.make_puzzles.rows.kernels.threat_moves import HAS_SUCCEEDED, list_moves


@kernel
def wins_within(searcher: Searcher, moves: int) -> bool:
    """Return whether the attacker, who is to move, wins within so many moves."""
    cells = move_list(searcher)
    count = list_moves(searcher, True, cells)
    if count == HAS_SUCCEEDED:
        return True
    if searcher.ply > LAST_SEARCHED_PLY:
        searcher.vcf_node_limit = 0
    if moves == 1 or searcher.nodes > searcher.vcf_node_limit:
        return False
    entry = own_entry(searcher)
    if moves >= entry[ENOUGH] or moves <= entry[TOO_FEW] or entry[DISPROOF] == 0:
        return moves >= entry[ENOUGH]
    apply_policy(searcher, cells, count)
    for index in range(count):
        cell = cell_of(pick_next_move(cells, index, count))
        if moves > 2 or threat_at(searcher, searcher.side, cell) >= threats.FOUR:
            place(searcher, cell)
            has_won = loses_within(searcher, moves - 1)
            take_back(searcher, cell)
            if has_won:
                own_entry(searcher)[ENOUGH] = moves
                return True
    own_entry(searcher)[TOO_FEW] = moves
    return False


@kernel
def loses_within(searcher: Searcher, moves: int) -> bool:
    """Return whether the defender, who is to move, loses within so many moves of the attacker."""
    cells = move_list(searcher)
    count = list_moves(searcher, False, cells)
    if count == HAS_SUCCEEDED or (moves == 1 and not must_block(searcher)):
        return False
    if count > 1:
        apply_policy(searcher, cells, count)
    for index in range(count):
        cell = cell_of(pick_next_move(cells, index, count))
        place(searcher, cell)
        has_lost = wins_within(searcher, moves)
        take_back(searcher, cell)
        if not has_lost:
            return False
    return True
