"""Writing a collection to a new file or for a download, a chunk of games at a time."""

import os
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass, field, replace
from functools import partial
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

from core.errors import Reason, StonehallError, reason_of
from core.files.atomic import create_atomically
from core.files.confinement import quota_megabytes
from core.files.folders import Folders
from core.files.reasons import os_reason
from core.files.temporary import delete_abandoned
from core.records.record import Record
from core.records.tree_record import TreeRecord
from core.records.tree_writing import WHOLE_FORMATS
from core.records.writing import FORMATS, Part
from core.storage.database.database import FILE_NAME, GameDatabase
from core.storage.database.listing import read_rows
from core.storage.importing.background import BackgroundJob, Channel, JobReport
from core.storage.importing.reasons import BadStoredGame, JobProblem
from core.storage.importing.report import MOST_NAMED, Remark
from core.storage.importing.workers import results_of
from core.storage.reasons import BadDatabase, LibraryProblem

_CHUNK_GAMES = 250


@dataclass
class ExportReport(JobReport):
    """The counts of an export. If it is cancelled or stopped, there is no file."""

    path: Path
    written: int = 0
    #: The games that the format cannot hold at all, or that are damaged.
    left_out: int = 0
    #: These two come when it is done. A game's number is its place in the collection.
    left_out_games: list[Remark] = field(default_factory=list)
    #: How many games have lost each part.
    lost: Counter[Part] = field(default_factory=Counter)
    #: The file of a `DownloadJob`, once that has succeeded. `path` is then only its name.
    content: bytes | None = None


class ExportRequest(NamedTuple):
    folders: Folders
    collection: str
    path: Path
    format_name: str


class _Written(NamedTuple):
    content: bytes
    lost: list[Part]


class _Cancelled(Exception):
    pass


class ExportJob(BackgroundJob[ExportReport]):
    """Writes a collection in one of `FORMATS`. The file appears whole, and never over another."""

    def __init__(self, folders: Folders, collection: str, path: Path, format_name: str) -> None:
        """Raises `StonehallError` if the file exists."""
        path = path.absolute()
        if os.path.lexists(path):
            raise StonehallError(LibraryProblem.FILE_EXISTS(path=path))
        request = ExportRequest(folders, collection, path, format_name)
        super().__init__(
            partial(run_export, request), ExportReport(path), folders.logs / "export.log"
        )

    def _is_quick(self) -> bool:
        return False


class DownloadJob(BackgroundJob[ExportReport]):
    """Writes a collection into its report, and so leaves no file behind however it ends."""

    def __init__(self, folders: Folders, collection: str, name: str, format_name: str) -> None:
        request = ExportRequest(folders, collection, Path(name), format_name)
        super().__init__(
            partial(run_download, request), ExportReport(request.path), folders.logs / "export.log"
        )

    def _is_quick(self) -> bool:
        return False


def run_download(request: ExportRequest, channel: Channel[ExportReport]) -> ExportReport:
    """Return the report, with the file's content. A guest's must fit into their quota."""
    report, content, megabytes = ExportReport(request.path), BytesIO(), quota_megabytes()
    try:
        for game in _content(request, channel, report):
            content.write(game)
            if content.tell() > megabytes * 2**20:
                raise StonehallError(JobProblem.BEYOND_QUOTA(megabytes=megabytes))
        report.content = content.getvalue()
    except _Cancelled:
        report.is_cancelled = True
    except StonehallError as error:
        report.stopped_by = reason_of(error)
    return report


def run_export(request: ExportRequest, channel: Channel[ExportReport]) -> ExportReport:
    """Write the file, and return the report."""
    path = request.path
    report = ExportReport(path)
    try:
        delete_abandoned(path.parent, is_ours=False)
        create_atomically(path, _content(request, channel, report))
    except _Cancelled:
        report.is_cancelled = True
    except StonehallError as error:
        report.stopped_by = reason_of(error)
    except FileExistsError:
        report.stopped_by = LibraryProblem.FILE_EXISTS(path=path)
    except OSError as error:
        report.stopped_by = LibraryProblem.NOT_WRITTEN(path=path, cause=os_reason(error))
    return report


def _content(
    request: ExportRequest, channel: Channel[ExportReport], report: ExportReport
) -> Iterator[bytes]:
    """Yield the games as they were added, and count them in the report."""
    ids = GameDatabase(request.folders.data / FILE_NAME).ids_in(request.collection)
    chunks = (ids[start : start + _CHUNK_GAMES] for start in range(0, len(ids), _CHUNK_GAMES))
    write = partial(_write_chunk, request)
    number = 0
    with closing(results_of(write, chunks, may_use_workers=channel.may_use_workers)) as results:
        for _, games in results:
            if channel.cancelled.is_set():
                raise _Cancelled
            for game in games:
                number += 1
                if isinstance(game, Reason):
                    report.left_out += 1
                    if report.left_out <= MOST_NAMED:
                        report.left_out_games.append(Remark("", number, game))
                else:
                    report.written += 1
                    report.lost.update(game.lost)
                    yield game.content
            report.progress = number / len(ids)
            channel.send(replace(report, left_out_games=[], lost=Counter()))
    if report.left_out_games and not report.written:
        raise StonehallError(JobProblem.NONE_WRITTEN(reason=report.left_out_games[0].reason))
    if not ids:
        raise StonehallError(JobProblem.NO_GAMES())


def _write_chunk(request: ExportRequest, ids: list[int]) -> list[_Written | Reason]:
    games = (_read(request.folders.data / FILE_NAME, game_id) for game_id in ids)
    return [
        game if isinstance(game, Reason) else _write(game, request.format_name) for game in games
    ]


def _read(path: Path, game_id: int) -> Record | Reason:
    """Return a game, or that it is damaged. A `GameDatabase` reads no more once it meets damage."""
    database = GameDatabase(path)
    try:
        return database.record(game_id)
    except StonehallError:
        if not database.problem or database.problem.arguments["cause"] != BadDatabase.DAMAGED():
            raise
    for row in GameDatabase(path).read(lambda connection: read_rows(connection, [game_id])):
        black, white, date = (text or "?" for text in (row.black, row.white, row.date))
        return BadStoredGame.DAMAGED(black=black, white=white, date=date)
    return BadDatabase.DAMAGED()


def _write(record: Record, format_name: str) -> _Written | Reason:
    """Return a game in a format, or the reason why that cannot hold it."""
    line_format, whole_format = FORMATS[format_name], WHOLE_FORMATS.get(format_name)
    lost = line_format.lost_parts(record)
    try:
        if whole_format and Part.DECISIONS in lost:  # SGF holds swaps and offers only in a tree.
            tree = TreeRecord.of_record(record)
            return _Written(whole_format.write(tree, record), whole_format.lost_parts(tree, record))
        return _Written(line_format.write(record).encode(), lost)
    except StonehallError as error:
        return reason_of(error)
