"""Working through chunks in order, in other processes if there are many."""

import gc
import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor, wait
from itertools import chain, islice
from multiprocessing.process import BaseProcess
from typing import TypeVar

from core.errors import StonehallError
from core.storage.importing.reasons import JobProblem

ChunkT = TypeVar("ChunkT")
ResultT = TypeVar("ResultT")

#: One process takes all the results, and could not keep up with more.
_MOST_WORKERS = 4
_IN_FLIGHT_EACH = 8  # Chunks: enough to keep a worker busy while the database commits.
_LIFE_CHECK_SECONDS = 0.5
_WITHOUT_WORKERS = 3  # Chunks. So many are done before workers could have started.


def results_of(
    work: Callable[[ChunkT], ResultT], chunks: Iterator[ChunkT], *, may_use_workers: bool
) -> Generator[tuple[ChunkT, ResultT], None, None]:
    """Yield each chunk with its result, in order. Raises `StonehallError`.

    `Executor.map` would take all chunks at once. Here only a few are in memory.
    Closing the generator ends the workers.
    """
    first = list(islice(chunks, _WITHOUT_WORKERS + 1 if may_use_workers else 0))
    if len(first) <= _WITHOUT_WORKERS:
        yield from ((chunk, work(chunk)) for chunk in chain(first, chunks))
        return
    workers = min(os.cpu_count() or 1, _MOST_WORKERS)
    # Windows and macOS can only spawn, and a fork would copy the open database.
    pool = ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _set_up_worker)
    in_flight: deque[tuple[ChunkT, Future[ResultT]]] = deque()
    started: set[BaseProcess] = set()
    try:
        for chunk in chain(first, chunks):
            in_flight.append((chunk, pool.submit(work, chunk)))
            started.update(multiprocessing.active_children())
            if len(in_flight) >= workers * _IN_FLIGHT_EACH:
                oldest, future = in_flight.popleft()
                yield oldest, _result_of(future, started)
        for chunk, future in in_flight:
            yield chunk, _result_of(future, started)
    except BrokenExecutor:
        raise StonehallError(JobProblem.WORKER_LOST()) from None
    finally:
        pool.shutdown(wait=_are_alive(started), cancel_futures=True)


def _result_of(future: Future[ResultT], workers: set[BaseProcess]) -> ResultT:
    """Wait for a result. The pool alone would wait for ever if a worker dies while sending one."""
    while not wait([future], _LIFE_CHECK_SECONDS).done:
        if not _are_alive(workers):
            raise BrokenExecutor
    return future.result()


def _are_alive(workers: set[BaseProcess]) -> bool:
    return all(worker.is_alive() for worker in workers)


def _set_up_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the command to handle.
    gc.set_threshold(50_000)  # A game makes many objects, and no cycles.
    threading.Thread(target=_die_with_parent, daemon=True).start()


def _die_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    os._exit(1)
