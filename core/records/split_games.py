"""Cutting the games out of SGF and GGF, in which each is `(;` and properties such as `B[hh]`."""

import io
import re
from collections.abc import Iterable, Iterator
from itertools import chain

from core.records.limits import LONGEST_GAME, LONGEST_TREE, check_length, check_nesting

#: A move outside all brackets begins a damaged game, so that it is not lost in silence.
_START = re.compile(r"\(\s{0,99};|;\s{0,9}[BW]\[[a-z]{2}\]")
#: A game that was cut short ends where the next one begins.
_NEXT = r"\n(?:[0-9]{1,3} )?\(;(?:FF|GM)\["
_IN_VALUE = rf"[^\]\\\n]++|(?!{_NEXT})\n"
#: It takes a run of values at once, which is quicker.
_ESCAPING = re.compile(
    rf"(?>\[(?>{_IN_VALUE}|\\.?)*+\]?[;A-Z]{{0,3}}+){{1,20}}+|[()]|(?={_NEXT})\n", re.DOTALL | re.I
)
_LITERAL = re.compile(rf"\[(?>{_IN_VALUE}|\\)*+\]?|[()]|(?={_NEXT})\n", re.I)
_LOOK_AHEAD = 128  # Characters. What is nearer the end of a piece may go on in the next.


def split_games(pieces: Iterable[str], *, escapes: bool) -> Iterator[str]:
    """Yield each game's text, without what stands between the games.

    With `escapes`, `\\]` does not end a value.
    """
    token = _ESCAPING if escapes else _LITERAL
    longest = LONGEST_TREE if escapes else LONGEST_GAME
    text = ""
    #: What has been scanned of the current game, and is no longer in `text`.
    scanned = io.StringIO()
    # Where the current game begins in `text`, and how far `text` has been scanned.
    start = offset = 0
    depth = 0
    for piece in chain(pieces, [None]):
        scanned.write(text[start:offset])
        text = text[offset:] + (piece or "")
        start = offset = 0
        end = len(text) if piece is None else len(text) - _LOOK_AHEAD
        while True:
            pattern = token if depth else _START
            found = pattern.search(text, offset)
            if not found or found.end() > end:
                break
            if not depth:
                start = found.start()
            offset = found.end()
            if depth and text[found.start()] == "[":
                continue
            depth = _depth_after(found[0], depth)
            check_nesting(depth)
            if not depth:
                yield scanned.getvalue() + text[start:offset]
                scanned = io.StringIO()
        if not depth:
            start = offset = found.start() if found else max(offset, end)
        elif not found:
            offset = max(offset, end)
        check_length(len(text) - offset)
        check_length(scanned.tell() + len(text) - start, longest)
    if depth:
        yield scanned.getvalue() + text[start:]


def _depth_after(token: str, depth: int) -> int:
    match token[0]:
        case "(" | ";":
            return depth + 1
        case ")":
            return depth - 1
        case "\n":  # The next game begins, although this one was not closed.
            return 0
    return depth
