"""Running work in a thread, while the caller polls for its result or for a request to stop."""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

T = TypeVar("T")
#: How often a waiting thread checks whether its answer is still wanted.
POLL_SECONDS = 0.005


def run_in_background(work: Callable[[], T]) -> Future[T]:
    """Start `work` in a daemon thread. An executor's threads would delay the process's exit."""
    result: Future[T] = Future()

    def run() -> None:
        try:
            result.set_result(work())
        except Exception as error:
            result.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return result
