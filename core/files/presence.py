"""Telling whether another process still lives.

A process holds a lock, which the system releases however it ends. A process id would not do: ids
are used again, and mean nothing on another machine that shares the folder.
"""

from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from filelock import BaseFileLock


class Presence:
    """A lock file that shows a process to be alive.

    Only a notice in another terminal depends on it, so it raises nothing that could stop a save.
    """

    def __init__(self, path: Path) -> None:
        self._path = path
        self._lock: BaseFileLock | None = None

    def acquire(self) -> None:
        with suppress(OSError, NotImplementedError):
            self._lock_file()

    def release(self) -> None:
        lock, self._lock = self._lock, None
        if lock:
            with suppress(OSError):
                lock.release()
                self._path.unlink()

    def is_held_elsewhere(self) -> bool:
        """Return whether another process holds the lock. A dead one's file is removed."""
        try:
            if self._path.exists():
                self._lock_file()
                self.release()
        except TimeoutError:
            return True
        except (OSError, NotImplementedError):
            pass
        return False

    def _lock_file(self) -> None:
        if self._lock is None:
            from filelock import FileLock  # Slow to import, and most starts do not need it.

            lock = FileLock(self._path, blocking=False, thread_local=False)
            lock.acquire()
            self._lock = lock
