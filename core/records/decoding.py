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
from core.records.reasons import (
    BadFile,
)

PIECE = 2**16  # Bytes.
_DECLARED = re.compile(rb"""\bCA\[([\w-]+)\]|<\?xml[^>]*encoding=["']([\w-]+)""")
#: Those that are believed. UTF-8 and Latin-1 are declared by habit, whatever follows.
_TRUSTED = re.compile(r"big5|shift_jis|cp932|euc_|cp949|koi8|cp125[013-8]|iso8859-(?!1$)")
_WESTERN, _CHINESE = "cp1252", "gbk"
_NAMES = {_WESTERN: "Latin-1", _CHINESE: "GBK"}


class Decoder:
    def __init__(self, encoding: str | None = None) -> None:
        self._given = encoding and _codec_named(encoding)
        self._declared = ""
        #: What has been taken for an encoding that the file does not state.
        self.guess = ""

    def pieces(self, stream: IO[bytes]) -> Iterator[str]:
        """Lines end in `\\n`."""
        head = stream.read(PIECE)
        stream.seek(0)
        if declared := _DECLARED.search(head):
            with suppress(UnreadableFile):
                name = _codec_named((declared[1] or declared[2]).decode())
                self._declared = name if _TRUSTED.match(name) else ""
        blocks = iter(partial(stream.read, PIECE), b"")
        if (encoding := self._given or encoding_of(head)) == "utf-8" and not self._given:
            texts: Iterable[str] = map(self.text_of, _cut_between_characters(blocks))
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

    def text_of(self, content: bytes) -> str:
        """Files that have been joined may have UTF-8 in some lines, and not in others."""
        with suppress(UnicodeDecodeError):
            return content.decode()
        lines = content.splitlines(keepends=True)
        legacy = self._declared or _likeliest(b"".join(it for it in lines if not _is_utf8(it)))
        self.guess = _NAMES.get(legacy, "")
        # A short Chinese name is now and then valid UTF-8 too, but never of the longer kind.
        return "".join(
            it.decode()
            if _is_utf8(it) and (legacy == _WESTERN or max(it) >= 0xE0)
            else it.decode(legacy, "replace")
            for it in lines
        )


def lines_in(pieces: Iterable[str]) -> Iterator[str]:
    """Without the space around them."""
    rest = ""
    for piece in pieces:
        *lines, rest = (rest + piece).split("\n")
        check_length(len(rest))
        yield from (line.strip() for line in lines)
    yield rest.strip()


def _codec_named(name: str) -> str:
    try:
        b" ".decode(name, "replace")
    except (LookupError, ValueError):
        raise UnreadableFile(BadFile.UNKNOWN_ENCODING(name=quoted(name))) from None
    return codecs.lookup(name).name


def _cut_between_characters(blocks: Iterable[bytes]) -> Iterator[bytes]:
    """No byte below `0` is ever part of a longer character."""
    rest = b""
    for block in blocks:
        whole = block.rstrip(bytes(range(ord("0"), 256))) or block
        yield rest + whole
        rest = block[len(whole) :]
    yield rest


def _is_utf8(content: bytes) -> bool:
    return content.decode(errors="ignore").encode() == content


def _likeliest(content: bytes) -> str:
    """Western text has its accented letters singly or in pairs, within words of plain ones."""
    runs = re.findall(rb"([A-Za-z]?)([\x80-\xff]+)(?=([A-Za-z]?))", content)
    accents = sum(
        len(run) <= 2 and bool(before or after) and run.decode(_WESTERN, "replace").isalpha()
        for before, run, after in runs
    )
    faults = content.decode(_CHINESE, "replace").count("\ufffd")
    return _WESTERN if 2 * accents > len(runs) or 4 * faults > len(runs) else _CHINESE
