"""Finding the names for a WTHOR file, which the federation hands out apart from the games."""

import os
from contextlib import closing, suppress
from pathlib import Path

from core.files.text import LARGEST_FILE
from core.records import wthor
from core.records.limits import UnreadableFile
from core.storage.importing.files import FileOpener, FoundFile, without_compression


def is_name_file(path: Path | None) -> bool:
    """Return whether a file is called as WTHOR's lists of players and of tournaments are."""
    return _suffix_of(path) in (wthor.PLAYERS, wthor.EVENTS)


class NameFiles:
    """The files of names that are in an import, or lie beside one of its files or archives."""

    def __init__(self, files: list[FoundFile]) -> None:
        self._in_import = [file for file in files if is_name_file(file.path)]

    def names_for(self, games: FoundFile) -> wthor.Names:
        """Return the names from the nearest files that can be read."""
        candidates = [*self._in_import, *_name_files_beside(games)]
        candidates.sort(key=lambda file: _distance(games, file))
        return wthor.Names(*(_read(candidates, kind) for kind in (wthor.PLAYERS, wthor.EVENTS)))


def _name_files_beside(games: FoundFile) -> list[FoundFile]:
    if isinstance(games.source, Path):
        with suppress(OSError):
            beside = (path for path in games.source.parent.iterdir() if is_name_file(path))
            return [FoundFile(path) for path in beside if not path.name.startswith(".")]
    return []


def _distance(games: FoundFile, names: FoundFile) -> tuple[int, int, bool, str]:
    """Return a sort key: the nearest folder first, and in it the federation's own file."""
    here, there = (Path(os.path.abspath(file.name)).parent for file in (games, names))  # noqa: PTH100
    shared = len({here, *here.parents} & {there, *there.parents})
    is_another = not Path(names.name).name.lower().startswith("wthor.")
    return -shared, len(there.parts), is_another, names.name


def _read(candidates: list[FoundFile], suffix: str) -> list[str]:
    for file in candidates:
        if _suffix_of(file.path) == suffix:
            with suppress(UnreadableFile), closing(FileOpener()) as files, files.open(file) as text:
                content = text.read(LARGEST_FILE)
                if wthor.is_wthor(content):
                    return wthor.read_names(content, suffix)
    return []


def _suffix_of(path: Path | None) -> str:
    return without_compression(path).suffix.lower() if path else ""
