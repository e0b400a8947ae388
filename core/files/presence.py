"""Telling whether another process still lives.

The sign is a lock, which the system lets go however its holder ends. A process id would not do:
ids are used again, and mean nothing on another machine that shares the folder.
"""

from contextlib import suppress
from pathlib import Path

from filelock import FileLock, Timeout


class Presence:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._lock = FileLock(path, blocking=False, thread_local=False)

    def announce(self) -> None:
        # Only a notice in another terminal depends on this, so it must not get in a save's way.
        if not self._lock.is_locked:
            with suppress(OSError, NotImplementedError):
                self._lock.acquire()

    def withdraw(self) -> None:
        with suppress(OSError):
            self._lock.release()
            self._path.unlink()

    def is_held_elsewhere(self) -> bool:
        try:
            if self._path.exists():
                self._lock.acquire()
                self.withdraw()
        except Timeout:
            return True
        except (OSError, NotImplementedError):
            pass
        return False
