"""The file of the library's index, and what takes its place when it cannot be used."""

import sqlite3
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from core.files.confinement import claim_room
from core.storage.database.database import LEAST_ROOM, GameDatabase, revised
from core.storage.database.schema import APPLICATION_ID, MIGRATIONS
from core.storage.reasons import BadDatabase
from core.storage.sqlite_file import (
    FILE_ERRORS,
    Migration,
    SqliteFile,
    T,
    Work,
    lasting_cause,
    transient_cause,
)

FILE_NAME = "library-index.sqlite"
#: How long another terminal's transaction is waited for. One of ours takes a tenth of a second.
LOCK_SECONDS = 2.0

_FILES = (
    # `id` is the game's. `stamp` is the file's time of change and its size. `counted_result` is
    # `won`, `lost` or `drawn` if the game counts in the standings, and otherwise "".
    # `checksum` is that of the game's summary, since SQLite does not notice a changed value.
    """CREATE TABLE files (
        id INTEGER PRIMARY KEY, path TEXT NOT NULL UNIQUE, stamp TEXT NOT NULL,
        played_at REAL NOT NULL, coached INTEGER NOT NULL,
        game TEXT NOT NULL, opponent TEXT NOT NULL, counted_result TEXT NOT NULL,
        checksum INTEGER NOT NULL DEFAULT 0
    )""",
    # It has all that the standings need.
    "CREATE INDEX files_by_opponent ON files (opponent, game, played_at, counted_result, path)",
)
_MIGRATIONS = ((*MIGRATIONS[0], *_FILES), *MIGRATIONS[1:])
_SETTINGS = ("synchronous = NORMAL", "cache_spill = OFF", "cell_size_check = ON")


class IndexDatabase(GameDatabase):
    """A games database that always works, at the price of its content.

    A damaged file is deleted and begun again. Any other that cannot be used is left alone, and
    the work goes on in memory, from a copy if the file can be read.
    """

    def __init__(self, path: Path) -> None:
        super().__init__(path, _MIGRATIONS)
        #: Set when games have gone from it. Whoever puts them back clears it.
        self.has_lost_games = False
        self._memory: sqlite3.Connection | None = None
        #: What is read while there is no file. Making it takes longer than most reads.
        self._empty: sqlite3.Connection | None = None
        self._had_file = self._was_begun_again = False

    def read(self, work: Work[T]) -> T:
        while not self._memory:
            try:
                if self._has_file():
                    return self._file.read(work)
                self._empty = self._empty or self._file.empty_stand_in()
                return work(self._empty)
            except FILE_ERRORS as error:
                self._recover_from(error, may_copy=False)
        return self._in_memory(work)

    def write(self, work: Work[T], room: int = 0) -> T:
        while not self._memory:
            try:
                self._has_file()
                claim_room(LEAST_ROOM + room)  # A guest's confinement does not see SQLite's writes.
                result = self._file.write(revised(work))
                self._had_file = True
                return result
            except FILE_ERRORS as error:
                self._recover_from(error, may_copy=True)
        return self._in_memory(revised(work))

    def close(self) -> None:
        for connection in filter(None, (self._memory, self._empty)):
            connection.close()
        self._memory = self._empty = None

    def _file_with(self, migrations: Sequence[Migration]) -> SqliteFile:
        return SqliteFile(self.path, APPLICATION_ID, migrations, LOCK_SECONDS, _SETTINGS)

    def _has_file(self) -> bool:
        """Return whether the file is there, and take note if it has been deleted."""
        exists = self.path.exists()
        if self._had_file and not exists:
            self.has_lost_games = True
        self._had_file = exists
        return exists

    def _recover_from(self, error: Exception, may_copy: bool) -> None:
        is_transient = transient_cause(error) is not None
        is_damaged = not is_transient and lasting_cause(error) == BadDatabase.DAMAGED()
        if is_damaged and not self._was_begun_again:
            self._was_begun_again = self.has_lost_games = True
            with suppress(OSError):
                self.path.with_name(f"{self.path.name}-journal").unlink(missing_ok=True)
                self.path.unlink(missing_ok=True)
                return
        memory = self._memory = self._file.empty_stand_in()
        with suppress(*FILE_ERRORS):
            if is_transient and may_copy:
                if self._has_file():
                    self._file.read(lambda connection: connection.backup(memory))
                return
        self.has_lost_games = True

    def _in_memory(self, work: Work[T]) -> T:
        assert self._memory
        try:
            return _in_transaction(self._memory, work)
        except FILE_ERRORS:  # The file was damaged before it was copied.
            self._memory.close()
            self._memory, self.has_lost_games = self._file.empty_stand_in(), True
            return _in_transaction(self._memory, work)


def _in_transaction(connection: sqlite3.Connection, work: Work[T]) -> T:
    with connection:
        connection.execute("BEGIN")
        return work(connection)
