"""Telling whether another process still lives.

The sign is a lock, which the system lets go however its holder ends. A process id would not do:
ids are used again, and mean nothing on another machine that shares the folder.
"""

from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from filelock import BaseFileLock


class Presence:
    """Only a notice in another terminal depends on this, so it never gets in a save's way."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._lock: BaseFileLock | None = None

    def announce(self) -> None:
        with suppress(OSError, NotImplementedError):
            self._acquire()

    def withdraw(self) -> None:
        lock, self._lock = self._lock, None
        if lock:
            with suppress(OSError):
                lock.release()
                self._path.unlink()

    def is_held_elsewhere(self) -> bool:
        """A sign whose owner has died is taken away."""
        try:
            if self._path.exists():
                self._acquire()
                self.withdraw()
        except TimeoutError:
            return True
        except (OSError, NotImplementedError):
            pass
        return False

    def _acquire(self) -> None:
        if self._lock is None:
            from filelock import FileLock  # Slow to import, and most starts do not need it.

            lock = FileLock(self._path, blocking=False, thread_local=False)
            lock.acquire()
            self._lock = lock
