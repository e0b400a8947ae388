"""A file of games, and what is done when it cannot be used."""

import os
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from core.errors import Reason, StonehallError
from core.files.atomic import make_folder
from core.files.confinement import claim_room
from core.records.record import Record
from core.storage.database import adding, collections, removing
from core.storage.database.adding import Added
from core.storage.database.buckets import check_entries
from core.storage.database.checksums import check_records
from core.storage.database.collections import Collection
from core.storage.database.content import read_content
from core.storage.database.exploration import Exploration
from core.storage.database.listing_columns import ColumnCache
from core.storage.database.matches import Matches
from core.storage.database.prepared import PreparedGame
from core.storage.database.query import GameFilter, Reached
from core.storage.database.reasons import DatabaseProblem
from core.storage.database.schema import APPLICATION_ID, MIGRATIONS
from core.storage.database.selection import Selection, select
from core.storage.reasons import BadDatabase, LibraryProblem, StorageProblem
from core.storage.sqlite_file import (
    FILE_ERRORS,
    Migration,
    SqliteFile,
    T,
    UnusableFile,
    Work,
    check_pages,
)

#: The file of the imported games, in the data folder.
FILE_NAME = "collections.sqlite"
#: How long a writer waits for another's transaction, and a reader for its commit.
WRITER_SECONDS, READER_SECONDS = 60.0, 10.0
#: Without `cache_spill`, a write touches the file and keeps readers out only while it commits.
_SETTINGS = ("cache_spill = OFF", "secure_delete = FAST", "cell_size_check = ON")
#: The file shrinks when a collection is removed.
_SETTINGS_WHEN_NEW = ("auto_vacuum = FULL",)
#: The bytes that the smallest transaction may need.
LEAST_ROOM = 128 * 1024
_ALL = GameFilter()
_Stamp = tuple[int, ...] | None


class GameDatabase:
    """The games in one file. Any thread may call it, and other processes may use the file too.

    Once the file is found unusable, `problem` says why. From then on it reads as empty, and a
    change raises `StonehallError`. So does any call that fails for a cause that may pass.
    """

    def __init__(self, path: Path, migrations: Sequence[Migration] = MIGRATIONS) -> None:
        self.path = path
        self.problem: Reason | None = None
        self._file = self._file_with(migrations)
        #: The file's stamp and revision when it was last taken to be sound.
        self._sound: tuple[_Stamp, int] | None = None
        #: The file's stamp when its `problem` was found.
        self._unusable_stamp: _Stamp = None
        self.columns = ColumnCache()
        #: The last of each, with the revision and the question that it answers.
        self._selection: tuple[object, Selection] | None = None
        self._matches: tuple[object, Matches] | None = None

    @property
    def revision(self) -> int:
        """A number that is another after any change, by any process."""
        return self.read(_revision_of)

    def explore(self, reached: Reached, wanted: GameFilter = _ALL) -> Exploration:
        """Return what was played in a position."""
        return self.matches(reached, wanted).exploration()

    def latest(self, reached: Reached, wanted: GameFilter = _ALL, limit: int = 10) -> list[int]:
        """Return the ids of the latest games that reach a position, the latest first."""
        return self.matches(reached, wanted).latest(limit)

    def matches(self, reached: Reached, wanted: GameFilter = _ALL) -> Matches:
        """Return the games that reach a position. The filter's `game` and `reached` are unused."""
        wanted = replace(wanted, game="", reached=None)

        def find(connection: sqlite3.Connection) -> Matches:
            question = (_revision_of(connection), wanted)
            selection, matches = self._selection, self._matches
            if not selection or selection[0] != question:
                selection = self._selection = (question, select(connection, self.columns, wanted))
            if not matches or matches[0] != (question, reached):
                found = Matches(connection, reached, selection[1])
                matches = self._matches = ((question, reached), found)
            return matches[1]

        return self.read(find)

    def record(self, game_id: int) -> Record:
        """Return a game as it was added. Raises `StonehallError`."""

        def find(connection: sqlite3.Connection) -> Record | None:
            query = "SELECT content FROM records WHERE id = ?"
            row = connection.execute(query, (game_id,)).fetchone()
            return read_content(row[0]) if row else None

        record = self.read(find)
        if not record:
            raise StonehallError(self.problem or LibraryProblem.GAME_GONE())
        return record

    def ids_in(self, collection: str) -> list[int]:
        """Return the ids of a collection's games as they were added. Raises `StonehallError`."""

        def find(connection: sqlite3.Connection) -> list[int]:
            if self.problem:
                raise StonehallError(self.problem)
            return collections.ids_in(connection, collection)

        return self.read(find)

    def known_digests(self, digests: Sequence[bytes]) -> dict[bytes, int]:
        """Return those digests that a game here has, with its id. Deleted games do not count."""

        def find(connection: sqlite3.Connection) -> dict[bytes, int]:
            found = ((digest, adding.find_duplicate(connection, digest)) for digest in digests)
            return {digest: game_id for digest, game_id in found if game_id is not None}

        return self.read(find)

    def add(self, games: Sequence[PreparedGame], collection: str | int) -> list[Added]:
        """Add games in one transaction to the collection of a name or an id.

        A duplicate is not stored again, but joins the collection. Return what became of each game.
        It is quickest with `BATCH_SIZE` games at a time.
        """
        if isinstance(collection, str):
            collection = collections.collection_name(collection)
        if not games:
            return []
        room = sum(2 * (len(game.entries) + len(game.content)) for game in games)
        return self.write(lambda connection: adding.add_games(connection, games, collection), room)

    def set_deleted(self, game_id: int, is_deleted: bool) -> None:
        """Delete a game so that it can be restored, or restore it."""
        if not self.write(lambda connection: adding.mark_deleted(connection, game_id, is_deleted)):
            raise StonehallError(LibraryProblem.GAME_GONE())

    def collections(self) -> list[Collection]:
        return self.read(collections.list_collections)

    def count_shared(self, name: str) -> int:
        """Return how many games of a collection another one has too. They outlast its removal."""
        return self.read(lambda connection: collections.count_shared(connection, name))

    def rename(self, old: str, new: str) -> None:
        self.write(lambda connection: collections.rename_collection(connection, old, new))

    def remove(self, name: str) -> None:
        """Remove a collection with the games that no other has. It may take long: see `removal`."""
        for _ in self.removal(name):
            pass

    def removal(self, name: str) -> Iterator[None]:
        """Remove a collection a batch at a time, the last added first, and yield between them."""
        self.check()
        collection = self.read(lambda connection: collections.known_collection(connection, name))
        while self.write(lambda connection: removing.remove_last_batch(connection, collection)):
            yield

    def check(self) -> None:
        """Look the whole file over, as is done before any change, unless it is known to be sound.

        It stays known through Stonehall's own changes, in any process, since those renew the
        revision. Raises `StonehallError` if there is a `problem`.
        """
        stamp, revision = _stamp_of(self.path), self.revision
        if not self._sound or (stamp != self._sound[0] and revision == self._sound[1]):
            self.read(check_pages)
            self.read(check_entries)
            self.read(check_records)
            self.read(ColumnCache().read)
        if self.problem:
            raise StonehallError(self.problem)
        self._sound = (stamp, revision)

    def start_afresh(self) -> None:
        """Drop the last check and the `problem`, if the file was moved or changed since."""
        stamp = _stamp_of(self.path)
        if self._sound and self._sound[0] != stamp:
            self._sound = None
        if self.problem and self._unusable_stamp != stamp:
            self.problem = None

    def read(self, work: Work[T]) -> T:
        """Return the result of work that changes nothing. It may raise `UnusableFile`."""
        try:
            if not self.problem and self.path.exists():
                return replace(self._file, lock_seconds=READER_SECONDS).read(work)
        except FILE_ERRORS as error:
            cause, may_pass = self._file.cause_of(error, is_reading=True)
            if may_pass:
                problem = DatabaseProblem.NOT_READ(cause=cause, path=self.path)
                raise StonehallError(problem) from None
            self._give_up(cause)
        with closing(self._file.empty_stand_in()) as connection:
            return work(connection)

    def write(self, work: Work[T], room: int = 0) -> T:
        """Commit work that adds about `room` bytes, all of it or none."""
        self.check()
        try:
            if room:
                claim_room(LEAST_ROOM + room)  # A guest's confinement does not see SQLite's writes.
            make_folder(self.path.parent)
            result, revision = self._file.write(
                lambda connection: (revised(work)(connection), _revision_of(connection))
            )
            self._sound = (_stamp_of(self.path), revision)
            return result
        except FILE_ERRORS as error:
            cause, may_pass = self._file.cause_of(error, is_reading=False)
            if may_pass:
                problem = DatabaseProblem.NOT_CHANGED(cause=cause, path=self.path)
                raise StonehallError(problem) from None
            self._give_up(cause)
        raise StonehallError(self.problem)

    def _file_with(self, migrations: Sequence[Migration]) -> SqliteFile:
        return SqliteFile(
            self.path, APPLICATION_ID, migrations, WRITER_SECONDS, _SETTINGS, _SETTINGS_WHEN_NEW
        )

    def _give_up(self, cause: Reason) -> None:
        self.problem = StorageProblem.UNREADABLE(path=self.path, cause=cause)
        self._sound, self._unusable_stamp = None, _stamp_of(self.path)


def _stamp_of(path: Path) -> _Stamp:
    """Return what is another once a file is replaced, changed or given other permissions."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_ino, status.st_size, status.st_mtime_ns, status.st_mode, status.st_uid


def revised(work: Work[T]) -> Work[T]:
    """Return work that also gives the database a new revision, if it changes anything."""

    def with_revision(connection: sqlite3.Connection) -> T:
        changes = connection.total_changes
        result = work(connection)
        if connection.total_changes != changes:
            connection.execute("UPDATE revision SET number = ?", (int.from_bytes(os.urandom(7)),))
        return result

    return with_revision


def _revision_of(connection: sqlite3.Connection) -> int:
    row = connection.execute("SELECT number FROM revision").fetchone()
    if not row or not isinstance(row[0], int):
        raise UnusableFile(BadDatabase.DAMAGED())
    return row[0]
