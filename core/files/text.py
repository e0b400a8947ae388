"""Text files as people's editors really save them."""

import codecs
import re
from pathlib import Path

from core.files.reasons import FileProblem

_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),  # Before UTF-16, whose mark it begins with.
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
IDEOGRAPHIC_SPACE = "\u3000"
#: Persian and the Indic scripts are spelt with the zero-width non-joiner and joiner.
_ALSO_SHOWN = f"\n\u200c\u200d{IDEOGRAPHIC_SPACE}"
#: What no stored name has: control codes, invisible marks of layout, and halves of characters.
#: It is spelt out, since `str.isprintable` also refuses what its Python's Unicode does not know.
_CONTROL = (
    r"[\x00-\x1f\x7f-\x9f\xad\u061c\u180e\u200b\u200e\u200f\u2028-\u202e\u2060-\u206f"
    r"\ud800-\udfff\ufeff\ufff9-\ufffb\ufffe\uffff\U000e0000-\U000e007f]"
)
LARGEST_FILE = 8 * 2**20  # Bytes. A long game takes 20 kB.


def read_bytes(path: Path, largest: int = LARGEST_FILE) -> bytes:
    """Return a file's content. Raises `OSError`, also for a pipe, a device or a huge file."""
    if path.exists() and not path.is_file():
        raise OSError(FileProblem.NOT_REGULAR())
    with path.open("rb") as file:
        content = file.read(largest + 1)
    if len(content) > largest:
        raise OSError(FileProblem.TOO_LARGE(megabytes=largest // 2**20))
    return content


def encoding_of(start: bytes) -> str:
    """Tell the encoding by its byte-order mark, or by the zero bytes that UTF-16 gives to ASCII."""
    for mark, encoding in _BYTE_ORDER_MARKS:
        if start.startswith(mark):
            return encoding
    first_is_zero, second_is_zero = start[:1] == b"\0", start[1:2] == b"\0"
    if first_is_zero == second_is_zero:
        return "utf-8"
    return "utf-16-be" if first_is_zero else "utf-16-le"


def decode(content: bytes) -> str:
    """Return the text, without its byte-order mark and with `\\n` ending each line.

    Bytes of a legacy encoding become surrogates, which `encode` turns back into the same bytes.
    """
    encoding = encoding_of(content)
    text = content.decode(encoding, "surrogateescape" if encoding == "utf-8" else "replace")
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def encode(text: str, like: bytes) -> bytes:
    """Encode the text with the encoding, byte-order mark and line ends of an earlier version."""
    encoding = encoding_of(like)
    if "\r\n".encode(encoding) in like:
        text = text.replace("\n", "\r\n")
    if like.startswith("\ufeff".encode(encoding)):
        text = "\ufeff" + text
    return text.encode(encoding, "surrogateescape")


def with_plain_spaces(text: str) -> str:
    """Return the text with tabs, no-break spaces and the like as spaces, and its lines kept."""
    return re.sub(rf"[^\S\n{IDEOGRAPHIC_SPACE}]", " ", re.sub(r"\r\n?", "\n", text))


def printable(text: str) -> str:
    """Return the text with `?` for anything that a terminal would obey instead of showing."""
    return "".join(char if char.isprintable() or char in _ALSO_SHOWN else "?" for char in text)


def without_controls(text: str) -> str:
    """Return a line with `?` for each control character. Every version of Python gives the same."""
    return text if text.isprintable() else re.sub(_CONTROL, "?", text)


def has_controls(text: str) -> bool:
    return without_controls(text) != text
