"""The index's rows for game files. Each function works within the caller's transaction."""

import json
import sqlite3
import zlib
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from core.game.setup import Mode
from core.players.catalogue import LADDERS
from core.rules.games import GAMES
from core.rules.position import Colour
from core.storage.database.adding import forget_game, insert_games, mark_deleted
from core.storage.database.collections import ensure_collection
from core.storage.database.listing import read_rows
from core.storage.database.prepared import PreparedGame, prepare
from core.storage.database.removing import remove_batch
from core.storage.database.schema import BATCH_SIZE
from core.storage.library.standing import RECENT, CountedGame
from core.storage.library.summary import DRAWN, LOST, WON, GameSummary, own_result, record_of
from core.storage.reasons import BadDatabase
from core.storage.save import Save
from core.storage.sqlite_file import UnusableFile

FINISHED, DELETED = "finished/", "deleted/"
#: How many games are added at once. They make a batch, since joining a larger one would be slow.
GAMES_AT_ONCE = 200
#: Files are in no collection, and no collection can have this name.
_NO_COLLECTION = ""
_IS_COUNTED = f"counted_result != '' AND substr(path, 1, {len(DELETED)}) != '{DELETED}'"


class GameFile(NamedTuple):
    """A file that has been read, with the columns of `files`."""

    game: PreparedGame
    path: str
    stamp: str
    played_at: float
    coached: bool
    opponent: str
    counted_result: str

    @classmethod
    def of(cls, path: str, stamp: str, save: Save) -> "GameFile":
        """Raises `UnreadableText` for an imported game whose details are wrong."""
        record, setup, played_at = record_of(save), save.game.setup, save.played_at.timestamp()
        if save.imported is not None:
            return cls(prepare(record, with_content=False), path, stamp, played_at, False, "", "")
        own_colour = opponent = counted_result = ""
        if setup.mode in (Mode.PERSON_FIRST, Mode.PERSON_SECOND):
            colour = next(colour for colour in Colour if save.game.player_of(colour).is_person)
            own_colour, opponent = colour.value, record.details.name_of(colour.opponent)
            is_from_the_start = setup.start == setup.rules.start and not setup.given_entries
            if record.result and (is_from_the_start or setup.balanced) and not setup.coached:
                winner = record.result.winner
                counted_result = own_result(winner.value if winner else DRAWN, own_colour)
        game = prepare(record, played_at, with_content=False)
        game = game._replace(is_own=True, own_colour=own_colour)
        return cls(game, path, stamp, played_at, setup.coached, opponent, counted_result)


def read_stamps(connection: sqlite3.Connection) -> dict[str, str]:
    """Return each file's stamp, by its path."""
    return dict(connection.execute("SELECT path, stamp FROM files"))


def read_paths(connection: sqlite3.Connection) -> set[str]:
    paths = {path for (path,) in connection.execute("SELECT path FROM files")}
    if not all(isinstance(path, str) for path in paths):
        raise UnusableFile(BadDatabase.DAMAGED())
    return paths


def find_file(connection: sqlite3.Connection, path: str) -> tuple[int, str] | None:
    """Return the id of a file's game, and its stamp."""
    row = connection.execute("SELECT id, stamp FROM files WHERE path = ?", (path,)).fetchone()
    return (row[0], row[1]) if row else None


def find_files_beginning(connection: sqlite3.Connection, start: str) -> dict[int, str]:
    """Return the paths that begin so, by the id of their game."""
    query = "SELECT id, path FROM files WHERE substr(path, 1, ?) = ?"
    return dict(connection.execute(query, (len(start), start)))


def add_files(connection: sqlite3.Connection, files: Collection[GameFile]) -> None:
    """Add files, in place of what is known of them. Another terminal may have done so already."""
    known = {file.path: find_file(connection, file.path) or (0, None) for file in files}
    new = [file for file in files if known[file.path][1] != file.stamp]
    forget_files(connection, [file.path for file in new])
    new.sort(key=lambda file: file.played_at)  # Within one second, the last added is the latest.
    games = [file.game for file in new]
    collection = ensure_collection(connection, _NO_COLLECTION)
    ids = insert_games(connection, games, collection, full_enough=GAMES_AT_ONCE)
    for game_id, file in zip(ids, new, strict=True):
        row = (game_id, file.path, file.stamp, file.played_at, file.coached, file.game.game)
        insert = "INSERT INTO files VALUES (?, ?, ?, ?, ?, ?, ?, ?, 0)"
        connection.execute(insert, (*row, file.opponent, file.counted_result))
        if file.path.startswith(DELETED):
            mark_deleted(connection, game_id, is_deleted=True)
    _store_checksums(connection, ids)


def forget_files(connection: sqlite3.Connection, paths: Iterable[str]) -> None:
    for path in paths:
        known = find_file(connection, path)
        if known:
            connection.execute("DELETE FROM files WHERE id = ?", known[:1])
            forget_game(connection, known[0])
    # A folder that is copied has new times on all its files, and must not double the index.
    emptied = connection.execute(
        f"""SELECT id FROM batches WHERE NOT EXISTS (
            SELECT 1 FROM files WHERE id >= batches.id * {BATCH_SIZE}
            AND id < (batches.id + 1) * {BATCH_SIZE}
        )"""
    )
    for (batch,) in emptied.fetchall():
        remove_batch(connection, batch)


def move_file(connection: sqlite3.Connection, old: str, stamps: tuple[str, str], new: str) -> bool:
    """Give a file another path and stamp. Return False if the first stamp is not the known one."""
    known = find_file(connection, old)
    if not known or known[1] != stamps[0]:
        forget_files(connection, [old])
        return False
    read_summaries(connection, known[:1])  # Damage must not get a new checksum.
    forget_files(connection, [new])
    update = "UPDATE files SET path = ?, stamp = ? WHERE id = ?"
    connection.execute(update, (new, stamps[1], known[0]))
    mark_deleted(connection, known[0], new.startswith(DELETED))
    _store_checksums(connection, known[:1])
    return True


def read_summaries(connection: sqlite3.Connection, ids: Sequence[int]) -> dict[int, GameSummary]:
    """Return the summaries of those games that are still there, by id."""
    summaries = {}
    for game_id, summary, checksum in _stored_summaries(connection, ids):
        if checksum != _checksum(summary):
            raise UnusableFile(BadDatabase.DAMAGED())
        summaries[game_id] = summary
    return summaries


def read_standings(connection: sqlite3.Connection) -> dict[tuple[str, str], Counter[str]]:
    """Count the results, by game and opponent."""
    rows = connection.execute(
        f"""SELECT game, opponent, sum(counted_result = '{WON}'), sum(counted_result = '{DRAWN}'),
        sum(counted_result = '{LOST}') FROM files WHERE {_IS_COUNTED} GROUP BY opponent, game"""
    )
    standings = {}
    for game, opponent, won, drawn, lost in rows:
        if game not in GAMES or not isinstance(opponent, str):
            raise UnusableFile(BadDatabase.DAMAGED())
        standings[game, opponent] = +Counter({WON: won, DRAWN: drawn, LOST: lost})
    return standings


def read_recent_games(connection: sqlite3.Connection, game: str) -> list[CountedGame]:
    """Return the last few games against each opponent of a game's ladder, the latest first."""
    query = f"""SELECT CAST(played_at AS REAL), opponent, counted_result FROM files
        WHERE opponent = ? AND game = ? AND {_IS_COUNTED} ORDER BY played_at DESC LIMIT {RECENT}"""
    names = (opponent.name for opponent in LADDERS[game].opponents)
    rows = [row for name in names for row in connection.execute(query, (name, game))]
    rows.sort(key=lambda row: row[0] or 0, reverse=True)
    return [CountedGame(opponent, result) for _played_at, opponent, result in rows]


def read_opponents(connection: sqlite3.Connection) -> list[str]:
    query = "SELECT CAST(opponent AS TEXT) FROM files WHERE opponent != '' GROUP BY files.opponent"
    return [opponent for (opponent,) in connection.execute(query)]


def read_digests(connection: sqlite3.Connection) -> dict[bytes, str]:
    """Return the path of each file that is not deleted, by its game's digest."""
    query = f"""SELECT digest, path FROM files CROSS JOIN records USING (id)
        WHERE path NOT LIKE '{DELETED}%'"""
    return dict(connection.execute(query))


def _stored_summaries(
    connection: sqlite3.Connection, ids: Sequence[int]
) -> Iterator[tuple[int, GameSummary, int]]:
    """Yield each game's id, its summary, and the checksum that is stored for that."""
    query = """SELECT id, path, played_at, coached, counted_result, checksum FROM files
        WHERE id IN (SELECT value FROM json_each(?))"""
    files = {game_id: rest for game_id, *rest in connection.execute(query, (json.dumps(ids),))}
    rows = read_rows(connection, ids)
    if {row.id for row in rows} != files.keys():
        raise UnusableFile(BadDatabase.DAMAGED())
    for row in rows:
        path, played_at, coached, counted_result, checksum = files[row.id]
        summary = GameSummary.of(row)._replace(
            path=path,
            id=0,
            time=played_at if row.is_own else row.time,
            coached=bool(coached),
            counts_in_standings=bool(counted_result),
        )
        yield row.id, summary, checksum


def _store_checksums(connection: sqlite3.Connection, ids: Sequence[int]) -> None:
    rows = [(_checksum(summary), id) for id, summary, _ in _stored_summaries(connection, ids)]
    connection.executemany("UPDATE files SET checksum = ? WHERE id = ?", rows)


def _checksum(summary: GameSummary) -> int:
    return zlib.crc32(ascii(tuple(summary)).encode())
