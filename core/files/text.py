"""Text files as people's editors really save them."""

import codecs
from pathlib import Path

from core.files.reasons import FileProblem

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),  # Before UTF-16, whose mark it begins with.
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
LARGEST_FILE = 8 * 2**20  # Bytes. A long game takes 20 kB.


def read_bytes(path: Path) -> bytes:
    """Raises `OSError`, also for what would hang a reader or fill its memory."""
    if path.exists() and not path.is_file():
        raise OSError(FileProblem.NOT_REGULAR())
    with path.open("rb") as file:
        content = file.read(LARGEST_FILE + 1)
    if len(content) > LARGEST_FILE:
        raise OSError(FileProblem.TOO_LARGE(megabytes=LARGEST_FILE // 2**20))
    return content


def encoding_of(start: bytes) -> str:
    """Told from the byte-order mark, or else from the zero bytes that UTF-16 gives to ASCII."""
    for mark, encoding in _MARKS:
        if start.startswith(mark):
            return encoding
    zeros = (start[:1] == b"\0", start[1:2] == b"\0")
    return {(False, True): "utf-16-le", (True, False): "utf-16-be"}.get(zeros, "utf-8")


def decode(content: bytes) -> str:
    """The text, without its byte-order mark and with `\\n` ending each line.

    Bytes of a legacy encoding become surrogates, which `encode` turns back into the same bytes.
    """
    encoding = encoding_of(content)
    text = content.decode(encoding, "surrogateescape" if encoding == "utf-8" else "replace")
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def encode(text: str, like: bytes) -> bytes:
    """The text in the encoding, and with the mark and line ends, of an earlier version."""
    encoding = encoding_of(like)
    if "\r\n".encode(encoding) in like:
        text = text.replace("\n", "\r\n")
    mark = "\ufeff".encode(encoding)
    return mark * like.startswith(mark) + text.encode(encoding, "surrogateescape")


def printable(text: str) -> str:
    """The text without anything that a terminal would obey instead of showing."""
    return "".join(c if c.isprintable() or c == "\n" else "?" for c in text)
