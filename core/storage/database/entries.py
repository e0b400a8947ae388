"""The entries of the position index. Each says that a game reached a position, and what followed.

An entry has 16 bytes:

    8  the position's key, low byte first, since a minimum's high bits are not evenly spread
    2  the next move, times four, plus the game's result
    4  the game's time, in minutes since the year 1
    2  the game's number in its batch

The last three have their high byte first. So in a sorted run of entries, those of one position,
move and result lie together, with the latest game last, and are counted without being read.
"""

import struct
import sys
from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from core.storage.database.schema import BUCKETS, NO_TIME
from core.storage.database.zobrist import Zobrist

ENTRY_SIZE = 16
#: The moves that are not a point's number.
PASSED, GAME_ENDED = 1022, 1023

_KEY_SIZE = 8
_TAIL = struct.Struct(">HIH")
_LAST_MINUTE = 2**32 - 1  # In the year 8167.
_WHOLE_ENTRY = struct.Struct(f"{ENTRY_SIZE}s")


class Group(NamedTuple):
    """The entries from `start` up to `end`, which have the same move and the same result."""

    move: int
    result: int
    start: int
    end: int


def entries_of(zobrist: Zobrist, steps: Iterable[tuple[int, int]], result: int, time: int) -> bytes:
    """Return a game's entries, from the wide hash of each of its positions and the move there.

    They are for the first game of a batch. Of a position that comes twice, the first counts.
    """
    unpack, size, images = zobrist.layout.unpack, zobrist.layout.size, zobrist.images
    moves: dict[int, int] = {}
    for wide, move in steps:  # An import runs this millions of times.
        hashes = unpack(wide.to_bytes(size, "little"))
        key = min(hashes)
        if key in moves:
            continue
        if move >= PASSED:
            moves[key] = move
        elif hashes.count(key) == 1:
            moves[key] = images[move][hashes.index(key)]
        else:
            moves[key] = zobrist.stored_point(hashes, move)
    minute = min(max(time - NO_TIME, 0) // 60, _LAST_MINUTE)
    pack = _TAIL.pack
    return b"".join(
        [
            key.to_bytes(_KEY_SIZE, "little") + pack(move * 4 + result, minute, 0)
            for key, move in moves.items()
        ]
    )


def numbered(entries: bytes, number: int) -> bytes:
    """Return a game's entries for the game with this number in its batch."""
    changed, count = bytearray(entries), len(entries) // ENTRY_SIZE
    high, low = divmod(number, 256)
    changed[ENTRY_SIZE - 2 :: ENTRY_SIZE] = bytes([high]) * count
    changed[ENTRY_SIZE - 1 :: ENTRY_SIZE] = bytes([low]) * count
    return bytes(changed)


def split_entries(entries: bytes) -> list[bytes]:
    return [entry for (entry,) in _WHOLE_ENTRY.iter_unpack(entries)]


def bucket_of(key: int) -> int:
    return key % BUCKETS


def by_bucket(entries: bytes) -> list[list[bytes]]:
    """Return the entries of each bucket."""
    buckets: list[list[bytes]] = [[] for _ in range(BUCKETS)]
    for (entry,) in _WHOLE_ENTRY.iter_unpack(entries):
        buckets[(entry[1] * 256 + entry[0]) % BUCKETS].append(entry)
    return buckets


def with_key(entries: bytes, key: int) -> bytes:
    """Return the part of some sorted entries that belongs to a position."""
    wanted = key.to_bytes(_KEY_SIZE, "little")

    def key_at(offset: int) -> bytes:
        return entries[offset : offset + _KEY_SIZE]

    offsets = range(0, len(entries), ENTRY_SIZE)
    start = bisect_left(offsets, wanted, key=key_at)
    if key_at(start * ENTRY_SIZE) != wanted:
        return b""
    end = bisect_right(offsets, wanted, start, key=key_at)
    return entries[start * ENTRY_SIZE : end * ENTRY_SIZE]


def groups_in(entries: bytes) -> Iterator[Group]:
    """Yield the groups of a position's sorted entries."""
    high, low = entries[_KEY_SIZE::ENTRY_SIZE], entries[_KEY_SIZE + 1 :: ENTRY_SIZE]
    start = 0
    while start < len(high):
        end = bisect_right(low, low[start], start, bisect_right(high, high[start], start))
        move, result = divmod(high[start] * 256 + low[start], 4)
        yield Group(move, result, start, end)
        start = end


def numbers_in(entries: bytes) -> "array[int]":
    """Return the number of each entry's game."""
    words = ENTRY_SIZE // 2
    numbers = array("H", entries)[words - 1 :: words]
    if sys.byteorder == "little":
        numbers.byteswap()
    return numbers


def number_bytes(entries: bytes) -> tuple[bytes, bytes]:
    """Return the high byte of each entry's number, and the low byte."""
    return entries[ENTRY_SIZE - 2 :: ENTRY_SIZE], entries[ENTRY_SIZE - 1 :: ENTRY_SIZE]


def minute_and_number(entries: bytes, index: int) -> tuple[int, int]:
    """Return the time and the number of an entry's game."""
    _, minute, number = _TAIL.unpack_from(entries, index * ENTRY_SIZE + _KEY_SIZE)
    return minute, number
