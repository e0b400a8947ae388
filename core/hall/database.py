"""The club's SQLite file, and its tables."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from core.errors import Reason, StonehallError
from core.hall.club.reasons import ClubProblem
from core.storage.sqlite_file import FILE_ERRORS, SqliteFile, T, Work

FILE_NAME = "club.sqlite"
_APPLICATION_ID = 0x53746E43  # "StnC"
_LOCK_SECONDS = 2.0

#: A guest is the id of their first key. Times are seconds since 1970.
_VERSION_1 = (
    f"PRAGMA application_id = {_APPLICATION_ID}",
    # `first_key` is a `PublicKey.text`. `invited_as` is null for one who came by the host's list.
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
_VERSION_2 = (
    # Finished games, in the order of their ends. `tournament` is 0 for a game outside any.
    # `is_played` says that both have moved.
    """CREATE TABLE results (
        number INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, game TEXT NOT NULL,
        ended_at REAL NOT NULL, tournament INTEGER NOT NULL, is_played INTEGER NOT NULL,
        save BLOB NOT NULL
    )""",
    # A row for each player of a result. The rating after it, and its change, are null unless rated.
    """CREATE TABLE scores (
        number INTEGER NOT NULL, guest TEXT NOT NULL, opponent TEXT NOT NULL, score REAL NOT NULL,
        is_seen INTEGER NOT NULL, points REAL, deviation REAL, volatility REAL, change INTEGER,
        PRIMARY KEY (guest, number)
    )""",
    # To slow games. `terms` is JSON, and `opponent` is null if anyone may accept.
    """CREATE TABLE challenges (
        id TEXT PRIMARY KEY, guest TEXT NOT NULL, opponent TEXT, terms TEXT NOT NULL,
        made_at REAL NOT NULL
    )""",
    # Chat. `guest` is null for the host.
    """CREATE TABLE messages (
        number INTEGER PRIMARY KEY AUTOINCREMENT, room TEXT NOT NULL, guest TEXT,
        text TEXT NOT NULL, said_at REAL NOT NULL, is_spectator INTEGER NOT NULL, unread_by TEXT
    )""",
    "CREATE INDEX messages_by_room ON messages (room)",
    "CREATE INDEX messages_by_time ON messages (said_at)",
    "CREATE TABLE mutes (guest TEXT NOT NULL, muted TEXT NOT NULL, PRIMARY KEY (guest, muted))",
    # `plan` is JSON. `version` rises with each change, so that the server notices it.
    """CREATE TABLE tournaments (
        number INTEGER PRIMARY KEY, plan TEXT NOT NULL, stage TEXT NOT NULL,
        version INTEGER NOT NULL
    )""",
    """CREATE TABLE entrants (
        tournament INTEGER NOT NULL, guest TEXT NOT NULL, seed INTEGER NOT NULL,
        rating INTEGER NOT NULL, status TEXT NOT NULL, PRIMARY KEY (tournament, guest)
    )""",
    # `id` is the game's, and `second` is null for a bye. The rest is null if the result decides.
    """CREATE TABLE pairings (
        id TEXT PRIMARY KEY, tournament INTEGER NOT NULL, round INTEGER NOT NULL,
        board INTEGER NOT NULL, first TEXT NOT NULL, second TEXT,
        first_score REAL, second_score REAL, is_played INTEGER, UNIQUE (tournament, round, board)
    )""",
)
_VERSION_3 = ("ALTER TABLE address ADD COLUMN url TEXT NOT NULL DEFAULT ''",)
_MIGRATIONS = _VERSION_1, _VERSION_2, _VERSION_3


class ClubFile:
    """Runs transactions. Any failure is raised as a `StonehallError` that names the file."""

    def __init__(self, hall_folder: Path) -> None:
        self.path = hall_folder / FILE_NAME
        self._file = SqliteFile(self.path, _APPLICATION_ID, _MIGRATIONS, _LOCK_SECONDS)
        # After a failure, no lock is waited for until there is a success. All games wait meanwhile.
        self._without_waiting = replace(self._file, lock_seconds=0)
        self._for_reading = self._for_writing = self._file

    def read(self, work: Work[T]) -> T:
        try:
            result = self._for_reading.read(work)
        except FILE_ERRORS as error:
            self._for_reading = self._without_waiting
            raise self._failure(error) from None
        self._for_reading = self._file
        return result

    def write(self, work: Work[T]) -> T:
        try:
            result = self._for_writing.write(work)
        except FILE_ERRORS as error:
            self._for_writing = self._without_waiting
            raise self._failure(error) from None
        self._for_writing = self._file
        return result

    def rows(self, query: str, *arguments: object) -> list[Any]:
        """Return the rows of one query."""
        return self.read(lambda connection: connection.execute(query, arguments).fetchall())

    def run(self, statement: str, *arguments: object) -> None:
        """Commit one statement."""
        self.write(lambda connection: connection.execute(statement, arguments).close())

    def _failure(self, error: Exception) -> "ClubFileError":
        cause = self._file.cause_of(error, is_reading=False).reason
        return ClubFileError(self.path, cause)


class ClubFileError(StonehallError):
    """Its text has a path of the host, and so is not for guests. Its `cause` has none."""

    def __init__(self, path: Path, cause: Reason) -> None:
        super().__init__(ClubProblem.UNUSABLE(path=path, cause=cause))
        self.cause = cause
