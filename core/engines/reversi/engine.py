"""The compiled kernels, with the memory that they work in. Boards are as in the plain rules."""

import ctypes

import numpy as np
from numpy.typing import NDArray

from core.engines.compiler.cache import CompiledModule
from core.engines.compiler.cdata import aligned_zeros, to_unsigned
from core.engines.compiler.constants import NO_MOVE
from core.engines.reversi.kernels.state import NOTE_WORDS, NOTEBOOK_ENTRIES, Searcher
from core.engines.reversi.weights import Weights, by_phase
from core.engines.search_threads import MEGABYTE, SearchThreads, usable_threads

KERNELS = "core.engines.reversi.kernels"
TABLE_BYTES = 128 * MEGABYTE
#: Below these, a search is over before a second thread has woken.
_SHARED_DEPTH, _SHARED_EMPTIES = 7, 15


class Engine:
    def __init__(
        self, module: CompiledModule, weights: Weights, table_bytes: int = TABLE_BYTES
    ) -> None:
        self.team = SearchThreads(table_bytes)
        self._weights = by_phase(weights)
        self._legal_moves, self._flips = module.entry("legal_moves", 2), module.entry("flips", 3)
        self._stable_discs = module.entry("stable_discs", 2)
        self._search, self._solve = module.entry("search", 6), module.entry("solve", 4)
        self._stored_move = module.entry("tt_move", 3)
        self._searchers: list[Searcher] = []
        self._notebooks: list[NDArray[np.int64]] = []
        self.new_search()

    def limit_memory(self, memory: int | None) -> None:
        self.team = self.team.within(memory, TABLE_BYTES)

    def new_search(self, threads: int = 1, fresh_buckets: int = 0) -> None:
        """With `fresh_buckets`, only so many are used, and nothing is remembered from before."""
        team = self.team
        team.new_search(fresh_buckets)
        threads = usable_threads(threads)
        if len(self._notebooks) < threads or fresh_buckets:
            self._notebooks = [
                aligned_zeros(NOTEBOOK_ENTRIES * NOTE_WORDS, np.int64) for _ in range(threads)
            ]
        self._searchers = [
            Searcher(
                stop=ctypes.addressof(team.stop),
                table=team.table.ctypes.data,
                buckets=(fresh_buckets or team.buckets) - 1,
                age=team.age,
                busy=team.busy.ctypes.data * (threads > 1),
                notebook=notebook.ctypes.data,
                weights=self._weights.ctypes.data,
            )
            for notebook in self._notebooks[:threads]
        ]
        self._addresses = [ctypes.addressof(searcher) for searcher in self._searchers]

    @property
    def nodes(self) -> int:
        return sum(searcher.nodes for searcher in self._searchers)

    def set_confidence(self, confidence: int) -> None:
        for searcher in self._searchers:
            searcher.confidence = confidence

    def legal_moves(self, own: int, other: int) -> int:
        return to_unsigned(self._legal_moves(own, other))

    def flips(self, square: int, own: int, other: int) -> int:
        return to_unsigned(self._flips(square, own, other))

    def stable_discs(self, own: int, other: int) -> int:
        return to_unsigned(self._stable_discs(own, other))

    def play(self, square: int, own: int, other: int) -> tuple[int, int]:
        """The board, seen from the side that is next."""
        turned = self.flips(square, own, other)
        return other ^ turned, own | turned | 1 << square

    def search(self, own: int, other: int, alpha: int, beta: int, depth: int) -> int:
        """In parts of a disc. Raises `SearchInterrupted`."""
        members = self._addresses if depth >= _SHARED_DEPTH else self._addresses[:1]
        return self.team.ask(self._search, members, own, other, alpha, beta, depth)

    def solve(self, own: int, other: int, alpha: int) -> int:
        """In discs: a lower bound if above `alpha`, or else an upper one."""
        shared = 64 - (own | other).bit_count() >= _SHARED_EMPTIES
        members = self._addresses if shared else self._addresses[:1]
        return self.team.ask(self._solve, members, own, other, alpha)

    def exact_score(
        self, own: int, other: int, guess: int, lower: int = -64, upper: int = 64
    ) -> int:
        """Closes in on it from a guess, one question at a time (MTD). Every score is even."""
        score = max(lower, min(guess & ~1, upper))
        while lower < upper:
            alpha = score if score == lower else score - 1
            score = self.solve(own, other, alpha | 1)
            lower, upper = (score, upper) if score > alpha else (lower, score)
        return lower

    def tt_move(self, own: int, other: int) -> int | None:
        square = self._stored_move(self._addresses[0], own, other)
        return square if square != NO_MOVE and self.legal_moves(own, other) >> square & 1 else None
