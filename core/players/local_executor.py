"""Running tasks in processes on this computer.

`ProcessPoolExecutor` cannot end a task that is running, and waits for ever if a process is killed
while it sends a result. So here each thread of a pool has a process and a pipe of its own.
"""

import multiprocessing
import os
import pickle
import signal
import sys
import threading
import traceback
from collections.abc import Callable
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from multiprocessing import resource_tracker
from multiprocessing.process import BaseProcess
from typing import Any, ParamSpec, TypeVar

from core.errors import StonehallError
from core.players.reasons import ExecutorProblem
from core.players.tasks import TaskExecutor

P = ParamSpec("P")
T = TypeVar("T")

# Windows and macOS can only spawn, and a fork would copy an engine without its threads.
_CONTEXT = multiprocessing.get_context("spawn")


class LocalExecutor(TaskExecutor):
    """Runs tasks in so many processes. Each is started when it is first needed."""

    def __init__(self, jobs: int) -> None:
        self.size = jobs
        self._threads = ThreadPoolExecutor(jobs)
        self._this_thread = threading.local()
        self._processes: list[BaseProcess] = []
        self._starting = threading.Lock()
        self._is_closed = False

    def submit(self, fn: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        return self._threads.submit(self._run, partial(fn, *args, **kwargs))

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
        with self._starting:
            self._is_closed = True
            for process in self._processes:
                process.kill()
        self._threads.shutdown()
        for process in self._processes:
            process.join()

    def _run(self, task: Callable[[], T]) -> T:
        """Run a task in the calling thread's process."""
        message = pickle.dumps(task)
        if not hasattr(self._this_thread, "child"):
            self._this_thread.child = self._start_process()
        process, connection = self._this_thread.child
        try:
            connection.send_bytes(message)
            answer = connection.recv_bytes()
        except (EOFError, OSError):
            process.join()
            raise StonehallError(ExecutorProblem.PROCESS_ENDED(status=process.exitcode)) from None
        result: T
        result, error = pickle.loads(answer)
        if error is not None:
            raise error
        return result

    def _start_process(self) -> tuple[BaseProcess, Any]:
        """Return a new process, and our end of its pipe."""
        ours, theirs = _CONTEXT.Pipe()
        process = _CONTEXT.Process(target=_serve, args=(theirs,))
        with theirs, self._starting:
            if self._is_closed:
                raise CancelledError
            _block_interrupts()
            process.start()
            self._processes.append(process)
        return process, ours


def _block_interrupts() -> None:
    """Keep Ctrl+C from the processes that this thread starts, even while they are starting."""
    if sys.platform != "win32":
        resource_tracker.ensure_running()  # The first process would do this, and undo the block.
        signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})


def _serve(connection: Any) -> None:
    """Run the tasks that come through the pipe, and send back what each returns or raises."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the parent to handle.
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    with suppress(EOFError, OSError):
        while True:
            connection.send_bytes(_answer(connection.recv_bytes()))


def _answer(message: bytes) -> bytes:
    try:
        return pickle.dumps((pickle.loads(message)(), None))
    except Exception as error:
        error.add_note(f"In the task's process:\n{traceback.format_exc()}")
        return pickle.dumps((None, error))


def _exit_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    os._exit(1)
