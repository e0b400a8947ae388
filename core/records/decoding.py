"""A file's text, a piece at a time.

It is decoded before it is parsed, since half of a GBK character may look like a bracket.
"""

import codecs
import io
import re
from collections.abc import Iterable, Iterator
from functools import partial
from typing import IO, NamedTuple

from core.errors import quoted, recognised
from core.records.limits import UnreadableFile, check_length
from core.records.reasons import BadFile, ParserMessage

PIECE = 2**16  # Bytes.
#: What chardet chooses from. Given all that it knows, it misreads more short names.
_USUAL_ENCODINGS = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("gb18030", "big5", "cp932", "cp949", "cp1250", "cp1251", "cp1252"),
)
#: Programs name the standard, and write Windows' extension of it.
_SUPERSETS = {
    "gb2312": "gb18030",
    "gbk": "gb18030",
    "shift_jis": "cp932",
    "euc_kr": "cp949",
    "iso8859-1": "cp1252",
}
#: SGF's and XML's ways to name an encoding.
_DECLARATION = re.compile(rb"""(?:\bCA\[|<\?xml[^<>]*encoding=["'])([\w-]{3,20})""", re.I)
#: Programs name these whatever they write.
_NAMED_BY_HABIT = ("utf", "ascii", "us-ascii")
_SGF_DEFAULT = "cp1252"  # Programs that write UTF-8 name it by habit.
_WORD = re.compile(rb"(?:[\x80-\xff][\x40-\xff]|[A-Za-z\x80-\xff])+")


class Encoding(NamedTuple):
    """The encoding that a file is read in."""

    name: str
    #: Whether the user has named it.
    is_given: bool = False
    #: What the file names, in lower case.
    declared: str = ""


def find_encoding(stream: IO[bytes], given: str | None) -> Encoding:
    """Return the encoding that the user or else the file names, or else chardet's choice."""
    if given:
        named = codec_named(given)
        if not named:
            raise UnreadableFile(BadFile.UNKNOWN_ENCODING(name=quoted(given)))
        return Encoding(named, is_given=True)
    head = stream.read(PIECE)
    # In PGN, what looks like a declaration is part of a comment.
    declaration = None if head.startswith((codecs.BOM_UTF8, b"[")) else _DECLARATION.search(head)
    declared = declaration[1].decode().lower() if declaration else ""
    encoding = (
        codec_named(declared) if declared and not declared.startswith(_NAMED_BY_HABIT) else None
    )
    if not encoding or encoding == _SGF_DEFAULT:
        choices = ("utf-8", _SGF_DEFAULT) if encoding else _USUAL_ENCODINGS
        sample = head if b"\0" in head else _words_outside_ascii(stream)
        if declared == "utf-8" and _is_mostly_utf8(sample):
            encoding = declared
        else:
            import chardet  # It is slow to import, and the library's screen has no use for it.

            encoding = chardet.detect(sample, include_encodings=choices)["encoding"]
    stream.seek(0)
    return Encoding(codecs.lookup(encoding or "utf-8").name, declared=declared)


def pieces_of(stream: IO[bytes], encoding: str) -> Iterator[str]:
    """Yield a file's text in pieces, with `\\n` ending each line."""
    blocks = iter(partial(stream.read, PIECE), b"")
    line_ends = io.IncrementalNewlineDecoder(None, translate=True)
    try:
        for text in codecs.iterdecode(blocks, encoding, "replace"):
            yield line_ends.decode(text).replace("\ufeff", "")
    except UnicodeError as error:
        detail = recognised(str(error), ParserMessage)
        raise UnreadableFile(BadFile.WRONG_ENCODING(encoding=encoding, detail=detail)) from None


def lines_in(pieces: Iterable[str]) -> Iterator[str]:
    """Yield the lines of a text that comes in pieces, without the space around them."""
    rest = ""
    for piece in pieces:
        *lines, rest = (rest + piece).split("\n")
        check_length(len(rest))
        yield from (line.strip() for line in lines)
    yield rest.strip()


def codec_named(name: str) -> str | None:
    """Return Python's name for a text encoding, or None if it has no such."""
    try:
        b" ".decode(name, "replace")
    except (LookupError, ValueError):
        return None
    codec = codecs.lookup(name).name
    return _SUPERSETS.get(codec, codec)


def _is_mostly_utf8(words: bytes) -> bool:
    """Return whether text is UTF-8 but for a few bytes, which would lead chardet astray."""
    text = words.decode(errors="replace")
    outside_ascii = len(text) - len(text.encode("ascii", "ignore"))
    return b"\0" not in words and 5 * text.count("\N{REPLACEMENT CHARACTER}") <= outside_ascii


def _words_outside_ascii(stream: IO[bytes]) -> bytes:
    """Return a file's first such words, one a line. Tags and moves would drown a short name."""
    stream.seek(0)
    for block in iter(partial(stream.read, PIECE), b""):
        if not block.isascii():
            words = _WORD.findall(block + stream.readline(PIECE))
            return b"\n".join(word for word in words if not word.isascii())
    return b""
