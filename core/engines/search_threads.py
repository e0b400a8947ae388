"""The threads of a search, and the memory that they share."""

import ctypes
import os
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from core.engines.compiler.cdata import aligned_zeros
from core.engines.compiler.constants import AGES, BUCKET_WORDS, BUSY_WORDS, WORD_BYTES
from core.strategies.limits import PROCESS_BYTES

MAX_THREADS = 64
MEGABYTE = 2**20
_PROCESSORS = os.cpu_count() or 1
_PAGE_WORDS = 4096 // WORD_BYTES
_PREFAULT_WORDS = MEGABYTE // WORD_BYTES  # Between two checks for a request to stop.


class SearchInterrupted(Exception):
    """Raised in the thread that drives a search, after `SearchThreads.interrupt`."""


def usable_threads(requested: int) -> int:
    return min(requested, MAX_THREADS, _PROCESSORS)


class SearchThreads:
    """A thread pool, with the transposition table and the stop flag that its kernels share."""

    def __init__(self, table_bytes: int) -> None:
        self.table = aligned_zeros(table_bytes // WORD_BYTES, np.int64)
        self.buckets = len(self.table) // BUCKET_WORDS
        #: The keys of positions that some thread is searching.
        self.busy = aligned_zeros(BUSY_WORDS, np.int64)
        self.stop_flag = ctypes.c_int64()
        #: Counts the searches, so that the table can tell old entries from new.
        self.age = 0
        self._prefaulted_words = 0
        self._interrupted = threading.Event()
        self._pool = ThreadPoolExecutor(MAX_THREADS)

    def resized(self, process_memory: int | None, max_table_bytes: int) -> "SearchThreads":
        """Return threads with the largest table that fits the limit: these, if theirs is it."""
        room = max_table_bytes if process_memory is None else process_memory - PROCESS_BYTES
        room = min(max(room, MEGABYTE), max_table_bytes)
        table_bytes = 1 << (room.bit_length() - 1)  # A power of two, so that a mask is an index.
        return self if table_bytes == self.table.nbytes else SearchThreads(table_bytes)

    def prefault_table(self, check_stop: Callable[[], None]) -> None:
        """Write to every page of the table now, so that page faults do not slow a search."""
        while self._prefaulted_words < len(self.table):
            check_stop()
            start = self._prefaulted_words
            self.table[start : start + _PREFAULT_WORDS : _PAGE_WORDS] |= 0
            self._prefaulted_words += _PREFAULT_WORDS

    def new_search(self, fresh_buckets: int = 0) -> None:
        """Advance the table's age, and clear its first `fresh_buckets`."""
        self.table[: fresh_buckets * BUCKET_WORDS] = 0
        self.age = (self.age + 1) % AGES
        self._interrupted.clear()

    def interrupt(self) -> None:
        """Stop the search, from any thread. The kernels notice within microseconds."""
        self._interrupted.set()
        self.stop_flag.value = 1

    def run(self, kernel: Callable[..., int], searchers: Sequence[int], *arguments: int) -> int:
        """Call the kernel in one thread for each searcher's address, and return the first result.

        The thread that finishes first stops the others. Raises `SearchInterrupted`.
        """
        self.stop_flag.value = 0
        if self._interrupted.is_set():
            raise SearchInterrupted

        def work(searcher: int) -> int | None:
            result = kernel(searcher, *arguments)
            was_stopped = self.stop_flag.value
            self.stop_flag.value = 1
            return None if was_stopped else result

        helpers = [self._pool.submit(work, searcher) for searcher in searchers[1:]]
        for result in [work(searchers[0]), *(helper.result() for helper in helpers)]:
            if result is not None:
                return result
        raise SearchInterrupted
