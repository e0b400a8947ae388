import json
from dataclasses import replace
from datetime import UTC, datetime

import pytest

from core.errors import StonehallError
from core.game.game import Ending
from core.game.setup import Seat
from core.records.infer_rules import Hints
from core.records.reading import RecordSource
from core.storage.autosave import Autosave
from core.storage.library import exchange
from core.storage.library import library as library_module
from core.storage.library.library import Library
from core.storage.library.standing import standings, suggestion
from core.storage.save import Save
from core.storage.studies.studies import Studies
from tests.games import DATA, game_of, words
from tests.records import SAMPLES, only


def finish(folders, opponent="level-2", won=True, day=1, **setup):
    game = game_of("f5 d6", white=opponent).end(Seat(won), Ending.RESIGN)
    game = replace(game, setup=replace(game.setup, **setup))
    Autosave(folders).record(Save(game, played_at=datetime(2026, 3, day, 12, tzinfo=UTC)))


def opened(folders):
    library = Library(folders)
    library.scan()
    list(library.catch_up())
    return library


def test_finished_games_are_listed_latest_first_and_then_come_from_the_index(folders):
    finish(folders, "level-1", day=1)
    finish(folders, "level-2", won=False, day=2)
    summaries = opened(folders).summaries
    assert [(summary.opponent, summary.result, summary.game) for summary in summaries] == [
        ("level-2", "lost", "reversi"),
        ("level-1", "won", "reversi"),
    ]
    finish(folders, day=3)
    again = Library(folders)
    again.scan()
    assert (again.summaries, len(again.unread)) == (summaries, 1)


def test_a_coached_game_is_listed_but_is_neither_in_the_record_nor_behind_a_suggestion(folders):
    finish(folders, "level-1", won=False, day=1)
    before = opened(folders).summaries
    finish(folders, "level-5", day=2, coached=True)
    summaries = opened(folders).summaries
    assert [summary.coached for summary in summaries] == [True, False]
    assert standings(summaries) == standings(before)
    assert suggestion(summaries, "reversi") == suggestion(before, "reversi")


@pytest.mark.parametrize("index", ["", "[]", '{"format": 1, "cards": [[1], 7]}', "\xff"])
def test_a_damaged_index_is_made_again_and_a_damaged_game_hides_no_other(folders, index):
    for day in (1, 2, 3):
        finish(folders, day=day)
    first, *others = opened(folders).summaries
    (folders.data / first.path).write_text("{")
    assert opened(folders).summaries == others
    (folders.data / "library-index.json").write_text(index, "latin-1")
    library = opened(folders)
    assert (library.summaries, [problem.path for problem in library.problems]) == (
        others,
        [folders.data / first.path],
    )
    assert len(json.loads((folders.data / "library-index.json").read_text())["cards"]) == 2


def test_a_deleted_game_comes_back_whole_and_only_the_last_are_kept(folders, monkeypatch):
    monkeypatch.setattr(library_module, "DELETED_KEPT", 2)
    for day in (1, 2, 3):
        finish(folders, day=day)
    library = opened(folders)
    content = (folders.data / library.summaries[-1].path).read_bytes()
    for summary in library.summaries:
        library.delete(summary)
    library = opened(folders)
    assert [summary.is_deleted for summary in library.summaries] == [True, True]
    restored = library.restore(library.summaries[-1])
    assert (folders.data / restored.path).read_bytes() == content


def test_an_import_keeps_names_and_results_and_adds_no_game_twice(folders):
    content = (SAMPLES / "club.pgn").read_bytes() + b'\n[Event "?"]\n1. f5 f5\n'
    for added in (2, 0):
        job = exchange.ImportJob()
        list(job.run(opened(folders), Studies(folders), RecordSource.of(content), Hints()))
        assert (job.added, job.duplicates, job.left_out) == (added, 2 - added, 1)
    library = opened(folders)
    assert library.open(job.first) == only(content.partition(b"64-0\n\n")[0])
    assert standings(library.summaries) == {}


def test_an_imported_game_of_format_2_opens(folders):
    (folders.data / "finished").mkdir()
    (folders.data / "finished/a.json").write_bytes((DATA / "format-2-imported.json").read_bytes())
    library = opened(folders)
    (summary,) = library.summaries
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
    summaries = opened(folders).summaries
    assert suggestion(summaries, "reversi").opponent == suggested
    assert sum(tally["won"] for tally in standings(summaries).values()) == sum(results)


def test_an_export_never_overwrites(tmp_path):
    path = exchange.export(b"one", f"'{tmp_path}/a game.txt'")
    with pytest.raises(StonehallError, match="exists already"):
        exchange.export(b"two", str(path))
    assert path.read_text() == "one"
