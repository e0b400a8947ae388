"""The kernels that Python calls. `Engine` has a method for each."""

from core.engines.compiler import transposition
from core.engines.compiler.kernel import entry
from core.engines.reversi.kernels import endgame, midgame, moves, stability
from core.engines.reversi.kernels.state import Searcher
from core.engines.reversi.kernels.table import probe_position


@entry
def legal_moves(own: int, other: int) -> int:
    return moves.legal_moves(own, other)


@entry
def flips(square: int, own: int, other: int) -> int:
    return moves.flips(square, own, other)


@entry
def stable_discs(own: int, other: int) -> int:
    return stability.stable_discs(own, stability.open_lines(~(own | other)))


@entry
def search(searcher: Searcher, own: int, other: int, alpha: int, beta: int, depth: int) -> int:
    return midgame.search(searcher, own, other, alpha, beta, depth)


@entry
def solve(searcher: Searcher, own: int, other: int, alpha: int) -> int:
    return endgame.solve(searcher, own, other, alpha)


@entry
def tt_move(searcher: Searcher, own: int, other: int) -> int:
    return transposition.move_of(probe_position(searcher, own, other))
