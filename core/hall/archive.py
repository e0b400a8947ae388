"""The hall's games on disk. Each is a save, whose players are named by their guests' ids."""

import logging
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from core.files.atomic import make_folder, write_atomically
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
        for path in sorted(self._folder.glob("*.json")):
            try:
                save = read_save(path)
                if not all(it.remote and it.name.isalnum() for it in save.game.setup.players):
                    raise UnreadableSave(path, "its players are not guests")
            except UnreadableSave as problem:
                log.warning("%s", problem)
            else:
                yield path.stem, save

    def keep(self, id: str, save: Save) -> None:
        """A finished game goes on to both libraries. After a crash, that is simply done again.

        Raises `OSError`.
        """
        make_folder(self._folder)
        write_atomically(path := self._folder / f"{id}.json", save.to_bytes())
        if save.game.outcome:
            for player in save.game.setup.players if save.game.choices else ():
                make_folder(library := finished_folder(self._register.folders_of(player.name)))
                own = replace(save, game=self.as_seen_by(player.name, save.game))
                write_atomically(library / f"hall-{id}.json", own.to_bytes())
            path.unlink()

    def as_seen_by(self, guest: str, game: Game) -> Game:
        """With a person in their own seat, and the others' names."""
        first, second = (
            PERSON if it.name == guest else Player(self._register.name_of(it.name), remote=True)
            for it in game.setup.players
        )
        return replace(game, setup=replace(game.setup, players=(first, second)))
