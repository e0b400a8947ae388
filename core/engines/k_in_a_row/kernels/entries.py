"""What Python calls."""

from core.engines.compiler.constants import NO_MOVE
from core.engines.compiler.kernel import entry
from core.engines.compiler.transposition import move_of
from core.engines.k_in_a_row.kernels import board, fouls, network, search, vcf, vct
from core.engines.k_in_a_row.kernels.moves import add_live, five_point, room_for_moves
from core.engines.k_in_a_row.kernels.state import Searcher
from core.engines.k_in_a_row.kernels.table import recall


@entry
def arrange(searcher: Searcher, contents: int, side: int) -> int:
    board.arrange(searcher, contents, side)
    network.sum_afresh(searcher)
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
    return vcf.immediate_result(searcher)


@entry
def evaluate(searcher: Searcher) -> int:
    return network.evaluate(searcher)


@entry
def live_cells(searcher: Searcher) -> int:
    """How many. They are in the ply's part of `moves`."""
    return add_live(searcher, room_for_moves(searcher), 0)


@entry
def weighed_moves(searcher: Searcher) -> int:
    """How many. They are in the ply's part of `moves`."""
    count, _ = search.list_moves(searcher, room_for_moves(searcher))
    network.evaluate(searcher)
    network.apply_policy(searcher, room_for_moves(searcher), count)
    return count


@entry
def best_move(searcher: Searcher, alpha: int, beta: int, depth: int, likely: int) -> int:
    network.evaluate(searcher)
    return search.best_move(searcher, alpha, beta, depth, likely)


@entry
def best_threat(searcher: Searcher, depth: int) -> int:
    if vcf.immediate_result(searcher) or vcf.must_block(searcher):
        return 0
    return vct.best_threat(searcher, depth)


@entry
def expected_move(searcher: Searcher) -> int:
    """None once the result is foregone, since the search has then not looked further."""
    if vcf.immediate_result(searcher):
        return NO_MOVE
    if vcf.must_block(searcher):
        return five_point(searcher, searcher.side ^ 1)
    return move_of(recall(searcher, searcher.key, 0)[0])
