"""The French federation's WTHOR base: games in `.wtb`, and their names in `.JOU` and `.TRN`."""

import struct
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import IO, NamedTuple

from core.files.text import read_bytes
from core.records.draft import Draft, DraftMove, Drafts
from core.records.limits import UnreadableFile
from core.records.reasons import (
    BadFile,
)
from core.records.record import Details, Result
from core.rules.actions import Action
from core.rules.grid import Point

_HEADER, _GAME = struct.Struct("<4BIHH4B"), struct.Struct("<3H2B60s")
_MOVES = [DraftMove(Action.place(Point(n % 10 - 1, n // 10 - 1))) for n in range(256)]


class _Names(NamedTuple):
    players: Sequence[str]
    events: Sequence[str]


def is_wthor(head: bytes) -> bool:
    """It has no signature, but begins with the day on which it was made."""
    if len(head) < _HEADER.size:
        return False
    century, year, month, day, *_, size, _, _, _ = _HEADER.unpack_from(head)
    return century in (19, 20, 21) and year < 100 and month <= 12 and day <= 31 and size <= 10


def drafts(stream: IO[bytes], folder: Path | None) -> Drafts:
    *_, games, names, year, size, kind, _, _ = _HEADER.unpack(stream.read(_HEADER.size))
    if names and not games:
        raise UnreadableFile(BadFile.WTHOR_NAMES())
    if size not in (0, 8) or kind:
        raise UnreadableFile(BadFile.WTHOR_NOT_GAMES())
    known, found = _Names(_names(folder, ".jou", 20), _names(folder, ".trn", 26)), 0
    while len(content := stream.read(_GAME.size)) == _GAME.size:
        found += 1
        yield partial(_parse, content, year, known)
    if content or found < games:
        raise UnreadableFile(BadFile.WTHOR_CUT_SHORT(found=found, total=games))


def _parse(content: bytes, year: int, names: _Names) -> Draft:
    event, black, white, discs, _, moves = _GAME.unpack(content)
    picked = ((names.players, black), (names.players, white), (names.events, event))
    first, second, where = ("".join(listed[n : n + 1]) for listed, n in picked)
    return Draft(
        [_MOVES[number] for number in moves.rstrip(b"\0")],
        details=Details(first, second, where, str(year)),
        stated=Result.by(2 * discs - 64) if discs <= 64 else None,
    )


def _names(folder: Path | None, suffix: str, width: int) -> list[str]:
    """Of several files beside the games, the federation's own comes first."""
    with suppress(OSError):
        paths = [it for it in folder.iterdir() if it.suffix.lower() == suffix] if folder else []
        if path := min(paths, key=lambda it: (it.stem.lower() != "wthor", it), default=None):
            content = read_bytes(path)
            return [
                content[at : at + width].partition(b"\0")[0].decode("latin-1")
                for at in range(_HEADER.size, len(content), width)
            ]
    return []
