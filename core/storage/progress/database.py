"""Transactions on the progress file, and what is done when that cannot be used."""

import os
import sqlite3
from collections.abc import Callable, Sequence
from contextlib import closing
from pathlib import Path
from typing import TypeVar

from core.errors import Reason, StonehallError
from core.files.atomic import make_folder
from core.files.confinement import claim_room
from core.files.reasons import SystemProblem, os_reason
from core.storage.progress.reasons import BadProgress, ProgressProblem
from core.storage.progress.schema import APPLICATION_ID, MIGRATIONS, Migration, migrate
from core.storage.reasons import BadSave

T = TypeVar("T")
Work = Callable[[sqlite3.Connection], T]

FILE_NAME = "progress.sqlite"
#: How long another terminal's transaction is waited for.
LOCK_SECONDS = 2.0
#: The bytes that a transaction may need, with its journal.
_ROOM = 64 * 1024
#: EXTRA also flushes the journal's deletion, which is the commit. `fullfsync` is for macOS.
_SETTINGS = ("synchronous = EXTRA", "fullfsync = ON", "temp_store = MEMORY")
_PRIMARY_CODE = 0xFF  # The rest of an error's code is detail.
#: The errors that may be transient. Any other says that the file's content is wrong.
_TRANSIENT_CAUSES = {
    sqlite3.SQLITE_BUSY: BadProgress.LOCKED,
    sqlite3.SQLITE_LOCKED: BadProgress.LOCKED,
    sqlite3.SQLITE_PROTOCOL: BadProgress.LOCKED,
    sqlite3.SQLITE_FULL: SystemProblem.DISK_FULL,
    sqlite3.SQLITE_IOERR: SystemProblem.INPUT_OUTPUT,
    sqlite3.SQLITE_NOMEM: SystemProblem.NO_MEMORY,
    sqlite3.SQLITE_PERM: SystemProblem.PERMISSION_DENIED,
    sqlite3.SQLITE_READONLY: BadProgress.NO_ACCESS,
    sqlite3.SQLITE_CANTOPEN: BadProgress.NO_ACCESS,
}


class UnusableFile(Exception):
    """The file holds something that this release cannot read, and must be left alone."""

    def __init__(self, cause: Reason) -> None:
        super().__init__(str(cause))
        self.cause = cause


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
                return self._on_file(work, writes=False)
        except (sqlite3.Error, OSError, UnicodeError, UnusableFile) as error:
            cause = _transient_cause(error)
            if cause and not self._is_access_denied(error):
                problem = ProgressProblem.NOT_READ(cause=cause, path=self.path)
                raise StonehallError(problem) from None
            self._give_up(cause or _lasting_cause(error))
        return self.in_memory(work)

    def write(self, work: Work[T]) -> T:
        """Commit work, with no other writer between its reads and its changes.

        Raises `StonehallError` if it fails. While there is a `problem`, it goes only into memory.
        """
        try:
            if not self.problem:
                claim_room(_ROOM)  # A guest's confinement does not see what SQLite writes.
                make_folder(self.path.parent)
                return self._on_file(work, writes=True)
        except (sqlite3.Error, OSError, UnicodeError, UnusableFile) as error:
            cause = _transient_cause(error)
            if cause:
                problem = ProgressProblem.NOT_STORED(cause=cause, path=self.path)
                raise StonehallError(problem) from None
            self._give_up(_lasting_cause(error))
        return self.in_memory(work)

    def in_memory(self, work: Work[T]) -> T:
        """Return the result of work on the database that stands in for the file."""
        if not self._memory:
            self._memory = sqlite3.connect(":memory:", isolation_level=None)
            migrate(self._memory, 0, self._migrations)
        with self._memory:
            self._memory.execute("BEGIN")
            return work(self._memory)

    def close(self) -> None:
        if self._memory:
            self._memory.close()
        self._memory = None

    def _on_file(self, work: Work[T], writes: bool) -> T:
        connection = sqlite3.connect(self.path, LOCK_SECONDS, isolation_level=None)
        with closing(connection), connection:
            for setting in _SETTINGS:
                connection.execute(f"PRAGMA {setting}")
            connection.execute("BEGIN IMMEDIATE" if writes else "BEGIN")
            version = self._version_of(connection)
            is_current = version == len(self._migrations)
            if writes:
                self._check(connection)
                if not is_current:
                    migrate(connection, version, self._migrations)
            elif not is_current:
                return self._on_migrated_copy(connection, version, work)
            return work(connection)

    def _on_migrated_copy(self, connection: sqlite3.Connection, version: int, work: Work[T]) -> T:
        """Read an older file without changing it, so that its own release can still open it."""
        with closing(sqlite3.connect(":memory:", isolation_level=None)) as copy:
            connection.backup(copy)
            migrate(copy, version, self._migrations)
            return work(copy)

    def _version_of(self, connection: sqlite3.Connection) -> int:
        (version,) = connection.execute("PRAGMA user_version").fetchone()
        (owner,) = connection.execute("PRAGMA application_id").fetchone()
        (tables,) = connection.execute("SELECT count(*) FROM sqlite_master").fetchone()
        if not (version or owner or tables):
            return 0
        if owner != APPLICATION_ID:
            raise UnusableFile(BadProgress.FOREIGN())
        if version > len(self._migrations):
            raise UnusableFile(BadSave.NEWER_FORMAT(version=version))
        if version < 1:
            raise UnusableFile(BadProgress.DAMAGED())
        return int(version)

    def _check(self, connection: sqlite3.Connection) -> None:
        """Look the whole file over before the first change, since a change may spread damage."""
        if not self._is_checked and connection.execute("PRAGMA quick_check").fetchone() != ("ok",):
            raise UnusableFile(BadProgress.DAMAGED())
        self._is_checked = True

    def _is_access_denied(self, error: Exception) -> bool:
        """Return whether an error will last until the user changes the file or its permissions."""
        if isinstance(error, OSError):
            return isinstance(error, PermissionError)
        if _code_of(error) == sqlite3.SQLITE_CANTOPEN:  # Too many open files give this code too.
            files = self.path, self.path.with_name(f"{FILE_NAME}-journal")
            return any(map(_is_closed_to_user, files))
        return _code_of(error) in (sqlite3.SQLITE_PERM, sqlite3.SQLITE_READONLY)

    def _give_up(self, cause: Reason) -> None:
        self.problem = ProgressProblem.UNUSABLE(path=self.path, cause=cause)


def _is_closed_to_user(path: Path) -> bool:
    """Return whether a path exists, and is not a file that the user may read and write."""
    try:
        return path.exists() and not (path.is_file() and os.access(path, os.R_OK | os.W_OK))
    except OSError as error:
        return isinstance(error, PermissionError)


def _code_of(error: Exception) -> int:
    return int(getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT)) & _PRIMARY_CODE


def _transient_cause(error: Exception) -> Reason | None:
    """Return the cause of an error, unless that lies in the file's content."""
    if isinstance(error, OSError):
        return os_reason(error)
    code = _code_of(error)
    return _TRANSIENT_CAUSES[code]() if code in _TRANSIENT_CAUSES else None


def _lasting_cause(error: Exception) -> Reason:
    return error.cause if isinstance(error, UnusableFile) else BadProgress.DAMAGED()
