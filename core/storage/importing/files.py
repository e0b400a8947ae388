"""Finding the files in folders and archives, and opening them."""

import io
import os
import re
import stat
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from threading import Event
from typing import IO
from zipfile import ZipFile, ZipInfo

from core.errors import Reason, reason_of
from core.files.reasons import os_reason
from core.records.limits import UnreadableFile
from core.records.reading import opened
from core.storage.importing import archives
from core.storage.importing.reasons import BadSource
from core.storage.importing.request import Paste, Source, is_nameless

#: What operating systems leave in folders and archives.
_LITTER = re.compile(r"\.(?!\.?$).*|__MACOSX|Thumbs\.db|desktop\.ini", re.I | re.S)


@dataclass(frozen=True)
class FoundFile:
    """A file that may hold games."""

    source: Source
    #: Which file of the archive `source` it is, if that is one.
    member: ZipInfo | None = None
    #: Its bytes before unpacking, by which progress is measured.
    size: int = 0
    #: Why it cannot be read, if that is known already.
    problem: Reason | None = None

    @property
    def name(self) -> str:
        """What a report calls it, such as `games.zip/2024.pgn`."""
        outer = self.source.name if isinstance(self.source, Paste) else str(self.source)
        return f"{outer}/{self.member.filename}" if self.member else outer

    @property
    def path(self) -> Path | None:
        """Its name without a `.gz` or the like, which need not be on disk. None for a paste."""
        if is_nameless(self.source) and not self.member:
            return None
        return without_compression(Path(self.name))


def without_compression(path: Path) -> Path:
    """Return `games.txt` for `games.txt.xz`."""
    return path.parent / path.stem if path.suffix.lower() in archives.COMPRESSED_SUFFIXES else path


def find_files(sources: Iterable[Source], cancelled: Event) -> Iterator[FoundFile]:
    """Yield the files of each source in turn. Those of a folder or an archive come by name."""
    for source in sources:
        is_folder = isinstance(source, Path) and os.path.isdir(source)  # noqa: PTH112 (no errors)
        is_empty = True
        for file in _files_under(Path(str(source))) if is_folder else _files_in(source):
            if cancelled.is_set():
                return
            is_empty = False
            yield file
        if is_empty:
            yield FoundFile(source, problem=BadSource.NO_FILES())


def _files_under(folder: Path) -> Iterator[FoundFile]:
    """Yield the files at any depth. Links are followed, and no folder is entered twice."""
    entered: set[Path] = set()
    waiting = [folder]
    while waiting:
        path = waiting.pop()
        try:
            if not stat.S_ISDIR(path.stat().st_mode):
                yield from _files_in(path)
            elif path.resolve() not in entered:
                entered.add(path.resolve())
                inside = (each for each in path.iterdir() if not _LITTER.fullmatch(each.name))
                waiting += sorted(inside, reverse=True)
        except OSError as error:
            yield FoundFile(path, problem=os_reason(error))


def _files_in(source: Source) -> list[FoundFile]:
    """Return the files of a zip archive, and any other file as it is."""
    try:
        with stream_of(source) as stream:
            if not archives.is_zip(stream):
                return [FoundFile(source, size=stream.seek(0, os.SEEK_END))]
            members = archives.open_zip(stream).infolist()
    except UnreadableFile as error:
        return [FoundFile(source, problem=reason_of(error))]
    members.sort(key=lambda member: member.filename)
    return [FoundFile(source, each, each.compress_size) for each in members if _is_a_file(each)]


def _is_a_file(member: ZipInfo) -> bool:
    """Return whether an entry of an archive is neither a folder, a link nor litter."""
    name = member.filename.replace("\\", "/")
    if name.endswith("/") or stat.S_ISLNK(member.external_attr >> 16):
        return False
    return not any(map(_LITTER.fullmatch, PurePosixPath(name).parts))


@contextmanager
def stream_of(source: Source) -> Iterator[IO[bytes]]:
    """Open a source. Raises `UnreadableFile`, also for an `OSError` while it is open."""
    try:
        if isinstance(source, Paste):
            yield io.BytesIO(source.content)
        else:
            with opened(source) as file:
                yield file.stream
    except OSError as error:
        raise UnreadableFile(os_reason(error)) from None


class FileOpener:
    """Opens found files. It keeps the latest archive open, since its list is slow to read."""

    def __init__(self) -> None:
        self._to_close = ExitStack()
        self._latest: tuple[Source, ZipFile] | None = None

    @contextmanager
    def open(self, file: FoundFile) -> Iterator[IO[bytes]]:
        """Give a file's unpacked content. Raises `UnreadableFile`."""
        if file.problem:
            raise UnreadableFile(file.problem)
        if not file.member:
            with stream_of(file.source) as stream, archives.decompressed(stream) as content:
                yield content
            return
        try:
            with archives.unpacked_member(self._archive(file.source), file.member) as content:
                yield content
        except OSError as error:
            raise UnreadableFile(os_reason(error)) from None

    def close(self) -> None:
        self._latest = None
        self._to_close.close()

    def _archive(self, source: Source) -> ZipFile:
        if not self._latest or self._latest[0] is not source:
            self.close()
            stream = self._to_close.enter_context(stream_of(source))
            self._latest = source, archives.open_zip(stream)
        return self._latest[1]
