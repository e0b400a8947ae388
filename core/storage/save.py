"""One game in one file. docs/save-format.md describes the format."""

import json
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from pathlib import Path

from core.errors import Reason, StonehallError, quoted, reason_of
from core.files import text
from core.files.in_use import read_when_free
from core.files.reasons import os_reason
from core.game import document
from core.game.game import Game
from core.game.setup import Player
from core.players.catalogue import find_player
from core.rules.actions import UnreadableText
from core.storage.reasons import BadSave, StorageProblem
from core.storage.settings import engines

FORMAT = 2
#: What format 1 lacks, since it had no clocks and no lots.
_ADDED_IN_2 = {"clock": "none", "lot": [], "turn_seconds": 0, "turn_seconds_at_last_key": 0}


class SaveFailed(StonehallError):
    """A write that the system refused."""


class UnreadableSave(StonehallError):
    """A file that holds no game that we can play. It is never changed."""

    def __init__(self, path: Path, cause: Reason | str, newer: bool = False) -> None:
        if str(cause).endswith("."):
            super().__init__(StorageProblem.UNREADABLE_SINCE(path=path, sentence=cause))
        else:
            super().__init__(StorageProblem.UNREADABLE(path=path, cause=cause))
        self.path = path
        #: Whether a later version of Stonehall wrote it.
        self.newer = newer


@dataclass(frozen=True)
class Save:
    """A game, with what is needed to resume it."""

    game: Game
    markers: bool = True
    played_at: datetime = field(default_factory=lambda: datetime.now(UTC))
    #: The time that the turn in progress has taken, and had taken when a key was last pressed.
    turn_seconds: float = 0.0
    turn_seconds_at_last_key: float = 0.0
    #: Of an imported game: what its file said, as `core.records.json_lines` writes that.
    imported: document.Document | None = None
    #: Of a game that a hall keeps: its conditions, as `core.hall.games.conditions` writes them.
    hall: document.Document | None = None

    def resumed(self, taken_over: bool) -> "Save":
        """Return the save as play goes on from it.

        Time that may have run behind a dead link is given back, so that it loses no game.
        """
        flag_fell = self.turn_seconds >= self.game.time_left(self.game.seat_to_move) - 0.01
        if taken_over or flag_fell:
            return replace(self, turn_seconds=self.turn_seconds_at_last_key)
        return self

    def to_bytes(self) -> bytes:
        head: document.Document = {
            "format": FORMAT,
            "played_at": self.played_at.isoformat(timespec="milliseconds"),
            "markers": self.markers,
            "turn_seconds": round(self.turn_seconds, 2),
            "turn_seconds_at_last_key": round(self.turn_seconds_at_last_key, 2),
        }
        if self.imported is not None:
            head["record"] = self.imported
        if self.hall is not None:
            head["hall"] = self.hall
        return json.dumps(head | document.write_game(self.game)).encode() + b"\n"


def read_save(path: Path) -> Save:
    """Read a save. Raises `FileNotFoundError` if there is none, and otherwise `UnreadableSave`."""
    try:
        content = text.decode(read_when_free(lambda: text.read_bytes(path)))
        if not content.strip():
            raise UnreadableText(BadSave.EMPTY())
        data = json.loads(content)
        version = document.field(data, "format", int)
        if version == 1:
            return save_from(data | _ADDED_IN_2)
        if version == FORMAT:
            return save_from(data)
    except (FileNotFoundError, NotADirectoryError):
        raise FileNotFoundError(path) from None
    except OSError as error:
        raise UnreadableSave(path, os_reason(error)) from None
    except StonehallError as error:
        raise UnreadableSave(path, reason_of(error)) from None
    except (ValueError, RecursionError):
        raise UnreadableSave(path, BadSave.NOT_JSON()) from None
    if version > FORMAT:
        reason = BadSave.NEWER_FORMAT(version=quoted(version))
        raise UnreadableSave(path, reason, newer=True)
    raise UnreadableSave(path, BadSave.UNKNOWN_FORMAT(version=quoted(version)))


def save_from(data: document.Document) -> Save:
    """Return the save in the JSON data of the present format. Raises `StonehallError`."""
    game = document.read_game(data)
    first, second = (_checked_player(game, player) for player in game.setup.players)
    game = replace(game, setup=replace(game.setup, players=(first, second)))
    stamp = document.field(data, "played_at", str)
    try:
        played_at = datetime.fromisoformat(stamp).astimezone()
    except (ValueError, OverflowError, OSError):
        raise UnreadableText(BadSave.NOT_A_TIME(text=quoted(stamp))) from None
    return Save(
        game,
        document.field(data, "markers", bool),
        played_at,
        document.seconds_field(data, "turn_seconds"),
        document.seconds_field(data, "turn_seconds_at_last_key"),
        document.field(data, "record", dict) if "record" in data else None,
        document.field(data, "hall", dict) if "hall" in data else None,
    )


def _checked_player(game: Game, player: Player) -> Player:
    """Return the player as the catalogue has it.

    Any other name may be an external engine's. Only the settings can say how that is run.
    """
    try:
        return player if player.remote else find_player(game.rules, player.name)
    except UnreadableText:
        if engines.NAME.fullmatch(player.name):
            return player
        raise
