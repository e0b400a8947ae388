"""What games are filtered and sorted by, kept a column at a time for each batch.

SQLite needs 200 ms to count 150,000 games by part of a name and find a page among them. With each
distinct value stored once, a filter tests a few thousand values, and one pass marks the games.
A batch's row of `listings` is made from `games`, whenever games are added to the batch.
"""

import json
import sqlite3
import sys
import zlib
from array import array
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from operator import itemgetter
from typing import Any, NamedTuple

from core.records.record import TWO_PEOPLE
from core.storage.database.collections import read_names
from core.storage.database.memberships import read_memberships
from core.storage.database.names import folded
from core.storage.database.query import Matchup
from core.storage.database.schema import BATCH_SIZE, NO_RESULT, NO_TIME
from core.storage.reasons import BadDatabase
from core.storage.sqlite_file import UnusableFile

#: An age has 64 bits: the complement of a game's time, and of this many bits of its id.
_ID_BITS = 25
OLDEST = 2**64 - 1
_BYTE_VALUES = 256


class ListedColumn(NamedTuple):
    """One field of a batch's games."""

    #: Each value once.
    values: list[Any]
    #: For each game, by its number in the batch: its value's place in `values`.
    codes: Sequence[int]

    def mask(self, test: Callable[[Any], object]) -> int:
        """Return a byte for each game, 1 if its value passes, as one integer for `&` and `|`."""
        passes = bytes(map(bool, map(test, self.values)))
        if not any(passes):
            return 0
        if isinstance(self.codes, bytes):
            return int.from_bytes(self.codes.translate(passes.ljust(_BYTE_VALUES)))
        # There are over 256 codes here, so `itemgetter` gives a tuple. It is the quickest way.
        return int.from_bytes(bytes(itemgetter(*self.codes)(passes)))


class Columns(NamedTuple):
    """A batch's games, in the order of their numbers."""

    game: ListedColumn
    #: Players and events are folded.
    black: ListedColumn
    white: ListedColumn
    event: ListedColumn
    opening: ListedColumn
    #: 0 where it is not known.
    year: ListedColumn
    result: ListedColumn
    #: The value of a `Matchup`.
    kind: ListedColumn
    own_colour: ListedColumn


class ListedBatch(NamedTuple):
    id: int
    #: The folded name of its collection.
    collection: str
    columns: Columns
    #: For each game, a number that is lower the later it was played, or else added.
    ages: Sequence[int]
    #: The numbers of the games that are deleted, and of those that are gone for good.
    deleted: Sequence[int]
    forgotten: Sequence[int]
    #: The flags of the games that are in other collections too, by those ones' folded names.
    shared: dict[str, bytes]


def number_in_batch(age: int) -> int:
    return (OLDEST - age) % BATCH_SIZE


def store_columns(connection: sqlite3.Connection, batch: int, size: int) -> None:
    """Write a batch's row of `listings`."""
    found = connection.execute(
        """SELECT games.id, time, is_own, game, black.name, black.folded, white.folded,
            event.folded, opening.name, CAST(date AS INTEGER), result, own_colour
        FROM games
        CROSS JOIN names AS black ON black.id = games.black
        CROSS JOIN names AS white ON white.id = games.white
        CROSS JOIN names AS event ON event.id = games.event
        CROSS JOIN names AS opening ON opening.id = games.opening
        WHERE games.id >= ? AND games.id < ?""",
        (batch * BATCH_SIZE, batch * BATCH_SIZE + size),
    )
    forgotten = ("", "", "", "", "", 0, NO_RESULT, Matchup.IMPORTED.value, "")
    rows: list[tuple[object, ...]] = [forgotten] * size
    ages = array("Q", [OLDEST]) * size
    for game_id, time, is_own, game, black_name, *fields, own_colour in found:
        if not isinstance(time, int) or not 0 <= time - NO_TIME <= OLDEST >> _ID_BITS:
            raise UnusableFile(BadDatabase.DAMAGED())
        number, kind = game_id % BATCH_SIZE, _kind_of(is_own, own_colour, black_name)
        rows[number] = (game, *fields, kind.value, own_colour)
        ages[number] = OLDEST - ((time - NO_TIME) << _ID_BITS) - game_id % 2**_ID_BITS
    columns = [_encoded(column) for column in zip(*rows, strict=True)]
    for name, column in zip(Columns._fields, columns, strict=True):
        wanted = int if name in ("year", "result") else str
        if not all(isinstance(value, wanted) for value in column.values):
            raise UnusableFile(BadDatabase.DAMAGED())
    head = json.dumps([column.values for column in columns], separators=(",", ":")).encode()
    parts = [_little_endian(ages), *(_little_endian(column.codes) for column in columns)]
    content = b"".join([head, b"\n", *parts])
    row = (batch, _checksum(batch, size, content), content)
    connection.execute("INSERT OR REPLACE INTO listings VALUES (?, ?, ?)", row)


class ColumnCache:
    """Reads a file's batches, and keeps those that have not changed since the last time."""

    def __init__(self) -> None:
        self._decoded: dict[tuple[int, int], tuple[Columns, Sequence[int]]] = {}

    def read(self, connection: sqlite3.Connection) -> list[ListedBatch]:
        """Return all batches. Raises `UnusableFile`."""
        deleted = _by_batch(connection.execute("SELECT id FROM games WHERE deleted"))
        forgotten = _by_batch(connection.execute("SELECT id FROM forgotten"))
        names = {collection: folded(name) for collection, name in read_names(connection).items()}
        shared: dict[int, dict[str, bytes]] = defaultdict(dict)
        for collection, batch, flags in read_memberships(connection):
            if collection not in names:
                raise UnusableFile(BadDatabase.DAMAGED())
            shared[batch][names[collection]] = flags
        rows = connection.execute(
            """SELECT batches.id, size, collection, checksum FROM batches
            LEFT JOIN listings ON listings.id = batches.id ORDER BY batches.id"""
        ).fetchall()
        decoded, batches = {}, []
        for batch, size, collection, checksum in rows:
            gone = deleted[batch] + forgotten[batch]
            if not isinstance(size, int) or collection not in names:
                raise UnusableFile(BadDatabase.DAMAGED())
            key = (batch, checksum)
            columns, ages = self._decoded.get(key) or _read_columns(connection, batch, size)
            if max(gone, default=0) >= len(ages):
                raise UnusableFile(BadDatabase.DAMAGED())
            decoded[key] = (columns, ages)
            batches.append(
                ListedBatch(
                    batch,
                    names[collection],
                    columns,
                    ages,
                    deleted[batch],
                    forgotten[batch],
                    shared[batch],
                )
            )
        self._decoded = decoded
        return batches


def _read_columns(
    connection: sqlite3.Connection, batch: int, size: int
) -> tuple[Columns, Sequence[int]]:
    query = "SELECT checksum, content FROM listings WHERE id = ?"
    checksum, content = connection.execute(query, (batch,)).fetchone() or (None, None)
    if not isinstance(content, bytes) or checksum != _checksum(batch, size, content):
        raise UnusableFile(BadDatabase.DAMAGED())
    end = content.index(b"\n")
    all_values = json.loads(content[:end])
    start, end = end + 1, end + 1 + 8 * size
    ages, columns = _array_of("Q", content[start:end]), []
    for values in all_values:
        is_wide = len(values) > _BYTE_VALUES
        start, end = end, end + (2 * size if is_wide else size)
        codes = _array_of("H", content[start:end]) if is_wide else content[start:end]
        columns.append(ListedColumn(values, codes))
    return Columns(*columns), ages


def _kind_of(is_own: bool, own_colour: str, black: str) -> Matchup:
    if not is_own:
        return Matchup.IMPORTED
    if own_colour:
        return Matchup.AGAINST_COMPUTER
    return Matchup.TWO_PEOPLE if black in TWO_PEOPLE else Matchup.COMPUTERS


def _encoded(column: Sequence[object]) -> ListedColumn:
    places = {value: place for place, value in enumerate(dict.fromkeys(column))}
    codes = [places[value] for value in column]
    is_wide = len(places) > _BYTE_VALUES
    return ListedColumn(list(places), array("H", codes) if is_wide else bytes(codes))


def _little_endian(numbers: Sequence[int]) -> bytes:
    if isinstance(numbers, array) and sys.byteorder == "big":
        numbers.byteswap()
    return bytes(numbers)


def _array_of(type_code: str, content: bytes) -> "array[int]":
    numbers = array(type_code, content)
    if sys.byteorder == "big":
        numbers.byteswap()
    return numbers


def _checksum(batch: int, size: int, content: bytes) -> int:
    return zlib.crc32(content, (batch * BATCH_SIZE + size) % 2**32)


def _by_batch(ids: Iterable[tuple[int]]) -> dict[int, list[int]]:
    numbers = defaultdict(list)
    for (game_id,) in ids:
        numbers[game_id // BATCH_SIZE].append(game_id % BATCH_SIZE)
    return numbers
