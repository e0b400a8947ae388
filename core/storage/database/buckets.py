"""The rows of the position index. Each has the sorted entries of one batch and one bucket."""

import sqlite3
import zlib
from collections import defaultdict
from collections.abc import Iterator

from core.storage.database.entries import (
    ENTRY_SIZE,
    bucket_of,
    by_bucket,
    numbers_in,
    split_entries,
    with_key,
)
from core.storage.database.schema import BUCKETS
from core.storage.reasons import BadDatabase
from core.storage.sqlite_file import UnusableFile


def add_entries(connection: sqlite3.Connection, batch: int, entries: bytes) -> None:
    """Merge entries into the rows of a batch."""
    for row_id, added in enumerate(by_bucket(entries), batch * BUCKETS):
        if not added:
            continue
        query = "SELECT id, checksum, entries FROM positions WHERE id = ?"
        row = connection.execute(query, (row_id,)).fetchone()
        present = split_entries(_checked(*row)) if row else []
        merged = b"".join(sorted(present + added))
        values = (row_id, _checksum(row_id, merged), merged)
        connection.execute("INSERT OR REPLACE INTO positions VALUES (?, ?, ?)", values)


def find_entries(
    connection: sqlite3.Connection, key: int, collection: int | None
) -> Iterator[tuple[int, bytes]]:
    """Yield each batch that has a position, with its entries for it."""
    rows = connection.execute(
        f"""SELECT positions.id, checksum, entries FROM batches
        CROSS JOIN positions ON positions.id = batches.id * {BUCKETS} + :bucket
        WHERE :collection IS NULL OR collection = :collection
        OR batches.id IN (SELECT batch FROM memberships WHERE collection = :collection)
        ORDER BY batches.id DESC""",
        {"bucket": bucket_of(key), "collection": collection},
    )
    for row_id, checksum, stored in rows:
        entries = with_key(_checked(row_id, checksum, stored), key)
        if entries:
            yield row_id // BUCKETS, entries


def entries_by_game(connection: sqlite3.Connection, batch: int) -> dict[int, list[bytes]]:
    """Return all entries of a batch, by the number of their game."""
    query = "SELECT id, checksum, entries FROM positions WHERE id >= ? AND id < ?"
    found = defaultdict(list)
    for row in connection.execute(query, (batch * BUCKETS, (batch + 1) * BUCKETS)):
        entries = _checked(*row)
        for number, entry in zip(numbers_in(entries), split_entries(entries), strict=True):
            found[number].append(entry)
    return found


def check_entries(connection: sqlite3.Connection) -> None:
    """Read the whole index, and raise `UnusableFile` if a row is damaged."""
    for row in connection.execute("SELECT id, checksum, entries FROM positions"):
        _checked(*row)


def _checked(row_id: int, checksum: object, entries: object) -> bytes:
    """Return a row's entries. SQLite itself does not notice a change within a value."""
    if not isinstance(entries, bytes) or len(entries) % ENTRY_SIZE:
        raise UnusableFile(BadDatabase.DAMAGED())
    if checksum != _checksum(row_id, entries):
        raise UnusableFile(BadDatabase.DAMAGED())
    return entries


def _checksum(row_id: int, entries: bytes) -> int:
    return zlib.crc32(entries, row_id % 2**32)
