"""The library works whatever becomes of its index, and follows the game files."""

import os
import sqlite3
import subprocess
import sys
from contextlib import closing
from itertools import islice, zip_longest
from random import Random

import pytest

from core.storage.database.query import Column, GameFilter, Order
from core.storage.library import game_files, index_database
from core.storage.library.library import Library
from tests.databases import reached
from tests.games import game_of
from tests.libraries import days, finish, held, opened

START = reached(game_of())


@pytest.fixture
def index(folders):
    """The index of three games, of the days 1 to 3."""
    for day in (1, 2, 3):
        finish(folders, day=day)
    opened(folders)
    return folders.data / "library-index.sqlite"


def execute(path, statement, *values):
    with closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(statement, values).fetchall()


def indexed_days(folders):
    return days(Library(folders).page())


def assert_works(folders):
    """Finish a fourth game, and use the library in every way."""
    finish(folders, day=4)
    with closing(opened(folders)) as library:
        assert (days(library.page()), library.problems) == ([4, 3, 2, 1], [])
        deleted = library.delete(library.page()[1])
        assert days(library.latest(START)) == [4, 2, 1]
        library.restore(deleted)
        assert library.explore(START).results.games == 4
        assert library.standings() == {("reversi", "level-2"): {"won": 4}}


def test_a_library_without_games_makes_no_file(folders):
    library = opened(folders)
    assert (library.count(), library.page(), library.explore(START).moves) == (0, [], ())
    assert list(folders.data.glob("*.sqlite")) == []


def test_the_first_page_looks_at_no_game_file(folders, index, monkeypatch):
    monkeypatch.setattr(game_files, "read_save", None)
    monkeypatch.setattr(game_files.GameFiles, "_stamp_of", None)
    library = Library(folders)
    library.scan()
    assert days(library.page()) == [3, 2, 1]


def test_the_newest_games_are_listed_before_the_others_are_read(folders, monkeypatch):
    monkeypatch.setattr(game_files, "FIRST_PAGE", 2)
    for day in (3, 1, 4, 2):
        finish(folders, day=day)
    library = Library(folders)
    library.scan()
    steps = library.catch_up()
    list(islice(steps, 3))
    assert (days(library.page()), library.progress) == ([4, 3], 0.75)
    library.close()
    assert indexed_days(folders) == [4, 3, 2]


def test_files_that_are_added_changed_moved_or_removed_are_noticed(folders, index):
    library, finished = opened(folders), folders.data / "finished"
    (finished / "day-1.json").unlink()
    finish(folders, "level-1", won=False, day=2, moves="f5 f6 e6")
    (folders.data / "deleted").mkdir()
    (finished / "day-3.json").rename(folders.data / "deleted/day-3.json")
    finish(folders, day=4)
    library.read_all()
    assert [summary.opponent for summary in library.page()] == ["level-2", "level-1"]
    assert days(library.page(GameFilter(deleted=True))) == [3]
    assert days(library.latest(reached(game_of("f5 d6")))) == [4]


def test_a_damaged_game_is_named_and_left_alone_and_hides_no_other(folders, index):
    damaged = folders.data / "finished/day-2.json"
    content = damaged.read_bytes()
    damaged.write_text("{")
    for library in (opened(folders), opened(folders)):
        assert [problem.path for problem in library.problems] == [damaged]
        assert (days(library.page()), damaged.read_text()) == ([3, 1], "{")
    damaged.write_bytes(content)
    assert days(opened(folders).page()) == [3, 2, 1]


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such a name")
def test_a_file_whose_name_is_not_text_is_named(folders, index):
    odd = folders.data / "finished" / os.fsdecode(b"\xff.json")
    (folders.data / "finished/day-2.json").rename(odd)
    library = opened(folders)
    assert (days(library.page()), [each.path for each in library.problems]) == ([3, 1], [odd])


def test_a_copied_folder_does_not_make_the_index_grow(folders, index):
    for file in (folders.data / "finished").iterdir():
        os.utime(file)
    assert days(opened(folders).page()) == [3, 2, 1]
    assert execute(index, "SELECT sum(size) FROM batches") == [(3,)]


@pytest.mark.parametrize(
    "damage",
    [
        lambda index: index.unlink(),
        lambda index: index.write_bytes(b""),
        lambda index: index.write_bytes(b"junk" * 2000),
        lambda index: index.write_bytes(index.read_bytes()[:10_000]),
        lambda index: execute(index, "DROP TABLE files"),
        lambda index: execute(index, "UPDATE listings SET content = zeroblob(length(content))"),
        lambda index: execute(index, "UPDATE positions SET checksum = 1"),
        lambda index: execute(index, "UPDATE names SET name = name || char(27)"),
    ],
)
@pytest.mark.parametrize("is_open", [False, True])
def test_a_deleted_or_damaged_index_is_made_again(folders, index, damage, is_open, monkeypatch):
    monkeypatch.setattr(game_files, "FIRST_PAGE", 1)
    library = opened(folders) if is_open else Library(folders)
    damage(index)
    if not is_open:
        library.read_all()
    elif index.exists() and not index.stat().st_size:
        library.read_all()  # An empty file looks like another terminal's new index.
    assert (days(library.page()), library.explore(START).results.games) == ([3, 2, 1], 3)
    assert indexed_days(folders) == [3, 2, 1]


def test_no_damage_to_the_index_crashes_the_library_or_changes_its_list(folders, index):
    content, random = index.read_bytes(), Random(1)
    filled = [at for at, byte in enumerate(content) if byte]
    expected = opened(folders).page(order=Order(Column.WHITE))
    for _ in range(25):
        damaged = bytearray(content)
        for at in random.sample(filled, 4):
            damaged[at] = random.randrange(256)
        index.write_bytes(damaged)
        with closing(opened(folders)) as library:
            (
                library.standings(),
                library.suggestion("reversi"),
                library.opponents(),
                library.latest(START),
            )
            assert library.page(order=Order(Column.WHITE)) == expected


@pytest.mark.parametrize("pragma", ["user_version = 99", "application_id = 7"])
def test_the_index_of_a_newer_release_or_another_program_is_left_alone(folders, index, pragma):
    execute(index, f"PRAGMA {pragma}")
    content = index.read_bytes()
    assert_works(folders)
    assert index.read_bytes() == content


@pytest.mark.parametrize("how", ["IMMEDIATE", "EXCLUSIVE"])
def test_an_index_that_another_terminal_holds_is_done_without(folders, index, how, monkeypatch):
    monkeypatch.setattr(index_database, "LOCK_SECONDS", 0)
    with held(index, how):
        assert_works(folders)
    assert indexed_days(folders) == [3, 2, 1]


@pytest.mark.parametrize("pragma", ["query_only = ON", "max_page_count = 1"])
@pytest.mark.parametrize("has_index", [False, True])
def test_a_read_only_or_full_disk_leaves_the_index_in_memory(
    folders, index, pragma, has_index, monkeypatch
):
    monkeypatch.setattr(index_database, "_SETTINGS", (pragma,))
    if not has_index:
        index.unlink()
    assert_works(folders)


def test_a_folder_in_the_place_of_the_index_is_left_alone(folders, index):
    index.unlink()
    index.mkdir()
    assert_works(folders)
    assert index.is_dir()


def test_two_terminals_that_index_at_once_list_each_game_once(folders, monkeypatch):
    monkeypatch.setattr(game_files, "GAMES_AT_ONCE", 2)
    for day in range(1, 8):
        finish(folders, day=day)
    one, other = Library(folders), Library(folders)
    one.scan(), other.scan()
    list(zip_longest(one.catch_up(), other.catch_up()))
    assert days(one.page()) == days(other.page()) == [7, 6, 5, 4, 3, 2, 1]
    assert one.explore(START).results.games == 7


AS_A_GUEST = """
import sys
from pathlib import Path
from core.files.confinement import confine
from core.files.folders import Folders

confine(Path.cwd(), float(sys.argv[1]))
from core.storage.library.library import Library

library = Library(Folders.under(Path.cwd()))
library.read_all()
print(library.count(), Path("library-index.sqlite").exists())
"""


@pytest.mark.posix
@pytest.mark.parametrize(("megabytes", "told"), [("5", "3 True\n"), ("0.05", "3 False\n")])
def test_a_guest_has_an_index_only_within_the_quota(folders, index, megabytes, told):
    index.unlink()
    command = [sys.executable, "-c", AS_A_GUEST, megabytes]
    assert subprocess.check_output(command, cwd=folders.data, text=True) == told
