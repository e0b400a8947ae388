"""Keeping the game in play on disk, so that only one terminal at a time can change it.

An unfinished game lives in `unfinished/GAME.OWNER/`. A terminal takes it by renaming that folder
to its own token. Every later write by the old owner names a folder that is gone, and so fails,
even one that was frozen half way. Nobody ever waits for a lock.
"""

import os
from contextlib import suppress
from pathlib import Path

from core.errors import StonehallError
from core.files.atomic import delete, delete_folder, make_folder, move, write_atomically
from core.files.folders import Folders
from core.files.presence import Presence
from core.files.reasons import os_reason
from core.storage.reasons import StorageProblem
from core.storage.save import Save, SaveFailed

CURRENT, PREVIOUS = "game.json", "previous.json"


class TakenOver(StonehallError):
    """Another terminal has resumed this game."""

    def __init__(self) -> None:
        super().__init__(StorageProblem.TAKEN_OVER())


def unfinished_folder(folders: Folders) -> Path:
    return folders.data / "unfinished"


def finished_folder(folders: Folders) -> Path:
    return folders.data / "finished"


def game_id(folder: Path) -> str:
    """Return the `GAME` of a folder that is named `GAME.OWNER`."""
    return folder.name.partition(".")[0]


def presence_file(folders: Folders, folder: Path) -> Path:
    return folders.data / "open" / f"{folder.name}.lock"


class Autosave:
    """One terminal's hold on one game: a new one, or the one in the folder `taking`."""

    def __init__(self, folders: Folders, taking: Path | None = None) -> None:
        self._folders = folders
        self._id = game_id(taking) if taking else os.urandom(5).hex()
        self._own_folder = unfinished_folder(folders) / f"{self._id}.{os.urandom(3).hex()}"
        self._presence = Presence(presence_file(folders, self._own_folder))
        #: Where the game is on disk: not yet our own folder, while a takeover cannot be written.
        self.folder = taking
        #: Where this hold has put the game among the finished ones.
        self._finished_file: Path | None = None

    def claim(self) -> None:
        """Make sure that the game is ours. Raises `TakenOver`, or `OSError`."""
        if self.folder is None:
            return
        try:
            self.folder.stat()
        except FileNotFoundError:
            if self.folder.parent.exists():
                raise TakenOver from None
            self.folder = None  # All saves were deleted. The next write begins afresh.
            return
        self._presence.acquire()
        if self.folder != self._own_folder:
            move(self.folder, self._own_folder)
            self.folder = self._own_folder

    def record(self, save: Save) -> None:
        """Put the game on disk, where it now belongs. Raises `TakenOver` or `SaveFailed`."""
        try:
            self.claim()
            if save.game.own_choices:
                self._write(save)
            else:
                self._remove_folder()
            if save.game.own_choices and save.game.outcome:
                finished_file = finished_folder(self._folders) / f"{self._id}.json"
                self.move_to(finished_file)
                self._finished_file = finished_file
            elif self._finished_file:  # The coach has let its last move be taken back.
                delete(self._finished_file)
                self._finished_file = None
        except OSError as error:
            with suppress(OSError):
                self.claim()  # The error may be a takeover that came during the write.
            cause, folder = os_reason(error), self._folders.data
            reason = StorageProblem.AUTOSAVE_FAILED(cause=cause, folder=folder)
            raise SaveFailed(reason) from None

    def move_to(self, target: Path) -> None:
        """Move the game out of the unfinished ones. Raises `OSError`."""
        make_folder(target.parent)
        self._remove_folder(keeping_game_at=target)

    def discard(self) -> None:
        """Drop a game that is safe elsewhere. If that fails, it is only offered once too often."""
        with suppress(OSError, TakenOver):
            self.claim()
            self._remove_folder()

    def release(self) -> None:
        """Stop showing the game as open in this terminal."""
        self._presence.release()

    def _write(self, save: Save) -> None:
        if self.folder is None:
            self._presence.acquire()
            make_folder(self._own_folder)
            self.folder = self._own_folder
        # An older version that another program has open must not keep the game from the disk.
        with suppress(FileNotFoundError, PermissionError):
            write_atomically(self._own_folder / PREVIOUS, (self._own_folder / CURRENT).read_bytes())
        write_atomically(self._own_folder / CURRENT, save.to_bytes())

    def _remove_folder(self, keeping_game_at: Path | None = None) -> None:
        if self.folder is not None:
            # The older version goes first: left alone, it would be offered back.
            delete(self._own_folder / PREVIOUS)
            if keeping_game_at:
                move(self._own_folder / CURRENT, keeping_game_at)
            delete_folder(self._own_folder)
            self.folder = None
