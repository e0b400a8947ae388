"""Transactions on an SQLite file of ours, and what their errors mean.

The files have SQLite's rollback journal. Its write-ahead log would let readers go on during a
commit, but needs shared memory, which a home folder on NFS does not give to two machines.
"""

import os
import sqlite3
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, TypeVar

from core.errors import Reason
from core.files.confinement import read_only_uri
from core.files.reasons import SystemProblem, os_reason
from core.storage.reasons import BadDatabase, BadSave

T = TypeVar("T")
Work = Callable[[sqlite3.Connection], T]
#: The statements that make one version of the one before it.
Migration = Sequence[str]

#: EXTRA also flushes the journal's deletion, which is the commit. `fullfsync` is for macOS.
_SETTINGS = ("synchronous = EXTRA", "fullfsync = ON", "temp_store = MEMORY")
_PRIMARY_CODE = 0xFF  # The rest of an error's code is detail.
#: The errors that may be transient. Any other says that the file's content is wrong.
_TRANSIENT_CAUSES = {
    sqlite3.SQLITE_BUSY: BadDatabase.LOCKED,
    sqlite3.SQLITE_LOCKED: BadDatabase.LOCKED,
    sqlite3.SQLITE_PROTOCOL: BadDatabase.LOCKED,
    sqlite3.SQLITE_FULL: SystemProblem.DISK_FULL,
    sqlite3.SQLITE_IOERR: SystemProblem.INPUT_OUTPUT,
    sqlite3.SQLITE_NOMEM: SystemProblem.NO_MEMORY,
    sqlite3.SQLITE_PERM: SystemProblem.PERMISSION_DENIED,
    sqlite3.SQLITE_READONLY: BadDatabase.NO_ACCESS,
    sqlite3.SQLITE_CANTOPEN: BadDatabase.NO_ACCESS,
}


class UnusableFile(Exception):
    """The file holds something that this release cannot read, and must be left alone."""

    def __init__(self, cause: Reason) -> None:
        super().__init__(str(cause))
        self.cause = cause


#: What a transaction raises when the fault is the file's or the system's.
FILE_ERRORS = (sqlite3.Error, OSError, UnicodeError, UnusableFile)


class Cause(NamedTuple):
    reason: Reason
    #: Whether the file is worth trying again.
    may_pass: bool


@dataclass(frozen=True)
class SqliteFile:
    """A file that is held only for the length of a transaction. Any thread may start one."""

    path: Path
    #: SQLite's mark of the program that a file belongs to.
    application_id: int
    migrations: Sequence[Migration]
    #: How long another's transaction is waited for.
    lock_seconds: float
    #: Further pragmas for each connection, and those that only a file without content takes.
    settings: Sequence[str] = ()
    settings_when_new: Sequence[str] = ()
    is_read_only: bool = False

    def read(self, work: Work[T]) -> T:
        """Return the result of work that changes nothing. Raises one of `FILE_ERRORS`."""
        with closing(self._connect()) as connection, connection:
            connection.execute("BEGIN")
            version = self._version_of(connection)
            if version == len(self.migrations):
                return work(connection)
            # An older file is read from a copy, so that its own release can still open it.
            with closing(sqlite3.connect(":memory:", isolation_level=None)) as copy:
                connection.backup(copy)
                migrate(copy, version, self.migrations)
                return work(copy)

    def write(self, work: Work[T], check: Work[None] | None = None) -> T:
        """Commit work, with no other writer between its reads and its changes.

        `check` sees the file before anything is changed. Raises one of `FILE_ERRORS`.
        """
        with closing(self._connect()) as connection, connection:
            if self.settings_when_new and not self.path.stat().st_size:
                for setting in self.settings_when_new:
                    connection.execute(f"PRAGMA {setting}")
            connection.execute("BEGIN IMMEDIATE")
            version = self._version_of(connection)
            if check:
                check(connection)
            if version < len(self.migrations):
                migrate(connection, version, self.migrations)
            return work(connection)

    def empty_stand_in(self) -> sqlite3.Connection:
        """Return a database in memory that has the file's tables. Any thread may use it."""
        connection = sqlite3.connect(":memory:", isolation_level=None, check_same_thread=False)
        migrate(connection, 0, self.migrations)
        return connection

    def cause_of(self, error: Exception, *, is_reading: bool) -> Cause:
        """Return why a transaction failed. A file that may not even be read is unusable."""
        cause = transient_cause(error)
        if not cause:
            return Cause(lasting_cause(error), may_pass=False)
        return Cause(cause, may_pass=not (is_reading and self._is_access_denied(error)))

    def _is_access_denied(self, error: Exception) -> bool:
        """Return whether an error will last until the user changes the file or its permissions."""
        if isinstance(error, OSError):
            return isinstance(error, PermissionError)
        if _code_of(error) == sqlite3.SQLITE_CANTOPEN:  # Too many open files give this code too.
            files = self.path, self.path.with_name(f"{self.path.name}-journal")
            return any(map(_is_closed_to_user, files))
        return _code_of(error) in (sqlite3.SQLITE_PERM, sqlite3.SQLITE_READONLY)

    def _connect(self) -> sqlite3.Connection:
        name = read_only_uri(self.path) if self.is_read_only else self.path
        connection = sqlite3.connect(
            name, self.lock_seconds, isolation_level=None, uri=self.is_read_only
        )
        try:
            for setting in (*_SETTINGS, *self.settings):
                connection.execute(f"PRAGMA {setting}")
        except BaseException:
            connection.close()
            raise
        return connection

    def _version_of(self, connection: sqlite3.Connection) -> int:
        (version,) = connection.execute("PRAGMA user_version").fetchone()
        (owner,) = connection.execute("PRAGMA application_id").fetchone()
        (tables,) = connection.execute("SELECT count(*) FROM sqlite_master").fetchone()
        if not (version or owner or tables):
            return 0
        if owner != self.application_id:
            raise UnusableFile(BadDatabase.FOREIGN())
        if version > len(self.migrations):
            raise UnusableFile(BadSave.NEWER_FORMAT(version=version))
        if version < 1:
            raise UnusableFile(BadDatabase.DAMAGED())
        return int(version)


def migrate(connection: sqlite3.Connection, version: int, migrations: Sequence[Migration]) -> None:
    """Bring a database from its version to the last, within the caller's transaction."""
    for migration in migrations[version:]:
        for statement in migration:
            connection.execute(statement)
    connection.execute(f"PRAGMA user_version = {len(migrations)}")


def check_pages(connection: sqlite3.Connection) -> None:
    """Look the whole file over, and raise `UnusableFile` if its structure is damaged."""
    if connection.execute("PRAGMA quick_check").fetchone() != ("ok",):
        raise UnusableFile(BadDatabase.DAMAGED())


def transient_cause(error: Exception) -> Reason | None:
    """Return the cause of an error, unless that lies in the file's content."""
    if isinstance(error, OSError):
        return os_reason(error)
    code = _code_of(error)
    return _TRANSIENT_CAUSES[code]() if code in _TRANSIENT_CAUSES else None


def lasting_cause(error: Exception) -> Reason:
    """Return the cause of an error that lies in the file's content."""
    return error.cause if isinstance(error, UnusableFile) else BadDatabase.DAMAGED()


def _is_closed_to_user(path: Path) -> bool:
    """Return whether a path exists, and is not a file that the user may read and write."""
    try:
        return path.exists() and not (path.is_file() and os.access(path, os.R_OK | os.W_OK))
    except OSError as error:
        return isinstance(error, PermissionError)


def _code_of(error: Exception) -> int:
    return int(getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT)) & _PRIMARY_CODE
