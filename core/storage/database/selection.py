"""The games that a filter lets through, in the form that the position index needs."""

import sqlite3
from collections import defaultdict
from dataclasses import dataclass, replace

from core.storage.database.collections import find_collection
from core.storage.database.entries import ENTRY_SIZE, number_bytes
from core.storage.database.listing_columns import ColumnCache
from core.storage.database.listing_filter import passing
from core.storage.database.memberships import read_memberships
from core.storage.database.query import GameFilter
from core.storage.database.schema import BATCH_SIZE

_NO_COLLECTION = -1
#: A table has a byte for each low byte of a number, with a bit for each of eight high bytes.
_TABLES = BATCH_SIZE // 256 // 8
#: For each table, what turns a high byte into its bit there, or into 0.
_BITS = [
    bytes(1 << high % 8 if high // 8 == table else 0 for high in range(256))
    for table in range(_TABLES)
]
_ONE_UNLESS_ZERO = bytes([0] + [1] * 255)


class NumberSet:
    """Some games of a batch, as tables for `bytes.translate`.

    That tests a position's entries all at once, several times as fast as a loop over them.
    `translate` looks up one byte, but a game's number has two. So the low byte picks a place in a
    table, and the high byte picks the table and a bit at that place.

    For example, game 2,600 has the high byte 10 and the low byte 40. As 10 is 1 * 8 + 2, it is a
    member if bit 2 of byte 40 of table 1 is set. With table 1, `flags` turns each entry's low byte
    40 into that byte, and its high byte 10 into 0b100, and `&` leaves the bit. With the other
    tables, that high byte becomes 0.
    """

    def __init__(self, is_member: bytes | bytearray) -> None:
        """`is_member` has a byte for each number from 0: 1 for a member, and otherwise 0."""
        tables = [0] * _TABLES
        for high, start in enumerate(range(0, len(is_member), 256)):
            tables[high // 8] |= (
                int.from_bytes(is_member[start : start + 256], "little") << high % 8
            )
        self._tables = [table.to_bytes(256, "little") for table in tables]

    def flags(self, entries: bytes) -> bytes:
        """Return a byte for each entry: 1 if its game is a member, and otherwise 0."""
        high, low = number_bytes(entries)
        found = 0
        for table, bits in zip(self._tables, _BITS, strict=True):
            found |= int.from_bytes(low.translate(table)) & int.from_bytes(high.translate(bits))
        return found.to_bytes(len(low)).translate(_ONE_UNLESS_ZERO)


@dataclass(frozen=True)
class Selection:
    #: The id of the one collection whose batches are read, with those that it has games in.
    collection: int | None
    #: For some batches, the games that count.
    members: dict[int, NumberSet]
    #: Whether the games of the other batches count.
    has_the_rest: bool

    def flags(self, batch: int, entries: bytes) -> bytes:
        """Return a byte for each entry: 1 if its game counts, and otherwise 0."""
        if batch in self.members:
            return self.members[batch].flags(entries)
        return bytes([self.has_the_rest]) * (len(entries) // ENTRY_SIZE)


def select(connection: sqlite3.Connection, columns: ColumnCache, wanted: GameFilter) -> Selection:
    """Return the games that pass a filter, apart from its `game` and `reached`."""
    collection, has_shared_games = None, False
    if wanted.collection:
        collection = find_collection(connection, wanted.collection) or _NO_COLLECTION
        has_shared_games = bool(read_memberships(connection, collection=collection))
    wanted = replace(wanted, game="", reached=None)
    if has_shared_games or replace(wanted, collection="") != GameFilter():
        passed = ((batch.id, passing(batch, wanted)) for batch in columns.read(connection))
        members = {batch: NumberSet(flags) for batch, flags in passed if 1 in flags}
        return Selection(collection, members, has_the_rest=False)
    query = "SELECT id FROM games WHERE deleted UNION ALL SELECT id FROM forgotten"
    kept: dict[int, bytearray] = defaultdict(lambda: bytearray([1]) * BATCH_SIZE)
    for (game_id,) in connection.execute(query):
        kept[game_id // BATCH_SIZE][game_id % BATCH_SIZE] = 0
    members = {batch: NumberSet(flags) for batch, flags in kept.items()}
    return Selection(collection, members, has_the_rest=True)
