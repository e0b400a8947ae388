"""The rules that a file's games may have been played by, for the user to choose from."""

import os
from contextlib import suppress
from pathlib import Path

from core.records.infer_rules import Hints
from core.records.reading import RecordSource, read_records
from core.records.record import Record
from core.storage.importing import archives
from core.storage.importing.files import stream_of
from core.storage.importing.request import Source

#: What a game of five in a row may have been played by, where its file does not say.
_OTHER_RULES = (
    Hints("gomoku", {"rule": "freestyle"}),
    Hints("gomoku", {"rule": "standard"}),
    Hints("renju"),
)


def interpretations(source: Source) -> list[tuple[Record | None, Hints]]:
    """Return the first game as it is likeliest read, and then under any other rules that fit it.

    Each comes with the hints that give it. The only record is None if that game is unreadable, or
    if the source is a folder or is packed. Raises `UnreadableFile` if a file holds no games.
    """
    path = source if isinstance(source, Path) else None
    with suppress(OSError):
        if path and path.is_dir():
            return [(None, Hints())]
    with stream_of(source) as stream:
        if archives.is_packed(stream):
            return [(None, Hints())]
        archives.refuse_other_kinds(stream)
        return _of_first_game(RecordSource(stream, stream.seek(0, os.SEEK_END), path))


def _of_first_game(source: RecordSource) -> list[tuple[Record | None, Hints]]:
    likeliest = _first_record(source, Hints())
    found = [(likeliest, Hints())]
    if likeliest and likeliest.game.rules.name in ("gomoku", "renju"):
        seen = [likeliest.game.rules]
        for hints in _OTHER_RULES:
            record = _first_record(source, hints)
            if record and record.game.rules not in seen:
                seen.append(record.game.rules)
                found.append((record, hints))
    return found


def _first_record(source: RecordSource, hints: Hints) -> Record | None:
    source.stream.seek(0)
    return next(read_records(source, hints)).record
