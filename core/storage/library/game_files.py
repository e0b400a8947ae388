"""The files of finished and deleted games, and keeping their index in step with them."""

import os
from collections.abc import Iterator
from contextlib import suppress

from core.errors import StonehallError, reason_of
from core.files.atomic import delete, make_folder, move
from core.files.folders import Folders
from core.files.reasons import os_reason
from core.records.record import Record
from core.storage.library import index_rows
from core.storage.library.index_database import FILE_NAME, IndexDatabase
from core.storage.library.index_rows import DELETED, FINISHED, GAMES_AT_ONCE, GameFile
from core.storage.library.summary import record_of
from core.storage.reasons import BadSave, LibraryProblem
from core.storage.save import SaveFailed, UnreadableSave, read_save

DELETED_KEPT = 100
#: So many of the newest games are indexed on their own, which fills a screen at once.
FIRST_PAGE = 30


class GameFiles:
    """A file is known by its path within the data folder, such as `finished/0a1b2c.json`."""

    def __init__(self, folders: Folders) -> None:
        self._data_folder = folders.data
        self._folders = folders
        self.index = IndexDatabase(folders.data / FILE_NAME)
        #: The files that are still to be read. The newest is last.
        self.unindexed: list[str] = []
        #: How many files the last scan found.
        self.total = 0
        self.problems: list[UnreadableSave] = []
        #: Whether a `catch_up` has run to its end since the last scan.
        self.is_caught_up = False
        #: The files that have been read, but are not in the index yet.
        self._waiting: dict[str, GameFile] = {}

    def scan(self) -> None:
        """List the files, and trust the index for those that it has. `catch_up` does the rest."""
        self.write_index()
        # The index is read first, so that a file that another terminal adds now is not forgotten.
        known = self.index.read(index_rows.read_paths)
        self.index.has_lost_games, self.is_caught_up, self.problems = False, False, []
        paths = {*self._paths_in(FINISHED), *self._paths_in(DELETED)}
        gone = known - paths
        if gone:
            self.index.write(lambda connection: index_rows.forget_files(connection, gone))
        if self.index.has_lost_games:
            known, self.index.has_lost_games = set(), False
        self.unindexed, self.total = sorted(paths - known, key=self._stamp_of), len(paths)

    def read_new(self, most: int | None = None) -> Iterator[None]:
        """Index the unindexed files, the newest first, or `most` of them. It yields after each."""
        count = 0
        while self.unindexed and count != most:
            self._read(self.unindexed.pop())
            count += 1
            if count in (FIRST_PAGE, most) or not self.unindexed:
                self.write_index()
            if self.index.has_lost_games:
                self.scan()
            yield

    def catch_up(self) -> Iterator[None]:
        """Index the new and then the changed files. It yields after each file that it looks at."""
        yield from self.read_new()
        for path, stamp in self.index.read(index_rows.read_stamps).items():
            if self._stamp_of(path) != stamp:
                self._read(path, is_known=True)
            yield
        self.write_index()
        if self.index.has_lost_games:
            self.scan()
        yield from self.read_new()
        self.is_caught_up = True

    def rebuild_index(self) -> None:
        """Begin a lost index again. If no `catch_up` is still to come, all is read at once."""
        was_caught_up = self.is_caught_up
        self.scan()
        for _file in self.read_new(None if was_caught_up else FIRST_PAGE):
            pass
        self.is_caught_up = was_caught_up

    def write_index(self) -> None:
        """Put the files that have been read into the index."""
        files, self._waiting = self._waiting.values(), {}
        if files:
            room = sum(2 * len(file.game.entries) for file in files)
            self.index.write(lambda connection: index_rows.add_files(connection, files), room)

    def open(self, path: str) -> Record:
        """Read a game from its file. Raises `StonehallError`."""
        try:
            return record_of(read_save(self._data_folder / path))
        except FileNotFoundError:
            raise StonehallError(LibraryProblem.GAME_GONE()) from None

    def delete(self, path: str) -> str:
        """Move a file to the deleted ones, and return its new path. Raises `SaveFailed`."""
        deleted = self._move(path, DELETED)
        known = self.index.read(index_rows.read_paths)  # An unreadable file is never dropped.
        earlier = [other for other in known if other.startswith(DELETED) and other != deleted]
        earlier.sort(key=self._stamp_of, reverse=True)
        dropped = [old for old in earlier[DELETED_KEPT - 1 :] if self._drop(old)]
        if dropped:
            self.index.write(lambda connection: index_rows.forget_files(connection, dropped))
        return deleted

    def restore(self, path: str) -> str:
        """Bring a deleted file back, and return its new path. Raises `SaveFailed`."""
        return self._move(path, FINISHED)

    def _drop(self, path: str) -> bool:
        """Delete a game's file and its review for good. Return whether that was done."""
        from core.storage.library.reviews import Reviews  # It would slow the library's opening.

        with suppress(StonehallError, OSError):
            Reviews(self._folders).forget(self.open(path).game)
            delete(self._data_folder / path)
            return True
        return False

    def _move(self, path: str, folder: str) -> str:
        if path.startswith(folder):
            return path
        self.write_index()
        source, old_stamp = self._data_folder / path, self._stamp_of(path)
        target = self._data_folder / folder / source.name
        try:
            make_folder(target.parent)
            if target.exists():
                target = target.with_stem(f"{target.stem}-{os.urandom(3).hex()}")
            move(source, target)
        except OSError as error:
            if not old_stamp:
                raise SaveFailed(LibraryProblem.GAME_GONE()) from None
            raise SaveFailed(LibraryProblem.NOT_MOVED(cause=os_reason(error))) from None
        with suppress(OSError):
            os.utime(target)  # The deleted are dropped in the order of their deletion.
        moved = folder + target.name
        stamps = (old_stamp, self._stamp_of(moved))
        if not self.index.write(lambda index: index_rows.move_file(index, path, stamps, moved)):
            self._read(moved)
            self.write_index()
        return moved

    def _read(self, path: str, is_known: bool = False) -> None:
        file = self._data_folder / path
        try:
            # The stamp is taken first, so that a change during the read is noticed next time.
            self._waiting[path] = GameFile.of(path, self._stamp_of(path), read_save(file))
        except UnreadableSave as problem:
            self.problems.append(problem)
        except StonehallError as error:
            self.problems.append(UnreadableSave(file, reason_of(error)))
        except FileNotFoundError:
            pass
        if is_known and path not in self._waiting:
            self.index.write(lambda connection: index_rows.forget_files(connection, [path]))
        if len(self._waiting) >= GAMES_AT_ONCE:
            self.write_index()

    def _stamp_of(self, path: str) -> str:
        """Return a file's time of change and its size, as a text that sorts by time."""
        try:
            status = os.stat(f"{self._data_folder}/{path}")  # noqa: PTH116 (a `Path` is slow)
        except OSError:
            return ""
        return f"{status.st_mtime_ns:020}/{status.st_size}"

    def _paths_in(self, folder: str) -> list[str]:
        try:
            names = os.listdir(self._data_folder / folder)  # noqa: PTH208 (a `Path` is slow)
        except FileNotFoundError:
            return []
        except OSError as error:
            self.problems.append(UnreadableSave(self._data_folder / folder, os_reason(error)))
            return []
        names = [name for name in names if name.endswith(".json") and not name.startswith(".")]
        return [folder + name for name in names if name.isascii() or self._is_text(folder + name)]

    def _is_text(self, path: str) -> bool:
        """Return whether a path can be stored. One with stray bytes is named as a problem."""
        try:
            path.encode()
        except UnicodeError:
            self.problems.append(UnreadableSave(self._data_folder / path, BadSave.BAD_NAME()))
            return False
        return True
