"""Unpacking zip archives and compressed files, up to a limit.

What is unpacked goes to memory or to a temporary file without a name, and never to a path that the
archive names. It is unpacked whole before it is read, so no game comes from damaged data.
"""

import bz2
import gzip
import lzma
import os
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from tempfile import SpooledTemporaryFile
from typing import IO, Any

from core.files.confinement import is_guest
from core.records.limits import UnreadableFile
from core.storage.importing.reasons import BadArchive

#: Bytes, for all that one archive holds. RIF's database has about a fifth of it.
MOST_UNPACKED = 256 * 2**20
#: A guest's archive may unpack to so many times its size, or else to `_IN_MEMORY`.
_GUESTS_RATIO = 5
COMPRESSED_SUFFIXES = (".gz", ".xz", ".bz2")
_LEAST_MEMBER = 1024  # Bytes that a file counts for, so that their number is bounded too.
_IN_MEMORY, _BLOCK = 4 * 2**20, 2**20  # Bytes.
_ENCRYPTED_FLAG = 1
#: `zipfile` unpacks the others, bzip2 and LZMA, without any bound on a block's size.
_BOUNDED_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)

_ZIP = re.compile(rb"PK(?:\x03\x04|\x05\x06|\x07\x08)")
_DECOMPRESSORS: dict[bytes, Callable[[IO[bytes]], Any]] = {
    rb"\x1f\x8b\x08": gzip.open,
    rb"\xfd7zXZ\x00": lzma.open,
    rb"BZh[1-9](?:1AY&SY|\x17rE8P\x90)": bz2.open,
}
_OTHER_KINDS = {
    "tar": rb"(?s).{257}ustar[\x00 ][0 ]",
    "7z": rb"7z\xbc\xaf\x27\x1c",
    "RAR": rb"Rar!\x1a\x07",
    "Zstandard": rb"\x28\xb5\x2f\xfd",
}
#: What the standard library raises for damaged data.
_DAMAGE = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, ValueError, OverflowError)


def is_zip(stream: IO[bytes]) -> bool:
    return bool(_ZIP.match(_head_of(stream)))


def is_packed(stream: IO[bytes]) -> bool:
    """Return whether a file is a zip archive or compressed."""
    return is_zip(stream) or _decompressor_for(stream) is not None


def open_zip(stream: IO[bytes]) -> zipfile.ZipFile:
    """Read an archive's list of files. Raises `UnreadableFile`, also if they are too large.

    `zipfile` unpacks no more of a file than this list claims, and then finds its checksum wrong.
    """
    most = _most_unpacked_from(stream)
    with _naming_damage():
        archive = zipfile.ZipFile(stream)
    _check_size(sum(max(member.file_size, _LEAST_MEMBER) for member in archive.infolist()), most)
    return archive


@contextmanager
def unpacked_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> Iterator[IO[bytes]]:
    """Open a file of an archive. Raises `UnreadableFile` and `OSError`."""
    if member.flag_bits & _ENCRYPTED_FLAG:
        raise UnreadableFile(BadArchive.ENCRYPTED())
    if member.compress_type not in _BOUNDED_METHODS:
        raise UnreadableFile(BadArchive.OTHER_METHOD())
    with _unpacked(lambda: archive.open(member), member.file_size) as content:
        yield content


@contextmanager
def decompressed(stream: IO[bytes]) -> Iterator[IO[bytes]]:
    """Give a file's content, whether it is compressed or not. Raises as `unpacked_member` does."""
    decompressor = _decompressor_for(stream)
    if decompressor:
        with _unpacked(lambda: decompressor(stream), _most_unpacked_from(stream)) as content:
            yield content
    else:
        refuse_other_kinds(stream)
        yield stream


@contextmanager
def _unpacked(open_packed: Callable[[], IO[bytes]], most: int) -> Iterator[IO[bytes]]:
    # A guest's temporary file would escape their quota.
    with SpooledTemporaryFile(most if is_guest() else _IN_MEMORY) as content:
        for block in _blocks_of(open_packed):
            _check_size(content.tell() + len(block), most)
            content.write(block)
        if is_packed(content):
            raise UnreadableFile(BadArchive.NESTED())
        refuse_other_kinds(content)
        yield content


def _blocks_of(open_packed: Callable[[], IO[bytes]]) -> Iterator[bytes]:
    with _naming_damage(), open_packed() as packed:
        yield from iter(lambda: packed.read(_BLOCK), b"")


@contextmanager
def _naming_damage() -> Iterator[None]:
    try:
        yield
    except NotImplementedError:
        raise UnreadableFile(BadArchive.OTHER_METHOD()) from None
    except (*_DAMAGE, OSError):  # gzip and bz2 raise the last, as does a seek to a wrong offset.
        raise UnreadableFile(BadArchive.DAMAGED()) from None


def _most_unpacked_from(stream: IO[bytes]) -> int:
    """Return how many bytes an archive may hold, and rewind it."""
    size = stream.seek(0, os.SEEK_END)
    stream.seek(0)
    if is_guest():
        return min(max(_GUESTS_RATIO * size, _IN_MEMORY), MOST_UNPACKED)
    return MOST_UNPACKED


def _check_size(size: int, most: int) -> None:
    if size > most:
        raise UnreadableFile(BadArchive.TOO_LARGE(megabytes=most // 2**20))


def refuse_other_kinds(stream: IO[bytes]) -> None:
    """Raise `UnreadableFile` for an archive that is not zip."""
    head = _head_of(stream)
    for kind, signature in _OTHER_KINDS.items():
        if re.match(signature, head):
            raise UnreadableFile(BadArchive.OTHER_KIND(kind=kind))


def _decompressor_for(stream: IO[bytes]) -> Callable[[IO[bytes]], Any] | None:
    head = _head_of(stream)
    for signature, decompressor in _DECOMPRESSORS.items():
        if re.match(signature, head):
            return decompressor
    return None


def _head_of(stream: IO[bytes]) -> bytes:
    """Return enough of a file to tell its kind by, and rewind it."""
    stream.seek(0)
    head = stream.read(512)
    stream.seek(0)
    return head
