"""Removing a collection a batch at a time. Its games that are in another one move there."""

import sqlite3
from collections.abc import Collection

from core.storage.database.adding import insert_games, mark_deleted
from core.storage.database.buckets import entries_by_game
from core.storage.database.listing import read_rows
from core.storage.database.memberships import add_members, read_memberships
from core.storage.database.names import drop_unused_names
from core.storage.database.prepared import PreparedGame
from core.storage.database.schema import BATCH_SIZE, BUCKETS
from core.storage.reasons import BadDatabase
from core.storage.sqlite_file import UnusableFile

#: The tables whose ids begin with a batch's, and how many ids each batch has there.
_IDS_OF_A_BATCH = {
    "games": BATCH_SIZE,
    "records": BATCH_SIZE,
    "forgotten": BATCH_SIZE,
    "positions": BUCKETS,
    "listings": 1,
    "batches": 1,
}


def remove_last_batch(connection: sqlite3.Connection, collection: int) -> bool:
    """Remove a collection's last batch, and return whether any is left. If none is, it goes too."""
    query = "SELECT id FROM batches WHERE collection = ? ORDER BY id DESC LIMIT 2"
    batches = [batch for (batch,) in connection.execute(query, (collection,))]
    if batches:
        _hand_over(connection, batches[0])
        remove_batch(connection, batches[0])
    if len(batches) > 1:
        return True
    connection.execute("DELETE FROM memberships WHERE collection = ?", (collection,))
    connection.execute("DELETE FROM collections WHERE id = ?", (collection,))
    drop_unused_names(connection)
    return False


def remove_batch(connection: sqlite3.Connection, batch: int) -> None:
    connection.execute("DELETE FROM memberships WHERE batch = ?", (batch,))
    for table, count in _IDS_OF_A_BATCH.items():
        delete = f"DELETE FROM {table} WHERE id >= ? AND id < ?"
        connection.execute(delete, (batch * count, (batch + 1) * count))


def _hand_over(connection: sqlite3.Connection, batch: int) -> None:
    """Copy each game of a batch that has further collections to the oldest of them."""
    memberships = read_memberships(connection, batch=batch)
    if not memberships:
        return
    shared = {game_id for membership in memberships for game_id in membership.ids()}
    games, deleted = _stored_games(connection, batch, shared)
    new_ids: dict[int, int] = {}
    for membership in memberships:
        ids = [game_id for game_id in membership.ids() if game_id in games]
        to_copy = [game_id for game_id in ids if game_id not in new_ids]
        copies = insert_games(connection, [games[each] for each in to_copy], membership.collection)
        new_ids.update(zip(to_copy, copies, strict=True))
        add_members(connection, membership.collection, (new_ids[game_id] for game_id in ids))
    for game_id in deleted:
        mark_deleted(connection, new_ids[game_id], is_deleted=True)


def _stored_games(
    connection: sqlite3.Connection, batch: int, ids: Collection[int]
) -> tuple[dict[int, PreparedGame], list[int]]:
    """Return those games of a batch that are still there, by id, and the ids of the deleted."""
    rows, entries = read_rows(connection, list(ids)), entries_by_game(connection, batch)
    games = {}
    for row in rows:
        query = "SELECT digest, content FROM records WHERE id = ?"
        record = connection.execute(query, (row.id,)).fetchone()
        if not record:
            raise UnusableFile(BadDatabase.DAMAGED())
        digest, content = record
        games[row.id] = PreparedGame(
            *(row.game, row.black, row.white, row.event, row.opening),
            *(row.date, row.time, row.result, row.margin),
            *(digest, content, b"".join(entries[row.id % BATCH_SIZE])),
            *(bool(row.is_own), row.own_colour),
        )
    return games, [row.id for row in rows if row.deleted]
