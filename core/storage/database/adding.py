"""Putting games into the tables and taking them out, within the caller's transaction."""

import sqlite3
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from core.storage.database.buckets import add_entries
from core.storage.database.checksums import game_checksum, record_checksum
from core.storage.database.collections import ensure_collection
from core.storage.database.entries import numbered
from core.storage.database.listing import read_rows
from core.storage.database.listing_columns import store_columns
from core.storage.database.memberships import add_members, read_memberships
from core.storage.database.names import drop_unused_names, name_ids
from core.storage.database.prepared import PreparedGame
from core.storage.database.schema import BATCH_SIZE
from core.storage.reasons import BadDatabase
from core.storage.sqlite_file import UnusableFile

#: A batch takes more games until it has this many. Joining one means rewriting its rows, which
#: speaks for few. The explorer reads a row of every batch, which speaks for many.
FULL_ENOUGH = BATCH_SIZE // 2


class Added(NamedTuple):
    """What became of a game. If it is not new, the id is that of the game that it repeats."""

    id: int
    is_new: bool
    #: Whether it was only in other collections, and is now in this one too.
    is_shared: bool
    #: The id of the collection that it was added to.
    collection: int


def add_games(
    connection: sqlite3.Connection, games: Sequence[PreparedGame], name_or_id: str | int
) -> list[Added]:
    """Add games to a collection, which is made if its name is new. Return what became of each."""
    collection = ensure_collection(connection, name_or_id)
    ids: dict[bytes, int] = {}
    new: dict[bytes, PreparedGame] = {}
    for game in games:
        known = find_duplicate(connection, game.digest)
        if known is None:
            new.setdefault(game.digest, game)
        else:
            ids[game.digest] = known
    shared = add_members(connection, collection, ids.values())
    ids.update(zip(new, insert_games(connection, list(new.values()), collection), strict=True))
    added = []
    for game in games:
        game_id, is_new = ids[game.digest], new.pop(game.digest, None) is not None
        added.append(Added(game_id, is_new, game_id in shared, collection))
        shared.discard(game_id)
    return added


def find_duplicate(connection: sqlite3.Connection, digest: bytes) -> int | None:
    """Return the id of a game that has this digest and is not deleted."""
    query = "SELECT id FROM records CROSS JOIN games USING (id) WHERE digest = ? AND NOT deleted"
    row = connection.execute(query, (digest,)).fetchone()
    return int(row[0]) if row else None


def mark_deleted(connection: sqlite3.Connection, game_id: int, is_deleted: bool) -> bool:
    """Mark a game as deleted or not. Return whether there is such a game."""
    update = "UPDATE games SET deleted = ? WHERE id = ?"
    return connection.execute(update, (is_deleted, game_id)).rowcount > 0


def restore_game(connection: sqlite3.Connection, game_id: int) -> int:
    """Restore a game, and return its id.

    If it has been imported again, that one takes its place in its collections, and has the id.
    """
    query = "SELECT digest, collection FROM records CROSS JOIN games USING (id) WHERE id = ?"
    row = connection.execute(query, (game_id,)).fetchone()
    duplicate = find_duplicate(connection, row[0]) if row else None
    if duplicate is None or duplicate == game_id:
        mark_deleted(connection, game_id, is_deleted=False)
        return game_id
    batch, number = divmod(game_id, BATCH_SIZE)
    memberships = read_memberships(connection, batch=batch)
    for collection in [row[1], *(each.collection for each in memberships if each.flags[number])]:
        add_members(connection, collection, [duplicate])
    forget_game(connection, game_id)
    return duplicate


def forget_game(connection: sqlite3.Connection, game_id: int) -> None:
    """Remove a game for good. Its entries stay in the position index, where they do not count."""
    if connection.execute("DELETE FROM games WHERE id = ?", (game_id,)).rowcount:
        connection.execute("DELETE FROM records WHERE id = ?", (game_id,))
        connection.execute("INSERT INTO forgotten VALUES (?)", (game_id,))


def rename_players(connection: sqlite3.Connection, players: Mapping[int, tuple[str, str]]) -> None:
    """List these games, by id, under other names for Black and White. Their records stay."""
    ids = name_ids(connection, (name for both in players.values() for name in both))
    for row in read_rows(connection, list(players)):
        black, white = players[row.id]
        *listed, _collection, _deleted = row._replace(black=black, white=white)
        connection.execute(
            "UPDATE games SET black = ?, white = ?, checksum = ? WHERE id = ?",
            (ids[black], ids[white], game_checksum(*listed), row.id),
        )
    changed = {game_id // BATCH_SIZE for game_id in players}
    for batch, size in connection.execute("SELECT id, size FROM batches").fetchall():
        if batch in changed:
            store_columns(connection, batch, size)
    drop_unused_names(connection)


def insert_games(
    connection: sqlite3.Connection,
    games: Sequence[PreparedGame],
    collection: int,
    *,
    full_enough: int | None = None,
) -> list[int]:
    """Insert games, even duplicates, in as many batches as they need, and return their ids."""
    ids: list[int] = []
    while len(ids) < len(games):
        batch, size = _open_batch(connection, collection, full_enough or FULL_ENOUGH)
        part = games[len(ids) : len(ids) + BATCH_SIZE - size]
        first_id = batch * BATCH_SIZE + size
        _insert_rows(connection, part, first_id, collection)
        entries = (numbered(game.entries, number) for number, game in enumerate(part, size))
        add_entries(connection, batch, b"".join(entries))
        connection.execute("UPDATE batches SET size = ? WHERE id = ?", (size + len(part), batch))
        store_columns(connection, batch, size + len(part))
        ids.extend(range(first_id, first_id + len(part)))
    return ids


def _open_batch(
    connection: sqlite3.Connection, collection: int, full_enough: int
) -> tuple[int, int]:
    """Return the id and the size of the batch that takes a collection's next games."""
    query = "SELECT id, size FROM batches WHERE collection = ? AND size < ?"
    row = connection.execute(query, (collection, full_enough)).fetchone()
    if not row:
        connection.execute("INSERT INTO batches (collection, size) VALUES (?, 0)", (collection,))
        row = connection.execute(query, (collection, full_enough)).fetchone()
    batch, size = row
    if not isinstance(size, int) or size < 0:
        raise UnusableFile(BadDatabase.DAMAGED())
    return batch, size


def _insert_rows(
    connection: sqlite3.Connection, games: Sequence[PreparedGame], first_id: int, collection: int
) -> None:
    names = [(game.black, game.white, game.event, game.opening) for game in games]
    ids = name_ids(connection, (name for four in names for name in four))
    rows, records = [], []
    for game_id, (game, four) in enumerate(zip(games, names, strict=True), first_id):
        rest = (game.date, game.time, game.result, game.margin, int(game.is_own), game.own_colour)
        checksum = game_checksum(game_id, game.game, *four, *rest)
        rows.append((game_id, collection, game.game, *map(ids.get, four), *rest, checksum))
        records.append(
            (game_id, game.digest, game.content, record_checksum(game.digest, game.content))
        )
    connection.executemany(
        """INSERT INTO games (
            id, collection, game, black, white, event, opening,
            date, time, result, margin, is_own, own_colour, checksum
        ) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)""",
        rows,
    )
    connection.executemany("INSERT INTO records VALUES (?, ?, ?, ?)", records)
