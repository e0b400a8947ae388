"""The game files, and an index of them that can always be made again."""

import hashlib
import json
import os
from collections.abc import Iterator
from contextlib import suppress
from itertools import starmap
from pathlib import Path
from typing import get_type_hints

from core.errors import StonehallError, reason_of
from core.files.atomic import delete, make_folder, move, write_atomically
from core.files.folders import Folders
from core.files.reasons import os_reason
from core.records.json_lines import as_data, write_details
from core.records.record import Record
from core.rules.games import GAMES
from core.storage.autosave import finished_folder
from core.storage.library.reviews import Reviews
from core.storage.library.summary import GameSummary, record_of
from core.storage.reasons import LibraryProblem
from core.storage.save import Save, SaveFailed, UnreadableSave, read_save

DELETED_KEPT = 100
_INDEX_FORMAT = 1
_FIELD_TYPES = list(get_type_hints(GameSummary).values())
#: A release that had no coached games has left the last field out.
_ROW_TYPES = (_FIELD_TYPES, _FIELD_TYPES[:-1])


class Library:
    """A user's finished, imported and deleted games. It is empty until `scan` is called.

    A game's file is known by its path within the data folder, such as `finished/0a1b2c.json`.
    """

    def __init__(self, folders: Folders) -> None:
        self._data_folder = folders.data
        self._finished_folder = finished_folder(folders)
        self._deleted_folder = folders.data / "deleted"
        self._index_file = folders.data / "library-index.json"
        self._index_is_current = True
        self._by_path: dict[str, GameSummary] = {}
        self._reviews = Reviews(folders)
        #: The files that the index does not know. The newest is last.
        self.unread: list[str] = []
        self.problems: list[UnreadableSave] = []
        #: It goes up whenever the summaries change.
        self.revision = 0

    def scan(self) -> None:
        """List the files, and trust the index for those that it has. `catch_up` does the rest."""
        known = self._by_path or self._read_index()
        self.problems = []
        paths = {*self._paths_in(self._finished_folder), *self._paths_in(self._deleted_folder)}
        self._by_path = {path: summary for path, summary in known.items() if path in paths}
        if len(self._by_path) != len(known):
            self._index_is_current = False
        self.unread = sorted(paths - self._by_path.keys(), key=self._stamp_of)
        self.revision += 1

    def catch_up(self) -> Iterator[None]:
        """Read the new and the changed files. It yields after each, so that a screen can go on."""
        trusted = list(self._by_path.values())
        while self.unread:
            self._read(self.unread.pop())
            yield
        for summary in trusted:
            if summary.path in self._by_path and self._stamp_of(summary.path) != summary.stamp:
                self._forget(summary)
                self._read(summary.path)
            yield
        self.write_index()

    @property
    def summaries(self) -> list[GameSummary]:
        """All games, deleted ones included, the latest first."""
        return sorted(self._by_path.values(), key=lambda summary: -summary.time)

    def open(self, summary: GameSummary) -> Record:
        """Read a game from its file. Raises `StonehallError`."""
        try:
            return record_of(read_save(self._data_folder / summary.path))
        except FileNotFoundError:
            raise StonehallError(LibraryProblem.GAME_GONE()) from None

    def add(self, record: Record) -> tuple[GameSummary, bool]:
        """Store an imported game. Return its summary, and whether it is new. Raises `SaveFailed`.

        The file is named by the game's content, which is how a duplicate is found.
        """
        digest = hashlib.sha256(json.dumps(as_data(record)).encode()).hexdigest()
        file = self._finished_folder / f"imported-{digest[:20]}.json"
        known = self._by_path.get(_path_of(file))
        if known:
            return known, False
        save = Save(record.game, imported=write_details(record.details, record.stated))
        try:
            make_folder(self._finished_folder)
            if file.exists():
                with suppress(UnreadableSave):
                    return self._remember(self._summarise(file, read_save(file))), False
                file = _with_random_tag(file)
            write_atomically(file, save.to_bytes())
            return self._remember(self._summarise(file, save)), True
        except OSError as error:
            raise SaveFailed(LibraryProblem.NOT_ADDED(cause=os_reason(error))) from None

    def delete(self, summary: GameSummary) -> GameSummary:
        """Move a game to the deleted ones, and return its new summary. Raises `SaveFailed`."""
        deleted = self._move(summary, self._deleted_folder)
        earlier = [
            other for other in self._by_path.values() if other.is_deleted and other is not deleted
        ]
        earlier.sort(key=lambda other: other.stamp, reverse=True)
        for old in earlier[DELETED_KEPT - 1 :]:
            with suppress(StonehallError):
                self._reviews.forget(self.open(old).game)
            with suppress(OSError):
                delete(self._data_folder / old.path)
                self._forget(old)
        return deleted

    def restore(self, summary: GameSummary) -> GameSummary:
        """Bring a deleted game back, and return its new summary. Raises `SaveFailed`."""
        return self._move(summary, self._finished_folder)

    def write_index(self) -> None:
        """Write the index if it has changed. A failure only makes the next opening slower."""
        if not self._index_is_current:
            index = {"format": _INDEX_FORMAT, "cards": list(self._by_path.values())}
            with suppress(OSError):
                write_atomically(self._index_file, json.dumps(index).encode())
            self._index_is_current = True

    def _move(self, summary: GameSummary, folder: Path) -> GameSummary:
        source = self._data_folder / summary.path
        target = folder / source.name
        try:
            make_folder(folder)
            if target.exists():
                target = _with_random_tag(target)
            move(source, target)
        except OSError as error:
            raise SaveFailed(LibraryProblem.NOT_MOVED(cause=os_reason(error))) from None
        with suppress(OSError):
            os.utime(target)  # The deleted are dropped in the order of their deletion.
        self._forget(summary)
        path = _path_of(target)
        return self._remember(summary._replace(path=path, stamp=self._stamp_of(path)))

    def _read(self, path: str) -> None:
        file = self._data_folder / path
        try:
            # The stamp is taken first, so that a change during the read is noticed next time.
            self._remember(GameSummary.of(path, self._stamp_of(path), read_save(file)))
        except UnreadableSave as problem:
            self.problems.append(problem)
        except StonehallError as error:
            self.problems.append(UnreadableSave(file, reason_of(error)))
        except FileNotFoundError:
            pass

    def _summarise(self, file: Path, save: Save) -> GameSummary:
        path = _path_of(file)
        return GameSummary.of(path, self._stamp_of(path), save)

    def _remember(self, summary: GameSummary) -> GameSummary:
        self._by_path[summary.path] = summary
        self._index_is_current = False
        self.revision += 1
        return summary

    def _forget(self, summary: GameSummary) -> None:
        self._by_path.pop(summary.path, None)
        self._index_is_current = False
        self.revision += 1

    def _stamp_of(self, path: str) -> str:
        """Return a file's time of change and its size, as a text that sorts by time."""
        with suppress(OSError):
            status = (self._data_folder / path).stat()
            return f"{status.st_mtime_ns:020}/{status.st_size}"
        return ""

    def _paths_in(self, folder: Path) -> list[str]:
        try:
            names = os.listdir(folder)  # noqa: PTH208 (ten thousand `Path`s are slow to make)
        except FileNotFoundError:
            return []
        except OSError as error:
            self.problems.append(UnreadableSave(folder, os_reason(error)))
            return []
        prefix = f"{folder.name}/"
        return [
            prefix + name for name in names if name.endswith(".json") and not name.startswith(".")
        ]

    def _read_index(self) -> dict[str, GameSummary]:
        """Return what can be trusted of the index, by path."""
        with suppress(OSError, ValueError, RecursionError, TypeError, KeyError):
            index = json.loads(self._index_file.read_bytes())
            if index["format"] == _INDEX_FORMAT:
                rows = (row for row in index["cards"] if list(map(type, row)) in _ROW_TYPES)
                summaries = starmap(GameSummary, rows)
                return {summary.path: summary for summary in summaries if _is_sound(summary)}
        return {}


def _path_of(file: Path) -> str:
    return f"{file.parent.name}/{file.name}"


def _with_random_tag(file: Path) -> Path:
    return file.with_stem(f"{file.stem}-{os.urandom(3).hex()}")


def _is_sound(summary: GameSummary) -> bool:
    """Return whether a summary from the index can be shown safely."""
    words = summary.black + summary.white + summary.date + summary.winner
    return summary.game in GAMES and words.isprintable() and 0 <= summary.time < 2**35
