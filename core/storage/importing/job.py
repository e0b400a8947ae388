"""An import as a front end starts it, follows it and cancels it."""

import os
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from core.errors import StonehallError
from core.files.folders import Folders
from core.records.infer_rules import Hints
from core.records.limits import LONGEST_NAME, UnreadableFile
from core.storage.database.collections import collection_name
from core.storage.importing import archives
from core.storage.importing.background import BackgroundJob
from core.storage.importing.files import FoundFile, stream_of
from core.storage.importing.importer import run_import
from core.storage.importing.report import ImportReport
from core.storage.importing.request import ImportRequest, Source
from core.storage.importing.wthor_names import is_name_file

#: It is stored, and so is the same in every language.
DEFAULT_COLLECTION = "Imported"
_QUICK = 2**14  # Bytes: at most some 250 games.


class ImportJob(BackgroundJob[ImportReport]):
    """Imports files, folders, archives and pastes into one collection."""

    def __init__(
        self,
        folders: Folders,
        sources: Sequence[Source],
        collection: str | None = None,
        hints: Hints | None = None,
    ) -> None:
        """Raises `StonehallError` for a name that no collection can have."""
        name = default_collection(sources) if collection is None else collection_name(collection)
        self._request = ImportRequest(folders, tuple(sources), name, hints or Hints())
        work = partial(run_import, self._request)
        super().__init__(work, ImportReport(name), folders.logs / "import.log")

    def _is_quick(self) -> bool:
        size = 0
        for source in self._request.sources:
            if isinstance(source, Path) and os.path.isdir(source):  # noqa: PTH112 (no errors)
                return False
            with suppress(UnreadableFile), stream_of(source) as stream:
                size += stream.seek(0, os.SEEK_END)
                if size > _QUICK or archives.is_packed(stream):
                    return False
        return True


def default_collection(sources: Sequence[Source]) -> str:
    """Return the name of the one file or folder, if there is one, and otherwise "Imported"."""
    games = [source for source in sources if not is_name_file(FoundFile(source).path)]
    games = games or list(sources)
    if len(games) == 1:
        with suppress(StonehallError, OSError, ValueError):
            return collection_name(_name_of(games[0])[:LONGEST_NAME])
    return DEFAULT_COLLECTION


def _name_of(source: Source) -> str:
    """Return a folder's name, or a file's without its suffixes."""
    if isinstance(source, Path) and source.is_dir():
        return Path(os.path.abspath(source)).name  # noqa: PTH100 (a link keeps its own name)
    path = FoundFile(source).path
    return path.stem if path else DEFAULT_COLLECTION
