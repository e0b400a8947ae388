"""Compiling an engine once, however many processes want it at the same time.

The process that compiles holds a lock in the cache folder, and the others wait for its result. The
system releases the lock however that process ends, and then the next one compiles.

A compile at low priority hardly moves on a busy machine, and a stopped one not at all. So whoever
waits watches its processor time, and may start a second compile. The first to finish ends both.
"""

import time
from contextlib import suppress
from pathlib import Path

from filelock import FileLock

from core.engines.compiler.cache import cache_path, compile_and_cache, load_cached
from core.engines.compiler.module import CompiledModule
from core.files.priority import has_low_priority

POLL_SECONDS = 0.1
#: For a compile of lower priority than ours: by how much our wait may exceed its processor time.
LOST_SECONDS = 2.0
#: How long any other compile may get no processor time at all.
STALLED_SECONDS = 3.0
#: The same, if we have low priority ourselves. A second compile would then hardly be quicker.
STALLED_SECONDS_AT_LOW_PRIORITY = 30.0


class _CompiledElsewhere(Exception):
    """Raised to end our compile, when another has finished first."""

    def __init__(self, module: CompiledModule) -> None:
        self.module = module


class CompileLock:
    """The lock on compiling a package at one priority, and the file with its holder's progress."""

    def __init__(self, package: str, *, is_low: bool) -> None:
        cached = cache_path(package)
        name = f".{cached.name}.{'low' if is_low else 'normal'}"
        self.is_low = is_low
        self.progress_file = cached.with_name(f"{name}.progress")
        self._lock = FileLock(cached.with_name(f"{name}.lock"), blocking=False)

    def acquire(self) -> bool:
        """Take the lock, and return False if another has it.

        Where no lock can be made, as in a read-only cache, everyone is let through.
        """
        try:
            self._lock.acquire()
        except TimeoutError:
            return False
        except (OSError, NotImplementedError):
            pass
        return True

    def release(self) -> None:
        self._lock.release()

    def is_held_elsewhere(self) -> bool:
        is_free = self.acquire()
        self.release()
        return not is_free

    def progress(self) -> float | None:
        """Return the seconds of processor time that the compile has had, if that can be read."""
        try:
            return float(self.progress_file.read_bytes())
        except (OSError, ValueError):
            return None

    def delete_files(self) -> None:
        for file in (self.progress_file, Path(self._lock.lock_file)):
            with suppress(OSError):
                file.unlink()


class CompileWatch:
    """Follows the compile that holds a lock, from the time when we begin to wait for it."""

    def __init__(self, lock: CompileLock, *, we_are_low: bool) -> None:
        self._lock, self._we_are_low = lock, we_are_low
        self._began_at = self._progress_at = time.monotonic()
        self._progress, self._gained = lock.progress() or 0.0, 0.0

    def finds_too_slow(self) -> bool:
        """Look at the compile once more, and return whether another should be started."""
        now, progress = time.monotonic(), self._lock.progress()
        if progress is not None and progress != self._progress:
            self._gained += max(progress - self._progress, 0.0)  # A new holder starts from zero.
            self._progress, self._progress_at = progress, now
        if self._we_are_low:
            return now - self._progress_at >= STALLED_SECONDS_AT_LOW_PRIORITY
        if self._lock.is_low:
            return now - self._began_at - self._gained >= LOST_SECONDS
        return now - self._progress_at >= STALLED_SECONDS


def compile_or_join(package: str) -> CompiledModule:
    """Return a package's machine code, from a compile that is under way or else from a new one."""
    we_are_low = has_low_priority()
    low, normal = CompileLock(package, is_low=True), CompileLock(package, is_low=False)
    ours = low if we_are_low else normal
    watches: dict[CompileLock, CompileWatch] = {}
    module = None
    while not module:
        watches = {
            lock: watches.get(lock) or CompileWatch(lock, we_are_low=we_are_low)
            for lock in (low, normal)
            if lock.is_held_elsewhere()
        }
        is_our_turn = all(watch.finds_too_slow() for watch in watches.values())
        if is_our_turn and ours.acquire():
            try:
                module = load_cached(package) or _compile(package, ours.progress_file)
            finally:
                ours.release()
        elif is_our_turn and ours in watches:  # A compile that has stalled keeps its lock.
            module = _compile(package, None)
        else:
            time.sleep(POLL_SECONDS)
            module = load_cached(package)
    low.delete_files()
    normal.delete_files()
    return module


def _compile(package: str, progress_file: Path | None) -> CompiledModule:
    """Compile the package, but stop if its machine code appears in the cache meanwhile."""

    def check_cache() -> None:
        module = load_cached(package)
        if module:
            raise _CompiledElsewhere(module)

    try:
        return compile_and_cache(package, check_cache, progress_file)
    except _CompiledElsewhere as other:
        return other.module
