"""The games that a filter lets through, in the form that the position index needs."""

import sqlite3
from collections import defaultdict
from dataclasses import dataclass, replace
from operator import itemgetter

from core.storage.database.collections import find_collection
from core.storage.database.entries import ENTRY_SIZE, numbers_in
from core.storage.database.listing_columns import ColumnCache
from core.storage.database.listing_filter import passing
from core.storage.database.query import GameFilter
from core.storage.database.schema import BATCH_SIZE

_NO_COLLECTION = -1


@dataclass(frozen=True)
class Selection:
    #: The id of the one collection whose batches are read.
    collection: int | None
    #: For some batches, a byte for each game's number: 1 if that game counts, and otherwise 0.
    masks: dict[int, bytearray]
    #: Whether the games of the other batches count.
    has_the_rest: bool

    def flags(self, batch: int, entries: bytes) -> bytes:
        """Return a byte for each entry: 1 if its game counts, and otherwise 0."""
        mask = self.masks.get(batch)
        if mask is None:
            return bytes([self.has_the_rest]) * (len(entries) // ENTRY_SIZE)
        # With only one index, `itemgetter` would not give a tuple.
        return bytes(itemgetter(0, *numbers_in(entries))(mask))[1:]


def select(connection: sqlite3.Connection, columns: ColumnCache, wanted: GameFilter) -> Selection:
    """Return the games that pass a filter, apart from its `game` and `reached`."""
    collection = None
    if wanted.collection:
        collection = find_collection(connection, wanted.collection) or _NO_COLLECTION
    wanted = replace(wanted, game="", reached=None)
    if replace(wanted, collection="") != GameFilter():
        passed = ((batch.id, passing(batch, wanted)) for batch in columns.read(connection))
        found = {batch: bytearray(flags) for batch, flags in passed if 1 in flags}
        return Selection(collection, found, has_the_rest=False)
    query = "SELECT id FROM games WHERE deleted UNION ALL SELECT id FROM forgotten"
    masks: dict[int, bytearray] = defaultdict(lambda: bytearray([1]) * BATCH_SIZE)
    for (game_id,) in connection.execute(query):
        masks[game_id // BATCH_SIZE][game_id % BATCH_SIZE] = 0
    return Selection(collection, dict(masks), has_the_rest=True)
