"""The hall's games on disk. Each is a save, whose players are named by their guests' ids.

A game that ends is written, then recorded as a result, then copied to its players' libraries, and
only then deleted. After a crash, those steps are done again, and none counts twice.
"""

import logging
from collections.abc import Callable, Collection, Iterator
from dataclasses import replace
from pathlib import Path

from core.errors import Reason, StonehallError
from core.files.atomic import delete, make_folder, write_atomically
from core.files.reasons import os_reason
from core.game.game import Game
from core.game.setup import PERSON, Player
from core.hall.database import ClubFileError
from core.hall.games.conditions import Conditions
from core.hall.members.register import Register
from core.hall.ratings.results import Results
from core.hall.reasons import HostProblem
from core.storage.autosave import finished_folder
from core.storage.library.club_names import FILE_PREFIX, FILE_SUFFIX
from core.storage.save import Save, UnreadableSave, read_save

log = logging.getLogger(__name__)


def library_file_name(id: str) -> str:
    """Return the name under which a finished game is in its players' libraries."""
    return FILE_PREFIX + id + FILE_SUFFIX


class GameArchive:
    def __init__(self, folder: Path, register: Register, results: Results) -> None:
        self._folder, self._register, self.results = folder, register, results

    def games(self) -> Iterator[tuple[str, Save]]:
        """Yield the id and the save of each game. One that cannot be read is logged and kept."""
        for path in sorted(self._folder.glob("*.json")):
            try:
                save = _read_hall_save(path)
            except FileNotFoundError:
                continue  # It has just ended, in the server beside a command of the host's.
            except UnreadableSave as problem:
                log.warning("%s", problem)
            else:  # A backup can have a game in play, and its result too.
                yield path.stem, self.results.save_of(path.stem) or save

    def keep(self, id: str, save: Save, seen_by: Collection[str]) -> None:
        """Write a game that these guests are looking at. Raises `OSError` or `ClubFileError`."""
        make_folder(self._folder)
        path = self._folder / f"{id}.json"
        write_atomically(path, save.to_bytes())
        if save.game.outcome:
            conditions = Conditions.read(save.hall or {})
            # Without a move, it still decides a pairing, or is news to a player who was away.
            if save.game.own_choices or conditions.tournament or conditions.is_slow:
                self.results.record(id, save, seen_by)
            if save.game.own_choices:
                self._copy_to_libraries(id, save)
            delete(path)

    def has(self, id: str) -> bool:
        """Return whether a game has a result or a file, even one that cannot be read."""
        return (self._folder / f"{id}.json").exists() or self.results.save_of(id) is not None

    def discard(self, id: str) -> None:
        """Delete a game in play. If that fails, it is logged, and is back after a restart."""
        try:
            delete(self._folder / f"{id}.json")
        except OSError as error:
            log.warning("%s", error)

    def _copy_to_libraries(self, id: str, save: Save) -> None:
        for player in save.game.setup.players:
            library = finished_folder(self._register.folders_of(player.name))
            make_folder(library)
            own = replace(save, game=self.as_seen_by(player.name, save.game), hall=None)
            write_atomically(library / library_file_name(id), own.to_bytes())

    def as_seen_by(self, guest: str, game: Game) -> Game:
        """Return the game with a person in this guest's seat, and names in place of ids."""
        first, second = (
            PERSON
            if player.name == guest
            else Player(self._register.name_of(player.name), remote=True)
            for player in game.setup.players
        )
        return replace(game, setup=replace(game.setup, players=(first, second)))


def _read_hall_save(path: Path) -> Save:
    save = read_save(path)
    if not all(player.remote and player.name.isalnum() for player in save.game.setup.players):
        raise UnreadableSave(path, "its players are not guests")
    try:
        Conditions.read(save.hall or {})
    except StonehallError as error:
        raise UnreadableSave(path, str(error)) from None
    return save


class ArchiveWriter:
    """The `GameWriter` of one game of the archive. `present` returns who is at its table."""

    def __init__(
        self,
        archive: GameArchive,
        id: str,
        conditions: Conditions,
        present: Callable[[], Collection[str]],
    ) -> None:
        self._archive, self._id, self._conditions, self._present = archive, id, conditions, present
        #: Why the game is not on disk, while it is not.
        self.unsaved: Reason | None = None

    def record(self, save: Save) -> bool:
        self.update(save)
        return True  # Nobody takes a game over from the hall.

    def update(self, save: Save) -> None:
        try:
            self._archive.keep(
                self._id, replace(save, hall=self._conditions.write()), self._present()
            )
            self.unsaved = None
        except OSError as error:
            self._fail(error, os_reason(error))
        except ClubFileError as error:
            self._fail(error, error.cause)

    def _fail(self, error: Exception, cause: Reason) -> None:
        if not self.unsaved:
            log.warning("Game %s cannot be saved, and is tried again: %s", self._id, error)
        self.unsaved = HostProblem.CANNOT_SAVE(cause=cause)
