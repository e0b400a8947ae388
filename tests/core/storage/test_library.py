from dataclasses import replace

import pytest

from core.errors import StonehallError
from core.game.game import Ending
from core.game.setup import Seat
from core.records.json_lines import write_details
from core.storage.autosave import Autosave
from core.storage.database import database as database_module
from core.storage.database.prepared import prepare
from core.storage.database.query import GameFilter
from core.storage.library import export_file, game_files
from core.storage.library.library import Library
from core.storage.save import Save
from tests.databases import add, reached, record_of
from tests.games import DATA, game_of, words
from tests.libraries import days, finish, held, opened, put_file

DELETED = GameFilter(deleted=True)
AFTER_F5 = reached(game_of("f5"))


def test_finished_games_are_listed_latest_first_and_then_come_from_the_index(folders):
    finish(folders, "level-1", day=1)
    finish(folders, "level-2", won=False, day=2)
    summaries = opened(folders).page()
    assert [(summary.opponent, summary.result, summary.game) for summary in summaries] == [
        ("level-2", "lost", "reversi"),
        ("level-1", "won", "reversi"),
    ]
    finish(folders, day=3)
    again = Library(folders)
    again.scan()
    assert (again.page(), again.unindexed) == (summaries, ["finished/day-3.json"])


def test_games_that_are_finished_within_a_second_keep_their_order(folders):
    library = opened(folders)
    for opponent in ("level-3", "level-1", "level-2"):
        game = game_of("f5", white=opponent).end(Seat.FIRST, Ending.RESIGN)
        Autosave(folders).record(Save(game))
        library.read_all()
    assert [summary.opponent for summary in library.page()] == ["level-2", "level-1", "level-3"]
    assert library.explore(AFTER_F5).results == (3, 0, 0, 3)


def test_a_coached_game_is_listed_but_is_neither_in_the_record_nor_behind_a_suggestion(folders):
    finish(folders, "level-1", won=False, day=1)
    finish(folders, "level-5", day=2, coached=True)
    library = opened(folders)
    assert [summary.coached for summary in library.page()] == [True, False]
    assert library.standings() == {("reversi", "level-1"): {"lost": 1}}
    assert library.suggestion("reversi").opponent == "level-1"


def test_a_deleted_game_comes_back_whole_and_only_the_last_are_kept(folders, monkeypatch):
    monkeypatch.setattr(game_files, "DELETED_KEPT", 2)
    content = finish(folders, day=1).read_bytes()
    for day in (2, 3):
        finish(folders, day=day)
    library = opened(folders)
    deleted = [library.delete(summary) for summary in library.page()]
    assert (library.count(), library.standings(), library.explore(AFTER_F5).moves) == (0, {}, ())
    assert library.page(DELETED) == opened(folders).page(DELETED) == deleted[1:]
    restored = library.restore(deleted[-1])
    assert (library.page(), (folders.data / restored.path).read_bytes()) == ([restored], content)


def test_deleting_a_game_that_another_terminal_has_deleted_says_so(folders):
    finish(folders)
    one, other = opened(folders), opened(folders)
    (summary,), revision = one.page(), one.revision
    other.delete(summary)
    assert (one.count(), one.revision == revision) == (0, False)
    with pytest.raises(StonehallError, match="deleted or moved in another terminal"):
        one.delete(summary)


def test_a_game_of_a_collection_is_deleted_and_restored(folders):
    library = opened(folders)
    records = record_of(game_of("f5 d6"), "Ann", date="2021"), record_of(game_of("f5 f6"), "Cy")
    add(library.database, *records)
    first, second = library.page()
    deleted = library.delete(first)
    assert (library.page(), library.page(DELETED)) == ([second], [deleted])
    assert (library.collections(), library.open(deleted)) == ([("Club", 1)], records[0])
    assert (library.restore(deleted), library.page()) == (first, [first, second])


def test_a_game_that_was_imported_again_is_not_doubled_by_restoring_it(folders):
    library, record = opened(folders), record_of(game_of("f5"))
    add(library.database, record)
    deleted = library.delete(*library.page())
    add(library.database, record, collection="Again")
    restored = library.restore(deleted)
    assert (library.page(), restored.collection, library.count(DELETED)) == ([restored], "Again", 0)


def test_own_games_and_collections_are_explored_together(folders):
    finish(folders, moves="f5 d6", day=1)
    finish(folders, moves="d3 c3", won=False, day=2)
    library = opened(folders)
    add(library.database, record_of(game_of("f5 f6")), record_of(game_of("f5 f4"), date="2030"))
    exploration = library.explore(AFTER_F5)
    assert exploration.results == (4, 1, 0, 1)
    assert [move.results.games for move in exploration.moves] == [2, 1, 1]
    assert exploration.moves[0].action == game_of("f5 f6").history[1].action
    latest = library.latest(AFTER_F5, limit=3)
    assert [summary.date for summary in latest] == ["2030", "2026-03-02", "2026-03-01"]
    assert library.explore(AFTER_F5, GameFilter(own_only=True)).results.games == 2
    assert library.explore(AFTER_F5, GameFilter(collection="club")).results.games == 2


def test_damaged_collections_are_named_and_left_alone_and_own_games_go_on(folders):
    finish(folders)
    path = folders.data / "collections.sqlite"
    path.write_bytes(b"not a database" * 100)
    library = opened(folders)
    (problem,) = library.problems
    assert (problem.path, "it is damaged" in str(problem)) == (path, True)
    assert (library.count(), library.explore(AFTER_F5).results.games) == (1, 1)
    assert words(library.open(*library.page()).game) == "f5 d6 resign"
    assert (library.collections(), path.read_bytes()) == ([], b"not a database" * 100)


def test_collections_that_are_held_are_named_and_come_back_with_the_next_scan(folders, monkeypatch):
    monkeypatch.setattr(database_module, "READER_SECONDS", 0)
    finish(folders, day=1)
    library = opened(folders)
    add(library.database, record_of(game_of("f5"), date="2026-03-02"))
    with held(library.database.path):
        assert days(library.page()) == [1]
        assert "holding the file" in str(*library.problems)
    library.scan()
    assert (days(library.page()), library.problems) == ([2, 1], [])


def test_the_digests_of_the_files_find_a_game_that_is_there_already(folders):
    finish(folders)
    library = opened(folders)
    (summary,) = library.page()
    record = library.open(summary)
    assert library.digests_of_files() == {prepare(record).digest: summary.path}
    other = replace(record, details=replace(record.details, black="Ann"))
    assert prepare(other).digest not in library.digests_of_files()
    library.delete(summary)
    assert library.digests_of_files() == {}


@pytest.mark.parametrize("name", ["نیک\u200cبخت", "👩\u200d🔧", "a\x1b[2J\0", "\udcff", "a\u3000b"])
def test_any_name_that_a_record_keeps_is_listed_and_is_not_taken_for_damage(folders, name):
    record = record_of(game_of("f5"), name, name, name)
    put_file(folders, "a", Save(record.game, imported=write_details(record.details, None)))
    library = opened(folders)
    add(library.database, record)
    listed = library.page(GameFilter(player=record.details.black))
    assert ([each.event for each in listed], library.problems) == ([record.details.event] * 2, [])


def test_an_imported_game_of_format_2_opens(folders):
    (folders.data / "finished").mkdir()
    (folders.data / "finished/a.json").write_bytes((DATA / "format-2-imported.json").read_bytes())
    library = opened(folders)
    (summary,) = library.page()
    record = library.open(summary)
    assert (record.details.black, record.details.date) == ("Jürgen Größe", "2026-03-07")
    assert (words(record.game)[-5:], record.stated.margin) == ("f5 c5", 64)


@pytest.mark.parametrize(
    ("results", "opponent", "suggested"),
    [
        ([], "level-2", "level-1"),
        ([True], "level-2", "level-3"),
        ([True], "most-flips", "level-1"),
        ([True, False, True], "level-9", "master"),
        ([True, False, False], "level-2", "level-2"),
        ([True, False, False, False], "level-2", "level-1"),
        ([True], "master", "master"),
    ],
)
def test_the_next_level_follows_from_the_last_games(folders, results, opponent, suggested):
    for day, won in enumerate(results, 1):
        finish(folders, opponent, won, day)
    finish(folders, "level-7", day=9, given_entries=2)
    library = opened(folders)
    assert library.suggestion("reversi").opponent == suggested
    assert sum(tally["won"] for tally in library.standings().values()) == sum(results)


def test_an_export_never_overwrites(tmp_path):
    path = export_file.export(b"one", f"'{tmp_path}/a game.txt'")
    with pytest.raises(StonehallError, match="exists already"):
        export_file.export(b"two", str(path))
    assert path.read_text() == "one"


def test_a_new_database_is_used_once_the_damaged_one_is_moved_away(folders):
    library = opened(folders)
    path = library.database.path
    path.write_bytes(b"not a database" * 100)
    assert library.database_problem
    library.scan()
    assert library.database.problem
    path.rename(path.with_name("damaged"))
    add(opened(folders).database, record_of(game_of("f5")))
    library.scan()
    assert (library.database_problem, library.count()) == (None, 1)
