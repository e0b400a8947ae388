"""The file that a match's games are saved in."""

import os
from contextlib import suppress
from datetime import date
from pathlib import Path

from core.errors import StonehallError
from core.files.atomic import append, delete
from core.files.reasons import os_reason
from core.game.game import Game
from core.players.match_game import MatchGame, first_strategys_seat
from core.records.record import Details, Record
from core.records.writing import FORMATS, Format, Part
from core.rules.position import Colour
from core.rules.rules import Rules
from core.storage.reasons import LibraryProblem


class MatchFile:
    """A new file, to which each game is added and flushed. Its methods raise `StonehallError`."""

    def __init__(self, path: Path, rules: Rules) -> None:
        self._path, self._format = path, _format_for(path, rules)
        self._bytes_written = 0
        try:
            path.touch(exist_ok=False)
        except FileExistsError:
            raise StonehallError(LibraryProblem.FILE_EXISTS(path=path)) from None
        except OSError as error:
            raise self._not_written(error) from None

    def add(self, game: MatchGame) -> None:
        content = self._format.write(_record_of(game)).encode()
        try:
            append(self._path, content)
        except OSError as error:
            with suppress(OSError):  # A full disk may have taken a part of the game.
                os.truncate(self._path, self._bytes_written)
            raise self._not_written(error) from None
        self._bytes_written += len(content)

    def close(self) -> None:
        """Delete the file if it is empty, so that the command can be given again."""
        with suppress(OSError):
            if not self._path.stat().st_size:
                delete(self._path)

    def _not_written(self, error: OSError) -> StonehallError:
        return StonehallError(LibraryProblem.NOT_WRITTEN(path=self._path, cause=os_reason(error)))


def _format_for(path: Path, rules: Rules) -> Format:
    """Return the format that the file's ending names, of those that say how a game ended."""
    by_suffix = {
        file_format.suffix: file_format
        for file_format in FORMATS.values()
        if rules.name in file_format.games and Part.ENDING not in file_format.lacks
    }
    if path.suffix.lower() not in by_suffix:
        raise StonehallError(LibraryProblem.MATCH_SUFFIX(path=path, choices=", ".join(by_suffix)))
    return by_suffix[path.suffix.lower()]


def _record_of(played: MatchGame) -> Record:
    """Return a game with its players' names, and with its number in the match as its event."""
    game, first = Game.replay(played.setup, played.history), first_strategys_seat(played.number)
    a, b = (game.setup.players[seat].name for seat in (first, first.other))
    if a == b:
        a, b = f"{a} (A)", f"{b} (B)"
    black, white = (a, b) if game.seat_of(Colour.BLACK) is first else (b, a)
    event = f"{a} - {b} #{played.number + 1}"
    return Record(game, Details(black, white, event, date.today().isoformat()))
