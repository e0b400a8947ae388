"""Loading an engine's machine code, in a way that can be stopped while the code is compiled."""

from concurrent.futures import Future, wait

from core.engines.background import POLL_SECONDS, run_in_background
from core.engines.compiler.cache import load_cached
from core.engines.compiler.module import CompiledModule
from core.strategies.limits import Waiting

_compiling: dict[str, Future[CompiledModule]] = {}


def load_kernels(package: str, waiting: Waiting) -> CompiledModule:
    """Return a package's machine code from the cache, or else wait for it to be compiled.

    If the wait is stopped, the compiler still goes on, for whoever asks next.
    """
    if package not in _compiling:
        module = load_cached(package)
        if module:
            return module
        from core.engines.shared_compile import compile_or_join  # Its lock is slow to import.

        _compiling[package] = run_in_background(lambda: compile_or_join(package))
    waiting.compiling(True)
    while not wait([_compiling[package]], POLL_SECONDS).done:
        waiting.check_stop()
    waiting.compiling(False)
    return _compiling.pop(package).result()
