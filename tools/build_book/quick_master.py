"""`master` of the row games as it plays on a quick clock, but limited by nodes and not by time.

It keeps its table from move to move, as in a game. So it often finds what a search of the same
length from an empty table misses.
"""

from collections.abc import Sequence
from functools import cache

from core.book.key import point_number
from core.engines.k_in_a_row.engine import KERNELS, Engine
from core.engines.k_in_a_row.kernels.constants import MAX_DEPTH, UNIT
from core.engines.k_in_a_row.position import EnginePosition, to_point
from core.engines.k_in_a_row.root import RootSearch
from core.engines.k_in_a_row.weights import read_weights
from core.engines.loading import load_kernels
from core.engines.search_threads import MEGABYTE
from core.rules.k_in_a_row.position import RowsPosition
from core.strategies.limits import Waiting

#: A position in which it was to move, and the nodes that it had for that move.
QuickTurn = tuple[RowsPosition, int]

#: As in `core.engines.k_in_a_row.deepening`.
_FIRST_DEPTH, _SOFT_LIMIT = 3, 0.75


class QuickMaster:
    def __init__(self) -> None:
        self._engine = Engine(load_kernels(KERNELS, Waiting()), read_weights(), 16 * MEGABYTE)
        self._searched: list[QuickTurn] = []

    def move(self, turns: Sequence[QuickTurn]) -> int:
        """Return its move in the last of its turns of a game, as an index in `grid.points`."""
        *earlier, last = turns
        if not earlier or earlier != self._searched:
            self._engine.new_search(fresh_buckets=self._engine.search_threads.buckets)
            for turn in earlier:
                self._search(*turn)
        self._searched = list(turns)
        return self._search(*last)

    def _search(self, position: RowsPosition, nodes: int) -> int:
        engine = self._engine
        engine.new_search()
        root = RootSearch(engine, EnginePosition.of(position))
        best = root.best_move(0)
        assert best
        for depth in range(_FIRST_DEPTH, MAX_DEPTH // UNIT + 1):
            for _ in root.search(depth):
                if engine.nodes > nodes:  # The clock would have cut this search off.
                    break
                best = root.root_moves[0]
            if engine.nodes <= nodes:
                root.deepen_vct(depth)
                best = root.root_moves[0]
            if best.is_proved or engine.nodes > nodes * _SOFT_LIMIT:
                break
        return point_number(position.board.grid, to_point(best.cell))


@cache
def quick_master() -> QuickMaster:
    """Return the process's one. It has an engine of its own, whose table no other search clears."""
    return QuickMaster()
