"""Cutting a PGN file into games, each with its tags and its lines of moves."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain

from core.records import playok
from core.records.decoding import lines_in
from core.records.limits import LONGEST_TREE, check_length

_TAG = re.compile(r'\s*+\[\s*(\w+)\s*"((?>[^"\\\n]|\\.|"(?!\s*\]))*+)"\s*\]')
RESULT = r"[0-9]{1,2}-[0-9]{1,2}|1/2-1/2|½-½|\*"
COMMENT = re.compile(r"\{[^}]*\}?|;.*")
_FIRST_MOVE = re.compile(r"1[.)](?!\.)")
_TOKEN = rf"\s|[()!?]|\{{[^}}]*+\}}|\$[0-9]++|{RESULT}|[0-9]++\.++|[a-t]?[0-9]{{1,2}}\b|pass\b"
_COMMENT_FIRST, _NOTE_LATER = r"\{[^}]*+\}\s*+1\.", r"1\.[^{(]*+(?:\{|\( ?[0-9]++\.)"
#: A text without tags is PGN if it has a comment or a numbered variation, and no stray words.
ANNOTATED_MOVES = re.compile(rf"\A(?=\s*+(?:{_COMMENT_FIRST}|{_NOTE_LATER}))(?>{_TOKEN})*+\Z")
_CURLY_TAG = re.compile(r"(\[\w{1,30} ?)“([^“”]*)”\]")


class PgnText:
    """One game, as far as its lines have come."""

    def __init__(self) -> None:
        #: By their names in lower case. Of two with one name, the first counts.
        self.tags: dict[str, str] = {}
        self.move_lines: list[str] = []
        self._size = 0
        self._is_in_comment = self._follows_empty_line = False

    def is_ended_by(self, line: str) -> bool:
        """Return whether a line begins the next game: a tag after moves, or a second `1.`"""
        tag = self._tag_in(line)
        if tag:
            is_repeated = self._follows_empty_line and tag == next(iter(self.tags), None)
            return bool(self.move_lines) or is_repeated
        if self._is_in_comment or not (self.move_lines and _FIRST_MOVE.match(line)):
            return False
        if self._follows_empty_line:  # A comment may stand apart, before the first move.
            return bool(COMMENT.sub("", "\n".join(self.move_lines)).strip())
        return bool(re.fullmatch(RESULT, self.move_lines[-1].rsplit(None, 1)[-1]))

    def add(self, line: str) -> None:
        self._size += len(line) + 1
        check_length(self._size, LONGEST_TREE)
        self._follows_empty_line = not line
        if self._tag_in(line):
            line = self._take_tags(line)
        if self._is_in_comment or (line and not line.startswith("%")):
            self.move_lines.append(line)
            if "{" in line or "}" in line:
                self._is_in_comment = _ends_in_comment(line, self._is_in_comment)

    def _tag_in(self, line: str) -> str | None:
        """Return the name of the tag at the start of a line. In a comment, it must begin a game."""
        tag = _TAG.match(line)
        if not tag:
            return None
        name = tag[1].lower()
        is_first_tag = name in ("event", next(iter(self.tags), None))
        return name if is_first_tag or not self._is_in_comment else None

    def _take_tags(self, line: str) -> str:
        """Take the tags that a line begins with, and return the rest of it."""
        offset = 0
        while tag := _TAG.match(line, offset):
            self.tags.setdefault(tag[1].lower(), re.sub(r'\\(["\\])', r"\1", tag[2]))
            offset = tag.end()
        return line[offset:].strip()


def split_pgn(pieces: Iterable[str]) -> Iterator[PgnText]:
    """Yield each game. What stands before the first is skipped."""
    pieces = iter(pieces)
    head = next(pieces, "")
    game = PgnText() if ANNOTATED_MOVES.match(head) else None
    for raw in lines_in(chain([head], pieces)):
        line = _CURLY_TAG.sub(r'\1"\2"]', raw) if "“" in raw and not _TAG.fullmatch(raw) else raw
        if not game and (_TAG.match(line) or playok.WITHOUT_TAGS.match(line)):
            game = PgnText()
        if not game:
            continue
        if game.is_ended_by(line):
            yield game
            game = PgnText()
        game.add(line)
    if game:
        yield game


def _ends_in_comment(line: str, begins_in_comment: bool) -> bool:
    """Return whether a `{` is open at the end of a line. One after a `;` opens nothing."""
    comments = COMMENT.findall("{" + line if begins_in_comment else line)
    return bool(comments) and comments[-1].startswith("{") and not comments[-1].endswith("}")
