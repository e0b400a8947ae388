"""A file's text, a piece at a time, in whatever encoding it comes.

It is decoded before it is parsed, since half of a GBK character may look like a bracket.
"""

import codecs
import io
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from typing import IO

from core.errors import quoted
from core.files.text import encoding_of
from core.records.limits import UnreadableFile, check_length
from core.records.reasons import BadFile

PIECE = 2**16  # Bytes.
_DECLARED = re.compile(rb"""\bCA\[([\w-]+)\]|<\?xml[^>]*encoding=["']([\w-]+)""")
#: The declarations that are believed. UTF-8 and Latin-1 are declared by habit, whatever follows.
_TRUSTED = re.compile(r"big5|shift_jis|cp932|euc_|cp949|koi8|cp125[013-8]|iso8859-(?!1$)")
_WESTERN, _CHINESE = "cp1252", "gbk"
_NAMES = {_WESTERN: "Latin-1", _CHINESE: "GBK"}


class Decoder:
    """Decodes one file, in the given encoding or else in the likeliest."""

    def __init__(self, encoding: str | None = None) -> None:
        self._given = encoding and _codec_named(encoding)
        self._declared = ""
        #: What has been taken for an encoding that the file does not state.
        self.guess = ""

    def pieces(self, stream: IO[bytes]) -> Iterator[str]:
        """Yield the text in pieces, with `\\n` ending each line."""
        head = stream.read(PIECE)
        stream.seek(0)
        declared = _DECLARED.search(head)
        if declared:
            with suppress(UnreadableFile):
                name = _codec_named((declared[1] or declared[2]).decode())
                self._declared = name if _TRUSTED.match(name) else ""
        blocks = iter(partial(stream.read, PIECE), b"")
        encoding = self._given or encoding_of(head)
        if encoding == "utf-8" and not self._given:
            texts: Iterable[str] = map(self._decode_lines, _cut_between_characters(blocks))
        else:
            texts = codecs.iterdecode(blocks, encoding, "replace")
        line_ends = io.IncrementalNewlineDecoder(None, translate=True)
        try:
            for text in texts:
                yield line_ends.decode(text).replace("\ufeff", "")
        except UnicodeError as error:
            raise UnreadableFile(
                BadFile.WRONG_ENCODING(encoding=encoding, detail=str(error))
            ) from None

    def _decode_lines(self, content: bytes) -> str:
        """Decode UTF-8, a legacy encoding, or files of both that have been joined."""
        with suppress(UnicodeDecodeError):
            return content.decode()
        lines = content.splitlines(keepends=True)
        not_utf8 = b"".join(line for line in lines if not _is_utf8(line))
        legacy = self._declared or _likeliest_encoding(not_utf8)
        self.guess = _NAMES.get(legacy, "")
        return "".join(_decode_line(line, legacy) for line in lines)


def lines_in(pieces: Iterable[str]) -> Iterator[str]:
    """Yield the lines of a text that comes in pieces, without the space around them."""
    rest = ""
    for piece in pieces:
        *lines, rest = (rest + piece).split("\n")
        check_length(len(rest))
        yield from (line.strip() for line in lines)
    yield rest.strip()


def _decode_line(line: bytes, legacy: str) -> str:
    # A short Chinese name is now and then valid UTF-8 too, but never with three-byte characters.
    if _is_utf8(line) and (legacy == _WESTERN or max(line) >= 0xE0):
        return line.decode()
    return line.decode(legacy, "replace")


def _codec_named(name: str) -> str:
    try:
        b" ".decode(name, "replace")
    except (LookupError, ValueError):
        raise UnreadableFile(BadFile.UNKNOWN_ENCODING(name=quoted(name))) from None
    return codecs.lookup(name).name


def _cut_between_characters(blocks: Iterable[bytes]) -> Iterator[bytes]:
    """End each block at a byte below `0`, since no such byte is part of a longer character."""
    rest = b""
    for block in blocks:
        whole = block.rstrip(bytes(range(ord("0"), 256))) or block
        yield rest + whole
        rest = block[len(whole) :]
    yield rest


def _is_utf8(content: bytes) -> bool:
    return content.decode(errors="ignore").encode() == content


def _likeliest_encoding(content: bytes) -> str:
    """Choose between the Western and the Chinese encoding.

    Western text has its accented letters singly or in pairs, within words of plain ones.
    """
    runs = re.findall(rb"([A-Za-z]?)([\x80-\xff]+)(?=([A-Za-z]?))", content)
    accents = sum(
        len(run) <= 2 and bool(before or after) and run.decode(_WESTERN, "replace").isalpha()
        for before, run, after in runs
    )
    faults = content.decode(_CHINESE, "replace").count("\ufffd")
    return _WESTERN if 2 * accents > len(runs) or 4 * faults > len(runs) else _CHINESE
