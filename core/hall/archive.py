"""The hall's games on disk. Each is a save, whose players are named by their guests' ids."""

import logging
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from core.files.atomic import delete, make_folder, write_atomically
from core.game.game import Game
from core.game.setup import PERSON, Player
from core.hall.register import Register
from core.storage.autosave import finished_folder
from core.storage.save import Save, UnreadableSave, read_save

log = logging.getLogger(__name__)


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
            write_atomically(library / f"hall-{id}.json", own.to_bytes())

    def as_seen_by(self, guest: str, game: Game) -> Game:
        """Return the game with a person in this guest's seat, and names in place of ids."""
        first, second = (
            PERSON
            if player.name == guest
            else Player(self._register.name_of(player.name), remote=True)
            for player in game.setup.players
        )
        return replace(game, setup=replace(game.setup, players=(first, second)))
