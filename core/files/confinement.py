"""Keeping a guest's app inside the game. This is the one place where that is enforced.

`named_path` is the only way from a user's text to a path, and refuses a guest. Behind it stands an
audit hook, for whatever a screen or a library may try: Python calls it before it opens a file,
starts a program or makes a connection. It guards against mistakes, and not against hostile code.
"""

import errno
import math
import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

from core.errors import Reason, StonehallError
from core.files.reasons import FileProblem, GuestProblem

_AuditedPath = str | bytes | Path | int | None
_BLOCK = 4096  # Bytes. Even an empty file takes about so much.
_USUAL_WRITE = 8 * _BLOCK
_FORBIDDEN_EVENTS = frozenset(
    {
        *("os.exec", "os.fork", "os.forkpty", "os.posix_spawn", "os.spawn", "os.system"),
        *("subprocess.Popen", "webbrowser.open", "os.link", "os.symlink"),
        *("socket.bind", "socket.connect", "socket.sendto"),
    }
)
_READING_EVENTS = frozenset({"os.listdir", "os.scandir"})
_CHANGING_EVENTS = frozenset(
    {"os.chmod", "os.chown", "os.mkdir", "os.remove", "os.rmdir", "os.truncate", "os.utime"}
)
_WRITING_FLAGS = os.O_WRONLY | os.O_RDWR | os.O_CREAT
_hook: "_AuditHook | None" = None


def is_guest() -> bool:
    """Return whether this process has been confined."""
    return _hook is not None


def quota_megabytes() -> float:
    """Return how much a guest may have on the host. For anyone else, it is infinite."""
    return _hook.megabytes if _hook else math.inf


def named_path(name: str) -> Path:
    """Return the path that a user has named. Raises `StonehallError` for a guest."""
    if is_guest():
        raise StonehallError(GuestProblem.NO_FILES())
    return Path(os.path.expanduser(name))  # noqa: PTH111


def confine(home: Path, megabytes: float, shared_database: Path | None = None) -> None:
    """Keep this process within `home` and its quota for good.

    It may still read its own code, and connect to the `read_only_uri` of `shared_database`.
    """
    global _hook
    _hook = _AuditHook(home, megabytes, shared_database)
    sys.addaudithook(_hook.check)


def read_only_uri(database: Path) -> str:
    """Return the name under which SQLite opens a file without creating or changing it."""
    return f"{database.absolute().as_uri()}?mode=ro"


def claim_room(size: int) -> None:
    """Charge a guest for bytes that may be far more than a usual write. Raises `OSError`."""
    if _hook:
        _hook.claim_room(max(size, 0), needed=size)


def room_left(home: Path, megabytes: float) -> float:
    """Return the bytes that are left of a quota.

    Deleted games are few, and do not count, so that deleting helps at once.
    """
    room = megabytes * 2**20
    for folder, subfolders, names in os.walk(home):
        subfolders[:] = [name for name in subfolders if name != "deleted"]
        for name in names:
            with suppress(OSError):
                room -= (Path(folder, name).stat().st_size // _BLOCK + 1) * _BLOCK
    return room


def is_full(megabytes: float) -> Reason:
    """Return the reason that is given to a guest who has used up this much disk."""
    return FileProblem.GUEST_QUOTA_USED(megabytes=megabytes)


class _AuditHook:
    def __init__(self, home: Path, megabytes: float, shared_database: Path | None) -> None:
        self._shared_uri = read_only_uri(shared_database) if shared_database else None
        self._home = home.absolute()
        self.megabytes = megabytes
        self._room = 0.0
        self._writable = (_as_prefix(home), _as_prefix(os.devnull))
        code = filter(None, sys.path)
        self._readable = (*self._writable, *map(_as_prefix, code))

    def check(self, event: str, arguments: tuple[Any, ...]) -> None:
        """Raise `OSError` for an audit event that a guest may not cause."""
        if event in _FORBIDDEN_EVENTS:
            raise PermissionError(errno.EPERM, FileProblem.GUEST_NOT_ALLOWED())
        if event == "open":
            self._check_open(path=arguments[0], flags=arguments[2])
        elif event == "sqlite3.connect" and arguments[0] not in (":memory:", self._shared_uri):
            if os.fsdecode(arguments[0]).startswith("file:"):  # It would pass for a relative path.
                raise PermissionError(errno.EACCES, FileProblem.GUEST_OUT_OF_BOUNDS())
            _check_within(arguments[0], self._writable)
        elif event in _READING_EVENTS:
            _check_within(arguments[0], self._readable)
        elif event in _CHANGING_EVENTS:
            _check_within(arguments[0], self._writable)
        elif event == "os.rename":
            _check_within(arguments[0], self._writable)
            _check_within(arguments[1], self._writable)

    def _check_open(self, path: _AuditedPath, flags: int) -> None:
        if not flags & _WRITING_FLAGS:
            _check_within(path, self._readable)
            return
        _check_within(path, self._writable)
        if not isinstance(path, int) and path != os.devnull:
            self.claim_room(_USUAL_WRITE, needed=0)

    def claim_room(self, guess: int, needed: int) -> None:
        """Charge a write to the quota, and refuse it unless more than `needed` bytes are left.

        The files are counted again only when a generous guess says that the room is used up.
        """
        self._room -= guess
        if self._room <= 0:
            self._room = room_left(self._home, self.megabytes) - needed
        if self._room <= 0:
            raise OSError(errno.EDQUOT, is_full(self.megabytes))


def _check_within(path: _AuditedPath, prefixes: tuple[str, ...]) -> None:
    if isinstance(path, int):
        return  # A descriptor, which was checked when it was opened.
    if not _as_prefix(path or ".").startswith(prefixes):
        raise PermissionError(errno.EACCES, FileProblem.GUEST_OUT_OF_BOUNDS())


def _as_prefix(path: str | bytes | Path) -> str:
    """Return the absolute path with a final slash, so that `home` is no prefix of `home2`."""
    return os.path.abspath(os.fsdecode(path)) + os.sep  # noqa: PTH100
