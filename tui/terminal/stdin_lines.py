"""Standard input as lines, in whatever encoding and with whatever line ends it comes."""

import codecs
from collections.abc import Iterator
from contextlib import suppress
from typing import BinaryIO

from core.files.text import encoding_of


def lines_of(stream: BinaryIO) -> Iterator[str]:
    """Yield each line as soon as it is whole, so that a program can hold a conversation."""
    chunk = stream.readline()
    decode = codecs.getincrementaldecoder(encoding_of(chunk))("replace").decode
    rest = decode(chunk).removeprefix("\ufeff")
    while chunk:
        *lines, rest = rest.replace("\r\n", "\n").split("\n")
        yield from (part for line in lines for part in line.split("\r"))
        chunk = stream.readline()
        rest += decode(chunk)
    yield from rest.splitlines()


def input_lines() -> Iterator[str]:
    """Yield the input's lines to a thread. Waiting in `sys.stdin`, it would block the exit."""
    with suppress(OSError), open(0, "rb", closefd=False) as stream:
        yield from lines_of(stream)
