"""Keeping a guest's app inside the game. This is the one place where that is enforced.

`named_path` is the only way from a user's text to a path, and refuses a guest. Behind it stands an
audit hook, for whatever a screen or a library may try: Python calls it before it opens a file,
starts a program or makes a connection. It guards against mistakes, and not against hostile code.
"""

import errno
import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

from core.errors import Reason, StonehallError
from core.files.reasons import FileProblem, GuestProblem

_BLOCK = 4096  # Bytes. Even an empty file takes about so much.
_USUAL_WRITE = 8 * _BLOCK
_NEVER = frozenset(
    {
        *("os.exec", "os.fork", "os.forkpty", "os.posix_spawn", "os.spawn", "os.system"),
        *("subprocess.Popen", "webbrowser.open", "os.link", "os.symlink"),
        *("socket.bind", "socket.connect", "socket.sendto"),
    }
)
_READING = frozenset({"os.listdir", "os.scandir"})
_CHANGING = frozenset(
    {"os.chmod", "os.chown", "os.mkdir", "os.remove", "os.rmdir", "os.truncate", "os.utime"}
)
_WATCHED = _NEVER | _READING | _CHANGING | {"open", "os.rename"}
_cells: list["_Cell"] = []


def is_guest() -> bool:
    return bool(_cells)


def named_path(name: str) -> Path:
    """Raises `StonehallError` for a guest."""
    if is_guest():
        raise StonehallError(GuestProblem.NO_FILES())
    return Path(os.path.expanduser(name))  # noqa: PTH111


def confine(home: Path, megabytes: float) -> None:
    """For the rest of the process. It may still read its own code."""
    _cells.append(cell := _Cell(home, megabytes))
    sys.addaudithook(lambda event, given: cell.check(event, given) if event in _WATCHED else None)


def room_left(home: Path, megabytes: float) -> float:
    """In bytes. Deleted games are few, and do not count, so that deleting helps at once."""
    room = megabytes * 2**20
    for folder, inner, names in os.walk(home):
        inner[:] = [name for name in inner if name != "deleted"]
        for name in names:
            with suppress(OSError):
                room -= (Path(folder, name).stat().st_size // _BLOCK + 1) * _BLOCK
    return room


def is_full(megabytes: float) -> Reason:
    """Return the reason that is given to a guest who has used up this much disk."""
    return FileProblem.GUEST_QUOTA_USED(megabytes=megabytes)


class _Cell:
    def __init__(self, home: Path, megabytes: float) -> None:
        self._home, self._megabytes, self._room = home.absolute(), megabytes, 0.0
        self._writable = (_as_folder(home), _as_folder(os.devnull))
        code = (*filter(None, sys.path), "/proc/self/environ")
        self._readable = (*self._writable, *map(_as_folder, code))

    def check(self, event: str, given: tuple[Any, ...]) -> None:
        if event in _NEVER:
            raise PermissionError(errno.EPERM, FileProblem.GUEST_NOT_ALLOWED())
        writes = event == "open" and given[2] & (os.O_WRONLY | os.O_RDWR | os.O_CREAT)
        allowed = self._writable if writes or event not in ("open", *_READING) else self._readable
        paths = [it for it in given[: 1 + (event == "os.rename")] if not isinstance(it, int)]
        if not all(_as_folder(path or ".").startswith(allowed) for path in paths):
            raise PermissionError(errno.EACCES, FileProblem.GUEST_OUT_OF_BOUNDS())
        if writes and paths and paths[0] != os.devnull:
            self._claim_room()

    def _claim_room(self) -> None:
        """The files are counted again only when a generous guess says that the room is used up."""
        self._room -= _USUAL_WRITE
        if self._room <= 0:
            self._room = room_left(self._home, self._megabytes)
        if self._room <= 0:
            raise OSError(errno.EDQUOT, is_full(self._megabytes))


def _as_folder(path: str | bytes | Path) -> str:
    return os.path.abspath(os.fsdecode(path)) + os.sep  # noqa: PTH100
