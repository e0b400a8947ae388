import sqlite3
from contextlib import closing
from threading import Event

import pytest

from core.errors import StonehallError
from core.records.writing import Part
from core.storage.database.database import FILE_NAME
from core.storage.importing.background import Channel
from core.storage.importing.export import ExportJob, ExportRequest, run_export
from core.storage.importing.request import Paste
from tests.core.storage.importing.test_import import counts, imported
from tests.records import CASES, SAMPLES


def exported(folders, path, format_name, cancelled=None):
    channel = Channel(lambda report: None, cancelled or Event(), may_use_workers=False)
    return run_export(ExportRequest(folders, "Club", path, format_name), channel)


@pytest.fixture
def target(tmp_path):
    (tmp_path / "out").mkdir()
    return tmp_path / "out" / "games"


@pytest.mark.parametrize("format_name", ["pgn", "sgf", "json"])
def test_an_export_imported_again_is_all_duplicates(folders, target, format_name):
    games = imported(folders, CASES, SAMPLES, Paste(b"white h8 h9 i9 g7\n")).added
    report = exported(folders, target, format_name)
    assert (report.written, report.left_out) == (games, 0)
    again = imported(folders, target)
    assert (counts(again), again.studies) == ((0, games, 0, 0), 0)


def test_what_a_format_cannot_hold_is_counted(folders, target):
    imported(folders, SAMPLES / "club.pgn", SAMPLES / "five.rif")
    report = exported(folders, target, "psq")
    assert (report.written, [each.number for each in report.left_out_games]) == (1, [1, 2])
    assert report.lost[Part.OCCASION] == 1


def test_no_file_is_left_by_an_export_that_is_cancelled_or_holds_no_game(folders, target):
    imported(folders, SAMPLES / "club.pgn")
    cancelled = Event()
    cancelled.set()
    assert exported(folders, target, "pgn", cancelled).is_cancelled
    assert "PSQ cannot hold Reversi" in str(exported(folders, target, "psq").stopped_by)
    assert list(target.parent.iterdir()) == []


def test_an_export_never_replaces_a_file_even_one_that_appears_meanwhile(folders, target):
    imported(folders, SAMPLES / "club.pgn")
    target.write_text("mine")
    with pytest.raises(StonehallError, match="exists already"):
        ExportJob(folders, "Club", target, "pgn")
    assert "exists already" in str(exported(folders, target, "pgn").stopped_by)
    assert [path.read_text() for path in target.parent.iterdir()] == ["mine"]


def test_a_damaged_game_is_left_out_and_named(folders, target):
    imported(folders, SAMPLES / "club.pgn")
    with closing(sqlite3.connect(folders.data / FILE_NAME)) as connection, connection:
        connection.execute("UPDATE records SET content = x'00' WHERE id = 8192")
    report = exported(folders, target, "pgn")
    ((_, number, reason),) = report.left_out_games
    assert (report.written, number, target.exists()) == (1, 1, True)
    assert "damaged in the database; its players are Jürgen Größe" in str(reason)
