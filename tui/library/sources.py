"""From typed paths, a paste or an upload to what an import is to read."""

import os
import shlex
from contextlib import closing, suppress
from itertools import islice
from pathlib import Path
from threading import Event
from typing import NamedTuple

from core.errors import StonehallError, reason_of
from core.records.infer_rules import Hints
from core.records.limits import UnreadableFile
from core.records.reading import RecordSource
from core.records.record import Record
from core.storage.importing.files import FileOpener, FoundFile, find_files
from core.storage.importing.report import Remark
from core.storage.importing.request import Paste, Source, UploadedFile, is_nameless
from core.storage.library import rule_guessing, typed_paths
from tui.i18n import _
from tui.wording.importing import unreadable_file

#: A larger file is not read twice, since its first game may come after long lists of names.
_LARGEST_EXAMINED = 2**22  # Bytes.


class ToImport(NamedTuple):
    sources: list[Source]
    #: The first game under each of the rules that it may have been played by, if that was read.
    interpretations: list[tuple[Record | None, Hints]]

    @property
    def is_paste(self) -> bool:
        return is_nameless(self.sources[0])


def of_paths(typed: str) -> ToImport:
    """Return the files, folders and archives that are named. Raises `StonehallError`."""
    if not typed.strip():
        raise StonehallError(_("Type the name of a file or a folder."))
    return _examine([*existing_paths(typed)] or [typed_paths.typed_path(typed)])


def of_text(text: str) -> ToImport:
    """Return a typed or pasted text. Raises `StonehallError` if it holds no games."""
    # Files that are dropped on a terminal come as a paste.
    return _examine([*existing_paths(text)] or [Paste.of_text(text)])


def of_upload(file: UploadedFile) -> ToImport:
    """Return a file that a browser has sent. Raises `StonehallError` if it holds no games."""
    return _examine([file])


def existing_paths(text: str) -> list[Path]:
    """Return the paths that a text names, as one name, a name a line, or as a shell quotes them.

    It is empty unless all of them exist, and always for a guest.
    """
    readings = [[text], [line for line in text.splitlines() if line.strip()]]
    with suppress(ValueError):
        if readings[1] and len(text) < 2**16:  # `shlex` would take seconds over a long record.
            readings.append(shlex.split(text, posix=os.sep == "/"))
    for names in readings:
        with suppress(OSError, ValueError, StonehallError):
            if names and all(
                name.strip() and typed_paths.typed_path(name).exists() for name in names
            ):
                return [typed_paths.typed_path(name) for name in names]
    return []


def _examine(sources: list[Source]) -> ToImport:
    """Read the first game if there is just one file, so that a mistake is told at once."""
    first, *others = islice(find_files(sources, Event()), 2)
    if others or first.size > _LARGEST_EXAMINED:
        return ToImport(sources, [])
    try:
        return ToImport(sources, _interpretations(first))
    except UnreadableFile as error:
        raise StonehallError(unreadable_file(Remark(first.name, 0, reason_of(error)))) from None


def _interpretations(file: FoundFile) -> list[tuple[Record | None, Hints]]:
    with closing(FileOpener()) as opener, opener.open(file) as stream:
        size = stream.seek(0, os.SEEK_END)
        if size > _LARGEST_EXAMINED and file.path:
            return []
        return rule_guessing.interpretations(RecordSource.off_disk(stream, size, file.path))
