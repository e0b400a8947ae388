"""Importing on the library's screen, and what is done with a collection."""

import shutil
import zipfile
from dataclasses import replace
from threading import Event

import pytest

from core.storage.database.reasons import CollectionProblem
from core.storage.importing import job
from tests.core.storage.test_library import opened
from tests.explored import damage_the_database
from tests.games import eventually
from tests.records import SAMPLES
from tests.tui.library import collect, played
from tests.tui.user import at_the_app
from tui.wording.errors import word_reason


@pytest.fixture
def may_end(monkeypatch):
    """Hold each import, once it has added its games, until this is set or it is cancelled."""
    event, run_import = Event(), job.run_import

    def run_and_wait(request, channel):
        report = run_import(request, channel)
        channel.send(replace(report.counts(), progress=0.5))
        while not (event.is_set() or channel.cancelled.wait(0.01)):
            pass
        return replace(report, is_cancelled=channel.cancelled.is_set())

    monkeypatch.setattr(job, "run_import", run_and_wait)
    return event


async def begin_import(user):
    await user.pastes(str(SAMPLES / "club.pgn"))
    await user.sees("The collection that the games go into")
    await user.presses("enter")
    await user.sees("Importing", "50%  2 added", "Jürgen")


async def test_dropped_files_and_a_zip_go_into_a_named_collection_and_faults_are_named(
    folders, tmp_path
):
    shutil.copy(SAMPLES / "club.pgn", tmp_path / "my club.pgn")
    with zipfile.ZipFile(tmp_path / "more.zip", "w") as archive:
        archive.writestr("a.pgn", '[Black "Ann"]\n1. f5 d6\n\n[Black "Bob"]\n1. f5 f5\n')
    async with at_the_app(folders, size=(160, 30)) as user:
        await user.pastes(f"'{tmp_path / 'my club.pgn'}' {tmp_path / 'more.zip'} ")
        await user.sees("Imported")
        await user.presses("ctrl+u enter")
        await user.sees(word_reason(CollectionProblem.NO_NAME()))
        await user.presses("A l l enter")
        await user.sees("3 games added to All. 1 is left out.")
        await user.presses("down")
        await user.sees("Game 2 of", "more.zip/a.pgn")
    assert opened(folders).collections() == [("All", 3)]


@pytest.mark.parametrize("gap", [" ", "\n"])
async def test_all_files_that_are_dropped_on_the_prompt_are_imported(folders, tmp_path, gap):
    paths = [tmp_path / f"{name}.pgn" for name in ("Ann", "Bob")]
    for path in paths:
        path.write_text(f'[Black "{path.stem}"]\n1. f5 d6\n')
    async with at_the_app(folders) as user:
        await user.presses("b i")
        await user.pastes(gap.join(map(str, paths)))
        await user.presses("enter")
        await user.sees("2 games added to Imported.")


@pytest.mark.engine  # Its opponent may be the first to move.
async def test_an_import_goes_on_during_a_game_and_its_end_is_told_after_it(folders, may_end):
    async with at_the_app(folders) as user:
        await begin_import(user)
        await user.presses("t")
        may_end.set()
        await eventually(lambda: not user.app.import_jobs)
        await user.pilot.pause()
        assert user.app.table
        assert "import" not in user.text
        await user.presses("ctrl+r")
        await user.sees("The import has ended. 2 games added to club.")
        await user.presses("b")
        await user.sees("Library   2 games", "2 games added to club.")


async def test_an_import_is_stopped_after_a_question_and_its_games_stay(folders, may_end):
    async with at_the_app(folders) as user:
        await begin_import(user)
        await user.presses("q d")
        await user.sees("Games are being imported into club")
        await user.clicks("Stop (i)")
        await user.presses("y")
        await user.sees("Importing again adds the rest", "Library   2 games")
        assert "Stop" not in user.text


async def test_the_question_whether_to_stop_closes_when_the_import_ends(folders, may_end):
    async with at_the_app(folders) as user:
        await begin_import(user)
        await user.presses("i")
        await user.sees("Stop the import?")
        may_end.set()
        await user.sees("2 games added to club.")
        await eventually(lambda: "Stop" not in user.text)


async def test_quitting_ends_an_import(folders, may_end):
    async with at_the_app(folders) as user:
        await begin_import(user)
        (running,) = user.app.import_jobs
    assert (running.report.is_done, running.report.is_cancelled) == (True, True)


async def test_a_collection_is_shown_renamed_exported_and_removed(folders, tmp_path, monkeypatch):
    collect(folders, "Club", [played("Ann", "Bob")])
    collect(folders, "[/b]Open", [played("Cy", "Dee"), played("Dee", "Cy")])
    monkeypatch.chdir(tmp_path)
    async with at_the_app(folders) as user:
        await user.presses("b")
        await user.clicks("Collections")
        await user.sees("1 game", "2 games")
        await user.clicks("[/b]Open", times=2)
        await user.sees("Library   2 games")
        await user.presses("q f2 ctrl+u c l u b enter")
        await user.sees("already")
        await user.presses("ctrl+u C u p enter")
        await user.sees("[/b]Open is now Cup.", "Library   2 games")
        await user.presses("w 1 enter")
        await user.sees("2 games written to")
        await user.presses("q d")
        await user.sees("Cup and its 2 games are removed")
        await user.presses("y")
        await user.sees("Cup is removed.", "Library   1 game ", "Everything")
    assert (tmp_path / "Cup.pgn").read_text().count('"Dee"') == 2
    assert opened(folders).collections() == [("Club", 1)]


@pytest.mark.parametrize(("keys", "name"), [("ctrl+u Z enter", "Z"), ("escape", "Open")])
async def test_a_rename_leads_back_to_that_collection_in_the_list(folders, keys, name):
    collect(folders, "Club", [played("Ann", "Bob")])
    collect(folders, "Open", [played("Cy", "Dee"), played("Dee", "Cy")])
    async with at_the_app(folders) as user:
        await user.presses(f"b q down f2 {keys} d")
        await user.sees(f"{name} and its 2 games are removed")


async def test_damaged_collections_are_not_called_absent(folders):
    damage_the_database(folders)
    async with at_the_app(folders) as user:
        await user.presses("b q")
        assert "collections.sqlite" in user.app.screen.status.text
        assert "no collection yet" not in user.text
