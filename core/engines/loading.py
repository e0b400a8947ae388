"""Having an engine's machine code ready, without going deaf while it is compiled."""

import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from typing import TypeVar

from core.engines.compiler import cache
from core.engines.compiler.cache import CompiledModule
from core.strategies.strategy import Waiting

T = TypeVar("T")
POLL_SECONDS = 0.005  # How often a thread that waits looks whether it is still wanted.
_compiling: dict[str, Future[CompiledModule]] = {}


def run_in_background(work: Callable[[], T]) -> Future[T]:
    """Not in an executor, whose threads are waited for at the exit."""
    result: Future[T] = Future()

    def run() -> None:
        try:
            result.set_result(work())
        except Exception as error:
            result.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return result


def load_kernels(package: str, waiting: Waiting) -> CompiledModule:
    """If the wait is stopped, the compiling still goes on, for whoever asks next."""
    if package not in _compiling:
        if found := cache.load_cached(package):
            return found
        _compiling[package] = run_in_background(lambda: cache.compile_and_cache(package))
    waiting.compiling(True)
    while not wait([_compiling[package]], POLL_SECONDS).done:
        waiting.check_stop()
    waiting.compiling(False)
    return _compiling.pop(package).result()
