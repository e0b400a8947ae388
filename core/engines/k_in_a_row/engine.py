"""The compiled kernels, with the memory that they work in."""

import ctypes
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from core.engines.compiler.cache import CompiledModule
from core.engines.compiler.cdata import aligned_zeros
from core.engines.compiler.constants import NO_MOVE
from core.engines.k_in_a_row.kernels.state import CELL_BITS, CELL_MASK, UNIT, Searcher
from core.engines.k_in_a_row.position import EnginePosition, point_of
from core.engines.k_in_a_row.weights import Weights
from core.engines.search_threads import MEGABYTE, SearchThreads, usable_threads

KERNELS = "core.engines.k_in_a_row.kernels"
TABLE_BYTES = 64 * MEGABYTE
MAX_VCF_DEPTH = 16
_SHARED_DEPTH = 7 * UNIT  # Below this, a search is over before a second thread has woken.


class ScoredMove(NamedTuple):
    value: int
    cell: int

    @classmethod
    def of(cls, answer: int) -> "ScoredMove":
        return cls(answer >> CELL_BITS, answer & CELL_MASK)


class Engine:
    def __init__(
        self, module: CompiledModule, weights: Weights, table_bytes: int = TABLE_BYTES
    ) -> None:
        self.team = SearchThreads(table_bytes)
        self._networks = aligned_zeros(weights.size, np.int16).reshape(weights.shape)
        self._networks[:] = weights
        self._arrange, self._is_foul = module.entry("arrange", 3), module.entry("is_foul", 2)
        self._place, self._take_back = module.entry("place", 2), module.entry("take_back", 2)
        self._immediate_result, self._evaluate = (
            module.entry("immediate_result", 1),
            module.entry("evaluate", 1),
        )
        self._live_cells = module.entry("live_cells", 1)
        self._weighed_moves = module.entry("weighed_moves", 1)
        self._best_move = module.entry("best_move", 5)
        self._best_threat = module.entry("best_threat", 2)
        self._expected_move = module.entry("expected_move", 1)
        self._searchers: list[Searcher] = []
        self.new_search()

    def limit_memory(self, memory: int | None) -> None:
        self.team = self.team.within(memory, TABLE_BYTES)

    def new_search(
        self, threads: int = 1, fresh_buckets: int = 0, fours: int = MAX_VCF_DEPTH
    ) -> None:
        """With `fresh_buckets`, only so many are used, and nothing is remembered from before."""
        team = self.team
        team.new_search(fresh_buckets)
        threads = usable_threads(threads)
        del self._searchers[threads:]
        while len(self._searchers) < threads:
            self._searchers.append(
                Searcher.from_buffer(aligned_zeros(ctypes.sizeof(Searcher), np.int8).data)
            )
        for searcher in self._searchers:
            searcher.stop, searcher.table = ctypes.addressof(team.stop), team.table.ctypes.data
            searcher.buckets, searcher.age = (fresh_buckets or team.buckets) - 1, team.age
            searcher.nodes, searcher.fours = 0, fours
            if fresh_buckets:
                np.ctypeslib.as_array(searcher.history)[:] = 0
        self._addresses = [ctypes.addressof(searcher) for searcher in self._searchers]
        self._first, self._address = self._searchers[0], self._addresses[0]

    def set_up(self, layout: EnginePosition) -> None:
        contents = (ctypes.c_int64 * (layout.width * layout.height))()
        for cell, side in layout.stones:
            column, row = point_of(cell)
            contents[row * layout.width + column] = side + 1
        for searcher, address in zip(self._searchers, self._addresses, strict=True):
            searcher.width, searcher.height = layout.width, layout.height
            searcher.rules[:] = layout.rules
            searcher.weights = self._networks[int(layout.is_renju)].ctypes.data
            self._arrange(address, ctypes.addressof(contents), layout.side)
        self.bar(())

    def bar(self, cells: Iterable[int]) -> None:
        """The searches that follow do not begin with these."""
        listed = list(cells)
        for searcher in self._searchers:
            barred = np.ctypeslib.as_array(searcher.barred)
            barred[:], barred[listed] = 0, 1

    @property
    def nodes(self) -> int:
        return sum(searcher.nodes for searcher in self._searchers)

    def is_foul(self, cell: int) -> bool:
        return bool(self._is_foul(self._address, cell))

    def immediate_result(self) -> int:
        return self._immediate_result(self._address)

    def evaluate(self) -> int:
        return self._evaluate(self._address)

    def live_shapes(self) -> dict[int, int]:
        """What the network sees."""
        shapes = self._first.shapes
        return {cell: shapes[cell] for cell in self._first.moves[: self._live_cells(self._address)]}

    def surprisals(self) -> dict[int, int]:
        """For each move that the search would consider first. Fouls are among them."""
        moves = self._first.moves[: self._weighed_moves(self._address)]
        return {move & CELL_MASK: move >> CELL_BITS for move in moves}

    def best_move(self, alpha: int, beta: int, depth: int, likely: int = NO_MOVE) -> ScoredMove:
        """Raises `SearchInterrupted`, after which `best_so_far` may still know something."""
        members = self._addresses if depth >= _SHARED_DEPTH else self._addresses[:1]
        for searcher in self._searchers:
            searcher.found = 0
        return ScoredMove.of(self.team.ask(self._best_move, members, alpha, beta, depth, likely))

    def best_so_far(self) -> ScoredMove | None:
        return max((ScoredMove.of(it.found) for it in self._searchers if it.found), default=None)

    def win_by_threats(self, depth: int) -> ScoredMove | None:
        """Raises `SearchInterrupted`."""
        answer = self.team.ask(self._best_threat, self._addresses[:1], depth)
        return ScoredMove.of(answer) if answer else None

    def expected_line(self, cell: int, most: int) -> list[int]:
        """The move, and what follows it as far as the hash table knows."""
        line: list[int] = []
        while cell != NO_MOVE and len(line) < most:
            line.append(cell)
            self._place(self._address, cell)
            cell = self._expected_move(self._address)
        for cell in reversed(line):
            self._take_back(self._address, cell)
        return line
