"""Python's interface to the compiled kernels, and the memory that they work in."""

import ctypes
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from core.engines.compiler.cdata import aligned_zeros
from core.engines.compiler.constants import NO_MOVE
from core.engines.compiler.module import CompiledModule
from core.engines.k_in_a_row.kernels.constants import (
    CELL_BITS,
    CELL_MASK,
    CELLS,
    REACH,
    STRIDE,
    UNIT,
)
from core.engines.k_in_a_row.kernels.state import Searcher
from core.engines.k_in_a_row.kernels.tuning import TUNED, Tuning
from core.engines.k_in_a_row.position import EnginePosition
from core.engines.k_in_a_row.weights import Weights
from core.engines.search_threads import MEGABYTE, SearchThreads, usable_threads

KERNELS = "core.engines.k_in_a_row.kernels"
TABLE_BYTES = 64 * MEGABYTE
MAX_VCF_DEPTH = 16
_PARALLEL_MIN_DEPTH = 7 * UNIT  # Below this, a search is over before a second thread has woken.


class ScoredMove(NamedTuple):
    value: int
    cell: int

    @classmethod
    def unpack(cls, word: int) -> "ScoredMove":
        """Read a word that `kernels.scored_moves.pack` has made."""
        return cls(word >> CELL_BITS, word & CELL_MASK)


def new_searcher(tuning: Tuning = TUNED) -> Searcher:
    """Return a thread's state, on a cache line of its own."""
    searcher = Searcher.from_buffer(aligned_zeros(ctypes.sizeof(Searcher), np.int8).data)
    searcher.tuning = tuning
    return searcher


class Engine:
    """Call `new_search`, then `set_up`. The other methods are about the position that is set up."""

    def __init__(
        self,
        module: CompiledModule,
        weights: Weights,
        table_bytes: int = TABLE_BYTES,
        tuning: Tuning = TUNED,
    ) -> None:
        self._tuning = tuning
        self.search_threads = SearchThreads(table_bytes)
        self._networks = aligned_zeros(weights.size, np.int16).reshape(weights.shape)
        self._networks[:] = weights
        self._set_up = module.entry("set_up", 3)
        self._place = module.entry("place", 2)
        self._take_back = module.entry("take_back", 2)
        self._is_foul = module.entry("is_foul", 2)
        self._immediate_result = module.entry("immediate_result", 1)
        self._evaluate = module.entry("evaluate", 1)
        self._list_live_cells = module.entry("list_live_cells", 1)
        self._list_candidates = module.entry("list_candidates", 1)
        self._search_root = module.entry("search_root", 5)
        self._search_vct = module.entry("search_vct", 3)
        self._pv_move = module.entry("pv_move", 1)
        self._searchers: list[Searcher] = []
        self.new_search()

    def limit_memory(self, process_memory: int | None) -> None:
        """Size the transposition table so that the whole process stays within so many bytes."""
        self.search_threads = self.search_threads.resized(process_memory, TABLE_BYTES)

    def new_search(
        self, threads: int = 1, fresh_buckets: int = 0, vcf_depth: int = MAX_VCF_DEPTH
    ) -> None:
        """Reset the node count and prepare a searcher for each thread.

        With `fresh_buckets`, the search uses only so many buckets of the transposition table, and
        starts with them and the history empty. It then does not depend on any earlier search.
        """
        self.search_threads.new_search(fresh_buckets)
        threads = usable_threads(threads)
        del self._searchers[threads:]
        while len(self._searchers) < threads:
            self._searchers.append(new_searcher(self._tuning))
        for searcher in self._searchers:
            searcher.stop_flag = ctypes.addressof(self.search_threads.stop_flag)
            searcher.table = self.search_threads.table.ctypes.data
            searcher.bucket_mask = (fresh_buckets or self.search_threads.buckets) - 1
            searcher.age = self.search_threads.age
            searcher.nodes = 0
            searcher.vcf_depth = vcf_depth
            if fresh_buckets:
                np.ctypeslib.as_array(searcher.history)[:] = 0
        self._addresses = [ctypes.addressof(searcher) for searcher in self._searchers]
        self._main_searcher, self._main_address = self._searchers[0], self._addresses[0]

    def clear_table(self) -> None:
        """Forget all that the transposition table holds. No kernel may be running."""
        self.search_threads.table[:] = 0

    def set_up(self, position: EnginePosition) -> None:
        """Make this position the root of every thread, with no move excluded."""
        contents = (ctypes.c_int64 * (position.width * position.height))()
        for cell, side in position.stones:
            row, column = divmod(cell, STRIDE)
            contents[(row - REACH) * position.width + column - REACH] = side + 1
        for searcher, address in zip(self._searchers, self._addresses, strict=True):
            searcher.width, searcher.height = position.width, position.height
            searcher.rules[:] = position.rules
            searcher.weights = self._networks[int(position.is_renju)].ctypes.data
            self._set_up(address, ctypes.addressof(contents), position.side)
        self.exclude_root_moves(())

    def exclude_root_moves(self, cells: Iterable[int]) -> None:
        """Keep the searches that follow from beginning with these cells, and with these only."""
        excluded = (ctypes.c_int8 * CELLS)()
        for cell in cells:
            excluded[cell] = 1
        for searcher in self._searchers:
            ctypes.memmove(searcher.excluded, excluded, CELLS)  # type: ignore[arg-type]

    @property
    def nodes(self) -> int:
        return sum(searcher.nodes for searcher in self._searchers)

    def is_foul(self, cell: int) -> bool:
        return bool(self._is_foul(self._main_address, cell))

    def immediate_result(self) -> int:
        """Return the value if the position is won or lost without any search, and otherwise 0."""
        return self._immediate_result(self._main_address)

    def evaluate(self) -> int:
        return self._evaluate(self._main_address)

    def live_cells(self) -> NDArray[np.int64]:
        """Return the cells where either side would make a two or more."""
        return self._listed_cells(self._list_live_cells(self._main_address))

    def candidate_cells(self) -> NDArray[np.int64]:
        """Return the cells that the search tries first. Fouls are among them."""
        return self._listed_cells(self._list_candidates(self._main_address))

    def shapes(self) -> NDArray[np.uint32]:
        """Return the network's input: every cell's packed shapes. The next move changes them."""
        return np.asarray(self._main_searcher.shapes).view(np.uint32)

    def surprisals(self) -> dict[int, int]:
        """Return the surprisal of each cell that the search tries first. Fouls are among them."""
        count = self._list_candidates(self._main_address)
        moves = map(ScoredMove.unpack, self._main_searcher.moves[:count])
        return {move.cell: move.value for move in moves}

    def search(self, alpha: int, beta: int, depth: int, first_move: int = NO_MOVE) -> ScoredMove:
        """Return the best move. Outside the window its value is only a bound.

        Raises `SearchInterrupted`, after which `best_so_far` may still know something.
        """
        searchers = self._addresses if depth >= _PARALLEL_MIN_DEPTH else self._addresses[:1]
        for searcher in self._searchers:
            searcher.root_best = 0
        best = self.search_threads.run(self._search_root, searchers, alpha, beta, depth, first_move)
        return ScoredMove.unpack(best)

    def best_so_far(self) -> ScoredMove | None:
        """Return the best move above `alpha` that any thread of the last search had found."""
        words = [searcher.root_best for searcher in self._searchers if searcher.root_best]
        return max(map(ScoredMove.unpack, words), default=None)

    def search_vct(self, depth: int, nodes: int) -> ScoredMove | None:
        """Return the first move of a VCT, if so many nodes find one. Raises `SearchInterrupted`."""
        found = self.search_threads.run(self._search_vct, self._addresses[:1], depth, nodes)
        return ScoredMove.unpack(found) if found else None

    def principal_variation(self, cell: int, max_length: int) -> list[int]:
        """Return a move and the play that is expected after it, as far as the table knows it."""
        pv: list[int] = []
        while cell != NO_MOVE and len(pv) < max_length:
            pv.append(cell)
            self._place(self._main_address, cell)
            cell = self._pv_move(self._main_address)
        for cell in reversed(pv):
            self._take_back(self._main_address, cell)
        return pv

    def _listed_cells(self, count: int) -> NDArray[np.int64]:
        return np.asarray(self._main_searcher.moves, np.int64)[:count] & CELL_MASK
