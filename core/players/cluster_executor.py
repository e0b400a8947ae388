"""Running tasks on a Dask cluster that somebody has started."""

import logging
import threading
import time
from collections.abc import Callable, Mapping
from concurrent.futures import CancelledError, Future, InvalidStateError
from contextlib import suppress
from functools import partial
from typing import Any, ParamSpec, TypeVar
from urllib.parse import urlsplit
from uuid import uuid4

import cloudpickle
from distributed import Client, KilledWorker

from core.errors import Reason, StonehallError, quoted
from core.players.cluster_worker import abandon_tasks, fingerprint, run_task
from core.players.reasons import ExecutorProblem
from core.players.tasks import TaskExecutor

P = ParamSpec("P")
T = TypeVar("T")

#: For the scheduler to answer, and then for its first worker to come.
CONNECT_SECONDS, FIRST_WORKER_SECONDS = 10.0, 10.0
#: For a worker to come back, once all have gone.
WITHOUT_WORKERS_SECONDS = 60.0
COUNT_WORKERS_SECONDS = 1.0
_CLOSE_SECONDS = 2.0
_DASK_LOGGERS = ("distributed", "distributed.client", "tornado.application")


class ClusterExecutor(TaskExecutor):
    """Runs tasks on a cluster's workers. Dask gives those of a worker that dies to the others."""

    def __init__(self, address: str) -> None:
        """Connect, or raise `StonehallError` if the cluster cannot be used."""
        for name in _DASK_LOGGERS:  # We report what goes wrong, without a traceback.
            logging.getLogger(name).setLevel(logging.CRITICAL)
        self._address, self._id = address, uuid4().hex
        self._lost = ExecutorProblem.CLUSTER_LOST(address=address)
        self._client = _connect(address)
        try:
            self._check_cluster()
        except BaseException as error:
            self._disconnect()
            if isinstance(error, OSError):
                raise StonehallError(self._lost) from None
            raise
        # Dask would take equal calls of a pure function for one task. It retries none that raises.
        self._dask = self._client.get_executor(pure=False)
        self._unfinished: set[Future[Any]] = set()
        self._problem: Reason | None = None
        self._closed = threading.Event()
        threading.Thread(target=self._watch_workers, daemon=True).start()

    def submit(self, fn: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        future: Future[T] = Future()
        self._unfinished.add(future)
        future.add_done_callback(self._unfinished.discard)
        if self._client.status != "running":
            self._fail(self._lost)
        elif self._problem:
            self._fail(self._problem)
        else:
            # As bytes, since Dask searches its tasks' arguments, and rebuilds some of them.
            task = cloudpickle.dumps(partial(fn, *args, **kwargs))
            on_cluster = self._dask.submit(run_task, self._id, fingerprint(), task)
            on_cluster.add_done_callback(partial(self._pass_on, future))
            future.add_done_callback(partial(_pass_on_cancelling, on_cluster))
        return future

    def close(self) -> None:
        self._closed.set()
        if self._client.status == "running":
            with suppress(OSError, CancelledError):
                self._client.run(
                    abandon_tasks, self._id, on_error="ignore", callback_timeout=_CLOSE_SECONDS
                )
        self._fail(self._lost)
        self._disconnect()

    def _disconnect(self) -> None:
        with suppress(OSError):
            self._client.close(_CLOSE_SECONDS)

    def _check_cluster(self) -> None:
        """Raise `StonehallError` unless it has workers, and our Stonehall on every machine."""
        try:
            self._client.wait_for_workers(1, FIRST_WORKER_SECONDS)
        except TimeoutError:
            raise StonehallError(ExecutorProblem.NO_WORKERS(address=self._address)) from None
        answers = self._client.run(fingerprint, on_error="return")
        try:  # The scheduler unpickles each call, and so imports `run_task`.
            answers[self._address] = self._client.run_on_scheduler(fingerprint)
        except ImportError as error:
            answers[self._address] = error
        _check_fingerprints(answers)
        self._count_workers()

    def _count_workers(self) -> int:
        threads = self._client.nthreads()
        self.size, self.idle_threads = max(len(threads), 1), sum(threads.values()) - len(threads)
        return len(threads)

    def _watch_workers(self) -> None:
        """Keep `size` up to date, and fail the tasks if the scheduler or all workers have gone."""
        last_seen = time.monotonic()
        while not self._closed.wait(COUNT_WORKERS_SECONDS):
            if self._client.status != "running":
                self._fail(self._lost)
                return
            with suppress(Exception):  # If the scheduler has just gone, the next round sees that.
                if self._count_workers():
                    last_seen = time.monotonic()
            if time.monotonic() - last_seen > WITHOUT_WORKERS_SECONDS:
                self._fail(ExecutorProblem.NO_WORKERS(address=self._address))

    def _fail(self, problem: Reason) -> None:
        """Fail the unfinished tasks, and all later ones."""
        self._problem = problem
        for future in self._unfinished.copy():
            with suppress(InvalidStateError):
                future.set_exception(StonehallError(problem))

    def _pass_on(self, future: Future[T], on_cluster: Future[T]) -> None:
        """Give our future the outcome of Dask's, with Dask's own errors as ours."""
        error = StonehallError(self._lost) if on_cluster.cancelled() else on_cluster.exception()
        if isinstance(error, KilledWorker):
            error = StonehallError(ExecutorProblem.WORKERS_KILLED())
        with suppress(InvalidStateError):  # It has been cancelled, or has failed.
            if error:
                future.set_exception(error)
            else:
                future.set_result(on_cluster.result())


def _pass_on_cancelling(on_cluster: Future[T], future: Future[T]) -> None:
    if future.cancelled():
        future.set_running_or_notify_cancel()
        on_cluster.cancel()


def _connect(address: str) -> Any:
    """Return a client of the scheduler at this address, or raise `StonehallError`."""
    try:
        parts = urlsplit(address if "://" in address else f"tcp://{address}")
        if not (parts.hostname and parts.port):  # Dask would fill in its defaults.
            raise ValueError
        return Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except ValueError:
        raise StonehallError(ExecutorProblem.BAD_ADDRESS(address=quoted(address))) from None
    except OSError:
        raise StonehallError(ExecutorProblem.UNREACHABLE(address=address)) from None
    except Exception as error:  # Such as TLS without certificates. Dask has no class for those.
        raise StonehallError(ExecutorProblem.REFUSED(address=address, cause=str(error))) from None


def _check_fingerprints(answers: Mapping[str, object]) -> None:
    """Raise `StonehallError` for the first address whose answer is not our fingerprint."""
    for address, answer in answers.items():
        if "No module named 'core'" in str(answer):  # Only the text of a worker's error arrives.
            raise StonehallError(ExecutorProblem.NO_STONEHALL(address=address))
        # Dask has seen to a worker that has just died.
        if answer != fingerprint() and not isinstance(answer, OSError):
            raise StonehallError(ExecutorProblem.OTHER_STONEHALL(address=address))
