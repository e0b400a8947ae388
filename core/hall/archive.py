"""The hall's games on disk. Each is a save, whose players are named by their guests' ids."""

import logging
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from core.errors import Reason
from core.files.atomic import delete, make_folder, write_atomically
from core.files.reasons import os_reason
from core.game.game import Game
from core.game.setup import PERSON, Player
from core.hall.reasons import HostProblem
from core.hall.register import Register
from core.storage.autosave import finished_folder
from core.storage.save import Save, UnreadableSave, read_save

log = logging.getLogger(__name__)


def library_file_name(id: str) -> str:
    """Return the name under which a finished game is in its players' libraries."""
    return f"hall-{id}.json"


class GameArchive:
    def __init__(self, folder: Path, register: Register) -> None:
        self._folder, self._register = folder, register

    def games(self) -> Iterator[tuple[str, Save]]:
        """Yield the id and the save of each game. One that cannot be read is logged and kept."""
        for path in sorted(self._folder.glob("*.json")):
            try:
                save = read_save(path)
                if not all(
                    player.remote and player.name.isalnum() for player in save.game.setup.players
                ):
                    raise UnreadableSave(path, "its players are not guests")
            except UnreadableSave as problem:
                log.warning("%s", problem)
            else:
                yield path.stem, save

    def keep(self, id: str, save: Save) -> None:
        """Write a game, or raise `OSError`.

        A finished game moves on to both guests' libraries. After a crash, that is done again.
        """
        make_folder(self._folder)
        path = self._folder / f"{id}.json"
        write_atomically(path, save.to_bytes())
        if save.game.outcome:
            if save.game.own_choices:
                self._copy_to_libraries(id, save)
            delete(path)

    def _copy_to_libraries(self, id: str, save: Save) -> None:
        for player in save.game.setup.players:
            library = finished_folder(self._register.folders_of(player.name))
            make_folder(library)
            own = replace(save, game=self.as_seen_by(player.name, save.game))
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


class ArchiveWriter:
    """The `GameWriter` of one game of the archive."""

    def __init__(self, archive: GameArchive, id: str) -> None:
        self._archive, self._id = archive, id
        #: Why the game is not on disk, while it is not.
        self.unsaved: Reason | None = None

    def record(self, save: Save) -> bool:
        self.update(save)
        return True  # Nobody takes a game over from the hall.

    def update(self, save: Save) -> None:
        try:
            self._archive.keep(self._id, save)
            self.unsaved = None
        except OSError as error:
            self.unsaved = HostProblem.CANNOT_SAVE(cause=os_reason(error))
