"""The game files, and an index of them that can always be made again."""

import hashlib
import json
import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import get_type_hints

from core.errors import StonehallError
from core.files.atomic import make_folder, move, write_atomically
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
_KINDS = list(get_type_hints(GameSummary).values())


class Library:
    def __init__(self, folders: Folders) -> None:
        self._data, self._index = folders.data, folders.data / "library-index.json"
        self._finished, self._deleted = finished_folder(folders), folders.data / "deleted"
        self._cards: dict[str, GameSummary] = {}
        self._reviews, self._is_indexed = Reviews(folders), True
        #: The files that the index does not know. The newest is last.
        self.unread: list[str] = []
        self.problems: list[UnreadableSave] = []
        #: It goes up whenever the cards change.
        self.revision = 0

    def scan(self) -> None:
        """Trusts the index for the files that are still there. `catch_up` does the rest."""
        known, self.problems = self._cards or self._read_index(), []
        paths = {*self._paths_in(self._finished), *self._paths_in(self._deleted)}
        self._cards = {path: summary for path, summary in known.items() if path in paths}
        self._is_indexed &= len(known) == len(self._cards)
        self.unread = sorted(paths - self._cards.keys(), key=self._stamp_of)
        self.revision += 1

    look = scan  # The former name, until its last callers have changed.

    def catch_up(self) -> Iterator[None]:
        """Yields after each file, so that a screen can go on meanwhile."""
        trusted = list(self._cards.values())
        while self.unread:
            self._read(self.unread.pop())
            yield
        for summary in trusted:
            if summary.path in self._cards and self._stamp_of(summary.path) != summary.stamp:
                self._drop(summary)
                self._read(summary.path)
            yield
        self.write_index()

    @property
    def summaries(self) -> list[GameSummary]:
        """The latest first."""
        return sorted(self._cards.values(), key=lambda summary: -summary.time)

    def open(self, summary: GameSummary) -> Record:
        """Raises `StonehallError`."""
        try:
            return record_of(read_save(self._data / summary.path))
        except FileNotFoundError:
            raise StonehallError(LibraryProblem.GAME_GONE()) from None

    def add(self, record: Record) -> tuple[GameSummary, bool]:
        """With whether it is new: a file is named by its content. Raises `SaveFailed`."""
        digest = hashlib.sha256(json.dumps(as_data(record)).encode()).hexdigest()
        path = self._finished / f"imported-{digest[:20]}.json"
        if summary := self._cards.get(self._name(path)):
            return summary, False
        save = Save(record.game, imported=write_details(record.details, record.stated))
        try:
            make_folder(self._finished)
            if path.exists():
                with suppress(UnreadableSave):
                    return self._note(GameSummary.of(*self._found_at(path), read_save(path))), False
                path = path.with_stem(f"{path.stem}-{os.urandom(3).hex()}")
            write_atomically(path, save.to_bytes())
            return self._note(GameSummary.of(*self._found_at(path), save)), True
        except OSError as error:
            raise SaveFailed(LibraryProblem.NOT_ADDED(cause=os_reason(error))) from None

    def delete(self, summary: GameSummary) -> GameSummary:
        """Gives the card that brings it back. Raises `SaveFailed`."""
        deleted = self._move(summary, self._deleted)
        others = (it for it in self._cards.values() if it.is_deleted and it is not deleted)
        for old in sorted(others, key=lambda it: it.stamp, reverse=True)[DELETED_KEPT - 1 :]:
            with suppress(StonehallError):
                self._reviews.forget(self.open(old).game)
            with suppress(OSError):
                (self._data / old.path).unlink()
                self._drop(old)
        return deleted

    def restore(self, summary: GameSummary) -> GameSummary:
        return self._move(summary, self._finished)

    def write_index(self) -> None:
        """Without it the library is only slower to fill, so a failure is no matter."""
        if not self._is_indexed:
            index = {"format": _INDEX_FORMAT, "cards": list(self._cards.values())}
            with suppress(OSError):
                write_atomically(self._index, json.dumps(index).encode())
            self._is_indexed = True

    def _move(self, summary: GameSummary, folder: Path) -> GameSummary:
        source = self._data / summary.path
        target = folder / source.name
        try:
            make_folder(folder)
            if target.exists():
                target = target.with_stem(f"{target.stem}-{os.urandom(3).hex()}")
            move(source, target)
            os.utime(target)  # The deleted are dropped in the order of their deletion.
            path, stamp = self._found_at(target)
        except OSError as error:
            raise SaveFailed(LibraryProblem.NOT_MOVED(cause=os_reason(error))) from None
        self._drop(summary)
        return self._note(summary._replace(path=path, stamp=stamp))

    def _read(self, path: str) -> None:
        try:
            self._note(GameSummary.of(path, self._stamp_of(path), read_save(self._data / path)))
        except UnreadableSave as problem:
            self.problems.append(problem)
        except StonehallError as error:
            self.problems.append(UnreadableSave(self._data / path, error.reason or str(error)))
        except FileNotFoundError:
            pass

    def _note(self, summary: GameSummary) -> GameSummary:
        self._cards[summary.path], self._is_indexed = summary, False
        self.revision += 1
        return summary

    def _drop(self, summary: GameSummary) -> None:
        self._cards.pop(summary.path, None)
        self._is_indexed = False
        self.revision += 1

    def _name(self, path: Path) -> str:
        return f"{path.parent.name}/{path.name}"

    def _found_at(self, path: Path) -> tuple[str, str]:
        return self._name(path), self._stamp_of(self._name(path))

    def _stamp_of(self, path: str) -> str:
        """It sorts by time."""
        with suppress(OSError):
            status = (self._data / path).stat()
            return f"{status.st_mtime_ns:020}/{status.st_size}"
        return ""

    def _paths_in(self, folder: Path) -> list[str]:
        try:
            lead, names = f"{folder.name}/", os.listdir(folder)  # noqa: PTH208
            return [lead + it for it in names if it.endswith(".json") and not it.startswith(".")]
        except FileNotFoundError:
            pass
        except OSError as error:
            self.problems.append(UnreadableSave(folder, os_reason(error)))
        return []

    def _read_index(self) -> dict[str, GameSummary]:
        with suppress(OSError, ValueError, RecursionError, TypeError, KeyError):
            index = json.loads(self._index.read_bytes())
            if index["format"] == _INDEX_FORMAT:
                summaries = (
                    GameSummary._make(it) for it in index["cards"] if list(map(type, it)) == _KINDS
                )
                return {summary.path: summary for summary in summaries if _is_sound(summary)}
        return {}


def _is_sound(summary: GameSummary) -> bool:
    words = summary.black + summary.white + summary.date + summary.winner
    return summary.game in GAMES and words.isprintable() and 0 <= summary.time < 2**35
