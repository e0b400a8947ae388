"""Taking games into the library from a file or a paste, and giving one out to a file.

A guest of the hall gets no path from `named_path`, and so has only the paste.
"""

import errno
import os
import re
from collections.abc import Iterator
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass, field
from pathlib import Path

from core.errors import Reason, StonehallError
from core.files.atomic import create_atomically, write_atomically
from core.files.confinement import named_path
from core.files.reasons import os_reason
from core.files.temporary import delete_abandoned
from core.records.infer_rules import Hints
from core.records.reading import ParseResult, RecordSource, opened, read_records
from core.records.record import Record
from core.storage.database.prepared import prepare
from core.storage.library.library import Library
from core.storage.library.summary import GameSummary
from core.storage.reasons import LibraryProblem
from core.storage.studies.studies import Studies
from core.storage.studies.summary import StudySummary

_MOST_REMARKS = 200
#: What a game of five in a row may have been played by, where its file does not say.
_OTHER_RULES = (
    Hints("gomoku", {"rule": "freestyle"}),
    Hints("gomoku", {"rule": "standard"}),
    Hints("renju"),
)


@dataclass
class ImportJob:
    """An import, as far as it has got."""

    added: int = 0
    duplicates: int = 0
    left_out: int = 0
    first: GameSummary | None = None
    #: The games that have variations, comments or marks, and so were added as studies too.
    studies: int = 0
    first_study: StudySummary | None = None
    #: From 0 to 1.
    progress: float = 0.0
    #: The first games that were left out, or whose result is not the stated one.
    remarks: list[ParseResult] = field(default_factory=list)
    #: What was assumed, each note once.
    notes: list[Reason] = field(default_factory=list)
    #: What ended the import part of the way through.
    stopped_by: StonehallError | None = None

    def run(
        self, library: Library, studies: Studies, source: RecordSource, hints: Hints
    ) -> Iterator[None]:
        """Add the games, yielding after each. Raises `StonehallError` only if none came through."""
        try:
            for parsed in read_records(source, hints, with_trees=True):
                self._add(library, studies, parsed)
                self.progress = source.stream.tell() / max(source.size, 1)
                yield
        except StonehallError as error:
            if not self.first:
                raise
            self.stopped_by = error
        finally:
            library.write_index()

    def _add(self, library: Library, studies: Studies, parsed: ParseResult) -> None:
        if parsed.record and parsed.tree:
            study, is_new = studies.add(parsed.record, parsed.tree)
            self.first_study = self.first_study or study
            if is_new:
                self.studies += 1
        if parsed.record:
            [(game_id, is_new)] = library.database.add([prepare(parsed.record)], "Imported")
            self.first = self.first or library.summary_of(game_id)
            if is_new:
                self.added += 1
            else:
                self.duplicates += 1
        else:
            self.left_out += 1
        if (parsed.error or parsed.mismatch) and len(self.remarks) < _MOST_REMARKS:
            self.remarks.append(parsed)
        if len(self.notes) < _MOST_REMARKS:
            self.notes += [note for note in parsed.notes if note not in self.notes]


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


def open_typed_path(typed: str) -> AbstractContextManager[RecordSource]:
    """Open a file of games by its typed name. Raises `StonehallError`."""
    return opened(typed_path(typed))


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
    stem = re.sub(r"\W+", "-", title or " ".join(words)).strip("-")[:48] or words[0]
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
