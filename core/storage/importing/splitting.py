"""Cutting an import's files into chunks of games, which any process can read."""

import os
import re
import time
from collections.abc import Generator, Iterator
from contextlib import closing
from dataclasses import dataclass, field
from functools import partial
from typing import IO, NamedTuple

from core.errors import Reason, StonehallError, reason_of
from core.files.confinement import is_guest
from core.records.infer_rules import Hints
from core.records.limits import UnreadableFile
from core.records.reading import RecordSource, UnparsedGame, unparsed_games
from core.records.reasons import BadFile
from core.records.wthor import holds_names
from core.storage.importing.files import FileOpener, FoundFile
from core.storage.importing.reasons import JobProblem
from core.storage.importing.wthor_names import NameFiles, is_name_file

#: A chunk ends with whichever comes first.
_CHUNK_GAMES, _CHUNK_BYTES = 250, 2**19
#: Of the processor. A few kB can unpack to a million short games.
_GUESTS_SECONDS = 15.0
_HEAD_BYTES = 16  # Enough to tell a PDF, or WTHOR's names.
#: Files that may show a game as an example.
_DOCUMENT = re.compile(
    r"(?:read.?me|lisez.?moi|licen[cs]e|copying|changelog)(?:\.txt)?|.*\.(?:md|rst|pdf|rtf|doc)",
    re.I | re.S,
)


class Piece(NamedTuple):
    """A game of a file, or the reason why that file cannot be read any further."""

    #: Its index among the import's files.
    file: int
    content: UnparsedGame | Reason


@dataclass
class Chunk:
    """The pieces that a worker is given at one time."""

    pieces: list[Piece] = field(default_factory=list)
    #: How much of the import is done when this chunk is, from 0 to 1.
    progress: float = 1.0


class Splitter:
    """Goes through the files in order, and holds only one chunk of games at a time."""

    def __init__(self, files: list[FoundFile], hints: Hints) -> None:
        self._files, self._hints = files, hints
        self._name_files = NameFiles(files)
        self._has_only_names = all(is_name_file(file.path) for file in files)
        self._total_size = max(sum(file.size for file in files), 1)
        self._progress = 0.0
        self._bytes_read = 0
        #: The indexes of the files of which no more games are wanted.
        self.abandoned: set[int] = set()

    def chunks(self) -> Generator[Chunk, None, None]:
        """Yield the chunks. Raises `StonehallError` once a guest has used their time up."""
        pieces: list[Piece] = []
        began_at, first_time = 0, time.thread_time()  # A guest's chunks are read in this thread.
        for piece in self._pieces():
            if is_guest() and time.thread_time() - first_time > _GUESTS_SECONDS:
                raise StonehallError(JobProblem.TOO_SLOW(seconds=_GUESTS_SECONDS))
            pieces.append(piece)
            if len(pieces) >= _CHUNK_GAMES or self._bytes_read - began_at >= _CHUNK_BYTES:
                yield Chunk(pieces, self._progress)
                pieces, began_at = [], self._bytes_read
        yield Chunk(pieces)

    def _pieces(self) -> Iterator[Piece]:
        size_done = 0
        with closing(FileOpener()) as opener:
            for index, file in enumerate(self._files):
                try:
                    with opener.open(file) as stream:
                        for game, share in self._games_of(file, stream):
                            if index in self.abandoned:
                                break
                            self._progress = (size_done + share * file.size) / self._total_size
                            yield Piece(index, game)
                except UnreadableFile as error:
                    yield Piece(index, reason_of(error))
                size_done += file.size

    def _games_of(self, file: FoundFile, stream: IO[bytes]) -> Iterator[tuple[UnparsedGame, float]]:
        """Yield each game with the share of the file that has been read."""
        path = file.path
        size, read_before = stream.seek(0, os.SEEK_END), self._bytes_read
        stream.seek(0)
        head = stream.read(_HEAD_BYTES)
        stream.seek(0)
        if is_name_file(path) and holds_names(head) and not self._has_only_names:
            return
        if head.startswith(b"%PDF-") or (path and _DOCUMENT.fullmatch(path.name)):
            raise UnreadableFile(BadFile.PROSE())
        source = RecordSource(stream, size, path, partial(self._name_files.names_for, file))
        for game in unparsed_games(source, self._hints, refuses_prose=path is not None):
            self._bytes_read = read_before + stream.tell()
            yield game, stream.tell() / max(size, 1)
