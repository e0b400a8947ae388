"""Transactions on the progress file, and what is done when that cannot be used."""

import sqlite3
from collections.abc import Sequence
from pathlib import Path

from core.errors import Reason, StonehallError
from core.files.atomic import make_folder
from core.files.confinement import claim_room
from core.storage.progress.reasons import ProgressProblem
from core.storage.progress.schema import APPLICATION_ID, MIGRATIONS
from core.storage.sqlite_file import (
    FILE_ERRORS,
    Migration,
    SqliteFile,
    T,
    Work,
    check_pages,
)

FILE_NAME = "progress.sqlite"
#: How long another terminal's transaction is waited for.
LOCK_SECONDS = 2.0
#: The bytes that a transaction may need, with its journal.
_ROOM = 64 * 1024


class Database:
    """Runs each piece of work in a transaction of its own, and holds the file only for that long.

    Once the file is found unusable, an empty database in memory takes its place.
    """

    def __init__(self, folder: Path, migrations: Sequence[Migration] = MIGRATIONS) -> None:
        self.path = folder / FILE_NAME
        #: Why the file is not being used.
        self.problem: Reason | None = None
        self._migrations = migrations
        self._memory: sqlite3.Connection | None = None
        self._is_checked = False

    def read(self, work: Work[T]) -> T:
        """Return the result of work that changes nothing. Raises `StonehallError`."""
        try:
            if not self.problem and self.path.exists():
                return self._file.read(work)
        except FILE_ERRORS as error:
            cause, may_pass = self._file.cause_of(error, is_reading=True)
            if may_pass:
                problem = ProgressProblem.NOT_READ(cause=cause, path=self.path)
                raise StonehallError(problem) from None
            self._give_up(cause)
        return self.in_memory(work)

    def write(self, work: Work[T]) -> T:
        """Commit work, with no other writer between its reads and its changes.

        Raises `StonehallError` if it fails. While there is a `problem`, it goes only into memory.
        """
        try:
            if not self.problem:
                claim_room(_ROOM)  # A guest's confinement does not see what SQLite writes.
                make_folder(self.path.parent)
                return self._file.write(work, self._check)
        except FILE_ERRORS as error:
            cause, may_pass = self._file.cause_of(error, is_reading=False)
            if may_pass:
                problem = ProgressProblem.NOT_STORED(cause=cause, path=self.path)
                raise StonehallError(problem) from None
            self._give_up(cause)
        return self.in_memory(work)

    def in_memory(self, work: Work[T]) -> T:
        """Return the result of work on the database that stands in for the file."""
        if not self._memory:
            self._memory = self._file.empty_stand_in()
        with self._memory:
            self._memory.execute("BEGIN")
            return work(self._memory)

    def close(self) -> None:
        if self._memory:
            self._memory.close()
        self._memory = None

    @property
    def _file(self) -> SqliteFile:
        return SqliteFile(self.path, APPLICATION_ID, self._migrations, LOCK_SECONDS)

    def _check(self, connection: sqlite3.Connection) -> None:
        """Look the whole file over before the first change, since a change may spread damage."""
        if not self._is_checked:
            check_pages(connection)
        self._is_checked = True

    def _give_up(self, cause: Reason) -> None:
        self.problem = ProgressProblem.UNUSABLE(path=self.path, cause=cause)
