"""The games that were left unfinished, and those that were cleared from among them."""

import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from core.errors import StonehallError
from core.files.atomic import make_folder, move
from core.files.folders import Folders
from core.files.presence import Presence
from core.files.reasons import os_reason
from core.storage.autosave import (
    CURRENT,
    PREVIOUS,
    Autosave,
    game_id,
    presence_file,
    unfinished_folder,
)
from core.storage.reasons import StorageProblem
from core.storage.save import Save, SaveFailed, UnreadableSave, read_save

CLEARED_KEPT = 20


class GameGone(StonehallError):
    def __init__(self) -> None:
        super().__init__(StorageProblem.GAME_GONE())


@dataclass(frozen=True)
class UnfinishedGame:
    path: Path
    save: Save
    open_elsewhere: bool = False
    #: The id of the hall's table, if it is a game against another guest. It then has no path.
    table: str = ""
    #: Whether that guest sits there waiting.
    is_awaited: bool = False

    @property
    def recovered(self) -> bool:
        """Whether this is the version before one that cannot be read."""
        return self.path.name == PREVIOUS

    @property
    def cleared(self) -> bool:
        return not self.table and self.path.name not in (CURRENT, PREVIOUS)


@dataclass(frozen=True)
class Listing:
    """The latest game comes first. One file that cannot be read hides no other."""

    games: list[UnfinishedGame]
    problems: list[UnreadableSave]


class UnfinishedGames:
    def __init__(self, folders: Folders) -> None:
        self._folders = folders
        self._unfinished = unfinished_folder(folders)
        self._cleared = folders.data / "cleared"

    def listing(self) -> Listing:
        listing = Listing([], [])
        for folder in _inside(self._unfinished, listing):
            if found := self._read_unfinished(folder, listing):
                listing.games.append(found)
        listing.games.sort(key=lambda found: found.save.played_at, reverse=True)
        return listing

    unfinished = listing  # The former name, until its last callers have changed.

    def cleared(self) -> Listing:
        listing = Listing([], [])
        for path in reversed(_inside(self._cleared, listing)):
            try:
                listing.games.append(UnfinishedGame(path, read_save(path)))
            except UnreadableSave as problem:
                listing.problems.append(problem)
            except FileNotFoundError:
                pass
        return listing

    def counts(self) -> tuple[int, int]:
        """Of unfinished and of cleared games. The latter are not read, to keep a start quick."""
        return len(self.listing().games), len(_inside(self._cleared, Listing([], [])))

    def resume(self, unfinished_game: UnfinishedGame) -> tuple[Save, Autosave]:
        """Take a game, from another terminal if need be, and give it as it is by then.

        Where the disk cannot be written, the game is given all the same, and the `Autosave`
        completes the takeover when it can.
        """
        if unfinished_game.cleared or unfinished_game.recovered:
            # It goes on as a game of its own, so a damaged file beside it stays untouched.
            autosave = Autosave(self._folders)
            with suppress(SaveFailed, OSError):
                autosave.record(unfinished_game.save)
                unfinished_game.path.unlink()
            return unfinished_game.save.resumed(taken_over=False), autosave
        autosave = self._take(unfinished_game)
        taken_over = unfinished_game.open_elsewhere or self._is_open(
            autosave.folder or unfinished_game.path.parent
        )
        with suppress(OSError):
            autosave.claim()
        try:
            save = read_save((autosave.folder or unfinished_game.path.parent) / CURRENT)
        except FileNotFoundError:
            autosave.release()
            raise GameGone from None
        return save.resumed(taken_over), autosave

    def clear(self, unfinished_game: UnfinishedGame) -> None:
        earlier = self.cleared().games
        target = self._cleared / f"{time.time_ns()}.json"
        try:
            if unfinished_game.recovered:
                make_folder(self._cleared)
                move(unfinished_game.path, target)
            else:
                autosave = self._take(unfinished_game)
                try:
                    autosave.claim()
                    autosave.hand_in(target)
                finally:
                    autosave.release()
            for old in earlier[CLEARED_KEPT - 1 :]:
                old.path.unlink(missing_ok=True)
        except OSError as error:
            raise SaveFailed(StorageProblem.NOT_CLEARED(cause=os_reason(error))) from None

    def _take(self, unfinished_game: UnfinishedGame) -> Autosave:
        """The folder is looked up anew, since it may have changed hands after it was listed."""
        for folder in _inside(self._unfinished, Listing([], [])):
            if game_id(folder) == game_id(unfinished_game.path.parent):
                return Autosave(self._folders, taking=folder)
        raise GameGone

    def _read_unfinished(self, folder: Path, listing: Listing) -> UnfinishedGame | None:
        for name in (CURRENT, PREVIOUS):
            try:
                save = read_save(folder / name)
            except FileNotFoundError:
                continue
            except UnreadableSave as problem:
                if name == CURRENT:
                    listing.problems.append(problem)
                if problem.newer:
                    return None  # The newer program may still go on with it.
                continue
            if not save.game.outcome:
                return UnfinishedGame(folder / name, save, self._is_open(folder))
            if name == CURRENT:
                self._file_finished(folder, save)
            return None
        return None

    def _file_finished(self, folder: Path, save: Save) -> None:
        """Complete the work of a process that died just after a game's last move."""
        if not self._is_open(folder):
            autosave = Autosave(self._folders, taking=folder)
            with suppress(StonehallError):
                autosave.record(save)
            autosave.release()

    def _is_open(self, folder: Path) -> bool:
        return Presence(presence_file(self._folders, folder)).is_held_elsewhere()


def _inside(folder: Path, listing: Listing) -> list[Path]:
    try:
        return sorted(path for path in folder.iterdir() if not path.name.startswith("."))
    except (FileNotFoundError, NotADirectoryError):
        return []
    except OSError as error:
        listing.problems.append(UnreadableSave(folder, os_reason(error)))
        return []
