"""A user's games: the files with their index, and the collections, as one list."""

import sqlite3
from collections import Counter
from collections.abc import Callable, Iterator, Sequence

from core.errors import Reason, StonehallError, reason_of
from core.files.folders import Folders
from core.records.record import Record
from core.storage.database import adding
from core.storage.database.collections import Collection
from core.storage.database.database import FILE_NAME, GameDatabase
from core.storage.database.exploration import Exploration
from core.storage.database.listing import GameRow, Listing, find_parts, read_rows
from core.storage.database.listing_order import GameKey, Part
from core.storage.database.query import GameFilter, Kind, Order, Reached
from core.storage.library import index_rows, standing
from core.storage.library.game_files import FIRST_PAGE, GameFiles
from core.storage.library.standing import CountedGame, Suggestion
from core.storage.library.summary import GameSummary
from core.storage.reasons import LibraryProblem
from core.storage.save import UnreadableSave
from core.storage.sqlite_file import T

#: The two files, as a `GameKey` numbers them.
_INDEX, _COLLECTIONS = range(2)
_ALL, _LATEST_FIRST = GameFilter(), Order()
_STREAMED_AT_ONCE = 1000


class Library:
    """A user's own, imported and deleted games, for one thread.

    It has the game files as they were last indexed. `scan` and `catch_up` bring it up to date a
    file at a time, and `read_all` at once. Listing and exploring raise nothing: collections that
    cannot be read are left out, and named in `problems`.
    """

    def __init__(self, folders: Folders) -> None:
        self._files = GameFiles(folders)
        self._index = self._files.index
        self.database = GameDatabase(folders.data / FILE_NAME)
        #: Why the collections could not be read at the last try, if that may pass.
        self._last_failure: Reason | None = None
        self._reads_all = False
        #: The last of each, with the revision and the question that it answers.
        self._listing: tuple[object, Listing] | None = None
        self._counted: tuple[int, list[CountedGame]] | None = None

    def scan(self) -> None:
        """List the game files. Those that are gone are dropped, and new ones become `unread`."""
        self._files.scan()

    def catch_up(self, most: int | None = None) -> Iterator[None]:
        """Index the new and the changed files, or only `most` new ones. It yields after each."""
        return self._files.catch_up() if most is None else self._files.read_new(most)

    def read_all(self) -> None:
        """Index all that is new or changed. If the index is lost later, that is done again."""
        self._reads_all = True
        self.scan()
        for _file in self.catch_up():
            pass

    def write_index(self) -> None:
        """Put into the index what an unfinished `catch_up` has read."""
        self._files.write_index()

    def close(self) -> None:
        self.write_index()
        self._index.close()

    @property
    def unread(self) -> list[str]:
        """The game files that are still to be read."""
        return self._files.unread

    @property
    def progress(self) -> float:
        """The share of the game files that has been read, from 0 to 1."""
        return 1 - len(self.unread) / max(self._files.total, 1)

    @property
    def revision(self) -> int:
        """A number that is another after any change, by any process."""
        collections = self._from_collections(lambda: self.database.revision, -1)
        return hash((self._from_index(lambda: self._index.revision), collections))

    @property
    def database_problem(self) -> Reason | None:
        """Why the collections are left out."""
        self._from_collections(lambda: self.database.revision, 0)
        return self.database.problem or self._last_failure

    @property
    def problems(self) -> list[UnreadableSave]:
        """The files that could not be read, that of the collections first."""
        problem = self.database_problem
        if not problem:
            return list(self._files.problems)
        cause = problem.arguments["cause"]
        assert isinstance(cause, Reason | str)
        return [UnreadableSave(self.database.path, cause), *self._files.problems]

    def count(self, wanted: GameFilter = _ALL) -> int:
        return self._listed(wanted).count

    def page(
        self,
        wanted: GameFilter = _ALL,
        order: Order = _LATEST_FIRST,
        start: int = 0,
        count: int = 50,
    ) -> list[GameSummary]:
        """Return up to `count` games, from the place `start` on."""

        def find() -> list[GameSummary]:
            games = self._listed(wanted).in_order(order).between(start, start + count)
            return self._summaries_of(games)

        return self._from_index(find)

    def stream(
        self, wanted: GameFilter = _ALL, order: Order = _LATEST_FIRST
    ) -> Iterator[GameSummary]:
        """Yield all games that pass now, but for any that are gone when their turn comes."""
        ordering = self._listed(wanted).in_order(order)
        games = ordering.between(0, ordering.count)
        # The files' summaries are read at once, since an index that is made again has other ids.
        file_ids = [game.id for game in games if game.file == _INDEX]
        files = self._index.read(lambda index: index_rows.read_summaries(index, file_ids))
        if self._index.has_lost_games:
            yield from self.stream(wanted, order)
            return
        for start in range(0, len(games), _STREAMED_AT_ONCE):
            yield from self._summaries_of(games[start : start + _STREAMED_AT_ONCE], files)

    def place_of(
        self, summary: GameSummary, wanted: GameFilter = _ALL, order: Order = _LATEST_FIRST
    ) -> int | None:
        """Return how many games are listed before one, or None if it is not listed."""
        ordering = self._listed(wanted).in_order(order)
        if not summary.path:
            return ordering.place_of(GameKey(_COLLECTIONS, summary.id))
        known = self._index.read(lambda index: index_rows.find_file(index, summary.path))
        return ordering.place_of(GameKey(_INDEX, known[0])) if known else None

    def years(self, wanted: GameFilter = _ALL) -> list[int]:
        """Return the years of the games that pass a filter, the earliest first."""
        return self._listed(wanted).values(lambda columns: columns.year)

    def openings(self, wanted: GameFilter = _ALL) -> list[str]:
        """Return the English names of the openings of the games that pass a filter."""
        return self._listed(wanted).values(lambda columns: columns.opening)

    def kinds(self, wanted: GameFilter = _ALL) -> list[Kind]:
        """Return the kinds of the games that pass a filter."""
        values = self._listed(wanted).values(lambda columns: columns.kind)
        return [kind for kind in Kind if kind.value in values]

    def opponents(self) -> list[str]:
        """Return the computers that the user has played, in deleted games too."""
        return self._from_index(lambda: self._index.read(index_rows.read_opponents))

    def counted_games(self) -> list[CountedGame]:
        """Return the games that count in the standings, the latest first."""
        revision = self._from_index(lambda: self._index.revision)
        if not self._counted or self._counted[0] != revision:
            games = self._from_index(lambda: self._index.read(index_rows.read_counted_games))
            self._counted = (revision, games)
        return self._counted[1]

    def standings(self) -> dict[tuple[str, str], Counter[str]]:
        """Count the user's results, by game and opponent."""
        return standing.standings(self.counted_games())

    def suggestion(self, game: str) -> Suggestion:
        return standing.suggestion(self.counted_games(), game)

    def explore(self, reached: Reached, wanted: GameFilter = _ALL) -> Exploration:
        """Return what was played in a position."""
        files = self._from_index(lambda: self._index.explore(reached, wanted))
        if wanted.own_only:
            return files
        return self._from_collections(
            lambda: self.database.explore(reached, wanted).plus(files), files
        )

    def latest(
        self, reached: Reached, wanted: GameFilter = _ALL, limit: int = 10
    ) -> list[GameSummary]:
        """Return the latest games that reach a position, the latest first."""

        def find() -> list[GameSummary]:
            games = [GameKey(_INDEX, each) for each in self._index.latest(reached, wanted, limit)]
            if not wanted.own_only:
                ids: list[int] = self._from_collections(
                    lambda: self.database.latest(reached, wanted, limit), []
                )
                games += [GameKey(_COLLECTIONS, each) for each in ids]
            return sorted(self._summaries_of(games), key=lambda summary: -summary.time)[:limit]

        return self._from_index(find)

    def summary_of(self, path_or_id: str | int) -> GameSummary:
        """Return the summary of a file, or of a game of a collection. Raises `StonehallError`."""

        def find() -> list[GameSummary]:
            if isinstance(path_or_id, int):
                return self._summaries_of([GameKey(_COLLECTIONS, path_or_id)])
            known = self._index.read(lambda index: index_rows.find_file(index, path_or_id))
            return self._summaries_of([GameKey(_INDEX, known[0])] if known else [])

        found = self._from_index(find)
        if not found:
            raise StonehallError(LibraryProblem.GAME_GONE())
        return found[0]

    def digests_of_files(self) -> dict[bytes, str]:
        """Return the path of each file that is not deleted, by `PreparedGame.digest`."""
        return self._from_index(lambda: self._index.read(index_rows.read_digests))

    def open(self, summary: GameSummary) -> Record:
        """Return the whole game. Raises `StonehallError`."""
        return self._files.open(summary.path) if summary.path else self.database.record(summary.id)

    def delete(self, summary: GameSummary) -> GameSummary:
        """Put a game among the deleted, and return its new summary. Raises `StonehallError`."""
        if summary.path:
            return summary._replace(path=self._files.delete(summary.path), is_deleted=True)
        self.database.set_deleted(summary.id, True)
        return summary._replace(is_deleted=True)

    def restore(self, summary: GameSummary) -> GameSummary:
        """Bring a deleted game back, and return its new summary. Raises `StonehallError`."""
        if summary.path:
            return summary._replace(path=self._files.restore(summary.path), is_deleted=False)
        return self.summary_of(self.database.write(lambda file: _restored(file, summary.id)))

    def collections(self) -> list[Collection]:
        return self._from_collections(self.database.collections, [])

    def rename_collection(self, old: str, new: str) -> None:
        """Raises `StonehallError`."""
        self.database.rename(old, new)

    def remove_collection(self, name: str) -> None:
        """Remove a collection with its games, for good. Raises `StonehallError`."""
        self.database.remove(name)

    def _listed(self, wanted: GameFilter) -> Listing:
        question = (self.revision, wanted)
        if not self._listing or self._listing[0] != question:
            parts = self._from_index(lambda: _parts_of(self._index, _INDEX, wanted))
            if not wanted.own_only:
                parts += self._from_collections(
                    lambda: _parts_of(self.database, _COLLECTIONS, wanted), []
                )
            if self._last_failure:
                return Listing(parts)
            self._listing = (question, Listing(parts))
        return self._listing[1]

    def _summaries_of(
        self, games: Sequence[GameKey], files: dict[int, GameSummary] | None = None
    ) -> list[GameSummary]:
        file_ids, ids = ([id for file, id in games if file == each] for each in range(2))
        if files is None and file_ids:
            files = self._index.read(lambda index: index_rows.read_summaries(index, file_ids))
        rows: list[GameRow] = []
        if ids:
            rows = self._from_collections(
                lambda: self.database.read(lambda file: read_rows(file, ids)), []
            )
        found = {_INDEX: files or {}, _COLLECTIONS: {row.id: GameSummary.of(row) for row in rows}}
        return [found[game.file][game.id] for game in games if game.id in found[game.file]]

    def _from_index(self, find: Callable[[], T]) -> T:
        """Return an answer. If the index turns out to be lost, it is begun again and asked anew."""
        answer = find()
        while self._index.has_lost_games:
            self.scan()
            for _file in self.catch_up(None if self._reads_all else FIRST_PAGE):
                pass
            answer = find()
        return answer

    def _from_collections(self, find: Callable[[], T], otherwise: T) -> T:
        try:
            answer = find()
        except StonehallError as error:
            self._last_failure = reason_of(error)
            return otherwise
        self._last_failure = None
        return answer


def _parts_of(database: GameDatabase, file: int, wanted: GameFilter) -> list[Part]:
    return database.read(lambda connection: find_parts(connection, database.columns, file, wanted))


def _restored(connection: sqlite3.Connection, game_id: int) -> int:
    """Restore a game and return its id, unless it has been imported again: then that one's."""
    row = connection.execute("SELECT digest FROM records WHERE id = ?", (game_id,)).fetchone()
    duplicate = adding.find_duplicate(connection, row[0]) if row else None
    if duplicate is None or duplicate == game_id:
        adding.mark_deleted(connection, game_id, False)
        return game_id
    adding.forget_game(connection, game_id)
    return duplicate
