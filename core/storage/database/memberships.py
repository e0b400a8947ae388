"""The further collections of games. A game is stored once, in a batch of its first collection."""

import sqlite3
import zlib
from collections import defaultdict
from collections.abc import Iterable
from itertools import compress
from typing import NamedTuple

from core.storage.database.schema import BATCH_SIZE
from core.storage.reasons import BadDatabase
from core.storage.sqlite_file import UnusableFile


class Membership(NamedTuple):
    """The games of a batch that are in another collection too."""

    collection: int
    batch: int
    #: A byte for each number of the batch: 1 for a member. That game may be deleted or gone.
    flags: bytes

    def ids(self) -> list[int]:
        first = self.batch * BATCH_SIZE
        return list(compress(range(first, first + BATCH_SIZE), self.flags))


def read_memberships(
    connection: sqlite3.Connection, *, collection: int | None = None, batch: int | None = None
) -> list[Membership]:
    """Return all, or those of a collection or a batch. Raises `UnusableFile`."""
    rows = connection.execute(
        """SELECT collection, batch, flags, checksum FROM memberships
        WHERE (:collection IS NULL OR collection = :collection)
        AND (:batch IS NULL OR batch = :batch) ORDER BY collection, batch""",
        {"collection": collection, "batch": batch},
    )
    found = []
    for *fields, checksum in rows:
        membership = Membership(*fields)
        if not isinstance(membership.flags, bytes) or checksum != _checksum(membership):
            raise UnusableFile(BadDatabase.DAMAGED())
        found.append(membership)
    return found


def add_members(connection: sqlite3.Connection, collection: int, ids: Iterable[int]) -> set[int]:
    """Put stored games into a collection too. Return those that it did not have."""
    numbers = defaultdict(list)
    for game_id in ids:
        numbers[game_id // BATCH_SIZE].append(game_id % BATCH_SIZE)
    query = "SELECT id FROM batches WHERE collection = ?"
    own_batches = {batch for (batch,) in connection.execute(query, (collection,))}
    joined: set[int] = set()
    for batch in numbers.keys() - own_batches:
        known = read_memberships(connection, collection=collection, batch=batch)
        flags = bytearray(known[0].flags if known else BATCH_SIZE)
        new = [number for number in numbers[batch] if not flags[number]]
        if not new:
            continue
        for number in new:
            flags[number] = 1
        membership = Membership(collection, batch, bytes(flags))
        insert = "INSERT OR REPLACE INTO memberships VALUES (?, ?, ?, ?)"
        connection.execute(insert, (*membership, _checksum(membership)))
        joined.update(batch * BATCH_SIZE + number for number in new)
    return joined


def _checksum(membership: Membership) -> int:
    return zlib.crc32(f"{membership.collection} {membership.batch}".encode() + membership.flags)
