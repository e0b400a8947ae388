"""Working through batches in order, in other processes if there are many."""

import gc
import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from itertools import chain, islice
from typing import TypeVar

from core.errors import StonehallError
from core.storage.importing.reasons import JobProblem

BatchT = TypeVar("BatchT")
ResultT = TypeVar("ResultT")

#: One process takes all the results, and could not keep up with more.
_MOST_WORKERS = 4
_IN_FLIGHT_EACH = 8  # Batches: enough to keep a worker busy while the database commits.
_WITHOUT_WORKERS = 3  # Batches. So many are done before workers could have started.


def results_of(
    work: Callable[[BatchT], ResultT], batches: Iterator[BatchT], *, may_use_workers: bool
) -> Generator[tuple[BatchT, ResultT], None, None]:
    """Yield each batch with its result, in order. Raises `StonehallError`.

    `Executor.map` would take all batches at once. Here only a few are in memory.
    Closing the generator ends the workers.
    """
    first = list(islice(batches, _WITHOUT_WORKERS + 1 if may_use_workers else 0))
    if len(first) <= _WITHOUT_WORKERS:
        yield from ((batch, work(batch)) for batch in chain(first, batches))
        return
    workers = min(os.cpu_count() or 1, _MOST_WORKERS)
    # Windows and macOS can only spawn, and a fork would copy the open database.
    pool = ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _set_up_worker)
    in_flight: deque[tuple[BatchT, Future[ResultT]]] = deque()
    try:
        for batch in chain(first, batches):
            in_flight.append((batch, pool.submit(work, batch)))
            if len(in_flight) >= workers * _IN_FLIGHT_EACH:
                oldest, result = in_flight.popleft()
                yield oldest, result.result()
        for batch, result in in_flight:
            yield batch, result.result()
    except BrokenExecutor:
        raise StonehallError(JobProblem.WORKER_LOST()) from None
    finally:
        pool.shutdown(cancel_futures=True)


def _set_up_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the command to handle.
    gc.set_threshold(50_000)  # A game makes many objects, and no cycles.
    threading.Thread(target=_die_with_parent, daemon=True).start()


def _die_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    os._exit(1)
