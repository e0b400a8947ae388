"""Naming the file that a game is exported to, and writing it."""

import errno
import os
import re
from pathlib import Path

from core.errors import StonehallError
from core.files.atomic import create_atomically, write_atomically
from core.files.reasons import os_reason
from core.files.temporary import delete_abandoned
from core.records.record import Record
from core.storage.library.typed_paths import typed_path
from core.storage.reasons import LibraryProblem


def unused_file_name(record: Record, suffix: str, title: str = "") -> str:
    """Suggest a name for a record that no file in the current folder has."""
    return unused_name(stem_of_record(record, title), suffix)


def stem_of_record(record: Record, title: str = "") -> str:
    """Suggest a file's name, without its suffix, for a record."""
    details = record.details
    words = (record.game.rules.name, details.date, details.black, details.white)
    return stem_of(title or " ".join(words), words[0])


def stem_of(title: str, otherwise: str) -> str:
    """Suggest a file's name from a title, or from `otherwise` if that has no letter or digit."""
    return re.sub(r"\W+", "-", title).strip("-")[:48] or otherwise


def unused_name(stem: str, suffix: str) -> str:
    """Return a file's name, with a number in it if the current folder has that name."""
    names = [stem + suffix, *(f"{stem}-{number}{suffix}" for number in range(2, 1000))]
    return next((name for name in names if not os.path.lexists(name)), names[0])


def export(content: bytes, typed: str) -> Path:
    """Write a new file, never over another, and return its path. Raises `StonehallError`."""
    if not typed.strip():
        raise StonehallError(LibraryProblem.NO_FILE_NAME())
    path = typed_path(typed)
    try:
        path = path.absolute()
        delete_abandoned(path.parent, is_ours=False)
        create_atomically(path, content)
    except FileExistsError:
        raise StonehallError(LibraryProblem.FILE_EXISTS(path=path)) from None
    except OSError as error:
        raise StonehallError(
            LibraryProblem.NOT_WRITTEN(path=path, cause=os_reason(error))
        ) from None
    return path


def export_over(content: bytes, path: Path) -> None:
    """Replace a file, or the one that it links to, all at once. Raises `StonehallError`."""
    try:
        if not os.access(path, os.W_OK):  # Renaming another over it would not ask.
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
        write_atomically(path.resolve(), content)
    except OSError as error:
        raise StonehallError(
            LibraryProblem.NOT_WRITTEN(path=path, cause=os_reason(error))
        ) from None
