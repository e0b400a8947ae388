"""Cutting the games out of SGF and GGF, in which each is `(;` and properties such as `B[hh]`."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain

from core.records.limits import check_length, check_nesting

_START = re.compile(r"\(\s{0,99};")
#: A game that was cut short ends where the next one begins.
_NEXT = r"\n(?:[0-9]{1,3} )?\(;(?:FF|GM)\["
_IN_VALUE = rf"[^\]\\\n]++|(?!{_NEXT})\n"
_ESCAPING = re.compile(rf"\[(?:{_IN_VALUE}|\\.?)*+\]?|[()]|(?={_NEXT})\n", re.DOTALL | re.I)
_LITERAL = re.compile(rf"\[(?:{_IN_VALUE}|\\)*+\]?|[()]|(?={_NEXT})\n", re.I)
_LOOK_AHEAD = 128  # Characters. What is nearer the end of a piece may go on in the next.


def games_in(pieces: Iterable[str], *, escapes: bool) -> Iterator[str]:
    """What stands between the games is left out. With `escapes`, `\\]` does not end a value."""
    token = _ESCAPING if escapes else _LITERAL
    text, start, at, depth = "", 0, 0, 0
    for piece in chain(pieces, [None]):
        text, at, start = text[start:] + (piece or ""), at - start, 0
        end = len(text) - _LOOK_AHEAD * (piece is not None)
        while (found := (token if depth else _START).search(text, at)) and found.end() <= end:
            mark, at = found[0][0], found.end()
            start = start if depth else found.start()
            depth = 0 if mark == "\n" else depth + (mark == "(") - (mark == ")")
            check_nesting(depth)
            if not depth:
                yield text[start:at]
        if not depth:
            start = at = found.start() if found else max(at, end)
        check_length(len(text) - start)
    if depth:
        yield text[start:]
