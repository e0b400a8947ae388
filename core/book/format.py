"""A book's file. docs/book.md describes it. A position is found without reading the others."""

import struct
import zlib
from bisect import bisect_left
from collections.abc import Mapping, Sequence
from itertools import accumulate
from typing import NamedTuple

from core.book.reasons import BookProblem
from core.errors import StonehallError

_MAGIC = b"SHBOOK1\n"
#: The magic, the CRC-32 of all that follows it, and then the book's name and its three counts.
_PREFIX, _HEADER = struct.Struct("<8sI"), struct.Struct("<16sHIH")
#: A key, and the index just past the position's last move.
_POSITION = struct.Struct("<QI")
_MOVE = struct.Struct("<BhBBHB")
_MOST_OPENING_MOVES = 8
_OPENING = struct.Struct(f"{_MOST_OPENING_MOVES + 1}p")
#: The `child` of a move that leaves the book.
NO_CHILD = 0xFFFF


class DamagedBook(StonehallError):
    """A file that is not the book that it should be."""


class StoredMove(NamedTuple):
    #: An index in `grid.points`, in the position's standard orientation.
    point: int
    #: For the mover, in hundredths: of a disc, or of a chance in 100 less the 50 of an even game.
    value: int
    #: The plies of its main line, and the depth of the search at the end of that.
    depth: int
    #: How often it is chosen, in proportion to the others.
    weight: int
    #: The index of the position that follows, and of the symmetry that makes that one standard.
    child: int = NO_CHILD
    symmetry: int = 0


def write_book(
    name: str, positions: Mapping[int, Sequence[StoredMove]], openings: Sequence[Sequence[int]]
) -> bytes:
    """Return a book's file, given each key's moves. A `child` counts in the order of the keys."""
    assert all(len(opening) <= _MOST_OPENING_MOVES for opening in openings)
    keys = sorted(positions)
    moves = [move for key in keys for move in positions[key]]
    ends = accumulate(len(positions[key]) for key in keys)
    content = b"".join(
        [
            _HEADER.pack(name.encode(), len(keys), len(moves), len(openings)),
            *(_POSITION.pack(key, end) for key, end in zip(keys, ends, strict=True)),
            *(_MOVE.pack(*move) for move in moves),
            *(_OPENING.pack(bytes(opening)) for opening in openings),
        ]
    )
    return _PREFIX.pack(_MAGIC, zlib.crc32(content)) + content


class BookFile:
    """The content of a book's file. Raises `DamagedBook` unless it is whole, and has this name."""

    def __init__(self, name: str, content: bytes) -> None:
        self._name, self._content = name, content
        self._positions_at = _PREFIX.size + _HEADER.size
        self.require(len(content) >= self._positions_at)
        self.require(_PREFIX.unpack_from(content) == (_MAGIC, zlib.crc32(content[_PREFIX.size :])))
        stored_name, positions, moves, openings = _HEADER.unpack_from(content, _PREFIX.size)
        self.require(stored_name.rstrip(b"\0") == name.encode())
        self.position_count: int = positions
        self.move_count: int = moves
        self._moves_at: int = self._positions_at + positions * _POSITION.size
        self._openings_at = self._moves_at + moves * _MOVE.size
        self.require(len(content) == self._openings_at + openings * _OPENING.size)

    def find(self, key: int) -> int | None:
        """Return the index of the position with this key, if there is one."""
        index = bisect_left(range(self.position_count), key, key=self.key)
        return index if index < self.position_count and self.key(index) == key else None

    def key(self, index: int) -> int:
        return self._position(index)[0]

    def moves(self, index: int) -> list[StoredMove]:
        """Return a position's moves, best first."""
        start, end = self._move_range(index)
        content = self._content[self._move_offset(start) : self._move_offset(end)]
        return list(map(StoredMove._make, _MOVE.iter_unpack(content)))

    def best_move(self, index: int) -> StoredMove:
        start, _ = self._move_range(index)
        return StoredMove._make(_MOVE.unpack_from(self._content, self._move_offset(start)))

    def openings(self) -> list[bytes]:
        """Return the even openings, each as the indices of its points."""
        return [points for (points,) in _OPENING.iter_unpack(self._content[self._openings_at :])]

    def require(self, condition: bool) -> None:
        """Raise `DamagedBook` unless something holds that does in every book."""
        if not condition:
            raise DamagedBook(BookProblem.DAMAGED(name=self._name))

    def _position(self, index: int) -> tuple[int, int]:
        return _POSITION.unpack_from(self._content, self._positions_at + index * _POSITION.size)

    def _move_range(self, index: int) -> tuple[int, int]:
        self.require(index < self.position_count)
        start, end = self._position(index - 1)[1] if index else 0, self._position(index)[1]
        self.require(start < end <= self.move_count)
        return start, end

    def _move_offset(self, index: int) -> int:
        return self._moves_at + index * _MOVE.size
