"""The French federation's WTHOR base: games in `.wtb`, and their names in `.JOU` and `.TRN`."""

import struct
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import IO, NamedTuple

from core.files.text import read_bytes
from core.records.draft import Draft, Drafts
from core.records.limits import UnreadableFile
from core.records.reasons import BadFile, Note
from core.records.record import Details, Result
from core.records.steps import DraftMove
from core.rules.actions import Action
from core.rules.grid import Point

_HEADER, _GAME = struct.Struct("<4BIHH4B"), struct.Struct("<3H2B60s")
PLAYERS, EVENTS = ".jou", ".trn"
_NAME_WIDTHS = {PLAYERS: 20, EVENTS: 26}
#: A move is a byte: ten times its row, plus its column, both from 1.
_MOVES = [DraftMove(Action.place(Point(byte % 10 - 1, byte // 10 - 1))) for byte in range(256)]


class Names(NamedTuple):
    """The players and tournaments that games refer to by number."""

    players: Sequence[str] = ()
    events: Sequence[str] = ()


def is_wthor(head: bytes) -> bool:
    """Return whether a file begins as WTHOR does: with a date, since it has no signature."""
    if len(head) < _HEADER.size:
        return False
    century, year, month, day, *_, size, _, _, _ = _HEADER.unpack_from(head)
    return century in (19, 20, 21) and year < 100 and month <= 12 and day <= 31 and size <= 10


def holds_names(head: bytes) -> bool:
    """Return whether a file begins as WTHOR's lists of names do, which count no games."""
    if not is_wthor(head):
        return False
    _, _, _, _, games, *_ = _HEADER.unpack_from(head)
    return not games


def drafts(stream: IO[bytes], known: Names) -> Drafts:
    *_, games, names, year, size, kind, _, _ = _HEADER.unpack(stream.read(_HEADER.size))
    if names and not games:
        raise UnreadableFile(BadFile.WTHOR_NAMES())
    if size not in (0, 8) or kind:
        raise UnreadableFile(BadFile.WTHOR_NOT_GAMES())
    found = 0
    content = stream.read(_GAME.size)
    while len(content) == _GAME.size:
        found += 1
        event, black, white, discs, _, moves = _GAME.unpack(content)
        players = _name_at(known.players, black), _name_at(known.players, white)
        yield partial(_parse, moves, discs, year, (*players, _name_at(known.events, event)))
        content = stream.read(_GAME.size)
    if content or found < games:
        raise UnreadableFile(BadFile.WTHOR_CUT_SHORT(found=found, total=games))


def _parse(moves: bytes, discs: int, year: int, names: tuple[str | None, ...]) -> Draft:
    black, white, event = (name or "" for name in names)
    return Draft(
        [_MOVES[byte] for byte in moves.rstrip(b"\0")],
        details=Details(black, white, event, str(year)),
        stated=Result.by(2 * discs - 64) if discs <= 64 else None,
        notes=[Note.WTHOR_NAMES_MISSING()] if None in names else [],
    )


def _name_at(names: Sequence[str], index: int) -> str | None:
    return names[index] if index < len(names) else None


def names_beside(path: Path | None) -> Names:
    """Read the names in the folder of a file of games. A paste has none."""
    files = sorted(files_beside(path), key=preference) if path else []
    return first_names([(file, partial(read_bytes, file)) for file in files])


def files_beside(path: Path) -> list[Path]:
    """Return what is in a file's folder and is not hidden, if that can be listed."""
    try:
        return [each for each in path.parent.iterdir() if not each.name.startswith(".")]
    except OSError:
        return []


def preference(path: Path) -> tuple[bool, Path]:
    """Return a sort key for the files of one folder, by which the federation's own come first."""
    return path.stem.lower() != "wthor", path


def first_names(files: Sequence[tuple[Path, Callable[[], bytes]]]) -> Names:
    """Return the names in the first sound file of each kind. Each path comes with its reader."""

    def names_in(suffix: str) -> list[str]:
        for path, read in files:
            if path.suffix.lower() == suffix:
                with suppress(OSError, UnreadableFile):
                    content = read()
                    if holds_names(content):
                        return _read_names(content, _NAME_WIDTHS[suffix])
        return []

    return Names(names_in(PLAYERS), names_in(EVENTS))


def _read_names(content: bytes, width: int) -> list[str]:
    return [
        content[offset : offset + width].partition(b"\0")[0].decode("latin-1")
        for offset in range(_HEADER.size, len(content), width)
    ]
