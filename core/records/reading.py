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

from core.errors import Reason, StonehallError, Verbatim
from core.files.reasons import FileProblem, os_reason
from core.records import ggf, json_lines, pgn, psq, rif, sgf, transcript, wthor
from core.records.decoding import PIECE, Decoder
from core.records.draft import Drafts
from core.records.infer_rules import Hints, find_mismatch, infer_rules
from core.records.limits import LARGEST_FILE, MOST_REFUSALS, UnreadableFile
from core.records.reasons import BadFile, Note
from core.records.record import Record

#: The signature that comes first in a file tells its format, since a later one may be in a name.
_SIGNATURES: dict[str, Callable[[Iterable[str]], Drafts]] = {
    r'^\s?\{\s*"': json_lines.drafts,
    rif.START.pattern: rif.drafts,
    r'^[ \t]*\[ ?\w+ +"': pgn.drafts,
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


@dataclass(frozen=True)
class RecordSource:
    """An open file of games, or a paste."""

    stream: IO[bytes]
    size: int
    #: Where the files with WTHOR's names are looked for.
    folder: Path | None = None

    @classmethod
    def of(cls, content: bytes) -> "RecordSource":
        return cls(io.BytesIO(content), len(content))


@contextmanager
def opened(path: Path) -> Iterator[RecordSource]:
    """Open a file of games. Raises `UnreadableFile`."""
    try:
        if path.exists() and not path.is_file():
            raise OSError(FileProblem.NOT_REGULAR())
        stream = path.open("rb")
    except OSError as error:
        raise UnreadableFile(os_reason(error)) from None
    except ValueError as error:  # The name has a null character.
        raise UnreadableFile(Verbatim.TEXT(text=str(error))) from None
    with stream:
        yield RecordSource(stream, path.stat().st_size, path.parent)


def read_records(source: RecordSource, hints: Hints) -> Iterator[ParseResult]:
    """Yield at least one game, or raise `UnreadableFile`, as it may also do part of the way."""
    if source.size > LARGEST_FILE:
        raise UnreadableFile(FileProblem.TOO_LARGE(megabytes=LARGEST_FILE // 2**20))
    decoder = Decoder(hints.encoding)
    number = last_good = 0
    for number, parse in enumerate(_drafts(source, decoder), 1):
        try:
            draft = parse()
            record = infer_rules(draft, hints)
        except StonehallError as error:
            yield ParseResult(number, None, error=error)
            if number - last_good >= MOST_REFUSALS:
                raise UnreadableFile(BadFile.TOO_MANY_BAD_GAMES(limit=MOST_REFUSALS)) from None
            continue
        if decoder.guess and not "".join(vars(record.details).values()).isascii():
            note = Note.ENCODING_ASSUMED(encoding=decoder.guess)
            draft.notes.append(Note.WITH_FLAG(note=note, flag="--encoding"))
        last_good = number
        mismatch = find_mismatch(record, draft)
        yield ParseResult(number, record, mismatch=mismatch, notes=tuple(draft.notes))
    if not number:
        raise UnreadableFile(BadFile.NO_GAME())


def _drafts(source: RecordSource, decoder: Decoder) -> Drafts:
    """Tell a file's format from its beginning, and return that format's drafts."""
    is_wthor = wthor.is_wthor(source.stream.read(PIECE))
    source.stream.seek(0)
    if is_wthor:
        return wthor.drafts(source.stream, source.folder)
    pieces = decoder.pieces(source.stream)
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
    return transcript.drafts(chain([head], pieces))
