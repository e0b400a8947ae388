"""A games database that is damaged, foreign, full, held by another, or whose writer is killed."""

import os
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from random import Random

import pytest

from core.errors import StonehallError
from core.storage.database import database as database_module
from core.storage.database.adding import add_games
from core.storage.database.database import GameDatabase
from core.storage.database.listing import read_rows
from core.storage.database.prepared import prepare
from tests.databases import add, forget, played, reached, record_of, sample_records
from tests.games import DATA, game_of, random_game

NEW = record_of(game_of("f5 f6"), "New")
#: Ends without any cleaning up, when part of a change is in the file already.
DIES_WHILE_WRITING = """
import os, sys
from pathlib import Path
from core.storage.database.database import GameDatabase

def work(connection):
    connection.execute("UPDATE positions SET entries = zeroblob(99999)")
    os._exit(9)

import core.storage.database.database as module
module._SETTINGS = ("cache_size = 5",)
GameDatabase(Path(sys.argv[1])).write(work)
"""


@pytest.fixture
def path(database):
    add(database, *sample_records())
    return database.path


def execute(path, statement, *values):
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute(statement, values)


def use_in_every_way(database):
    """Nothing but `StonehallError` may come of it."""
    ids = [8192, 8193]
    for use in [
        database.collections,
        lambda: played(database, game_of()),
        lambda: played(database, game_of(), player="a", years=(1, 2), collection="Club"),
        lambda: database.latest(reached(game_of())),
        lambda: list(map(database.record, database.ids_in("Club"))),
        lambda: add(database, NEW),
        lambda: database.set_deleted(ids[0], True),
        lambda: forget(database, ids[1]),
        lambda: database.rename("Club", "Other"),
        lambda: database.remove("Other"),
    ]:
        before = database.path.read_bytes()
        with suppress(StonehallError):
            use()
        assert not database.problem or database.path.read_bytes() == before


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: path.write_text("Not a database. " * 20), "it is damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:30_000]), "it is damaged"),
        (lambda path: execute(path, "DROP TABLE positions"), "it is damaged"),
        (lambda path: execute(path, "UPDATE positions SET entries = zeroblob(16)"), "damaged"),
        (lambda path: execute(path, "PRAGMA user_version = 2"), "from a newer Stonehall"),
        (lambda path: path.write_bytes((DATA / "progress-1.sqlite").read_bytes()), "another"),
    ],
)
@pytest.mark.parametrize("reads_first", [True, False])
def test_an_unusable_file_is_named_and_left_alone(path, spoil, cause, reads_first):
    spoil(path)
    content, database = path.read_bytes(), GameDatabase(path)
    if reads_first:
        assert played(database, game_of()) == {}
        assert cause in str(database.problem)
    with pytest.raises(StonehallError, match=cause) as raised:
        add(database, NEW)
    assert str(path) in str(raised.value)
    use_in_every_way(database)
    assert (path.read_bytes(), list(path.parent.iterdir())) == (content, [path])


def test_damage_that_is_met_halfway_through_a_write_undoes_it(database, path):
    before = path.stat()
    execute(path, "UPDATE positions SET checksum = checksum + 1")
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))  # So that it is not checked again.
    content = path.read_bytes()
    with pytest.raises(StonehallError, match="it is damaged"):
        add(database, NEW)
    assert path.read_bytes() == content


@pytest.mark.parametrize("has_written", [True, False])
@pytest.mark.parametrize(
    "change",
    [
        lambda database: database.rename("Club", "Other"),
        lambda database: database.set_deleted(8192, True),
        lambda database: forget(database, 8192),
    ],
)
def test_no_change_is_made_to_a_file_that_is_damaged_elsewhere(database, path, change, has_written):
    execute(path, "UPDATE positions SET checksum = checksum + 1")
    os.utime(path, (1, 1))  # The file system's clock may not have moved on.
    content = path.read_bytes()
    with pytest.raises(StonehallError, match="it is damaged"):
        change(database if has_written else GameDatabase(path))
    assert path.read_bytes() == content


def test_a_process_checks_once_while_only_stonehall_changes_the_file(database, path, monkeypatch):
    checks = []
    monkeypatch.setattr(database_module, "check_pages", checks.append)
    other = GameDatabase(path)
    other.rename("Club", "A")
    database.rename("A", "B")
    database.start_afresh()
    database.rename("B", "C")
    other.rename("C", "D")
    assert len(checks) == 1


def test_a_changed_bit_in_a_game_is_noticed(database, path):
    query = "SELECT id, content FROM records"
    game_id, content = database.read(lambda connection: connection.execute(query).fetchone())
    for place in range(2, len(content), 7):
        changed = content[:place] + bytes([content[place] ^ 1]) + content[place + 1 :]
        execute(path, "UPDATE records SET content = ? WHERE id = ?", changed, game_id)
        with pytest.raises(StonehallError, match="it is damaged"):
            GameDatabase(path).record(game_id)


def test_random_bytes_anywhere_crash_no_caller(path):
    content, random, problems = path.read_bytes(), Random(1), 0
    used = [place for place, byte in enumerate(content) if byte]
    for _ in range(60):
        damaged = bytearray(content)
        for place in random.sample(used, 3):
            damaged[place] = random.randrange(256)
        path.write_bytes(damaged)
        database = GameDatabase(path)
        use_in_every_way(database)
        problems += database.problem is not None
    assert problems > 30


@pytest.mark.parametrize("garbage", ["\x1b[2J", b"\xff", -(2**63), float("inf")])
def test_garbage_in_any_column_crashes_no_caller(database, path, garbage):
    add(database, *sample_records(), collection="Shared")
    content = path.read_bytes()
    query = """SELECT tables.name, columns.name FROM sqlite_master AS tables,
        pragma_table_info(tables.name) AS columns WHERE tables.type = 'table' AND NOT pk"""
    for table, column in database.read(lambda connection: connection.execute(query).fetchall()):
        path.write_bytes(content)
        execute(path, f"UPDATE OR IGNORE {table} SET {column} = ?", garbage)
        assert all(name.isprintable() for name, _ in GameDatabase(path).collections())
        use_in_every_way(GameDatabase(path))


def test_a_full_disk_is_said_and_loses_nothing(database, path, monkeypatch):
    records, content = [record_of(random_game(seed, 60)) for seed in range(20)], path.read_bytes()
    monkeypatch.setattr(database_module, "_SETTINGS", ("max_page_count = 1",))
    full = GameDatabase(path)
    with pytest.raises(StonehallError, match="could not be changed: no space left on device"):
        add(full, *records)
    assert (full.problem, path.read_bytes()) == (None, content)


def test_a_reader_does_not_wait_for_a_transaction_and_sees_it_once_it_is_committed(
    database, path, monkeypatch
):
    monkeypatch.setattr(database_module, "READER_SECONDS", 0)
    reader = GameDatabase(path)
    before, revision = played(reader, game_of("f5")), reader.revision
    large = prepare(NEW)._replace(content=bytes(5_000_000))

    def work(connection):
        add_games(connection, [large], "Club")
        assert played(reader, game_of("f5")) == before

    database.write(work)
    assert played(reader, game_of("f5")) != before
    assert reader.revision != revision


def test_a_held_file_is_said_to_be_and_is_used_again_afterwards(path, monkeypatch):
    monkeypatch.setattr(database_module, "READER_SECONDS", 0)
    monkeypatch.setattr(database_module, "WRITER_SECONDS", 0)
    database = GameDatabase(path)
    with closing(sqlite3.connect(path, isolation_level=None)) as other:
        other.execute("BEGIN EXCLUSIVE")
        for use in (database.collections, lambda: database.rename("Club", "Other")):
            with pytest.raises(StonehallError, match="is holding the file"):
                use()
    assert database.collections() == [("Club", 8)]


def test_two_writers_at_once_add_each_game_once(database):
    def write(_):
        own = GameDatabase(database.path)
        games = (prepare(record_of(game_of("f5"), event=str(number))) for number in range(15))
        return sum(own.add([game], "Club")[0].is_new for game in games)

    with ThreadPoolExecutor(2) as pool:
        assert sum(pool.map(write, range(2))) == 15
    assert (database.collections(), played(database, game_of())) == ([("Club", 15)], {"f5": 15})


def test_a_writer_that_is_killed_leaves_the_file_as_it_was(path):
    content = path.read_bytes()
    assert subprocess.run([sys.executable, "-c", DIES_WHILE_WRITING, path]).returncode == 9
    assert path.read_bytes() != content
    assert GameDatabase(path).collections() == [("Club", 8)]
    assert path.read_bytes() == content


@pytest.mark.parametrize(
    "change",
    [
        "games SET result = 3 - result",
        "games SET margin = 2",
        "games SET date = '1066'",
        "games SET black = white",
        "names SET name = 'Anm' WHERE name = 'Ann'",
    ],
)
def test_a_changed_value_of_a_listed_game_is_noticed(database, path, change):
    ids = database.ids_in("Club")
    execute(path, f"UPDATE {change}")
    assert database.read(lambda connection: read_rows(connection, ids)) == []
    assert "it is damaged" in str(database.problem)


@pytest.mark.parametrize("column", ["content", "digest"])
def test_the_check_notices_a_damaged_record(path, column):
    execute(path, f"UPDATE records SET {column} = zeroblob(16) WHERE id = 8193")
    with pytest.raises(StonehallError, match="it is damaged"):
        GameDatabase(path).check()


def test_names_are_sound_and_kept_whichever_unicode_this_python_knows(database):
    name = "\U0001fa77 \U0002ebf0 \U000d0000 \u0645\u06cc\u200c\u0631"
    ids = add(database, record_of(game_of("f5"), name), collection=name)
    (row,) = database.read(lambda connection: read_rows(connection, ids))
    assert (row.black, row.collection, database.collections()) == (name, name, [(name, 1)])
    assert database.record(ids[0]).details.black == name
