"""The history heuristic: a cell that has caused cutoffs elsewhere in this search is tried early."""

from core.engines.compiler.kernel import Words, inline
from core.engines.k_in_a_row.kernels.constants import CELLS
from core.engines.k_in_a_row.kernels.scored_moves import cell_of
from core.engines.k_in_a_row.kernels.state import Searcher

_LIMIT_BITS = 10  # A cell's score stays between plus and minus two to this power.


@inline
def history_bonus(searcher: Searcher, cell: int) -> int:
    """Return what a cell's history adds to the policy's logit."""
    score = searcher.history[searcher.side * CELLS + cell]
    return (score * searcher.tuning.history_weight) >> _LIMIT_BITS


@inline
def update_history(searcher: Searcher, moves: Words, cutoff_index: int, depth: int) -> None:
    """Reward the move that has caused a cutoff, and penalise those that were tried before it."""
    bonus = min(depth // 8 + 16, 256)
    for index in range(cutoff_index + 1):
        slot = searcher.side * CELLS + cell_of(moves[index])
        decay = (searcher.history[slot] * bonus) >> _LIMIT_BITS
        searcher.history[slot] += (bonus if index == cutoff_index else -bonus) - decay
