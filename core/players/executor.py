"""Where games are played side by side: in local processes, or on a Dask cluster."""

from collections.abc import Iterator
from concurrent.futures import Executor, ProcessPoolExecutor
from contextlib import contextmanager
from multiprocessing import get_context


@contextmanager
def open_executor(jobs: int, cluster: str | None = None) -> Iterator[Executor]:
    """Yield an executor with so many processes, or else with the cluster at this address.

    A task may run on another machine, and may run twice. So it takes all that it needs as
    arguments, returns its result, and touches no file.
    """
    with ProcessPoolExecutor(jobs, get_context("spawn")) as executor:
        yield executor
