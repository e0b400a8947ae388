"""Where studies are. It imports little, since every start of the app looks here.

A study lives in `studies/ID/`, and while a terminal has it open in `studies/ID.OWNER/`.
"""

import os
from pathlib import Path

from core.files.folders import Folders

FILE_NAME = "study.jsonl"


def studies_folder(folders: Folders) -> Path:
    return folders.data / "studies"


def deleted_folder(folders: Folders) -> Path:
    return studies_folder(folders) / "deleted"


def study_id(folder: Path) -> str:
    return folder.name.partition(".")[0]


def has_owner(folder: Path) -> bool:
    """Return whether a study is open in a terminal, or was when that terminal was lost."""
    return "." in folder.name


def study_folders(parent: Path, beginning: str = "") -> list[Path]:
    """Return the folders of the studies in `parent` whose ids begin so. Raises `OSError`."""
    try:
        names = os.listdir(parent)  # noqa: PTH208 (many `Path`s are slow to make)
    except (FileNotFoundError, NotADirectoryError):
        return []
    names = [name for name in names if name.startswith(beginning)]
    return [parent / name for name in names if name != "deleted" and not name.startswith(".")]


def folders_with_id(folders: Folders, wanted: str) -> list[Path]:
    """Return a study's folder. There are several if terminals have begun it at the same time."""
    alike = study_folders(studies_folder(folders), wanted)
    return sorted(path for path in alike if study_id(path) == wanted)


def name_without_owner(folder: Path, parent: Path) -> Path:
    """Return the name in `parent` for a study that is closed. A tag is added if its id is taken."""
    others = (path for path in study_folders(parent, study_id(folder)) if path != folder)
    is_taken = study_id(folder) in map(study_id, others)
    return parent / (f"{study_id(folder)}-{os.urandom(3).hex()}" if is_taken else study_id(folder))


def is_any_left_open(folders: Folders) -> bool:
    """Return whether a study has not been closed, without reading any."""
    try:
        return any(map(has_owner, study_folders(studies_folder(folders))))
    except OSError:
        return False  # The library reports it.


def new_id() -> str:
    return os.urandom(5).hex()
