"""Standard input as lines, in whatever encoding and with whatever line ends it comes."""

import codecs
from collections.abc import Iterator
from contextlib import suppress
from typing import BinaryIO

from core.files.text import encoding_of


def lines_of(stream: BinaryIO) -> Iterator[str]:
    """Each line as soon as it is whole, so that another program can hold a conversation."""
    chunk = stream.readline()
    decode = codecs.getincrementaldecoder(encoding_of(chunk))("replace").decode
    rest = decode(chunk).removeprefix("\ufeff")
    while chunk:
        *lines, rest = rest.replace("\r\n", "\n").split("\n")
        yield from (part for line in lines for part in line.split("\r"))
        rest += decode(chunk := stream.readline())
    yield from rest.splitlines()


def input_lines() -> Iterator[str]:
    """For a thread to read. Python cannot close `sys.stdin` at the exit while one waits in that."""
    with suppress(OSError), open(0, "rb", closefd=False) as stream:
        yield from lines_of(stream)
