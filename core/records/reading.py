"""The games of a file, one at a time, whatever its format."""

import io
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import chain
from operator import itemgetter
from pathlib import Path
from typing import IO

from core.errors import Reason, StonehallError
from core.files.reasons import FileProblem, os_reason
from core.records import (
    c5,
    ggf,
    json_lines,
    pgn,
    playok,
    psq,
    renlib,
    rif,
    sgf,
    transcript,
    wthor,
    yixin,
)
from core.records.decoding import PIECE, Encoding, codec_named, find_encoding, pieces_of
from core.records.draft import Draft, Drafts
from core.records.infer_rules import Hints, find_mismatch, infer_rules
from core.records.infer_tree import infer_tree
from core.records.limits import LARGEST_FILE, UnreadableFile, check_refusals
from core.records.reasons import BadFile, Note
from core.records.record import Details, Record
from core.records.split_pgn import ANNOTATED_MOVES
from core.records.tree_record import TreeRecord

_UNREADABLE = "\N{REPLACEMENT CHARACTER}"
#: The signature that comes first in a file tells its format, since a later one may be in a name.
_SIGNATURES: dict[str, Callable[[Iterable[str]], Drafts]] = {
    r'^\s?\{\s*"': json_lines.drafts,
    rif.START.pattern: rif.drafts,
    r'^[ \t]*\[ ?\w+[ \t]*["“]': pgn.drafts,
    playok.WITHOUT_TAGS.pattern: pgn.drafts,
    ANNOTATED_MOVES.pattern: pgn.drafts,
    c5.START.pattern: c5.drafts,
    yixin.START.pattern: yixin.drafts,
    r"\(;\s*(?:GM\[[a-z]|(?:[A-Z]{2}\[[^\]]{0,99}\]\s*){0,20}BO\[[0-9]{1,2}\s)": ggf.drafts,
    r"\(\s{0,99};[\s;]{0,99}(?:[A-Z]+\s?\[|\))": sgf.drafts,
    rf"^[ \t]*{psq.HEADER.pattern}": psq.drafts,
    r"^[ \t]*[0-9]{1,2},[0-9]{1,2}(?:,-?[0-9]+)?[ \t]*$": psq.rec_drafts,
}


@dataclass(frozen=True)
class ParseResult:
    """What has become of one game of a file."""

    #: From 1.
    number: int
    record: Record | None
    #: Why there is no record.
    error: StonehallError | None = None
    #: Why the record's result is not the stated one.
    mismatch: Reason | None = None
    #: What was assumed, which is mostly the same for all games of a file.
    notes: tuple[Reason, ...] = ()
    #: All of the game, if trees were asked for and it is more than its main line, the `record`.
    tree: TreeRecord | None = None
    #: The number of a line that looks like a position, and was taken for a remark on this game.
    skipped_position: int = 0


@dataclass(frozen=True)
class UnparsedGame:
    """One game of a file, not yet parsed. It can be pickled, for another process to read."""

    number: int
    parse: Callable[[], Draft]
    #: That of its file. None for a binary format.
    encoding: Encoding | None

    def read(self, hints: Hints, *, with_trees: bool, explains_stop: bool = True) -> ParseResult:
        """Parse the game and check its moves. Raises `UnreadableFile`."""
        try:
            draft = self.parse()
            tree, record = _read(draft, hints, with_trees)
        except UnreadableFile:
            raise
        except StonehallError as error:
            return ParseResult(self.number, None, error=error)
        note = _note_on_encoding(draft.encoding or self.encoding, record.details, tree)
        if note:
            draft.notes.append(Note.WITH_FLAG(note=note, flag="--encoding"))
        return ParseResult(
            self.number,
            record,
            mismatch=find_mismatch(record, draft, explains_stop=explains_stop),
            notes=tuple(draft.notes),
            tree=tree,
            skipped_position=draft.skipped_position,
        )


@dataclass(frozen=True)
class RecordSource:
    """An open file of games, or a paste."""

    stream: IO[bytes]
    size: int
    #: None for a paste or a pipe.
    path: Path | None = None
    #: Finds the names for a WTHOR file. Without it, they are looked for beside `path`.
    find_names: Callable[[], wthor.Names] | None = None

    @classmethod
    def of(cls, content: bytes) -> "RecordSource":
        return cls(io.BytesIO(content), len(content))

    @classmethod
    def off_disk(cls, stream: IO[bytes], size: int, name: Path | None) -> "RecordSource":
        """Return a file whose name only tells its format. Nothing is looked for beside it."""
        return cls(stream, size, name, lambda: wthor.Names([], []))

    @classmethod
    def of_text(cls, text: str) -> "RecordSource":
        """Return a paste. Its byte-order mark overrules any encoding that it names."""
        return cls.of(text.encode("utf-8-sig", errors="replace"))


@contextmanager
def opened(path: Path) -> Iterator[RecordSource]:
    """Open a file of games. Raises `UnreadableFile`."""
    try:
        if path.exists() and not path.is_file():
            raise OSError(FileProblem.NOT_REGULAR())
        stream = path.open("rb")
    except OSError as error:
        raise UnreadableFile(os_reason(error)) from None
    except ValueError:
        raise UnreadableFile(FileProblem.NULL_IN_NAME()) from None
    with stream:
        yield RecordSource(stream, path.stat().st_size, path)


def read_records(
    source: RecordSource, hints: Hints, *, with_trees: bool = False
) -> Iterator[ParseResult]:
    """Yield at least one game, or raise `UnreadableFile`, as it may also do part of the way."""
    last_good = 0
    for game in unparsed_games(source, hints):
        parsed = game.read(hints, with_trees=with_trees)
        yield parsed
        if parsed.record:
            last_good = game.number
        check_refusals(game.number - last_good)


def unparsed_games(
    source: RecordSource, hints: Hints, *, refuses_prose: bool = False
) -> Iterator[UnparsedGame]:
    """Split a file into at least one game. Raises `UnreadableFile`, maybe part of the way.

    With `refuses_prose`, a text that only mentions a few moves is not taken for a game.
    """
    if source.size > LARGEST_FILE:
        raise UnreadableFile(FileProblem.TOO_LARGE(megabytes=LARGEST_FILE // 2**20))
    drafts, encoding = _binary_drafts(source, hints), None
    if drafts is None:
        encoding = find_encoding(source.stream, hints.encoding)
        drafts = _text_drafts(pieces_of(source.stream, encoding.name), refuses_prose)
    number = 0
    for number, parse in enumerate(drafts, 1):
        yield UnparsedGame(number, parse, encoding)
    if not number:
        raise UnreadableFile(BadFile.NO_GAME())


def _read(draft: Draft, hints: Hints, with_tree: bool) -> tuple[TreeRecord | None, Record]:
    if with_tree and draft.read_steps:
        return infer_tree(draft, draft.read_steps(draft), hints)
    if draft.has_variations:
        draft.notes.append(Note.VARIATIONS_IGNORED())
    if draft.has_remarks:
        draft.notes.append(Note.REMARKS_IGNORED())
    return None, infer_rules(draft, hints)


def _note_on_encoding(
    encoding: Encoding | None, details: Details, tree: TreeRecord | None
) -> Reason | None:
    """Return a note if the text depends on a guess at its encoding, or has bytes that it lacks."""
    if not encoding:
        return None
    name, names = encoding.name.upper(), details.black + details.white + details.event
    text = "".join(tree.texts()) if tree else ""
    is_in_doubt = not (encoding.is_given or name.startswith("UTF"))
    if _UNREADABLE in text:
        return Note.TEXT_UNREADABLE(encoding=name)
    if is_in_doubt and not text.isascii() and encoding.declared.startswith("utf"):
        return Note.WRONG_DECLARATION(encoding=name)
    if is_in_doubt and not text.isascii() and codec_named(encoding.declared) != encoding.name:
        return Note.TEXT_ASSUMED(encoding=name)
    if _UNREADABLE in names or (is_in_doubt and not names.isascii()):
        return Note.ENCODING_ASSUMED(encoding=name)
    return None


def _binary_drafts(source: RecordSource, hints: Hints) -> Drafts | None:
    """Return the drafts of a file that is in one of the binary formats."""
    head = source.stream.read(PIECE)
    source.stream.seek(0)
    suffix = source.path.suffix.lower() if source.path else ""
    if renlib.is_library(head, suffix):
        return renlib.library_drafts(source.stream, hints.encoding)
    if renlib.is_position(head, suffix):
        return renlib.position_drafts(source.stream)
    if wthor.is_wthor(head):
        names = source.find_names() if source.find_names else wthor.names_beside(source.path)
        return wthor.drafts(source.stream, names)
    return None


def _text_drafts(pieces: Iterator[str], refuses_prose: bool) -> Drafts:
    """Tell a text's format from its beginning, and return that format's drafts."""
    head = next(pieces, "") + next(pieces, "")
    found = []
    for signature, drafts in _SIGNATURES.items():
        if match := re.search(signature, head, re.I | re.M):
            found.append((match.start(), drafts))
    if found:
        _, drafts = min(found, key=itemgetter(0))
        return drafts(chain([head], pieces))
    if "\0" in head or not next(transcript.drafts([head]), None):
        return iter(())
    if refuses_prose and transcript.is_prose(head):
        raise UnreadableFile(BadFile.PROSE())
    return transcript.drafts(chain([head], pieces))
