"""The index of the game files, the collections and any club's games, read as one."""

from collections.abc import Callable, Sequence

from core.errors import Reason, StonehallError, reason_of
from core.storage.database.database import GameDatabase
from core.storage.database.listing import GameRow, Listing, find_parts, read_rows
from core.storage.database.listing_order import FilteredBatch, GameKey
from core.storage.database.query import GameFilter
from core.storage.library import index_rows
from core.storage.library.club_games import ClubGames
from core.storage.library.game_files import GameFiles
from core.storage.library.summary import GameSummary
from core.storage.sqlite_file import T, Work

#: The files, as a `GameKey` numbers them.
INDEX, COLLECTIONS, CLUB_GAMES = range(3)


class Databases:
    """Its answers raise nothing. A lost index is begun again, and collections are done without."""

    def __init__(self, files: GameFiles, collections: GameDatabase, club: ClubGames | None) -> None:
        self._club = club
        self._files, self._index, self._collections = files, files.index, collections
        #: Why the collections are done without, if that may pass. A held file is waited for once.
        self.failure: Reason | None = None
        #: The last one, with the revision and the filter that it is for.
        self._listing: tuple[object, Listing] | None = None

    @property
    def revision(self) -> int:
        collections = self.from_collections(lambda: self._collections.revision, -1)
        club = self._club.revision if self._club else 0
        return hash((self.from_index(lambda: self._index.revision), collections, club))

    def from_index(self, find: Callable[[], T]) -> T:
        """Return an answer. If the index turns out to be lost, it is begun again and asked anew."""
        answer = find()
        while self._index.has_lost_games:
            self._files.rebuild_index()
            answer = find()
        return answer

    def read_index(self, work: Work[T]) -> T:
        return self.from_index(lambda: self._index.read(work))

    def from_collections(self, find: Callable[[], T], otherwise: T) -> T:
        """Return an answer, or `otherwise` if the collections cannot be read."""
        if not self.failure:
            try:
                return find()
            except StonehallError as error:
                self.failure = reason_of(error)
        return otherwise

    def listing(self, wanted: GameFilter) -> Listing:
        """Return the games of all files that pass a filter."""
        question = (self.revision, wanted)
        if not self._listing or self._listing[0] != question:
            parts = self.from_index(lambda: _parts_of(self._index, INDEX, wanted))
            if not wanted.own_only:
                parts += self.from_collections(
                    lambda: _parts_of(self._collections, COLLECTIONS, wanted), []
                )
                parts += self._club.parts(CLUB_GAMES, wanted) if self._club else []
            self._listing = (None if self.failure else question, Listing(parts))
        return self._listing[1]

    def key_of(self, path_or_id: str | int) -> GameKey | None:
        """Return where a file's game is, or a game of a collection."""
        if isinstance(path_or_id, int):
            return GameKey(CLUB_GAMES if path_or_id < 0 else COLLECTIONS, abs(path_or_id))
        known = self._index.read(lambda index: index_rows.find_file(index, path_or_id))
        return GameKey(INDEX, known[0]) if known else None

    def file_summaries(self, games: Sequence[GameKey]) -> dict[GameKey, GameSummary]:
        """Return the summaries of those games that are files, and are still there."""
        ids = [game.id for game in games if game.file == INDEX]
        found = self._index.read(lambda index: index_rows.read_summaries(index, ids)) if ids else {}
        return {GameKey(INDEX, game_id): summary for game_id, summary in found.items()}

    def collection_summaries(self, games: Sequence[GameKey]) -> dict[GameKey, GameSummary]:
        """Return the summaries of those games that are in a collection, and are still there."""
        ids = [game.id for game in games if game.file == COLLECTIONS]
        rows: list[GameRow] = []
        if ids:
            read = self._collections.read
            rows = self.from_collections(lambda: read(lambda file: read_rows(file, ids)), rows)
        found = {GameKey(COLLECTIONS, row.id): GameSummary.of(row) for row in rows}
        ids = [game.id for game in games if game.file == CLUB_GAMES]
        for row in self._club.rows(ids) if self._club and ids else ():
            found[GameKey(CLUB_GAMES, row.id)] = GameSummary.of(row)._replace(id=-row.id)
        return found

    def summaries(self, games: Sequence[GameKey]) -> list[GameSummary]:
        """Return the summaries of those games that are still there, in their order."""
        found = self.file_summaries(games) | self.collection_summaries(games)
        return [found[game] for game in games if game in found]


def _parts_of(database: GameDatabase, file: int, wanted: GameFilter) -> list[FilteredBatch]:
    return database.read(lambda connection: find_parts(connection, database.columns, file, wanted))
