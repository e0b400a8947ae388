"""Typed paths, the rules that an import may choose from, and giving a game out to a file.

A guest of the hall gets no path from `named_path`, and so has only the paste.
"""

import errno
import os
import re
from contextlib import suppress
from pathlib import Path

from core.errors import StonehallError
from core.files.atomic import create_atomically, write_atomically
from core.files.confinement import named_path
from core.files.reasons import os_reason
from core.files.temporary import delete_abandoned
from core.records.infer_rules import Hints
from core.records.reading import RecordSource, read_records
from core.records.record import Record
from core.storage.reasons import LibraryProblem

#: What a game of five in a row may have been played by, where its file does not say.
_OTHER_RULES = (
    Hints("gomoku", {"rule": "freestyle"}),
    Hints("gomoku", {"rule": "standard"}),
    Hints("renju"),
)


def interpretations(source: RecordSource) -> list[tuple[Record | None, Hints]]:
    """Return the first game as it is likeliest read, and then under any other rules that fit it.

    Each comes with the hints that give it. The only record is None if that game is unreadable.
    """
    likeliest = _first_record(source, Hints())
    found = [(likeliest, Hints())]
    if likeliest and likeliest.game.rules.name in ("gomoku", "renju"):
        seen = [likeliest.game.rules]
        for hints in _OTHER_RULES:
            record = _first_record(source, hints)
            if record and record.game.rules not in seen:
                seen.append(record.game.rules)
                found.append((record, hints))
    source.stream.seek(0)
    return found


def _first_record(source: RecordSource, hints: Hints) -> Record | None:
    source.stream.seek(0)
    return next(read_records(source, hints)).record


def typed_path(typed: str) -> Path:
    """Return the path that was typed, without the quoting that a terminal gives a dropped file."""
    name = typed.strip()
    if re.fullmatch(r"""'.*'|".*\"""", name):
        name = name[1:-1]
    elif os.sep == "/":
        name = name.replace("\\ ", " ")
    return named_path(name)


def is_existing_file(text: str) -> bool:
    """Return whether a text names a file that this user may open."""
    with suppress(OSError, ValueError, StonehallError):
        return typed_path(text).is_file()
    return False


def completions(typed: str) -> list[str]:
    """Return the paths that begin with what was typed. A folder ends in a slash."""
    folder, prefix = os.path.split(typed)
    found = []
    try:
        for path in typed_path(folder).iterdir():
            is_hidden = path.name.startswith(".") and not prefix
            if path.name.startswith(prefix) and not is_hidden:
                name = path.name + os.sep if path.is_dir() else path.name
                found.append(os.path.join(folder, name))  # noqa: PTH118
    except (OSError, ValueError):
        return []
    return sorted(found)


def unused_file_name(record: Record, suffix: str, title: str = "") -> str:
    """Suggest a name for a record that no file in the current folder has."""
    details = record.details
    words = (record.game.rules.name, details.date, details.black, details.white)
    return unused_name(title or " ".join(words), suffix, words[0])


def unused_name(title: str, suffix: str, otherwise: str) -> str:
    """Suggest a file's name from a title, or from `otherwise` if that has no letter or digit."""
    stem = re.sub(r"\W+", "-", title).strip("-")[:48] or otherwise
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
