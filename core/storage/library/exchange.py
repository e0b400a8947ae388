"""Taking games into the library from a file or a paste, and giving one out to a file.

A guest of the hall gets no path from `named_path`, and so has only the paste.
"""

import os
import re
from collections.abc import Iterator
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass, field
from pathlib import Path

from core.errors import Reason, StonehallError
from core.files.atomic import write_atomically
from core.files.confinement import named_path
from core.files.reasons import os_reason
from core.records.infer_rules import Hints
from core.records.limits import UnreadableFile
from core.records.reading import ParseResult, RecordSource, opened, read_records
from core.records.record import Record
from core.storage.library.library import Library
from core.storage.library.summary import GameSummary
from core.storage.reasons import LibraryProblem
from core.storage.save import SaveFailed

_MOST_REMARKS = 200
_HINTS = (
    Hints(),
    *(Hints("gomoku", {"rule": rule}) for rule in ("freestyle", "standard")),
    Hints("renju"),
)


@dataclass
class ImportJob:
    """An import, as far as it has got."""

    added: int = 0
    duplicates: int = 0
    left_out: int = 0
    first: GameSummary | None = None
    #: From 0 to 1.
    progress: float = 0.0
    #: The first games that were left out, or whose result is not the stated one.
    remarks: list[ParseResult] = field(default_factory=list)
    #: What was assumed, each note once.
    notes: list[Reason] = field(default_factory=list)
    #: What ended the import part of the way through.
    stopped_by: StonehallError | None = None

    def run(self, library: Library, source: RecordSource, hints: Hints) -> Iterator[None]:
        """Add the games, yielding after each. Raises `StonehallError` only if none came through."""
        try:
            for parsed in read_records(source, hints):
                self._add(library, parsed)
                self.progress = source.stream.tell() / max(source.size, 1)
                yield
        except (UnreadableFile, SaveFailed) as error:
            if not self.first:
                raise
            self.stopped_by = error
        finally:
            library.write_index()

    def _add(self, library: Library, parsed: ParseResult) -> None:
        if parsed.record:
            summary, is_new = library.add(parsed.record)
            self.first = self.first or summary
            if is_new:
                self.added += 1
            else:
                self.duplicates += 1
        else:
            self.left_out += 1
        if (parsed.error or parsed.mismatch) and len(self.remarks) < _MOST_REMARKS:
            self.remarks.append(parsed)
        self.notes += [note for note in parsed.notes if note not in self.notes]


def interpretations(source: RecordSource) -> list[tuple[Record | None, Hints]]:
    """The first game, and then what else it could be where the file does not say."""
    found: list[tuple[Record | None, Hints]] = []
    for hints in _HINTS:
        source.stream.seek(0)
        record = next(read_records(source, hints)).record
        if not found or (
            record and all(it and it.game.rules != record.game.rules for it, _ in found)
        ):
            found.append((record, hints))
        if not (first := found[0][0]) or first.game.rules.name not in ("gomoku", "renju"):
            break
    source.stream.seek(0)
    return found


def typed_path(typed: str) -> Path:
    """A terminal quotes or escapes the name of a file that is dropped on it."""
    name = typed.strip()
    if re.fullmatch(r"""'.*'|".*\"""", name):
        name = name[1:-1]
    elif os.sep == "/":
        name = name.replace("\\ ", " ")
    return named_path(name)


def open_typed_path(typed: str) -> AbstractContextManager[RecordSource]:
    return opened(typed_path(typed))


def is_existing_file(text: str) -> bool:
    with suppress(OSError, ValueError, StonehallError):
        return typed_path(text).is_file()
    return False


def completions(typed: str) -> list[str]:
    """The paths that begin so. A folder ends in a slash."""
    folder, begun = os.path.split(typed)
    with suppress(OSError, ValueError):
        return sorted(
            os.path.join(folder, it.name) + os.sep * it.is_dir()  # noqa: PTH118
            for it in typed_path(folder).iterdir()
            if it.name.startswith(begun) and (begun or not it.name.startswith("."))
        )
    return []


def unused_file_name(record: Record, suffix: str) -> str:
    details = record.details
    words = (record.game.rules.name, details.date, details.black, details.white)
    stem = re.sub(r"\W+", "-", " ".join(words)).strip("-")[:48]
    names = (f"{stem}{f'-{n}' * (n > 1)}{suffix}" for n in range(1, 1000))
    return next((name for name in names if not os.path.lexists(name)), stem + suffix)


def export(text: str, typed: str) -> Path:
    """It never overwrites. Raises `StonehallError`."""
    if not typed.strip():
        raise StonehallError(LibraryProblem.NO_FILE_NAME())
    path = typed_path(typed)
    try:
        path = path.absolute()
        path.touch(exist_ok=False)
        try:
            write_atomically(path, text.encode())
        except OSError:
            path.unlink()
            raise
    except FileExistsError:
        raise StonehallError(LibraryProblem.FILE_EXISTS(path=path)) from None
    except OSError as error:
        raise StonehallError(
            LibraryProblem.NOT_WRITTEN(path=path, cause=os_reason(error))
        ) from None
    return path
