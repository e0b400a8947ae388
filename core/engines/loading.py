"""Having an engine's machine code ready, without going deaf while it is compiled."""

import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from typing import TypeVar

from core.engines.compiler import library
from core.engines.compiler.library import Library
from core.strategies.strategy import Waiting

T = TypeVar("T")
GLANCE_SECONDS = 0.005  # How often a thread that waits looks whether it is still wanted.
_compiling: dict[str, Future[Library]] = {}


def in_the_background(work: Callable[[], T]) -> Future[T]:
    """Not in an executor, whose threads are waited for at the exit."""
    result: Future[T] = Future()

    def run() -> None:
        try:
            result.set_result(work())
        except Exception as error:
            result.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return result


def library_for(package: str, waiting: Waiting) -> Library:
    """If the wait is stopped, the compiling still goes on, for whoever asks next."""
    if package not in _compiling:
        if found := library.cached(package):
            return found
        _compiling[package] = in_the_background(lambda: library.compiled(package))
    waiting.compiling(True)
    while not wait([_compiling[package]], GLANCE_SECONDS).done:
        waiting.check_stop()
    waiting.compiling(False)
    return _compiling.pop(package).result()
