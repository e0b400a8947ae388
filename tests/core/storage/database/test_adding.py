"""Adding, deleting and reading games, and the collections that they are in."""

import shutil
from dataclasses import replace

import pytest

from core.errors import StonehallError
from core.records.draft import Draft
from core.records.infer_rules import Hints, find_mismatch, infer_rules
from core.records.record import Details, Result
from core.records.steps import DraftMove
from core.rules.position import Colour
from core.storage.database import adding
from core.storage.database.database import GameDatabase
from core.storage.database.prepared import prepare
from core.storage.database.quick_reversi import prepare_reversi
from core.storage.database.schema import BATCH_SIZE, MIGRATIONS
from tests.databases import add, forget, played, reached, reaching, record_of, sample_records
from tests.games import DATA, game_of, move, random_game, rows_game


def count(database, table):
    query = f"SELECT count(*) FROM {table}"
    return database.read(lambda connection: connection.execute(query).fetchone()[0])


def test_a_game_comes_back_as_it_was_added(database):
    records = sample_records()
    assert list(map(database.record, add(database, *records))) == records


def test_the_file_of_version_1_opens_and_takes_more_games(tmp_path):
    database = GameDatabase(shutil.copy(DATA / "collections-1.sqlite", tmp_path / "copy"))
    records = sample_records()
    assert database.collections() == [("Sample", len(records)), ("Shared", 2)]
    ids = database.ids_in("Sample")
    assert list(map(database.record, ids)) == records
    for game_id, record in zip(ids, records, strict=True):
        assert game_id in reaching(database, reached(record.game))
    assert add(database, *records, record_of(game_of("c4")))[:-1] == ids
    assert played(database, game_of()) == {"f5": 4}
    assert played(database, game_of(), player="zoe") == {"f5": 1}


def test_an_older_file_is_migrated_with_its_first_change_and_until_then_only_read(database):
    (game_id,) = add(database, record_of(game_of("f5")))
    content = database.path.read_bytes()
    later = GameDatabase(database.path, (*MIGRATIONS, ("CREATE TABLE notes (text)",)))
    assert (count(later, "notes"), played(later, game_of())) == (0, {"f5": 1})
    assert database.path.read_bytes() == content
    later.set_deleted(game_id, True)
    assert database.collections() == []
    assert "from a newer Stonehall" in str(database.problem)


def test_reading_makes_no_file(database):
    assert (database.collections(), played(database, game_of()), database.revision) == ([], {}, 0)
    with pytest.raises(StonehallError, match="deleted or moved"):
        database.record(1)
    assert database.add([], "Club") == []
    assert not database.path.parent.exists()


def test_a_duplicate_is_stored_once_and_joins_each_collection_once(database):
    game = prepare(record_of(rows_game("renju", "h8 h9")))
    same = prepare(record_of(rows_game("renju", "h8 h9", fouls="lose", seed=5)))
    first, *others = database.add([game, game], "Club") + database.add([same, game], "Other")
    assert first.is_new and {(each.id, each.is_new) for each in others} == {(first.id, False)}
    assert [each.is_shared for each in others] == [False, True, False]
    revision = database.revision
    assert not any(database.add([game], name)[0].is_shared for name in ("Club", "Other"))
    assert (database.collections(), database.revision) == ([("Club", 1), ("Other", 1)], revision)
    assert database.known_digests([game.digest, b"other"]) == {game.digest: first.id}


def test_other_players_or_any_other_detail_make_another_game(database):
    game = game_of("f5 d6")
    records = [
        record_of(game),
        record_of(game, "Bo", "Ann"),
        record_of(game, "An", "nBo"),
        record_of(game, event="Cup"),
        record_of(game, date="2020-01"),
        record_of(game, stated=Result.by(2)),
        record_of(game, stated=Result.by(4)),
        record_of(game_of("c4 e3")),
        record_of(rows_game("gomoku", "h8")),
        record_of(rows_game("gomoku", "h8", size="19")),
        record_of(rows_game("renju", "h8")),
    ]
    assert len(set(add(database, *records))) == len(records)


def test_a_deleted_game_does_not_count_until_it_is_restored(database):
    first, _ = add(database, record_of(game_of("f5 d6")), record_of(game_of("f5 f6")))
    other_process = GameDatabase(database.path)
    assert played(database, game_of("f5")) == {"d6": 1, "f6": 1}
    other_process.set_deleted(first, True)
    assert (played(database, game_of("f5")), database.collections()) == ({"f6": 1}, [("Club", 1)])
    assert played(database, game_of("f5"), deleted=True) == {"d6": 1}
    other_process.set_deleted(first, False)
    assert played(database, game_of("f5")) == {"d6": 1, "f6": 1}


def test_a_forgotten_game_is_gone_and_can_be_added_again(database):
    record = record_of(game_of("f5"))
    (first,) = add(database, record)
    forget(database, first)
    assert (played(database, game_of()), database.collections()) == ({}, [("Club", 0)])
    with pytest.raises(StonehallError, match="deleted or moved"):
        database.set_deleted(first, False)
    assert add(database, record) != [first]
    assert played(database, game_of()) == {"f5": 1}


def test_small_additions_share_a_batch_and_a_large_one_is_split(database):
    for number in range(5):
        add(database, record_of(game_of("f5"), event=str(number)))
    assert count(database, "batches") == 1
    game = prepare(record_of(game_of("f5 d6")))
    many = [game._replace(digest=number.to_bytes(4)) for number in range(BATCH_SIZE)]
    ids = [added.id for added in database.add(many, "Club")]
    assert (count(database, "batches"), played(database, game_of())) == (2, {"f5": BATCH_SIZE + 5})
    assert sorted(reaching(database, reached(game_of("f5 d6")))) == ids
    deleted = ids[::250]
    for game_id in deleted:
        database.set_deleted(game_id, True)
    assert sorted(reaching(database, reached(game_of("f5 d6")))) == sorted({*ids} - {*deleted})


def test_a_collection_is_renamed_unless_the_name_is_taken_or_bad(database):
    add(database, record_of(game_of("f5")), collection=" Café  games ")
    add(database, record_of(game_of("c4")), collection="CAFE GAMES")
    add(database, record_of(game_of("d3")), collection="Club")
    for old, new, message in [
        ("Club", "cafe games", "already"),
        ("Club", " ", "Type a name"),
        ("Club", "a\x1b[2J", "no control characters"),
        ("Club", "x" * 101, "at most 100"),
        ("Clubs", "New", "no collection named 'Clubs'"),
    ]:
        with pytest.raises(StonehallError, match=message):
            database.rename(old, new)
    database.rename("club", "CLUB")
    assert database.collections() == [("Café games", 2), ("CLUB", 1)]


def test_removing_a_collection_leaves_the_others_and_gives_its_space_back(database, monkeypatch):
    monkeypatch.setattr(adding, "FULL_ENOUGH", 10)
    add(database, record_of(game_of("f5")), collection="Kept")
    size, names = database.path.stat().st_size, count(database, "names")
    for part in range(3):
        games = (random_game(10 * part + number, 60) for number in range(10))
        ids = add(database, *(record_of(game, "Cy") for game in games))
    forget(database, ids[0])
    assert database.path.stat().st_size > size
    left = [dict(database.collections())["Club"] for _ in database.removal("Club")]
    assert (left, database.collections()) == ([20, 10], [("Kept", 1)])
    assert (database.path.stat().st_size, count(database, "names")) == (size, names)
    assert played(database, game_of()) == {"f5": 1}
    assert add(database, record_of(game_of("c4")))[0] > max(ids)


def draft_of(game):
    moves = [DraftMove(entry.action) for entry in game.history if entry.point]
    return Draft(moves, details=Details("Ann", "Bo", "Cup", "2001"), stated=Result.of(game))


def test_the_quick_way_for_reversi_gives_the_same_as_the_ordinary_one():
    games = [random_game(seed, 99) for seed in range(40)]
    assert any(len(game.history) > len(game.choices) for game in games)
    for draft in map(draft_of, games):
        record = infer_rules(draft, Hints())
        assert prepare_reversi(draft, Hints()) == prepare(record)
        assert not (draft.notes or find_mismatch(record, draft))


def test_the_quick_way_leaves_anything_unusual_to_the_ordinary_one():
    draft = draft_of(random_game(1, 99))
    first, second, *rest = draft.moves
    for changes in [
        {"moves": draft.moves[:-1]},
        {"moves": [*draft.moves, first]},
        {"moves": [DraftMove(move("a1")), second, *rest]},
        {"moves": [second, first, *rest]},
        {"moves": [first._replace(seconds=1.0), second, *rest]},
        {"moves": [first._replace(colour=Colour.WHITE), second, *rest]},
        {"stated": Result.by(draft.stated.margin + 2)},
        {"given_moves": 2},
    ]:
        assert prepare_reversi(replace(draft, **changes), Hints()) is None
    assert prepare_reversi(draft, Hints("renju")) is None
