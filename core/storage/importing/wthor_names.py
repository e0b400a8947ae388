"""Finding the names for a WTHOR file, which the federation hands out apart from the games."""

import os
from contextlib import closing
from functools import partial
from pathlib import Path

from core.files.confinement import is_guest
from core.files.text import LARGEST_FILE
from core.records import wthor
from core.storage.importing.files import FileOpener, FoundFile, without_compression

_GUESTS_MOST_FILES = 4  # Each may be unpacked again for each file of games.


def is_name_file(path: Path | None) -> bool:
    """Return whether a file is called as WTHOR's lists of players and of tournaments are."""
    suffix = without_compression(path).suffix.lower() if path else ""
    return suffix in (wthor.PLAYERS, wthor.EVENTS)


class NameFiles:
    """The files of names that are in an import, or lie beside one of its files or archives."""

    def __init__(self, files: list[FoundFile]) -> None:
        self._in_import = [file for file in files if is_name_file(file.path)]
        if is_guest():
            del self._in_import[_GUESTS_MOST_FILES:]

    def names_for(self, games: FoundFile) -> wthor.Names:
        """Return the names from the nearest files that can be read."""
        beside = wthor.files_beside(games.source) if isinstance(games.source, Path) else []
        files = [*self._in_import, *map(FoundFile, filter(is_name_file, beside))]
        files.sort(key=lambda file: (_distance(games, file), wthor.preference(_path_of(file))))
        return wthor.first_names([(_path_of(file), partial(_read, file)) for file in files])


def _distance(games: FoundFile, names: FoundFile) -> tuple[int, int]:
    """Return a sort key by which the nearest folder is first."""
    here, there = (Path(os.path.abspath(file.name)).parent for file in (games, names))  # noqa: PTH100
    shared = len({here, *here.parents} & {there, *there.parents})
    return -shared, len(there.parts)


def _path_of(file: FoundFile) -> Path:
    return without_compression(Path(file.name))


def _read(file: FoundFile) -> bytes:
    with closing(FileOpener()) as opener, opener.open(file) as stream:
        return stream.read(LARGEST_FILE)
