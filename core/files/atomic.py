"""Changes to files that happen wholly or not at all, and that survive a power cut."""

import errno
import os
import shutil
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from core.files.in_use import change_when_free
from core.files.temporary import discard, lock, temporary_beside


def write_atomically(path: Path, content: bytes) -> None:
    """Replace a file's content. Its folder must exist: `Autosave` relies on this not making it."""
    with _temporary_file(path, content) as temporary:
        with suppress(OSError):
            shutil.copymode(path, temporary)
        move(temporary, path)


def create_atomically(path: Path, content: bytes | Iterable[bytes]) -> None:
    """Write a new file. Raises `FileExistsError` if the name is taken."""
    with _temporary_file(path, content) as temporary:
        path.touch(exist_ok=False)
        try:
            move(temporary, path)
        except OSError:
            delete(path)
            raise


def append(path: Path, content: bytes) -> None:
    """Add to the end of a file that exists. A kill or an error may leave a part of the content."""
    with path.open("r+b") as file:
        file.seek(0, os.SEEK_END)
        file.write(content)
        file.flush()
        _sync(file.fileno())


def move(source: Path, target: Path) -> None:
    """Rename a file or a folder, and flush that to the disk."""
    change_when_free(target, lambda: source.replace(target))
    _sync_folder(target.parent)


def delete(path: Path) -> None:
    """Delete a file, if it exists."""
    change_when_free(path, lambda: path.unlink(missing_ok=True))


def delete_folder(folder: Path) -> None:
    """Delete a folder with all that it holds."""
    change_when_free(folder, lambda: shutil.rmtree(folder))


def make_folder(folder: Path) -> None:
    """Make a folder with any parents that it lacks, and flush them to the disk."""
    if not folder.is_dir():
        make_folder(folder.parent)
        folder.mkdir(exist_ok=True)
        _sync_folder(folder.parent)


@contextmanager
def _temporary_file(beside: Path, content: bytes | Iterable[bytes]) -> Iterator[Path]:
    """Put the content on the disk under a temporary name, which an error deletes again."""
    temporary = temporary_beside(beside)
    try:
        with temporary.open("wb") as file:
            lock(file)
            file.writelines([content] if isinstance(content, bytes) else content)
            file.flush()
            _sync(file.fileno())
        yield temporary
    except BaseException:
        discard(temporary)
        raise


def _sync_folder(folder: Path) -> None:
    # Windows and some network file systems cannot sync a folder. The change is made all the same.
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            _sync(descriptor)
        finally:
            os.close(descriptor)


def _sync(descriptor: int) -> None:
    """Flush a file to the disk. On macOS, `fsync` goes only as far as the drive's own cache."""
    if sys.platform == "darwin":
        import fcntl

        try:
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
        except OSError as error:
            # Network shares lack it, and say so in these ways.
            if error.errno not in (errno.ENOTSUP, errno.EINVAL, errno.ENOTTY):
                raise
    os.fsync(descriptor)
