"""What has been good elsewhere in this search, which the network cannot know."""

from core.engines.compiler.kernel import Words, inline
from core.engines.k_in_a_row.kernels.state import CELL_MASK, CELLS, Searcher
from core.engines.k_in_a_row.kernels.tuning import HISTORY_WEIGHT

_FULL_BITS = 10  # A cell's record stays between plus and minus two to this power.


@inline
def appeal_from_history(searcher: Searcher, cell: int) -> int:
    return searcher.history[searcher.side * CELLS + cell] * HISTORY_WEIGHT >> _FULL_BITS


@inline
def reward(searcher: Searcher, cells: Words, best: int, depth: int) -> None:
    """The move at `best` has refuted something, and those before it have not."""
    bonus = min(depth // 8 + 16, 256)
    for at in range(best + 1):
        place = searcher.side * CELLS + (cells[at] & CELL_MASK)
        fading = searcher.history[place] * bonus >> _FULL_BITS
        searcher.history[place] += (bonus if at == best else -bonus) - fading
