"""Python's interface to the compiled kernels, and the memory that they work in.

A position is two bitboards, as in `core.rules.reversi`: `own` for the side to move, and `other`.
"""

import ctypes

import numpy as np
from numpy.typing import NDArray

from core.engines.compiler.cdata import aligned_zeros, to_unsigned
from core.engines.compiler.constants import NO_MOVE
from core.engines.compiler.module import CompiledModule
from core.engines.reversi.kernels.state import (
    CORRECTION_CACHE_BITS,
    DISC,
    LOCAL_ENTRY_WORDS,
    LOCAL_TABLE_ENTRIES,
    Searcher,
)
from core.engines.reversi.weights import Weights, by_phase
from core.engines.search_threads import MEGABYTE, SearchThreads, usable_threads
from core.rules.reversi.bitboard import squares_in

KERNELS = "core.engines.reversi.kernels"
TABLE_BYTES = 128 * MEGABYTE
#: More than any position is worth, so a window from minus this to this is fully open.
SCORE_LIMIT = 65 * DISC
#: Below these, a search is over before a second thread has woken.
_PARALLEL_MIN_DEPTH, _PARALLEL_MIN_EMPTIES = 7, 15


def square_numbers(bitboard: int) -> list[int]:
    """Return the squares of a bitboard as the kernels number them, from 0 for a1 to 63 for h8."""
    return [bit.bit_length() - 1 for bit in squares_in(bitboard)]


class Engine:
    """The kernels with the patterns' `weights`, and with the `network`'s once that is trained."""

    def __init__(
        self,
        module: CompiledModule,
        weights: Weights,
        network: Weights | None,
        table_bytes: int = TABLE_BYTES,
    ) -> None:
        self.search_threads = SearchThreads(table_bytes)
        self._weights = by_phase(weights)
        self._network = network
        self._legal_moves = module.entry("legal_moves", 2)
        self._flips = module.entry("flips", 3)
        self._stable_discs = module.entry("stable_discs", 2)
        self._search = module.entry("search", 6)
        self._solve = module.entry("solve", 4)
        self._tt_move = module.entry("tt_move", 3)
        self._searchers: list[Searcher] = []
        self._local_tables: list[NDArray[np.int64]] = []
        self._correction_caches: list[NDArray[np.int64]] = []
        self.new_search()

    def limit_memory(self, process_memory: int | None) -> None:
        """Size the transposition table so that the whole process stays within so many bytes."""
        self.search_threads = self.search_threads.resized(process_memory, TABLE_BYTES)

    def new_search(
        self, threads: int = 1, fresh_buckets: int = 0, *, patterns_only: bool = False
    ) -> None:
        """Reset the node count and prepare a searcher for each thread.

        With `fresh_buckets`, the search uses only so many buckets of the transposition table, and
        starts with them empty. It then does not depend on any earlier search. With `patterns_only`,
        it does without the network.
        """
        self.search_threads.new_search(fresh_buckets)
        threads = usable_threads(threads)
        if len(self._local_tables) < threads or fresh_buckets:
            words = LOCAL_TABLE_ENTRIES * LOCAL_ENTRY_WORDS
            self._local_tables = [aligned_zeros(words, np.int64) for _ in range(threads)]
        while len(self._correction_caches) < threads:
            self._correction_caches.append(aligned_zeros(2**CORRECTION_CACHE_BITS, np.int64))
        network = 0 if patterns_only or self._network is None else self._network.ctypes.data
        self._searchers = [
            Searcher(
                stop_flag=ctypes.addressof(self.search_threads.stop_flag),
                table=self.search_threads.table.ctypes.data,
                bucket_mask=(fresh_buckets or self.search_threads.buckets) - 1,
                age=self.search_threads.age,
                busy=self.search_threads.busy.ctypes.data if threads > 1 else 0,
                local_table=self._local_tables[thread].ctypes.data,
                weights=self._weights.ctypes.data,
                network=network,
                corrections=self._correction_caches[thread].ctypes.data,
            )
            for thread in range(threads)
        ]
        self._addresses = [ctypes.addressof(searcher) for searcher in self._searchers]

    @property
    def nodes(self) -> int:
        return sum(searcher.nodes for searcher in self._searchers)

    def set_confidence(self, confidence: int) -> None:
        """Set how sure ProbCut must be to cut: from 0 up to `CERTAIN`, which turns it off."""
        for searcher in self._searchers:
            searcher.confidence = confidence

    def legal_moves(self, own: int, other: int) -> int:
        return to_unsigned(self._legal_moves(own, other))

    def flips(self, square: int, own: int, other: int) -> int:
        return to_unsigned(self._flips(square, own, other))

    def stable_discs(self, own: int, other: int) -> int:
        """Return discs of `own` that can never be flipped. It finds most of them, not all."""
        return to_unsigned(self._stable_discs(own, other))

    def play(self, square: int, own: int, other: int) -> tuple[int, int]:
        """Return the position after a move, seen from the side that moves next."""
        flipped = self.flips(square, own, other)
        return other ^ flipped, own | flipped | 1 << square

    def search(self, own: int, other: int, alpha: int, beta: int, depth: int) -> int:
        """Return the value at this depth, in units of which `DISC` make a disc.

        Raises `SearchInterrupted`.
        """
        searchers = self._addresses if depth >= _PARALLEL_MIN_DEPTH else self._addresses[:1]
        return self.search_threads.run(self._search, searchers, own, other, alpha, beta, depth)

    def solve(self, own: int, other: int, alpha: int) -> int:
        """Return a bound on the final score in discs: a lower one if above `alpha`, else an upper.

        Raises `SearchInterrupted`.
        """
        empties = 64 - (own | other).bit_count()
        searchers = self._addresses if empties >= _PARALLEL_MIN_EMPTIES else self._addresses[:1]
        return self.search_threads.run(self._solve, searchers, own, other, alpha)

    def exact_score(
        self, own: int, other: int, guess: int, lower: int = -64, upper: int = 64
    ) -> int:
        """Return the final score in discs, by null-window searches from a guess: MTD(f)."""
        # Every score is even, so the guess is rounded down to even and each test value is odd.
        score = max(lower, min(guess & ~1, upper))
        while lower < upper:
            alpha = score if score == lower else score - 1
            score = self.solve(own, other, alpha | 1)
            if score > alpha:
                lower = score
            else:
                upper = score
        return lower

    def tt_move(self, own: int, other: int) -> int | None:
        """Return the best move that the transposition table has, if it has a legal one."""
        square = self._tt_move(self._addresses[0], own, other)
        if square == NO_MOVE or not self.legal_moves(own, other) & (1 << square):
            return None
        return square
