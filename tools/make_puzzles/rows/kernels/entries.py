"""The kernels that Python calls."""

from core.engines.compiler.kernel import entry
from core.engines.k_in_a_row.kernels import board, features
from core.engines.k_in_a_row.kernels.state import Searcher
from tools.make_puzzles.rows.kernels import lengths, proof_numbers
from tools.make_puzzles.rows.kernels.table import INFINITE


@entry
def set_up(searcher: Searcher, address: int, side: int) -> int:
    board.set_up(searcher, address, side)
    features.forget_features(searcher)
    return 0


@entry
def succeeds(searcher: Searcher, is_attacker: int) -> int:
    proof, _ = proof_numbers.settle(searcher, is_attacker != 0, INFINITE, INFINITE)
    return proof == 0


@entry
def wins_within(searcher: Searcher, moves: int) -> int:
    return lengths.wins_within(searcher, moves)


@entry
def loses_within(searcher: Searcher, moves: int) -> int:
    return lengths.loses_within(searcher, moves)
