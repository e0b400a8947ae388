"""The threads of a search, and the memory that they share."""

import ctypes
import os
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from core.engines.compiler.cdata import aligned_zeros
from core.engines.compiler.constants import AGES, BUCKET_WORDS, BUSY_WORDS

MAX_THREADS = 64
MEGABYTE = 2**20
_PAGE_WORDS = 512
_BYTES_BESIDES = 120 * MEGABYTE  # Python, NumPy and LLVM's loader, as measured, and some to spare.


class SearchInterrupted(Exception):
    """Raised in the thread that steers a search, once that has been told to end."""


def usable_threads(requested: int) -> int:
    return min(requested, MAX_THREADS, os.cpu_count() or 1)


class SearchThreads:
    def __init__(self, table_bytes: int) -> None:
        self.table = aligned_zeros(table_bytes // 8, np.int64)
        self.buckets = len(self.table) // BUCKET_WORDS
        self.busy = aligned_zeros(BUSY_WORDS, np.int64)
        self.stop = ctypes.c_int64()
        self.age = self._claimed = 0
        self._interrupted = threading.Event()
        self._helpers = ThreadPoolExecutor(MAX_THREADS)

    def within(self, memory: int | None, most: int) -> "SearchThreads":
        """Itself or a new one, whose hash table has what the rest of the process leaves."""
        room = most if memory is None else memory - _BYTES_BESIDES
        size = 1 << min(max(room, MEGABYTE), most).bit_length() - 1
        return self if size == self.table.nbytes else SearchThreads(size)

    def prefault_table(self, check_stop: Callable[[], None]) -> None:
        """The system hands out a page when it is first written to, which would slow a search."""
        while self._claimed < len(self.table):
            check_stop()
            self.table[self._claimed : self._claimed + MEGABYTE // 8 : _PAGE_WORDS] |= 0
            self._claimed += MEGABYTE // 8

    def new_search(self, fresh_buckets: int = 0) -> None:
        self.table[: fresh_buckets * BUCKET_WORDS] = 0
        self.age = (self.age + 1) % AGES
        self._interrupted.clear()

    def interrupt(self) -> None:
        """From any thread. The kernels notice within microseconds."""
        self._interrupted.set()
        self.stop.value = 1

    def ask(self, kernel: Callable[..., int], members: Sequence[int], *arguments: int) -> int:
        """Each member's address is given to the kernel in a thread. The first answer counts."""
        self.stop.value = 0
        if self._interrupted.is_set():
            raise SearchInterrupted

        def work(member: int) -> int | None:
            answer = kernel(member, *arguments)
            whole, self.stop.value = not self.stop.value, 1
            return answer if whole else None

        others = [self._helpers.submit(work, member) for member in members[1:]]
        for answer in [work(members[0]), *(other.result() for other in others)]:
            if answer is not None:
                return answer
        raise SearchInterrupted
