"""A user's games: the files with their index, and the collections, as one list."""

from collections import ChainMap, Counter
from collections.abc import Iterator

from core.errors import Reason, StonehallError
from core.files.folders import Folders
from core.records.record import Record
from core.storage.database.adding import restore_game
from core.storage.database.collections import Collection
from core.storage.database.database import FILE_NAME, GameDatabase
from core.storage.database.exploration import Exploration
from core.storage.database.listing_order import GameKey
from core.storage.database.names import folded, split_openings
from core.storage.database.query import GameFilter, Matchup, Order, Reached
from core.storage.library import index_rows, standing
from core.storage.library.club_games import ClubGames
from core.storage.library.club_names import CLUB
from core.storage.library.databases import CLUB_GAMES, COLLECTIONS, INDEX, Databases
from core.storage.library.game_files import GameFiles
from core.storage.library.standing import Suggestion
from core.storage.library.summary import GameSummary
from core.storage.reasons import LibraryProblem
from core.storage.save import UnreadableSave

_ALL, _LATEST_FIRST = GameFilter(), Order()
_STREAMED_AT_ONCE = 1000


class Library:
    """A user's own, imported and deleted games, for one thread.

    It has the game files as they were last indexed. `scan` and `catch_up` bring it up to date a
    file at a time, and `read_all` at once. Listing and exploring raise nothing: collections that
    cannot be read are left out until the next `scan`, and named in `problems`.
    """

    def __init__(self, folders: Folders) -> None:
        self._files = GameFiles(folders)
        self._index = self._files.index
        self.database = GameDatabase(folders.data / FILE_NAME)
        self._club = ClubGames(folders.club_games, self._index) if folders.club_games else None
        self._databases = Databases(self._files, self.database, self._club)

    def scan(self) -> None:
        """List the game files. Those that are gone are dropped, and new ones become `unindexed`."""
        self._databases.failure = None
        self.database.start_afresh()
        self._files.scan()

    def catch_up(self, most: int | None = None) -> Iterator[None]:
        """Index the new and the changed files, or only `most` new ones. It yields after each."""
        return self._files.catch_up() if most is None else self._files.read_new(most)

    def read_all(self) -> None:
        """Index all that is new or changed."""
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
    def unindexed(self) -> list[str]:
        """The game files that are still to be read."""
        return self._files.unindexed

    @property
    def progress(self) -> float:
        """The share of the game files that has been read, from 0 to 1."""
        return 1 - len(self.unindexed) / max(self._files.total, 1)

    @property
    def revision(self) -> int:
        """A number that is another after any change, by any process."""
        return self._databases.revision

    @property
    def database_problem(self) -> Reason | None:
        """Why the collections are left out."""
        self._databases.from_collections(lambda: self.database.revision, 0)
        return self.database.problem or self._databases.failure

    @property
    def club_problem(self) -> Reason | None:
        """Why the club's games were left out of the last answer."""
        return self._club.problem if self._club else None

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
        return self._databases.listing(wanted).count

    def page(
        self,
        wanted: GameFilter = _ALL,
        order: Order = _LATEST_FIRST,
        start: int = 0,
        count: int = 50,
    ) -> list[GameSummary]:
        """Return up to `count` games, from the place `start` on."""

        def find() -> list[GameSummary]:
            games = self._databases.listing(wanted).in_order(order).between(start, start + count)
            return self._databases.summaries(games)

        return self._databases.from_index(find)

    def stream(
        self, wanted: GameFilter = _ALL, order: Order = _LATEST_FIRST
    ) -> Iterator[GameSummary]:
        """Yield all games that pass now, but for any that are gone when their turn comes."""

        def find() -> tuple[list[GameKey], dict[GameKey, GameSummary]]:
            ordering = self._databases.listing(wanted).in_order(order)
            games = ordering.between(0, ordering.count)
            # The files' are read at once, since an index that is made again has other ids.
            return games, self._databases.file_summaries(games)

        games, files = self._databases.from_index(find)
        for start in range(0, len(games), _STREAMED_AT_ONCE):
            part = games[start : start + _STREAMED_AT_ONCE]
            found = ChainMap(self._databases.collection_summaries(part), files)
            yield from filter(None, map(found.get, part))

    def place_of(
        self, summary: GameSummary, wanted: GameFilter = _ALL, order: Order = _LATEST_FIRST
    ) -> int | None:
        """Return how many games are listed before one, or None if it is not listed."""

        def find() -> int | None:
            ordering = self._databases.listing(wanted).in_order(order)
            game = self._databases.key_of(summary.path or summary.id)
            return ordering.place_of(game) if game else None

        return self._databases.from_index(find)

    def openings(self, wanted: GameFilter = _ALL) -> list[str]:
        """Return the English names of all openings that the games of a filter have reached."""
        stored = self._databases.listing(wanted).values(lambda columns: columns.opening)
        return sorted({name for each in stored for name in split_openings(each)})

    def kinds(self, wanted: GameFilter = _ALL) -> list[Matchup]:
        """Return the kinds of the games that pass a filter."""
        values = self._databases.listing(wanted).values(lambda columns: columns.kind)
        return [kind for kind in Matchup if kind.value in values]

    def opponents(self) -> list[str]:
        """Return the computers that the user has played, in deleted games too."""
        return self._databases.read_index(index_rows.read_opponents)

    def standings(self) -> dict[tuple[str, str], Counter[str]]:
        """Count the user's results, by game and opponent."""
        return self._databases.read_index(index_rows.read_standings)

    def suggestion(self, game: str) -> Suggestion:
        recent = self._databases.read_index(lambda index: index_rows.read_recent_games(index, game))
        return standing.suggestion(recent, game)

    def explore(
        self, reached: Reached, wanted: GameFilter = _ALL, *, with_club: bool = True
    ) -> Exploration:
        """Return what was played in a position."""
        files = self._databases.from_index(lambda: self._index.explore(reached, wanted))
        if wanted.own_only:
            return files
        found = self._databases.from_collections(
            lambda: self.database.explore(reached, wanted).plus(files), files
        )
        club = self._club if with_club else None
        return found.plus(club.explore(reached, wanted)) if club else found

    def latest(
        self, reached: Reached, wanted: GameFilter = _ALL, limit: int = 10
    ) -> list[GameSummary]:
        """Return the latest games that reach a position, the latest first."""

        def find() -> list[GameSummary]:
            games = [GameKey(INDEX, each) for each in self._index.latest(reached, wanted, limit)]
            if not wanted.own_only:
                ids: list[int] = self._databases.from_collections(
                    lambda: self.database.latest(reached, wanted, limit), []
                )
                games += [GameKey(COLLECTIONS, each) for each in ids]
                ids = self._club.latest(reached, wanted, limit) if self._club else []
                games += [GameKey(CLUB_GAMES, each) for each in ids]
            return sorted(self._databases.summaries(games), key=lambda summary: -summary.time)[
                :limit
            ]

        return self._databases.from_index(find)

    def summary_of(self, path_or_id: str | int) -> GameSummary:
        """Return the summary of a file, or of a game of a collection. Raises `StonehallError`."""

        def find() -> list[GameSummary]:
            game = self._databases.key_of(path_or_id)
            return self._databases.summaries([game] if game else [])

        found = self._databases.from_index(find)
        if not found:
            raise StonehallError(LibraryProblem.GAME_GONE())
        return found[0]

    def digests_of_files(self) -> dict[bytes, str]:
        """Return the path of each file that is not deleted, by `PreparedGame.digest`."""
        return self._databases.read_index(index_rows.read_digests)

    def open(self, summary: GameSummary) -> Record:
        """Return the whole game. Raises `StonehallError`."""
        if self._club and summary.is_clubs:
            return self._club.database.record(-summary.id)
        return self._files.open(summary.path) if summary.path else self.database.record(summary.id)

    def delete(self, summary: GameSummary) -> GameSummary:
        """Put a game among the deleted, and return its new summary. Raises `StonehallError`."""
        if summary.path:
            return summary._replace(path=self._files.delete(summary.path), is_deleted=True)
        if summary.is_clubs:
            raise StonehallError(LibraryProblem.CLUB_IS_FIXED())
        self.database.set_deleted(summary.id, True)
        return summary._replace(is_deleted=True)

    def restore(self, summary: GameSummary) -> GameSummary:
        """Bring a deleted game back, and return its new summary. Raises `StonehallError`."""
        if summary.path:
            return summary._replace(path=self._files.restore(summary.path), is_deleted=False)
        return self.summary_of(self.database.write(lambda file: restore_game(file, summary.id)))

    def collections(self) -> list[Collection]:
        """Return the club's collection, if it has games, and then the user's own.

        One of their own that has the club's name is listed and counted with it.
        """
        own, clubs = self._own_collections(), self._club.collections() if self._club else []
        if not clubs:
            return own
        others = [each for each in own if folded(each.name) != folded(CLUB)]
        games = sum(each.games for each in (*clubs, *own) if each not in others)
        return [Collection(CLUB, games), *others]

    def check_changeable(self, name: str) -> None:
        """Raise `StonehallError` if a collection has only the club's games."""
        own = (folded(each.name) for each in self._own_collections())
        if self._club and name == CLUB and folded(CLUB) not in own:
            raise StonehallError(LibraryProblem.CLUB_IS_FIXED())

    def count_shared(self, name: str) -> int:
        """Return how many games of a collection another one has too."""
        return self._databases.from_collections(lambda: self.database.count_shared(name), 0)

    def rename_collection(self, old: str, new: str) -> None:
        """Raises `StonehallError`."""
        self.database.rename(old, new)

    def remove_collection(self, name: str) -> None:
        """Remove a collection with the games that no other has. Raises `StonehallError`."""
        self.database.remove(name)

    def _own_collections(self) -> list[Collection]:
        return self._databases.from_collections(self.database.collections, [])
