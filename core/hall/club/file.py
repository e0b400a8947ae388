"""The club's SQLite file, and its tables."""

from pathlib import Path

from core.errors import StonehallError
from core.hall.club.reasons import ClubProblem
from core.storage.sqlite_file import FILE_ERRORS, SqliteFile, T, Work

FILE_NAME = "club.sqlite"
_APPLICATION_ID = 0x53746E43  # "StnC"
_LOCK_SECONDS = 2.0

#: A guest is the id of their first key. Times are seconds since 1970.
_VERSION_1 = (
    f"PRAGMA application_id = {_APPLICATION_ID}",
    # `first_key` is in OpenSSH's form. `invited_as` is null for one who came by the host's list.
    "CREATE TABLE accounts (guest TEXT PRIMARY KEY, first_key TEXT NOT NULL, invited_as TEXT)",
    """CREATE TABLE keys (
        id TEXT PRIMARY KEY, guest TEXT NOT NULL, fingerprint TEXT NOT NULL,
        added_at REAL NOT NULL, code_hash TEXT
    )""",
    # With a `guest`, the code adds a key to their account. Otherwise it makes one for `name`.
    """CREATE TABLE invitations (
        code_hash TEXT PRIMARY KEY, name TEXT NOT NULL, guest TEXT, expires_at REAL NOT NULL
    )""",
    "CREATE TABLE bans (guest TEXT PRIMARY KEY)",
    # One row: where guests reach the server.
    "CREATE TABLE address (host TEXT NOT NULL, port INTEGER NOT NULL)",
)


class ClubFile:
    """Runs transactions. Any failure is raised as a `StonehallError` that names the file."""

    def __init__(self, hall_folder: Path) -> None:
        self.path = hall_folder / FILE_NAME
        self._file = SqliteFile(self.path, _APPLICATION_ID, [_VERSION_1], _LOCK_SECONDS)

    def read(self, work: Work[T]) -> T:
        try:
            return self._file.read(work)
        except FILE_ERRORS as error:
            raise self._failure(error) from None

    def write(self, work: Work[T]) -> T:
        try:
            return self._file.write(work)
        except FILE_ERRORS as error:
            raise self._failure(error) from None

    def _failure(self, error: Exception) -> "ClubFileError":
        cause = self._file.cause_of(error, is_reading=False).reason
        return ClubFileError(ClubProblem.UNUSABLE(path=self.path, cause=cause))


class ClubFileError(StonehallError):
    """Its text has a path of the host, and so is not for guests."""
