"""The checksums of a game's two rows. SQLite itself does not notice a change within a value."""

import sqlite3
import zlib

from core.storage.reasons import BadDatabase
from core.storage.sqlite_file import UnusableFile


def game_checksum(*values: object) -> int:
    """Return the checksum of a row of `games`. Unlike `repr`, `ascii` needs no Unicode tables."""
    return zlib.crc32(ascii(values).encode())


def record_checksum(digest: bytes, content: bytes) -> int:
    return zlib.crc32(content, zlib.crc32(digest))


def check_records(connection: sqlite3.Connection) -> None:
    """Read all of `records`, and raise `UnusableFile` if a row is damaged."""
    rows = connection.execute("SELECT digest, content, checksum FROM records")
    for digest, content, checksum in rows:
        are_bytes = isinstance(digest, bytes) and isinstance(content, bytes)
        if not are_bytes or checksum != record_checksum(digest, content):
            raise UnusableFile(BadDatabase.DAMAGED())
