"""Games between two settings of the search, with equal numbers of nodes."""

from random import Random

from core.engines.k_in_a_row.engine import Engine
from core.engines.k_in_a_row.kernels.constants import BLACK, UNIT
from core.engines.k_in_a_row.kernels.tuning import Tuning
from core.engines.k_in_a_row.position import EnginePosition
from core.engines.k_in_a_row.weights import Weights
from tools.train_rows.games import MAX_STONES, best_move, fair_opening, new_engine, random_board

_MAX_OPENING_IMBALANCE = UNIT * 3 // 4


def play_pair(weights: Weights, nodes: int, first: Tuning, second: Tuning, seed: str) -> int:
    """Play an opening with both colours, and return the first setting's wins less its losses."""
    random = Random(seed)
    board = random_board(random)
    opening = fair_opening(new_engine(weights), board, random, nodes // 4, _MAX_OPENING_IMBALANCE)
    as_black = _result_for_black(
        [new_engine(weights, each) for each in (first, second)], opening, nodes
    )
    as_white = _result_for_black(
        [new_engine(weights, each) for each in (second, first)], opening, nodes
    )
    return as_black - as_white


def _result_for_black(engines: list[Engine], position: EnginePosition, nodes: int) -> int:
    """Return 1, 0 or -1. A side that goes over its nodes has that many fewer for its next move."""
    overruns = [0, 0]
    while len(position.stones) < MAX_STONES:
        side = position.side
        allowed = nodes - overruns[side]
        best = best_move(engines[side], position, allowed)
        overruns[side] = max(engines[side].nodes - allowed, 0)
        if best is None or best.is_proved:
            mover_wins = best is not None and best.value > 0
            return 1 if mover_wins == (side == BLACK) else -1
        position = position.after(best.cell)
    return 0
