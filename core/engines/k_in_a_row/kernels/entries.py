"""The kernels that Python calls. `Engine` has a method for each. All must return an integer."""

from core.engines.compiler.constants import NO_MOVE
from core.engines.compiler.kernel import entry
from core.engines.k_in_a_row.kernels import board, features, fouls, immediate, network, search, vct
from core.engines.k_in_a_row.kernels.moves import add_live, five_point, move_list
from core.engines.k_in_a_row.kernels.state import Searcher
from core.engines.k_in_a_row.kernels.table import tt_probe


@entry
def set_up(searcher: Searcher, address: int, side: int) -> int:
    board.set_up(searcher, address, side)
    features.forget_features(searcher)
    return 0


@entry
def place(searcher: Searcher, cell: int) -> int:
    board.place(searcher, cell)
    return 0


@entry
def take_back(searcher: Searcher, cell: int) -> int:
    board.take_back(searcher, cell)
    return 0


@entry
def is_foul(searcher: Searcher, cell: int) -> int:
    return fouls.is_foul(searcher, searcher.side, cell)


@entry
def immediate_result(searcher: Searcher) -> int:
    return immediate.immediate_result(searcher)


@entry
def evaluate(searcher: Searcher) -> int:
    return network.evaluate(searcher)


@entry
def list_live_cells(searcher: Searcher) -> int:
    """Put the live cells in the ply's move list, and return their number."""
    return add_live(searcher, move_list(searcher), 0)


@entry
def list_candidates(searcher: Searcher) -> int:
    """Put the candidates and their surprisals in the ply's move list, and return their number."""
    count, _ = search.list_candidates(searcher, move_list(searcher))
    network.apply_policy(searcher, move_list(searcher), count)
    return count


@entry
def search_root(searcher: Searcher, alpha: int, beta: int, depth: int, first_move: int) -> int:
    return search.find_best_move(searcher, alpha, beta, depth, first_move)


@entry
def search_vct(searcher: Searcher, depth: int, nodes: int) -> int:
    searcher.vct_node_limit = searcher.nodes + nodes
    if immediate.immediate_result(searcher) or immediate.must_block(searcher):
        return 0
    return vct.search_attacks(searcher, depth)


@entry
def pv_move(searcher: Searcher) -> int:
    """Return the move that the search expects here: a forced block, or the table's move."""
    if immediate.immediate_result(searcher):  # The search has not looked further.
        return NO_MOVE
    if immediate.must_block(searcher):
        return five_point(searcher, searcher.side ^ 1)
    tt_move, _, _ = tt_probe(searcher, searcher.key, 0)
    return tt_move
