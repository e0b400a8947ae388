"""The named collections of a database. Case and accents make no difference to a name."""

import sqlite3
from typing import NamedTuple

from core.errors import StonehallError, quoted
from core.records.limits import LONGEST_NAME
from core.storage.database.names import drop_unused_names, folded
from core.storage.database.reasons import CollectionProblem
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


class Collection(NamedTuple):
    name: str
    #: Without the deleted ones.
    games: int


def collection_name(text: str) -> str:
    """Return the name that a user has typed, tidied. Raises `StonehallError`."""
    name = " ".join(text.split())
    if not name:
        raise StonehallError(CollectionProblem.NO_NAME())
    if len(name) > LONGEST_NAME or not name.isprintable():
        raise StonehallError(CollectionProblem.BAD_NAME(most=LONGEST_NAME))
    return name


def list_collections(connection: sqlite3.Connection) -> list[Collection]:
    """Return the collections in the order of their names."""
    rows = connection.execute(
        f"""SELECT name,
            (SELECT total(size) FROM batches WHERE collection = collections.id)
            - (SELECT count(*) FROM games WHERE deleted AND collection = collections.id)
            - (SELECT count(*) FROM forgotten CROSS JOIN batches
                ON batches.id = forgotten.id / {BATCH_SIZE} WHERE collection = collections.id)
        FROM collections ORDER BY folded"""
    ).fetchall()
    for name, games in rows:
        is_sound = isinstance(name, str) and name.isprintable() and games is not None
        if not is_sound or not 0 <= games < 2**63:
            raise UnusableFile(BadDatabase.DAMAGED())
    return [Collection(name, int(games)) for name, games in rows]


def find_collection(connection: sqlite3.Connection, name: str) -> int | None:
    """Return a collection's id, or None if none has the name."""
    query = "SELECT id FROM collections WHERE folded = ?"
    row = connection.execute(query, (folded(name),)).fetchone()
    return int(row[0]) if row else None


def known_collection(connection: sqlite3.Connection, name: str) -> int:
    """Return a collection's id. Raises `StonehallError` if none has the name."""
    collection = find_collection(connection, name)
    if collection is None:
        raise StonehallError(CollectionProblem.UNKNOWN(name=quoted(name)))
    return collection


def ensure_collection(connection: sqlite3.Connection, name: str) -> int:
    """Return a collection's id. It is made if none has the name."""
    if find_collection(connection, name) is None:
        insert = "INSERT INTO collections (name, folded) VALUES (?, ?)"
        connection.execute(insert, (name, folded(name)))
    return known_collection(connection, name)


def ids_in(connection: sqlite3.Connection, name: str) -> list[int]:
    """Return the ids of a collection's games as they were added. Raises `StonehallError`."""
    rows = connection.execute(
        f"""SELECT games.id FROM batches CROSS JOIN games
        ON games.id >= batches.id * {BATCH_SIZE} AND games.id < (batches.id + 1) * {BATCH_SIZE}
        WHERE batches.collection = ? AND NOT deleted ORDER BY batches.id, games.id""",
        (known_collection(connection, name),),
    )
    return [game_id for (game_id,) in rows]


def rename_collection(connection: sqlite3.Connection, old: str, new: str) -> None:
    """Give a collection another name. Raises `StonehallError`."""
    collection, name = known_collection(connection, old), collection_name(new)
    if find_collection(connection, name) not in (None, collection):
        raise StonehallError(CollectionProblem.NAME_TAKEN(name=quoted(name)))
    update = "UPDATE collections SET name = ?, folded = ? WHERE id = ?"
    connection.execute(update, (name, folded(name), collection))


def remove_batch(connection: sqlite3.Connection, batch: int) -> None:
    for table, count in _IDS_OF_A_BATCH.items():
        delete = f"DELETE FROM {table} WHERE id >= ? AND id < ?"
        connection.execute(delete, (batch * count, (batch + 1) * count))


def remove_last_batch(connection: sqlite3.Connection, collection: int) -> bool:
    """Remove a collection's last batch, and return whether any is left. If none is, it goes too."""
    query = "SELECT id FROM batches WHERE collection = ? ORDER BY id DESC LIMIT 2"
    batches = [batch for (batch,) in connection.execute(query, (collection,))]
    if batches:
        remove_batch(connection, batches[0])
    if len(batches) > 1:
        return True
    connection.execute("DELETE FROM collections WHERE id = ?", (collection,))
    drop_unused_names(connection)
    return False
