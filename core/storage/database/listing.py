"""Counting, sorting and paging the games of several files as one list."""

import json
import sqlite3
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import compress
from typing import Any, NamedTuple

from core.files.text import has_controls
from core.records.dates import read_date
from core.rules.games import GAMES
from core.storage.database.checksums import game_checksum
from core.storage.database.listing_columns import ColumnCache, Columns, ListedColumn
from core.storage.database.listing_filter import RESULTS, mask_of, passing, reaching
from core.storage.database.listing_order import FilteredBatch, Ordering
from core.storage.database.query import GameFilter, Order
from core.storage.reasons import BadDatabase
from core.storage.sqlite_file import UnusableFile

_WINNERS = {result: word for word, result in RESULTS.items()}


class GameRow(NamedTuple):
    """A row of `games`, with its names as text."""

    id: int
    game: str
    black: str
    white: str
    event: str
    opening: str
    date: str
    time: int
    #: The value of `games.result`.
    result: int
    margin: int | None
    is_own: int
    own_colour: str
    #: The one that it is stored in. This and `deleted` are outside the row's checksum.
    collection: str
    deleted: int

    @property
    def winner(self) -> str:
        """`black`, `white`, `drawn` or `unfinished`."""
        return _WINNERS[self.result]


class Listing:
    """The games that pass one filter, as the files had them when they were read."""

    def __init__(self, parts: Sequence[FilteredBatch]) -> None:
        self._parts = parts
        self.count = sum(part.flags.count(1) for part in parts)
        self._ordered: tuple[Order, Ordering] | None = None

    def in_order(self, order: Order) -> Ordering:
        if not self._ordered or self._ordered[0] != order:
            self._ordered = (order, Ordering(self._parts, order))
        return self._ordered[1]

    def values(self, column_of: Callable[[Columns], ListedColumn]) -> list[Any]:
        """Return the values that the games have in a column, in order and without the blank."""
        found: set[Any] = set()
        for part in self._parts:
            values, codes = column_of(part.batch.columns)
            if 0 not in part.flags:
                found.update(values)
            elif not found.issuperset(values):
                found.update(values[code] for code in set(compress(codes, part.flags)))
        return sorted(filter(None, found))


def find_parts(
    connection: sqlite3.Connection, cache: ColumnCache, file: int, wanted: GameFilter
) -> list[FilteredBatch]:
    """Return a file's games that pass a filter. Raises `UnusableFile`."""
    numbers = reaching(connection, wanted.reached) if wanted.reached else None
    parts = []
    for batch in cache.read(connection):
        if numbers is None:
            flags = passing(batch, wanted)
        elif batch.id in numbers:
            flags = passing(batch, wanted, mask_of(numbers[batch.id], len(batch.ages)))
        else:
            continue
        if 1 in flags:
            parts.append(FilteredBatch(file, batch, flags))
    return parts


def read_rows(connection: sqlite3.Connection, ids: Sequence[int]) -> list[GameRow]:
    """Return the rows of those games that are still there. Raises `UnusableFile`."""
    found = connection.execute(
        """SELECT games.id, game, black.name, white.name, event.name, opening.name,
            date, time, result, margin, is_own, own_colour, collections.name, deleted, checksum
        FROM games
        LEFT JOIN names AS black ON black.id = games.black
        LEFT JOIN names AS white ON white.id = games.white
        LEFT JOIN names AS event ON event.id = games.event
        LEFT JOIN names AS opening ON opening.id = games.opening
        LEFT JOIN collections ON collections.id = games.collection
        WHERE games.id IN (SELECT value FROM json_each(?))""",
        (json.dumps(ids),),
    )
    rows = []
    for *values, collection, deleted, checksum in found:
        row = GameRow._make((*values, collection, deleted))
        if checksum != game_checksum(*values) or not _is_sound(row):
            raise UnusableFile(BadDatabase.DAMAGED())
        rows.append(row)
    return rows


def _is_sound(row: GameRow) -> bool:
    """Return whether a row can be shown safely, whoever has written it."""
    numbers = (row.time, row.margin or 0, row.is_own, row.deleted)
    texts = (row.black, row.white, row.event, row.opening, row.date, row.collection)
    return (
        all(isinstance(number, int) for number in numbers)
        and all(isinstance(text, str) and not has_controls(text) for text in texts)
        and row.game in GAMES
        and row.result in _WINNERS
        and row.own_colour in ("", "black", "white")
        and _is_date(row.date)
    )


@lru_cache(maxsize=1024)
def _is_date(text: str) -> bool:
    return read_date(text) == text
