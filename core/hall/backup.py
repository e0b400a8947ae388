"""A copy of a hall's folder as one archive, which may be made while games go on.

A game moves when it ends or is resumed. So the homes are copied, then the games between guests, and
then whatever has appeared in the homes meanwhile, except the games that were copied while in play.
"""

import io
import os
import sqlite3
import tarfile
import tempfile
from collections.abc import Iterable
from contextlib import closing
from functools import partial
from pathlib import Path

from core.errors import StonehallError
from core.files.atomic import create_atomically
from core.files.reasons import os_reason
from core.hall.club.reasons import ClubProblem
from core.hall.games.archive import library_file_name
from core.storage.autosave import game_id
from core.storage.library.club_names import CLUB_GAMES_FILE
from core.storage.sqlite_file import transient_cause

_LEFT_OUT = (".tmp", ".lock", ".sqlite-journal", CLUB_GAMES_FILE)
_CHUNK_BYTES = 2**20


def back_up(folder: Path, target: Path) -> int:
    """Write a new `.tar.gz` file, and return how many files it holds. Raises `StonehallError`."""
    try:
        with tempfile.TemporaryFile(dir=target.parent) as archive:
            with tarfile.open(fileobj=archive, mode="w:gz") as tar:
                count = _fill(tar, folder)
            archive.seek(0)
            create_atomically(target, iter(partial(archive.read, _CHUNK_BYTES), b""))
    except OSError as error:
        path = error.filename if error.filename and Path(error.filename).exists() else target
        raise StonehallError(
            ClubProblem.CANNOT_BACK_UP(path=path, cause=os_reason(error))
        ) from None
    return count


def _fill(tar: tarfile.TarFile, folder: Path) -> int:
    guests, games = folder / "guests", folder / "games"
    copied: set[Path] = set()

    def copy(paths: Iterable[Path]) -> None:
        for path in paths:
            is_wanted = path.name != "lock" and not path.name.endswith(_LEFT_OUT)
            if is_wanted and path not in copied and _add(tar, path, folder):
                copied.add(path)

    top = tarfile.TarInfo(folder.name)
    top.type, top.mode, top.mtime = tarfile.DIRTYPE, 0o700, folder.stat().st_mtime
    tar.addfile(top)
    copy(_files_under(guests))
    copy(_files_under(games))
    copy(path for path in sorted(folder.iterdir()) if path.is_file())
    copy(_files_under(games))  # Those whose challenges have just left the club's file.
    in_play = {library_file_name(path.stem) for path in copied if path.parent == games}
    in_play |= {_file_name_when_finished(path) for path in copied if _is_autosave(path)}
    copy(path for path in _files_under(guests) if _file_name_when_finished(path) not in in_play)
    return len(copied)


def _is_autosave(path: Path) -> bool:
    return path.match("unfinished/*/game.json")


def _file_name_when_finished(path: Path) -> str:
    return f"{game_id(path.parent)}.json" if path.match("unfinished/*/*") else path.name


def _files_under(folder: Path) -> list[Path]:
    def fail(error: OSError) -> None:
        if not isinstance(error, FileNotFoundError):
            raise error

    walk = os.walk(folder, onerror=fail)
    return sorted(Path(parent, name) for parent, _, names in walk for name in names)


def _add(tar: tarfile.TarFile, path: Path, folder: Path) -> bool:
    """Put a file in the archive. Return False if it has gone since it was listed."""
    member = tarfile.TarInfo(f"{folder.name}/{path.relative_to(folder).as_posix()}")
    try:
        member.mtime = path.stat().st_mtime
        content = _snapshot(path) if path.suffix == ".sqlite" else path.read_bytes()
    except FileNotFoundError:
        return False
    member.size, member.mode = len(content), 0o600
    tar.addfile(member, io.BytesIO(content))
    return True


def _snapshot(path: Path) -> bytes:
    """Return a database as it is between two transactions. A damaged one is copied as it is."""
    try:
        with closing(sqlite3.connect(f"{path.absolute().as_uri()}?mode=rw", uri=True)) as database:
            database.execute("BEGIN")
            (pages,) = database.execute("PRAGMA page_count").fetchone()  # This locks writers out.
            return database.serialize() if pages else b""
    except sqlite3.Error as error:
        cause = transient_cause(error)
        if cause and path.exists():
            raise StonehallError(ClubProblem.CANNOT_BACK_UP(path=path, cause=cause)) from None
        return path.read_bytes()
