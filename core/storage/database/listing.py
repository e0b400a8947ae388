"""Counting, sorting and paging the games of several files as one list."""

import json
import sqlite3
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import compress
from typing import Any, NamedTuple

from core.files.text import printable
from core.records.dates import read_date
from core.rules.games import GAMES
from core.storage.database.listing_columns import ColumnCache, Columns, ListedColumn
from core.storage.database.listing_filter import RESULTS, mask_of, passing, reaching
from core.storage.database.listing_order import Ordering, Part
from core.storage.database.query import GameFilter, Order
from core.storage.reasons import BadDatabase
from core.storage.sqlite_file import UnusableFile

_WINNERS = {result: word for word, result in RESULTS.items()}


class GameRow(NamedTuple):
    """A row of `games`, with its names as text."""

    id: int
    time: int
    deleted: int
    is_own: int
    margin: int | None
    #: `black`, `white`, `drawn` or `unfinished`.
    winner: str
    date: str
    game: str
    black: str
    white: str
    event: str
    opening: str
    collection: str
    own_colour: str


class Listing:
    """The games that pass one filter, as the files had them when they were read."""

    def __init__(self, parts: Sequence[Part]) -> None:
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
) -> list[Part]:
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
            parts.append(Part(file, batch, flags))
    return parts


def read_rows(connection: sqlite3.Connection, ids: Sequence[int]) -> list[GameRow]:
    """Return the rows of those games that are still there. Raises `UnusableFile`."""
    found = connection.execute(
        """SELECT games.id, time, deleted, is_own, margin, result, date, game,
            black.name, white.name, event.name, opening.name, collections.name, own_colour
        FROM games
        LEFT JOIN names AS black ON black.id = games.black
        LEFT JOIN names AS white ON white.id = games.white
        LEFT JOIN names AS event ON event.id = games.event
        LEFT JOIN names AS opening ON opening.id = games.opening
        LEFT JOIN collections ON collections.id = games.collection
        WHERE games.id IN (SELECT value FROM json_each(?))""",
        (json.dumps(ids),),
    )
    rows = [GameRow._make((*row[:5], _WINNERS.get(row[5]), *row[6:])) for row in found]
    if not all(map(_is_sound, rows)):
        raise UnusableFile(BadDatabase.DAMAGED())
    return rows


def _is_sound(row: GameRow) -> bool:
    """Return whether a row can be shown safely. SQLite does not notice a change within a value."""
    return (
        all(isinstance(number, int) for number in (*row[:4], row.margin or 0))
        and all(isinstance(text, str) and _is_shown(text) for text in row[5:])
        and row.game in GAMES
        and row.own_colour in ("", "black", "white")
        and _is_date(row.date)
    )


def _is_shown(text: str) -> bool:
    """Return whether a game's details may hold a text. A Persian name needs its non-joiners."""
    return text.isprintable() or ("\n" not in text and printable(text) == text)


@lru_cache(maxsize=1024)
def _is_date(text: str) -> bool:
    return read_date(text) == text
